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
    if found.is_empty() {
        found.extend(faults(expansion).into_iter().map(|fault| expansion.locate(fault)));
        if !expansion.has_module("plano") && !bindings::declares_group_zero(&expansion.text) {
            // All that the compiler can add is that the convention's names are unknown.
            found.retain(|fault| fault.code != codes::WGSL);
            found.insert(0, bindings::no_convention(source));
        }
    }
    found.extend(Header::new(source).faults);
    found
}

fn faults(expansion: &Expansion) -> Vec<Diagnostic> {
    let text = &expansion.text;
    let tokens = syntax::tokens(text);
    if let Some(fault) = compiler::too_deep(&tokens) {
        return vec![fault];
    }
    let items = syntax::items(&tokens);
    let parsed = compiler::parse(text);
    // A wrong binding breaks the functions that use it, and is the cause to tell.
    let without_functions = || {
        let mut text = text.clone();
        items.iter().filter(|item| item.keyword() == Some("fn")).for_each(|item| blank(&mut text, item.range()));
        compiler::parse(&text).ok()
    };
    let mut found = match &parsed {
        Ok(module) => bindings::check(module, &items),
        Err(_) => without_functions().map(|module| bindings::check(&module, &items)).unwrap_or_default(),
    };
    found.extend(entries::check(&items));
    let clocks = clock::check(&tokens, &items);
    if found.is_empty() {
        let error = parsed.and_then(|module| compiler::validate(&module, expansion)).err();
        let is_news =
            |error: &Diagnostic| clocks.iter().all(|clock| text[clock.range.cover(error.range)].contains('\n'));
        found.extend(error.map(|error| *error).filter(is_news).or_else(|| entries::none_in(&items, text)));
    }
    found.extend(clocks);
    found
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
