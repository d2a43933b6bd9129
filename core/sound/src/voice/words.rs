//! When each word is said, from its syllables and the pauses of the recording.

use retablo_mesa::timeline::Span;
use retablo_mesa::tools::voice::WrittenWord;

/// How many seconds from its expected place a pause may move to fall on punctuation, for each second that it lasts.
const PULL: f64 = 2.5;
const MOST_PULL: f64 = 0.9;

/// The longest pause goes between the two words where it fits best, and so on at each side of it.
pub fn estimate(words: &[WrittenWord], sounds: &[Span]) -> Vec<Span> {
    let (mut spans, mut left) = (Vec::with_capacity(words.len()), vec![(words, sounds)]);
    while let Some((words, sounds)) = left.pop() {
        let gap = |at: usize| sounds[at].start - sounds[at - 1].end;
        let Some(pause) = (1..sounds.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).filter(|_| words.len() > 1)
        else {
            spans.extend(share(words, Span { start: sounds[0].start, end: sounds[sounds.len() - 1].end }));
            continue;
        };
        let voiced = |sounds: &[Span]| sounds.iter().map(|sound| sound.length()).sum::<f64>();
        let before = voiced(&sounds[..pause]);
        let even = share(words, Span { start: 0.0, end: voiced(sounds) });
        let pull = (PULL * gap(pause)).min(MOST_PULL);
        let misfit = |at: usize| (even[at].start - before).abs() - if words[at - 1].stops { pull } else { 0.0 };
        let word = (1..words.len()).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).expect("there are two words");
        left.push((&words[word..], &sounds[pause..]));
        left.push((&words[..word], &sounds[..pause]));
    }
    spans
}

/// Back to back, each as long as its syllables ask.
pub fn share(words: &[WrittenWord], over: Span) -> Vec<Span> {
    let (scale, mut end) = (over.length() / words.iter().map(|word| word.seconds).sum::<f64>(), over.start);
    let next = |word: &WrittenWord| {
        let start = end;
        end += word.seconds * scale;
        Span { start, end }
    };
    words.iter().map(next).collect()
}
