//! The pinned arithmetic (§12, §18 to §22, §27, §28).
//!
//! Each expression keeps the precision and the order of operations that the specification writes,
//! because one different rounding is one different pixel. Nothing here may use the host's
//! transcendental functions, and only the colour mix may fuse a multiply and an add.

pub mod color;
pub mod curves;
pub mod distance;
pub mod math;
pub mod noise;
pub mod quantile;
pub mod random;
pub mod special;
pub mod vector;
