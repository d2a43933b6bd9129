//! What to say about an author's own names.

use retablo_base::{Db, Explanation, File, TextSize};
use retablo_iprop::Value;

use crate::check::Local;
use crate::items::{Declares, Placed, items, parse, summary};
use crate::scope;
use crate::syntax::ast::Declaration;
use crate::syntax::color_literal;
use crate::types::Type;

/// The most of an author's source that a heading quotes.
const LONGEST_QUOTE: usize = 100;

/// A declaration of `file`: its form, the comment above it, and what is known of it.
pub fn declaration(db: &dyn Db, file: File, placed: Placed<'_>) -> Option<Explanation> {
    let (summary, text) = (summary(db, placed.item), placed.item.text(db));
    let name = summary.name.as_str();
    let quoted = |head: String, value: &str| {
        if value.len() > LONGEST_QUOTE || value.is_empty() || value.contains('\n') {
            head
        } else {
            format!("{head} = {value}")
        }
    };
    let heading = match (&summary.declares, &parse(db, placed.item).declaration) {
        (Declares::Asset, _) => format!("asset {name}"),
        (Declares::Part { .. }, _) => text.trim().to_owned(),
        (Declares::Input(ty), Declaration::Input { default, .. }) => {
            quoted(format!("input {} {name}", ty.map_or("?", |ty| ty.word())), &text[default.range])
        }
        (Declares::Output(ty), _) => format!("output {ty} {name}"),
        (_, Declaration::Palette { list, .. }) => quoted(format!("palette {name}"), &text[list.range]),
        (_, Declaration::Constant { ty, value, .. }) => quoted(format!("const {ty} {name}"), &text[value.range]),
        (Declares::Helper(signature), _) => signature.written(name),
        _ => return None,
    };
    // The comment that opens a file is about its asset, and not about its first import.
    let is_opening =
        matches!(summary.declares, Declares::Part { .. }) && items(db, file).placed.first() == Some(&placed);
    let explanation = Explanation::new(heading);
    let explanation =
        if is_opening { explanation } else { with_comment(explanation, file.text(db), placed.name_range(db).start()) };
    Some(match (&summary.declares, scope::constant(db, file, name)) {
        (Declares::Part { path: Some(path) }, _) => with_interface(db, scope::imported(db, file, path), explanation),
        (Declares::Palette { .. }, Some(Value::List(list))) => {
            explanation.fact("elements", format!("{} of `{}`", list.items.len(), Type::from_stored(list.element)))
        }
        (Declares::Constant { .. }, Some(value)) => {
            match spelled(value).filter(|value| !explanation.subject.ends_with(&format!("= {value}"))) {
                Some(value) => explanation.fact("value", format!("`{value}`")),
                None => explanation,
            }
        }
        _ => explanation,
    })
}

/// The first declaration of `name` that is a value, as opposed to a helper or a part.
pub fn global(db: &dyn Db, file: File, name: &str) -> Option<Explanation> {
    declaration(db, file, scope::declaration(db, file, name, Declares::is_value)?)
}

pub fn helper(db: &dyn Db, file: File, name: &str) -> Option<Explanation> {
    declaration(db, file, scope::declaration(db, file, name, |declares| matches!(declares, Declares::Helper(_)))?)
}

pub fn part(db: &dyn Db, file: File, name: &str) -> Option<Explanation> {
    declaration(db, file, scope::declaration(db, file, name, |declares| matches!(declares, Declares::Part { .. }))?)
}

/// `text` is the item that declares it.
pub fn local(text: &str, local: &Local) -> Explanation {
    let explanation = Explanation::new(format!("{}: {}", &text[local.name], local.ty));
    if local.is_parameter {
        return explanation.prose("A parameter, which cannot be assigned.");
    }
    with_comment(explanation, text, local.name.start())
        .prose("A local. It keeps the type of its first value, in the whole function.")
}

fn with_interface(db: &dyn Db, part: File, explanation: Explanation) -> Explanation {
    let opening = items(db, part).placed.first().map_or(0.into(), |first| first.whole(db).start());
    let explanation = with_comment(explanation, part.text(db), opening);
    let interface = scope::interface(db, part);
    let inputs = interface.inputs.iter().map(|input| (&input.name, format!("input `{}`", input.ty)));
    let outputs = interface.outputs.iter().map(|(name, ty)| (name, format!("output `{ty}`")));
    let size = items(db, part).placed.iter().rev().find_map(|placed| match parse(db, placed.item).declaration {
        Declaration::Size(Some([(width, _), (height, _)])) => Some(format!("{width}×{height}")),
        _ => None,
    });
    let explanation = size.into_iter().fold(explanation, |explanation, size| explanation.fact("size", size));
    inputs.chain(outputs).fold(explanation, |explanation, (name, prose)| explanation.fact(format!("`{name}`"), prose))
}

/// Adds the comment that ends on the line above `at`.
fn with_comment(explanation: Explanation, text: &str, at: TextSize) -> Explanation {
    let above = text[..at.into()].rsplit_once('\n').map_or("", |(above, _)| above);
    let block = above.trim_end_matches([' ', '\t']).strip_suffix("*/").and_then(|rest| rest.rsplit_once("/*"));
    let lines: Vec<&str> =
        match block.filter(|(before, _)| before.rsplit('\n').next().is_none_or(|line| line.trim().is_empty())) {
            Some((_, inside)) => inside.lines().map(|line| line.trim().trim_start_matches('*').trim()).collect(),
            None => {
                let upward: Vec<&str> = above.rsplit('\n').map_while(|line| line.trim().strip_prefix("//")).collect();
                upward.into_iter().rev().map(|line| line.trim_start_matches('/').trim()).collect()
            }
        };
    let comment = lines.join(" ");
    if comment.trim().is_empty() { explanation } else { explanation.prose(comment.trim()) }
}

/// A scalar, as a literal.
pub fn spelled(value: &Value) -> Option<String> {
    Some(match value {
        Value::I32(value) => value.to_string(),
        Value::F32(value) => format!("{:?}", value.0),
        Value::Color(color) => color_literal(color.0),
        Value::Vec2(point) => format!("{{{}, {}}}", point.x, point.y),
        _ => return None,
    })
}
