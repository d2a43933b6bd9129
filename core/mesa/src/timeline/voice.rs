//! When each word of a beat is said: from its recording, else from its syllables.

use retablo_base::TextRange;

use super::{Span, SpokenWord, Subtitle, durations};
use crate::ir::{self, Speech, SpeechKind, Verb};
use crate::meaning::aloud;
use crate::meaning::words::{Utterance, is_ideograph};
use crate::project::Take;

/// With the pauses below, these come to the standard's 150 words a minute.
const PER_WORD: f64 = 0.08;
const PER_SYLLABLE: f64 = 0.14;
const AFTER_CLAUSE: f64 = 0.18;
const AFTER_SENTENCE: f64 = 0.35;
const BEFORE_VOICE: f64 = 0.25;

/// Two lines of 42 characters, as broadcast subtitles have.
const SUBTITLE_CHARACTERS: usize = 84;
/// How long a subtitle outlasts its last word, unless the next one needs its place.
const SUBTITLE_LINGERS: f64 = 0.5;
/// How many recorded words may go by before the next written one is given up as unheard.
const ALIGNMENT_REACH: usize = 8;

pub struct Voice<'a> {
    words: Vec<SpokenWord>,
    /// One for each [`Verb::Say`], in order.
    turns: Vec<Turn<'a>>,
    take: Option<(&'a Take, Utterance)>,
    written: Utterance,
}

struct Turn<'a> {
    speech: &'a Speech,
    words: std::ops::Range<usize>,
    range: TextRange,
}

impl<'a> Voice<'a> {
    pub fn new(beat: &'a ir::Beat, take: Option<&'a Take>) -> Self {
        let (mut words, mut turns, mut clock) = (Vec::new(), Vec::new(), BEFORE_VOICE);
        for action in &beat.actions {
            match &action.verb {
                Verb::Say(speech) => {
                    let first = words.len();
                    for text in speech.text.split_whitespace() {
                        let end = clock + word_seconds(text);
                        words.push(SpokenWord { text: text.to_owned(), span: Span { start: clock, end } });
                        clock = end + pause_after(text);
                    }
                    turns.push(Turn { speech, words: first..words.len(), range: action.range });
                }
                _ => clock += rest(action),
            }
        }
        if let Some(take) = take {
            align(&mut words, take);
        }
        let written = Utterance::written(words.iter().map(|word| word.text.as_str()));
        let take = take.map(|take| (take, Utterance::heard(take.words.iter().map(|word| word.text.as_str()))));
        Self { words, turns, take, written }
    }

    /// When the last word ends, if there is any.
    pub fn end(&self) -> Option<f64> {
        self.words.last().map(|word| word.span.end)
    }

    /// The span of the speech with this index, if it has words.
    pub fn turn(&self, index: usize) -> Option<Span> {
        let words = &self.words[self.turns.get(index)?.words.clone()];
        Some(Span { start: words.first()?.span.start, end: words.last()?.span.end })
    }

    /// When `phrase` is said: the first time from `after` on, else the first of all.
    pub fn when(&self, phrase: &str, after: f64) -> Option<Span> {
        let recorded = self.take.as_ref().and_then(|(take, heard)| {
            let words = &take.words[heard.find(phrase, take.words.partition_point(|word| word.start < after))?];
            Some(Span { start: words.first()?.start, end: words.last().map(|word| word.start + word.duration)? })
        });
        recorded.or_else(|| {
            let words =
                &self.words[self.written.find(phrase, self.words.partition_point(|word| word.span.start < after))?];
            Some(Span { start: words.first()?.span.start, end: words.last()?.span.end })
        })
    }

    pub fn subtitles(&self, beat_length: f64) -> Vec<Subtitle> {
        let mut subtitles: Vec<Subtitle> = Vec::new();
        for turn in &self.turns {
            let words = &self.words[turn.words.clone()];
            let speakers = &turn.speech.speakers;
            // A sentence split between voices is shared evenly.
            let share = words.len().div_ceil(speakers.len().max(1)).max(1);
            for (index, share) in words.chunks(share).enumerate() {
                let speaker = speakers.get(index).copied();
                subtitles.extend(lines(share).map(|words| subtitle(words, turn.speech.kind, speaker, turn.range)));
            }
        }
        let mut next_start = beat_length;
        for subtitle in subtitles.iter_mut().rev() {
            subtitle.span.end = subtitle.span.end.min(next_start);
            next_start = subtitle.span.start;
        }
        subtitles
    }
}

