//! Why a line that listens leaves the picture at rest.

use std::collections::BTreeMap;

use retablo_base::{Diagnostic, Locale, Severity};
use retablo_sound::curves::Track;

use super::orders::{Listener, Orders};
use crate::film::Film;
use crate::page::standing;

/// One for each line that hears nothing for as long as it is in force. No file is opened.
pub fn hints(film: &Film) -> Vec<Diagnostic> {
    let (orders, mut lines) = (Orders::of(film), BTreeMap::new());
    for (index, beat) in film.timeline.beats.iter().enumerate() {
        for (_, state) in orders.during(index).unwrap_or_default() {
            for listener in state.listeners() {
                let (_, is_heard, is_shown) = lines.entry(listener.range.start()).or_insert((listener, false, false));
                *is_heard = *is_heard || film.ear.as_ref().is_some_and(|ear| ear.plays(&listener.track, beat.span));
                *is_shown |= state.river.as_ref() != Some(listener) || standing::has_river(film, index);
            }
        }
    }
    let hint = |(listener, is_heard, is_shown): (&Listener, bool, bool)| {
        let (message, help) = match (is_heard, is_shown) {
            (_, false) => no_river(film.locale),
            (false, _) => no_sound(&listener.track, film.locale),
            _ => return None,
        };
        Some(Diagnostic::new(Severity::Hint, "W199", listener.range, message).with_help(help))
    };
    lines.into_values().filter_map(hint).collect()
}

fn no_river(locale: Locale) -> (String, &'static str) {
    let message = locale.pick("Aquí no corre ningún río que mida la voz.", "No river flows here to measure the voice.");
    (message.to_owned(), locale.pick("Añade `RÍO TIPOGRÁFICO`.", "Add `RÍO TIPOGRÁFICO`."))
}

fn no_sound(track: &Track, locale: Locale) -> (String, &'static str) {
    let (name, spanish, english) = match track {
        Track::Voice => (
            "la voz",
            "Estos clips no tienen voz grabada, o ya dicen otro texto. `retablo mesa graba` graba una de prueba.",
            "These clips have no recorded voice, or their text has changed. `retablo mesa graba` records a scratch one.",
        ),
        Track::Radio => (
            "la radio",
            "La radio son las voces grabadas `con radio` o tras `> la voz se vuelve radio`, y los efectos en `ESPACIO radio`.",
            "The radio is the recorded voices `con radio` or after `> la voz se vuelve radio`, and the effects in `ESPACIO radio`.",
        ),
        Track::Music => ("la música", "Pon una `MÚSICA` o un `JINGLE`.", "Add a `MÚSICA` or a `JINGLE`."),
        Track::Bed => ("la cama", "Pon una `CAMA` o un `AMBIENTE`.", "Add a `CAMA` or an `AMBIENTE`."),
        Track::Effects => ("los efectos", "Pon un `sonido:` en un clip.", "Add a `sonido:` to a clip."),
        Track::Named(name) => (
            name.as_str(),
            "Nombrarlo aquí no lo hace sonar: ponlo con `sonido:`, `AMBIENTE` o `MÚSICA`. Las pistas son `la voz`, `la música`, `la cama`, `los efectos` y `la radio`.",
            "Naming it here does not play it: use `sonido:`, `AMBIENTE` or `MÚSICA`. The tracks are `la voz`, `la música`, `la cama`, `los efectos` and `la radio`.",
        ),
    };
    let message = locale.pick(
        format!("Aquí no se oye `{name}`, así que la imagen queda en reposo."),
        format!("Nothing of `{name}` is heard here, so the picture rests."),
    );
    (message, locale.pick(spanish, english))
}
