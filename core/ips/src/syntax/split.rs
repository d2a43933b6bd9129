//! Cuts a file into items before any is parsed, so that a fault or an edit stays inside one.
//!
//! Line breaks mean nothing in this language, and valid text is cut by its tokens alone. Lines
//! and indentation are only evidence for where a half-typed item was meant to end.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, offset};

use super::lexer::BYTES_PER_TOKEN;
use super::literal::token_fault;
use super::{Kind, Token};
use crate::code;
use crate::spec::{self, WordKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Import,
    /// `asset Name {`
    Header,
    Declaration,
}

pub struct Layout {
    /// An item that starts its line includes the indentation.
    pub items: Vec<(ItemKind, TextRange)>,
    /// What is wrong between and around the items.
    pub diagnostics: Vec<Diagnostic>,
    /// Without comments.
    pub tokens: Vec<Token>,
}

pub const SKELETON: &str = "asset Prop {\n  size 16x16\n  draw {\n    rect(4, 4, 8, 8, #9dc)\n  }\n}\n";
const SKELETON_HELP: &str = "the smallest is `asset Prop { size 16x16 draw { rect(4, 4, 8, 8, #9dc) } }`";

/// `lexed` is all the tokens of `text`.
pub fn split(text: &str, lexed: impl IntoIterator<Item = Token>) -> Layout {
    let mut tokens = Vec::with_capacity(text.len() / BYTES_PER_TOKEN);
    let (mut items, mut diagnostics, mut unclosed) = (Vec::new(), Vec::new(), 0);
    lexed.into_iter().for_each(|token| {
        if token.kind.is_trivia() {
            diagnostics.extend(token_fault(token, &text[token.range]));
        } else {
            unclosed += isize::from(token.kind == Kind::OpenBrace) - isize::from(token.kind == Kind::CloseBrace);
            tokens.push(token);
        }
    });
    diagnostics.extend(Splitter { text, tokens: &tokens, unclosed }.cut(&mut items));
    Layout { items, diagnostics, tokens }
}

struct Splitter<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// How many more `{` than `}` the file has.
    unclosed: isize,
}

