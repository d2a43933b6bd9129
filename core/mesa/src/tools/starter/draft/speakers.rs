//! Who speaks in a text: `ANA: hola`, or a novel's `—Hola —dijo Ana.`

use retablo_base::Locale;
use rustc_hash::FxHashMap;

use crate::spec::{is_reserved, vocabulary};
use crate::syntax::{is_article, is_directive};
use crate::text::{closes_sentence, is_capitals, nfc, normalize};
use crate::tools::starter::manuscript::{Block, Kind};

const DASHES: [char; 3] = ['—', '–', '―'];
const VOICES: [[&str; 3]; 2] = [["cita", "cita_m2", "cita"], ["cita_f", "cita_f2", "cita_f3"]];
const MOST_SPEAKERS: usize = 40;

/// With no speaker, it is the narrator's.
pub struct Turn {
    pub speaker: Option<String>,
    pub text: String,
}

pub struct Speakers {
    /// How often each key stands before a colon.
    labels: FxHashMap<String, usize>,
    cast: Vec<String>,
    /// The last two to speak, the latest last. A speech with no name answers it.
    recent: Vec<String>,
    nameless: [&'static str; 2],
}

impl Speakers {
    pub fn of(blocks: &[Block], locale: Locale) -> Self {
        let mut labels = FxHashMap::default();
        let lines = blocks.iter().filter(|block| block.kind == Kind::Paragraph).flat_map(|block| &block.lines);
        lines.filter_map(|line| labelled(line)).for_each(|(name, _)| *labels.entry(key(name)).or_default() += 1);
        let nameless = locale.pick(["ALGUIEN", "OTRA VOZ"], ["SOMEONE", "ANOTHER VOICE"]);
        Self { labels, cast: Vec::new(), recent: Vec::new(), nameless }
    }

    pub fn declarations(&self) -> String {
        let (drums, mut taken) = (&vocabulary("TAMBOR").words, [0; 2]);
        let declare = |(index, name): (usize, &String)| {
            // Only a guess, for the author to correct.
            let register = usize::from(name.split(' ').any(|word| word.ends_with('A')));
            let voice = VOICES[register][taken[register] % 3];
            taken[register] += 1;
            format!("REPARTO {name}: {}, {voice}\n", drums[(1 + 3 * index) % drums.len()].spelling)
        };
        self.cast.iter().enumerate().map(declare).collect()
    }

    /// A line that opens no speech goes on with the one before it.
    pub fn turns(&mut self, lines: &[String]) -> Vec<Turn> {
        let mut passages: Vec<(Option<&str>, String)> = Vec::new();
        for line in lines {
            match (labelled(line).filter(|(name, text)| self.is_speech(name, text)), passages.last_mut()) {
                (Some((name, text)), _) => passages.push((Some(name), text.to_owned())),
                (None, Some((_, last))) if !(line.starts_with(DASHES) && has_ended(last)) => {
                    *last += &format!(" {line}")
                }
                (None, _) => passages.push((None, line.clone())),
            }
        }
        passages.into_iter().flat_map(|(name, text)| self.passage(name, text)).collect()
    }

    /// `Moraleja: no corras` is no speech, unless others take turns with it.
    fn is_speech(&self, name: &str, text: &str) -> bool {
        let opens_with_capital = text.starts_with(|c: char| c.is_uppercase() || "¿¡".contains(c));
        let is_conversation = opens_with_capital && self.labels.len() > 1;
        is_capitals(name) || text.starts_with(DASHES) || self.labels[&key(name)] > 1 || is_conversation
    }

    fn passage(&mut self, name: Option<&str>, text: String) -> Vec<Turn> {
        let spoken = text.trim_start_matches(|c| DASHES.contains(&c) || c == '-' || c == ' ').to_owned();
        match name {
            Some(name) if matches!(key(name).as_str(), "narrador" | "narradora" | "narrator") => {
                vec![Turn { speaker: None, text: spoken }]
            }
            Some(name) => match self.enter(name) {
                Some(speaker) => vec![Turn { speaker: Some(speaker), text: spoken }],
                None => vec![Turn { speaker: None, text: format!("{name}: {text}") }],
            },
            None if text.starts_with(DASHES) => self.dashed(&spoken),
            None => vec![Turn { speaker: None, text }],
        }
    }

    /// Each dash passes the word between the speaker and the narrator.
    fn dashed(&mut self, text: &str) -> Vec<Turn> {
        let parts: Vec<&str> =
            text.split(DASHES).map(|part| part.trim_start_matches(['.', ',', ';', ':', ' ']).trim()).collect();
        let named =
            parts.get(1).and_then(|aside| aside.split(' ').nth(1)).map(|word| word.trim_end_matches(['.', ',']));
        let speaker = named.filter(|name| is_name(name)).and_then(|name| self.enter(name)).or_else(|| {
            let stranger = self.nameless.into_iter().find(|name| !self.recent.iter().any(|it| it == name));
            let next = if let [earlier, _] = &self.recent[..] { earlier.clone() } else { stranger?.to_owned() };
            self.enter(&next)
        });
        let turn = |(index, part): (usize, &&str)| Turn {
            speaker: speaker.clone().filter(|_| index % 2 == 0),
            text: part.to_string(),
        };
        parts.iter().enumerate().map(turn).collect()
    }

    /// The name as the cast has it. `None` if a pliego cannot declare it.
    fn enter(&mut self, written: &str) -> Option<String> {
        let name = match self.cast.iter().find(|name| key(name) == key(written)) {
            Some(name) => name.clone(),
            None => {
                let name = nfc(&written.to_uppercase());
                let is_taken = |word: &str| is_reserved(word) && !is_article(word);
                if self.cast.len() == MOST_SPEAKERS || normalize(&name).split(' ').any(is_taken) || is_directive(&name)
                {
                    return None;
                }
                self.cast.push(name.clone());
                name
            }
        };
        if self.recent.last() != Some(&name) {
            self.recent = self.recent.pop().into_iter().chain([name.clone()]).collect();
        }
        Some(name)
    }
}

/// A name, a colon and something more.
fn labelled(line: &str) -> Option<(&str, &str)> {
    let (name, text) = line.split_once(": ").map(|(name, text)| (name.trim(), text))?;
    (is_name(name) && text.contains(char::is_alphanumeric)).then_some((name, text))
}

/// Up to three words, which start with capitals.
fn is_name(text: &str) -> bool {
    let is_word = |word: &str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
    text.len() <= 60 && text.split(' ').count() <= 3 && text.split(' ').all(is_word) && key(text).chars().count() > 1
}

/// `El lobo` and `LOBO` are one.
fn key(name: &str) -> String {
    normalize(&name.to_uppercase()).split(' ').skip_while(|word| is_article(word)).collect::<Vec<_>>().join(" ")
}

/// A wrapped line may start with the dash of an aside.
fn has_ended(text: &str) -> bool {
    closes_sentence(text) || text.ends_with(':')
}
