//! An item's tokens by position, for what must be read from them where the tree has holes.

use retablo_base::{TextRange, TextSize};

use super::{Kind, Parsed, Role, Token, TypeSlot};

/// How far back a bracket is looked for, which keeps a huge broken statement from costing its square.
const LONGEST_STATEMENT: usize = 2048;
/// As in `color.set.a`, or `part.outputs.name`.
const LONGEST_PATH: usize = 3;

/// Past either end there is only [`Kind::End`], whose text is empty.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub text: &'a str,
    all: &'a [(Token, Role)],
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, parsed: &'a Parsed) -> Self {
        Self { text, all: &parsed.tokens }
    }

    pub fn len(self) -> usize {
        self.all.len()
    }

    /// The first that starts at `offset` or later.
    pub fn from(self, offset: TextSize) -> usize {
        self.all.partition_point(|(token, _)| token.range.start() < offset)
    }

    pub fn kind(self, at: usize) -> Kind {
        self.all.get(at).map_or(Kind::End, |(token, _)| token.kind)
    }

    pub fn role(self, at: usize) -> Role {
        self.all.get(at).map_or(Role::Other, |&(_, role)| role)
    }

    pub fn range(self, at: usize) -> TextRange {
        self.all.get(at).map_or(TextRange::empty(TextSize::of(self.text)), |(token, _)| token.range)
    }

    pub fn word(self, at: usize) -> &'a str {
        &self.text[self.range(at)]
    }

    pub fn before(self, at: usize, back: usize) -> &'a str {
        at.checked_sub(back).map_or("", |at| self.word(at))
    }

    /// The dotted name that ends with this word.
    pub fn path(self, at: usize) -> String {
        let owners = (1..LONGEST_PATH).take_while(|nth| self.before(at, 2 * nth - 1) == ".");
        owners.fold(self.word(at).to_owned(), |path, nth| format!("{}.{path}", self.before(at, 2 * nth)))
    }

    /// Whether this word names an argument.
    pub fn is_label(self, at: usize) -> bool {
        self.kind(at).is_word()
            && self.kind(at + 1) == Kind::Equals
            && self.role(at) != Role::Statement
            && matches!(self.before(at, 1), "(" | ",")
    }

    /// Whether this word is a type, or the start of one.
    pub fn is_type(self, at: usize) -> bool {
        let is_declaring = self.role(at + 1) == Role::Angle
            || self.kind(at + 1) == Kind::Name && (self.word(at) != "layer" || self.kind(at + 2) == Kind::Equals);
        match self.role(at) {
            Role::Type(slot) => slot.words().contains(&self.word(at)),
            Role::Statement => is_declaring && TypeSlot::Value.words().contains(&self.word(at)),
            _ => false,
        }
    }

    /// Whether no bracket of a value can stay open across this token.
    pub fn is_boundary(self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Semicolon | Kind::End) || matches!(self.role(at), Role::Statement | Role::Block)
    }

    /// The brackets of its statement that are open just before this token, innermost first.
    pub fn openers(self, at: usize) -> impl Iterator<Item = usize> {
        let mut depth = 0usize;
        (0..at).rev().take(LONGEST_STATEMENT).take_while(move |&at| !self.is_boundary(at)).filter(move |&at| {
            let is_open = depth == 0 && self.kind(at).is_opener();
            depth = (depth + usize::from(self.kind(at).is_closer())).saturating_sub(self.kind(at).is_opener().into());
            is_open
        })
    }

    /// The tokens between the commas of a bracket, up to its closer or the end of its statement.
    pub fn separated(self, opener: usize) -> Vec<std::ops::Range<usize>> {
        let (mut pieces, mut start, mut depth) = (Vec::new(), opener + 1, 0usize);
        for at in opener + 1.. {
            let kind = self.kind(at);
            let is_over = self.is_boundary(at) || depth == 0 && kind.is_closer() || at - opener > LONGEST_STATEMENT;
            if is_over || depth == 0 && kind == Kind::Comma {
                pieces.push(start..at);
                start = at + 1;
            }
            if is_over {
                break;
            }
            depth = depth + usize::from(kind.is_opener()) - usize::from(kind.is_closer());
        }
        pieces
    }

    /// Each opening bracket, with its closer if it has one.
    pub fn brackets(self) -> Vec<(usize, Option<usize>)> {
        let mut pairs: Vec<(usize, Option<usize>)> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for at in 0..self.len() {
            if self.is_boundary(at) {
                while open.pop_if(|pair| self.role(pairs[*pair].0) != Role::Block).is_some() {}
            }
            if self.kind(at).is_opener() {
                open.push(pairs.len());
                pairs.push((at, None));
            } else if self.kind(at).is_closer() {
                let is_block = self.role(at) == Role::Block;
                let partner = open.pop_if(|pair| (self.role(pairs[*pair].0) == Role::Block) == is_block);
                partner.into_iter().for_each(|pair| pairs[pair].1 = Some(at));
            }
        }
        pairs
    }
}
