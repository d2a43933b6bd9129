//! Which take of the sidecar each clip gets. Most ids are positions, so a take that retablo registered
//! is found by its text, wherever its clip has gone. Any other is found by its id.

use std::hash::Hash;

use retablo_base::{Db, Diagnostic, File, Locale, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sidecar::{Registered, Sidecar, is_loose, sidecar};
use crate::meaning::report::fault;
use crate::meaning::words::words;
use crate::meaning::{is_voice, ordinal_id};
use crate::syntax::{Item, ItemKind, Part, Role, outline, parse};
use crate::text::{nfc, say};

/// The share of their words that two texts have in common, if one is the other reworded.
const ALIKE: f64 = 0.5;
/// Past this many pairs of a clip and a take, rewordings are told by their ids alone.
const MOST_COMPARED: usize = 2500;

/// What a clip or a take says, and who says it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    /// A line for each speech.
    pub text: String,
    pub speakers: String,
    /// The text without case, accents or punctuation.
    words: Vec<String>,
}

impl Wording {
    pub fn new(text: String, speakers: String) -> Self {
        Self { words: words(&text), text, speakers }
    }

    pub fn is_silent(&self) -> bool {
        self.words.is_empty()
    }

    pub fn has_the_words_of(&self, other: &Self) -> bool {
        self.words == other.words
    }

    fn likeness(&self, other: &Self) -> f64 {
        let [own, others] = [self, other].map(|wording| wording.words.iter().collect::<FxHashSet<_>>());
        2.0 * own.intersection(&others).count() as f64 / (own.len() + others.len()).max(1) as f64
    }
}

/// A clip's entry in the sidecar, by its key.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Nothing,
    /// A registered take of its words.
    Registered(String),
    /// A registered take of the words that it used to have.
    Reworded(String),
    /// Whatever another tool left under its id.
    ById,
}

/// By where each clip's item starts. Empty if no take is registered.
#[derive(Debug, Default, PartialEq)]
pub struct Allotment(Vec<(TextSize, Found)>);

impl Allotment {
    /// For the clip that holds an offset.
    pub fn found(&self, at: TextSize) -> &Found {
        self.0[..self.0.partition_point(|(start, _)| *start <= at)].last().map_or(&Found::ById, |(_, found)| found)
    }

    /// The key of the take that a clip plays, if it may have one.
    pub fn key<'a>(&'a self, at: TextSize, id: &'a str) -> Option<&'a str> {
        match self.found(at) {
            Found::Registered(key) => Some(key),
            Found::ById => Some(id),
            Found::Nothing | Found::Reworded(_) => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Spoken {
    pub wording: Wording,
    declared_id: Option<String>,
    /// Of the first speech, relative to the item.
    range: TextRange,
}

#[salsa::tracked]
pub fn spoken<'db>(db: &'db dyn Db, item: Item<'db>) -> Spoken {
    let lines = &parse(db, item).lines;
    let speeches = || lines.iter().filter(|line| is_voice(line.kind(), item.servilleta(db)));
    let tidy = |text: &Part| nfc(&text.value.split_whitespace().collect::<Vec<_>>().join(" "));
    let texts: Vec<String> = speeches().filter_map(|line| line.body.part(Role::Text)).map(tidy).collect();
    let speakers = speeches().flat_map(|line| line.body.all(Role::Speaker).chain(line.body.word("VOZ")));
    let head = lines.iter().find(|line| line.kind().is_head());
    Spoken {
        wording: Wording::new(texts.join("\n"), speakers.map(Part::key).collect::<Vec<_>>().join(", ")),
        declared_id: head.and_then(|head| head.body.part(Role::Id)).map(|id| id.value.clone()),
        range: speeches().next().map(|line| line.range).unwrap_or_default(),
    }
}

#[salsa::tracked]
pub fn allotment(db: &dyn Db, pliego: File) -> Allotment {
    let Some(sidecar) = sidecar(db, pliego).filter(|sidecar| !sidecar.registered.is_empty()) else {
        return Allotment::default();
    };
    let items = outline(db, pliego).items.iter();
    let clips = items.filter(|placed| matches!(placed.kind, ItemKind::Clip | ItemKind::Sentence)).enumerate();
    let clips = clips.map(|(index, placed)| {
        let spoken = spoken(db, placed.item);
        let id = spoken.declared_id.clone().unwrap_or_else(|| ordinal_id(index + 1));
        Clip { start: placed.start, id, spoken, found: Found::Nothing }
    });
    let mut matching = Matching { clips: clips.collect(), takes: &sidecar.registered, given: FxHashSet::default() };
    matching.run(sidecar);
    Allotment(matching.clips.into_iter().map(|clip| (clip.start, clip.found)).collect())
}

/// Relative to the item.
pub fn reworded(locale: Locale, spoken: &Spoken, take: &Registered) -> Diagnostic {
    let old = take.wording.text.replace('\n', " ");
    let message = say!(
        locale,
        "el texto ha cambiado desde que se grabó, y su toma no suena",
        "the text has changed since it was recorded, and its take is not played"
    );
    let command = if take.is_scratch { "retablo mesa graba" } else { "retablo mesa graba --desde" };
    let help = say!(
        locale,
        "La toma dice «{old}». Vuelve a ese texto, o graba de nuevo con `{command}`.",
        "The take says «{old}». Go back to that text, or record again with `{command}`."
    );
    fault("W199", spoken.range, message, help)
}

struct Clip<'a> {
    start: TextSize,
    id: String,
    spoken: &'a Spoken,
    found: Found,
}

struct Matching<'a> {
    clips: Vec<Clip<'a>>,
    takes: &'a [Registered],
    given: FxHashSet<usize>,
}

