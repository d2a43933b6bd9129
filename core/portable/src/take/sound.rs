//! What the first bytes of a SOUND say of it.

/// Enough for the chunks that come before a WAV's samples.
pub const HEAD_BYTES: u64 = 4096;

pub struct Sound {
    pub format: Option<&'static str>,
    pub bytes: u64,
    pub wave: Option<Wave>,
}

pub struct Wave {
    pub channels: u16,
    pub rate: u32,
    pub seconds: f64,
}

impl Sound {
    pub fn new(head: &[u8], bytes: u64) -> Self {
        let format = match head {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some("WAV"),
            [b'f', b'L', b'a', b'C', ..] => Some("FLAC"),
            [b'O', b'g', b'g', b'S', ..] => Some("Ogg"),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => Some("MP4"),
            [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => Some("AAC"),
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Some("MP3"),
            _ => None,
        };
        Self { format, bytes, wave: if format == Some("WAV") { wave(head, bytes) } else { None } }
    }
}

fn wave(head: &[u8], bytes: u64) -> Option<Wave> {
    let word = |at: usize| head.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
    let (mut chunk, mut format) = (12, None);
    loop {
        let (length, body) = (word(chunk + 4)?, chunk + 8);
        match &head[chunk..chunk + 4] {
            b"fmt " => format = Some(((word(body)? >> 16) as u16, word(body + 4)?, word(body + 8)?)),
            b"data" => {
                let (channels, rate, bytes_a_second) = format.filter(|&(_, _, pace)| pace > 0)?;
                let held = u64::from(length).min(bytes - body as u64);
                return Some(Wave { channels, rate, seconds: held as f64 / f64::from(bytes_a_second) });
            }
            _ => {}
        }
        chunk = body + (length as usize).min(head.len()).next_multiple_of(2);
    }
}
