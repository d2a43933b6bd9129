//! Canonical layout. Only white space changes: every token and comment stays, in its order.
//!
//! The author's line breaks inside an expression, one-line blocks and single blank lines are kept.

use retablo_base::{Db, File, TextRange};

use crate::items::{Placed, items, parse};
use crate::syntax::{ItemKind, Kind, Role, Token, lex, split};

const INDENT: &str = "  ";

/// An item with a syntax error stays as it is: its layout is the evidence of what was meant. So
/// does the whole file, unless it is plain where that item starts and ends.
pub fn format(db: &dyn Db, file: File) -> String {
    let text = file.text(db);
    let formatted = pieces(db, file).map(|pieces| Printer::new(text, &pieces).print());
    formatted.filter(|formatted| is_cut_alike(db, file, formatted)).unwrap_or_else(|| text.to_owned())
}

/// A token, a comment, or a whole broken item, whose kind is `Unknown`.
#[derive(Clone, Copy)]
struct Piece {
    kind: Kind,
    role: Role,
    range: TextRange,
}

fn is_broken(db: &dyn Db, placed: &Placed<'_>) -> bool {
    !parse(db, placed.item).diagnostics.is_empty()
}

/// All of the file, in order.
fn pieces(db: &dyn Db, file: File) -> Option<Vec<Piece>> {
    let (text, items) = (file.text(db), items(db, file));
    items.diagnostics.is_empty().then_some(())?;
    let mut pieces = Vec::new();
    for placed in &items.placed {
        let (start, tokens) = (placed.range.start(), &parse(db, placed.item).tokens);
        if is_broken(db, placed) {
            let count = |kind| tokens.iter().filter(|(token, _)| token.kind == kind).count();
            let is_plain = placed.item.kind(db) == ItemKind::Declaration
                && text[..start.into()].ends_with('\n')
                && count(Kind::OpenBrace) == count(Kind::CloseBrace);
            pieces.push(is_plain.then_some(Piece { kind: Kind::Unknown, role: Role::Item, range: placed.range })?);
        } else {
            pieces.extend(tokens.iter().map(|&(Token { kind, range, .. }, role)| Piece {
                kind,
                role,
                range: range + start,
            }));
        }
    }
    let tokens = lex(text);
    let closer = tokens.iter().rfind(|token| token.kind != Kind::Comment)?;
    pieces.push(Piece { kind: closer.kind, role: Role::Block, range: closer.range });
    let comments = tokens.iter().filter(|token| token.kind == Kind::Comment);
    pieces.extend(comments.map(|token| Piece { kind: token.kind, role: Role::Other, range: token.range }));
    pieces.sort_by_key(|piece| piece.range.start());
    // The comments inside a broken item are part of it.
    pieces.dedup_by(|piece, before| before.range.contains_range(piece.range));
    Some(pieces)
}

/// Whether the broken items are still the same, since lines help to say where one ends.
fn is_cut_alike(db: &dyn Db, file: File, formatted: &str) -> bool {
    let (before, after) = (&items(db, file).placed, split(formatted, lex(formatted)));
    let is_kept = |(placed, (_, range)): (&Placed<'_>, &(ItemKind, TextRange))| {
        !is_broken(db, placed) || placed.item.text(db) == &formatted[*range]
    };
    after.diagnostics.is_empty() && before.len() == after.items.len() && before.iter().zip(&after.items).all(is_kept)
}

/// An open bracket.
struct Open {
    /// The indentation of the line that it counts from.
    level: usize,
    is_block: bool,
    /// Its contents get lines of their own.
    is_spread: bool,
    /// `weighted { … }`, which has spaces inside.
    is_padded: bool,
}

struct Printer<'a> {
    text: &'a str,
    pieces: &'a [Piece],
    /// For the `{` of each block, whether its contents get lines of their own.
    spread: Vec<bool>,
    output: String,
    open: Vec<Open>,
    /// The indentation of the line being written, and of the statement being written.
    level: usize,
    statement_level: usize,
    /// The last piece that is no comment, and whether it closed a spread block.
    last_token: Option<(usize, bool)>,
    /// The first piece from here on that is no comment.
    next_token: usize,
}

impl<'a> Printer<'a> {
    fn new(text: &'a str, pieces: &'a [Piece]) -> Self {
        let mut printer = Self {
            text,
            pieces,
            spread: Vec::new(),
            output: String::new(),
            open: Vec::new(),
            level: 0,
            statement_level: 0,
            last_token: None,
            next_token: 0,
        };
        printer.spread = printer.spread_blocks();
        printer
    }