/// A clip or a take, among its neighbours.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    /// A take's key, or the id that a clip declares.
    name: Option<&'a str>,
    words: &'a [String],
    exact: (&'a str, &'a str),
    before: Option<&'a [String]>,
    after: Option<&'a [String]>,
}

fn lines<'a>(all: impl Iterator<Item = (usize, Option<&'a str>, &'a Wording)>) -> Vec<Line<'a>> {
    let all: Vec<_> = all.filter(|(_, _, wording)| !wording.is_silent()).collect();
    let words = |at: usize| all.get(at).map(|&(_, _, wording)| wording.words.as_slice());
    let line = |(at, &(index, name, wording)): (usize, &(usize, Option<&'a str>, &'a Wording))| Line {
        index,
        name,
        words: &wording.words,
        exact: (&wording.text, &wording.speakers),
        before: at.checked_sub(1).and_then(words),
        after: words(at + 1),
    };
    all.iter().enumerate().map(line).collect()
}

impl Matching<'_> {
    fn run(&mut self, sidecar: &Sidecar) {
        for clip in self.clips.iter_mut().filter(|clip| sidecar.is_foreign(&clip.id)) {
            let text = &clip.spoken.wording.text;
            if sidecar.take(&clip.id).is_some_and(|take| !take.words.is_empty() && !take.says_otherwise(text)) {
                clip.found = Found::ById;
            }
        }
        self.follow_texts(false);
        self.follow_texts(true);
        for clip in &mut self.clips {
            if clip.found == Found::Nothing && sidecar.is_foreign(&clip.id) {
                clip.found = Found::ById;
            }
        }
        self.find_rewordings();
    }

    /// From the surest sign to the weakest. Repeats of one line keep their order or, if some have come or
    /// gone, their neighbours.
    fn follow_texts(&mut self, loose: bool) {
        let spoken = self.clips.iter().map(|clip| clip.spoken).enumerate();
        let clips = lines(spoken.map(|(index, spoken)| (index, spoken.declared_id.as_deref(), &spoken.wording)));
        let takes = self.takes.iter().enumerate().filter(|(_, take)| is_loose(&take.key) == loose);
        let takes = lines(takes.map(|(index, take)| (index, Some(take.key.as_str()), &take.wording)));
        let mut sides = (clips, takes);
        self.pair(&mut sides, false, |line| (line.words, line.name));
        self.pair(&mut sides, true, |line| line.exact);
        self.pair(&mut sides, false, |line| (line.exact, line.before, line.after));
        self.pair(&mut sides, false, |line| (line.exact, line.before));
        self.pair(&mut sides, false, |line| (line.exact, line.after));
        self.pair(&mut sides, false, |line| line.exact);
        self.pair(&mut sides, false, |line| (line.words, line.exact.1));
        self.pair(&mut sides, false, |line| line.words);
    }

    /// Pairs off, in order, the free clips and takes that show the same sign.
    fn pair<'l, Sign: Eq + Hash>(
        &mut self,
        (clips, takes): &mut (Vec<Line<'l>>, Vec<Line<'l>>),
        only_if_as_many: bool,
        sign: impl Fn(&Line<'l>) -> Sign,
    ) {
        clips.retain(|clip| self.clips[clip.index].found == Found::Nothing);
        takes.retain(|take| !self.given.contains(&take.index));
        let mut groups: FxHashMap<Sign, (Vec<usize>, Vec<usize>)> = FxHashMap::default();
        clips.iter().for_each(|clip| groups.entry(sign(clip)).or_default().0.push(clip.index));
        takes.iter().for_each(|take| groups.entry(sign(take)).or_default().1.push(take.index));
        for (clips, takes) in groups.into_values().filter(|group| !only_if_as_many || group.0.len() == group.1.len()) {
            for (clip, take) in clips.into_iter().zip(takes) {
                self.clips[clip].found = Found::Registered(self.takes[take].key.clone());
                self.given.insert(take);
            }
        }
    }

    /// A take that is left over was that of the clip most like it, else of the one with its id.
    fn find_rewordings(&mut self) {
        let is_free = |clip: &Clip<'_>| clip.found == Found::Nothing && !clip.spoken.wording.is_silent();
        let clips: Vec<usize> = (0..self.clips.len()).filter(|&clip| is_free(&self.clips[clip])).collect();
        let is_left = |take: &usize| !self.given.contains(take) && !is_loose(&self.takes[*take].key);
        let takes: Vec<usize> = (0..self.takes.len()).filter(is_left).collect();
        let mut pairs = Vec::new();
        if clips.len() * takes.len() <= MOST_COMPARED {
            let all = clips.iter().flat_map(|&clip| takes.iter().map(move |&take| (clip, take)));
            let likeness =
                |clip: usize, take: usize| self.clips[clip].spoken.wording.likeness(&self.takes[take].wording);
            pairs.extend(all.map(|(clip, take)| (likeness(clip, take), clip, take)).filter(|pair| pair.0 >= ALIKE));
            pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        let by_key: FxHashMap<&str, usize> = takes.iter().map(|&take| (self.takes[take].key.as_str(), take)).collect();
        pairs.extend(clips.iter().filter_map(|&clip| Some((0.0, clip, *by_key.get(self.clips[clip].id.as_str())?))));
        for (_, clip, take) in pairs {
            if is_free(&self.clips[clip]) && self.given.insert(take) {
                self.clips[clip].found = Found::Reworded(self.takes[take].key.clone());
            }
        }
    }
}
