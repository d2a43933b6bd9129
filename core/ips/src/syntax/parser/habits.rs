//! What authors write out of habit from other languages, and how it is written here.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::{Kind, parse_color};
use crate::{code, nearest};

pub(super) fn hash_comment(hash: TextRange) -> Diagnostic {
    Diagnostic::error(code::SYNTAX, hash, "a comment starts with '//', not '#'")
        .with_help("`#` starts a color, as in `#9dc`")
        .with_fix(Fix::replace("Write `//`", hash, "//"))
}

/// Three or four such digits may as well be a number and its suffix.
fn is_long_color(digits: &str) -> bool {
    digits.len() >= 6 && parse_color(&format!("#{digits}")).is_some()
}

impl Parser<'_> {
    /// A message for what other languages would allow after an operand.
    pub(super) fn foreign_operator(&self) -> Option<Diagnostic> {
        let (token, word) = (self.nth(0), self.word());
        let instead = |right: &str, message: String| {
            Diagnostic::error(code::SYNTAX, token.range, message).with_fix(Fix::replace(
                format!("Write `{right}`"),
                token.range,
                right,
            ))
        };
        let follows_number = matches!(self.tokens[self.at - 1].0.kind, Kind::Integer | Kind::Float);
        let joined = self.previous().cover(token.range);
        Some(match word {
            _ if self.starts_line() => return None,
            "and" => instead("&&", "'and' is written '&&'".into()),
            "or" => instead("||", "'or' is written '||'".into()),
            "=" => instead("==", "'=' assigns, and cannot stand inside a value".into()).with_help("compare with `==`"),
            ".." => instead(" to ", "'..' belongs only in a 'for' loop".into())
                .with_help("draw a random value with `1 to 6`"),
            "with" => Diagnostic::error(code::SYNTAX, token.range, "'with' must follow a range")
                .with_help("write `0.0 to 1.0 with shape`"),
            "#" => hash_comment(token.range),
            _ if follows_number && is_long_color(&self.text[joined]) => {
                let color = format!("#{}", &self.text[joined]);
                Diagnostic::error(code::SYNTAX, joined, "a color starts with '#'").with_fix(Fix::replace(
                    format!("Write `{color}`"),
                    joined,
                    color,
                ))
            }
            _ if token.kind == Kind::Name && follows_number && self.touches_previous() => {
                Diagnostic::error(code::SYNTAX, token.range, format!("a number cannot be followed by '{word}'"))
                    .with_help("numbers have no units or suffixes; to multiply, write `*`")
            }
            _ => return None,
        })
    }

    /// `let x = 1`, `let mut x = 1`, `f32 x = 1.0` or `x: f32 = 1.0`, if the statement is one of those.
    pub(super) fn foreign_declaration(&mut self) -> Option<StatementKind> {
        let on_line = |ahead: usize| Some(self.nth(ahead)).filter(|token| ahead == 0 || token.indent.is_none());
        let is_word = |ahead| on_line(ahead).is_some_and(|token| token.kind.is_word());
        let before = if self.nth_text(1) == "mut" && is_word(2) { 2 } else { usize::from(is_word(1)) };
        let is_annotated = self.nth(before + 1).kind == Kind::Colon && is_word(before + 2);
        let last = if is_annotated { before + 2 } else { before };
        if self.kind() != Kind::Name || last == 0 || self.nth(last + 1).kind != Kind::Equals {
            return None;
        }
        let (word, name) = (self.word(), self.nth(before).range);
        let (prefix, annotation) = (
            TextRange::new(self.nth(0).range.start(), name.start()),
            TextRange::new(name.end(), self.nth(last).range.end()),
        );
        let (extra, blamed) = if before == 0 { (self.nth_text(last), annotation) } else { (word, self.nth(0).range) };
        let is_float = [word, self.nth_text(last)].iter().any(|ty| matches!(*ty, "f32" | "float" | "double"));
        let removals = [prefix, annotation].into_iter().filter(|range| !range.is_empty()).map(TextEdit::delete);
        let mut edits: Vec<TextEdit> = removals.collect();
        (0..last + 2).for_each(|_| _ = self.bump());
        let fault =
            Diagnostic::error(code::SYNTAX, blamed, format!("a local is declared by assigning it, with no '{extra}'"))
                .with_help(format!("write `{} = …`; its first value fixes its type", &self.text[name]));
        let types = ["distribution", "layer", "mask"].into_iter().filter(|_| last == 1);
        let fault = nearest::suggest(fault, word, types);
        let has_failed = std::mem::replace(&mut self.failed, true);
        let value = self.expression();
        self.failed = has_failed;
        if is_float && self.text[value.range].parse::<i32>().is_ok() {
            edits.push(TextEdit::insert(value.range.end(), ".0"));
        }
        let is_certain = matches!(word, "let" | "var") && !is_annotated;
        self.report(fault.with_fix(Fix::new(format!("Remove `{extra}`"), edits).certain_if(is_certain)));
        Some(StatementKind::Assign { ty: None, name, value })
    }

    /// `x += 1` or `x++`.
    pub(super) fn compound_assignment(&mut self, target: &Expr) -> Option<Diagnostic> {
        let (operator, second) = (self.word(), self.nth_text(1));
        let range = self.nth(0).range.cover(self.nth(1).range);
        let name = &self.text[target.range];
        let is_step = matches!(operator, "+" | "-") && second == operator;
        if operator == "==" {
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "'==' compares; to assign, write '='");
            return Some(fault.with_fix(Fix::replace("Write `=`", self.nth(0).range, "=")));
        }
        if self.kind() != Kind::Operator || second != "=" && !is_step {
            return None;
        }
        self.bump();
        self.bump();
        let value = if is_step { None } else { Some(self.expression()) };
        let operand = match &value {
            None => "1".to_owned(),
            Some(Expr { kind: ExprKind::Binary { .. } | ExprKind::Range(_), range }) => {
                format!("({})", &self.text[*range])
            }
            Some(value) => self.text[value.range].to_owned(),
        };
        let right = format!("{name} = {name} {operator} {operand}");
        let fix = Fix::replace("Write the assignment out", self.since(target.range.start()), &right)
            .certain_if(target.kind == ExprKind::Name);
        Some(
            Diagnostic::error(code::SYNTAX, range, format!("there is no '{operator}{second}'"))
                .with_help(format!("write `{right}`"))
                .with_fix(fix),
        )
    }
}
