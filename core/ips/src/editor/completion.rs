//! Completion. The word at the cursor is replaced by a placeholder and its item is parsed and
//! checked again, so the grammar and the checker themselves say what is valid there.

use retablo_base::{Completion, CompletionKind, Db, File, TextRange, TextSize};

use super::import_paths::import_paths;
use super::values::Values;
use crate::items::{Declares, items, summary};
use crate::spec::{self, Word, WordKind};
use crate::syntax::ast::Declaration;
use crate::syntax::{self, ItemKind, Kind, Parsed, Role, Token, TypeSlot};
use crate::{check, scope};

const PLACEHOLDER: &str = "retablo_cursor";
pub(super) const PART_CALL: &str = "draw(${1:seed}, at = {${2:0}, ${3:0}\\}$0)";

pub fn completions(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
    let text = file.text(db);
    let tokens = tokens_around(db, file, cursor);
    let mut replaced = TextRange::empty(cursor);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.range.contains_inclusive(cursor)) {
        let written = &text[token.range];
        let is_inside = |is_closed: bool| token.range.start() < cursor && (cursor < token.range.end() || !is_closed);
        match token.kind {
            Kind::Name | Kind::Reserved => replaced = token.range,
            Kind::String if is_inside(written.len() > 1 && written.ends_with('"')) => {
                let is_path = at > 0 && &text[tokens[at - 1].range] == "from";
                return if is_path { import_paths(db, file, token.range, cursor) } else { Vec::new() };
            }
            // A slash opens the list for the sake of paths; here it divides, or is half of `//`.
            Kind::Operator if written == "/" && token.range.end() == cursor => return Vec::new(),
            Kind::Comment if is_inside(written.starts_with("/*")) => return Vec::new(),
            Kind::UnclosedComment | Kind::Integer | Kind::Float | Kind::Color if is_inside(false) => return Vec::new(),
            _ => {}
        }
    }
    let marked = format!("{}{PLACEHOLDER} {}", &text[..replaced.start().into()], &text[replaced.end().into()..]);
    let layout = syntax::split(&marked, syntax::lex(&marked));
    let Some(position) = layout.items.iter().position(|(_, range)| range.contains(replaced.start())) else {
        return Vec::new();
    };
    let (kind, range) = layout.items[position];
    let parsed = syntax::parse(kind, &marked[range]);
    let start = replaced.start() - range.start();
    let Some(at) = parsed.tokens.iter().position(|(token, _)| token.range.start() == start) else { return Vec::new() };
    let is_in_asset = layout.items[..position].iter().any(|(kind, _)| *kind == ItemKind::Header);
    Site { db, file, text: &marked[range], parsed: &parsed, at, replaced, is_in_asset }.completions()
}

/// The tokens and comments from the item before the cursor's to the one after it.
fn tokens_around(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Token> {
    let (text, placed) = (file.text(db), &items(db, file).placed);
    let next = placed.partition_point(|placed| placed.range.start() <= cursor);
    let start = next.checked_sub(2).map_or(0.into(), |before| placed[before].range.start());
    let end = placed.get(next).map_or(TextSize::of(text), |after| after.range.end());
    let tokens = syntax::lex(&text[TextRange::new(start, end)]);
    tokens.into_iter().map(|token| Token { range: token.range + start, ..token }).collect()
}

/// The placeholder, in its item.
pub(super) struct Site<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    pub text: &'a str,
    pub parsed: &'a Parsed,
    /// The placeholder's position among the tokens.
    at: usize,
    pub replaced: TextRange,
    is_in_asset: bool,
}

