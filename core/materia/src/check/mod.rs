//! Whether a text is a materia in the convention (§18.6), and valid WGSL. No GPU is needed.

mod bindings;
mod clock;
pub mod codes;
mod compiler;
mod entries;

use retablo_base::Diagnostic;

use crate::expand::{self, Expansion};
use crate::header::Header;
use crate::syntax::{self, blank};

/// `expansion` is that of `source`.
pub fn check(source: &str, expansion: &Expansion) -> Vec<Diagnostic> {
    let mut found = expansion.faults.clone();
    let (mut faults, has_group_zero) = faults(expansion);
    if !found.is_empty() {
        // The missing module may declare any name that is unknown.
        faults.retain(|fault| [codes::GROUP_ZERO, codes::ENTRY_POINT, codes::OWN_RESOURCE].contains(&fault.code));
    } else if !has_group_zero && !expansion.has_module("plano") {
        // All that the compiler can add is that the convention's names are unknown.
        faults.retain(|fault| fault.code != codes::WGSL);
        found.push(bindings::no_convention(source));
    }
    found.extend(faults.into_iter().map(|fault| expansion.locate(fault)));
    found.extend(Header::new(source).faults);
    found
}

/// With them, whether it may declare anything in group 0.
fn faults(expansion: &Expansion) -> (Vec<Diagnostic>, bool) {
    let text = &expansion.text;
    let tokens = syntax::tokens(text);
    if let Some(fault) = compiler::too_long(&tokens).or_else(|| compiler::too_deep(&tokens)) {
        return (vec![fault], true);
    }
    let items = syntax::items(&tokens);
    let parsed = compiler::parse(text);
    let undeclared = bindings::undeclared_plano(&items);
    // A wrong binding breaks the functions that use it, and is the cause to tell.
    let without_functions = || {
        let mut text = text.clone();
        items.iter().filter(|item| item.keyword() == Some("fn")).for_each(|item| blank(&mut text, item.range()));
        text.extend(undeclared.is_some().then_some("\nstruct Plano { any: f32 }"));
        compiler::parse(&text).ok()
    };
    let declarations = parsed.is_err().then(without_functions).flatten();
    let (mut found, has_group_zero) = match parsed.as_ref().ok().or(declarations.as_ref()) {
        Some(module) => (bindings::check(module, &items), bindings::has_group_zero(module)),
        None => (Vec::new(), bindings::spells_group_zero(&tokens)),
    };
    found.extend(undeclared.into_iter().chain(entries::check(&items)));
    let clocks = clock::check(&tokens, &items);
    if found.is_empty() {
        let error = parsed.and_then(|module| compiler::validate(&module, expansion)).err();
        let is_news =
            |error: &Diagnostic| clocks.iter().all(|clock| text[clock.range.cover(error.range)].contains('\n'));
        found.extend(error.map(|error| *error).filter(is_news).or_else(|| entries::none_in(&items, text)));
    }
    found.extend(clocks);
    (found, has_group_zero)
}

/// Whether a WGSL text is plainly meant as a materia: it has an entry point, and speaks of the
/// convention. Any other is some other program's shader, or a module.
pub fn is_materia(source: &str) -> bool {
    let tokens = syntax::tokens(source);
    let has = |first: &str, second: &str| tokens.windows(2).any(|pair| (pair[0].text, pair[1].text) == (first, second));
    let is_shared = |name: &str| crate::library::module(name).is_some();
    let imports_ours =
        expand::imports(source).iter().any(|import| import.name.is_some_and(|(name, _)| is_shared(name)));
    let mentions = |name: &str| tokens.iter().any(|token| token.text == name);
    let has_entry = entries::STAGES.iter().chain(&["workgroup_size"]).any(|attribute| has("@", attribute));
    has_entry && (imports_ours || (mentions("salida") && (has("struct", "Plano") || has("plano", "."))))
}
