//! The guide's canonical form: each of its rules, and its laws over a sample strewn with comments.

use std::path::Path;

use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::sample::select;
use retablo_base::Language;
use retablo_ips::Ips;
use retablo_ips::ipc::{Settings, build, canonical_at};

use crate::{SAMPLE, project, seeded};

/// Everything out of order, with a draw wherever a wrong move would shift one.
const UNTIDY: &str = "import leaf from \"leaf.ips\" ; asset Untidy {
  pair ( x : f32 , y : f32 , ) -> vec2 { ; return ( { x , y , } ) ; }
  const i32 bits = ( 0x0F | 010 << 1 ) ; palette tones = [ ( #ABC ) , #1234 , ] ;
  draw { p = pair ( y = unit ( ) , x = 1 to 3 ) ; ;
    poly ( tones [ index ( 2 ) ] , 0 , 0 , 4 to 8 , 0 , - ( - p . x ) , 8 , ) ;
    leaf . draw ( seed , rot = 90 , at = p * 2 + p , tint = #f00 to #00f ) ;
    if ( ! ( bits < 1 << 3 ) && turn ) { return } else { ; }
    for i in ( 0 ) .. ( bits & 3 ) { if ( i ) { } else if ( i - 1 - 1 ) { return ; } else { continue } }
    list < sampler < f32 > > all = [ sampler ( ( 1e0 to 2.50 with weighted { 1 : 1 , 2 : 3 , } ) ) ] ;
    tip = { choose ( value1 = unit ( ) , 7 , value0 = all [ 0 ] . pick ( ) ) , 0 } }
  output point tip input i32 turn = - ( 0 ) size 4 4 ; size 0x8 010 }";

fn canonical_in(text: &str, destination: &str) -> Option<String> {
    let mut project = project();
    let file = project.write("main.ips", text);
    project.ask(|db| canonical_at(db, file, &Path::new("/project").join(destination)))
}

/// The canonical form, once it is known to obey the laws.
#[track_caller]
fn canonical(text: &str) -> String {
    let rewritten = canonical_in(text, "main.ips").unwrap_or_else(|| panic!("no canonical form for:\n{text}"));
    let compiled = |text: &str, optimize| {
        let mut project = project();
        let file = project.write("main.ips", text);
        project.ask(|db| build(db, file, Settings { optimize, debug: false, compress: false }).bytes).unwrap()
    };
    for optimize in [true, false] {
        assert!(compiled(text, optimize) == compiled(&rewritten, optimize), "another program:\n{rewritten}");
    }
    let mut project = project();
    let file = project.write("main.ips", &rewritten);
    assert_eq!(project.ask(|db| Ips.format(db, file)), rewritten);
    assert_eq!(project.ask(|db| canonical_at(db, file, file.path(db))).unwrap(), rewritten);
    assert!(project.ask(|db| Ips.rewrites(db, file)).is_empty());
    rewritten
}

#[track_caller]
fn check_statements(statements: &str, expected: Expect) {
    let rewritten = canonical(&format!("asset A {{ size 1x1 draw {{ a = 1 b = 2 c = 3\n{statements}\n}} }}"));
    let lines = rewritten.lines().skip(7).filter_map(|line| line.strip_prefix("    "));
    expected.assert_eq(&lines.map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn declarations_arguments_literals_and_separators_are_normalized() {
    expect![[r#"
        import leaf from "leaf.ips"

        asset Untidy {
          size 4x4
          size 8x8

          input i32 turn = -0
          output point tip

          palette tones = [#aabbcc, #11223344]
          const i32 bits = 15 | (8 << 1)

          draw {
            p = pair(x = (1 to 3), y = unit())
            poly(x0 = 0, y0 = 0, x1 = (4 to 8), y1 = 0, x2 = -(-p.x), y2 = 8, color = tones[index(2)])
            leaf.draw(tint = (#ff0000 to #0000ff), seed = seed, at = (p * 2) + p, rot = 90)
            if (!(bits < (1 << 3)) && turn) {
              return;
            }
            for i in 0..(bits & 3) {
              if (i) {} else if (i - 1 - 1) {
                return;
              } else {
                continue
              }
            }
            list<sampler<f32>> all = [sampler(1.0 to 2.5 with weighted { 1: 1, 2: 3 })]
            tip = {choose(7, value0 = all[0].pick(), value1 = unit()), 0}
          }

          pair(x: f32, y: f32) -> vec2 {
            return {x, y}
          }
        }
    "#]]
    .assert_eq(&canonical(UNTIDY));
}

#[test]
fn grouping_shows_wherever_operators_differ() {
    check_statements(
        "x = a + b * c; x = a - b + c; x = a - (b + c); x = ((a * b)) / c; x = a < b < c; x = a < 1 << b
         x = a || b && c || !a; x = -(a) * -(b + c); x = a - 1 to b + 1; x = (a to b) to c; x = (#f00 to #00f).r",
        expect![[r#"
            x = a + (b * c)
            x = a - b + c
            x = a - (b + c)
            x = a * b / c
            x = (a < b) < c
            x = a < (1 << b)
            x = a || (b && c) || !a
            x = -a * -(b + c)
            x = ((a - 1) to (b + 1))
            x = ((a to b) to c)
            x = (#ff0000 to #0000ff).r
        "#]],
    );
}

#[test]
fn floats_keep_their_bits() {
    check_statements(
        "x = [-0.0, 1E3, 0.10000000001, 16777217.0, 3.4028235e38, 1.17549435e-38, 0.00001]",
        expect![[r#"
            x = [-0.0, 1000.0, 0.1, 16777216.0, 3.4028235e38, 1.1754944e-38, 1e-5]
        "#]],
    );
}

#[test]
fn an_inputs_pattern_of_bits_stays_one() {
    let inputs = "input u32 a = 0XFFFFFFFF input i32 b = -(2147483648) input f32 c = 4294967296";
    let rewritten = canonical(&format!("asset A {{ size 1x1 {inputs} draw {{}} }}"));
    assert!(rewritten.contains("a = 0xffffffff\n  input i32 b = -2147483648\n  input f32 c = 4294967296\n"));
}

#[test]
fn comments_keep_their_tokens_and_the_order_of_their_call() {
    check_statements(
        "x = 1; // A separator.
         x = (a) /* A pair. */ + b
         x = 1 to 2 // A range.

         // A line of its own.
         x = min(y = 1, /* Written order. */ x = 2)
         x = min(y = 1, x = 2) // Outside the call.
         if (a) { /* Empty. */ } else { // Kept.
         }",
        expect![[r#"
            x = 1; // A separator.
            x = (a) /* A pair. */ + b
            x = (1 to 2) // A range.
            // A line of its own.
            x = min(y = 1, /* Written order. */ x = 2)
            x = min(x = 2, y = 1) // Outside the call.
            if (a) {
              /* Empty. */
            } else {
              // Kept.
            }
        "#]],
    );
}

#[test]
fn comments_move_with_their_declarations() {
    let text = "// Top.\nasset A { // Opens.\n // Of draw.\n draw {} // After draw.\n // First.\n size 1x1\n \
        /* Of the\n   input. */ input i32 a = 0\n size 2x2 // Second.\n // Last.\n}\n\n// End.";
    expect![[r#"
        // Top.
        asset A { // Opens.
          // First.
          size 1x1
          size 2x2 // Second.

          /* Of the
           input. */
          input i32 a = 0

          // Of draw.
          draw {} // After draw.
          // Last.
        }
        // End.
    "#]]
    .assert_eq(&canonical(text));
}

#[test]
fn a_wide_list_is_filled_into_lines() {
    check_statements(
        &format!("x = [{}]", "{10, 20}, ".repeat(12)),
        expect![[r#"
        x = [
          {10, 20}, {10, 20}, {10, 20}, {10, 20}, {10, 20}, {10, 20}, {10, 20}, {10, 20}, {10, 20},
          {10, 20}, {10, 20}, {10, 20}
        ]
    "#]],
    );
}

#[test]
fn imports_lead_to_the_same_files_from_another_folder() {
    let text = "import a from /* Here. */ \"./leaf.ips\" import b from \"q\\\"/../gone \\\".ips\" asset A { size 1x1 draw {} }";
    let imports = |destination| canonical_in(text, destination).unwrap().lines().take(2).collect::<Vec<_>>().join("\n");
    assert_eq!(
        imports("copy.ips"),
        "import a from /* Here. */ \"./leaf.ips\"\nimport b from \"q\\\"/../gone \\\".ips\""
    );
    assert_eq!(
        imports("x/y/copy.ips"),
        "import a from /* Here. */ \"../../leaf.ips\"\nimport b from \"../../gone \\\".ips\""
    );
    assert!(imports("../copy.ips").contains("\"project/leaf.ips\""));
}

#[test]
fn an_unknown_part_keeps_its_order_and_a_faulty_file_has_no_form() {
    let text = "import gone from \"gone.ips\" asset A { size 1x1 draw { gone.draw(at = {0, 0}, seed = 1, a = 2) } }";
    assert!(canonical_in(text, "main.ips").unwrap().contains("gone.draw(at = {0, 0}, seed = 1, a = 2)"));
    assert_eq!(canonical_in("asset A { size 1x1 draw { x = y } }", "main.ips"), None);
}

fn comments(text: &str) -> Vec<&str> {
    let mut found: Vec<&str> = text.split('@').skip(1).step_by(2).collect();
    found.sort_unstable();
    found
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_laws_hold_wherever_comments_are(
        sample in select(&[UNTIDY, SAMPLE][..]),
        gaps in prop::collection::vec(select(&["", "", "", "", "", "\n\n", "/* @N@ */", "// @N@\n", "\n/* @N\n@ */", "/* @N\n@ */ /* @N@ */"][..]), 1..40),
    ) {
        let code = sample.lines().flat_map(|line| line.split("//").next()).filter(|line| !line.contains("/*"));
        let words = code.flat_map(str::split_whitespace).zip(gaps.iter().cycle()).enumerate();
        let text: String = words.map(|(nth, (word, gap))| format!("{word} {} ", gap.replace('N', &nth.to_string()))).collect();
        let rewritten = canonical(&text);
        prop_assert_eq!(comments(&rewritten), comments(&text));
    }
}
