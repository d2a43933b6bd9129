//! The scratch voice: which clips need it, and who sounds like what.

use std::path::PathBuf;

use indicatif::ProgressBar;
use retablo_analysis::mesa::tools::voice::{Clip, Found, Role};
use retablo_base::Cancel;
use retablo_sound::voice::espeak::{self, Espeak, SETTING, Trouble, Voice};
use retablo_sound::voice::{Contour, Unheard};
use serde_json::{Map, Value};

use super::super::wording::{locale, say};
use super::ledger::{Condition, Ledger, Take, digest_of, rests};
use super::{Options, Stop, listed};
use crate::cli::Failure;

const SPANISH: &str = "es";

enum Need {
    Nothing,
    Voice,
    /// Its author put another recording in the place of its take.
    Measuring(String, PathBuf),
    /// It has a recording that is not ours to replace, and that no longer says its text.
    NewRecording,
    /// Its author's recording is gone.
    File,
}

/// Answers with what its author should know.
pub fn run(ledger: &mut Ledger, options: &Options, chosen: &[usize], cancel: &Cancel) -> Result<Vec<String>, Stop> {
    let remembered = ledger.settings.get("idioma").and_then(Value::as_str);
    let language = options.language.as_deref().or(remembered).unwrap_or(SPANISH).to_lowercase().replace('_', "-");
    let espeak = Espeak::find(&language).map_err(|trouble| explain(trouble, &language))?;
    let mut cast = ledger.settings.get("voces").and_then(Value::as_object).cloned().unwrap_or_default();
    let (session, bar) = (ledger.session, ProgressBar::new(chosen.len() as u64));
    let (mut remarks, mut outdated, mut gone, mut has_spoken) = (Vec::new(), Vec::new(), Vec::new(), false);
    for &index in bar.wrap_iter(chosen.iter()) {
        cancel.check()?;
        let clip = &session.clips[index];
        let turns: Vec<_> = clip.turns.iter().map(|turn| (voice_of(&turn.role, &mut cast), turn)).collect();
        let voice = format!("{language}: {}", turns.iter().map(|turn| turn.0.name()).collect::<Vec<_>>().join(", "));
        match need(ledger, clip, &voice) {
            Need::Nothing => {}
            Need::NewRecording if !options.sets_aside => outdated.push(&clip.id),
            Need::File if !options.sets_aside => gone.push(&clip.id),
            Need::Measuring(key, path) => {
                let (id, file) = (&clip.id, ledger.file(&key).clone());
                match Contour::of(&path, (cancel, locale())) {
                    Err(Unheard::Cancelled) => return Err(Stop::Interrupted),
                    Err(Unheard::Faulty(reason)) => remarks.push(say!(
                        "El archivo de {id} ya no es el que hizo retablo, y no se toca. No se ha podido medir: {reason}.",
                        "The file of {id} is no longer the one that retablo made, and is left alone. It could not be measured: {reason}.",
                    )),
                    Ok(contour) => {
                        let delivery = contour.delivery(contour.whole(), &clip.words());
                        let digest = digest_of(&path).unwrap_or_default();
                        ledger.register(index, Take { file, digest, delivery, voice: None });
                        remarks.push(say!(
                            "El archivo de {id} es ahora tuyo: se conserva, y se han medido sus tiempos.",
                            "The file of {id} is now your own: it is kept, and its times were measured.",
                        ));
                    }
                }
            }
            Need::Voice | Need::NewRecording | Need::File => {
                let (bytes, delivery) = espeak.speak(&turns).map_err(|trouble| explain(trouble, &language))?;
                let (file, digest) = ledger.store(clip, &bytes, "wav")?;
                ledger.register(index, Take { file, digest, delivery, voice: Some(voice) });
                has_spoken = true;
            }
        }
    }
    bar.finish_and_clear();
    cancel.check()?;
    if has_spoken {
        ledger.settings.extend([("idioma".to_owned(), language.into()), ("voces".to_owned(), cast.into())]);
    }
    let advice = say!(
        "Graba de nuevo con `--desde ARCHIVO --clip ID`, o pon la voz provisional con `--aparta`.",
        "Record again with `--desde FILE --clip ID`, or use the scratch voice with `--aparta`.",
    );
    if !outdated.is_empty() {
        let ids = listed(outdated);
        remarks.push(say!(
            "Aviso: la grabación de {ids} dice otro texto, y no suena. No la hizo retablo, así que no se reemplaza. {advice}",
            "Warning: the recording of {ids} says another text, and is not played. retablo did not make it, so it is not replaced. {advice}",
        ));
    }
    if !gone.is_empty() {
        let ids = listed(gone);
        remarks.push(say!(
            "Aviso: falta el archivo de tu grabación de {ids}. {advice}",
            "Warning: the file of your recording of {ids} is missing. {advice}",
        ));
    }
    Ok(remarks)
}

