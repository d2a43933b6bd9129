//! The instruction set: one table gives each instruction its opcode, mnemonic and stack effect.

use crate::container::Blank;
use crate::{Color, Element, Family, Float, Scalar, Transform, Type};

/// How paint meets what is under it (§30).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// As the canvas or layer being drawn on does.
    Inherit,
    Legacy,
    SourceOver,
}

impl Instr {
    /// The instruction of this name. Any operand that it takes is blank.
    pub fn from_mnemonic(mnemonic: &str) -> Option<Instr> {
        (0..=u8::MAX).filter_map(Instr::blank).find(|instr| instr.mnemonic() == mnemonic)
    }

    /// Whether an `End` must close it.
    pub fn opens_label(self) -> bool {
        matches!(self, Instr::Block | Instr::Loop | Instr::If) || self.opens_scope()
    }

    /// Whether it opens a layer or a clip.
    pub(crate) fn opens_scope(self) -> bool {
        matches!(self, Instr::LayerBegin(..) | Instr::ClipBegin)
    }
}

macro_rules! instructions {
    (@signature) => { None };
    (@signature [$($pop:ident)*] [$($push:ident)*]) => { Some((&[$(Type::$pop),*], &[$(Type::$push),*])) };
    ($(
        $(#[$doc:meta])*
        $opcode:literal $name:ident $(($($operand:ty),+))? $mnemonic:literal
        $([$($pop:ident)*] -> [$($push:ident)*])?;
    )*) => {
        /// An instruction. Stack effects list the deepest operand first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Instr {
            $(
                $(#[$doc])*
                $(#[doc = concat!("\n\n`", stringify!([$($pop)*] -> [$($push)*]), "`")])?
                $name $(($($operand),+))?,
            )*
        }

        impl Instr {
            /// The instruction with this opcode, its operands yet to be filled in.
            pub(crate) fn blank(opcode: u8) -> Option<Instr> {
                match opcode {
                    $($opcode => Some(Instr::$name $(($(<$operand>::BLANK),+))?),)*
                    _ => None,
                }
            }

            pub fn opcode(self) -> u8 {
                match self {
                    $(Instr::$name { .. } => $opcode,)*
                }
            }

            pub fn mnemonic(self) -> &'static str {
                match self {
                    $(Instr::$name { .. } => $mnemonic,)*
                }
            }

            /// What it pops and what it pushes, where these never vary.
            pub fn signature(self) -> Option<(&'static [Type], &'static [Type])> {
                match self {
                    $(Instr::$name { .. } => instructions!(@signature $([$($pop)*] [$($push)*])?),)*
                }
            }
        }
    };
}

instructions! {
    // Control (§9.1). A label keeps the stack as it found it: there are no block results.
    0x00 Nop "nop" [] -> [];
    /// Opens a label; a branch to it goes to its `End`.
    0x01 Block "block";
    /// Opens a label; a branch to it goes back to its start. Reaching its `End` leaves it.
    0x02 Loop "loop";
    /// Pops an `i32` and opens a label; on zero, skips to its `Else` or `End`.
    0x03 If "if";
    0x04 Else "else";
    /// Closes the innermost `Block`, `Loop`, `If`, `LayerBegin` or `ClipBegin`.
    0x05 End "end";
    /// Branches to a label, 0 being the innermost. `If`, layers and clips count as labels.
    0x06 Br(u16) "br";
    /// Pops an `i32` and branches unless it is zero.
    0x07 BrIf(u16) "br_if";
    /// Pops a function's parameters and pushes its results.
    0x08 Call(u16) "call";
    /// Pops the function's results, and closes its layers and clips.
    0x09 Return "return";

    // Constants and locals (§9.2).
    0x10 ConstI32(i32) "const.i32" [] -> [I32];
    0x11 ConstF32(Float) "const.f32" [] -> [F32];
    0x12 ConstColor(Color) "const.color" [] -> [Color];
    0x13 LocalGet(u16) "local.get";
    0x14 LocalSet(u16) "local.set";
    /// Stores the top of the stack and keeps it.
    0x15 LocalTee(u16) "local.tee";
    0x16 Drop "drop";
    0x17 Dup "dup";

    // Integers (§9.3, §21). Arithmetic wraps; comparisons give 0 or 1.
    0x20 I32Add "i32.add" [I32 I32] -> [I32];
    0x21 I32Sub "i32.sub" [I32 I32] -> [I32];
    0x22 I32Mul "i32.mul" [I32 I32] -> [I32];
    0x23 I32DivS "i32.div_s" [I32 I32] -> [I32];
    0x24 I32DivU "i32.div_u" [I32 I32] -> [I32];
    0x25 I32RemS "i32.rem_s" [I32 I32] -> [I32];
    0x26 I32RemU "i32.rem_u" [I32 I32] -> [I32];
    0x27 I32And "i32.and" [I32 I32] -> [I32];
    0x28 I32Or "i32.or" [I32 I32] -> [I32];
    0x29 I32Xor "i32.xor" [I32 I32] -> [I32];
    0x2A I32Shl "i32.shl" [I32 I32] -> [I32];
    0x2B I32ShrS "i32.shr_s" [I32 I32] -> [I32];
    0x2C I32ShrU "i32.shr_u" [I32 I32] -> [I32];
    0x2D I32Neg "i32.neg" [I32] -> [I32];
    /// Bitwise.
    0x2E I32Not "i32.not" [I32] -> [I32];
    0x30 I32Eq "i32.eq" [I32 I32] -> [I32];
    0x31 I32Ne "i32.ne" [I32 I32] -> [I32];
    0x32 I32LtS "i32.lt_s" [I32 I32] -> [I32];
    0x33 I32LtU "i32.lt_u" [I32 I32] -> [I32];
    0x34 I32GtS "i32.gt_s" [I32 I32] -> [I32];
    0x35 I32GtU "i32.gt_u" [I32 I32] -> [I32];
    0x36 I32LeS "i32.le_s" [I32 I32] -> [I32];
    0x37 I32LeU "i32.le_u" [I32 I32] -> [I32];
    0x38 I32GeS "i32.ge_s" [I32 I32] -> [I32];
    0x39 I32GeU "i32.ge_u" [I32 I32] -> [I32];
    0xB1 I32Min "i32.min" [I32 I32] -> [I32];
    0xB2 I32Max "i32.max" [I32 I32] -> [I32];
    /// x, then its bounds in either order.
    0xB3 I32Clamp "i32.clamp" [I32 I32 I32] -> [I32];

    // Floats (§9.4, §9.7). `round` has no instruction: §9.4 gives its lowering.
    0x40 F32Add "f32.add" [F32 F32] -> [F32];
    0x41 F32Sub "f32.sub" [F32 F32] -> [F32];
    0x42 F32Mul "f32.mul" [F32 F32] -> [F32];
    0x43 F32Div "f32.div" [F32 F32] -> [F32];
    0x44 F32Eq "f32.eq" [F32 F32] -> [I32];
    0x45 F32Ne "f32.ne" [F32 F32] -> [I32];
    0x46 F32Lt "f32.lt" [F32 F32] -> [I32];
    0x47 F32Gt "f32.gt" [F32 F32] -> [I32];
    0x48 F32Le "f32.le" [F32 F32] -> [I32];
    0x49 F32Ge "f32.ge" [F32 F32] -> [I32];
    0x4A F32Neg "f32.neg" [F32] -> [F32];
    0x4B F32Abs "f32.abs" [F32] -> [F32];
    0x4C F32Sqrt "f32.sqrt" [F32] -> [F32];
    0x4D I32ToF32 "i32.to.f32" [I32] -> [F32];
    /// Truncates and saturates; NaN gives 0.
    0x4E F32ToI32 "f32.to.i32" [F32] -> [I32];
    0x4F F32Sin "f32.sin" [F32] -> [F32];
    0x53 F32Cos "f32.cos" [F32] -> [F32];
    0x54 F32Floor "f32.floor" [F32] -> [F32];
    0x55 F32Ceil "f32.ceil" [F32] -> [F32];
    0x56 F32Min "f32.min" [F32 F32] -> [F32];
    0x57 F32Max "f32.max" [F32 F32] -> [F32];
    /// Base, exponent.
    0x58 F32Pow "f32.pow" [F32 F32] -> [F32];
    0x59 F32Exp "f32.exp" [F32] -> [F32];
    /// y, x.
    0x5A F32Atan2 "f32.atan2" [F32 F32] -> [F32];
    0x72 Smooth "smooth" [F32] -> [F32];
    /// a, b, t.
    0x73 Lerp "lerp" [F32 F32 F32] -> [F32];
    /// t, k.
    0x8F Gain "gain" [F32 F32] -> [F32];
    0x99 Quintic "quintic" [F32] -> [F32];
    /// t, x, y.
    0x9D Dither "dither" [F32 I32 I32] -> [F32];
    /// a, b, t.
    0xA1 Smoothstep "smoothstep" [F32 F32 F32] -> [F32];
    /// t, a, b, c, d.
    0xA2 Remap "remap" [F32 F32 F32 F32 F32] -> [F32];
    /// t, then its bounds in either order.
    0xA3 Clamp "clamp" [F32 F32 F32] -> [F32];

    // Vectors and distance fields (§9.4, §20, §22).
    0x5B Vec2Make "vec2.make" [F32 F32] -> [Vec2];
    0x5C Vec2Add "vec2.add" [Vec2 Vec2] -> [Vec2];
    0x5D Vec2Sub "vec2.sub" [Vec2 Vec2] -> [Vec2];
    /// `[vec2, f32 or vec2] -> [vec2]`
    0x5E Vec2Mul "vec2.mul";
    /// `[vec2, f32 or vec2] -> [vec2]`
    0x5F Vec2Div "vec2.div";
    0x74 Vec2Neg "vec2.neg" [Vec2] -> [Vec2];
    0x75 Vec2Len "vec2.len" [Vec2] -> [F32];
    0x76 Vec2Dot "vec2.dot" [Vec2 Vec2] -> [F32];
    0x77 Vec2Rot "vec2.rot" [Vec2 F32] -> [Vec2];
    0x78 Vec2X "vec2.x" [Vec2] -> [F32];
    0x79 Vec2Y "vec2.y" [Vec2] -> [F32];
    0x9E Vec2Fold "vec2.fold" [Vec2 I32] -> [Vec2];
    0x9F Vec2Polar "vec2.polar" [Vec2] -> [Vec2];
    /// Ends a vector `to`: a, b, and a t drawn from 0.0 to 1.0.
    0xB0 Vec2Mix "vec2.mix" [Vec2 Vec2 F32] -> [Vec2];
    0xB4 Vec2Normalize "vec2.normalize" [Vec2] -> [Vec2];
    /// p, centre, radius.
    0x7A DistCircle "dist.circle" [Vec2 Vec2 F32] -> [F32];
    /// p, centre, half size.
    0x7B DistRect "dist.rect" [Vec2 Vec2 Vec2] -> [F32];
    /// p, centre, half size, radius.
    0x7C DistRoundRect "dist.roundrect" [Vec2 Vec2 Vec2 F32] -> [F32];
    /// p, a, b.
    0x7D DistLine "dist.line" [Vec2 Vec2 Vec2] -> [F32];
    /// p, then the controls.
    0x7E DistBezier "dist.bezier" [Vec2 Vec2 Vec2 Vec2] -> [F32];
    /// p, then the controls.
    0x88 DistBezierCubic "dist.bezier.cubic" [Vec2 Vec2 Vec2 Vec2 Vec2] -> [F32];
    /// Distance, edge width.
    0x7F Fill "fill" [F32 F32] -> [F32];

    // Colours (§9.5, §17, §20). No instruction builds one from its channels.
    /// Keeps the first colour's alpha.
    0x50 ColorMix "color.mix" [Color Color F32] -> [Color];
    0x51 ColorShade "color.shade" [Color I32] -> [Color];
    0x52 ColorSetA "color.set.a" [Color I32] -> [Color];
    0x9A ColorMul "color.mul" [Color Color] -> [Color];
    0x9B ColorScale "color.scale" [Color F32] -> [Color];
    /// Colour, hue shift, saturation scale, value scale.
    0x9C ColorHsv "color.hsv" [Color F32 F32 F32] -> [Color];
    0xA4 ColorR "color.r" [Color] -> [I32];
    0xA5 ColorG "color.g" [Color] -> [I32];
    0xA6 ColorB "color.b" [Color] -> [I32];
    0xA7 ColorA "color.a" [Color] -> [I32];
    /// Ends a colour `to`: a, b, and a t drawn from 0.0 to 1.0.
    0xAF ColorMixRgba "color.mix.rgba" [Color Color F32] -> [Color];

    // Noise (§12.4, §12.5, §12.10). The last operand is the seed.
    0x65 Hash "hash" [I32] -> [I32];
    0x70 Noise "noise" [F32 F32 I32] -> [F32];
    0x71 Fault "fault" [F32 F32 I32] -> [F32];
    0x89 NoiseGrad "noise.grad" [F32 F32 I32] -> [F32];
    /// x, y, octaves, seed.
    0x8A NoiseFbm "noise.fbm" [F32 F32 I32 I32] -> [F32];
    0x8B NoiseCell "noise.cell" [F32 F32 I32] -> [F32];
    /// x, y, amount, seed.
    0x8C Warp "warp" [F32 F32 F32 I32] -> [F32];
    0x8D CellJitter "cell.jitter" [I32 I32 I32] -> [Vec2];
    /// x, y, octaves, seed.
    0x8E NoiseRidge "noise.ridge" [F32 F32 I32 I32] -> [F32];

    // The random stream (§9.6, §18, §19.3).
    /// Saves the state, and replaces it with the operand.
    0x60 StreamPush "stream.push" [I32] -> [];
    0x61 StreamPop "stream.pop" [] -> [];
    0x62 RngUnit "rng.unit" [] -> [F32];
    /// The builtin `range`.
    0x63 RngRange "rng.range" [F32 F32] -> [F32];
    0x64 RngIndex "rng.index" [I32] -> [I32];
    0x66 StreamState "stream.state" [] -> [I32];
    /// `lower to upper`
    0xA8 RngInt "rng.int" [I32 I32] -> [I32];
    /// `lower to upper`
    0xA9 RngFloat "rng.float" [F32 F32] -> [F32];
    0xAD RngIntWith "rng.int.with" [I32 I32 Distribution] -> [I32];
    0xAE RngFloatWith "rng.float.with" [F32 F32 Distribution] -> [F32];

    // Distributions (§19.2, §27, §28). A builder lives only on the stack.
    /// Mean, sigma.
    0xAA Gaussian "distribution.gaussian" [F32 F32] -> [Distribution];
    /// Min, peak, max.
    0xAB Triangular "distribution.triangular" [F32 F32 F32] -> [Distribution];
    /// Alpha, beta, min, max.
    0xAC Beta "distribution.beta" [F32 F32 F32 F32] -> [Distribution];
    /// An entry of [`crate::Pools::distributions`].
    0xC2 ConstDistribution(u16) "const.distribution" [] -> [Distribution];
    /// `[i32 count] -> [builder]`
    0xC3 DistributionBegin(Family) "distribution.begin";
    /// `[builder, key, value] -> [builder]`; whether the key, then the value, is `f32` rather than `i32`.
    0xC4 DistributionAppend(bool, bool) "distribution.append";
    /// `[builder] -> [distribution]`
    0xC5 DistributionEnd "distribution.end";

    // Lists (§24, §33).
    /// An entry of [`crate::Pools::lists`].
    0xB5 ConstList(u16) "const.list";
    /// `[i32 count] -> [builder]`
    0xB6 ListBegin(Element) "list.begin";
    /// `[builder, T] -> [builder]`
    0xB7 ListAppend(Element) "list.append";
    /// `[builder] -> [list<T>]`
    0xB8 ListEnd(Element) "list.end";
    /// `[list<T>, i32] -> [T]`
    0xB9 ListGet(Element) "list.get";
    /// `[list<T>] -> [i32]`
    0xBA ListLen(Element) "list.len";
    /// `[list<T>] -> [list<T>]`
    0xD6 ListDistinct(Element) "list.distinct";
    /// `[list<T>] -> [list<T>]`, of scalars only.
    0xD7 ListSort(Element) "list.sort";

    // Samplers and steppers (§25, §26, §34).
    /// `[T] -> [sampler<T>]`
    0xBC SamplerValue(Scalar) "sampler.value";
    /// `[T, T] -> [sampler<T>]`
    0xBD SamplerRange(Scalar) "sampler.range";
    /// `[T, T, distribution] -> [sampler<T>]`
    0xBE SamplerWith(Scalar) "sampler.with";
    /// `[sampler<T>] -> [T]`
    0xBF SamplerPick(Scalar) "sampler.pick";
    /// `[sampler<T>, i32 count] -> [list<T>]`
    0xC0 SamplerPickList(Scalar) "sampler.pick.list";
    /// An entry of [`crate::Pools::samplers`].
    0xC1 ConstSampler(u16) "const.sampler";
    /// `[T] -> [stepper<T>]`
    0xD8 StepperValue(Scalar) "stepper.value";
    /// `[T, T] -> [stepper<T>]`
    0xD9 StepperRange(Scalar) "stepper.range";
    /// `[T, T, distribution] -> [stepper<T>]`
    0xDA StepperWith(Scalar) "stepper.with";
    /// `[stepper<T>, i32 count] -> [list<T>]`
    0xDB StepperPickList(Scalar) "stepper.pick.list";
    /// An entry of [`crate::Pools::steppers`].
    0xDC ConstStepper(u16) "const.stepper";

    // Drawing (§9.8, §11).
    0x80 Pixel "pixel" [I32 I32 Color] -> [];
    /// x, y, width, height, colour.
    0x81 Rect "rect" [F32 F32 F32 F32 Color] -> [];
    /// ax, ay, bx, by, thickness, colour.
    0x82 Line "line" [F32 F32 F32 F32 I32 Color] -> [];
    /// `[x0, y0, … as f32, color] -> []`, for this many vertices, at least three.
    0x83 Poly(u16) "poly";
    /// x, y, rx, ry, colour.
    0x84 Oval "oval" [F32 F32 F32 F32 Color] -> [];
    /// Seed, amount.
    0x85 Weather "weather" [I32 I32] -> [];
    /// Controls, thickness, colour.
    0x86 Curve "curve" [Vec2 Vec2 Vec2 F32 Color] -> [];
    /// Controls, thickness, colour.
    0x87 CurveCubic "curve.cubic" [Vec2 Vec2 Vec2 Vec2 F32 Color] -> [];
    /// `[list<vec2>, color] -> []`
    0xBB PolyList "poly.list";

    // Outputs and parts (§9.9, §10). Slots are numbered as by [`crate::Module::output_slots`].
    0x90 OutPoint(u16) "out.point" [F32 F32] -> [];
    0x91 OutRect(u16) "out.rect" [F32 F32 F32 F32] -> [];
    0x92 OutCircle(u16) "out.circle" [F32 F32 F32] -> [];
    0x93 OutListPoint(u16) "out.list.point" [F32 F32] -> [];
    0x94 OutListRect(u16) "out.list.rect" [F32 F32 F32 F32] -> [];
    0x95 OutListCircle(u16) "out.list.circle" [F32 F32 F32] -> [];
    0x96 PartGetPoint(u16) "part.get.point" [] -> [F32 F32];
    0x97 PartGetRect(u16) "part.get.rect" [] -> [F32 F32 F32 F32];
    0x98 PartGetCircle(u16) "part.get.circle" [] -> [F32 F32 F32];
    /// `[every input of the part, i32 seed, f32 x, f32 y] -> []`
    0xA0 PartDraw(u16, Transform) "part.draw";

    // Layers and masks (§29 to §32, §35). An operand of `Out…` or `PartGet…` indexes the exports.
    /// Opens a label, and a layer that goes to this local when the label is left.
    0xC6 LayerBegin(u16, Blend) "layer.begin";
    0xC7 SurfacePaint(Blend) "surface.paint" [Layer] -> [];
    0xC8 MaskFrom "mask.from" [Layer] -> [Mask];
    0xC9 MaskUnion "mask.union" [Mask Mask] -> [Mask];
    0xCA MaskIntersect "mask.intersect" [Mask Mask] -> [Mask];
    0xCB MaskSubtract "mask.subtract" [Mask Mask] -> [Mask];
    0xCC MaskInvert "mask.invert" [Mask] -> [Mask];
    0xCD MaskExpand "mask.expand" [Mask I32] -> [Mask];
    0xCE MaskShrink "mask.shrink" [Mask I32] -> [Mask];
    0xCF MaskOffset "mask.offset" [Mask I32 I32] -> [Mask];
    0xD0 SurfacePaintMask(Blend) "surface.paint.mask" [Mask Color] -> [];
    /// Pops a mask, and opens a label that it clips.
    0xD1 ClipBegin "clip.begin";
    0xD2 OutMask(u16) "out.mask" [Mask] -> [];
    0xD3 OutLayer(u16) "out.layer" [Layer] -> [];
    0xD4 PartGetMask(u16) "part.get.mask" [] -> [Mask];
    0xD5 PartGetLayer(u16) "part.get.layer" [] -> [Layer];
    0xDD LayerBlur "layer.blur" [Layer F32] -> [Layer];
    0xDE MaskBlur "mask.blur" [Mask F32] -> [Mask];
}
