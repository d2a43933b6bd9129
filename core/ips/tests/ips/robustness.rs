//! No text makes the front end panic, hang or overflow its stack.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use retablo_base::{Cancel, Language, Previewer, RunError, RunOptions, apply_edits, limits, offset};
use retablo_ips::Ips;

use crate::{SAMPLE, diagnostics, project, seeded};

#[test]
fn the_sample_can_be_typed_from_its_start() {
    retablo_conformance::check_half_typed(project(), &Ips, SAMPLE, 4);
}

#[test]
fn a_lost_bracket_gives_one_message() {
    let cascades = SAMPLE.match_indices(['(', ')', '[', ']', '{', '}']).filter_map(|(at, bracket)| {
        let found = diagnostics(&format!("{} {}", &SAMPLE[..at], &SAMPLE[at + 1..]));
        let messages: Vec<&str> = found.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
        (found.len() != 1).then(|| format!("no {bracket} after {:?}: {messages:?}\n", &SAMPLE[at - 30..at]))
    });
    let cascades: String = cascades.collect();
    assert!(cascades.is_empty(), "{cascades}");
}

#[test]
fn any_line_can_be_half_typed_without_blaming_another() {
    let lines: Vec<&str> = SAMPLE.lines().collect();
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("    ") && line.ends_with(')')) {
        let (above, below) = (lines[..number].join("\n"), lines[number + 1..].join("\n"));
        let first = line.find(['(', '=']).unwrap() + 1;
        for typed in (first..line.len()).map(|end| &line[..end]) {
            let text = format!("{above}\n{typed}\n{below}");
            let found = diagnostics(&text);
            let own = above.len()..=above.len() + 1 + typed.len();
            let is_elsewhere = |diagnostic: &&retablo_base::Diagnostic| {
                diagnostic.code.contains("PARSE") && !own.contains(&diagnostic.range.start().into())
            };
            assert_eq!(found.iter().find(is_elsewhere), None, "{typed}");
        }
    }
}

fn with_big_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_is_refused_once() {
    with_big_stack(|| {
        let chains = format!("x = {}1{}", "(".repeat(100), format!("{})", " + 1".repeat(100)).repeat(100));
        let nested = [
            ("x = ", "(", ")"),
            ("x = ", "-", ""),
            ("x = ", "[", "]"),
            ("x = ", "abs(", ")"),
            ("x = ", "1 + ", ""),
            ("", "if (1) {", "}"),
            ("x = ", "", ".x"),
        ];
        let bodies = nested.map(|(head, open, close)| format!("{head}{}1{}", open.repeat(5000), close.repeat(5000)));
        for body in bodies.into_iter().chain([chains]) {
            let found = diagnostics(&format!("asset A {{\n  size 1x1\n  draw {{ {body} }}\n}}"));
            assert_eq!(
                found.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>(),
                ["IPS-LIMIT-001"],
                "{}",
                &body[..20]
            );
        }
    });
}

#[test]
fn nesting_within_the_limit_draws() {
    with_big_stack(|| {
        let arms = " else if (x == 1) { x = 2 }".repeat(1000);
        let body =
            format!("x = seed{} if (x) {{}}{arms} y = {}x{}", " + 1".repeat(240), "abs(".repeat(200), ")".repeat(200));
        crate::run(&format!("asset A {{ size 1x1 draw {{ {body} }} }}"), &RunOptions::default()).unwrap();
    });
}

#[test]
fn a_long_chain_of_constants_needs_no_deep_stack() {
    let chain: String = (0..1500).map(|nth| format!("const i32 c{nth} = c{} + 1\n", nth + 1)).collect();
    let mut project = project();
    // The second text has every query checked again, and the third is one long cycle.
    for (last, expected) in [("1", "1501"), ("2", "1502"), ("c0", "")] {
        let text = format!("asset A {{ size 1x1 draw {{ x = c0 }} {chain} const i32 c1500 = {last} }}");
        let file = project.write("main.ips", &text);
        let hover = project.ask(|db| Ips.hover(db, file, offset(text.find("c0").unwrap())));
        assert!(format!("{hover:?}").contains(expected), "{hover:?}");
        assert_eq!(crate::faults(&mut project, file).len(), usize::from(last == "c0"));
    }
}

