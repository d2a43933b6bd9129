//! `mesa animatica` and `mesa toca`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Cancel, Diagnostic, Lens, Run, RunOptions, Severity, Size, Summary, Timing};

use super::pliego::Pliego;
use super::soundtrack::Soundtrack;
use super::wording::{self, draft, locale, publish, say, words, wrote};
use super::{File, Stop, note};
use crate::cli::{Exit, progress};
use crate::disk::Draft;
use crate::film::materias::{self, Finish, Purpose};
use crate::film::mp4::{self, Ffmpeg};
use crate::film::storyboard::Storyboard;
use crate::film::{Error, FPS, Reel, Watch, srt};
use crate::preview::parse_size;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(short, long = "salida", alias = "output", value_name = words("SALIDA", "OUT"))]
    #[arg(help = words("El archivo que se escribe; si no, uno junto al pliego", "The file to write; by default, one beside the pliego"))]
    output: Option<PathBuf>,
    #[arg(long, alias = "take", value_name = "N", default_value_t = 1, hide_default_value = true)]
    #[arg(help = words("La toma: otra interpretación de la misma película; si no, la 1", "The take: another interpretation of the same film; by default, 1"))]
    toma: u32,
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    #[arg(help = words("El tamaño de cada fotograma, como 1920x1080", "The size of each frame, such as 1920x1080"))]
    size: Option<Size>,
    #[arg(long, value_name = "gx", value_parser = ["gx"], hide_possible_values = true)]
    #[arg(help = words("Se acepta, y no cambia nada: retablo tiene un solo motor", "Accepted, and changes nothing: retablo has one engine"))]
    motor: Option<String>,
    #[arg(long, alias = "sound")]
    #[arg(help = words("Pone la banda sonora en el .mp4, y a su lado el máster y el informe", "Put the soundtrack in the .mp4, with the master and the report beside it"))]
    sonido: bool,
    #[arg(long, overrides_with = "sin_materias")]
    #[arg(help = words("Pone las materias y la bobina en el .mp4 aunque no haya GPU, lo que es lento", "Put the materias and the film stock in the .mp4 even with no GPU, which is slow"))]
    materias: bool,
    #[arg(long, alias = "no-materias")]
    #[arg(help = words("Deja los fotogramas limpios, sin materias ni bobina", "Leave the frames clean, with no materias or film stock"))]
    sin_materias: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// One frame for each beat.
    Animatic,
    Film,
}

enum Format {
    Video(Ffmpeg),
    Sheet,
    Page,
}

/// What is to be written, once all that can be refused beforehand has been.
struct Job<'a> {
    pliego: &'a Pliego<'a>,
    cut: Cut,
    format: Format,
    size: Option<Size>,
    has_sound: bool,
    finish: Finish,
    run: Arc<dyn Run>,
    timing: Timing,
}

pub fn run(pliego: &Pliego, options: &Options, cut: Cut) -> Result<Exit, Stop> {
    let beside = || options.file.path.with_extension(if cut == Cut::Film { "mp4" } else { "animatica.mp4" });
    let output = options.output.clone().unwrap_or_else(beside);
    let format = format(&output, cut, options.size).map_err(|error| unwritten(&output, error))?;
    if options.sonido && !matches!(format, Format::Video(_)) {
        let reason = say!("un guion gráfico no suena: quita --sonido", "a storyboard has no sound: leave out --sonido");
        return Err(wording::unwritable(&output, &reason).into());
    }
    drop(draft(&output)?);
    let (run, timing) = play(pliego, options.toma)?;
    let purpose = if matches!(format, Format::Video(_)) { Purpose::Motion } else { Purpose::Still };
    let finish = Finish::of(&*run, purpose, materias::asked(options.materias, options.sin_materias));
    let job = Job { pliego, cut, format, size: options.size, has_sound: options.sonido, finish, run, timing };
    // From here on Ctrl+C is caught, so that it leaves no draft.
    progress::watching(locale(), |watch| export(&job, &output, watch))
}

fn export(job: &Job<'_>, output: &Path, watch: Watch<'_>) -> Result<Exit, Stop> {
    let (mut pictures, cut, run) = (draft(output)?, job.cut, &job.run);
    // A film with no words gets no such file, unless an earlier one would be left to tell lies.
    let (srt_path, said) = (output.with_extension("srt"), srt::text(&run.screenplay().subtitles));
    let mut subtitles =
        (cut == Cut::Film && (!said.is_empty() || srt_path.exists())).then(|| draft(&srt_path)).transpose()?;
    if let Some(subtitles) = &mut subtitles {
        subtitles.file().write_all(said.as_bytes()).map_err(|error| wording::cannot_write(&srt_path, &error))?;
    }
    let mix = || Soundtrack::make(job.pliego, output, &output.with_extension("master.wav"), watch.cancel);
    let soundtrack = job.has_sound.then(mix).transpose()?;
    let what = job.write(&mut pictures, watch).map_err(|error| unwritten(output, error))?;
    if let Some(soundtrack) = &soundtrack {
        pictures = soundtrack.dub(&pictures, output)?;
    }
    watch.cancel.check()?;
    publish(pictures, output)?;
    note(wrote(output, &what));
    if let Some(subtitles) = subtitles {
        publish(subtitles, &srt_path)?;
        note(wrote(&srt_path, words("los subtítulos", "the subtitles")));
    }
    soundtrack.map_or(Ok(()), Soundtrack::publish)?;
    job.finish.note(locale(), "--materias").into_iter().for_each(note);
    Ok(Exit::Fine)
}

