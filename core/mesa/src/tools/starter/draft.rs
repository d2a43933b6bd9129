//! A first pliego from the blocks of a text. It says the text as it is and directs little: the heads
//! are bare, so the dramaturge decides until the author does.

mod speakers;

use retablo_base::Locale;
use rustc_hash::FxHashSet;

use self::speakers::{Speakers, Turn};
use super::manuscript::{Block, Kind};
use super::tidy;
use crate::syntax::rows::sentences;
use crate::text::{is_letter, normalize, say};

/// About ten seconds of voice.
const MOST_WORDS: usize = 26;
/// A shorter sentence takes the next into its clip.
const FEWEST_WORDS: usize = 6;
const LONGEST_WORD: usize = 300;
const MOST_CODE_LINES: usize = 5;
const MOST_CLIPS_WITHOUT_BREATH: usize = 7;
/// With these a draft stays under the limit on a film's length.
const MOST_WORDS_IN_ALL: usize = 20_000;
const MOST_CLIPS: usize = 2_000;

const PREAMBLE: &str = "formato 16:9 · sala crema · tirada borrador
BANDA sonido/banda
EFECTOS sonido/efectos
MEZCLA para la web · sin stems
MÚSICA 1M1
AMBIENTE amb sala bucle
PIEZAS piezas
";

#[derive(Default)]
struct Clip {
    lines: Vec<String>,
    speaker: Option<String>,
    /// What the narrator says, if the clip shows nothing.
    unillustrated: Option<String>,
    ends_block: bool,
}

/// A chapter's head or a scene's, and the clips up to the next.
#[derive(Default)]
struct Section {
    head: Option<String>,
    is_scene: bool,
    clips: Vec<Clip>,
}

pub fn write(title: &str, blocks: &[Block], source: &str, locale: Locale) -> Result<String, String> {
    let too_long = || {
        say!(
            locale,
            "el texto no cabe en una película: pasa de {MOST_WORDS_IN_ALL} palabras o de {MOST_CLIPS} clips; divídelo",
            "the text does not fit in one film: it is over {MOST_WORDS_IN_ALL} words or {MOST_CLIPS} clips; split it",
        )
    };
    if words(source).count() > MOST_WORDS_IN_ALL {
        return Err(too_long());
    }
    let speakers = Speakers::of(blocks, locale);
    let mut draft = Draft { speakers, sections: vec![Section::default()], asides: Vec::new() };
    let levels =
        blocks.iter().filter_map(|block| if let Kind::Heading(level) = block.kind { Some(level) } else { None });
    let top = levels.min();
    blocks.iter().for_each(|block| draft.block(block, top));
    match draft.sections.iter().map(|section| section.clips.len()).sum() {
        0 => draft.push(Clip { lines: vec![format!("pon: rescate «{title}»")], ..Clip::default() }),
        clips if clips > MOST_CLIPS => return Err(too_long()),
        _ => {}
    }
    let advice = locale.pick(
        "// Un borrador. Dirígelo: da función y afecto a cada * y pon cosas en la mesa (retablo mesa chuleta).",
        "// A draft. Direct it: give each * a function and an affect, and put things on the table (retablo mesa chuleta).",
    );
    let mut pliego = format!("{advice}\nMESA «{title}»\n{PREAMBLE}{}", draft.speakers.declarations());
    draft.sections.chunk_by(|_, next| next.is_scene).for_each(|chapter| write_chapter(chapter, &mut pliego));
    let mut left_over = draft.asides;
    left_over.extend(unused_lines(source, &format!("{pliego} {}", left_over.join(" "))).flat_map(comments));
    pliego += "\n";
    pliego.extend(left_over.into_iter().map(|comment| comment + "\n"));
    Ok(pliego + "== FIN ===\n> silencio 2\n")
}

struct Draft {
    speakers: Speakers,
    sections: Vec<Section>,
    /// Comments that have no clip to go in yet.
    asides: Vec<String>,
}

impl Draft {
    fn block(&mut self, block: &Block, top: Option<usize>) {
        let text = block.text();
        match block.kind {
            Kind::Heading(level) => {
                let (title, is_scene) = (heading(&text), Some(level) != top);
                let head = if is_scene { format!("-- {title} --") } else { format!("== {title} ==============") };
                self.sections.push(Section { head: Some(head), is_scene, clips: Vec::new() });
            }
            Kind::Paragraph => self.speakers.turns(&block.lines).into_iter().for_each(|turn| self.turn(turn)),
            Kind::Quote => {
                for breath in breaths(&text) {
                    self.show([format!("di (cita): {breath}"), format!("letrero (cita): {breath}")]);
                }
            }
            Kind::Item(number) => {
                let mut label = number.map(|number| format!("{number}. "));
                for breath in breaths(&text) {
                    let label = label.take().unwrap_or_default();
                    self.show([format!("di: {breath}"), format!("letrero (cartulina): {label}{breath}")]);
                }
            }
            Kind::Code => {
                let lines: Vec<String> = block.lines.iter().flat_map(|line| cut(line)).collect();
                for lines in lines.chunks(MOST_CODE_LINES) {
                    self.show(lines.iter().map(|line| format!("terminal: {}", free(line))));
                }
            }
            Kind::Aside => self.asides.extend(block.lines.iter().flat_map(|line| comments(line))),
        }
        if let Some(last) = self.sections.last_mut().and_then(|section| section.clips.last_mut()) {
            last.ends_block = true;
            last.lines.append(&mut self.asides);
        }
    }

