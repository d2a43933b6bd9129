//! The shape of a mouth that is saying a text.
//!
//! Every word takes the same time, and shares it among its runs of vowels. That is near enough to the
//! syllables of any language in Latin letters; in other scripts a syllable is taken to be two letters.

use std::f32::consts::PI;

use retablo_motion::sim::Speech;

/// More than these in a word's time would only flutter.
const MOST_SYLLABLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viseme {
    /// From shut at 0 to wide open at 1.
    pub open: f32,
    /// From pursed at -1 to stretched at 1.
    pub spread: f32,
}

const SHUT: Viseme = Viseme { open: 0.0, spread: 0.0 };

pub fn viseme(speech: &Speech, time: f64) -> Viseme {
    let count = speech.text.split_whitespace().count();
    let said = ((time - speech.start) / (speech.end - speech.start) * count as f64).max(0.0);
    let Some(word) = speech.text.split_whitespace().nth(said as usize) else { return SHUT };
    // Punctuation is a breath, taken out of the word's own time.
    let voiced = if word.ends_with(char::is_alphanumeric) { 1.0 } else { 0.8 };
    let syllables = syllables(word);
    let reached = said.fract() as f32 / voiced * syllables.len() as f32;
    let Some(vowel) = syllables.get(reached as usize) else { return SHUT };
    let swell = (PI * reached.fract()).sin().max(0.0).powf(0.8);
    let loudness = if word.ends_with('!') { 1.0 } else { 0.82 };
    Viseme { open: vowel.open * swell * loudness, spread: vowel.spread * swell }
}

fn syllables(word: &str) -> Vec<Viseme> {
    let letters: Vec<char> = word.chars().filter(|letter| letter.is_alphanumeric()).take(40).collect();
    let runs = letters.chunk_by(|a, b| vowel(*a).is_some() == vowel(*b).is_some());
    let mut syllables: Vec<Viseme> = runs.filter_map(|run| vowel(run[0])).collect();
    if syllables.is_empty() {
        let any = |pair: &[char]| vowel(['a', 'o', 'e'][pair[0] as usize % 3]);
        syllables.extend(letters.chunks(2).filter_map(any));
    }
    syllables.truncate(MOST_SYLLABLES);
    syllables
}

fn vowel(letter: char) -> Option<Viseme> {
    let (open, spread) = match letter.to_lowercase().next()? {
        'a' | 'à'..='æ' => (1.0, 0.0),
        'e' | 'è'..='ë' => (0.62, 0.7),
        'i' | 'y' | 'ì'..='ï' => (0.45, 1.0),
        'o' | 'ò'..='ö' | 'ø' => (0.85, -0.8),
        'u' | 'ù'..='ü' => (0.52, -1.0),
        _ => return None,
    };
    Some(Viseme { open, spread })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str, words: f64) -> Viseme {
        viseme(&Speech { text: text.into(), start: 0.0, end: text.split(' ').count() as f64 }, words)
    }

    #[test]
    fn the_mouth_takes_each_vowel_in_its_time() {
        assert!(said("cat moon tree", 0.5).open > said("cat moon tree", 2.5).open);
        assert!(said("cat moon tree", 1.5).spread < -0.5 && said("cat moon tree", 2.5).spread > 0.5);
        assert_eq!(said("PAPÁ", 0.75), said("papa", 0.75));
        assert!(said("papa", 0.5).open < 0.01 && said("你好", 0.5).open > 0.3);
    }

    #[test]
    fn it_is_shut_in_a_pause() {
        assert_eq!([said("well, no", 0.9), said("well ... no", 1.5), said("no", 1.0), said("", 0.5)], [SHUT; 4]);
    }
}