fn need(ledger: &Ledger, clip: &Clip, voice: &str) -> Need {
    match &clip.found {
        Found::Nothing => Need::Voice,
        Found::Reworded(key) if ledger.is_disposable(key) => Need::Voice,
        Found::Reworded(_) => Need::NewRecording,
        Found::Registered(key) => {
            let ours = &ledger.delivery(key)["retablo"];
            let is_current = ours["texto"] == clip.wording.text && ours["silencios"] == rests(clip);
            match (ledger.condition(key), ours["voz"].as_str()) {
                (Condition::Replaced(Some(path)), _) => Need::Measuring(key.clone(), path),
                (Condition::Replaced(None), _) | (Condition::Intact, None) => Need::Nothing,
                (Condition::Intact, Some(old)) if old == voice && is_current => Need::Nothing,
                (_, Some(_)) => Need::Voice,
                (Condition::Missing, None) => Need::File,
            }
        }
        Found::ById => {
            let (delivery, file) = (ledger.delivery(&clip.id), ledger.file(&clip.id));
            let is_sung = delivery["metodo"] == "cancion" || !delivery["t_abs"].is_null();
            match file.is_null() || file.as_array().is_some_and(Vec::is_empty) {
                // Times with no sound are no recording.
                true if !is_sung => Need::Voice,
                false if clip.is_contradicted => Need::NewRecording,
                _ => Need::Nothing,
            }
        }
    }
}

/// A role keeps the voice that it was given, while that suits it. A new one gets the best that is free.
fn voice_of(role: &Role, cast: &mut Map<String, Value>) -> Voice {
    let given = cast.get(&role.name).and_then(|given| Voice::all_for(role).find(|voice| *given == voice.name()));
    let free = || Voice::all_for(role).find(|voice| !cast.values().any(|given| *given == voice.name()));
    let voice = given.or_else(free).or_else(|| Voice::all_for(role).next()).expect("every role has voices");
    cast.insert(role.name.clone(), voice.name().into());
    voice
}

fn explain(trouble: Trouble, language: &str) -> Failure {
    let install = espeak::how_to_install();
    Failure(match trouble {
        Trouble::Missing => {
            let problem = match espeak::setting().map(|program| program.display().to_string()) {
                Some(name) => say!(
                    "{SETTING} nombra `{name}`, que no se puede ejecutar",
                    "{SETTING} names `{name}`, which cannot be run",
                ),
                None => say!("no hay ninguno en el PATH", "there is none on PATH"),
            };
            say!(
                "la voz provisional necesita espeak-ng, y {problem}\n  ayuda: instálalo (`{install}`), o pon su ruta en {SETTING}; tu propia voz, con `--desde`, no lo necesita",
                "the scratch voice needs espeak-ng, and {problem}\n  help: install it (`{install}`), or set {SETTING} to its path; your own voice, with `--desde`, does not need it",
            )
        }
        Trouble::UnknownLanguage => say!(
            "espeak-ng no habla «{language}». `espeak-ng --voices` lista los códigos que valen para --idioma.",
            "espeak-ng does not speak `{language}`. `espeak-ng --voices` lists the codes that --idioma takes.",
        ),
        Trouble::Failed(said) => say!("espeak-ng ha fallado: {said}", "espeak-ng failed: {said}"),
    })
}
