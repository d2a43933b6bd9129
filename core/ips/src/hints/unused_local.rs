//! Locals and parameters that nothing reads.

use retablo_base::{Db, Diagnostic, File, Fix, TextEdit, TextRange};

use super::view::View;
use super::{code, edit, effects, faded, hint};
use crate::check::Target;
use crate::hir::{ExprKind, Statement, StatementKind};
use crate::scope;

pub fn find(db: &dyn Db, file: File, view: &View<'_>, hints: &mut Vec<Diagnostic>) {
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
        let kept = format!("_{name}");
        let is_free = !view.text.contains(&kept) && scope::symbol(db, file, &kept).value.is_none();
        let marks = mentions.iter().map(|mention| TextEdit::insert(mention.start(), "_")).collect();
        let rename = is_free.then(|| Fix::new(format!("Rename it `{kept}`"), marks));
        hints.push(faded(unread(view, local.name, writes).with_fixes(rename)));
    }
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
