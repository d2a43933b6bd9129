//! The voice as it is written: its words, in the runs that are seen together.

use retablo_mesa::ir::{PieceKind, Speech, Verb};
use retablo_mesa::timeline::Subtitle;

use crate::moment::Moment;

/// A longer run without a space, as in Chinese or a web address, is taken in parts.
const LONGEST_WORD: usize = 26;

/// The breadth of such a part, in a script that has no spaces.
const WIDE_PART: usize = 4;

#[derive(Clone, Debug)]
pub struct Said {
    pub text: String,
    /// In seconds from the beat's start.
    pub start: f64,
    /// No space parts it from the word before.
    pub is_joined: bool,
    pub speaker: Option<usize>,
}

/// The index of the last subtitle that has begun, unless a clip has been given the turn.
pub fn latest(moment: &Moment) -> Option<usize> {
    let mut videos = moment.beat.pieces.iter().filter(|presence| matches!(presence.piece.kind, PieceKind::Video(_)));
    let is_running = videos.any(|video| video.enters.is_some_and(|enters| enters.start <= moment.at));
    if is_running && moment.direction().has_event("espera al clip") {
        return None;
    }
    moment.beat.subtitles.partition_point(|subtitle| subtitle.span.start <= moment.at).checked_sub(1)
}

/// The line that a subtitle is part of.
pub fn speech<'a>(moment: &Moment<'a>, subtitle: &Subtitle) -> Option<&'a Speech> {
    moment.direction().actions.iter().find_map(|action| match &action.verb {
        Verb::Say(speech) if action.range == subtitle.range => Some(speech),
        _ => None,
    })
}

pub fn words(subtitle: &Subtitle) -> Vec<Said> {
    let mut words = Vec::new();
    for word in &subtitle.words {
        let whole = breadth(&word.text);
        let is_unspaced = word.text.chars().any(is_wide) && whole > 3 * WIDE_PART;
        let most = if is_unspaced { WIDE_PART } else { LONGEST_WORD };
        let (mut done, mut used) = (0, 0);
        for (index, letter) in word.text.chars().enumerate() {
            if index == 0 || used >= most && letter.is_alphanumeric() && breadth_of(letter) > 0 {
                let start = word.span.start + word.span.length() * done as f64 / whole.max(1) as f64;
                words.push(Said { text: String::new(), start, is_joined: index > 0, speaker: subtitle.speaker });
                used = 0;
            }
            words.last_mut().into_iter().for_each(|word| word.text.push(letter));
            used += breadth_of(letter);
            done += breadth_of(letter);
        }
    }
    words
}

/// Runs of even breadth, up to about `most` letters, which end with a clause where they can.
pub fn runs(words: &[Said], most: usize) -> Vec<&[Said]> {
    let width = |word: &Said| breadth(&word.text) + usize::from(!word.is_joined);
    let mut left: usize = words.iter().map(width).sum();
    let (mut runs, mut first, mut used) = (Vec::new(), 0, 0);
    for (index, pair) in words.windows(2).enumerate() {
        if left <= most + 1 {
            break;
        }
        used += width(&pair[0]);
        let even = left.div_ceil(left.div_ceil(most + 1));
        let ends_clause = pair[0].text.ends_with([',', '.', ';', ':', '!', '?', '…', '。', '，', '、']);
        if used + width(&pair[1]) > most + 1 || used >= even || ends_clause && used * 2 >= even {
            runs.push(&words[first..=index]);
            (first, left, used) = (index + 1, left - used, 0);
        }
    }
    runs.push(&words[first..]);
    runs
}

fn breadth(text: &str) -> usize {
    text.chars().map(breadth_of).sum()
}

fn breadth_of(letter: char) -> usize {
    if unicode_normalization::char::is_combining_mark(letter) { 0 } else { 1 + usize::from(is_wide(letter)) }
}

fn is_wide(letter: char) -> bool {
    matches!(letter, '\u{2E80}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FF60}' | '\u{20000}'..)
}

/// Whether the first letter is Hebrew, Arabic or of a script near them.
pub fn runs_leftwards(words: &[Said]) -> bool {
    let first = words.iter().flat_map(|word| word.text.chars()).find(|letter| letter.is_alphabetic());
    matches!(first, Some('\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFC}'))
}