    fn word(&self, at: usize) -> &'a str {
        &self.text[self.pieces[at].range]
    }

    /// The white space that the author put before a piece.
    fn gap(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |before| {
            &self.text[TextRange::new(self.pieces[before].range.end(), self.pieces[at].range.start())]
        })
    }

    /// A block stays on one line if it was written so, and holds one statement or several joined by `;`.
    fn spread_blocks(&self) -> Vec<bool> {
        let mut spread = vec![false; self.pieces.len()];
        let mut blocks: Vec<usize> = Vec::new();
        let mut last = Kind::End;
        for (at, piece) in self.pieces.iter().enumerate() {
            let is_closer = (piece.kind, piece.role) == (Kind::CloseBrace, Role::Block);
            if let Some(&block) = blocks.last() {
                let is_broken = self.gap(at).contains('\n') || self.word(at).contains('\n');
                let is_crowded = piece.role == Role::Item
                    || piece.role == Role::Statement && !matches!(last, Kind::OpenBrace | Kind::Semicolon);
                spread[block] |= (is_broken || is_crowded) && !(is_closer && block + 1 == at);
                if is_closer {
                    blocks.pop();
                    blocks.last().into_iter().for_each(|&outer| spread[outer] |= spread[block]);
                }
            }
            if (piece.kind, piece.role) == (Kind::OpenBrace, Role::Block) {
                blocks.push(at);
            }
            last = if piece.kind == Kind::Comment { last } else { piece.kind };
        }
        spread
    }

    fn print(mut self) -> String {
        for (at, piece) in self.pieces.iter().enumerate() {
            while self.next_token < at
                || self.pieces.get(self.next_token).is_some_and(|next| next.kind == Kind::Comment)
            {
                self.next_token += 1;
            }
            if at > 0 {
                self.separate(at);
            }
            self.output += self.word(at);
            if matches!(piece.role, Role::Item | Role::Statement) {
                self.statement_level = self.level;
            }
            let closed = piece.kind.is_closer().then(|| self.open.pop()).flatten();
            if let Some(block) = closed.as_ref().filter(|open| open.is_block) {
                self.statement_level = block.level;
            }
            if piece.kind.is_opener() {
                let is_block = piece.role == Role::Block;
                let is_padded =
                    self.last_token.is_some_and(|(last, _)| matches!(self.word(last), "weighted" | "density"));
                let level = if is_block { self.statement_level } else { self.level };
                self.open.push(Open { level, is_block, is_spread: self.spread[at], is_padded });
            }
            if piece.kind != Kind::Comment {
                self.last_token = Some((at, closed.is_some_and(|open| open.is_spread)));
            }
        }
        self.output + "\n"
    }

    fn separate(&mut self, at: usize) {
        let breaks = self.breaks(at);
        if breaks > 0 {
            self.level = self.indentation(at);
            self.output += &"\n".repeat(breaks);
            // A broken item brings its own indentation.
            if self.pieces[at].kind != Kind::Unknown {
                self.output += &INDENT.repeat(self.level);
            }
        } else if self.has_space(at) {
            self.output.push(' ');
        }
    }

    /// How many line breaks go before a piece.
    fn breaks(&self, at: usize) -> usize {
        let (before, piece) = (self.pieces[at - 1], self.pieces[at]);
        let written = self.gap(at).matches('\n').take(2).count();
        let is_edge = before.kind.is_opener() || piece.kind.is_closer();
        let kept = if is_edge { written.min(1) } else { written };
        let is_spread = self.open.last().is_none_or(|open| open.is_spread);
        let follows_comment = before.kind == Kind::Comment;
        // A comment that opens a line stays with what follows it there.
        let is_led = follows_comment && (at == 1 || self.gap(at - 1).contains('\n'));
        match (piece.kind, piece.role) {
            (Kind::Comment, _) => kept,
            (Kind::CloseBrace, Role::Block) => usize::from(is_spread),
            _ if is_led => kept,
            (_, Role::Statement) if before.kind == Kind::Semicolon && self.pieces[at - 2].role != Role::Block => kept,
            (_, Role::Item | Role::Statement) => kept.max(is_spread.into()),
            _ if follows_comment => kept,
            (Kind::OpenBrace, Role::Block) | (Kind::Semicolon | Kind::Comma, _) => 0,
            _ if self.word(at) == "else" => {
                if self.last_token.is_some_and(|(_, was_spread)| was_spread) {
                    0
                } else {
                    kept.min(1)
                }
            }
            _ if self.word(at - 1) == "else" => 0,
            _ => kept,
        }
    }

    fn indentation(&self, at: usize) -> usize {
        let inside = self.open.last().map_or(0, |open| open.level + 1);
        if self.pieces[at].kind.is_closer() {
            return inside.saturating_sub(1);
        }
        let next = Some(self.next_token).filter(|&next| next < self.pieces.len());
        let starts_afresh = |next: usize| {
            matches!(self.pieces[next].role, Role::Item | Role::Statement | Role::Block)
                || matches!(self.word(next), "else" | ";")
        };
        let is_in_list = self.open.last().is_some_and(|open| !open.is_block);
        inside + usize::from(!is_in_list && !next.is_none_or(starts_afresh))
    }

    fn has_space(&self, at: usize) -> bool {
        let (before, piece) = (self.pieces[at - 1], self.pieces[at]);
        let is_padded = self.open.last().is_some_and(|open| open.is_block || open.is_padded);
        match (before.kind, piece.kind) {
            (_, Kind::Comma | Kind::Semicolon | Kind::Colon) => false,
            (Kind::OpenParen | Kind::OpenBracket, Kind::Comment) => self.word(at).starts_with("//"),
            (Kind::Comment, Kind::CloseParen | Kind::CloseBracket) => false,
            (Kind::Comment, _) | (_, Kind::Comment) => true,
            (Kind::OpenBrace, Kind::CloseBrace) => false,
            (opener, closer) if opener.is_opener() || closer.is_closer() => is_padded,
            (Kind::Dot | Kind::DotDot, _) | (_, Kind::Dot | Kind::DotDot) => false,
            // `size 0 x8` must not become a hexadecimal number.
            _ if piece.role == Role::Height => self.word(at - 1) == "0",
            _ if matches!(piece.role, Role::Suffix | Role::Angle) || before.role == Role::Unary => false,
            _ => !(before.role == Role::Angle && self.word(at - 1) == "<"),
        }
    }
}
