//! Heads with what their author left to the engine. The author's own characters all stay.

use super::{MARK, spelt};
use crate::ir::{Beat, Unit};
use crate::syntax::{Line, Part, Role};

pub fn of_a_bare_clip(beat: &Beat) -> String {
    format!("* {} · {} {MARK}", spelt("FUNCION", beat.function.value), spelt("AFECTO", beat.affect.value))
}

/// `text` starts with `head`. A head has a function or a shot, so a shot's function stays unwritten.
pub fn completed(text: &str, head: &Line, beat: &Beat) -> String {
    let parts = without_mark(head);
    let Some(last) = parts.iter().take_while(|part| part.spelling != Some("·")).last() else { return text.to_owned() };
    let mut added = String::new();
    if beat.shot.is_none() && head.body.word("FUNCION").is_none() {
        added += &format!(" {}", spelt("FUNCION", beat.function.value));
    }
    if head.body.word("AFECTO").is_none() {
        added += &format!(" · {}", spelt("AFECTO", beat.affect.value));
    }
    marked(text, head, last, added)
}

/// `text` starts with `head`.
pub fn with_drum(text: &str, head: &Line, unit: &Unit) -> String {
    let parts = without_mark(head);
    let last_word = parts.iter().rfind(|part| part.role != Role::Mark);
    let (Some(last_word), Some(last), None) = (last_word, parts.last(), head.body.word("TAMBOR")) else {
        return text.to_owned();
    };
    let drum = spelt("TAMBOR", unit.drum.value);
    let rule = Some(&text[last.range]).filter(|written| last.role == Role::Mark && written.starts_with('='));
    // A lone `=` is only a rule at the very end of its line.
    let widening = if rule == Some("=") { "=" } else { "" };
    if last_word.role == Role::Title && rule.is_some() {
        return marked(text, head, last, format!("{widening} tambor {drum}"));
    }
    let added = format!(" · tambor {drum}");
    let mut text = marked(text, head, last_word, added.clone());
    text.insert_str(usize::from(last.range.end()) + added.len(), widening);
    text
}

fn without_mark(head: &Line) -> &[Part] {
    let parts = &head.body.parts;
    &parts[..parts.len() - if head.by_machine() { 3 } else { 0 }]
}

fn marked(text: &str, head: &Line, after: &Part, added: String) -> String {
    if added.is_empty() {
        return text.to_owned();
    }
    let mut text = text.to_owned();
    if !head.by_machine() {
        text.insert_str(head.range.end().into(), &format!(" {MARK}"));
    }
    text.insert_str(after.range.end().into(), &added);
    text
}
