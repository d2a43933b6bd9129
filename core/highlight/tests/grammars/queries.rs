//! Every query fits its grammar, and says only what each editor understands.

use std::fs;

use retablo_highlight::class_of;
use tree_sitter::Query;

use crate::{ROOT, grammar};

const LANGUAGES: [&str; 3] = ["ips", "motion", "mesa"];

fn compiled(language: &str, file: &str) -> Query {
    let path = format!("{ROOT}/grammars/{language}/queries/{file}");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    Query::new(&grammar(language).language(), &text).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn each_language_has_its_queries_and_they_compile() {
    let wanted = [("outline", "item"), ("indents", "indent"), ("brackets", "open"), ("folds", "fold")];
    for language in LANGUAGES {
        for (name, capture) in wanted {
            let query = compiled(language, &format!("{name}.scm"));
            assert!(query.capture_names().contains(&capture), "{language}'s {name} has no @{capture}");
        }
        for entry in fs::read_dir(format!("{ROOT}/grammars/{language}/queries")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if name.ends_with(".scm") {
                compiled(language, &name);
            }
        }
    }
}

#[test]
fn highlights_have_known_captures_and_no_editors_own_predicates() {
    for language in LANGUAGES {
        let query = compiled(language, "highlights.scm");
        for name in query.capture_names() {
            let is_known = class_of(name).is_some() || name.starts_with("punctuation.") || name.starts_with('_');
            assert!(is_known, "{language}: @{name} has no class");
        }
        for pattern in 0..query.pattern_count() {
            assert_eq!(query.general_predicates(pattern), [], "{language}");
        }
    }
}
