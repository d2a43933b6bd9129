//! Every example of the spec does what it says.

use retablo_base::testing::Project;
use retablo_base::{Cancel, Language, Previewer, RunError, RunOptions, Severity};

use super::{Lowering, Place, builtins, codes, words};
use crate::Ips;

/// The diagnostics of an example and of its run, each as its code and message.
fn outcome(place: Place, example: &str) -> Vec<String> {
    let text = match place {
        Place::Draw => format!("asset Example {{\nsize 16x16\ndraw {{\n{example}\n}}\n}}"),
        Place::Asset if example.contains("draw {") => format!("asset Example {{\nsize 16x16\n{example}\n}}"),
        Place::Asset => format!("asset Example {{\nsize 16x16\n{example}\ndraw {{}}\n}}"),
        Place::File => example.to_owned(),
    };
    let mut project = Project::default();
    project.write("leaf.ips", "asset Leaf { size 4x4 output point tip draw { tip = {2, 0} } }");
    let file = project.write("main.ips", &text);
    let mut diagnostics = project.ask(|db| Ips.diagnostics(db, file));
    diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Hint);
    match project.ask(|db| Ips.work(db, file)).map(|work| work.run(&RunOptions::default(), &Cancel::default())) {
        Some(Err(RunError::Trap(trap))) => diagnostics.push(*trap),
        ran => assert_eq!(matches!(ran, Some(Ok(_))), diagnostics.is_empty(), "{example}"),
    }
    diagnostics.iter().map(|diagnostic| format!("{} {}", diagnostic.code, diagnostic.message)).collect()
}

#[test]
fn every_word_and_builtin_has_an_example_that_uses_it_and_draws() {
    let builtins = builtins().map(|builtin| (&builtin.name, builtin.place, &builtin.example));
    for (name, place, example) in words().map(|word| (&word.word, word.place, &word.example)).chain(builtins) {
        assert!(example.contains(name), "the example of {name} does not use it");
        assert_eq!(outcome(place, example), [""; 0], "{name}");
    }
}

#[test]
fn every_wrong_example_gives_its_code_and_its_mended_form_none() {
    for code in codes().filter(|code| !code.code.starts_with("IPS-HINT-")) {
        let Some((wrong, right)) = code.wrong.as_ref().zip(code.right.as_ref()) else { continue };
        let found = outcome(code.place, wrong);
        assert!(matches!(&found[..], [only] if only.starts_with(&code.code)), "{}: {found:?}", code.code);
        assert_eq!(outcome(code.place, right), [""; 0], "{}", code.code);
    }
}

#[test]
fn every_code_in_use_is_explained() {
    for used in include_str!("../code.rs").split('"').filter(|piece| piece.starts_with("IPS-")) {
        assert!(codes().any(|code| code.code == used), "{used}");
    }
}

#[test]
fn a_signature_agrees_with_its_instruction() {
    assert_eq!(builtins().count(), 82);
    for overload in builtins().flat_map(|builtin| &builtin.overloads) {
        let Lowering::Instr(instr) = overload.lowering else { continue };
        let Some((pops, pushes)) = instr.signature() else { continue };
        let parameters: Vec<_> = overload.parameters.iter().filter_map(|parameter| parameter.ty.stored()).collect();
        assert_eq!((&parameters[..], overload.result.stored().as_slice()), (pops, pushes), "{}", overload.written);
    }
}

#[test]
fn every_spelling_that_a_later_one_is_mended_to_exists() {
    let versions = super::versions();
    assert!(versions.reserved.iter().all(|word| super::is_reserved(word)));
    assert!(versions.point_overloads.iter().all(|name| super::builtin(name).is_some()));
    for later in &versions.later {
        assert!(later.help.is_some() != later.instead.is_some(), "{:?}", later.written);
        let Some(instead) = &later.instead else { continue };
        let builtin = super::builtin(later.calls.first().unwrap_or(instead)).expect(instead);
        let has_label = builtin.overloads[0].parameters.iter().any(|parameter| parameter.name == *instead);
        assert_eq!(has_label, !later.calls.is_empty(), "{instead}");
    }
}
