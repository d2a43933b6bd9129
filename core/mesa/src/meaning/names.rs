//! Which piece answers to a name (§7.3): the best level wins, then the latest clip.

use retablo_base::{TextRange, TextSize};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cast::Cast;
use super::report::Name;
use super::words::{find, written_words};
use crate::syntax::{Part, Phrase, Role, is_article};
use crate::text::{fold_word, is_letter, normalize};

/// How many pieces of one clip are compared in search of a tie.
const MOST_RIVALS: usize = 64;
/// How many of the latest pieces that hold a phrase's rarest word are searched for the phrase.
const MOST_SEARCHED: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// An index into the cast, puppets included.
    Member(usize),
    /// The n-th piece that the pliego places.
    Piece(usize),
}

/// A name that should refer to something.
#[derive(Debug, PartialEq)]
pub struct Mention {
    pub name: Name,
    pub need: Need,
    /// Where its line starts, if with a `>` there it would be an event: `la cámara sube`.
    pub event_at: Option<TextSize>,
    pub text: Text,
    /// The article before it, which tells `el cura` from `la cura`.
    pub article: Option<String>,
    /// Its verb is one that only letters do.
    pub wants_sign: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// These three are errors if nothing answers.
    Subject,
    Marked,
    Required,
    /// A warning if nothing answers, or nothing yet.
    Expected,
    /// A warning only if nothing in the whole pliego answers.
    Eventually,
    /// As `Eventually`, but an error, and a beat or a motif will do.
    Echo,
    /// `el borde`, `el suelo`: a place, unless a piece is called exactly that.
    Place,
    /// Nothing need answer, so a word within a text counts only in its own clip.
    Optional,
}

/// What a placed piece answers to.
#[derive(Debug, PartialEq)]
pub struct Label {
    pub name: Name,
    pub rank: Rank,
    /// Normalized.
    pub id: Option<String>,
    /// It falls when it is let go.
    pub heavy: bool,
    /// The normalized word that places it: `cartulina`, `foto`, `letra`.
    pub kind: String,
    pub text: Text,
    /// Equal for identical lines, and for two calls of one drawing.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    /// A bestiary name.
    Drawing,
    Text,
    /// A photograph's name or a chart's data, which answer only when nothing else does.
    Other,
}

/// Words as hashes, so that the pass over the film compares no strings.
#[derive(Debug, PartialEq)]
pub struct Text {
    words: Vec<u64>,
    /// Of all the words but a leading article.
    whole: u64,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let folded: Vec<String> = written_words(text).map(fold_word).collect();
        let bare = match folded.split_first() {
            Some((first, rest)) if !rest.is_empty() && is_article(first) => rest,
            _ => &folded,
        };
        let whole = if bare.is_empty() { hash(text.trim()) } else { hash(&bare.join(" ")) };
        Self { words: folded.iter().map(|word| hash(word)).collect(), whole }
    }
}

/// The words that spaces part, so that `3,14` is one and holds no `14`.
fn spaced_words(text: &str) -> Vec<&str> {
    text.split_whitespace().map(|word| word.trim_matches(|c| !is_letter(c))).filter(|word| !word.is_empty()).collect()
}

/// 64-bit FNV-1a.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

impl Mention {
    pub fn new(part: &Part, need: Need) -> Self {
        Self::named(part.into(), need)
    }

    pub fn named(name: Name, need: Need) -> Self {
        Self { text: Text::new(&name.text), name, need, event_at: None, article: None, wants_sign: false }
    }
}

impl Label {
    /// `at` is the part that stands for the piece, by which the IR finds it again.
    pub fn new(body: &Phrase, at: &Part, text: &str, rank: Rank) -> Self {
        let line: Vec<&str> =
            body.parts.iter().filter(|part| part.role != Role::Mark).map(|part| part.value.as_str()).collect();
        let name = Name { text: text.to_owned(), key: normalize(text), ..at.into() };
        let fingerprint =
            if rank == Rank::Drawing { hash(&name.key) } else { hash(&format!("{} {text}", line.join(" "))) };
        let id = (rank == Rank::Drawing).then(|| name.key.clone());
        let kind = body.word("TIPO_PIEZA").or(body.part(Role::Keyword)).map_or("", |kind| &kind.value);
        let kind = written_words(kind).next().unwrap_or_default().to_owned();
        Self { name, rank, id, heavy: false, kind, text: Text::new(text), fingerprint }
    }

    /// The name that it answers to, whatever its article, accents or case.
    pub fn whole(&self) -> u64 {
        self.text.whole
    }

    /// How well it fits a name that several pieces of one clip answer to. Greater is better.
    fn fit(&self, mention: &Mention) -> [bool; 6] {
        let (own, asked) = (self.name.text.to_lowercase(), mention.name.text.to_lowercase());
        let (own_words, asked_words): (Vec<_>, Vec<_>) =
            (written_words(&own).collect(), written_words(&asked).collect());
        let (first, rest) = own_words.split_first().map_or(("", &[][..]), |(first, rest)| (*first, rest));
        [
            mention.wants_sign && self.kind == "letra",
            self.name.text == mention.name.text,
            find(&own_words, &asked_words).is_some(),
            find(&spaced_words(&own), &spaced_words(&asked)).is_some(),
            rest.len() == asked_words.len() && mention.article.as_deref() == Some(first),
            own == asked || (rest.len() == asked_words.len() && matches!(first, "un" | "una" | "unos" | "unas")),
        ]
    }
}

pub struct Found {
    pub referent: Referent,
    /// Another piece that answers as well.
    pub rival: Option<usize>,
}

