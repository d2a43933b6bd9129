//! The diagnostic codes. `spec/ips/diagnostics.toml` explains each.

pub const LEX: &str = "IPS-LEX-002";
pub const EXPECTED: &str = "IPS-PARSE-001";
pub const SYNTAX: &str = "IPS-PARSE-002";
pub const IMPORT_CYCLE: &str = "IPS-IMPORT-001";
pub const FAULTY_IMPORT: &str = "IPS-IMPORT-002";
pub const UNREADABLE: &str = "IPS-IO-001";
pub const TYPE: &str = "IPS-TYPE-001";
pub const NOT_LITERAL: &str = "IPS-TYPE-002";
pub const SIGNED_RANGE: &str = "IPS-TYPE-003";
pub const NEGATIVE_UNSIGNED: &str = "IPS-TYPE-004";
pub const CONSTANT_CYCLE: &str = "IPS-CONST-001";
pub const CONSTANT_EFFECT: &str = "IPS-CONST-002";
pub const BAD_VALUE: &str = "IPS-CONST-003";
pub const LIMIT: &str = "IPS-LIMIT-001";
pub const INVALID: &str = "IPS-VALIDATE-001";
pub const TRAP: &str = "IPS-TRAP-001";
