//! The rules of the dramaturge and of the house layer, in words.

use retablo_base::Locale;
use serde_json::Value;

use crate::text::say;

/// `name` is a `regla` of the IR, and `clue` its `indicio`.
pub fn rule(name: &str, clue: &str, locale: Locale) -> String {
    match name {
        "letras" => say!(locale, "lleva letras de cartel", "it has poster letters"),
        "abre_capitulo" => say!(locale, "es el primer clip de su capítulo", "it is the first clip of its chapter"),
        "cierra_capitulo" => say!(locale, "es el último clip de su capítulo", "it is the last clip of its chapter"),
        "arranque" => say!(locale, "la voz empieza por «{clue}»", "the voice opens with «{clue}»"),
        "datos" => say!(locale, "enseña datos con `ver:` o `terminal:`", "it shows data with `ver:` or `terminal:`"),
        "cifra" => say!(locale, "la voz dice una cifra", "the voice says a figure"),
        "dialogo" => say!(locale, "es un diálogo", "it is dialogue"),
        "pregunta" => say!(locale, "la voz pregunta", "the voice asks a question"),
        "exclamacion" => say!(locale, "la voz exclama", "the voice exclaims"),
        "grito" => say!(locale, "lleva un grito", "it has a shout"),
        "suspensivos" => say!(locale, "la voz deja puntos suspensivos", "the voice trails off"),
        "frase_corta" => say!(locale, "la voz dice cuatro palabras o menos", "the voice says four words or fewer"),
        "funcion" => say!(locale, "va con la función `{clue}`", "it goes with the function `{clue}`"),
        "talla" => say!(locale, "va con la talla `{clue}`", "it goes with the shot size `{clue}`"),
        "modo" => say!(locale, "va con el modo `{clue}`", "it goes with the mode `{clue}`"),
        "titulo" => say!(locale, "sale del título", "it comes from the title"),
        _ => say!(locale, "nada pide otra cosa", "nothing calls for another"),
    }
}

pub fn house_rule(piece: &Value, locale: Locale) -> &'static str {
    match piece["tipo"].as_str().unwrap_or_default() {
        "letrero" => locale.pick("una cita va en un recorte", "a quotation goes on a cutting"),
        "mano" => locale.pick("una pregunta va a mano", "a question is written by hand"),
        "rescate" => {
            locale.pick("una exclamación corta va en letras recortadas", "a short exclamation is a ransom note")
        }
        _ => locale.pick("la frase va a máquina", "the sentence is typed"),
    }
}
