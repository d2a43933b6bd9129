//! What each word of an item stands for. The checker says; where a syntax error hid a word from
//! it, the word is looked up as it would be once the error is mended.

use retablo_base::{Access, Db, File, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::check::{Checked, Target, check};
use crate::items::{Item, Placed, items, parse};
use crate::syntax::ast::Declaration;
use crate::syntax::{Kind, Role, Tokens};
use crate::types::Type;
use crate::{scope, spec};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occurrence {
    pub named: Named,
    pub access: Access,
    /// Of the value, or of the call's result.
    pub ty: Type,
}

/// The word itself is the name, in each case that needs one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    Asset,
    /// The entry of this file or of a part.
    Draw(File),
    Local(usize),
    /// An input, an output, a palette or a constant of this file or of a part.
    Global(File),
    Helper,
    Part,
    /// An argument's name, with the range of the helper's.
    Label(TextRange),
    /// One of the words of a builtin's name.
    Builtin,
    /// An argument of a builtin or of a method.
    BuiltinLabel,
    /// By its key in `spec/ips/words.toml`.
    Word(&'static str),
}

impl Named {
    /// Whether the language gives it, and not the author.
    pub fn is_given(self) -> bool {
        matches!(self, Self::Builtin | Self::BuiltinLabel | Self::Word(_))
    }
}

/// One item, with its tokens and what they name. Tokens go by their position in the item.
#[derive(Clone, Copy)]
pub struct Names<'db> {
    pub db: &'db dyn Db,
    pub file: File,
    pub placed: Placed<'db>,
    pub tokens: Tokens<'db>,
    occurrences: &'db [Option<Occurrence>],
}

impl<'db> Names<'db> {
    pub fn new(db: &'db dyn Db, file: File, placed: Placed<'db>) -> Self {
        let tokens = Tokens::new(placed.item.text(db), parse(db, placed.item));
        let all = &items(db, file).placed;
        resolve_nth(db, file, all.partition_point(|other| other.range.start() < placed.range.start()));
        Self { db, file, placed, tokens, occurrences: occurrences(db, file, placed.item) }
    }

    pub fn of_file(db: &'db dyn Db, file: File) -> impl Iterator<Item = Self> {
        items(db, file).placed.iter().map(move |&placed| Self::new(db, file, placed))
    }

    /// The word or literal that touches the cursor, or else any token that does.
    pub fn at(db: &'db dyn Db, file: File, cursor: TextSize) -> Option<(Self, usize)> {
        let touched = items(db, file).placed.iter().filter(|placed| placed.range.contains_inclusive(cursor));
        let candidates = touched.map(|&placed| Self::new(db, file, placed)).flat_map(|names| {
            let next = names.tokens.from(cursor - names.placed.range.start());
            (next.saturating_sub(1)..names.tokens.len().min(next + 1)).map(move |at| (names, at))
        });
        candidates.filter(|(names, at)| names.range(*at).contains_inclusive(cursor)).max_by_key(|(names, at)| {
            let kind = names.tokens.kind(*at);
            (kind.is_word(), kind.ends_operand() && !kind.is_closer())
        })
    }

    pub fn get(&self, at: usize) -> Option<Occurrence> {
        *self.occurrences.get(at)?
    }

    pub fn named(&self, at: usize) -> Option<Named> {
        Some(self.get(at)?.named)
    }

    /// In the file.
    pub fn range(&self, at: usize) -> TextRange {
        self.tokens.range(at) + self.placed.range.start()
    }

    pub fn declaration(&self) -> &'db Declaration {
        &parse(self.db, self.placed.item).declaration
    }

    pub fn checked(&self) -> &'db Checked {
        check(self.db, self.file, self.placed.item)
    }
}

/// Salsa keeps for good the arguments of a query that is first called from outside any other. Those
/// of [`occurrences`] are new at each edit, and these are not.
#[salsa::tracked]
fn resolve_nth(db: &dyn Db, file: File, index: usize) {
    if let Some(placed) = items(db, file).placed.get(index) {
        occurrences(db, file, placed.item);
    }
}

