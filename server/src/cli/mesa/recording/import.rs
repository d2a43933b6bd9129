//! `mesa graba --desde`: the author's own voice, copied into the project.

use std::fs;
use std::path::{Path, PathBuf};

use retablo_analysis::mesa::tools::voice::{Clip, Found};
use retablo_base::Cancel;
use retablo_sound::voice::{self, Contour, Delivery, Miscount, Span, Unheard};

use super::super::wording::{self, locale, say};
use super::ledger::{Condition, Ledger, Take, digest, digest_of};
use super::{Stop, is_called, listed};
use crate::cli::{Failure, targets};

const EXTENSIONS: [&str; 11] = ["wav", "flac", "mp3", "ogg", "oga", "opus", "m4a", "aac", "aif", "aiff", "caf"];
/// A take that is this many times faster or slower than its text asks may be another's.
const ODD_PACE: f64 = 2.5;

/// Answers with what its author should know. `is_explicit` if the clips were named.
pub fn run(
    ledger: &mut Ledger,
    path: &Path,
    chosen: &[usize],
    is_explicit: bool,
    cancel: &Cancel,
) -> Result<Vec<String>, Stop> {
    let clips = &ledger.session.clips;
    let facts = fs::metadata(path).map_err(|error| wording::cannot_read(path, &error))?;
    let is_a_batch = facts.is_dir() || chosen.len() > 1 && named(path, clips).is_none();
    let is_wary = is_a_batch && !is_explicit;
    let mut import = Import { ledger, cancel, is_wary, odd: Vec::new(), elsewhere: Vec::new() };
    match (chosen, named(path, clips).filter(|_| !is_explicit)) {
        _ if facts.is_dir() => {
            for (index, file) in deal(path, clips, chosen)? {
                import.copy(index, &file)?;
            }
        }
        (&[index], _) | (_, Some(index)) => import.copy(index, path)?,
        _ => import.split(path, chosen)?,
    }
    cancel.check()?;
    Ok(import.remarks())
}

struct Import<'a, 'session> {
    ledger: &'a mut Ledger<'session>,
    cancel: &'a Cancel,
    /// The takes are dealt by position, which may be that of an earlier text.
    is_wary: bool,
    /// The clips whose takes do not last what their texts would.
    odd: Vec<String>,
    /// The clips that were dealt takes of other texts, and did not get them.
    elsewhere: Vec<String>,
}

impl Import<'_, '_> {
    fn copy(&mut self, index: usize, path: &Path) -> Result<(), Stop> {
        let (session, cannot_read) = (self.ledger.session, |error| wording::cannot_read(path, &error));
        let (clip, digest) = (&session.clips[index], digest_of(path).map_err(cannot_read)?);
        if self.passes_over(clip, &digest) {
            return Ok(());
        }
        let contour = Contour::of(path, (self.cancel, locale())).map_err(|unheard| stop(unheard, path))?;
        let bytes = fs::read(path).map_err(cannot_read)?;
        self.register(index, &bytes, extension(path).unwrap_or("wav"), contour.delivery(contour.whole(), &clip.words()))
    }

    fn split(&mut self, path: &Path, chosen: &[usize]) -> Result<(), Stop> {
        let (clips, watch) = (&self.ledger.session.clips, (self.cancel, locale()));
        let contour = Contour::of(path, watch).map_err(|unheard| stop(unheard, path))?;
        let texts: Vec<f64> = chosen.iter().map(|&index| due_seconds(&clips[index])).collect();
        let parts = contour.split(&texts).map_err(|Miscount(heard)| miscount(path, &heard, clips, chosen))?;
        let (mut left, mut outcome) = (chosen.iter().zip(&parts), Ok(()));
        let cut = voice::cut(path, &parts, watch, |bytes| {
            if let Some((&index, &part)) = left.next().filter(|_| outcome.is_ok()) {
                outcome = self.register(index, &bytes, "wav", contour.delivery(part, &clips[index].words()));
            }
        });
        cut.map_err(|unheard| stop(unheard, path))?;
        outcome
    }

    /// Whether that is already the clip's take or, which is noted, that of another text.
    fn passes_over(&mut self, clip: &Clip, digest: &str) -> bool {
        let ledger = &*self.ledger;
        let is_it = |key: &str| {
            let ours = &ledger.delivery(key)["retablo"];
            ours["sha256"] == digest && ours["voz"].is_null()
        };
        if let Found::Registered(key) = &clip.found
            && is_it(key)
        {
            return ledger.condition(key) == Condition::Intact;
        }
        let mut others = ledger.session.registered.iter().filter(|take| !take.wording.has_the_words_of(&clip.wording));
        let is_elsewhere = self.is_wary && others.any(|take| is_it(&take.key));
        self.elsewhere.extend(is_elsewhere.then(|| clip.id.clone()));
        is_elsewhere
    }

    fn register(&mut self, index: usize, bytes: &[u8], extension: &str, delivery: Delivery) -> Result<(), Stop> {
        let clip = &self.ledger.session.clips[index];
        if self.passes_over(clip, &digest(bytes)) {
            return Ok(());
        }
        let spoken: f64 = delivery.words.iter().map(|word| word.length()).sum();
        let pace = spoken / due_seconds(clip);
        if !(1.0 / ODD_PACE..ODD_PACE).contains(&pace) {
            self.odd.push(clip.id.clone());
        }
        let (file, digest) = self.ledger.store(clip, bytes, extension)?;
        self.ledger.register(index, Take { file, digest, delivery, voice: None });
        Ok(())
    }