fn format(output: &Path, cut: Cut, size: Option<Size>) -> Result<Format, Error> {
    let limit = mp4::LONGEST_SIDE;
    if size.is_some_and(|size| size.width.max(size.height) > limit) {
        return Err(Error::Failed(say!(
            "el límite de un fotograma es de {limit} píxeles de lado",
            "the limit of a frame is {limit} pixels a side",
        )));
    }
    let instead = words("un guion gráfico (`mesa animatica -o X.html`)", "a storyboard (`mesa animatica -o X.html`)");
    match (&*output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase(), cut) {
        ("mp4", _) => Ffmpeg::find(locale(), instead).map(Format::Video),
        ("png", Cut::Animatic) => Ok(Format::Sheet),
        ("html" | "htm", Cut::Animatic) => Ok(Format::Page),
        (_, Cut::Animatic) => Err(Error::Failed(say!(
            "la salida es un .mp4, o un guion gráfico en .png o .html",
            "the output is an .mp4, or a storyboard as .png or .html",
        ))),
        (_, Cut::Film) => Err(Error::Failed(say!(
            "la salida es un .mp4; `retablo render` escribe un .gif o fotogramas sueltos",
            "the output is an .mp4; `retablo render` writes a .gif or numbered frames",
        ))),
    }
}

/// Runs a take, and tells what the film will lack or may have wrong.
fn play(pliego: &Pliego, take: u32) -> Result<(Arc<dyn Run>, Timing), Stop> {
    let Pliego { workspace, target, .. } = pliego;
    let (checked, work) = workspace.ask(|analysis| (analysis.check(&target.document), analysis.work(&target.document)));
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let options = RunOptions { seed: Some(take), ..RunOptions::default() };
    let run = work.expect("a pliego always plays").run(&options, &Cancel::default()).expect("any take will do");
    let Summary::Timed(timing) = run.summary() else { unreachable!("a film is timed") };
    let warnings = checked.diagnostics.iter().filter(|one| one.severity != Severity::Hint).cloned();
    // The review of the timing has a command of its own.
    let found: Vec<Diagnostic> =
        warnings.chain(run.diagnostics().into_iter().filter(|one| one.code != "W130")).collect();
    pliego.report(&found);
    if found.iter().any(Diagnostic::is_error) { Err(Stop::Invalid) } else { Ok((run, timing)) }
}

impl Job<'_> {
    /// Answers with what it wrote.
    fn write(&self, draft: &mut Draft, watch: Watch<'_>) -> Result<String, Error> {
        let (run, lens, timing) = (&*self.run, self.finish.lens(Lens::default()), &self.timing);
        let stem = self.pliego.target.document.path().file_stem().unwrap_or_default().to_string_lossy();
        let storyboard = || Storyboard::new(run, lens, timing, &stem, locale());
        match &self.format {
            Format::Video(ffmpeg) => {
                let (size, seconds) = (mp4::even(self.size.unwrap_or(timing.size)), timing.length);
                let reel = Reel { run, lens, size, fps: FPS, seconds };
                match self.cut {
                    Cut::Animatic => ffmpeg.stills(&reel, &timing.cues, draft.path(), watch)?,
                    Cut::Film => ffmpeg.film(&reel, draft.path(), watch)?,
                }
                let Size { width, height } = size;
                return Ok(say!("{seconds:.1} s a {width}x{height}", "{seconds:.1} s at {width}x{height}"));
            }
            Format::Sheet => {
                draft.file().write_all(&retablo_canvas::encode_png(&storyboard().sheet(self.size, watch)?))?
            }
            Format::Page => storyboard().page(&self.pliego.source, self.size, BufWriter::new(draft.file()), watch)?,
        }
        watch.cancel.check()?;
        Ok(words("el guion gráfico", "the storyboard").to_owned())
    }
}

fn unwritten(output: &Path, error: Error) -> Stop {
    match error {
        Error::Cancelled => Stop::Interrupted,
        Error::Failed(reason) => wording::unwritable(output, &reason).into(),
    }
}