impl Splitter<'_> {
    fn cut(&self, items: &mut Vec<(ItemKind, TextRange)>) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        let mut header: Option<usize> = None;
        let mut first_declaration = None;
        let (mut is_closed, mut has_overrun) = (false, false);
        let mut at = 0;
        while at < self.tokens.len() {
            let start = at;
            let here = self.tokens[at].range;
            if self.kind(at) == Kind::CloseBrace {
                at += 1;
                let is_early = self.kind(at).is_word()
                    || self.kind(at) == Kind::CloseBrace && self.indent(at) < self.indent(start);
                if is_closed || self.unclosed < 0 && is_early {
                    faults.push(stray_brace(here, is_closed));
                } else {
                    is_closed = true;
                }
                continue;
            }
            let kind = self.item_kind(at, header.is_none() && first_declaration.is_none());
            at = if kind == ItemKind::Header { self.header_end(at) } else { self.item_end(at) };
            match kind {
                ItemKind::Import if header.is_some() => faults.push(self.late_import(start, at)),
                ItemKind::Import => {}
                ItemKind::Header if header.is_some() => {
                    let fault = Diagnostic::error(code::SYNTAX, here, "a file holds exactly one asset");
                    faults.push(fault.with_help("move this one to a file of its own, and `import` it as a part"));
                    return faults;
                }
                ItemKind::Header => header = Some(at - 1),
                ItemKind::Declaration if is_closed => {
                    let fault = Diagnostic::error(code::SYNTAX, here, "this comes after the end of the asset");
                    let fault =
                        fault.with_help("only comments may follow the asset's closing `}`; helpers go inside it");
                    faults.extend((!std::mem::replace(&mut has_overrun, true)).then_some(fault));
                    // A declaration still counts, so that its uses are not blamed.
                    if !self.looks_like_declaration(start) {
                        return faults;
                    }
                }
                ItemKind::Declaration if header.is_none() => first_declaration = first_declaration.or(Some(here)),
                ItemKind::Declaration => {}
            }
            items.push((kind, self.item_range(start, at)));
        }
        faults.extend(self.frame_fault(header, first_declaration, is_closed));
        faults
    }

    /// What is wrong with the `asset Name { … }` around the declarations.
    fn frame_fault(&self, header: Option<usize>, outside: Option<TextRange>, is_closed: bool) -> Option<Diagnostic> {
        let end = offset(self.text.len());
        let line_break = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        match (header, outside) {
            (None, None) => {
                let at = self.tokens.last().map_or(TextRange::default(), |token| token.range);
                let fix =
                    Fix::new("Insert a small asset", vec![TextEdit::insert(end, format!("{line_break}{SKELETON}"))]);
                Some(
                    Diagnostic::error(code::EXPECTED, at, "this file has no asset yet")
                        .with_help(SKELETON_HELP)
                        .with_fix(fix),
                )
            }
            (_, Some(first)) => {
                let message = format!("expected 'asset' and its name, got {}", &self.text[first]);
                Some(
                    Diagnostic::error(code::EXPECTED, first, message)
                        .with_help(format!("all but imports goes inside one asset; {SKELETON_HELP}")),
                )
            }
            // With more braces missing, the item that lacks the innermost says so.
            (Some(brace), None) if !is_closed && self.kind(brace) == Kind::OpenBrace && self.unclosed <= 1 => {
                let fix = Fix::new("Close the asset", vec![TextEdit::insert(end, format!("{line_break}}}\n"))]);
                let fault =
                    Diagnostic::error(code::EXPECTED, self.tokens[brace].range, "the asset's '{' is never closed");
                Some(fault.with_help("end the file with `}`").with_fix(fix))
            }
            _ => None,
        }
    }

    fn late_import(&self, start: usize, end: usize) -> Diagnostic {
        let import = self.tokens[start].range.cover(self.tokens[end - 1].range);
        let whole = self.item_range(start, end);
        let fills_line = self.indent(start).is_some() && self.text[whole.end().into()..].starts_with('\n');
        let removal = TextEdit::delete(TextRange::new(whole.start(), whole.end() + offset(fills_line.into())));
        let insertion = TextEdit::insert(self.tokens[0].range.start(), format!("{}\n", &self.text[import]));
        Diagnostic::error(code::SYNTAX, self.tokens[start].range, "an import must come before the asset")
            .with_fix(Fix::new("Move it to the top", vec![insertion, removal]))
    }

    fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range])
    }

    fn indent(&self, at: usize) -> Option<u16> {
        self.tokens.get(at)?.indent
    }

    fn item_range(&self, start: usize, end: usize) -> TextRange {
        let first = self.tokens[start];
        let before = &self.text[..first.range.start().into()];
        let from = first.indent.map_or(before.len(), |_| before.trim_end_matches([' ', '\t']).len());
        TextRange::new(offset(from), self.tokens[end - 1].range.end())
    }

    /// Before the header, the shape of the words makes up for a misspelt keyword.
    fn item_kind(&self, at: usize, is_before_header: bool) -> ItemKind {
        let is_named = is_before_header && self.kind(at) == Kind::Name && self.kind(at + 1) == Kind::Name;
        match self.word(at) {
            "import" => ItemKind::Import,
            "asset" => ItemKind::Header,
            _ if is_named && self.word(at + 2) == "from" => ItemKind::Import,
            _ if is_named && self.kind(at + 2) == Kind::OpenBrace => ItemKind::Header,
            _ => ItemKind::Declaration,
        }
    }

    fn header_end(&self, start: usize) -> usize {
        let mut at = start + 1;
        while !matches!(self.kind(at), Kind::OpenBrace | Kind::End) && !self.starts_item_line(at) {
            at += 1;
        }
        at + usize::from(self.kind(at) == Kind::OpenBrace)
    }

    fn item_end(&self, start: usize) -> usize {
        let head = match self.word(start) {
            "import" => 4,
            "size" => 3,
            "output" => 3 + usize::from(self.word(start + 1) == "list"),
            "origin" => 2,
            "input" | "const" | "palette" if self.kind(start + 1) != Kind::OpenParen => {
                let ends_head =
                    |at: &usize| matches!(self.kind(*at), Kind::Equals | Kind::End) || self.starts_item_line(*at);
                (start + 1..start + 16).find(ends_head).map_or(2, |equals| equals + 1 - start)
            }
            _ => return self.function_end(start),
        };
        self.plain_end(start, start + head)
    }

    /// The end of an item with no block: where a word follows an operand, past the item's head.
    fn plain_end(&self, start: usize, head_end: usize) -> usize {
        let (mut depth, mut braces) = (0usize, 0usize);
        for at in start + 1.. {
            let kind = self.kind(at);
            if kind == Kind::CloseBrace && self.unclosed < 0 && depth > 0 && braces == 0 {
                continue;
            }
            let follows_operand = self.kind(at - 1).ends_operand() || matches!(self.word(at - 1), "true" | "false");
            let is_next = depth == 0
                && at >= head_end
                && follows_operand
                && kind.is_word()
                && !matches!(self.word(at), "to" | "with" | "from");
            let is_keyword = || spec::word(self.word(at)).is_some_and(|word| word.kind == WordKind::Declaration);
            let may_start = || self.indent(at).is_some() || self.kind(at + 1) == Kind::OpenParen || is_keyword();
            let closes_asset =
                kind == Kind::CloseBrace && (braces == 0 || self.unclosed > 0 && self.is_outdented(at, start));
            let is_header = self.word(at) == "asset" && self.kind(at + 2) == Kind::OpenBrace;
            if kind == Kind::End || closes_asset || is_header || self.starts_item_line(at) || is_next && may_start() {
                return at;
            }
            if kind == Kind::Semicolon && depth == 0 {
                return at + 1;
            }
            depth = (depth + usize::from(kind.is_opener())).saturating_sub(kind.is_closer().into());
            braces = braces + usize::from(kind == Kind::OpenBrace) - usize::from(kind == Kind::CloseBrace);
        }
        self.tokens.len()
    }

    /// The end of `draw`, of a helper, or of what is not understood.
    fn function_end(&self, start: usize) -> usize {
        let mut parentheses = 0usize;
        for at in start.. {
            match self.kind(at) {
                Kind::OpenBrace => return self.body_end(start, at + 1),
                Kind::End | Kind::CloseBrace => return at,
                Kind::OpenParen => parentheses += 1,
                Kind::CloseParen => parentheses = parentheses.saturating_sub(1),
                _ if at == start || self.indent(at).is_none() => {}
                _ if self.starts_item_line(at) => return at,
                _ if parentheses > 0 => {}
                _ if self.unclosed < 0 && self.indent(at) > self.indent(start) => return self.body_end(start, at),
                kind if kind.is_word() && self.kind(at - 1).ends_operand() => return at,
                _ => {}
            }
        }
        self.tokens.len()
    }

    fn body_end(&self, start: usize, inside: usize) -> usize {
        let margin = self.indent(start);
        let (mut depth, mut is_one_line) = (1usize, true);
        for at in inside..self.tokens.len() {
            let indent = self.indent(at);
            is_one_line &= indent.is_none();
            match self.kind(at) {
                Kind::OpenBrace => depth += 1,
                Kind::CloseBrace if self.unclosed > 0 && self.is_outdented(at, start) => return at,
                Kind::CloseBrace if depth > 1 => depth -= 1,
                Kind::CloseBrace
                    if self.unclosed < 0 && margin.is_some() && !is_one_line && self.body_goes_on(at, start) => {}
                Kind::CloseBrace => return at + 1,
                _ if self.unclosed > 0 && indent.is_some() && indent <= margin && self.looks_like_declaration(at) => {
                    return at;
                }
                _ => {}
            }
        }
        self.tokens.len()
    }

    /// Whether the `}` at `at` is one too many, since the next line still belongs to the body.
    fn body_goes_on(&self, at: usize, start: usize) -> bool {
        let (next, margin) = (self.indent(at + 1), self.indent(start));
        let closes_next = self.kind(at + 1) == Kind::CloseBrace && next == margin && self.indent(at) != margin;
        next.is_none() || next > margin || closes_next || self.word(at + 1) == "else"
    }

    fn is_outdented(&self, at: usize, start: usize) -> bool {
        self.indent(at).is_some_and(|indent| Some(indent) < self.indent(start))
    }

    fn starts_item_line(&self, at: usize) -> bool {
        self.indent(at).is_some() && self.looks_like_declaration(at)
    }

    /// Whether the tokens from `at` can be nothing but the start of an item.
    fn looks_like_declaration(&self, at: usize) -> bool {
        let next = self.kind(at + 1);
        match self.word(at) {
            "import" | "asset" | "input" | "output" | "const" => next != Kind::Equals,
            "size" if next != Kind::OpenParen => next == Kind::Integer,
            "origin" if next != Kind::OpenParen => {
                // As a name that ends one item, it may be followed by the next.
                let is_value = match next {
                    Kind::Name => !self.starts_named_item(at + 1),
                    _ => matches!(next, Kind::Integer | Kind::Float),
                };
                self.indent(at + 1).is_none() && is_value
            }
            "palette" if next != Kind::OpenParen => next == Kind::Name && self.kind(at + 2) == Kind::Equals,
            "draw" if next != Kind::OpenParen => next == Kind::OpenBrace,
            _ => self.starts_helper(at),
        }
    }

    fn starts_named_item(&self, at: usize) -> bool {
        self.starts_helper(at) || matches!(self.word(at), "size" | "origin" | "palette" | "draw")
    }

    fn starts_helper(&self, at: usize) -> bool {
        let is_head = self.kind(at + 3) == Kind::Colon
            || self.kind(at + 2) == Kind::CloseParen && matches!(self.kind(at + 3), Kind::OpenBrace | Kind::Arrow);
        self.kind(at) == Kind::Name && self.kind(at + 1) == Kind::OpenParen && is_head
    }
}

fn stray_brace(brace: TextRange, is_closed: bool) -> Diagnostic {
    let message = if is_closed { "this '}' closes nothing" } else { "this '}' ends the asset too early" };
    Diagnostic::error(code::SYNTAX, brace, message).with_fix(Fix::new("Remove it", vec![TextEdit::delete(brace)]))
}
