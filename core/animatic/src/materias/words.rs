//! From the closed words of a line to a pass and its numbers.

use std::fmt::Display;

use retablo_materia::Link;
use retablo_mesa::ir::{Look, Word};
use retablo_mesa::spec::vocabulary;

use crate::scenery::workshop;

/// White ink prints nothing.
const NO_DRUM: &str = "#FFFFFF";

pub fn pass(name: &str) -> Link {
    Link::builtin(name).expect("every materia and stock of the language is built in")
}

pub fn set(link: &mut Link, parameter: &str, value: impl Display) {
    link.set(parameter, &value.to_string()).expect("the built-in passes take every word of the language");
}

/// `words` are those of a `MATERIA` line or of a piece's prefix: the materia, then its drums and its paper.
pub fn make_a_pass(words: &[Word]) -> bool {
    !matches!(words, [] | ["ninguna"])
}

pub fn materia(words: &[Word], look: &Look) -> Option<Link> {
    let (&name, rest) = words.split_first()?;
    if matches!(name, "papel" | "ninguna") {
        return paper(words, look);
    }
    let (mut link, mut drums) = (pass(name), among("TAMBOR_RISO", rest));
    match name {
        "risografia" => {
            for slot in ["tambor1", "tambor2", "tambor3"] {
                set(&mut link, slot, drums.next().unwrap_or(NO_DRUM));
            }
            if let Some(registration) = among("DESREGISTRO", rest).last() {
                set(&mut link, "desregistro", u8::from(registration == "desregistrada"));
            }
            if let Some(screen) = among("TRAMA", rest).last() {
                set(&mut link, "trama", screen);
            }
        }
        "tejido" => {
            if let Some(drum) = drums.next() {
                set(&mut link, "tambor", drum);
                set(&mut link, "tinte", 1);
            }
            // Wool hides whatever it lies on.
            return Some(link);
        }
        _ => {}
    }
    if let Some(sheet) = sheet(words) {
        set(&mut link, "papel", sheet);
    }
    Some(link)
}

/// The bare paper that the words name, as rough as `#TALLER` has it.
pub fn paper(words: &[Word], look: &Look) -> Option<Link> {
    let (sheet, mut link) = (sheet(words)?, pass("papel"));
    set(&mut link, "tipo", sheet);
    if let Some(grain) = workshop::number(look, "papel", "grano") {
        set(&mut link, "fuerza", 0.75 + grain.clamp(0.0, 1.0));
    }
    Some(link)
}

pub fn sheet(words: &[Word]) -> Option<Word> {
    among("PAPEL", words).next()
}

/// `BOBINA`, or else `baño`, unless it is `sin grano`.
pub fn stock(look: &Look) -> Option<Word> {
    look.words("bobina").first().copied().filter(|stock| *stock != "sin grano")
}

fn among<'a>(list: &'a str, words: &'a [Word]) -> impl Iterator<Item = Word> + 'a {
    words.iter().copied().filter(move |word| vocabulary(list).contains(word))
}
