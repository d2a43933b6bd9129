//! The types that the text leaves out, and the names of positional arguments.

use retablo_base::{Access, Db, File, Inlay, InlayKind, TextRange};

use super::call::{Call, Callee, MORE};
use crate::items::items;
use crate::names::{Named, Names};
use crate::scope;
use crate::syntax::ast::Declaration;
use crate::syntax::{Kind, Role};
use crate::types::Type;

/// Builtins whose operands need no telling apart.
const SELF_EVIDENT: [&str; 7] = ["min", "max", "pick", "rgb", "rgba", "vec2.dot", "color.mul"];

pub fn inlays(db: &dyn Db, file: File, range: TextRange) -> Vec<Inlay> {
    let mut inlays = Vec::new();
    for &placed in items(db, file).placed.iter().filter(|placed| placed.range.intersect(range).is_some()) {
        let names = Names::new(db, file, placed);
        for at in 0..names.tokens.len() {
            inlays.extend(inferred_type(&names, at));
            inlays.extend(Call::at(names, at).into_iter().flat_map(|call| parameter_names(&names, &call)));
        }
    }
    inlays.retain(|inlay| range.contains_inclusive(inlay.at));
    inlays.sort_by_key(|inlay| inlay.at);
    inlays
}

fn inferred_type(names: &Names<'_>, at: usize) -> Option<Inlay> {
    let (tokens, occurrence) = (names.tokens, names.get(at).filter(|it| it.access == Access::Declaration)?);
    let ty = match (occurrence.named, names.declaration()) {
        (Named::Local(_), _) if tokens.role(at) == Role::Statement => occurrence.ty,
        (_, Declaration::Palette { .. }) => Type::of(scope::constant(names.db, names.file, tokens.word(at))?),
        _ => return None,
    };
    let is_plain = match ty {
        Type::Color => tokens.kind(at + 2) == Kind::Color,
        Type::List(element) => Type::from_stored(element) == Type::Color && tokens.kind(at + 3) == Kind::Color,
        _ => !ty.is_known(),
    };
    (!is_plain).then(|| Inlay {
        at: names.range(at).end(),
        label: format!(": {ty}"),
        kind: InlayKind::Type,
        tooltip: None,
    })
}

fn parameter_names(names: &Names<'_>, call: &Call<'_>) -> Vec<Inlay> {
    let form = match call.callee {
        Callee::Builtin(builtin) if SELF_EVIDENT.contains(&builtin.name.as_str()) => None,
        _ if call.arguments.len() == 1 => None,
        Callee::Word(_) => None,
        _ => call.forms().into_iter().next().filter(|form| form.slots.len() > 1),
    };
    let Some(form) = form else { return Vec::new() };
    let tokens = names.tokens;
    let hints = call.bind(&form).into_iter().enumerate().filter_map(|(nth, slot)| {
        let (name, argument) = (form.slots[slot?].name.as_str(), call.arguments[nth].clone());
        let is_unlabelled = !argument.is_empty() && call.label(nth).is_none();
        let is_counted = name == MORE || name.starts_with("value") && form.slots.iter().any(|slot| slot.name == MORE);
        let is_path = argument.clone().all(|at| tokens.kind(at).is_word() || tokens.kind(at) == Kind::Dot);
        let is_obvious = is_path && says(tokens.word(argument.end - 1), name)
            || argument.len() == 1 && tokens.kind(argument.start) == Kind::Color && name == "color";
        (is_unlabelled && !is_counted && !is_obvious).then(|| Inlay {
            at: names.range(argument.start).start(),
            label: format!("{name} ="),
            kind: InlayKind::ParameterName,
            tooltip: Some(form.slots[slot.unwrap_or_default()].written.clone()),
        })
    });
    hints.collect()
}

/// Whether `name` is `parameter`, or starts or ends with it as a word, as `top_x` and `rimColor` do.
fn says(name: &str, parameter: &str) -> bool {
    let mut words = String::new();
    for c in name.chars() {
        words.extend(c.is_ascii_uppercase().then_some('_'));
        words.push(c.to_ascii_lowercase());
    }
    let words = format!("_{}_", words.trim_end_matches(|c: char| c.is_ascii_digit()));
    let wanted = format!("_{}_", parameter.to_ascii_lowercase());
    name.eq_ignore_ascii_case(parameter) || words.starts_with(&wanted) || words.ends_with(&wanted)
}
