//! Every message of the parser teaches as §12.1 asks, in both languages.

use std::collections::BTreeSet;

use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Locale};
use retablo_mesa::syntax::{outline, parse};

use crate::project;
use crate::stand_ins::staged;

const CASES: [&str; 5] = [
    include_str!("../../../../conformance/mesa/habits.toml"),
    include_str!("../../../../conformance/mesa/lines.toml"),
    include_str!("../../../../conformance/mesa/marks.toml"),
    include_str!("../../../../conformance/mesa/readings.toml"),
    include_str!("../../../../conformance/mesa/words.toml"),
];

fn messages(project: &mut Project, text: &str, locale: Locale) -> Vec<Diagnostic> {
    project.set_locale(locale);
    let file = project.write("main.mesa", text);
    project.ask(|db| {
        outline(db, file).items.iter().flat_map(|placed| parse(db, placed.item).diagnostics.clone()).collect()
    })
}

/// The part of §12.1 that a message lacks.
fn lack(found: &Diagnostic, locale: Locale) -> Option<&'static str> {
    let Some((advice, _)) =
        found.help.as_ref().and_then(|help| help.split_once(locale.pick("Por ejemplo: `", "For example: `")))
    else {
        return Some("an example");
    };
    let why = advice.split_once("? ").map_or(advice, |(_, rest)| rest);
    // With nothing to apply, it names the words that are valid, the part that is wanted, or where to move the line.
    let tells_how = why.contains('`')
        || locale
            .pick("falta|no es un|Sube", "expected|is not a|Move")
            .split('|')
            .any(|sign| found.message.contains(sign) || why.contains(sign));
    match () {
        _ if found.message.is_empty() => Some("what is wrong"),
        _ if !why.trim_end().ends_with('.') => Some("why"),
        _ if found.fixes.is_empty() && !tells_how && !why.contains(locale.pick("arriba", "at the top")) => {
            Some("the fix")
        }
        _ => None,
    }
}

#[test]
fn each_message_says_what_why_how_and_shows_an_example() {
    let mut project = project();
    let table = |text: &str| toml::from_str::<toml::Table>(text).unwrap();
    let cases = CASES.iter().flat_map(|text| table(text)["case"].as_array().unwrap().clone());
    let mut texts: Vec<String> = cases.map(|case| case["source"].as_str().unwrap().replace("$0", "")).collect();
    let codes = table(include_str!("../../../../spec/mesa/codes.toml"));
    texts.extend(
        codes.values().filter_map(|code| code.get("wrong")?.as_str()).map(|wrong| staged(&mut project, wrong).0),
    );
    let (mut wrong, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for text in texts {
        let (spanish, english) =
            (messages(&mut project, &text, Locale::Spanish), messages(&mut project, &text, Locale::English));
        assert_eq!(spanish.len(), english.len(), "{text}");
        for (spanish, english) in spanish.iter().zip(&english) {
            seen.insert(spanish.code);
            let titles_differ = spanish.fixes.iter().zip(&english.fixes).all(|(one, other)| one.title != other.title);
            assert!(spanish.message != english.message && spanish.help != english.help && titles_differ, "{text}");
            for (found, locale) in [(spanish, Locale::Spanish), (english, Locale::English)] {
                wrong.extend(
                    lack(found, locale).map(|part| format!("{} lacks {part}: {:?}", found.message, found.help)),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let expected = "E001 E010 E011 E012 E013 E014 E015 E016 E017 E018 E019 E023 E052 E060 E090 W110 W111 W125 W199";
    assert_eq!(Vec::from_iter(seen).join(" "), expected);
}
