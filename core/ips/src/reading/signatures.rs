//! Signature help for the call around the cursor.

use retablo_base::{Block, Db, File, Signature, TextRange, TextSize, range};

use super::call::{Call, Callee, Form};
use crate::editor::describe;
use crate::items::items;
use crate::names::Names;
use crate::spec;
use crate::syntax::lex;

pub fn signatures(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Signature> {
    // A call that is left open goes on past the last token of its item.
    let Some(&placed) = items(db, file).placed.iter().rfind(|placed| placed.range.start() < cursor) else {
        return Vec::new();
    };
    let names = Names::new(db, file, placed);
    let next = names.tokens.from(cursor - placed.range.start());
    let Some(call) = names.tokens.openers(next).find_map(|opener| Call::at(names, opener)) else { return Vec::new() };
    let gap = &file.text(db)[TextRange::new(names.range(next - 1).end().min(cursor), cursor)];
    if lex(gap).last().is_some_and(|last| last.range.end() == TextSize::of(gap) && !gap.ends_with("*/")) {
        return Vec::new();
    }
    let argument = call.arguments.iter().rposition(|argument| argument.start <= next).unwrap_or(0);
    call.forms().iter().map(|form| signature(db, &call, form, argument)).collect()
}

fn signature(db: &dyn Db, call: &Call<'_>, form: &Form, argument: usize) -> Signature {
    let mut label = format!("{}(", form.head);
    let mut parameters = Vec::new();
    for slot in &form.slots {
        label += if parameters.is_empty() { "" } else { ", " };
        parameters.push((range(label.len(), label.len() + slot.written.len()), about(db, call, &slot.name)));
        label += &slot.written;
    }
    Signature {
        label: format!("{label}){}", form.tail),
        parameters,
        active: active(call, form, argument),
        explanation: call.explanation(),
    }
}

/// An argument with no name yet, whose position is taken or needs one, is likely the first that is still open.
fn active(call: &Call<'_>, form: &Form, argument: usize) -> Option<usize> {
    let bound = call.bind(form);
    let is_named = |slot: usize| (0..bound.len()).any(|other| call.label(other) == Some(&form.slots[slot].name));
    if call.label(argument).is_some() {
        return bound[argument];
    }
    let open = || (0..form.slots.len()).find(|&slot| !bound.contains(&Some(slot)));
    bound[argument].filter(|&slot| !is_named(slot)).or_else(open)
}

/// Only a part's arguments have sentences of their own.
fn about(db: &dyn Db, call: &Call<'_>, name: &str) -> String {
    let Callee::Part(part) = call.callee else { return String::new() };
    match describe::global(db, part, name).as_ref().map(|input| input.blocks.first()) {
        Some(Some(Block::Prose(comment))) => comment.clone(),
        Some(_) => String::new(),
        None if name == "seed" => "Where the part's own random stream starts.".to_owned(),
        None => spec::word(name).map(|word| word.says.clone()).unwrap_or_default(),
    }
}
