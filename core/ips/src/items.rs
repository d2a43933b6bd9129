//! A file as items, each interned by its text, and what each declares.

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, TextRange, TextSize};

use crate::syntax::ast::Declaration;
use crate::syntax::{self, ItemKind, Kind, Parsed, Role, Token};
use crate::types::{InputType, OutputType, Type};
use crate::{paragraphs, spec};

#[salsa::interned(debug)]
pub struct Item<'db> {
    #[returns(copy)]
    pub kind: ItemKind,
    #[returns(deref)]
    pub text: String,
}

#[derive(PartialEq, salsa::SalsaValue)]
pub struct Items<'db> {
    pub placed: Vec<Placed<'db>>,
    /// What is wrong between and around them.
    pub diagnostics: Vec<Diagnostic>,
    /// The whole file's, without comments, so that explaining an error need not read it again.
    pub tokens: Vec<Token>,
}

#[derive(Clone, Copy, PartialEq, salsa::SalsaValue)]
pub struct Placed<'db> {
    pub item: Item<'db>,
    pub range: TextRange,
}

impl<'db> Items<'db> {
    pub fn at(&self, cursor: TextSize) -> Option<Placed<'db>> {
        self.placed.iter().rfind(|placed| placed.range.contains_inclusive(cursor)).copied()
    }
}

impl Placed<'_> {
    /// From its first token to its last, in the file.
    pub fn whole(self, db: &dyn Db) -> TextRange {
        let first = parse(db, self.item).tokens.first().map(|(token, _)| token.range.start());
        TextRange::new(self.range.start() + first.unwrap_or_default(), self.range.end())
    }

    /// Its name, or else its first word, in the file.
    pub fn name_range(self, db: &dyn Db) -> TextRange {
        let parsed = parse(db, self.item);
        let first = parsed.tokens.first().map(|(token, _)| token.range);
        parsed.declaration.name().or(first).unwrap_or_default() + self.range.start()
    }
}

#[salsa::tracked]
pub fn items(db: &dyn Db, file: File) -> Items<'_> {
    let text = file.text(db);
    let layout = syntax::split(text, paragraphs::tokens(db, text));
    let placed =
        layout.items.into_iter().map(|(kind, range)| Placed { item: Item::new(db, kind, &text[range]), range });
    Items { placed: placed.collect(), diagnostics: layout.diagnostics, tokens: layout.tokens }
}

#[salsa::tracked]
pub fn parse<'db>(db: &'db dyn Db, item: Item<'db>) -> Parsed {
    db.unwind_if_revision_cancelled();
    db.weigh(item.text(db));
    syntax::parse(item.kind(db), item.text(db))
}

/// What other items can know of one. It holds no span, so an edit to a body leaves it equal.
#[derive(Debug, PartialEq, Eq)]
pub struct Summary {
    pub name: String,
    pub declares: Declares,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Declares {
    Part {
        path: Option<String>,
    },
    Asset,
    Size,
    Origin,
    Input(Option<InputType>),
    Output(OutputType),
    Palette {
        mentions: Vec<String>,
    },
    Constant {
        ty: Type,
        mentions: Vec<String>,
    },
    Draw,
    Helper(Arc<Signature>),
    /// A broken item, with the names that it may have been meant to declare.
    Unknown(Vec<String>),
}

impl Declares {
    /// As opposed to a helper or a part, which may share its name.
    pub fn is_value(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Output(_) | Self::Palette { .. } | Self::Constant { .. })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The parameters were read whole, so calls can be held to them.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

impl Signature {
    /// `name(x: i32) -> f32`
    pub fn written(&self, name: &str) -> String {
        let parameters: Vec<String> =
            self.parameters.iter().map(|Parameter { name, ty }| format!("{name}: {ty}")).collect();
        let result = if self.result == Type::Void { String::new() } else { format!(" -> {}", self.result) };
        format!("{name}({}){result}", parameters.join(", "))
    }
}

/// Every item's summary. An edit to a body leaves this equal, so nothing built on it is redone.
#[salsa::tracked]
pub fn summaries(db: &dyn Db, file: File) -> Vec<Arc<Summary>> {
    items(db, file).placed.iter().map(|placed| summary(db, placed.item).clone()).collect()
}

#[salsa::tracked]
pub fn summary<'db>(db: &'db dyn Db, item: Item<'db>) -> Arc<Summary> {
    let (text, parsed) = (item.text(db), parse(db, item));
    let declares = match &parsed.declaration {
        Declaration::Import { path, .. } => Declares::Part { path: path.as_ref().map(|(path, _)| path.clone()) },
        Declaration::Header { .. } => Declares::Asset,
        Declaration::Size(_) => Declares::Size,
        Declaration::Origin(_) => Declares::Origin,
        Declaration::Input { ty, .. } => Declares::Input(ty.map(|(ty, _)| ty)),
        Declaration::Output { ty, .. } => Declares::Output(*ty),
        Declaration::Palette { .. } => {
            Declares::Palette { mentions: mentions(text, parsed).map(|name| text[name].to_owned()).collect() }
        }
        Declaration::Constant { ty, .. } => {
            Declares::Constant { ty: *ty, mentions: mentions(text, parsed).map(|name| text[name].to_owned()).collect() }
        }
        Declaration::Function(function) if function.is_draw => Declares::Draw,
        Declaration::Function(function) => {
            let parameters =
                function.parameters.iter().map(|&(name, ty)| Parameter { name: text[name].to_owned(), ty });
            Declares::Helper(Arc::new(Signature {
                parameters: parameters.collect(),
                result: function.result,
                is_whole: function.is_callable,
            }))
        }
        Declaration::Broken => {
            let head = parsed
                .tokens
                .iter()
                .map(|(token, _)| token)
                .take_while(|token| !matches!(token.kind, Kind::Equals | Kind::OpenParen | Kind::OpenBrace));
            Declares::Unknown(
                head.filter(|token| token.kind == Kind::Name).map(|token| text[token.range].to_owned()).collect(),
            )
        }
    };
    Arc::new(Summary { name: parsed.declaration.name().map_or("", |name| &text[name]).to_owned(), declares })
}

/// The names that an initializer reads as values.
pub fn mentions<'a>(text: &'a str, parsed: &'a Parsed) -> impl Iterator<Item = TextRange> + 'a {
    let word = move |at: usize| parsed.tokens.get(at).map_or("", |(token, _)| &text[token.range]);
    let is_value = move |at: usize| match word(at + 1) {
        "=" | "(" => false,
        "." => !spec::starts_builtin(&format!("{}.{}", word(at), word(at + 2))),
        _ => true,
    };
    let operands = parsed
        .tokens
        .iter()
        .enumerate()
        .filter(|(_, (token, role))| (token.kind, *role) == (Kind::Name, Role::Operand));
    operands.filter(move |&(at, _)| is_value(at)).map(|(_, (token, _))| token.range)
}
