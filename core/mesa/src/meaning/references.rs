//! Resolves each name where it is written, and tells of those that tie, come early or find nothing.

use retablo_base::{Related, TextSize};
use rustc_hash::FxHashSet;

use super::cast::Cast;
use super::deeds::nameless_actor;
use super::names::{Found, Label, Mention, Names, Need, Rank, Referent};
use super::report::{MOST_GUESSED, Name, Report, change_written, fault, guessing};
use super::steps::{Deed, Step};
use super::unresolved::{named_by_kind, not_a_piece, not_on_table, unknown, unmarked_event};
use super::words::written_words;
use crate::project::Bestiary;
use crate::spec::vocabulary;
use crate::syntax::is_article;
use crate::text::say;

/// How many of the pieces nearest to an unknown name are tried as guesses.
const MOST_CANDIDATES: usize = 60;

/// By where each name starts.
type Referents = Vec<(TextSize, Referent)>;

pub struct References<'a, 'db> {
    pub cast: &'a Cast<'db>,
    pub bestiary: &'db Bestiary,
    names: Names<'db>,
    referents: Referents,
    /// By member: it has been placed, or has been told that it was not.
    arrived: Vec<bool>,
    /// What nothing answered to yet: those of the item at hand, and those of earlier ones.
    waiting: Vec<Waiting<'db>>,
    unanswered: Vec<Waiting<'db>>,
    /// A line may point at a set or a scene, though they are no pieces.
    sets: FxHashSet<&'db str>,
    titles: FxHashSet<&'db str>,
    echoes: FxHashSet<&'db str>,
    /// Names that are unknown only because of a fault that has been told.
    excused: FxHashSet<&'db str>,
    item: usize,
}

struct Waiting<'db> {
    mention: &'db Mention,
    start: TextSize,
    /// How many pieces had been placed.
    placed: usize,
    /// Its line is an action, whose subject needs a name in the cast.
    acts: bool,
    /// It is what brings the piece in, so it may come before the line that places it.
    enters: bool,
}

impl<'a, 'db> References<'a, 'db> {
    pub fn new(cast: &'a Cast<'db>, bestiary: &'db Bestiary, items: usize) -> Self {
        Self {
            cast,
            bestiary,
            names: Names::for_items(items),
            referents: Vec::new(),
            arrived: vec![false; cast.members.len()],
            waiting: Vec::new(),
            unanswered: Vec::new(),
            sets: FxHashSet::default(),
            titles: FxHashSet::default(),
            echoes: FxHashSet::default(),
            excused: FxHashSet::default(),
            item: 0,
        }
    }

    pub fn admit_set(&mut self, key: &'db str) {
        self.sets.extend([key, without_article(key)]);
    }

    pub fn admit_title(&mut self, key: &'db str) {
        self.titles.extend([key, without_article(key)]);
    }

    /// A motif answers to each of its words, as a text does.
    pub fn admit_echo(&mut self, key: &'db str, is_motif: bool) {
        self.echoes.extend([key, without_article(key)]);
        self.echoes.extend(written_words(key).filter(|_| is_motif));
    }

    pub fn excuse(&mut self, keys: &'db [String]) {
        self.excused.extend(keys.iter().map(String::as_str));
    }

