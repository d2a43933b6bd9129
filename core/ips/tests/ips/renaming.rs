//! A rename keeps the meaning, or is refused.

use std::collections::BTreeMap;
use std::path::Path;

use retablo_base::testing::{Project, split_cursor};
use retablo_base::{
    Cancel, File, FrameRequest, Navigator, Previewer, Reader, RunOptions, Size, TextSize, TokenClass, apply_edits,
};
use retablo_ips::Ips;

use crate::{LEAF, SAMPLE, asset};

type Texts = BTreeMap<String, String>;

fn open(project: &mut Project, texts: &Texts) -> Vec<File> {
    texts.iter().map(|(name, text)| project.write(name, text)).collect()
}

fn rename(project: &mut Project, texts: &Texts, file: &str, cursor: TextSize, name: &str) -> Result<Texts, String> {
    let (files, file) = (open(project, texts), project.write(file, &texts[file]));
    let mut texts = texts.clone();
    for (path, edits) in project.ask(|db| Ips.rename(db, file, cursor, name, &files))?.edits {
        let text = texts.get_mut(path.strip_prefix("/project").unwrap().to_str().unwrap()).unwrap();
        *text = apply_edits(text, &edits);
    }
    Ok(texts)
}

fn check(members: &str, name: &str) -> Result<Texts, String> {
    let (text, cursor) = split_cursor(&asset(members));
    let texts = Texts::from([("main.ips".to_owned(), text), ("leaf.ips".to_owned(), LEAF.to_owned())]);
    rename(&mut Project::default(), &texts, "main.ips", cursor.unwrap(), name)
}

#[test]
fn a_name_may_be_shared_where_nothing_is_confused() {
    let cases = [
        ("f$0() {}  input i32 n = 1  draw { f() }", "n", "n() {}  input i32 n = 1  draw { n() }"),
        ("f() { a$0 = 1 }  draw { b = 2 }", "b", "f() { b = 1 }  draw { b = 2 }"),
        ("draw { c$0 = #fff  d = color.shade(c, 1) }", "color", "draw { color = #fff  d = color.shade(color, 1) }"),
        ("f() {}  f$0() {}  draw { f() }", "g", "f() {}  g() {}  draw { f() }"),
        ("draw { widht$0 = 1  n = width + q }", "width", "draw { width = 1  n = width + q }"),
        ("draw {\n  n$0 = 1\n  pixel(n, \n}", "count", "draw {\n  count = 1\n  pixel(count, \n}"),
    ];
    for (before, name, after) in cases {
        assert_eq!(check(before, name).unwrap()["main.ips"], asset(after));
    }
}

#[test]
fn an_input_is_renamed_in_its_part_and_where_it_is_set() {
    let texts = check("draw { tint = #fff  leaf.draw(1, at = {0, 0}, tint$0 = tint) }", "green").unwrap();
    assert_eq!(texts["main.ips"], asset("draw { tint = #fff  leaf.draw(1, at = {0, 0}, green = tint) }"));
    assert_eq!(texts["leaf.ips"], LEAF.replace("tint", "green"));
}

