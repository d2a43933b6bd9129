//! Locals and parameters that nothing reads.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, suggest};

use super::view::View;
use super::{code, edit, effects, faded, hint};
use crate::check::Target;
use crate::hir::{ExprKind, Statement, StatementKind};
use crate::scope::{self, Global};
use crate::types::Type;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    let mut mentions = vec![Vec::new(); view.checked.locals.len()];
    for reference in &view.checked.references {
        if let Target::Local(local) = reference.target {
            mentions[local].push(reference.range);
        }
    }
    for ((local, writes), mentions) in view.checked.locals.iter().zip(&view.writes).zip(mentions) {
        let name = view.text(local.name);
        let is_read = mentions.len() > writes.len() + usize::from(local.is_parameter);
        let counts = writes.iter().any(|write| matches!(write.kind, StatementKind::For { .. }));
        if is_read || counts || name.starts_with('_') || view.body.is_empty() {
            continue;
        }
        if local.is_parameter {
            let help = format!("remove it here and from each call, or name it `_{name}` to keep it");
            hints.push(faded(hint(
                code::UNUSED_PARAMETER,
                local.name,
                format!("parameter '{name}' is never read"),
                help,
            )));
            continue;
        }
        if let Some(output) = meant_output(view, name, local.ty, writes) {
            let edits = mentions.iter().map(|&mention| TextEdit::replace(mention, output)).collect();
            let message = format!("local '{name}' is never read");
            let found = hint(code::UNUSED_LOCAL, local.name, message, format!("did you mean the output `{output}`?"));
            hints.push(faded(found.with_fix(edit::changing_outputs(format!("Write `{output}`"), edits))));
            continue;
        }
        let kept = format!("_{name}");
        let is_free = !view.text.contains(&kept) && scope::symbol(view.db, view.file, &kept).value.is_none();
        let marks = mentions.iter().map(|mention| TextEdit::insert(mention.start(), "_")).collect();
        let rename = is_free.then(|| Fix::new(format!("Rename it `{kept}`"), marks));
        hints.push(faded(unread(view, local.name, writes).with_fixes(rename)));
    }
}

/// Assigning a misspelt output declares a local instead.
fn meant_output<'a>(view: &View<'a>, name: &str, ty: Type, writes: &[&Statement]) -> Option<&'a str> {
    let is_plain = |write: &&Statement| {
        matches!(write.kind, StatementKind::Set { .. })
            && view.tokens_from(write.head.start()).next().is_some_and(|first| view.text(first.range) == name)
    };
    if !matches!(ty, Type::Vec2 | Type::Layer | Type::Mask) || !writes.iter().all(is_plain) {
        return None;
    }
    let outputs = scope::scope(view.db, view.file).candidates().filter_map(|(output, symbol)| {
        matches!(symbol.value, Some(Global::Output(kind)) if kind.value == ty).then_some(output.as_str())
    });
    Some(suggest::nearest(name, outputs, name.len().min(6) / 3).first()?.word)
}

fn unread(view: &View<'_>, at: TextRange, writes: &[&Statement]) -> Diagnostic {
    let name = view.text(at);
    let values = writes.iter().map(|write| match &write.kind {
        StatementKind::Set { value, .. } => Some(value),
        _ => None,
    });
    let Some(values) = values.collect::<Option<Vec<_>>>() else {
        let help = format!("a layer only captures what is drawn in it; show it with `surface.paint({name})`");
        return hint(code::UNUSED_LOCAL, at, format!("layer '{name}' is never painted"), help);
    };
    let told = |help: String| hint(code::UNUSED_LOCAL, at, format!("local '{name}' is never read"), help);
    let removals = writes.iter().zip(&values).map(|(write, value)| match value.kind {
        _ if effects::is_inert(value) => Some(edit::removal(view.text, write.head)),
        ExprKind::Call { .. } if !view.text(value.range).starts_with('(') => {
            Some(TextEdit::delete(TextRange::new(write.head.start(), value.range.start())))
        }
        _ => None,
    });
    match removals.collect::<Option<Vec<TextEdit>>>() {
        Some(edits) if edits.is_sorted_by(|a, b| a.range.end() <= b.range.start()) => {
            let keeps_call = values.iter().any(|value| effects::may_act(value));
            let title = format!("Remove `{name}`{}", if keeps_call { " and keep the call" } else { "" });
            told(format!("remove it, or name it `_{name}` to keep it")).with_fix(Fix::new(title, edits))
        }
        _ if values.iter().any(|value| effects::may_act(value)) => told(format!(
            "its value may draw from the stream, so removing it would shift later draws; name it `_{name}` to keep it"
        )),
        _ => told(format!("remove it, or name it `_{name}` to keep it")),
    }
}
