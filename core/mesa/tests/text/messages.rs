//! Every message teaches as §12.1 asks, in both languages.

use std::collections::BTreeSet;

use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Locale};
use retablo_mesa::syntax::{outline, parse};

use crate::stand_ins::staged;
use crate::{diagnostics, project};

const PARSER_CODES: &str =
    "E001 E010 E011 E012 E013 E014 E015 E016 E017 E018 E019 E023 E052 E060 E090 W110 W111 W125 W199";

const CASES: [&str; 5] = [
    include_str!("../../../../conformance/mesa/habits.toml"),
    include_str!("../../../../conformance/mesa/lines.toml"),
    include_str!("../../../../conformance/mesa/marks.toml"),
    include_str!("../../../../conformance/mesa/readings.toml"),
    include_str!("../../../../conformance/mesa/words.toml"),
];

const MEANING_CASES: [&str; 9] = [
    include_str!("../../../../conformance/mesa-meaning/bestiary.toml"),
    include_str!("../../../../conformance/mesa-meaning/cast.toml"),
    include_str!("../../../../conformance/mesa-meaning/clips.toml"),
    include_str!("../../../../conformance/mesa-meaning/continuity.toml"),
    include_str!("../../../../conformance/mesa-meaning/health.toml"),
    include_str!("../../../../conformance/mesa-meaning/imports.toml"),
    include_str!("../../../../conformance/mesa-meaning/names.toml"),
    include_str!("../../../../conformance/mesa-meaning/sidecar.toml"),
    include_str!("../../../../conformance/mesa-meaning/sounds.toml"),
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
    assert_eq!(Vec::from_iter(seen).join(" "), PARSER_CODES);
}

/// These weave their fix and their example into the rule, so an example is any line in backticks.
#[test]
fn each_message_about_meaning_teaches_too_and_no_code_goes_unseen() {
    let table = |text: &str| toml::from_str::<toml::Table>(text).unwrap();
    let (mut wrong, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for case in MEANING_CASES.iter().flat_map(|text| table(text)["case"].as_array().unwrap().clone()) {
        let mut project = Project::default();
        for (name, text) in case.get("files").and_then(toml::Value::as_table).into_iter().flatten() {
            project.write(name, text.as_str().unwrap());
        }
        let text = case["source"].as_str().unwrap().replace("$0", "");
        let [spanish, english] = [Locale::Spanish, Locale::English].map(|locale| {
            project.set_locale(locale);
            diagnostics(&mut project, &text)
        });
        assert_eq!(spanish.len(), english.len(), "{text}");
        for (spanish, english) in spanish.iter().zip(&english) {
            seen.insert(spanish.code);
            let titles_differ = spanish.fixes.iter().zip(&english.fixes).all(|(one, other)| one.title != other.title);
            assert!(spanish.message != english.message && spanish.help != english.help && titles_differ, "{text}");
            for found in [spanish, english] {
                let help = found.help.as_deref().unwrap_or_default();
                let has_why = help.contains(['.', ':']);
                // No line of a pliego mends another file's syntax.
                let is_elsewhere = spanish.message.starts_with("no se puede leer");
                let has_example = is_elsewhere || help.split('`').skip(1).step_by(2).any(|line| line.contains(' '));
                if found.message.is_empty() || !has_why || !has_example {
                    wrong.insert(format!("{} {}: {help}", found.code, found.message));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let codes = table(include_str!("../../../../spec/mesa/codes.toml"));
    let unseen = codes.keys().filter(|code| !seen.contains(code.as_str()) && !PARSER_CODES.contains(code.as_str()));
    assert_eq!(Vec::from_iter(unseen), ["W130"]);
}
