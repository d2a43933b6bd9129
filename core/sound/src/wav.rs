//! Stereo WAV at the mix's rate.

use crate::{Frame, RATE};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Integer24,
    Float32,
}

impl Depth {
    /// RF64 (EBU Tech 3306) for what a WAV's 4 GiB cannot hold.
    pub fn header(self, frames: u64) -> Vec<u8> {
        let (tag, bytes): (u16, u16) = if self == Self::Integer24 { (1, 3) } else { (3, 4) };
        let format = [
            &tag.to_le_bytes()[..],
            &2_u16.to_le_bytes(),
            &RATE.to_le_bytes(),
            &(RATE * 2 * u32::from(bytes)).to_le_bytes(),
            &(2 * bytes).to_le_bytes(),
            &(8 * bytes).to_le_bytes(),
        ]
        .concat();
        let (format, data) = ([&b"fmt \x10\0\0\0"[..], &format].concat(), frames * 2 * u64::from(bytes));
        match u32::try_from(data + 36) {
            Ok(all) => {
                [&b"RIFF"[..], &all.to_le_bytes(), b"WAVE", &format, b"data", &(all - 36).to_le_bytes()].concat()
            }
            Err(_) => {
                let sizes = [data + 72, data, frames].map(u64::to_le_bytes).concat();
                [&b"RF64\xff\xff\xff\xffWAVEds64\x1c\0\0\0"[..], &sizes, &[0; 4], &format, b"data\xff\xff\xff\xff"]
                    .concat()
            }
        }
    }

    /// With no dither, so that a true silence is all zeros.
    pub fn encode(self, frames: &[Frame]) -> Vec<u8> {
        let samples = frames.as_flattened().iter();
        let integer = |sample: &f32| {
            let [low, middle, high, _] = ((sample * 8_388_607.0 + 0.5_f32.copysign(*sample)) as i32).to_le_bytes();
            [low, middle, high]
        };
        match self {
            Self::Integer24 => samples.map(integer).collect::<Vec<_>>().into_flattened(),
            Self::Float32 => samples.map(|sample| sample.to_le_bytes()).collect::<Vec<_>>().into_flattened(),
        }
    }
}