#[test]
fn a_long_chain_of_imports_is_refused() {
    with_big_stack(|| {
        // Each file doubles the parts of the next.
        let mut project = project();
        let doubled = |nth: usize| {
            format!("import a from \"{nth}.ips\" import b from \"{nth}.ips\" asset A {{ size 1x1 draw {{}} }}")
        };
        project.write("40.ips", crate::LEAF);
        let files: Vec<_> = (0..40).map(|nth| project.write(&format!("{nth}.ips"), &doubled(nth + 1))).collect();
        assert!(project.ask(|db| Ips.diagnostics(db, files[0]))[0].message.contains("more than 256 parts"));
        assert_eq!(crate::faults(&mut project, files[33]), []);
    });
}

const SCRAPS: &[&str] = &[
    "{", "}", "(", ")", "[", "]", ",", ";", ".", "..", "=", "<", ">>", "-", "->", ":", "\"", "#", "/*", "*/", "//",
    "\n", " ", "\\", "0", "1.5", "x", "ñ", "😀", "\u{a0}", " to ", " with ", "if ", "else ", "for ", " in ", "layer ",
    "mask", "const ", "input ", "output ", "import ", "asset ", "draw", "size ", "palette ", "sampler", "weighted",
    "list", "return ", "break ", "seed", "tint", "clays", "usual", "outline", "leaf", "pot", "not ", "fn ", "origin ",
    "",
];

/// Asks everything of a text, and runs it if it is valid.
fn exercise(text: &str, cursor: usize) {
    let mut project = project();
    let file = project.write("main.ips", text);
    let cursor = offset(text.floor_char_boundary(cursor));
    project.ask(|db| (Ips.completions(db, file, cursor), Ips.hover(db, file, cursor)));
    let found = crate::faults(&mut project, file);
    for diagnostic in &found {
        assert!(text.get(std::ops::Range::<usize>::from(diagnostic.range)).is_some());
        diagnostic.fixes.iter().for_each(|fix| drop(apply_edits(text, &fix.edits)));
    }
    let formatted = project.ask(|db| Ips.format(db, file));
    let ink = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!((ink(&formatted), diagnostics(&formatted).len()), (ink(text), found.len()), "{text}");
    let work = project.ask(|db| Ips.work(db, file));
    assert_eq!(work.is_none(), found.iter().any(retablo_base::Diagnostic::is_error));
    if let Some(Err(RunError::Trap(trap))) = work.map(|work| work.run(&RunOptions::default(), &Cancel::default())) {
        assert_eq!(trap.code, "IPS-TRAP-001", "what is checked must validate: {}", trap.message);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mutated_sample_is_survived(edits in prop::collection::vec((any::<Index>(), 0..6usize, select(SCRAPS)), 1..4)) {
        let (mut text, mut cursor) = (SAMPLE.to_owned(), 0);
        for (at, length, scrap) in edits {
            cursor = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(cursor..text.floor_char_boundary(cursor + length), scrap);
        }
        exercise(&text, cursor);
    }

    #[test]
    fn a_swapped_word_is_survived(target: Index, source: Index) {
        let words: Vec<&str> = SAMPLE.split(|c: char| !c.is_alphanumeric() && c != '#').filter(|word| !word.is_empty()).collect();
        let (target, source) = (target.get(&words), source.get(&words));
        let at = target.as_ptr().addr() - SAMPLE.as_ptr().addr();
        exercise(&format!("{}{source}{}", &SAMPLE[..at], &SAMPLE[at + target.len()..]), at);
    }

    #[test]
    fn garbage_is_survived(scraps in prop::collection::vec(select(SCRAPS), 0..30), head in select(&["", "asset A {\n", "asset A {\n draw {\n"][..]), cursor: Index) {
        let text = head.to_owned() + &scraps.concat();
        exercise(&text, cursor.index(text.len() + 1));
    }
}
