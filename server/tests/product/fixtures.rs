//! The showcase is what a newcomer sees first, so it is held to the strictest standard.

use std::path::Path;

use serde_json::json;
use walkdir::WalkDir;

use crate::support::Folder;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures");

#[test]
fn the_fixtures_have_no_fault_and_are_canonical() {
    let folder = Folder::new();
    let report = folder.run(&["check", FIXTURES, "--json"]).json();
    // Every pliego with a `.ips` piece is told that other interpreters will not load it.
    let [only] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&only["severity"], &only["code"]), (&json!("hint"), &json!("W199")), "{only}");
    assert!(only["message"].as_str().unwrap().ends_with("cometa.ips"), "{only}");
    folder.run(&["fmt", FIXTURES, "--check"]).assert(0, "");
}

#[test]
fn each_language_has_at_least_two_works_that_draw_something() {
    let folder = Folder::new();
    for language in ["ips", "motion", "mesa"] {
        let entries = WalkDir::new(Path::new(FIXTURES).join(language)).max_depth(1).into_iter().flatten();
        let works: Vec<_> =
            entries.filter(|entry| entry.path().extension().is_some_and(|end| end == language)).collect();
        assert!(works.len() >= 2, "{language}");
        for work in works {
            folder.run(&["render", work.path().to_str().unwrap(), "-o", "out.png"]).assert(0, "");
            let colours: std::collections::HashSet<_> =
                folder.picture("out.png").rgba.chunks(4).map(<[u8]>::to_vec).collect();
            assert!(colours.len() > 8, "{}", work.path().display());
        }
    }
}
