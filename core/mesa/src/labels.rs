//! What reports and editors call a chapter, a clip, a piece and a length of time.

use retablo_base::Locale;

use crate::ir::{Beat, Piece, PieceKind, Script, Unit, Verb};
use crate::text::{file_name, say};

const LONGEST_GIST: usize = 44;

/// `2,5 s`.
pub fn seconds(seconds: f64, locale: Locale) -> String {
    let tenths = (seconds * 10.0).round() / 10.0;
    format!("{tenths} s").replace('.', locale.pick(",", "."))
}

pub fn chapter_name(unit: &Unit, locale: Locale) -> String {
    match &unit.title {
        Some(title) => format!("== {title}"),
        None => say!(locale, "Capítulo sin título", "Untitled chapter"),
    }
}

/// How a writer knows a clip: by what it says, else by the first thing that it shows.
pub fn gist(script: &Script, beat: &Beat) -> Option<String> {
    let said = beat.actions.iter().find_map(|action| match &action.verb {
        Verb::Say(speech) => Some(format!("«{}»", shortened(speech.text.trim_start_matches(['—', ' ']), LONGEST_GIST))),
        _ => None,
    });
    said.or_else(|| {
        beat.actions.iter().find_map(|action| match action.verb {
            Verb::Place { piece, .. } => Some(label(script.piece(piece), LONGEST_GIST)),
            _ => None,
        })
    })
}

pub fn label(piece: &Piece, longest: usize) -> String {
    match &piece.kind {
        PieceKind::Figure(figure) => shortened(&figure.name, longest),
        PieceKind::Photo(photo) => shortened(file_name(&photo.key), longest),
        PieceKind::Video(video) => shortened(file_name(&video.key), longest),
        PieceKind::Chart { key, .. } => format!("ver: {key}"),
        kind => format!("«{}»", shortened(&kind.text().unwrap_or_default(), longest)),
    }
}

/// Cut after a word, if one ends in the second half.
pub fn shortened(text: &str, longest: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(longest) else { return text.to_owned() };
    let end = text[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([',', ';', ':', '.', '·', ' ']))
}
