//! Files for the pane's host to save. They are of the text as it was when they were asked for, or
//! they are refused, and the server keeps none of them.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::{Cancel, Locale, RunError, Summary, Timing};
use serde::{Deserialize, Serialize};

use super::lens::Lens;
use super::subject::{fresh, no_picture};
use super::{Answer, Refusal, Subject, sound, view};
use crate::film::materias::{Finish, Purpose};
use crate::film::mp4::Ffmpeg;
use crate::film::storyboard::Storyboard;
use crate::film::{self, FPS, Reel, Watch};
use crate::live::{SURVEY_SEEDS, Take};
use crate::sheet;

/// An answer is one message, held whole in memory on both sides.
const LONGEST_SECONDS: f64 = 120.0;
/// Of an MP4 or a storyboard, which take far less for each second.
const LONGEST_FILM_SECONDS: f64 = 600.0;

#[derive(Deserialize)]
pub struct Request {
    /// That of the first file. Any others are named after it.
    name: String,
    #[serde(flatten)]
    what: What,
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "camelCase")]
enum What {
    Picture {
        at: Option<f64>,
        #[serde(default)]
        lens: Lens,
    },
    /// The page of seeds that starts there.
    Sheet {
        first: u32,
    },
    Compiled,
    /// A GIF.
    Animation {
        #[serde(default)]
        lens: Lens,
    },
    /// A BVH for each character.
    Skeletons,
    /// An MP4 with a film's sound, and its subtitles.
    Film {
        /// With its materias, even where they are slow.
        #[serde(default)]
        materias: bool,
    },
    /// One page.
    Storyboard,
}

#[derive(Serialize)]
pub struct Export {
    files: Vec<File>,
    /// Why a film is without its materias.
    note: Option<String>,
}

#[derive(Serialize)]
struct File {
    name: String,
    base64: String,
}

