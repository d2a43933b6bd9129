//! H.264 video, which ffmpeg encodes.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Stdio};
use std::thread;

use retablo_base::{Cue, Locale, Size};
use retablo_media::ffmpeg::{self, SETTING};
use retablo_media::yuv;

use super::{Error, Reel, Watch};
use crate::disk::Draft;

pub const LONGEST_SIDE: u32 = 8192;
const MOST_FRAMES: usize = 1_000_000;
const LINES_TOLD: usize = 6;

/// What [`yuv::planes`] makes of sRGB frames. Untold, players would guess another matrix.
const TAGS: &str = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
const ENCODING: &str = "-c:v libx264 -preset medium -crf 20 -color_range tv -colorspace bt709 -color_primaries bt709 \
                        -color_trc iec61966-2-1 -chroma_sample_location center \
                        -fflags +bitexact -flags:v +bitexact -movflags +faststart -f mp4 -y";

/// An ffmpeg that was seen to have libx264.
pub struct Ffmpeg(Locale);

impl Ffmpeg {
    /// `instead` names, in that language, an output that needs no ffmpeg.
    pub fn find(locale: Locale, instead: &str) -> Result<Self, Error> {
        let setting = ffmpeg::setting();
        let name = setting.as_deref().unwrap_or("ffmpeg".as_ref()).display();
        let problem = match ffmpeg::ffmpeg().arg("-encoders").stdin(Stdio::null()).output() {
            Ok(listed) if String::from_utf8_lossy(&listed.stdout).contains(" libx264 ") => return Ok(Self(locale)),
            Ok(listed) if listed.status.success() => {
                format!("`{name}` {}", locale.pick("no tiene el codificador libx264", "has no libx264 encoder"))
            }
            Ok(listed) => {
                format!("`{name}` {} ({}){}", locale.pick("falló", "failed"), listed.status, last_words(&listed.stderr))
            }
            Err(error) if setting.is_some() => locale.pick(
                format!("{SETTING} nombra `{name}`, que no se puede ejecutar: {error}"),
                format!("{SETTING} names `{name}`, which cannot be run: {error}"),
            ),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                locale.pick("no hay ninguno en el PATH", "there is none on PATH").to_owned()
            }
            Err(error) => format!("`{name}` {}: {error}", locale.pick("no se puede ejecutar", "cannot be run")),
        };
        let (install, site) = (ffmpeg::how_to_install(), "https://ffmpeg.org/download.html");
        Err(Error::Failed(locale.pick(
            format!(
                "un MP4 necesita ffmpeg, y {problem}\n  ayuda: instálalo (`{install}`, o mira {site}), \
                 o pon su ruta en {SETTING}; {instead} no necesita nada"
            ),
            format!(
                "an MP4 needs ffmpeg, and {problem}\n  help: install it (`{install}`, or see {site}), \
                 or set {SETTING} to its path; {instead} needs nothing"
            ),
        )))
    }

    /// Every frame of the reel, into a file that the caller clears away if this fails.
    pub fn film(&self, reel: &Reel<'_>, draft: &Path, watch: Watch<'_>) -> Result<(), Error> {
        self.encode(reel, draft, watch, |reel, input| {
            reel.play(watch, |picture| yuv::planes(&picture), |_, planes| Ok(input.write_all(&planes)?))
        })
    }

    /// As [`Self::film`], with each cue's poster held for as long as the cue plays.
    pub fn stills(&self, reel: &Reel<'_>, cues: &[Cue], draft: &Path, watch: Watch<'_>) -> Result<(), Error> {
        self.encode(reel, draft, watch, |reel, input| {
            let (all, mut written) = (reel.frames(), 0);
            let hold = |index: usize, planes: Vec<u8>| {
                let until = cues.get(index + 1).map_or(all, |next| ((next.start * reel.fps).round() as usize).min(all));
                while written < until {
                    watch.cancel.check()?;
                    input.write_all(&planes)?;
                    written += 1;
                    (watch.progress)(written, all);
                }
                Ok(())
            };
            let poster = |index: usize| cues.get(index).map_or(0.0, |cue| cue.poster);
            let silent = Watch { progress: &|_, _| {}, ..watch };
            reel.play_moments(cues.len().max(1), poster, silent, |picture| yuv::planes(&picture), hold)
        })
    }

    fn encode(
        &self,
        reel: &Reel<'_>,
        draft: &Path,
        watch: Watch<'_>,
        feed: impl FnOnce(&Reel<'_>, &mut ChildStdin) -> Result<(), Error>,
    ) -> Result<(), Error> {
        reel.check("an MP4", LONGEST_SIDE, MOST_FRAMES)?;
        let reel = Reel { size: even(reel.size), ..*reel };
        let Size { width, height } = reel.size;
        let mut command = ffmpeg::ffmpeg();
        command.args(["-f", "rawvideo", "-pixel_format", "yuv420p", "-video_size", &format!("{width}x{height}")]);
        // ffmpeg 7 takes the chroma's place from the input, and 5 from the output.
        command.args(["-chroma_sample_location", "center"]);
        command.args(["-framerate", &reel.fps.to_string(), "-i", "pipe:0", "-vf", TAGS]);
        command.args(ENCODING.split_whitespace()).arg(ffmpeg::file(draft));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let (mut input, mut complaints) = child.stdin.take().zip(child.stderr.take()).expect("both are piped");
        let listener = thread::spawn(move || {
            let mut said = Vec::new();
            let _ = complaints.read_to_end(&mut said);
            said
        });

        let fed = feed(&reel, &mut input);
        drop(input);
        if watch.cancel.is_cancelled() {
            let _ = child.kill();
        }
        let status = child.wait()?;
        watch.cancel.check()?;
        if !status.success() {
            let (failed, said) = (self.0.pick("falló", "failed"), listener.join().unwrap_or_default());
            return Err(Error::Failed(format!("ffmpeg {failed} ({status}){}", last_words(&said))));
        }
        fed
    }
}

/// The size that is filmed when `size` is asked for, since colour is stored for pairs of pixels.
pub fn even(size: Size) -> Size {
    Size { width: size.width.next_multiple_of(2), height: size.height.next_multiple_of(2) }
}

pub fn write(ffmpeg: &Ffmpeg, reel: &Reel<'_>, path: &Path, watch: Watch<'_>) -> Result<(), Error> {
    let draft = Draft::of(path)?;
    ffmpeg.film(reel, draft.path(), watch)?;
    Ok(draft.publish()?)
}

fn last_words(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let lines: Vec<String> = said.lines().map(|line| format!("\n  {}", line.trim())).collect();
    lines[lines.len().saturating_sub(LINES_TOLD)..].concat()
}
