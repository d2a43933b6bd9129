//! Tórculo's portable files: packages (§14), láminas (§17) and takes (§19).