pub fn answer(subject: &Subject<'_>, Request { name, what }: &Request, cancel: &Cancel) -> Answer<Export> {
    let outcome = subject.play()?;
    let work = outcome.work().ok_or_else(|| no_picture(&outcome))?;
    let file = |name: &str, bytes: &[u8]| File { name: name.to_owned(), base64: STANDARD.encode(bytes) };
    let watch = Watch { cancel, progress: &|_, _| {} };
    let (purpose, asked) = match *what {
        What::Film { materias } => (Purpose::Motion, materias.then_some(true)),
        What::Animation { .. } => (Purpose::Motion, None),
        _ => (Purpose::Still, None),
    };
    let finish = fresh(&outcome).ok().map(|take| Finish::of(&*take.run, purpose, asked)).unwrap_or_default();
    let through = |lens: Lens| finish.lens(lens.into());
    let files = match *what {
        What::Picture { at, lens } => {
            vec![file(name, &retablo_canvas::encode_png(&view::draw(&*fresh(&outcome)?, through(lens), at, None).1))]
        }
        What::Sheet { first } => {
            let seeds = first..=first.saturating_add(SURVEY_SEEDS - 1);
            let made = sheet::make(work, &subject.options, seeds, sheet::Layout::default(), name, cancel);
            let sheet = made.map_err(|error| match error {
                RunError::Trap(trap) => {
                    Refusal::Because(format!("No sheet is made while a seed traps: {}.", trap.message))
                }
                other => other.into(),
            })?;
            let atlas_name = Path::new(name).with_extension("json").display().to_string();
            vec![file(name, &sheet.png), file(&atlas_name, sheet.atlas.as_bytes())]
        }
        What::Compiled => vec![file(name, &work.compiled().ok_or_else(|| no_picture(&outcome))?)],
        What::Animation { lens } => {
            let (take, mut gif) = (fresh(&outcome)?, Vec::new());
            let Timing { size, length, .. } = *timing(&take)?;
            let reel = Reel { run: &*take.run, lens: through(lens), size, fps: FPS, seconds: length };
            film::gif::write(&reel, &mut gif, watch)?;
            vec![file(name, &gif)]
        }
        What::Skeletons => {
            let take = fresh(&outcome)?;
            // One more than a film has, so that it ends on the last pose.
            let frames = (timing(&take)?.length * FPS - 1e-6).ceil() as usize + 1;
            let captures = take.run.captures(FPS, frames);
            let name_for = |character| skeleton_path(Path::new(name), character).display().to_string();
            captures.iter().map(|capture| file(&name_for(&capture.character), capture.bvh.as_bytes())).collect()
        }
        What::Film { .. } => {
            let (take, ffmpeg) = (fresh(&outcome)?, Ffmpeg::find(Locale::English, "a storyboard")?);
            let Timing { size, length, .. } = *film_timing(&take, "toca")?;
            let reel = Reel { run: &*take.run, lens: through(Lens::default()), size, fps: FPS, seconds: length };
            let (master, mut draft) = (sound::master(subject, &take.source, cancel)?, temporary()?);
            ffmpeg.film(&reel, &draft, watch)?;
            if let Some(master) = master {
                let silent = std::mem::replace(&mut draft, temporary()?);
                let dubbed = retablo_sound::dub(&silent, &master, &draft).map_err(film::Error::from)?;
                dubbed.map_err(|said| film::Error::Failed(format!("ffmpeg could not add the sound: {said}")))?;
            }
            let mut files = vec![file(name, &std::fs::read(&draft).map_err(film::Error::from)?)];
            let said = film::srt::text(&take.run.screenplay().subtitles);
            if !said.is_empty() {
                files.push(file(&Path::new(name).with_extension("srt").display().to_string(), said.as_bytes()));
            }
            files
        }
        What::Storyboard => {
            let (take, mut page) = (fresh(&outcome)?, Vec::new());
            let stem = subject.document.path().file_stem().unwrap_or_default().to_string_lossy();
            let locale = subject.studio.workspace.locale();
            let timing = film_timing(&take, "animatica")?;
            let storyboard = Storyboard::new(&*take.run, through(Lens::default()), timing, &stem, locale);
            storyboard.page(&take.source, None, &mut page, watch)?;
            vec![file(name, &page)]
        }
    };
    Ok(Export { files, note: finish.note(Locale::English, "“Film with materias” in the pane's Export menu") })
}

fn temporary() -> Result<tempfile::TempPath, film::Error> {
    Ok(tempfile::NamedTempFile::new()?.into_temp_path())
}

fn timing(take: &Take) -> Answer<&Timing> {
    match &take.summary {
        Summary::Timed(timing) if timing.length <= LONGEST_SECONDS => Ok(timing),
        Summary::Timed(_) => Err(Refusal::Because(format!(
            "The pane exports up to {LONGEST_SECONDS} s. For more, use `retablo render`."
        ))),
        Summary::Still(_) => Err("A prop does not move.".into()),
    }
}

fn film_timing<'a>(take: &'a Take, command: &str) -> Answer<&'a Timing> {
    match &take.summary {
        Summary::Timed(timing) if timing.length <= LONGEST_FILM_SECONDS => Ok(timing),
        Summary::Timed(_) => Err(Refusal::Because(format!(
            "The pane exports up to {} minutes. For more, use `retablo mesa {command}`.",
            LONGEST_FILM_SECONDS / 60.0
        ))),
        Summary::Still(_) => Err("A prop does not move.".into()),
    }
}

/// Where a character's BVH goes, when `asked` is the name that was given for them all.
pub fn skeleton_path(asked: &Path, character: &str) -> PathBuf {
    if character.is_empty() {
        return asked.to_owned();
    }
    let mut name = asked.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{character}."));
    name.push(asked.extension().unwrap_or("bvh".as_ref()));
    asked.with_file_name(name)
}

impl From<film::Error> for Refusal {
    fn from(error: film::Error) -> Self {
        match error {
            film::Error::Cancelled => Self::Superseded,
            film::Error::Failed(reason) => Self::Because(format!("It cannot be exported: {reason}.")),
        }
    }
}
