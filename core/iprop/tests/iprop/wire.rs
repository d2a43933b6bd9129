//! Files put together field by field from the specification's tables, without the crate's writer.

/// The little-endian bytes of these fields, one after another.
macro_rules! fields {
    ($($field:expr),* $(,)?) => {{
        let parts: &[Vec<u8>] = &[$($crate::wire::Field::bytes($field)),*];
        parts.concat()
    }};
}
pub(crate) use fields;

pub trait Field {
    fn bytes(self) -> Vec<u8>;
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Field for $ty {
            fn bytes(self) -> Vec<u8> {
                self.to_le_bytes().into()
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i32, f32);

impl Field for &str {
    fn bytes(self) -> Vec<u8> {
        fields![self.len() as u32, self.as_bytes().to_vec()]
    }
}

impl Field for f64 {
    /// An unsuffixed literal stands for binary32, the only float of the format.
    fn bytes(self) -> Vec<u8> {
        (self as f32).bytes()
    }
}

impl Field for Vec<u8> {
    fn bytes(self) -> Vec<u8> {
        self
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn bytes(self) -> Vec<u8> {
        self.into_iter().flat_map(T::bytes).collect()
    }
}

/// Each with its id, in the order of the section table.
pub type Sections = Vec<(u32, Vec<u8>)>;

/// Instructions as `opcode[.aux][:operand]`, with the opcode in hexadecimal.
pub fn stream(text: &str) -> Vec<u8> {
    let instruction = |word: &str| {
        let (head, operand) = word.split_once(':').unwrap_or((word, "0"));
        let (opcode, aux) = head.split_once('.').unwrap_or((head, "0"));
        fields![u8::from_str_radix(opcode, 16).unwrap(), aux.parse::<u8>().unwrap(), operand.parse::<u16>().unwrap()]
    };
    text.split_whitespace().flat_map(instruction).collect()
}

/// The sections end to end, unaligned.
pub fn plain(sections: &Sections) -> Vec<u8> {
    let has_debug = sections.iter().any(|(id, _)| *id == 4);
    let mut file = fields![*b"IPRP", 0, u32::from(has_debug), sections.len() as u32, 0];
    let mut offset = file.len() + 12 * sections.len();
    for (id, contents) in sections {
        file.extend(fields![*id, offset as u32, contents.len() as u32]);
        offset += contents.len();
    }
    file.extend(sections.iter().flat_map(|(_, contents)| contents));
    file
}

pub fn sections_of(file: &[u8]) -> Sections {
    let long = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
    let entry = |at: usize| (long(at), file[long(at + 4) as usize..][..long(at + 8) as usize].to_vec());
    (0..long(12) as usize).map(|index| entry(20 + 12 * index)).collect()
}

/// The envelope of §16, around a zlib stream of stored blocks that ends with an empty one.
pub fn compressed(file: &[u8]) -> Vec<u8> {
    let mut packed = fields![file[..20].to_vec(), file.len() as u32, [0x78u8, 0x01]];
    packed[8] |= 2;
    for block in file.chunks(100) {
        packed.extend(fields![0u8, block.len() as u16, !(block.len() as u16), block.to_vec()]);
    }
    let (low, high) = file.iter().fold((1, 0), |(low, high): (u32, u32), &byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    fields![packed, 1u8, 0u16, u16::MAX, (high << 16 | low).to_be_bytes()]
}

/// The opcodes whose stack effect never varies and that have no operand, as the specification lists them.
/// The types are `i`32, `f`32, `c`olor, `v`ec2, `d`istribution, `l`ayer and `m`ask.
const PLAIN_OPCODES: &str = "
    00 nop >                      20 i32.add ii>i               21 i32.sub ii>i          22 i32.mul ii>i
    23 i32.div_s ii>i             24 i32.div_u ii>i             25 i32.rem_s ii>i        26 i32.rem_u ii>i
    27 i32.and ii>i               28 i32.or ii>i                29 i32.xor ii>i          2A i32.shl ii>i
    2B i32.shr_s ii>i             2C i32.shr_u ii>i             2D i32.neg i>i           2E i32.not i>i
    30 i32.eq ii>i                31 i32.ne ii>i                32 i32.lt_s ii>i         33 i32.lt_u ii>i
    34 i32.gt_s ii>i              35 i32.gt_u ii>i              36 i32.le_s ii>i         37 i32.le_u ii>i
    38 i32.ge_s ii>i              39 i32.ge_u ii>i              40 f32.add ff>f          41 f32.sub ff>f
    42 f32.mul ff>f               43 f32.div ff>f               44 f32.eq ff>i           45 f32.ne ff>i
    46 f32.lt ff>i                47 f32.gt ff>i                48 f32.le ff>i           49 f32.ge ff>i
    4A f32.neg f>f                4B f32.abs f>f                4C f32.sqrt f>f          4D i32.to.f32 i>f
    4E f32.to.i32 f>i             4F f32.sin f>f                50 color.mix ccf>c       51 color.shade ci>c
    52 color.set.a ci>c           53 f32.cos f>f                54 f32.floor f>f         55 f32.ceil f>f
    56 f32.min ff>f               57 f32.max ff>f               58 f32.pow ff>f          59 f32.exp f>f
    5A f32.atan2 ff>f             5B vec2.make ff>v             5C vec2.add vv>v         5D vec2.sub vv>v
    5E vec2.mul vf>v              5E vec2.mul vv>v              5F vec2.div vf>v         5F vec2.div vv>v
    60 stream.push i>             61 stream.pop >               62 rng.unit >f           63 rng.range ff>f
    64 rng.index i>i              65 hash i>i                   66 stream.state >i       70 noise ffi>f
    71 fault ffi>f                72 smooth f>f                 73 lerp fff>f            74 vec2.neg v>v
    75 vec2.len v>f               76 vec2.dot vv>f              77 vec2.rot vf>v         78 vec2.x v>f
    79 vec2.y v>f                 7A dist.circle vvf>f          7B dist.rect vvv>f       7C dist.roundrect vvvf>f
    7D dist.line vvv>f            7E dist.bezier vvvv>f         7F fill ff>f             80 pixel iic>
    81 rect ffffc>                82 line ffffic>               84 oval ffffc>           85 weather ii>
    86 curve vvvfc>               87 curve.cubic vvvvfc>        88 dist.bezier.cubic vvvvv>f
    89 noise.grad ffi>f           8A noise.fbm ffii>f           8B noise.cell ffi>f      8C warp fffi>f
    8D cell.jitter iii>v          8E noise.ridge ffii>f         8F gain ff>f             99 quintic f>f
    9A color.mul cc>c             9B color.scale cf>c           9C color.hsv cfff>c      9D dither fii>f
    9E vec2.fold vi>v             9F vec2.polar v>v             A1 smoothstep fff>f      A2 remap fffff>f
    A3 clamp fff>f                A4 color.r c>i                A5 color.g c>i           A6 color.b c>i
    A7 color.a c>i                A8 rng.int ii>i               A9 rng.float ff>f
    AA distribution.gaussian ff>d AB distribution.triangular fff>d                       AC distribution.beta ffff>d
    AD rng.int.with iid>i         AE rng.float.with ffd>f       AF color.mix.rgba ccf>c  B0 vec2.mix vvf>v
    B1 i32.min ii>i               B2 i32.max ii>i               B3 i32.clamp iii>i       B4 vec2.normalize v>v
    C8 mask.from l>m              C9 mask.union mm>m            CA mask.intersect mm>m   CB mask.subtract mm>m
    CC mask.invert m>m            CD mask.expand mi>m           CE mask.shrink mi>m      CF mask.offset mii>m
    DD layer.blur lf>l            DE mask.blur mf>m";

#[derive(Clone, Copy)]
pub struct Opcode {
    pub number: &'static str,
    pub mnemonic: &'static str,
    pub pops: &'static str,
    pub pushes: &'static str,
}

pub fn plain_opcodes() -> Vec<Opcode> {
    let words: Vec<_> = PLAIN_OPCODES.split_whitespace().collect();
    let opcode = |&[number, mnemonic, effect]: &[&'static str; 3]| {
        let (pops, pushes) = effect.split_once('>').unwrap();
        Opcode { number, mnemonic, pops, pushes }
    };
    words.as_chunks().0.iter().map(opcode).collect()
}