impl Site<'_> {
    fn completions(&self) -> Vec<Completion> {
        let (token, role) = self.parsed.tokens[self.at];
        let values =
            || Values::new(self, check::probe(self.db, self.file, self.text, self.parsed, token.range.start()));
        match role {
            Role::Item if self.is_followed_by('(') => Vec::new(),
            Role::Item => self.declarations(),
            Role::Type(slot) => self.types(slot),
            Role::Keyword(keyword) => self.words([keyword]),
            Role::Statement | Role::Operand | Role::Other if self.continues_value() => self.range_words(),
            Role::Statement => values().statements(),
            Role::Operand if matches!(self.parsed.declaration, Declaration::Input { .. }) => Vec::new(),
            Role::Operand => values().operands(),
            Role::Member => self.named_members().unwrap_or_else(|| values().members()),
            _ => Vec::new(),
        }
    }

    /// The text of the token that lies `back` before the placeholder.
    pub fn before(&self, back: usize) -> &str {
        self.at.checked_sub(back).map_or("", |at| &self.text[self.parsed.tokens[at].0.range])
    }

    /// Whether this follows the block of an `if`.
    pub fn can_take_else(&self) -> bool {
        let mut depth = 0;
        let outside = self.parsed.tokens[..self.at].iter().rev().filter(|(token, role)| {
            let was_inside = depth > 0;
            if *role == Role::Block {
                depth += if token.kind == Kind::CloseBrace { 1 } else { -1 };
            }
            !was_inside
        });
        let mut heads = outside
            .map(|&(token, role)| (&self.text[token.range], role))
            .filter(|&(word, role)| role == Role::Statement || matches!(word, "if" | "else"));
        self.before(1) == "}"
            && self.parsed.tokens[self.at - 1].1 == Role::Block
            && heads.next().is_some_and(|(word, _)| word == "if")
    }

    /// Whether the placeholder is followed by this character, on its line.
    pub fn is_followed_by(&self, symbol: char) -> bool {
        self.file.text(self.db)[self.replaced.end().into()..].trim_start_matches(' ').starts_with(symbol)
    }

    fn continues_value(&self) -> bool {
        let Some(&(previous, role)) = self.at.checked_sub(1).map(|at| &self.parsed.tokens[at]) else { return false };
        let has_values = matches!(
            self.parsed.declaration,
            Declaration::Function(_) | Declaration::Constant { .. } | Declaration::Palette { .. }
        );
        let ends_operand = previous.kind.ends_operand() || matches!(self.before(1), "true" | "false");
        let is_value = ends_operand && matches!(role, Role::Operand | Role::Member | Role::Other);
        has_values && is_value && self.parsed.tokens[self.at].0.indent.is_none()
    }

    /// `with` after a range that has none, and `to` after any other value.
    fn range_words(&self) -> Vec<Completion> {
        let mut depth = 0;
        for &(token, role) in self.parsed.tokens[..self.at].iter().rev() {
            depth += i32::from(token.kind.is_closer()) - i32::from(token.kind.is_opener());
            match (depth, &self.text[token.range]) {
                (0, "to") => return self.words(["with"]),
                (0, "with") => return Vec::new(),
                // An initializer draws nothing: it has ranges only inside a palette, a sampler or a stepper.
                (0, "=") if !matches!(self.parsed.declaration, Declaration::Function(_)) => break,
                (..0, _) | (0, "," | "=" | "return") => return self.words(["to"]),
                (0, _) if role == Role::Statement => break,
                _ => {}
            }
        }
        Vec::new()
    }

    pub fn word(&self, word: &Word) -> Completion {
        let kind = match word.kind {
            WordKind::Type => CompletionKind::Type,
            WordKind::Member => CompletionKind::Member,
            WordKind::Value => CompletionKind::Constant,
            _ => CompletionKind::Keyword,
        };
        let completion = Completion::new(word.name(), kind, self.replaced)
            .with_detail(&word.usage)
            .with_explanation(word.explanation());
        match &word.snippet {
            Some(snippet) if !self.is_followed_by('(') => completion.with_snippet(snippet),
            _ if word.is_method() => self.callable(completion, word.usage.ends_with("()")),
            _ => completion,
        }
    }

    pub fn words<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Vec<Completion> {
        words.into_iter().filter_map(spec::word).map(|word| self.word(word)).collect()
    }

    /// Adds the parentheses of a call, unless they are there.
    pub fn callable(&self, completion: Completion, takes_nothing: bool) -> Completion {
        let snippet = format!("{}({})", completion.text, if takes_nothing { "" } else { "$0" });
        if self.is_followed_by('(') { completion } else { completion.with_snippet(snippet) }
    }

    fn declarations(&self) -> Vec<Completion> {
        let placed = items(self.db, self.file)
            .placed
            .iter()
            .filter(|placed| !placed.range.contains_inclusive(self.replaced.start()));
        let declared: Vec<&Declares> = placed.map(|placed| &summary(self.db, placed.item).declares).collect();
        let lacks = |declares| !declared.contains(&&declares);
        if !self.is_in_asset {
            let skeleton = self.words(["asset"]).into_iter().map(|asset| asset.with_text(syntax::SKELETON.trim_end()));
            return skeleton.filter(|_| lacks(Declares::Asset)).chain(self.words(["import"])).collect();
        }
        let single = [("size", Declares::Size), ("draw", Declares::Draw), ("origin", Declares::Origin)];
        let mut completions =
            self.words(single.into_iter().filter_map(|(word, declares)| lacks(declares).then_some(word)));
        let typed = self.words(["input", "output", "const"]).into_iter();
        completions.extend(typed.map(|word| Completion { text: format!("{} ", word.label), ..word }.continuing()));
        completions.extend(self.words(["palette"]));
        let helper =
            Completion::new("helper", CompletionKind::Function, self.replaced).with_detail("name(x: f32) { … }");
        completions.push(helper.with_text("helper() {}").with_snippet("${1:name}(${2:x: f32}) {\n  $0\n}"));
        completions
    }

    fn types(&self, slot: TypeSlot) -> Vec<Completion> {
        let types = self.words(slot.words().iter().copied()).into_iter().map(|word| {
            let takes_argument = matches!(word.label.as_str(), "list" | "sampler" | "stepper")
                && slot != TypeSlot::Output
                && !self.is_followed_by('<');
            let snippet = takes_argument.then(|| format!("{}<$1>", word.label));
            Completion { kind: CompletionKind::Type, continues: takes_argument, snippet, detail: None, ..word }
        });
        types.collect()
    }

    /// What follows a namespace, a part or a part's `outputs`.
    fn named_members(&self) -> Option<Vec<Completion>> {
        let names =
            (1..).map(|nth| nth * 2).take_while(|&back| self.before(back - 1) == ".").map(|back| self.before(back));
        let mut path: Vec<&str> = names.take(3).collect();
        path.reverse();
        let part = scope::symbol(self.db, self.file, path.first()?).part;
        match (part, &path[1..]) {
            (Some(_), []) => {
                let draw = self.is_dotted_statement(1).then_some(".draw");
                Some(self.words(draw.into_iter().chain([".outputs"])).into_iter().map(part_member).collect())
            }
            (Some(Some(part)), ["outputs"]) => {
                let readable = scope::interface(self.db, part).outputs.iter().filter(|(_, ty)| !ty.is_list);
                let offer = |(name, ty): &(String, _)| {
                    let completion =
                        Completion::new(name, CompletionKind::Member, self.replaced).with_detail(format!("{ty}"));
                    Completion { explanation: super::describe::global(self.db, part, name), ..completion }
                };
                Some(readable.map(offer).collect())
            }
            _ => None,
        }
    }

    /// The namespace before the dot, if that is all there is before it.
    pub fn namespace(&self) -> Option<String> {
        let (name, outer) = (self.before(2), self.before(4));
        let path = if self.before(3) == "." { format!("{outer}.{name}") } else { name.to_owned() };
        spec::is_namespace(&path).then_some(path)
    }

    /// Whether the statement starts with this many dotted names, and then the placeholder.
    pub fn is_dotted_statement(&self, names: usize) -> bool {
        self.at.checked_sub(names * 2).is_some_and(|at| self.parsed.tokens[at].1 == Role::Statement)
    }
}

fn part_member(completion: Completion) -> Completion {
    match completion.label.as_str() {
        "outputs" => completion.with_text("outputs.").continuing(),
        _ if completion.snippet.is_some() => completion.with_snippet(PART_CALL),
        _ => completion,
    }
}