    pub fn label(&self, piece: usize) -> &'db Label {
        self.names.pieces[piece].label
    }

    /// Whether a `python:` line drew a member with a piece that the bestiary lacks.
    pub fn is_misdrawn(&self, member: usize) -> bool {
        self.arrived[member] && self.cast.members[member].piece.is_none()
    }

    /// What answers to a name now, with nothing said.
    pub fn peek(&self, mention: &Mention) -> Option<Referent> {
        self.names.resolve(self.cast, mention, self.item).map(|found| found.referent)
    }

    /// Resolves a line's names and places its pieces. Returns its subject, which for a placing line
    /// is what it places, and its object.
    pub fn step(&mut self, step: &'db Step, item: usize, report: &mut Report) -> (Option<Referent>, Option<Referent>) {
        self.item = item;
        for mention in &step.others {
            self.mention(mention, &Deed::None, report);
        }
        let mut subject = step.subject.as_ref().and_then(|mention| self.mention(mention, &step.deed, report));
        let object = step.object.as_ref().and_then(|mention| self.mention(mention, &Deed::None, report));
        for label in &step.labels {
            let member = self.cast.drawn_by(&label.name.key).filter(|_| label.rank == Rank::Drawing);
            if let Some(member) = self.cast.drawn_by(&label.name.key).filter(|_| label.kind == "python") {
                self.arrived[member] = true;
            }
            let referent = match member {
                Some(member) => Referent::Member(member),
                None => Referent::Piece(self.names.place(label, item, report.start)),
            };
            self.referents.push((report.start + label.name.range.start(), referent));
            subject.get_or_insert(referent);
        }
        (subject, object)
    }

    fn mention(&mut self, mention: &'db Mention, deed: &Deed, report: &mut Report) -> Option<Referent> {
        let enters = matches!(deed, Deed::Move { verb: "entra", .. });
        let Some(Found { referent, rival }) = self.names.resolve(self.cast, mention, self.item) else {
            let (placed, acts) = (self.names.pieces.len(), matches!(deed, Deed::Act { .. }));
            self.waiting.push(Waiting { mention, start: report.start, placed, acts, enters });
            return None;
        };
        match (referent, rival) {
            (Referent::Piece(piece), Some(rival)) if !matches!(mention.need, Need::Optional | Need::Echo) => {
                self.tie(&mention.name, rival, piece, report);
                return None;
            }
            (Referent::Member(member), _) if mention.need == Need::Subject => {
                if let Some(piece) = self.cast.members[member].piece
                    && !std::mem::replace(&mut self.arrived[member], true)
                    && !enters
                {
                    report.add(not_on_table(report.locale, &mention.name, &piece.drawing.name));
                }
            }
            _ => {}
        }
        self.referents.push((report.start + mention.name.range.start(), referent));
        Some(referent)
    }

    /// A name may find its piece further down its own clip.
    pub fn close_item(&mut self, item: usize, report: &mut Report) {
        for waiting in std::mem::take(&mut self.waiting) {
            let mention = waiting.mention;
            match self.names.resolve(self.cast, mention, item).filter(|_| self.names.pieces.len() > waiting.placed) {
                Some(found) => {
                    self.referents.push((waiting.start + mention.name.range.start(), found.referent));
                    if !waiting.enters {
                        self.too_early(mention, found.referent, report);
                    }
                }
                None if matches!(mention.need, Need::Optional | Need::Place) => {}
                None => self.unanswered.push(waiting),
            }
        }
    }

    /// Returns the names that resolved, and those that only a later piece answers to.
    pub fn finish(self, beats: usize, report: &mut Report) -> (Referents, Referents) {
        let (mut guessed, mut foreseen) = (0, Vec::new());
        for waiting in &self.unanswered {
            let mention @ Mention { name, need, .. } = waiting.mention;
            report.start = waiting.start;
            let is_ordinal = || {
                name.key.strip_prefix('b').and_then(|n| n.parse().ok()).is_some_and(|n: usize| (1..=beats).contains(&n))
            };
            let is_admitted = match need {
                Need::Subject | Need::Marked => false,
                Need::Echo => self.echoes.contains(name.key.as_str()) || is_ordinal(),
                _ => self.sets.contains(name.key.as_str()) || self.titles.contains(name.key.as_str()),
            };
            let later = self.names.resolve(self.cast, mention, usize::MAX);
            foreseen.extend(later.as_ref().map(|found| (waiting.start + name.range.start(), found.referent)));
            match (later, self.bestiary.find(&name.key)) {
                _ if is_admitted || self.excused.contains(name.key.as_str()) => {}
                (Some(found), _) => self.too_early(mention, found.referent, report),
                (None, Some(_)) if matches!(need, Need::Eventually | Need::Echo) => {}
                (None, Some(piece)) if waiting.acts => nameless_actor(name, &piece.drawing.name, report),
                (None, Some(piece)) => report.add(not_on_table(report.locale, name, &piece.drawing.name)),
                (None, None) if let Some(start) = mention.event_at => {
                    report.add(unmarked_event(report.locale, name, start))
                }
                (None, None) if *need == Need::Subject && self.sets.contains(name.key.as_str()) => {
                    report.add(not_a_piece(report.locale, name));
                }
                (None, None) if let Some(piece) = self.latest_of_kind(waiting) => {
                    report.add(named_by_kind(report.locale, mention, piece));
                }
                (None, None) => {
                    guessed += 1;
                    let candidates = if guessed <= MOST_GUESSED { self.candidates(waiting) } else { Vec::new() };
                    report.add(guessing(
                        unknown(report.locale, mention),
                        report.locale,
                        name,
                        candidates.iter().map(String::as_str),
                    ));
                }
            }
        }
        (self.referents, foreseen)
    }

    /// The piece that `la foto` or `el sello` would mean to a reader.
    fn latest_of_kind(&self, waiting: &Waiting<'_>) -> Option<&'db Label> {
        let name = Some(&waiting.mention.name).filter(|name| !name.quoted)?;
        let latest = self.names.pieces[..waiting.placed].iter().rev().take(MOST_CANDIDATES);
        latest.map(|piece| piece.label).find(|label| label.kind == name.key && !label.name.text.contains(['«', '»']))
    }

    fn too_early(&self, mention: &Mention, referent: Referent, report: &mut Report) {
        let Referent::Piece(piece) = referent else { return };
        if !matches!(mention.need, Need::Subject | Need::Marked | Need::Required | Need::Expected) {
            return;
        }
        let (locale, text) = (report.locale, &mention.name.text);
        let message = say!(locale, "«{text}» todavía no está en la mesa", "«{text}» is not on the table yet");
        let help = say!(
            locale,
            "Las líneas ocurren en el orden en que se escriben. Pon la pieza antes de nombrarla: primero `pon: cartulina «SOL»` y luego `el sol sube`.",
            "Lines happen in the order they are written. Place the piece before naming it: first `pon: cartulina «SOL»`, then `el sol sube`.",
        );
        let placed = say!(locale, "se pone aquí", "it is placed here");
        report.add_with(fault("W118", mention.name.range, message, help), self.names.pieces[piece].range, placed);
    }

    fn tie(&self, name: &Name, first: usize, second: usize, report: &mut Report) {
        let (locale, text) = (report.locale, &name.text);
        let pieces = [first, second].map(|piece| &self.names.pieces[piece]);
        let [one, other] = pieces.map(|piece| &piece.label.name.text);
        let message = if one == other {
            say!(locale, "hay dos piezas que responden a «{text}»", "two pieces answer to «{text}»")
        } else {
            say!(locale, "«{text}» puede ser «{one}» o «{other}»", "«{text}» could be «{one}» or «{other}»")
        };
        let help = say!(
            locale,
            "Las dos se ponen en el mismo clip y ninguna gana. Nombra la pieza por su texto entero, o dale un nombre propio: `pon: cartulina «SÍ» · id primera`.",
            "Both are placed in one clip, and neither wins. Name the piece by its whole text, or give it a name of its own: `pon: cartulina «SÍ» · id primera`.",
        );
        let mut diagnostic = fault("E020", name.range, message, help).shifted(report.start);
        for piece in pieces {
            let whole = &piece.label.name.text;
            diagnostic.related.push(Related::here(piece.range, say!(locale, "una de ellas", "one of them")));
            let written = if name.quoted { format!("«{whole}»") } else { whole.to_lowercase() };
            if one != other && !whole.contains(['«', '»']) && (name.quoted || is_plain_name(whole)) {
                diagnostic.fixes.push(change_written(locale, name.range + report.start, whole, written));
            }
        }
        report.diagnostics.push(diagnostic);
    }

    /// The latest pieces and the cast, each as it could be written in the name's place.
    fn candidates(&self, waiting: &Waiting<'_>) -> Vec<String> {
        let Mention { name, need, .. } = waiting.mention;
        let placed =
            if matches!(need, Need::Echo | Need::Eventually) { self.names.pieces.len() } else { waiting.placed };
        let mut candidates = Vec::new();
        for label in self.names.pieces[..placed].iter().rev().take(MOST_CANDIDATES).map(|piece| piece.label) {
            let text = label.name.text.as_str();
            let whole =
                Some(text).filter(|text| if name.quoted { !text.contains(['«', '»']) } else { is_plain_name(text) });
            let words = written_words(text).filter(|word| word.len() > 2).take(MOST_CANDIDATES);
            let lower = !name.quoted && name.text.chars().any(char::is_lowercase);
            candidates.extend(
                whole.into_iter().chain(words).map(|text| if lower { text.to_lowercase() } else { text.to_owned() }),
            );
        }
        if *need != Need::Marked {
            candidates.extend(self.cast.members.iter().take(MOST_CANDIDATES).map(|member| member.name.text.clone()));
        }
        if *need == Need::Echo {
            let mut echoes: Vec<&str> = self.echoes.iter().copied().collect();
            echoes.sort_unstable();
            candidates.extend(echoes.into_iter().map(str::to_owned));
        }
        if *need == Need::Expected && !name.quoted {
            let places = ["LUGAR", "LADO"].into_iter().flat_map(|list| vocabulary(list).spellings());
            candidates.extend(places.map(str::to_owned));
        }
        candidates
    }
}

pub fn without_article(key: &str) -> &str {
    key.split_once(' ').filter(|(first, _)| is_article(first)).map_or(key, |(_, rest)| rest)
}

/// Whether a text can be written as a name without quotes.
fn is_plain_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c == ' ' || c == '_') && text.split(' ').count() <= 3
}
