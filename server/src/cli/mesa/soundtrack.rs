//! `mesa suena`, and the sound that `--sonido` adds to a video.

use std::io::Write;
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Diagnostic, Severity};
use retablo_sound::{Bus, Error, Mastered, Mix, Score};

use super::pliego::Pliego;
use super::wording::{self, say, words};
use super::{File, Stop, playback, tell};
use crate::cli::{Exit, Failure, interrupt, terminal};
use crate::disk::{Additions, Draft};

/// In LU.
const TOLERANCE: f64 = 0.5;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(short, long = "salida", alias = "output", value_name = words("SALIDA.wav", "OUT.wav"))]
    #[arg(help = words("El máster que se escribe; el informe y los stems van a su lado. Sin él, suena", "The master to write; the report and the stems go beside it. Without it, it plays"))]
    output: Option<PathBuf>,
}

pub fn run(pliego: &Pliego, options: &Options) -> Result<Exit, Stop> {
    let Some(output) = &options.output else {
        warn(pliego);
        return playback::run(pliego);
    };
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav")) {
        let name = name(output);
        return Err(Failure(say!(
            "no se puede escribir {name}: la salida es un .wav",
            "cannot write {name}: the output is a .wav"
        ))
        .into());
    }
    warn(pliego);
    let Some(soundtrack) = Soundtrack::make(pliego, output, output, &interrupt::cancel_on_signal())? else {
        return Ok(Exit::Interrupted);
    };
    soundtrack.publish()?;
    Ok(Exit::Fine)
}

fn warn(pliego: &Pliego) {
    // They name the folders and songs that are missing.
    if let Ok(checked) = pliego.workspace.ask(|analysis| analysis.check(&pliego.target.document)) {
        let warnings = checked.diagnostics.iter().filter(|one| one.severity == Severity::Warning);
        diagnose(pliego, &warnings.cloned().collect::<Vec<_>>());
    }
}

/// A master with its report and stems, written and not yet in their places.
pub struct Soundtrack {
    /// The master is first.
    drafts: Vec<(Draft, PathBuf)>,
    /// After the drafts, so that it is empty by the time it is dropped.
    folder: Additions,
    summary: Vec<String>,
}

impl Soundtrack {
    /// The report and the stems are named after `output`. `None` if it is interrupted, which it tells.
    pub fn make(pliego: &Pliego, output: &Path, master: &Path, cancel: &Cancel) -> Result<Option<Self>, Stop> {
        let score = pliego.ask(Score::of);
        let (report, stems) = (output.with_extension("banda.json"), output.with_extension("stems"));
        let mut soundtrack = Self { drafts: Vec::new(), folder: Additions::default(), summary: Vec::new() };
        let mut paths = vec![master.to_owned(), report.clone()];
        if score.has_stems() {
            drop(start(master)?);
            soundtrack.folder.add_folder(&stems).map_err(|error| wording::cannot_write(&name(&stems), &error))?;
            paths.extend(Bus::ALL.map(|bus| stems.join(bus.name()).with_extension("wav")));
        }
        for path in paths {
            spare_sources(&score, &path)?;
            soundtrack.drafts.push((start(&path)?, path));
        }
        let written = Mix::load(score, cancel).and_then(|mix| {
            diagnose(pliego, mix.diagnostics());
            if mix.diagnostics().iter().any(Diagnostic::is_error) {
                return Ok(None);
            }
            Ok(Some((soundtrack.write(&mix, cancel)?, mix)))
        });
        let (mastered, mix) = match written {
            Ok(Some(written)) => written,
            Ok(None) => return Err(Stop::Invalid),
            Err(Error::Io(error)) => return Err(wording::cannot_write(&name(master), &error).into()),
            Err(Error::Cancelled) => {
                tell(words("Interrumpido; no se ha escrito nada.", "Interrupted; nothing was written."));
                return Ok(None);
            }
        };
        let wrote = |path: &Path, what: &str| {
            let name = name(path);
            say!("Escrito {name}: {what}.", "Wrote {name}: {what}.")
        };
        soundtrack.summary.push(wrote(master, &describe(&mastered, mix.score().target())));
        soundtrack
            .summary
            .extend(mix.score().has_stems().then(|| wrote(&stems, words("los cuatro buses", "the four buses"))));
        let what =
            words("el informe; el foley de las piezas no se mezcla", "the report; the pieces' foley is not mixed");
        soundtrack.summary.push(wrote(&report, what));
        Ok(Some(soundtrack))
    }

    fn write(&mut self, mix: &Mix, cancel: &Cancel) -> Result<Mastered, Error> {
        let mut files: Vec<_> = self.drafts.iter_mut().map(|(draft, _)| draft.file()).collect();
        let [master, report, stems @ ..] = &mut files[..] else { unreachable!("there are always those two") };
        let mastered = retablo_sound::master(mix, master, cancel)?;
        report.write_all(retablo_sound::report(mix, &mastered).as_bytes())?;
        retablo_sound::stems(mix, &mastered, stems, cancel)?;
        Ok(mastered)
    }

    /// A silent video with the master in it, as a new draft of `output`.
    pub fn dub(&self, video: &Draft, output: &Path) -> Result<Draft, Failure> {
        let dubbed = start(output)?;
        let ran = retablo_sound::dub(video.path(), self.drafts[0].0.path(), dubbed.path());
        let Err(said) = ran.map_err(|error| wording::cannot_write(&name(output), &error))? else { return Ok(dubbed) };
        let (name, said) = (name(output), terminal::printable(&said));
        Err(Failure(say!(
            "no se puede escribir {name}: ffmpeg no pudo añadir el sonido: {said}",
            "cannot write {name}: ffmpeg could not add the sound: {said}",
        )))
    }

    pub fn publish(self) -> Result<(), Failure> {
        for (draft, path) in self.drafts {
            draft.publish().map_err(|error| wording::cannot_write(&name(&path), &error))?;
        }
        self.folder.keep();
        self.summary.iter().for_each(|line| tell(line));
        Ok(())
    }
}

fn describe(mastered: &Mastered, target: f64) -> String {
    let Some((loudness, peak)) = mastered.loudness.zip(mastered.true_peak) else {
        return say!("el máster, en silencio", "the master, which is silent");
    };
    let measured = say!(
        "el máster, a {loudness:.1} LUFS y {peak:.1} dBTP",
        "the master, at {loudness:.1} LUFS and {peak:.1} dBTP"
    );
    if (loudness - target).abs() <= TOLERANCE {
        return measured;
    }
    say!("{measured}; sus picos no le dejan llegar a {target} LUFS", "{measured}; its peaks keep it from {target} LUFS")
}

fn spare_sources(score: &Score, path: &Path) -> Result<(), Failure> {
    let Ok(existing) = path.canonicalize() else { return Ok(()) };
    if score.files().all(|source| source.canonicalize().ok().as_ref() != Some(&existing)) {
        return Ok(());
    }
    let name = name(path);
    Err(Failure(say!(
        "no se puede escribir {name}: es uno de los sonidos de la película",
        "cannot write {name}: it is one of the film's own sounds",
    )))
}

pub(super) fn diagnose(pliego: &Pliego, diagnostics: &[Diagnostic]) {
    terminal::Report::new(pliego.workspace, &pliego.target, &pliego.source).to_stderr(diagnostics);
}

fn start(path: &Path) -> Result<Draft, Failure> {
    Draft::of(path).map_err(|error| wording::cannot_write(&name(path), &error))
}

fn name(path: &Path) -> String {
    terminal::printable(&path.display().to_string())
}
