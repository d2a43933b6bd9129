//! Tokens, folds, selections, signatures, swatches and inlays.

use expect_test::expect;
use retablo_base::testing::split_cursor;
use retablo_base::{
    Cancel, Db, File, Inlay, Language, Navigator, Previewer, Reader, RunOptions, TextEdit, TextRange, TextSize,
    apply_edits, offset,
};
use retablo_ips::Ips;

use crate::{SAMPLE, asset, project};

/// Asks of an asset with these members, giving its text and the place of any `$0`.
fn ask<T>(members: &str, query: impl Fn(&dyn Db, File, &str, TextSize) -> T) -> T {
    let (text, cursor) = split_cursor(&asset(members));
    let mut project = project();
    let file = project.write("main.ips", &text);
    project.ask(|db| query(db, file, &text, cursor.unwrap_or_default()))
}

fn whole(text: &str) -> TextRange {
    TextRange::up_to(TextSize::of(text))
}

#[test]
fn each_token_has_its_class() {
    let members = "input f32 lean = 0.5 // Tilt.\npalette p = [#123]\nf(list: list<i32>) -> i32 { return list.len(list) }\n\
                   draw {\nlayer a(alpha = surface.legacy) {}\nlayer b = a.blur(sigma = lean)\n\
                   sampler<i32> s = sampler(seed to true)\nleaf.draw(f(list = [1]), at = leaf.outputs.tip, tint = p[0])\nwhat(\n}";
    let shown = ask(members, |db, file, text, _| {
        let marks = Ips.tokens(db, file).into_iter().map(|token| {
            let (declared, given) =
                (if token.is_declaration { "!" } else { "" }, if token.is_builtin { "*" } else { "" });
            TextEdit::insert(token.range.end(), format!("‹{}{declared}{given}›", &format!("{:?}", token.class)[..3]))
        });
        apply_edits(text, &marks.collect::<Vec<_>>())
    });
    expect![[r#"
        import‹Key› leaf‹Nam!› from‹Key› "leaf.ips"‹Str›
        asset‹Key› A‹Nam!› { size‹Key› 8‹Num›x8‹Num›
        input‹Key› f32‹Typ*› lean‹Par!› =‹Ope› 0.5‹Num› // Tilt.‹Com›
        palette‹Key› p‹Con!› =‹Ope› [#123‹Num›]
        f‹Fun!›(list‹Par!›: list‹Typ*›<i32‹Typ*›>) ->‹Ope› i32‹Typ*› { return‹Key› list‹Fun*›.len‹Fun*›(list‹Par›) }
        draw‹Key› {
        layer‹Key› a‹Var!›(alpha‹Mem*› =‹Ope› surface‹Wor*›.legacy‹Wor*›) {}
        layer‹Typ*› b‹Var!› =‹Ope› a‹Var›.blur‹Fun*›(sigma‹Mem*› =‹Ope› lean‹Par›)
        sampler‹Typ*›<i32‹Typ*›> s‹Var!› =‹Ope› sampler‹Key›(seed‹Var*› to‹Key› true‹Con*›)
        leaf‹Nam›.draw‹Fun*›(f‹Fun›(list‹Mem› =‹Ope› [1‹Num›]), at‹Mem*› =‹Ope› leaf‹Nam›.outputs‹Mem*›.tip‹Mem›, tint‹Mem› =‹Ope› p‹Con›[0‹Num›])
        what‹Fun›(
        }
        }
    "#]].assert_eq(&shown);
}

#[test]
fn a_fold_leaves_its_closer_in_sight() {
    let text = format!("// One.\n// Two.\nimport other from \"leaf.ips\"\n{}", SAMPLE.split_once('\n').unwrap().1);
    let mut project = project();
    let file = project.write("main.ips", &text);
    let folds = project.ask(|db| Ips.folds(db, file)).into_iter().map(|fold| {
        let line = |at: TextSize| text.lines().nth(text[..at.into()].matches('\n').count()).unwrap().trim();
        format!("{:?}: {} ⋯ {}\n", fold.kind, line(fold.range.start()), line(fold.range.end()))
    });
    expect![[r#"
        Comment: // One. ⋯ // Two.
        Imports: import other from "leaf.ips" ⋯ import leaf from "leaf.ips"
        Block: asset Planter { ⋯ }
        Block: const list<vec2> outline = [ ⋯ {7, 22},
        Block: pot(tint: color) -> mask { ⋯ return mask.from(body)
        Block: draw { ⋯ solid = {5, 14, 14, 8}
        Block: if (tint.a == 0 && !style) { ⋯ tint = clays[index(3)]
        Block: } else if (style >> 1 & 1) { ⋯ tint = ramp(clays, 0.0 to 1.0 with density { 0: 1, 1: 0 })
        Block: } else { ⋯ return;
        Block: clip(inside) { ⋯ }
        Block: for i in 0..list.len(bands) { ⋯ rect(0, 16 + i * 2, 24, 1, bands[i])
        Block: while (y > top) { ⋯ else { side = ~side + 1 }
        Block: leaf.draw(hash(seed ^ 0x1f), at = {12 + lean * -side, y}, ⋯ tint = pick(#4a8a40, #6aa850), mirror_x = true)
    "#]].assert_eq(&folds.collect::<String>());
}

#[test]
fn a_selection_grows_by_the_grammar() {
    let steps = ask("draw { if (1) { pixel(x = 2 * (n$0 + 1), y = 0) } }", |db, file, text, cursor| {
        let ranges = Ips.enclosing(db, file, cursor).into_iter();
        ranges.map(|range| text[range].lines().next().unwrap().to_owned() + "\n").collect::<String>()
    });
    expect![[r#"
        n
        n + 1
        (n + 1)
        2 * (n + 1)
        x = 2 * (n + 1)
        x = 2 * (n + 1), y = 0
        (x = 2 * (n + 1), y = 0)
        pixel(x = 2 * (n + 1), y = 0)
        { pixel(x = 2 * (n + 1), y = 0) }
        if (1) { pixel(x = 2 * (n + 1), y = 0) }
        { if (1) { pixel(x = 2 * (n + 1), y = 0) } }
        draw { if (1) { pixel(x = 2 * (n + 1), y = 0) } }
        asset A { size 8x8
        import leaf from "leaf.ips"
    "#]]
    .assert_eq(&steps);
}

#[test]
fn a_signature_follows_a_half_typed_call() {
    let cases = [
        ("rect($0", "rect(‹x: f32›, y: f32, w: f32, h: f32, color: color)"),
        ("pixel(1, min(2, 3), $0", "pixel(x: i32, y: i32, ‹color: color›)"),
        ("pixel(1, (2 + $0", "pixel(x: i32, ‹y: i32›, color: color)"),
        ("pixel(1$0, 2, #fff)", "pixel(‹x: i32›, y: i32, color: color)"),
        ("pixel(color = $0", "pixel(x: i32, y: i32, ‹color: color›)"),
        ("pixel(x = 1, $0)", "pixel(x: i32, ‹y: i32›, color: color)"),
        ("pixel(1,\n      2, $0\n    n = 2", "pixel(x: i32, y: i32, ‹color: color›)"),
        ("pixel(1, 2, #fff, $0)", "pixel(x: i32, y: i32, color: color)"),
        ("c = color.set.a(#fff, $0", "color.set.a(color: color, ‹alpha: i32›) -> color"),
        ("curve({1, 2}, {3, $0", "curve(a: vec2, ‹b: vec2›, c: vec2, thickness: f32, color: color)"),
        (
            "curve({1, 2}, {3, 4}, {5, 6}, {7, 8}, $0",
            "curve(a: vec2, b: vec2, c: vec2, d: vec2, ‹thickness: f32›, color: color)",
        ),
        ("poly(#fff, $0", "poly(color: color, ‹x0: f32›, y0: f32, x1: f32, y1: f32, x2: f32, y2: f32, …)"),
        ("n = pick(1, 2, 3, $0", "pick(value0: T, value1: T, ‹…›) -> T"),
        ("d = beta(1, 2, max = $0", "beta(alpha: f32, beta: f32, min: f32, ‹max: f32›) -> distribution"),
        ("n = half(by = $0", "half(x: f32, ‹by: i32›) -> f32"),
        (
            "leaf.draw(1, at = {0, 0}, $0",
            "leaf.draw(seed: i32, at: vec2, ‹tint: color = #4a4›, rot: i32 = 0, mirror_x: i32 = false, mirror_y: i32 = false)",
        ),
        ("n = sampler(1 to 2).pick(3$0", ".pick(‹n: i32›)"),
        ("layer a($0", "layer a(‹alpha: mode›)"),
        ("pixel(1, 2, #fff)$0", ""),
        ("pixel(1, // why$0", ""),
        ("pixel(1,\n    n = $0", ""),
        ("if ($0", ""),
    ];
    for (typed, expected) in cases {
        let members = format!("  half(x: f32, by: i32) -> f32 {{ return x }}\n  draw {{\n    {typed}\n  }}");
        let best = ask(&members, |db, file, _, cursor| Ips.signatures(db, file, cursor)).into_iter().next();
        let shown = best.map_or(String::new(), |best| {
            let active = best.active.map(|active| best.parameters[active].0);
            let mark = active.map(|range| TextEdit::replace(range, format!("‹{}›", &best.label[range])));
            apply_edits(&best.label, mark.as_slice())
        });
        assert_eq!(shown, expected, "{typed}");
    }
}

#[test]
fn a_picker_keeps_the_authors_form() {
    let cases: [(&str, [u8; 4], [u8; 4], &str); 7] = [
        ("#9dc", [153, 221, 204, 255], [17, 34, 51, 255], "#123"),
        ("#9dc", [153, 221, 204, 255], [18, 34, 51, 255], "#122233"),
        ("#9dc", [153, 221, 204, 255], [17, 34, 51, 0], "#1230"),
        ("#AA000080", [170, 0, 0, 128], [171, 0, 0, 255], "#AB0000FF"),
        ("#010203", [1, 2, 3, 255], [255, 255, 255, 255], "#ffffff"),
        ("rgb(1, 2, 0x10)", [1, 2, 16, 255], [4, 5, 6, 7], "rgba(4, 5, 6, 7)"),
        ("rgba(1, 2, 3, 4)", [1, 2, 3, 4], [4, 5, 6, 255], "rgba(4, 5, 6, 255)"),
    ];
    for (written, shown, picked, spelled) in cases {
        ask(&format!("draw {{ a = {written}  b = rgb(1, 2, seed)  c = #12 /* #fff */ }}"), |db, file, text, _| {
            let [swatch] = Ips.swatches(db, file)[..] else { panic!("{written}") };
            assert_eq!((&text[swatch.range], swatch.rgba), (written, shown));
            assert_eq!(Ips.spell_color(db, file, swatch.range, picked)[0], spelled);
        });
    }
}

fn laid_over(text: &str, inlays: &[Inlay]) -> String {
    let marks: Vec<_> = inlays.iter().map(|inlay| TextEdit::insert(inlay.at, format!("‹{}›", inlay.label))).collect();
    apply_edits(text, &marks)
}

fn without_marks(marked: &str) -> String {
    marked.split(['‹', '›']).step_by(2).collect()
}

#[test]
fn inlays_tell_what_is_not_obvious() {
    let cases = [
        "draw { n‹: i32› = 1  n = 2  w‹: f32› = n * 0.5  c = #fff  list<i32> l = []  for i in 0..n {} }",
        "palette a = [#123]  palette b‹: list<sampler<i32>>› = [1 to 2]  draw {}",
        "f(p: vec2, top_x: f32) { rect(top_x, p.y, ‹w =›2, ‹h =›p.x, #fff)  pixel(‹x =›1, y = 2, color = #fff) }",
        "f(a: i32, b: i32) { f(‹a =›min(1, 2), ‹b =›abs(a)) }  draw { leaf.draw(‹seed =›1, at = {0, 0}) }",
        "f(a: layer, c: list<color>) { surface.paint(a)  surface.paint(‹image =›mask.from(a), ‹color =›c[0]) }",
        "f(a: layer) { surface.paint(‹image =›a.blur(1), ‹blend =›surface.legacy) }",
        "draw {\n  n = unknown\n  oval(‹x =›1, ‹y =›2, \n}",
    ];
    for marked in cases {
        let shown =
            ask(&without_marks(marked), |db, file, text, _| laid_over(text, &Ips.inlays(db, file, whole(text))));
        assert_eq!(shown, asset(marked));
    }
}

fn rolls(members: &str, options: &RunOptions) -> Vec<Inlay> {
    ask(members, |db, file, _, _| Ips.work(db, file)).unwrap().inlays(options, &Cancel::default()).unwrap()
}

#[test]
fn a_roll_is_what_the_run_used() {
    let members = "input i32 most = 6  output list point seen  draw {\n\
                   seen = {1 to most, 0}\nseen = {0.0 to 1.0 with gaussian(0.5, 0.1), 0}\nseen = {0, 0} to {9, 9}\n\
                   pixel(0, 0, (#102030 to #f0e0d0)) }";
    for seed in 0..8 {
        let options =
            RunOptions { seed: Some(seed), inputs: vec![("most".into(), "900".into())], ..Default::default() };
        let (report, pixels) = crate::run(&asset(members), &options).unwrap();
        let seen = |nth: usize, axis: usize| report.outputs["seen"][nth][axis].to_string();
        let color = format!("#{:02x}{:02x}{:02x}", pixels[0], pixels[1], pixels[2]);
        let used = [seen(0, 0), seen(1, 0), format!("{{{}, {}}}", seen(2, 0), seen(2, 1)), color];
        let told: Vec<_> = rolls(members, &options).into_iter().filter_map(|inlay| inlay.tooltip).collect();
        assert_eq!(told, used.map(|value| format!("With seed {seed}, this rolled {value}.")));
    }
}

#[test]
fn many_rolls_are_summed_up_and_a_trap_keeps_those_before_it() {
    let members = "f() -> f32 { return 0.0 to 1.0 }\ndraw {\nfor i in 0..40 { n = 1 to 6 }\nw = f() + f()\n\
                   if (n > 6) { n = 1 to 2 }\nn = (1 to 3) to 5\nn = 1 / (n - n)\nn = 7 to 8\n}";
    let inlays = rolls(members, &RunOptions::default());
    expect![[r#"
        import leaf from "leaf.ips"
        asset A { size 8x8
        f() -> f32 { return 0.0 to 1.0‹→ 0.139, 0.0228› }
        draw {
        for i in 0..40 { n = 1 to 6‹→ 1, … ×40› }
        w = f() + f()
        if (n > 6) { n = 1 to 2 }
        n = (1 to 3)‹→ 3› to 5‹→ 3›
        n = 1 / (n - n)
        n = 7 to 8
        }
        }
    "#]]
    .assert_eq(&laid_over(&asset(members), &inlays));
    expect!["With seed 0, this rolled 40 times, from 1 to 6 with a mean of 3.42. The first 16: 1, 3, 2, 2, 4, 2, 1, 5, 5, 4, 3, 3, 1, 3, 1, 4."].assert_eq(inlays[1].tooltip.as_ref().unwrap());
}

#[test]
fn an_edit_names_only_its_own_item_again() {
    let mut project = project();
    for (text, expected) in [(SAMPLE.to_owned(), 17), (SAMPLE.replace("poly(outline", "poly(outlin"), 1)] {
        let file = project.write("main.ips", &text);
        project.ask(|db| Ips.diagnostics(db, file));
        assert!(!project.take_executions().contains_key("occurrences"));
        project.ask(|db| (Ips.tokens(db, file), Ips.inlays(db, file, whole(&text))));
        let executions = project.take_executions();
        assert_eq!((executions.get("occurrences"), executions.get("check_item")), (Some(&expected), None));
    }
}

/// Asks all that takes no position, and all that takes one at these cursors, and holds the answers to their contracts.
fn ask_everything(db: &dyn Db, file: File, cursors: impl Iterator<Item = usize>) {
    let text = file.text(db);
    let tokens = Ips.tokens(db, file);
    assert!(tokens.iter().all(|token| !text[token.range].is_empty()));
    assert!(tokens.windows(2).all(|pair| pair[0].range.end() <= pair[1].range.start()), "{text}");
    assert!(Ips.folds(db, file).iter().all(|fold| text[fold.range].contains('\n')));
    let mut symbols = Ips.symbols(db, file);
    while let Some(symbol) = symbols.pop() {
        assert!(symbol.whole.contains_range(symbol.name) && text[symbol.name] == symbol.label, "{text}");
        assert!(symbol.children.iter().all(|child| symbol.whole.contains_range(child.whole)), "{text}");
        symbols.extend(symbol.children);
    }
    laid_over(text, &Ips.inlays(db, file, whole(text)));
    assert!(Ips.swatches(db, file).iter().all(|it| !Ips.spell_color(db, file, it.range, it.rgba).is_empty()));
    assert!(Ips.links(db, file).iter().all(|link| &text[link.range] == "leaf.ips"));
    for cursor in cursors.filter(|&at| text.is_char_boundary(at)).map(offset) {
        let ranges = Ips.enclosing(db, file, cursor);
        assert!(ranges.iter().all(|range| range.contains_inclusive(cursor)));
        assert!(ranges.windows(2).all(|pair| pair[1].contains_range(pair[0])));
        for signature in Ips.signatures(db, file, cursor) {
            assert!(signature.active.is_none_or(|active| active < signature.parameters.len()));
        }
        if Ips.illustration(db, file, cursor).is_some() {
            assert!(Ips.hover(db, file, cursor).is_some(), "{cursor:?} of {text}");
        }
        if let Some(definition) = Ips.definition(db, file, cursor) {
            let mentions = Ips.mentions(db, file, &definition);
            assert!(mentions.iter().any(|it| it.range.contains_range(definition.origin)), "{cursor:?} of {text}");
        }
        if Ips.renamable(db, file, cursor).is_some_and(|range| range.is_ok_and(|range| range.end() == cursor)) {
            let _ = Ips.rename(db, file, cursor, "tint", &[file]);
        }
    }
}

#[test]
fn half_typed_text_is_answered_at_every_offset() {
    let mut project = project();
    let file = project.write("main.ips", SAMPLE);
    project.ask(|db| ask_everything(db, file, 0..=SAMPLE.len()));
    for at in (0..SAMPLE.len()).step_by(11) {
        let (typed, rest) = SAMPLE.split_at(at);
        let below = &rest[rest.find('\n').unwrap_or(0)..];
        let noise = ["é", "(", "}", "\"", ".", "/*", "😀"][at % 7];
        for text in [typed.to_owned(), format!("{typed}{below}"), format!("{typed}{noise}{rest}")] {
            let file = project.write("main.ips", &text);
            project.ask(|db| ask_everything(db, file, at.saturating_sub(1)..=at + 1));
        }
    }
}
