//! A helper that no call can reach, because a builtin has its name.

use retablo_base::Diagnostic;

use super::view::View;
use super::{code, faded, hint};
use crate::spec;
use crate::syntax::ast::Declaration;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    let Declaration::Function(function) = &view.parsed.declaration else { return };
    let name = view.text(function.name);
    if spec::outranks_helper(name) {
        let message = format!("helper '{name}' never runs, because the builtin of that name wins");
        hints.push(faded(hint(code::BUILTIN_NAME, function.name, message, "rename it, and the calls meant for it")));
    }
}