    fn remarks(self) -> Vec<String> {
        let (ids, passed) = (listed(&self.odd), listed(&self.elsewhere));
        let odd = say!(
            "Aviso: la toma de {ids} dura mucho más o mucho menos de lo que pide su texto. Comprueba que es la suya.",
            "Warning: the take of {ids} is much longer or much shorter than its text asks. Check that it is the right one.",
        );
        let elsewhere = say!(
            "Aviso: no se usa la toma que le toca a {passed}, que ya se registró con otro texto: los clips habrán cambiado. Con `--clip` se usa de todos modos.",
            "Warning: the take that falls to {passed} is not used, since it was registered with another text: the clips must have changed. `--clip` uses it anyway.",
        );
        [(ids, odd), (passed, elsewhere)].into_iter().filter(|(list, _)| !list.is_empty()).map(|pair| pair.1).collect()
    }
}

/// What its words should last.
fn due_seconds(clip: &Clip) -> f64 {
    clip.words().iter().map(|word| word.seconds).sum()
}

/// Gives out a folder's sounds: by their names if those are ids, else in their order.
fn deal(folder: &Path, clips: &[Clip], chosen: &[usize]) -> Result<Vec<(usize, PathBuf)>, Failure> {
    let place = folder.display();
    let entries = fs::read_dir(folder).map_err(|error| wording::cannot_read(folder, &error))?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> =
        visible.map(|entry| entry.path()).filter(|path| extension(path).is_some() && path.is_file()).collect();
    files.sort_by_cached_key(|path| natural_order(&stem(path)));
    let file_name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
    let ids = listed(chosen.iter().map(|&index| &clips[index].id));
    let (known, unknown): (Vec<_>, Vec<_>) = files.iter().partition(|path| named(path, clips).is_some());
    if known.is_empty() {
        let (found, wanted) = (files.len(), chosen.len());
        if found == wanted {
            return Ok(chosen.iter().copied().zip(files).collect());
        }
        return Err(Failure(say!(
            "las cuentas no salen: {place} tiene {found} sonidos, y hay {wanted} clips con voz ({ids})\n  ayuda: deja uno por clip, en su orden, o da a cada archivo el id de su clip: `b01.wav`",
            "the counts disagree: {place} has {found} sounds, and {wanted} clips have a voice ({ids})\n  help: leave one for each clip, in their order, or name each file by its clip's id: `b01.wav`",
        )));
    }
    if !unknown.is_empty() {
        let names = listed(unknown.into_iter().map(file_name));
        return Err(Failure(say!(
            "en {place}, ningún clip con voz se llama como {names}; la tienen {ids}",
            "in {place}, no clip with a voice is called as {names}; those with one are {ids}",
        )));
    }
    let mut dealt: Vec<_> = known.into_iter().filter_map(|path| Some((named(path, clips)?, path.clone()))).collect();
    dealt.retain(|(index, _)| chosen.contains(index));
    dealt.sort();
    if let Some(two) = dealt.windows(2).find(|two| two[0].0 == two[1].0) {
        let (id, names) = (&clips[two[0].0].id, listed(two.iter().map(|(_, path)| file_name(path))));
        return Err(Failure(say!(
            "en {place} hay dos tomas de {id}: {names}. Deja una.",
            "{place} has two takes of {id}: {names}. Leave one.",
        )));
    }
    if dealt.is_empty() {
        return Err(Failure(say!("en {place} no hay ninguna toma de {ids}", "{place} has no take of {ids}")));
    }
    Ok(dealt)
}

/// The clip whose id a file's name is, or opens with: `b02.wav`, `b02 la buena.wav`.
fn named(path: &Path, clips: &[Clip]) -> Option<usize> {
    let stem = stem(path);
    let breaks = stem.rmatch_indices([' ', '-', '_', '.']).map(|(at, _)| at);
    std::iter::once(stem.len())
        .chain(breaks)
        .find_map(|end| clips.iter().position(|clip| is_called(clip, &stem[..end])))
}

/// `toma 2` comes before `toma 10`.
fn natural_order(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

fn miscount(path: &Path, heard: &[Span], clips: &[Clip], chosen: &[usize]) -> Failure {
    let (name, found, wanted) = (path.display(), heard.len(), chosen.len());
    let clock = |at: f64| format!("{}:{:04.1}", (at / 60.0) as u32, (at % 60.0 * 10.0).floor() / 10.0);
    let starts = listed(heard.iter().map(|part| clock(part.start)));
    let ids = listed(chosen.iter().map(|&index| &clips[index].id));
    Failure(say!(
        "las cuentas no salen: {name} tiene {found} tramos entre pausas, y hay {wanted} clips con voz\n  los tramos empiezan en {starts}\n  los clips son {ids}\n  ayuda: calla dos segundos entre clip y clip, más que dentro de ninguno, y quita las tomas falsas; si solo lees algunos, nómbralos con `--clip`",
        "the counts disagree: {name} has {found} parts between pauses, and {wanted} clips have a voice\n  the parts start at {starts}\n  the clips are {ids}\n  help: keep quiet for two seconds between clips, longer than inside any, and cut out false starts; if you read only some, name them with `--clip`",
    ))
}

fn stop(unheard: Unheard, path: &Path) -> Stop {
    let (Unheard::Faulty(reason), name) = (unheard, path.display()) else { return Stop::Interrupted };
    Failure(say!("no se puede usar {name}: {reason}", "cannot use {name}: {reason}")).into()
}

fn extension(path: &Path) -> Option<&'static str> {
    EXTENSIONS.into_iter().find(|known| targets::has_extension(path, known))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