#[test]
fn a_refusal_says_why() {
    let cases = [
        ("draw { a$0 = 1 }", "2a"),
        ("draw { a$0 = 1 }", "año"),
        ("draw { a$0 = 1 }", "a b"),
        ("draw { a$0 = 1 }", "layer"),
        ("draw { a$0 = 1 }", "seed"),
        ("draw { a$0 = 1\nb = 2 }", "b"),
        ("draw { b = 1\na$0 = 2 }", "b"),
        ("f(a$0: i32,\nb: i32) {}  draw {}", "b"),
        ("f$0() {}\ng() {}  draw {}", "g"),
        ("const i32 a$0 = 1\nf(b: i32) {}  draw {}", "b"),
        ("palette p = [1]\nf(a$0: i32) {\nb = p[0] }  draw {}", "p"),
        ("input i32 a$0 = 1\ninput i32 b = 2\ndraw { c = b }", "b"),
        ("const i32 b = 1\ninput i32 a$0 = 2\ndraw { c = a }", "b"),
        ("output point a$0\nf() { b = {1, 1} }  draw {}", "b"),
        ("f$0() {}  draw {}", "rect"),
        ("f$0() {}  draw {}", "draw"),
        ("f$0() {}  draw {}", "size"),
        ("f$0(a: f32, b: f32) {}\ndraw { d = gaussian(0, 1) }", "gaussian"),
        ("draw { for i$0 in 0..2 {} }", "point"),
        ("draw { leaf$0.draw(1, at = {0, 0}) }", "surface"),
        ("draw { leaf.draw(1, at = {0, 0}, tint$0 = #fff) }", "rot"),
        ("draw { leaf.draw(1, at = {0, 0}, tint$0 = #fff) }", "tip"),
        ("draw { pixel$0(0, 0, #fff) }", "dot"),
        ("draw { pixel(x$0 = 0, y = 0, color = #fff) }", "left"),
        ("draw$0 {}", "paint"),
        ("draw { a = b$0 }", "c"),
    ];
    let refusals = cases.map(|(members, name)| check(members, name).expect_err(members) + "\n");
    expect_test::expect![[r#"
        `2a` is not a name: use A-Z, a-z, 0-9 and `_`, and do not start with a digit
        `año` is not a name: use A-Z, a-z, 0-9 and `_`, and do not start with a digit
        `a b` is not a name: use A-Z, a-z, 0-9 and `_`, and do not start with a digit
        `layer` is a reserved word
        `seed` is reserved: it always reads the random stream
        `b` already names the local on line 4
        `b` already names the local on line 3
        that name makes an error on line 4: duplicate parameter 'b'
        that name makes an error on line 4: duplicate helper 'g'
        that name makes an error on line 4: parameter 'b' has the name of a const
        on line 5, `p` would mean the parameter of line 4 in place of the palette
        `b` already names the input on line 4
        `b` already names the constant on line 3
        `b` already names the local on line 4
        `rect` is a builtin, which would be called in place of this helper
        `draw` starts a declaration, so it cannot name a helper
        `size` starts a declaration, so it cannot name a helper
        on line 4, `gaussian` would mean the helper of line 3 in place of the builtin
        that name makes an error on line 3: expected a counter name, got point
        that name makes an error on line 1: the import name 'surface' conflicts with the surface namespace
        that name makes an error on line 3 of leaf.ips: 'rot' is reserved, and cannot name an input
        `tip` already names the output on line 4 of leaf.ips
        `pixel` is part of the language, so it cannot be renamed
        `x` is part of the language, so it cannot be renamed
        `draw` is part of the language, so it cannot be renamed
        `b` is not declared, so there is nothing to rename
    "#]]
    .assert_eq(&refusals.concat());
}

fn pixels(project: &mut Project, file: File) -> Option<Vec<u8>> {
    let work = project.ask(|db| Ips.work(db, file))?;
    let run = work.run(&RunOptions { seed: Some(7), ..RunOptions::default() }, &Cancel::default()).ok()?;
    Some(run.frame(FrameRequest { at: 0.0, size: Size { width: 1, height: 1 } }, &Cancel::default()).ok()?.rgba)
}

/// Gives each name in turn a name that the file has, or had, or else a new one. The renames pile up.
fn rename_everything(mut texts: Texts) -> usize {
    let mut project = Project::default();
    let files = open(&mut project, &texts);
    let pictures: Vec<_> = files.iter().map(|&file| pixels(&mut project, file).expect("it draws")).collect();
    let mut count = 0;
    for (name, &file) in texts.clone().keys().zip(&files) {
        let mut previous = "color".to_owned();
        let mut nth = 0;
        loop {
            let tokens = project.ask(|db| Ips.tokens(db, file));
            let Some(token) = tokens.iter().filter(|token| token.is_declaration).nth(nth) else { break };
            let fresh = format!("renamed_{count}");
            let old = texts[name][token.range].to_owned();
            let attempt = rename(&mut project, &texts, name, token.range.start(), &previous);
            texts = attempt.or_else(|_| rename(&mut project, &texts, name, token.range.start(), &fresh)).unwrap();
            open(&mut project, &texts);
            (previous, nth, count) = (if nth % 2 == 0 { old } else { fresh }, nth + 1, count + 1);
        }
        for (&file, picture) in files.iter().zip(&pictures) {
            assert!(pixels(&mut project, file).as_ref() == Some(picture), "{}", texts[name]);
        }
        let tokens = project.ask(|db| Ips.tokens(db, file));
        let mut own = tokens.iter().filter(|token| !token.is_builtin && token.class >= TokenClass::Function);
        assert_eq!(own.find(|token| project.ask(|db| Ips.definition(db, file, token.range.start())).is_none()), None);
    }
    count
}

#[test]
fn renaming_every_name_of_the_sample_keeps_its_picture() {
    assert!(
        rename_everything(Texts::from([("main.ips".into(), SAMPLE.into()), ("leaf.ips".into(), LEAF.into())])) > 20
    );
}

#[test]
fn renaming_every_name_of_the_fixtures_keeps_their_pictures() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/ips");
    let paths = [root.clone(), root.join("parts")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let sources =
        paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "ips"));
    let read = |path: std::path::PathBuf| {
        (path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(&path).unwrap())
    };
    assert!(rename_everything(sources.map(read).collect()) > 100);
}