/// The written pauses between the speech on a line and the one before it.
pub fn rest_before(beat: &ir::Beat, speech: TextRange) -> f64 {
    let is_speech = |action: &ir::Action| matches!(action.verb, Verb::Say(_));
    let at = beat.actions.iter().position(|action| is_speech(action) && action.range == speech).unwrap_or(0);
    let since = beat.actions[..at].iter().rev().take_while(|action| !is_speech(action));
    since.map(rest).fold(0.0, |sum, seconds| sum + seconds)
}

fn rest(action: &ir::Action) -> f64 {
    match &action.verb {
        Verb::Event(event) if action.anchor.is_none() => durations::pause(event).unwrap_or(0.0),
        _ => 0.0,
    }
}

/// How long a text takes to say, by the estimate.
pub fn speaking_seconds(text: &str) -> f64 {
    text.split_whitespace().map(|word| word_seconds(word) + pause_after(word)).sum()
}

pub fn word_seconds(word: &str) -> f64 {
    let has_figures = word.bytes().any(|byte| byte.is_ascii_digit());
    let count = if has_figures { aloud(word).iter().map(|word| syllables(word)).sum() } else { syllables(word) };
    PER_WORD + PER_SYLLABLE * count as f64
}

/// Runs of vowels, or a guess from the length in a script whose vowels are not these.
fn syllables(word: &str) -> usize {
    let is_vowel = |c: char| "aeiouáéíóúüAEIOUÁÉÍÓÚÜ".contains(c);
    match word.split(|c| !is_vowel(c)).filter(|run| !run.is_empty()).count() {
        0 => word
            .chars()
            .map(|c| if is_ideograph(c) { 3 } else { usize::from(c.is_alphanumeric()) })
            .sum::<usize>()
            .div_ceil(3),
        runs => runs,
    }
}

pub fn pause_after(word: &str) -> f64 {
    match word.trim_end_matches(['»', '"', '”', ')', '—']).chars().next_back() {
        Some('.' | '!' | '?' | '…') => AFTER_SENTENCE,
        Some(',' | ';' | ':') => AFTER_CLAUSE,
        _ => 0.0,
    }
}

/// Gives each written word its recorded time. Those that the recording lacks share the gap between
/// their neighbours in proportion to their estimates.
fn align(words: &mut [SpokenWord], take: &Take) {
    let heard: Vec<Vec<String>> = take.words.iter().map(|word| aloud(&word.text)).collect();
    let word_for_word = heard.len() == words.len();
    let (mut next_heard, mut unplaced, mut free_from) = (0, 0, 0.0_f64);
    for index in 0..words.len() {
        let said = aloud(&words[index].text);
        let same = |heard: &Vec<String>| word_for_word || (!said.is_empty() && heard.first() == said.first());
        let Some(skipped) = heard[next_heard..].iter().take(ALIGNMENT_REACH).position(same) else { continue };
        let word = &take.words[next_heard + skipped];
        next_heard += skipped + 1;
        spread(&mut words[unplaced..index], Span { start: free_from.min(word.start), end: word.start });
        words[index].span = Span { start: word.start, end: word.start + word.duration };
        (unplaced, free_from) = (index + 1, word.start + word.duration);
    }
    spread(&mut words[unplaced..], Span { start: free_from, end: take.duration.max(free_from) });
}

fn spread(words: &mut [SpokenWord], over: Span) {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
    let estimate = Span { start: first.span.start, end: last.span.end };
    let place = |at| over.start + over.length() * estimate.progress(at);
    for word in words {
        word.span = Span { start: place(word.span.start), end: place(word.span.end) };
    }
}

/// Splits a speech into subtitles of even length, at a pause where there is one near.
fn lines(mut words: &[SpokenWord]) -> impl Iterator<Item = &[SpokenWord]> {
    let width = |word: &SpokenWord| word.text.chars().count() + 1;
    let mut left: usize = words.iter().map(width).sum();
    std::iter::from_fn(move || {
        let even = left / left.div_ceil(SUBTITLE_CHARACTERS + 1).max(1);
        let (mut length, mut best) = (0, None);
        for (index, word) in words.iter().enumerate() {
            length += width(word);
            if length > SUBTITLE_CHARACTERS + 1 && index > 0 {
                break;
            }
            let cost =
                if length == left { f64::MIN } else { length.abs_diff(even) as f64 - 80.0 * pause_after(&word.text) };
            if best.is_none_or(|(least, _, _)| cost < least) {
                best = Some((cost, index + 1, length));
            }
        }
        let (_, count, length) = best?;
        left -= length;
        words.split_off(..count)
    })
}

fn subtitle(words: &[SpokenWord], kind: SpeechKind, speaker: Option<usize>, range: TextRange) -> Subtitle {
    let span = Span { start: words[0].span.start, end: words[words.len() - 1].span.end + SUBTITLE_LINGERS };
    let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    Subtitle { span, kind, speaker, text, words: words.to_vec(), range }
}
