//! Errors of indentation and of blocks.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, TextSize, limits, offset};

use super::quoted;
use crate::grammar;
use crate::scope::Scope;
use crate::syntax::{Item, Line, Token};

const CODE: &str = "MOT-010";

pub fn empty_block(item: &Item, header: &Line) -> Diagnostic {
    Diagnostic::error(CODE, header.code(), format!("{} has no lines under it", quoted(&item.text[header.code()])))
        .with_help("indent its lines by two spaces, or close them with a line that says `end`")
}

/// The line after `above` is indented, though `above` is no header.
pub fn stray_block(item: &Item, above: usize, scope: &Scope) -> Diagnostic {
    let (header, block) = (&item.lines[above], &item.lines[above + 1..item.lines[above].block_end]);
    let message = format!("this line is indented, but {} opens no block", quoted(&item.text[header.code()]));
    let with_colon = [header.tokens.as_slice(), &[Token::probe(":")]].concat();
    let could_open = grammar::read(&with_colon, scope).result.is_ok();
    let colon =
        could_open.then(|| Fix::new("Add `:` to the line above", vec![TextEdit::insert(header.code().end(), ":")]));
    let help = match could_open {
        true => "to make a track, end the line above with `:`",
        false => "line it up with the line above; only a line that ends with `:` has lines under it",
    };
    let (old, new) = (item.indentation(&block[0]), item.indentation(header));
    let outdent = |line: &Line| {
        let prefix = TextRange::at(line.whole.start(), TextSize::of(old));
        item.indentation(line).starts_with(old).then(|| TextEdit::replace(prefix, new))
    };
    let outdent = Fix::new("Line it up with the line above", block.iter().filter_map(outdent).collect());
    Diagnostic::error(CODE, block[0].code(), message).with_help(help).with_fixes(colon).with_fix(outdent)
}

pub fn misaligned(item: &Item, index: usize) -> Diagnostic {
    let line = &item.lines[index];
    let Some(above) = index.checked_sub(1).map(|above| &item.lines[above]) else {
        return Diagnostic::error(CODE, line.code(), "this line is indented, but is in no block")
            .with_help("start it at the left margin");
    };
    let has_tab = |line: &Line| item.indentation(line).contains('\t');
    let help = match has_tab(line) == has_tab(above) {
        true => "indent every line of a block by the same amount",
        false => "tabs and spaces are mixed here; indent every line of a block with the same of either",
    };
    Diagnostic::error(CODE, line.code(), "this line lines up with none of the blocks above it").with_help(help)
}

pub fn stray_end(item: &Item, index: usize) -> Diagnostic {
    let line = &item.lines[index];
    let has_comment = item.text[line.whole].contains('#');
    let with_break = TextRange::new(line.whole.start().checked_sub(offset(1)).unwrap_or_default(), line.whole.end());
    let removal = TextEdit::delete(if has_comment { line.code() } else { with_break });
    Diagnostic::error(CODE, line.tokens[0].range, "this `end` closes no block")
        .with_help("an `end` lines up with the header of its block, and an indented block needs none")
        .with_fixes((line.block_end == index + 1).then(|| Fix::new("Remove `end`", vec![removal])))
}

pub fn too_deep(line: &Line) -> Diagnostic {
    Diagnostic::error(CODE, line.code(), format!("blocks are nested over the limit of {}", limits::NESTING))
        .with_help("move the inner blocks into a function")
}