#[salsa::tracked]
fn occurrences<'db>(db: &'db dyn Db, file: File, item: Item<'db>) -> Vec<Option<Occurrence>> {
    let (parsed, checked) = (parse(db, item), check(db, file, item));
    let tokens = Tokens::new(item.text(db), parsed);
    let locals = checked.locals.iter().enumerate().rev().map(|(slot, local)| (&tokens.text[local.name], slot));
    let resolver = Resolver { db, file, tokens, checked, slots: locals.collect() };
    let mut found = vec![None; tokens.len()];
    for reference in &checked.references {
        let (first, end) = (tokens.from(reference.range.start()), tokens.from(reference.range.end()));
        for (at, found) in (first..).zip(&mut found[first..end]) {
            *found = tokens.kind(at).is_word().then(|| (resolver.told(at, reference.target), reference.ty));
        }
    }
    let own = parsed.declaration.name().map(|name| tokens.from(name.start()));
    let own = own.filter(|&at| Some(tokens.range(at)) == parsed.declaration.name());
    if let Some(at) = own {
        let named = match &parsed.declaration {
            Declaration::Header { .. } => Named::Asset,
            Declaration::Import { .. } => Named::Part,
            Declaration::Function(function) if function.is_draw => Named::Draw(file),
            Declaration::Function(_) => Named::Helper,
            _ => Named::Global(file),
        };
        found[at] = Some((named, Type::Unknown));
    }
    let occurrence = |(at, found): (usize, Option<(Named, Type)>)| {
        let (named, ty) = found.or_else(|| resolver.guessed(at))?;
        let access = match named {
            _ if own == Some(at) => Access::Declaration,
            Named::Local(slot) if checked.locals[slot].name == tokens.range(at) => Access::Declaration,
            Named::Local(_) | Named::Global(_) if tokens.word(at + 1) == "=" => Access::Write,
            Named::Local(_) if tokens.role(at) == Role::Declared => Access::Write,
            _ => Access::Read,
        };
        Some(Occurrence { named, access, ty })
    };
    found.into_iter().enumerate().map(occurrence).collect()
}

struct Resolver<'db> {
    db: &'db dyn Db,
    file: File,
    tokens: Tokens<'db>,
    checked: &'db Checked,
    slots: FxHashMap<&'db str, usize>,
}

impl Resolver<'_> {
    fn told(&self, at: usize, target: Target) -> Named {
        match target {
            Target::Local(slot) => Named::Local(slot),
            Target::Global(file) => Named::Global(file),
            Target::Helper => Named::Helper,
            Target::Part => Named::Part,
            Target::Builtin(_) => Named::Builtin,
            Target::Parameter(callee) => {
                let first = self.tokens.from(callee.start());
                if self.is_helper(first) { Named::Label(callee) } else { Named::BuiltinLabel }
            }
            Target::Word(".draw") => self.part_before(at, 2).map_or(Named::Word(".draw"), Named::Draw),
            Target::Word(key) => Named::Word(key),
        }
    }

    fn is_helper(&self, at: usize) -> bool {
        let word = self.tokens.word(at);
        self.tokens.before(at, 1) != "."
            && self.tokens.kind(at + 1) == Kind::OpenParen
            && scope::symbol(self.db, self.file, word).helper.is_some()
            && !spec::outranks_helper(word)
    }

    fn part_before(&self, at: usize, back: usize) -> Option<File> {
        scope::symbol(self.db, self.file, self.tokens.before(at, back)).part?
    }

    fn guessed(&self, at: usize) -> Option<(Named, Type)> {
        let tokens = self.tokens;
        let is_free = matches!(tokens.role(at), Role::Other | Role::Operand | Role::Statement | Role::Member);
        if tokens.kind(at) != Kind::Name || !is_free || tokens.is_type(at) {
            return None;
        }
        let (word, next) = (tokens.word(at), tokens.word(at + 1));
        let symbol = || scope::symbol(self.db, self.file, word);
        let named = match (tokens.before(at, 1), next) {
            (".", _) if word == "draw" => Named::Draw(self.part_before(at, 2)?),
            (".", _) if tokens.before(at, 2) == "outputs" => Named::Global(self.part_before(at, 4)?),
            (".", "(") if spec::builtin(&tokens.path(at)).is_some() => Named::Builtin,
            (".", _) => return None,
            (_, "=") if tokens.is_label(at) => self.guessed_label(at)?,
            (_, "(") if self.is_helper(at) => Named::Helper,
            (_, "(") => spec::builtin(word).map(|_| Named::Builtin)?,
            (_, ".") if spec::starts_builtin(&tokens.path(at + 2)) => Named::Builtin,
            (_, ".") if symbol().part.is_some() && matches!(tokens.word(at + 2), "draw" | "outputs") => Named::Part,
            _ if word == "seed" => return Some((Named::Word("seed"), Type::I32)),
            _ => match self.slots.get(word) {
                Some(&slot) => return Some((Named::Local(slot), self.checked.locals[slot].ty)),
                None if symbol().value.is_some() => Named::Global(self.file),
                None if symbol().part.is_some() => Named::Part,
                None => symbol().helper.as_ref().map(|_| Named::Helper)?,
            },
        };
        Some((named, Type::Unknown))
    }

    fn guessed_label(&self, at: usize) -> Option<Named> {
        let callee = self.tokens.openers(at).next()?.checked_sub(1)?;
        if self.is_helper(callee) {
            return Some(Named::Label(self.tokens.range(callee)));
        }
        self.part_before(callee, 2).filter(|_| self.tokens.word(callee) == "draw").map(Named::Global)
    }
}
