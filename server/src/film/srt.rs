//! Subtitles as SubRip.

use retablo_base::Subtitle;

/// A longer subtitle is broken in two.
const LINE_CHARACTERS: usize = 42;

pub fn text(subtitles: &[Subtitle]) -> String {
    let shown = subtitles.iter().filter(|subtitle| subtitle.end > subtitle.start && !subtitle.text.trim().is_empty());
    let entry = |(index, subtitle): (usize, &Subtitle)| {
        let (start, end) = (timecode(subtitle.start), timecode(subtitle.end));
        format!("{}\n{start} --> {end}\n{}\n\n", index + 1, inert(&in_lines(&subtitle.text)))
    };
    shown.enumerate().map(entry).collect()
}

fn timecode(seconds: f64) -> String {
    let ms = (seconds * 1000.0).round() as u64;
    format!("{:02}:{:02}:{:02},{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

fn in_lines(text: &str) -> String {
    let words = text.split(|c: char| c == ' ' || c.is_control()).filter(|word| !word.is_empty());
    let mut letters: Vec<char> = words.collect::<Vec<_>>().join(" ").chars().collect();
    let spaces = (0..letters.len()).filter(|&at| letters.len() > LINE_CHARACTERS && letters[at] == ' ');
    if let Some(middle) = spaces.min_by_key(|at| at.abs_diff(letters.len() / 2)) {
        letters[middle] = '\n';
    }
    letters.into_iter().collect()
}

/// SubRip has no escapes, and players obey tags, entities and `{\an8}`. An unseen joiner undoes each.
fn inert(text: &str) -> String {
    let mut inert = String::new();
    for (at, letter) in text.char_indices() {
        inert.push(letter);
        let rest = &text[at + letter.len_utf8()..];
        let opens = "<{\\&".contains(letter) && rest.starts_with(|next: char| letter == '<' || !next.is_whitespace());
        if opens || (letter == '-' && rest.starts_with("->")) {
            inert.push('\u{2060}');
        }
    }
    inert
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one(words: &str) -> String {
        text(&[Subtitle { cue: 0, start: 59.9996, end: 3723.25, speaker: None, text: words.to_owned() }])
    }

    #[test]
    fn a_long_subtitle_is_broken_near_its_middle() {
        assert_eq!(
            one("Casi toda la receta consiste en\n\nno hacer nada."),
            "1\n00:01:00,000 --> 01:02:03,250\nCasi toda la receta\nconsiste en no hacer nada.\n\n"
        );
    }

    #[test]
    fn markup_stays_text() {
        let written = one(r"<i>a</i> {\an8} &lt; --> b & c");
        let said = written.lines().nth(2).unwrap();
        assert_eq!(said.replace('\u{2060}', ""), r"<i>a</i> {\an8} &lt; --> b & c");
        assert!(["<i", "</", r"{\", "&lt", "-->"].iter().all(|markup| !said.contains(markup)), "{said}");
    }
}
