//! `mesa suena`, and the sound that `--sonido` adds to a video.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Diagnostic, Severity};
use retablo_sound::{Bus, Error, Mastered, Mix, Score};

use super::pliego::Pliego;
use super::wording::{self, draft, say, unwritable, words, wrote};
use super::{File, Stop, note, playback};
use crate::cli::{Exit, Failure, interrupt, targets};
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
    if !targets::has_extension(output, "wav") {
        return Err(unwritable(output, words("la salida es un .wav", "the output is a .wav")).into());
    }
    warn(pliego);
    Soundtrack::make(pliego, output, output, &interrupt::cancel_on_signal())?.publish()?;
    Ok(Exit::Fine)
}

fn warn(pliego: &Pliego) {
    // They name the folders and songs that are missing.
    if let Ok(checked) = pliego.workspace.ask(|analysis| analysis.check(&pliego.target.document)) {
        let warnings = checked.diagnostics.iter().filter(|one| one.severity == Severity::Warning);
        pliego.report(&warnings.cloned().collect::<Vec<_>>());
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
    /// The report and the stems are named after `output`.
    pub fn make(pliego: &Pliego, output: &Path, master: &Path, cancel: &Cancel) -> Result<Self, Stop> {
        let score = pliego.ask(Score::of);
        let (report, stems) = (output.with_extension("banda.json"), output.with_extension("stems"));
        let mut soundtrack = Self { drafts: Vec::new(), folder: Additions::default(), summary: Vec::new() };
        let mut paths = vec![master.to_owned(), report.clone()];
        if score.has_stems() {
            drop(draft(master)?);
            soundtrack.folder.add_folder(&stems).map_err(|error| wording::cannot_write(&stems, &error))?;
            paths.extend(Bus::ALL.map(|bus| stems.join(bus.name()).with_extension("wav")));
        }
        for path in paths {
            spare_sources(&score, &path)?;
            soundtrack.drafts.push((draft(&path)?, path));
        }
        let halted = |error: Error, failure: &dyn Fn(&io::Error) -> Failure| match error {
            Error::Io(error) => Stop::Failed(failure(&error)),
            Error::Cancelled => Stop::Interrupted,
        };
        let mix = Mix::load(score, cancel).map_err(|error| halted(error, &wording::cannot_mix))?;
        pliego.report(mix.diagnostics());
        if mix.diagnostics().iter().any(Diagnostic::is_error) {
            return Err(Stop::Invalid);
        }
        let mastered = soundtrack
            .write(&mix, cancel)
            .map_err(|error| halted(error, &|error| wording::cannot_write(master, error)))?;
        soundtrack.summary.push(wrote(master, &describe(&mastered, mix.score().target())));
        soundtrack
            .summary
            .extend(mix.score().has_stems().then(|| wrote(&stems, words("los cuatro buses", "the four buses"))));
        let what =
            words("el informe; el foley de las piezas no se mezcla", "the report; the pieces' foley is not mixed");
        soundtrack.summary.push(wrote(&report, what));
        Ok(soundtrack)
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
        let dubbed = draft(output)?;
        let ran = retablo_sound::dub(video.path(), self.drafts[0].0.path(), dubbed.path());
        let Err(said) = ran.map_err(|error| wording::cannot_write(output, &error))? else { return Ok(dubbed) };
        Err(unwritable(
            output,
            &say!("ffmpeg no pudo añadir el sonido: {said}", "ffmpeg could not add the sound: {said}"),
        ))
    }

    pub fn publish(self) -> Result<(), Failure> {
        for (draft, path) in self.drafts {
            wording::publish(draft, &path)?;
        }
        self.folder.keep();
        self.summary.iter().for_each(note);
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
    Err(unwritable(path, words("es uno de los sonidos de la película", "it is one of the film's own sounds")))
}
