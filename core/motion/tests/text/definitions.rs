//! From a name to its definition. `$0` is the cursor, and `$1` the start of the name that it leads to.

use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Definition, Home, Language, Navigator, offset};
use retablo_motion::Motion;
use retablo_motion::body::Body;

use crate::{SCENE, SOLO, diagnostics};

fn definition(marked: &str) -> Option<Definition> {
    let (text, cursor) = split_cursor(&marked.replace("$1", ""));
    let mut project = Project::default();
    let file = project.write("main.motion", &text);
    project.ask(|db| Motion.definition(db, file, cursor.unwrap()))
}

#[test]
fn a_name_leads_to_where_the_file_gives_it() {
    let cast = "cast:\n  ana = rose\n  rex = dog\n";
    let cases = [
        "wa$0ve\ndefine $1wave:\n  nod",
        "define bob:\n  nod\ndefine $1bob:\n  bow\nbob$0",
        "define $1Nod_Twice:\n  nod\nnod tw$0ice",
        "define bob($1deep = 5):\n  nod deep\nbob $0deep 3",
        "deep = 1\ndefine bob($1deep = 5):\n  deep = 6\n  nod $0deep",
        "$1deep = 1\ndefine bob(deep = 5):\n  nod deep\nbob $0deep",
        "define bob(deep = 5):\n  nod deep\ndefine dip:\n  nod $0deep\n$1deep = 1",
        "$1deep = 1\ndefine bob:\n  deep = $0deep + 1\n  nod deep",
        "deep = 1\ndefine bob:\n  $1deep = deep + 1\n  nod $0deep",
        "define bob($1deep = 5, far = $0deep * 2):\n  nod far",
        "$1x = 1\nrepeat 2:\n  $0x = x + 1",
        "for $1side in left, right:\n  raise $0side arm",
        "repeat 3 as $1i:\n  nod $0i and haed",
        "define $1bob(deep 5):\n  nod\n$0bob",
        "cast:\n  ana = rose facing $0rex\n  $1rex = dog",
        "cast:\n  $1rex = dog\ncamera follows $0rex",
        "cast:\n  $1rex = dog\n$0rex:\n  wag",
        &format!("{cast}ana:\n  x = 1\nrex:\n  $1x = 2\nrex: nod $0x"),
        &format!("{cast}ana:\n  define $1bob:\n    nod\nrex:\n  define bob:\n    nod\nana: $0bob"),
        "$1deep = 1\ndefine bob(deep = $0deep * 2):\n  nod deep",
        "define bob($1side):\n  raise $0other arm",
        "$1deep = 1\nnod haed $0deep",
        "hold a $1bat in both hands\nthrow the $0bat",
        "$0nod head",
        "nod $0x\n$1x = 1",
        "$0",
    ];
    for case in cases {
        let expected = case.replace("$0", "").find("$1").map(offset);
        assert_eq!(definition(case).map(|found| found.name.start()), expected, "{case}");
    }
}

#[test]
fn a_library_call_leads_into_the_library_of_its_body() {
    for (case, library, name, last_line) in [
        ("big $0shrug", "person.motion", "big_shrug", "tilt head left 0 over 0.4 s"),
        ("on a cat\nwalk $0pace 1", "four-legs.motion", "pace", "step front right paw forward over pace s"),
        ("cast:\n  gus = gull\ngus: $0peck", "wings.motion", "peck", "nod head down 0 over 0.2 s"),
    ] {
        let found = definition(case).unwrap();
        let Home::Library { name: file, text } = found.home else { panic!("{case}") };
        assert_eq!((file, &text[found.name]), (library, name));
        assert!(text[found.whole].starts_with("define") && text[found.whole].ends_with(last_line), "{case}");
        assert_eq!(diagnostics(text), []);
    }
    assert_eq!(definition("big $0shrug").unwrap().origin, retablo_base::range(0, 9));
}

#[test]
fn every_position_of_a_half_typed_text_is_answered() {
    let mut project = Project::default();
    for text in [SOLO, SCENE].into_iter().flat_map(|sample| (0..sample.len()).map(|end| sample.get(..end))).flatten() {
        let file = project.write("main.motion", text);
        let found = project.ask(|db| Motion.definition(db, file, offset(text.len())));
        assert!(found.is_none_or(|found| found.whole.contains_range(found.name)), "{text}");
    }
}

#[test]
fn every_part_of_every_body_tells_its_actions_ways_and_range() {
    let mut project = Project::default();
    for (&body, who) in Body::ALL.iter().zip(["rose", "fox", "dog", "gull"]) {
        for row in body.all_rows() {
            let text = format!("on {who}\n{}", row.part.word());
            let file = project.write("main.motion", &text);
            let hover = project.ask(|db| Motion.hover(db, file, offset(text.len()))).unwrap();
            let said: String = hover.explanations.iter().map(|explanation| explanation.to_plain()).collect();
            let words = row.actions.iter().map(|action| action.word());
            let mut words = words.chain(row.plus.iter().chain(&row.minus).map(|way| way.word()));
            assert!(words.all(|word| said.contains(&format!("`{word}`"))), "{text}: {said}");
            assert!(said.contains(&format!("to {}", row.range[1])) && said.contains(body.describe()), "{text}: {said}");
        }
    }
}
