//! Mentions and symbols.

use expect_test::expect;
use retablo_base::{Access, Navigator, Symbol, TextEdit, apply_edits};
use retablo_motion::Motion;

use crate::{SCENE, SOLO, ask};

/// `{}` is around a declaration, `<>` a write and `[]` a read. They are asked for from each in turn.
fn check_mentions(marked: &str) {
    let plain = marked.replace(['{', '}', '<', '>', '[', ']'], "");
    for (at, _) in marked.match_indices(['{', '<', '[']) {
        let before = marked[..at].replace(['{', '}', '<', '>', '[', ']'], "");
        let asked = format!("{before}$0{}", &plain[before.len()..]);
        let mentions = ask(&asked, |db, file, at| Motion.mentions(db, file, &Motion.definition(db, file, at).unwrap()));
        let mark = |mention: &retablo_base::Mention| {
            let name = &plain[mention.range];
            let marked = match mention.access {
                Access::Declaration => format!("{{{name}}}"),
                Access::Write => format!("<{name}>"),
                Access::Read => format!("[{name}]"),
            };
            TextEdit::replace(mention.range, marked)
        };
        assert_eq!(apply_edits(&plain, &mentions.iter().map(mark).collect::<Vec<_>>()), marked, "{asked}");
    }
}

#[test]
fn every_mention_of_a_name_is_found_from_any_of_them() {
    [
        "{deep} = 1\nrepeat 2:\n  <Deep> = [deep] + 1\n  nod [DEEP]  # deep",
        "define {nod_twice}:\n  nod\n[nod twice] and [Nod_Twice]\nnod",
        "define {wave}:\n  nod\n[wave]\ndefine {wave}:\n  bow",
        "define bob({deep} = 5):\n  nod [deep]\ndeep = 2\nbob [deep] deep",
        "define bob(deep = 5):\n  nod deep\n{deep} = 2\nbob deep [deep]",
        "{lift} = 30\nlift left foot 5 cm\nstep left foot forward lifting [lift]",
        "for {side} in left, right:\n  raise [side] arm and raise other arm",
        "[big shrug]\n[big_shrug] hold 1\nshrug",
        "walk [steps] 2\nrun steps 2\nwalk [steps] 4",
        "cast:\n  a1 = rose\n  b1 = rose\n  c1 = dog\na1: [walk] steps 2\nb1: [walk] steps 2\nc1: walk steps 4",
        "cast:\n  {rose} = rose facing rex\n  rex = dog facing [rose]\n[rose]: says \"rose\"\ncamera follows [rose]",
        "cast:\n  ana = rose\n  rex = dog\nana:\n  {x} = 1\nrex:\n  x = 2\nana: nod [x]\nrex: nod x",
        "hold a [bat] in both hands\nthrow the [bat]\npick up thing [bat]",
        "{año} = 1\nnod [an\u{303}o]",
        "{deep} = 1\nnod haed [deep] and bow [deep]",
        "define {bob}(deep 5, far):\n  nod far\nnod haed and [bob]",
        "define bob(deep 5, {far}):\n  nod [far]",
        "defnie {bob}:\n  nod\n[bob]",
        "cast:\n  {rex} = dog\nrx:\n  looks at [rex]",
    ]
    .into_iter()
    .for_each(check_mentions);
}

fn outline(text: &str) -> String {
    fn lines(symbols: &[Symbol], depth: usize) -> String {
        let line = |Symbol { label, detail, kind, children, .. }: &Symbol| {
            let line = format!("{:depth$}{kind:?} {label} {}", "", detail.as_deref().unwrap_or_default());
            format!("{}\n{}", line.trim_end(), lines(children, depth + 2))
        };
        symbols.iter().map(line).collect()
    }
    lines(&ask(text, |db, file, _| Motion.symbols(db, file)), 0)
}

#[test]
fn the_outline_has_names_and_what_plays_alongside() {
    expect![[r#"
        Variable reach 20 cm
        Variable beat 0.25
        Function stretch (side = left, far = 25, thing = cup)
        Block left thumb track
          Block when a foot lands
        Variable side
        Variable round
    "#]]
    .assert_eq(&outline(SOLO));
    expect![[r#"
        Section cast
          Character ada rose at -1 0 facing bo
          Character bo a fox on two legs at 2 -0.5 facing -90 size 0.8
          Character pip cat
        Block ada feels happy
        Block bo wave left and wag
        Block pip define paw_up(high = 5 cm):
          Function paw_up (high = 5 cm)
        Block pip walks to ada
    "#]]
    .assert_eq(&outline(SCENE));
    expect![[r#"
        Function Bob (deep =
          Variable far 2
        Variable x
    "#]]
    .assert_eq(&outline("define Bob(deep =\n  far = 2\n  far = 3\ndefine\nx ="));
}
