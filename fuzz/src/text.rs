//! What holds in every language.

use retablo_base::testing::Project;
use retablo_base::{File, Language, TextRange, apply_edits};

/// Bytes that are not UTF-8 are dropped: such a file never reaches a parser.
pub fn decode(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()
}

/// Holds `saved` to the common laws, and `meaning` to be the same once it is formatted.
/// Gives the text as parsers see it, and its formatted form.
pub fn check<T: PartialEq + std::fmt::Debug>(
    language: &dyn Language,
    project: &mut Project,
    saved: &str,
    meaning: impl Fn(&mut Project, File) -> T,
) -> (String, String) {
    let mut read = |saved: &str| {
        let file = project.write(&format!("main.{}", language.id()), saved);
        let (text, formatted) = project.ask(|db| (file.text(db).to_owned(), language.format(db, file)));
        (codes(language, project, file, &text), meaning(project, file), text, formatted)
    };
    let (codes, meant, text, formatted) = read(saved);
    if formatted != text {
        let (new_codes, new_meant, _, twice) = read(&formatted);
        assert_eq!(twice, formatted, "formatting again changes the text");
        assert_eq!(new_codes, codes, "formatting changes the diagnostics:\n{formatted}");
        assert_eq!(new_meant, meant, "formatting changes the meaning:\n{formatted}");
    }
    (text, formatted)
}

/// The codes of the diagnostics, once every range and fix is known to fit the text.
fn codes(language: &dyn Language, project: &mut Project, file: File, text: &str) -> Vec<&'static str> {
    let fits = |range: TextRange| text.get(std::ops::Range::<usize>::from(range)).is_some();
    let mut codes = Vec::new();
    for found in project.ask(|db| language.diagnostics(db, file)) {
        assert!(fits(found.range), "{found:?}");
        assert!(found.related.iter().all(|related| related.path.is_some() || fits(related.range)), "{found:?}");
        for fix in &found.fixes {
            assert!(fix.edits.iter().all(|edit| fits(edit.range)), "{found:?}");
            // It panics if the edits overlap.
            assert!(apply_edits(text, &fix.edits) != text, "a fix changes nothing: {found:?}");
        }
        codes.push(found.code);
    }
    codes.sort_unstable();
    codes
}

/// All but white space.
pub fn ink(text: &str) -> String {
    text.split_whitespace().collect()
}