    fn turn(&mut self, Turn { speaker, text }: Turn) {
        for breath in breaths(&text) {
            let (line, unillustrated) = match &speaker {
                Some(speaker) => (format!("{speaker}: —{breath}"), None),
                None => (format!("di: {breath}"), Some(breath)),
            };
            self.push(Clip { lines: vec![line], speaker: speaker.clone(), unillustrated, ends_block: false });
        }
    }

    fn show(&mut self, lines: impl IntoIterator<Item = String>) {
        self.push(Clip { lines: lines.into_iter().collect(), ..Clip::default() });
    }

    fn push(&mut self, clip: Clip) {
        self.sections.last_mut().expect("a draft opens with a section").clips.push(clip);
    }
}

fn write_chapter(sections: &[Section], pliego: &mut String) {
    // The house layer fills a chapter's pages only while none of its clips places anything (§9).
    let places = |clip: &Clip| clip.speaker.is_none() && clip.unillustrated.is_none();
    let needs_cards = sections.iter().flat_map(|section| &section.clips).any(places);
    let mut breathless = 0;
    for section in sections {
        let mut lines: Vec<String> = section.head.iter().map(|head| format!("\n{head}")).collect();
        let mut speakers = section.clips.iter().filter_map(|clip| clip.speaker.as_ref());
        if let Some(first) = speakers.next().filter(|_| section.is_scene) {
            lines.extend(speakers.find(|other| *other != first).map(|second| format!("EJE de {first} a {second}")));
        }
        for (index, clip) in section.clips.iter().enumerate() {
            // A speech that opens a frame would open it on an empty page.
            let subject = clip.speaker.as_ref().filter(|_| index == 0 && needs_cards);
            lines.push(subject.map_or("\n*".to_owned(), |speaker| format!("\n* conjunto de {speaker}")));
            lines.extend(clip.lines.iter().cloned());
            let key = clip.unillustrated.as_deref().filter(|_| needs_cards).and_then(key_word);
            lines.extend(key.map(|word| format!("pon: cartulina «{word}»")));
            breathless += 1;
            if breathless == MOST_CLIPS_WITHOUT_BREATH
                || (clip.ends_block && 2 * breathless > MOST_CLIPS_WITHOUT_BREATH)
            {
                lines.push("> respira".to_owned());
                breathless = 0;
            }
        }
        pliego.extend(lines.into_iter().map(|line| line + "\n"));
    }
}

/// In capitals, so that no part of it is an attribute or an hour, and without the marks of a head.
fn heading(text: &str) -> String {
    let title = tidy(&text.to_uppercase().replace(|c| !is_letter(c) && !",.:;¿?¡!'’".contains(c), " "));
    match title.trim_start_matches(|c| !is_letter(c) && !"¿¡".contains(c)) {
        title if normalize(title) == "fin" => format!("{title}."),
        title => title.to_owned(),
    }
}

/// The longest word, which is seldom a small one of the grammar.
fn key_word(text: &str) -> Option<String> {
    words(text).min_by_key(|word| std::cmp::Reverse(word.chars().count())).map(|word| tidy(&word.to_uppercase()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_letter(c)).filter(|word| !word.is_empty())
}

/// A text in pieces that can each be said in one clip.
fn breaths(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    let length = |text: &str| text.split(' ').count();
    for piece in sentences(text).into_iter().flat_map(|sentence| cut(&text[sentence])) {
        match all.last_mut() {
            Some(last) if length(last) < FEWEST_WORDS && length(last) + length(&piece) <= MOST_WORDS => {
                *last += &format!(" {piece}");
            }
            _ => all.push(piece),
        }
    }
    all.iter().map(|breath| free(breath)).collect()
}

/// Cuts a long sentence into even parts, at its pauses where it has any.
fn cut(sentence: &str) -> Vec<String> {
    let pieces =
        |word: &str| word.chars().collect::<Vec<_>>().chunks(LONGEST_WORD).map(String::from_iter).collect::<Vec<_>>();
    let words: Vec<String> = sentence.split_whitespace().flat_map(pieces).collect();
    let (mut rest, mut parts) = (&words[..], Vec::new());
    while rest.len() > MOST_WORDS {
        let even = rest.len() / rest.len().div_ceil(MOST_WORDS);
        let cost = |&at: &usize| {
            let opens_clause = ["y", "pero", "que", "porque", "cuando", "and", "but", "that", "which", "when"];
            let strain = match rest[at - 1].chars().last() {
                Some(';' | ':' | '.' | '!' | '?') => 0,
                Some(',' | ')' | '—') => 3,
                _ if opens_clause.contains(&rest[at].as_str()) => 10,
                _ => 30,
            };
            strain + at.abs_diff(even)
        };
        let at = (FEWEST_WORDS..=MOST_WORDS.min(rest.len() - FEWEST_WORDS)).min_by_key(cost).unwrap_or(even);
        parts.push(rest[..at].join(" "));
        rest = &rest[at..];
    }
    parts.extend((!rest.is_empty()).then(|| rest.join(" ")));
    parts
}

/// Free text that cannot be read as ending in `hasta decir «…»` or `(máquina)`.
fn free(text: &str) -> String {
    let key = normalize(text);
    let may_be_read = key.contains("hasta decir") || key.replace(' ', "").ends_with("(maquina)");
    if may_be_read && !text.ends_with(['.', '!', '?', '…', ',']) { format!("{text}.") } else { text.to_owned() }
}

fn comments(line: &str) -> Vec<String> {
    cut(&tidy(line)).into_iter().map(|part| format!("// {part}")).collect()
}

/// The lines with a word that the pliego lacks, such as a link's definition that nothing uses.
fn unused_lines<'a>(source: &'a str, pliego: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let used: FxHashSet<String> = words(pliego).map(normalize).collect();
    source.lines().filter(move |line| words(line).any(|word| !used.contains(&normalize(word))))
}
