//! M004: every entry point is a compute one, with a workgroup size.

use retablo_base::{Diagnostic, Fix, TextRange, offset};

use super::codes;
use crate::syntax::Item;

pub const STAGES: [&str; 5] = ["compute", "vertex", "fragment", "task", "mesh"];
const SHAPE: &str = "`@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u)`";

pub fn check(items: &[Item<'_>]) -> Vec<Diagnostic> {
    items.iter().filter(|item| item.keyword() == Some("fn")).filter_map(|&item| fault(item)).collect()
}

fn fault(item: Item<'_>) -> Option<Diagnostic> {
    let name = item.name()?.text;
    let stage = STAGES.iter().find_map(|&stage| Some((stage, item.attribute(stage)?.range())));
    let error = |place, message: String| {
        Diagnostic::error(codes::ENTRY_POINT, place, message).with_help(format!("a pass is {SHAPE}"))
    };
    match (stage, item.attribute("workgroup_size").map(Item::range)) {
        (Some(("compute", _)), Some(_)) | (None, None) => None,
        (Some(("compute", place)), None) => {
            let fix = Fix::replace("Add `@workgroup_size(8, 8)`", place, "@compute @workgroup_size(8, 8)");
            Some(error(place, format!("the entry point `{name}` has no `@workgroup_size`")).with_fix(fix))
        }
        (Some((stage, place)), _) => {
            Some(error(place, format!("`{name}` is a {stage} entry point, not a compute one")))
        }
        (None, Some(place)) => {
            let fix = Fix::replace("Add `@compute`", TextRange::empty(place.start()), "@compute ");
            Some(error(place, format!("`{name}` has a workgroup size, but is not marked `@compute`")).with_fix(fix))
        }
    }
}

/// The fault of a text that has no pass at all.
pub fn none_in(items: &[Item<'_>], text: &str) -> Option<Diagnostic> {
    let end = TextRange::empty(offset(text.len()));
    let fault = Diagnostic::error(codes::ENTRY_POINT, end, "this materia has no compute entry point");
    items.iter().all(|item| item.attribute("compute").is_none()).then(|| fault.with_help(format!("a pass is {SHAPE}")))
}
