//! The kinds of output, and which flags each takes.

use std::ops::RangeInclusive;
use std::path::is_separator;

use super::{Failure, Options, first_given};

#[derive(PartialEq, Eq)]
pub enum Format {
    Picture,
    Sprites(RangeInclusive<u32>),
    ContactSheet(u32),
    Gif,
    Mp4,
    Frames,
    Capture,
    Compiled,
}

impl Format {
    pub fn of(options: &Options) -> Result<Self, Failure> {
        let output = &options.output;
        let extension = output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(match &*extension {
            _ if output.to_string_lossy().ends_with(is_separator) => Self::Frames,
            "png" => match (&options.seeds, options.contact_sheet) {
                (Some(seeds), _) => Self::Sprites(seeds.clone()),
                (None, Some(count)) => Self::ContactSheet(count),
                (None, None) => Self::Picture,
            },
            "gif" => Self::Gif,
            "mp4" => Self::Mp4,
            "bvh" => Self::Capture,
            "iprop" => Self::Compiled,
            _ if output.is_dir() => Self::Frames,
            _ => {
                return Err(Failure(format!(
                    "cannot write {}: the output must be a .png, .gif, .mp4, .bvh or .iprop, \
                     or a folder for numbered frames, written with a / at its end",
                    output.display()
                )));
            }
        })
    }

    pub fn is_timed(&self) -> bool {
        matches!(self, Self::ContactSheet(_) | Self::Gif | Self::Mp4 | Self::Frames | Self::Capture)
    }

    /// Refuses a flag that would have no effect. Those that depend on the work are checked with it.
    pub fn check(&self, options: &Options) -> Result<(), Failure> {
        let refuse = |applies: bool, flags: &[(&'static str, bool)], reason: &str| match first_given(flags) {
            Some(flag) if !applies => Err(Failure(format!("{flag} {reason}"))),
            _ => Ok(()),
        };
        let (is_timed, is_sheet) = (self.is_timed(), matches!(self, Self::ContactSheet(_)));
        refuse(is_sheet, &[("--contact-sheet", options.contact_sheet.is_some())], "makes a .png")?;
        refuse(!is_timed, &[("--seeds", options.seeds.is_some())], "makes a sprite sheet, which is a .png")?;
        refuse(!is_timed, &[("--at", options.at.is_some())], "picks the moment of a single .png")?;
        let moving = "a .gif, an .mp4, a .bvh or a folder of frames";
        refuse(is_timed && !is_sheet, &[("--fps", options.fps.is_some())], &format!("is for {moving}"))?;
        refuse(is_timed, &[("--duration", options.duration.is_some())], &format!("is for a contact sheet, {moving}"))?;
        let drawn = [&options.lens_flags()[..], &[("--size", options.size.is_some())]].concat();
        refuse(*self != Self::Capture, &drawn, "is for pictures; a .bvh holds only the skeleton")?;
        let clear = "does not fit an .mp4, which has no transparency; write frames (-o FOLDER/) or a .gif";
        refuse(*self != Self::Mp4, &[("--transparent", options.transparent)], clear)
    }
}
