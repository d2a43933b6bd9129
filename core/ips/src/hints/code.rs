//! The hints' codes.

pub const UNUSED_LOCAL: &str = "IPS-HINT-001";
pub const UNUSED_PARAMETER: &str = "IPS-HINT-002";
pub const UNUSED_DECLARATION: &str = "IPS-HINT-003";
pub const UNUSED_INPUT: &str = "IPS-HINT-004";
pub const UNASSIGNED_OUTPUT: &str = "IPS-HINT-005";
pub const DISCARDED_RESULT: &str = "IPS-HINT-006";
pub const UNREACHABLE: &str = "IPS-HINT-007";
pub const BUILTIN_NAME: &str = "IPS-HINT-008";
pub const HAND_BUILT_DRAW: &str = "IPS-HINT-009";
pub const CHANCE_CHAIN: &str = "IPS-HINT-010";
pub const CHANNEL_DRAWS: &str = "IPS-HINT-011";
pub const NO_MASS: &str = "IPS-HINT-012";
pub const REVERSED_RANGE: &str = "IPS-HINT-013";
pub const UNBALANCED_STREAM: &str = "IPS-HINT-014";
pub const FIXED_STYLE: &str = "IPS-HINT-015";
pub const INVISIBLE_PAINT: &str = "IPS-HINT-016";
pub const PIXEL_LOOP: &str = "IPS-HINT-017";
pub const PALETTE_INDEX: &str = "IPS-HINT-018";
pub const STALE_OUTPUT: &str = "IPS-HINT-019";
pub const UNSET_HANDLE: &str = "IPS-HINT-020";
pub const GROUPING: &str = "IPS-HINT-021";
pub const MISREAD_INTEGER: &str = "IPS-HINT-022";
pub const ZERO_FRACTION: &str = "IPS-HINT-023";
pub const UNITS: &str = "IPS-HINT-024";
pub const EARLY_WEATHER: &str = "IPS-HINT-025";
