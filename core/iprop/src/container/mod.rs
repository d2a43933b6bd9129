//! The bytes of an `.iprop` file (§2 to §7, §16).
//!
//! Reading checks only the encoding. What the module then says is the validator's to judge.

mod bytes;
mod debug;
mod envelope;
mod operand;
mod read;
mod read_pools;
mod write;
mod write_pools;

pub(crate) use operand::{Blank, Operand, operand};
pub use read::read;
pub use write::{WriteOptions, write};

/// Why some bytes are not an `.iprop` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (in {place}, at byte {offset})")]
pub struct Malformed {
    pub message: &'static str,
    /// Such as `the header` or `the code section`.
    pub place: &'static str,
    /// In the expanded file, unless the header or the compression is at fault.
    pub offset: usize,
    /// The file may well be whole, but for an older or a newer runtime.
    pub other_version: bool,
}

/// In the order of their ids, which start at 1.
#[derive(Clone, Copy)]
enum Section {
    Meta,
    Constants,
    Code,
    Debug,
    Instances,
    Types,
    Lists,
    Samplers,
    Distributions,
    Exports,
    Steppers,
}

const SECTIONS: usize = Section::Steppers as usize + 1;

/// Indexed by [`Section`].
const SECTION_NAMES: [&str; SECTIONS] = [
    "the meta section",
    "the const section",
    "the code section",
    "the debug section",
    "the parts section",
    "the types section",
    "the collections section",
    "the samplers section",
    "the distributions section",
    "the resource exports section",
    "the steppers section",
];

/// Stands for no name, and for the root where a part is expected.
const NONE: u32 = u32::MAX;

/// The bytes that tell types (§3, §23) and distribution families (§23, §27, §28) apart.
mod tag {
    use crate::{OutputKind, Scalar};

    /// Indexed by tag.
    pub const SCALARS: [Scalar; 4] = [Scalar::I32, Scalar::F32, Scalar::Color, Scalar::Vec2];
    pub const OUTPUT_KINDS: [OutputKind; 3] = [OutputKind::Point, OutputKind::Rect, OutputKind::Circle];

    pub const DISTRIBUTION: u8 = 4;
    pub const LIST: u8 = 5;
    pub const VOID: u8 = 8;
    pub const SAMPLER: u8 = 10;
    pub const LAYER: u8 = 12;
    pub const MASK: u8 = 13;
    pub const STEPPER: u8 = 14;
    /// The index of a descriptor follows.
    pub const DESCRIBED: u8 = 0x80;

    pub const GAUSSIAN: u8 = 1;
    pub const TRIANGULAR: u8 = 2;
    pub const BETA: u8 = 3;
    pub const WEIGHTED: u8 = 4;
    pub const DENSITY: u8 = 5;
}

impl crate::Family {
    pub(crate) fn tag(self) -> u8 {
        if self == crate::Family::Weighted { tag::WEIGHTED } else { tag::DENSITY }
    }

    fn from_tag(byte: u8) -> Option<crate::Family> {
        [crate::Family::Weighted, crate::Family::Density].into_iter().find(|family| family.tag() == byte)
    }
}
