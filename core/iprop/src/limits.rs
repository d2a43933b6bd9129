//! The limits of the format (§14), and the few that retablo adds as a host.

/// The fuel that a compiler declares.
pub const DEFAULT_FUEL: u64 = 5_000_000;
pub const FUNCTIONS: usize = 1024;
/// Part instances: a file imported twice counts twice.
pub const PARTS: usize = 256;
/// Parameters and locals of one function, together.
pub const LOCALS: usize = 1024;
pub const OPERAND_STACK: usize = 512;
pub const CALL_DEPTH: usize = 256;
/// Entries in each constant pool, and output or export slots: all that a 16-bit operand can name.
pub const POOL_ENTRIES: usize = 65_536;
pub const CANVAS_SIDE: u32 = 16_384;
/// Elements in a list or a batch of picks, and points in a distribution.
pub const LIST_LENGTH: usize = 256;
/// What one run may hold besides the root canvas, by the fixed accounting of §24.1.
pub const DATA_BYTES: u64 = 64 * 1024 * 1024;
/// Layers and clips open at once.
pub const SCOPES: usize = 32;
pub const MASK_RADIUS: i32 = 64;
pub const BLUR_SIGMA: f32 = 64.0;

/// retablo's own: the largest root canvas.
pub const CANVAS_PIXELS: u64 = 100_000_000;
/// retablo's own: the most fuel that a file can grant itself. An invocation may grant more.
pub const DECLARED_FUEL: u64 = 25_000_000;
/// retablo's own: instructions in a module.
pub const INSTRUCTIONS: usize = 1 << 22;
/// retablo's own: the heights of the operand stack at all of a module's instructions, added up.
/// The time that a module takes to validate and prepare grows with it.
pub const STACK_HEIGHTS: usize = 1 << 28;
/// retablo's own: labels open at once in a function.
pub const BLOCK_DEPTH: usize = 16_384;
/// retablo's own: the most saved streams, and the most output values. The default fuel runs out first.
pub const RECORDS: usize = 4_000_000;
