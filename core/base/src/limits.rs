//! The limits that retablo adds to the languages' own. Past one, it refuses and names it.

/// The largest source file.
pub const SOURCE_BYTES: usize = 16 * 1024 * 1024;

/// The largest binary document, which is held whole in memory.
pub const BINARY_BYTES: usize = 128 * 1024 * 1024;

/// The most that a package unpacks to.
pub const UNPACKED_BYTES: u64 = 8 << 30;

/// The deepest nesting of blocks, brackets or imports.
pub const NESTING: usize = 256;

/// The largest image, read or written.
pub const IMAGE_PIXELS: u64 = 100_000_000;

/// The longest film.
pub const FILM_SECONDS: f64 = 4.0 * 60.0 * 60.0;

/// The stack of each thread that runs queries: room for [`NESTING`] levels in a debug build.
pub const STACK_BYTES: usize = 64 * 1024 * 1024;