pub struct Entry<'db> {
    pub label: &'db Label,
    /// The label's range in the file.
    pub range: TextRange,
    clip: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    Id,
    Whole,
    Word,
}

/// The pieces placed so far.
pub struct Names<'db> {
    pub pieces: Vec<Entry<'db>>,
    /// For each key, its newest link and how many it has. Chains spare an allocation for each word.
    heads: FxHashMap<(Level, u64), (u32, u32)>,
    /// A piece, and the link before it under the same key.
    links: Vec<(u32, Option<u32>)>,
}

impl<'db> Names<'db> {
    /// With room for the pieces of so many ordinary items, since growing the table costs as much as filling it.
    pub fn for_items(count: usize) -> Self {
        let heads = FxHashMap::with_capacity_and_hasher(count * 2, FxBuildHasher);
        Self { pieces: Vec::with_capacity(count * 2), heads, links: Vec::with_capacity(count * 8) }
    }

    pub fn place(&mut self, label: &'db Label, clip: usize, start: TextSize) -> usize {
        let piece = self.pieces.len();
        self.pieces.push(Entry { label, range: label.name.range + start, clip });
        if let Some(id) = &label.id {
            self.link((Level::Id, hash(id)), piece);
        }
        if label.rank == Rank::Text {
            self.link((Level::Whole, label.text.whole), piece);
        }
        for &word in &label.text.words {
            self.link((Level::Word, word), piece);
        }
        piece
    }

    pub fn resolve(&self, cast: &Cast<'_>, mention: &Mention, clip: usize) -> Option<Found> {
        let (name, text) = (&mention.name, &mention.text);
        let member = |index| Found { referent: Referent::Member(index), rival: None };
        let whole = || self.latest((Level::Whole, text.whole), mention, |_| true);
        let within = |accepts: &dyn Fn(&Entry<'_>) -> bool| {
            let rarest =
                text.words.iter().min_by_key(|&&word| self.heads.get(&(Level::Word, word)).map(|head| head.1))?;
            self.latest((Level::Word, *rarest), mention, |entry| {
                accepts(entry) && find(&entry.label.text.words, &text.words).is_some()
            })
        };
        let is_text = |entry: &Entry<'_>| entry.label.rank == Rank::Text;
        let is_here =
            |found: &Found| matches!(found.referent, Referent::Piece(piece) if self.pieces[piece].clip == clip);
        // A mark is for what its own clip shows, and a quotation for a text before anything else.
        let preferred = match mention.need {
            Need::Marked => whole().filter(is_here).or_else(|| within(&is_text).filter(is_here)).or_else(whole),
            _ if name.quoted => whole(),
            _ => None,
        };
        let exact = preferred
            .filter(|found| found.rival.is_none())
            .or_else(|| cast.named(name).map(member))
            .or_else(|| self.latest((Level::Id, hash(&name.key)), mention, |_| true))
            .or_else(|| cast.aliased(name).map(member))
            .or_else(whole);
        if mention.need == Need::Place {
            return exact.filter(|found| found.rival.is_none());
        }
        if mention.need == Need::Optional {
            return exact.or_else(|| within(&|_| true).filter(is_here));
        }
        let last_resort =
            || within(&|_| true).or_else(|| self.symbol(mention, clip)).map(|found| Found { rival: None, ..found });
        exact.or_else(|| within(&is_text)).or_else(last_resort)
    }

    /// A text with no words, such as `«%»`, is looked for in its own clip as it stands.
    fn symbol(&self, mention: &Mention, clip: usize) -> Option<Found> {
        let here = self.pieces.iter().enumerate().rev().take_while(|(_, entry)| entry.clip == clip).take(MOST_RIVALS);
        let mut holding = here
            .filter(|(_, entry)| mention.text.words.is_empty() && entry.label.name.text.contains(&mention.name.text));
        holding.next().map(|(piece, _)| Found { referent: Referent::Piece(piece), rival: None })
    }

    fn link(&mut self, key: (Level, u64), piece: usize) {
        let link = self.links.len() as u32;
        let mut previous = None;
        let head = self.heads.entry(key).and_modify(|head| previous = Some(head.0)).or_default();
        *head = (link, head.1 + 1);
        self.links.push((piece as u32, previous));
    }

    /// Of the latest clip that has any under a key, the last of those that fit best.
    fn latest(&self, key: (Level, u64), mention: &Mention, accepts: impl Fn(&Entry<'_>) -> bool) -> Option<Found> {
        let links = std::iter::successors(Some(self.heads.get(&key)?.0), |&link| self.links[link as usize].1);
        let mut chain = links.map(|link| self.links[link as usize].0 as usize).take(MOST_SEARCHED);
        let newest = chain.find(|&piece| accepts(&self.pieces[piece]))?;
        let same_clip =
            chain.take(MOST_RIVALS).take_while(|&piece| self.pieces[piece].clip == self.pieces[newest].clip);
        let mut others = same_clip.filter(|&piece| accepts(&self.pieces[piece])).peekable();
        if others.peek().is_none() {
            return Some(Found { referent: Referent::Piece(newest), rival: None });
        }
        let fits: Vec<_> =
            [newest].into_iter().chain(others).map(|piece| (self.pieces[piece].label.fit(mention), piece)).collect();
        let best = fits.iter().map(|(fit, _)| *fit).max()?;
        let mut tied = fits.into_iter().filter(|(fit, _)| *fit == best).map(|(_, piece)| piece);
        let piece = tied.next()?;
        let rival = tied.find(|&other| self.pieces[other].label.fingerprint != self.pieces[piece].label.fingerprint);
        Some(Found { referent: Referent::Piece(piece), rival })
    }
}
