//! Why a run stops.

use crate::Family;

/// The cause of a trap. It displays as the message for the author.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Fault {
    #[error("fuel exhausted: the drawing needs more than its {budget} units")]
    Fuel { budget: u64 },
    #[error("generation data exceeds 64 MiB")]
    Memory,
    #[error("calls are nested more than 256 deep")]
    CallDepth,
    #[error("more than 32 layers and clips are open at once")]
    ScopeDepth,
    #[error("more than 4000000 output values or saved streams")]
    Records,

    #[error("divide by zero")]
    DivideByZero,
    #[error("integer overflow")]
    IntegerOverflow,
    #[error("coordinate out of range")]
    Coordinate,
    #[error("curve thickness must be finite")]
    CurveThickness,
    #[error("noise coordinate out of range")]
    NoiseCoordinate,
    #[error("warp amount out of range")]
    WarpAmount,
    #[error("cell index is not representable as f32")]
    CellIndex,
    #[error("color.hsv hue shift must be finite")]
    HueShift,
    #[error("vec2.normalize components must be finite")]
    Normalize,

    #[error("stream stack underflow: no stream_push in this function is left to undo")]
    StreamUnderflow,
    #[error("random range lower bound exceeds the upper bound")]
    ReversedRange,
    #[error("random range bounds must be finite")]
    NonfiniteRange,
    #[error("random range lies outside the distribution")]
    OutsideDistribution,
    #[error("random range has no probability under the distribution")]
    NoProbability,
    #[error("distribution draw did not converge")]
    NoConvergence,
    #[error("distribution draw has a numerical error")]
    Numerical,
    #[error("gaussian needs a finite mean and a finite sigma > 0")]
    Gaussian,
    #[error("triangular needs finite parameters with min < max and min <= peak <= max")]
    Triangular,
    #[error("beta needs finite parameters with alpha > 0, beta > 0 and min < max")]
    Beta,
    #[error("{} needs between {} and 256 points", .0.keyword(), .0.word("1", "2"))]
    PointCount(Family),
    #[error("{} keys must be finite and strictly increasing", .0.keyword())]
    PointKey(Family),
    #[error("{} must be finite and nonnegative", .0.word("weights", "density heights"))]
    PointValue(Family),
    #[error("{}", .0.word("weighted needs a positive total mass", "density needs a positive total area"))]
    PointMass(Family),

    #[error("distribution is unassigned")]
    UnassignedDistribution,
    #[error("list handle is unassigned")]
    UnassignedList,
    #[error("sampler handle is unassigned")]
    UnassignedSampler,
    #[error("stepper handle is unassigned")]
    UnassignedStepper,
    #[error("layer is unassigned")]
    UnassignedLayer,
    #[error("mask is unassigned")]
    UnassignedMask,
    #[error("list length must be between 0 and 256")]
    ListLength,
    #[error("list index out of range: {index} in a list of {length}")]
    ListIndex { index: i32, length: usize },
    #[error("a list or a table was not filled as it was begun")]
    Builder,
    #[error("sampler result count must be between 0 and 256")]
    SamplerCount,
    #[error("stepper result count must be between 0 and 256")]
    StepperCount,
    #[error("poly requires at least three vertices")]
    PolygonVertices,

    #[error("mask radius must be in 0..64")]
    MaskRadius,
    #[error("blur sigma must be finite and in 0..64")]
    BlurSigma,
    #[error("mask or layer lies outside the range of pixel coordinates")]
    SurfaceBounds,
    #[error("mask was drawn at a different scale from this canvas")]
    MaskScale,
    #[error("part canvas exceeds 16384 pixels on a side")]
    PartSize,
    #[error("part output read from a part that this function did not draw last")]
    NotLastPart,
    #[error("part output not written")]
    OutputNotWritten,
    #[error("part resource export not written")]
    ExportNotWritten,
}

impl Family {
    fn word(self, weighted: &'static str, density: &'static str) -> &'static str {
        if self == Family::Weighted { weighted } else { density }
    }
}
