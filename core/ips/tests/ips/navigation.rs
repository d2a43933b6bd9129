//! Definitions, mentions, the outline, links and moves.

use std::path::Path;

use expect_test::expect;
use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Access, Home, Move, Navigator, Symbol, TextEdit, apply_edits};
use retablo_ips::Ips;

use crate::{LEAF, SAMPLE, asset, project};

/// `marked` has `<d …>` around the declaration of what `$0` is on, `<r …>` around its reads and `<w …>` around its writes.
fn check(marked: &str) {
    let plain = ["<d ", "<r ", "<w ", "|>"].iter().fold(asset(marked), |text, mark| text.replace(mark, ""));
    let (text, cursor) = split_cursor(&plain);
    let mut project = project();
    let file = project.write("main.ips", &text);
    let found = project.ask(|db| Some(Ips.mentions(db, file, &Ips.definition(db, file, cursor?)?))).unwrap_or_default();
    let marks = found.iter().map(|mention| {
        let access = match mention.access {
            Access::Declaration => 'd',
            Access::Read => 'r',
            Access::Write => 'w',
        };
        TextEdit::replace(mention.range, format!("<{access} {}|>", &text[mention.range]))
    });
    assert_eq!(apply_edits(&text, &marks.collect::<Vec<_>>()), asset(marked).replace("$0", ""));
}

#[test]
fn mentions_are_those_of_one_thing() {
    [
        "draw { <d n$0|> = 1  if (<r n|>) { <w n|> = 2 }  for <w n|> in 0..<r n|> {} }  f() { n = 3 }",
        "f(<d x|>: i32) { pixel(x = <r x|>, y = 0, color = #fff) }  g(x: i32) {}  draw { f(<r $0x|> = 1)  g(x = 1) }",
        "input i32 <d n|> = 1  f(n: i32) { m = n }  g() { n = 2 }  n() {}  draw { f(n = <r n$0|>)  n() }",
        "input i32 n = 1  <d n|>() {}  draw { <r n$0|>()  m = n }",
        "palette <d p$0|> = [#123]  f(p: i32) { q = p }  const color c = <r p|>[0]  draw { q = ramp(<r p|>, 0.5) }",
        "output point <d tip|>  draw { leaf.draw(1, at = {0, 0})  <w $0tip|> = leaf.outputs.tip }",
        "output point tip  draw { leaf.draw(1, at = {0, 0})  tip = leaf.outputs.<r $0tip|> }",
        "draw { tint = #fff  leaf.draw(1, at = {0, 0}, <w ti$0nt|> = tint) }",
        "draw { layer <d body|> { body2 = 1 }  surface.paint(<r body$0|>.blur(1)) }",
        "draw { <d color$0|> = #fff  pixel(0, 0, color = color.shade(<r color|>, <r color|>.r)) }",
        "palette p = [#123, <d #456|>]  draw { a = p[0]  b = p[<r 1$0|>]  c = p[<r 7|>] }",
        "rect(x: i32) {}  draw { re$0ct(0, 0, 1, 1, #fff) }",
    ]
    .into_iter()
    .for_each(check);
}

#[test]
fn a_syntax_error_hides_no_mention() {
    [
        "draw {\n  <d n$0|> = 1\n  pixel(1 ? <r n|>, <r n|>\n  m = <r n|> +\n}",
        "f(<d x$0|>: i32, y: ) {}\ndraw {\n  f(<r x|> = 1, \n}",
        "const i32 <d k|> = 1\ndraw {\n  for (i in 0..<r k$0|>) {}\n}",
    ]
    .into_iter()
    .for_each(check);
}

#[test]
fn a_definition_may_be_in_a_part() {
    let cases = [
        ("tint = pick", "input color tint = #4a4"),
        ("tip\n", "output point tip"),
        ("draw(hash", "draw {"),
        ("leaf.ips", ""),
    ];
    let mut project = project();
    let file = project.write("main.ips", SAMPLE);
    for (at, whole) in cases {
        let cursor = retablo_base::offset(SAMPLE.find(at).unwrap());
        let found = project.ask(|db| Ips.definition(db, file, cursor)).unwrap();
        assert_eq!(found.home, Home::File("/project/leaf.ips".into()));
        assert_eq!(LEAF[found.whole].lines().next().unwrap_or(""), whole);
        assert_eq!(project.ask(|db| Ips.mentions(db, file, &found)).len(), 1, "{at}");
    }
}

#[test]
fn the_outline_nests() {
    fn lines(symbols: &[Symbol], depth: usize) -> String {
        let line = |Symbol { label, detail, kind, children, .. }: &Symbol| {
            let head = format!("{}{kind:?} {label} {}", "  ".repeat(depth), detail.as_deref().unwrap_or(""));
            format!("{}\n{}", head.trim_end(), lines(children, depth + 1))
        };
        symbols.iter().map(line).collect()
    }
    let mut project = project();
    let file = project.write("main.ips", SAMPLE);
    expect![[r#"
        Part leaf leaf.ips
        Section Planter 24x24
          Input glaze input color
          Input lean input f32
          Input style input u32
          Output solid output rect
          Output buds output list point
          Output shape output mask
          Palette clays palette
          Palette heights palette
          Constant usual const distribution
          Constant gaps const list<sampler<f32>>
          Constant outline const list<vec2>
          Function pot (tint: color) -> mask
            Variable body layer
          Function draw
    "#]]
    .assert_eq(&lines(&project.ask(|db| Ips.symbols(db, file)), 0));
}

#[test]
fn only_an_existing_file_is_linked() {
    let text = "import a from \"./leaf.ips\"\nimport b from \"gone.ips\"\nimport c from \"lea";
    let mut project = project();
    let file = project.write("main.ips", text);
    let links = project.ask(|db| Ips.links(db, file));
    let links: Vec<_> = links.iter().map(|link| (&text[link.range], link.target.as_path())).collect();
    assert_eq!(links, [("./leaf.ips", Path::new("/project/leaf.ips"))]);
}

#[test]
fn imports_follow_what_moves() {
    let cases: [(_, &[_], _); 8] = [
        ("leaf.ips", &[("town/leaf.ips", "town/parts/hoja ñ.ips")], "parts/hoja ñ.ips"),
        ("./leaf.ips", &[("town/leaf.ips", "town/frond.ips")], "./frond.ips"),
        ("./leaf.ips", &[("town/main.ips", "town/big/main.ips")], "../leaf.ips"),
        ("parts/leaf.ips", &[("town/parts", "kit")], "../kit/leaf.ips"),
        ("a/../leaf.ips", &[("town", "city")], "a/../leaf.ips"),
        ("../leaf.ips", &[("town/main.ips", "a/main.ips"), ("leaf.ips", "a/b.ips")], "b.ips"),
        ("main.ips", &[("town/main.ips", "town/self.ips")], "self.ips"),
        ("leaf.ips", &[("town/leaf", "town/frond")], "leaf.ips"),
    ];
    for (before, moves, after) in cases {
        let text = |path| format!("import leaf from \"{path}\"\nasset A {{");
        let root = Path::new("/project");
        let moves: Vec<Move> =
            moves.iter().map(|(from, to)| Move { from: root.join(from), to: root.join(to) }).collect();
        let mut project = Project::default();
        let file = project.write("town/main.ips", &text(before));
        assert_eq!(apply_edits(&text(before), &project.ask(|db| Ips.follow_moves(db, file, &moves))), text(after));
    }
}
