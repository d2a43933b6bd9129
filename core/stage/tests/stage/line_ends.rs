//! The hint after each line, here between `«»`.

use retablo_base::{Run, TextEdit, apply_edits};

use crate::perform;

#[test]
fn each_line_says_when_it_ends() {
    let cases = [
        "x = 1\nnod «ends 0.3 s»  # down\nwait x «ends 1.3 s»\nnod haed",
        "repeat 3: «ends 1.5 s»\n  wait 0.5 «3×, last ends 1.5 s»",
        "define bob:\n  nod «2×, last ends 0.6 s»\ndefine dip:\n  bow\nbob «ends 0.3 s»\nbob «ends 0.6 s»",
        "nod «ends 0.3 s»\nwalk «never ends»",
        "forever: «never ends»\n  wait 2 «first ends 2 s, 10× in 20 s»",
        "define amble:\n  walk «never ends»\namble «never ends»",
        "if it would fall:\n  nod\nwait 1 «ends 1 s»",
        "wait 700 «cut at 600 s»",
        "cast:\n  ana = rose\n  rex = dog at 2 0\nrex: trot «goes on until 2 s»\ncamera wide\nana: «ends 2 s»\n  wait 2 «ends 2 s»",
    ];
    let hinted = |case: &str| {
        let text: String = case.replace(" «", "«").split(['«', '»']).step_by(2).collect();
        let edit = |inlay: retablo_base::Inlay| TextEdit::insert(inlay.at, format!(" «{}»", inlay.label));
        apply_edits(&text, &perform(&text).inlays().into_iter().map(edit).collect::<Vec<_>>())
    };
    assert_eq!(cases.map(hinted), cases);
}
