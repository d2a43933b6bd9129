//! `PARTITURA` (§8.3): how the source text sets the words that a beat says.

use std::collections::HashMap;
use std::sync::Arc;

use retablo_base::{Db, File};
use retablo_mesa::text_file;
use retablo_mesa::timeline::Timeline;
use unicode_normalization::UnicodeNormalization;

use super::voice;
use crate::film::Film;

/// Fewer words than this in a row could come from anywhere in the text.
const SHORTEST_QUOTATION: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub is_italic: bool,
    /// In capitals, or bold.
    pub is_strong: bool,
    /// A dash opens it.
    pub has_dash: bool,
}

#[derive(Default)]
pub struct Text {
    /// Each as [`bare`] leaves it.
    words: Vec<(String, Marks)>,
    places: HashMap<String, Vec<usize>>,
}

/// The texts that a film names, by their written paths. A missing one, which the pliego's checks tell, is left out.
pub fn gather(db: &dyn Db, pliego: File, timeline: &Timeline) -> HashMap<String, Arc<Text>> {
    let lines = timeline.script.beats.iter().filter_map(|beat| beat.look.setting("partitura"));
    let mut paths: Vec<&String> = lines.filter_map(|line| line.texts.first()).collect();
    paths.dedup();
    let texts = paths.into_iter().map(|path| (path.clone(), read(db, text_file(db, pliego, path))));
    texts.filter(|(_, text)| !text.words.is_empty()).collect()
}

/// Plain text, with Markdown's `*` and `_` for emphasis, which ends with its paragraph.
#[salsa::tracked(returns(clone), no_eq)]
fn read(db: &dyn Db, file: File) -> Arc<Text> {
    let (mut text, mut open) = (Text::default(), Marks::default());
    for line in file.text(db).lines() {
        if line.trim().is_empty() {
            open = Marks::default();
        }
        for written in line.split_whitespace() {
            let Some(first) = written.find(char::is_alphanumeric) else {
                open.has_dash |= written.contains('—');
                continue;
            };
            let (before, after) = (&written[..first], written.rsplit(char::is_alphanumeric).next().unwrap_or_default());
            let (opens, closes) = (emphasis(before), emphasis(after));
            open = Marks {
                is_italic: open.is_italic || opens.0,
                is_strong: open.is_strong || opens.1,
                has_dash: open.has_dash || before.contains('—'),
            };
            text.places.entry(bare(written)).or_default().push(text.words.len());
            text.words.push((bare(written), Marks { is_strong: open.is_strong || is_shouted(written), ..open }));
            open = Marks {
                is_italic: open.is_italic && !closes.0,
                is_strong: open.is_strong && !closes.1,
                has_dash: false,
            };
        }
    }
    Arc::new(text)
}

/// Whether the signs on one side of a word are those of italics, and of bold.
fn emphasis(signs: &str) -> (bool, bool) {
    let count = signs.matches(['*', '_']).count();
    (count % 2 == 1, count >= 2)
}

/// One for each word of a beat, if it is under a `PARTITURA` that can be read.
pub fn marks(film: &Film, beat: usize) -> Option<Arc<Vec<Marks>>> {
    let text = text(film, beat)?;
    Some(film.keep(("typography", beat), || {
        let said = film.timeline.beats[beat].subtitles.iter().flat_map(voice::words);
        let said: Vec<String> = said.map(|word| bare(&word.text)).collect();
        let mut marks = Vec::new();
        while marks.len() < said.len() {
            let rest = &said[marks.len()..];
            let run =
                |&at: &usize| text.words[at..].iter().zip(rest).take_while(|((word, _), said)| word == *said).count();
            let places = text.places.get(&rest[0]).into_iter().flatten().rev();
            match places.map(|at| (*at, run(at))).max_by_key(|(_, length)| *length) {
                Some((at, length)) if length >= SHORTEST_QUOTATION.min(said.len()) => {
                    marks.extend(text.words[at..at + length].iter().map(|(_, marks)| *marks));
                }
                _ => marks.push(Marks::default()),
            }
        }
        marks
    }))
}

pub fn text(film: &Film, beat: usize) -> Option<&Arc<Text>> {
    film.media.scores.get(film.timeline.direction(beat).look.setting("partitura")?.texts.first()?)
}

/// Its letters and digits, with no case and no accents.
pub fn bare(word: &str) -> String {
    word.nfd().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_shouted(word: &str) -> bool {
    word.chars().filter(|letter| letter.is_uppercase()).count() > 1 && !word.chars().any(char::is_lowercase)
}
