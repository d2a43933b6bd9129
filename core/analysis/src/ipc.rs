//! What the original compiler's command line asks of a prop.
