//! `mesa pieza comprueba`: each rule of §15 with a card that breaks it and a neighbour that keeps it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Folder;

const PUPPET: &str = r##"def farol(pose="apagado", **extras):
    return dibuja(pose)

farol.ficha = {
    "nivel": "marioneta",
    "nombre": "farol",
    "titulo": "El farol",
    "descripcion": "Un farol de latón con su llama.",
    "alto": 2.5, "mira": "frente", "tintas": ["ámbar", "#2C1810"], "registro": "dibujo",
    "partes": ["asa", "cañón", "llama"],
    "esenciales": {"objeto": "cañón"},
    "poses": ["apagado", "encendido"],
    "acciones": {"prende": ["apagado", "encendido"]},
    "ciclos": {"tiembla": ("encendido", "apagado")},
}
"##;

const DRAWING: &str = r#"def roca(alto=1, hervor=None, mundo="natural", espejo=False, id=None):
    if alto:
        return dibuja()

roca.ficha = {"nivel": "dibujo", "nombre": "roca", "descripcion": "Una roca gris, casi redonda.",
    "alto": 1, "mira": "frente", "tintas": ["tinta"], "esenciales": {"objeto": "roca"}}
"#;

const CHARACTER: &str = r#"def pura(**extras):
    return dibuja()

pura.ficha = {"nivel": "personaje", "nombre": "pura", "descripcion": "Una farera alta, con impermeable.",
    "alto": 5, "mira": "derecha", "tintas": ["tinta"],
    "partes": {"tronco": ["mano_d"], "cabeza": {"cara": ["labios"]}},
    "esenciales": {"cara": "cara", "boca": "labios", "cabeza": "cabeza", "mano": "mano_d"},
    "vistas": ["frente", "tres cuartos", "perfil", "tres_cuartos_de_espalda", "espalda"],
    "bocas": ["reposo", "a", "e", "i", "o", "u", "m", "f", "l", "gol"]}
pura.POSES = ["p", "q"]
pura.CICLOS = {"corre": ["p", "q", "p", "q", "p", "q", "p", "q"], "anda": ["p", "q"] * 4,
    "habla": ["q", "q", "q", "p", "p", "p"]}
"#;

const PHOTO: &str = r#"descripcion = "Un loro gris posado en su percha."
foto = "loro.png"
alto = 3
mira = "izquierda"
canto = "de tijera"

[poses.erguido]
cabeza = "arriba"

[acciones]
grazna = ["erguido", "señala", "reposo"]
"#;

const WORDS: &str = r#"nombre = "pura"
descripcion = "Una farera alta, con impermeable."

[poses.otea]
brazo_i = "a la boca"

[ciclos]
vigila = ["otea", "anda"]
"#;

const PORTABLE: &str = r#"{"nivel": "dibujo", "nombre": "roca", "descripcion": "Una roca gris, casi redonda.",
 "alto": 1, "mira": "frente", "tintas": ["tinta"], "esenciales": {"objeto": "roca"}}
"#;

const PROP: &str =
    "// A round stone, grey all over.\nasset Stone {\n  size 8x8\n  draw {\n    rect(0, 0, 8, 8, #888)\n  }\n}\n";

/// A text, what to put in its place, and the findings as `severity code span`, with ` > fix` if there is one.
type Case = (&'static str, &'static str, &'static [&'static str]);

const OF_A_PUPPET: &[Case] = &[
    (r#""nivel": "marioneta","#, "", &["error PZA-003 farol.ficha"]),
    (r#""marioneta""#, r#""marionetta""#, &["error PZA-005 marionetta > marioneta"]),
    (r#""marioneta""#, "2", &["error PZA-004 2"]),
    (r#""marioneta""#, r#""Marioneta""#, &[]),
    (r#""marioneta""#, r#""partes""#, &["warning PZA-014 acciones"]),
    (r#""nombre": "farol","#, "", &["error PZA-003 farol.ficha"]),
    (r#": "farol""#, r#": "farolón""#, &["error PZA-006 farolón > farolon"]),
    (r#": "farol""#, r#": "el farol""#, &["error PZA-006 el farol > el_farol"]),
    (r#": "farol""#, r#": """#, &["error PZA-006 \"\""]),
    (r#": "farol""#, r#": "farol_2""#, &[]),
    (r#""titulo": "El farol","#, "", &[]),
    (r#""El farol""#, "None", &["error PZA-004 None"]),
    (r#""descripcion": "Un farol de latón con su llama.","#, "", &["error PZA-003 farol.ficha"]),
    ("descripcion", "description", &["error PZA-017 description > descripcion"]),
    ("descripcion", "descripción", &[]),
    ("latón con su llama.", "latón .", &["error PZA-007 Un farol de latón ."]),
    ("latón con su llama.", "latón...", &[]),
    (r#"latón con"#, "latón \"\n  'con' \"", &[]),
    (r#""alto": 2.5,"#, "", &["warning PZA-008 farol.ficha"]),
    ("2.5", "-2", &["error PZA-004 -2"]),
    ("2.5", "0", &["error PZA-004 0"]),
    ("2.5", r#""2.5""#, &["error PZA-004 \"2.5\""]),
    ("2.5", "True", &["error PZA-004 True"]),
    ("2.5", "ALTO / 2", &[]),
    (r#""mira": "frente","#, "", &["warning PZA-008 farol.ficha"]),
    ("frente", "izqierda", &["error PZA-005 izqierda > izquierda"]),
    (r##""tintas": ["ámbar", "#2C1810"],"##, "", &["warning PZA-008 farol.ficha"]),
    ("tintas", "tinta", &["warning PZA-017 tinta > tintas"]),
    ("#2C1810", "#2C181", &["warning PZA-016 #2C181"]),
    ("#2C1810", "#f2eee4", &["warning PZA-016 #f2eee4"]),
    ("#2C1810", "ultramra", &["warning PZA-016 ultramra > ultramar"]),
    ("#2C1810", "papel", &[]),
    (r#""dibujo""#, r#""acuarela""#, &["error PZA-005 acuarela"]),
    (r#""dibujo""#, r#""tipografía""#, &[]),
    (r#""partes": ["asa", "cañón", "llama"],"#, "", &["error PZA-003 farol.ficha"]),
    (r#"["asa", "cañón", "llama"]"#, "[]", &["error PZA-004 []"]),
    (r#"["asa", "cañón", "llama"]"#, "partes_de(farol)", &[]),
    (r#""llama"]"#, r#""asa"]"#, &["warning PZA-013 asa"]),
    (r#""esenciales": {"objeto": "cañón"},"#, "", &["error PZA-003 farol.ficha"]),
    (r#"{"objeto": "cañón"}"#, r#"["cañón"]"#, &["error PZA-004 [\"cañón\"]"]),
    ("objeto", "objecto", &["error PZA-005 objecto > objeto"]),
    ("objeto", "mano", &["error PZA-009 esenciales"]),
    ("objeto", "cabeza", &[]),
    (r#": "cañón""#, r#": "lama""#, &["error PZA-010 lama > llama"]),
    (r#""prende": ["apagado""#, r#""prende": ["apgado""#, &["error E051 apgado > apagado"]),
    (r#"("encendido""#, r#"("roto""#, &["error E051 roto"]),
    (r#"("encendido", "apagado")"#, "[]", &["error PZA-004 []"]),
    (r#"("encendido", "apagado")"#, r#"("encendido")"#, &["error PZA-004 \"encendido\""]),
    (r#"pose="apagado""#, r#"pose="reposo""#, &["error E051 reposo"]),
    (r#""alto": 2.5,"#, r#""alto": 2.5, "alto": 3,"#, &["warning PZA-013 alto"]),
    (r#""alto": 2.5,"#, r#""alto": 2.5, "autora": "yo","#, &[]),
    ("return dibuja(pose)", "dibuja(pose)", &["warning PZA-012 farol"]),
    (", **extras", ", alto=2", &["hint PZA-015 farol"]),
    ("farol.ficha = ", "FICHA = ", &["error PZA-002 farol"]),
    ("farol.ficha = {", "farol.ficha = 3\nFICHA = {", &["error PZA-004 farol.ficha"]),
    ("farol.ficha = {", "farol.ficha = {**BASE,", &[]),
    ("def farol(", "def _farol(", &["error PZA-002 "]),
    ("\n}\n", "\n}\nfarol.POSES = ['apagado']", &["error E051 encendido", "error E051 encendido"]),
    ("\n}\n", "\n}\nfarol.POSES = ['apagado']\nfarol.POSES += ['encendido']", &[]),
    ("\n}\n", "\n}\nfarol.POSES = P\nP = []\nraise SystemExit(3)", &[]),
    ("\n}\n", "\n}\n@con_ficha\ndef vela(**extras): return 1", &[]),
    ("\n}\n", "\n}\ndef dibuja(pose): return 1", &[]),
    ("\n}\n", "\n}\ndef vela(n): return vela(n - 1)", &["error PZA-002 vela"]),
    ("\n}\n", "\n}\ndef Farol(**extras): return 1", &["error PZA-002 Farol", "warning PZA-013 Farol"]),
    ("\n}\n", "\n}\nfarol.CICLOS = {'a': ['b']}\nfor f in [farol]: f.POSES += ['b']", &[]),
    ("\n}\n", "\n}\nfarol.CICLOS = {'a': ['b']}\nregistra(farol)\nprint(farol.ficha)", &["error E051 b"]),
    ("\n}\n", "\n}\nfarol.CICLOS = {'a': ['b']}\nif __name__ == '__main__': ver(farol.ficha)", &["error E051 b"]),
    (r#""poses""#, r#""posses""#, &["error PZA-017 posses > poses"]),
    ("\n}\n", "\n}\n$", &["error PZA-001 $"]),
];

const OF_A_DRAWING: &[Case] = &[
    (r#", "esenciales": {"objeto": "roca"}"#, "", &["warning PZA-009 roca.ficha"]),
    ("objeto", "cabeza", &["error PZA-009 esenciales"]),
    (r#""dibujo""#, r#""partes""#, &["error PZA-003 roca.ficha"]),
    (r#""dibujo""#, r#""partes", "partes": ["roca"]"#, &[]),
    (r#""dibujo""#, r#""marioneta", "partes": ["roca"]"#, &["hint PZA-015 roca", "warning PZA-014 roca.ficha"]),
    (
        r#"roca.ficha = {"nivel": "dibujo""#,
        "N = 'dibujos'\nroca.ficha = {'nivel': N",
        &["error PZA-005 dibujos > dibujo"],
    ),
    ("\nroca.ficha = {", "\nF = dict(nivel='dibujo')\nF.update(mas())\nroca.ficha = F\nG = {", &[]),
];

const OF_A_CHARACTER: &[Case] = &[
    (r#", "mano": "mano_d""#, "", &["error PZA-009 esenciales"]),
    (r#""boca": "labios""#, r#""boca": "labio""#, &["error PZA-010 labio > labios"]),
    (r#""perfil", "#, "", &["error PZA-011 vistas"]),
    (r#", "gol""#, "", &["error PZA-011 bocas"]),
    (r#""habla""#, r#""canta""#, &["error PZA-011 pura.CICLOS"]),
    ("pura.CICLOS", "CICLOS", &["error PZA-011 pura.ficha"]),
    (r#""q", "q", "q", "#, "", &["warning PZA-011 habla"]),
];

const OF_A_PHOTO: &[Case] = &[
    ("descripcion = \"Un loro gris posado en su percha.\"\nfoto", "foto", &["error PZA-003 foto = \"loro.png\""]),
    ("loro.png", "lorro.png", &["error PZA-012 lorro.png > loro.png"]),
    ("foto = ", "# ", &["warning PZA-012 descripcion = \"Un loro gris posado en su percha.\""]),
    ("de tijera", "de tigera", &["error PZA-005 de tigera"]),
    ("de tijera", "canto rasgado", &[]),
    ("alto = 3", "alto = nan", &["error PZA-004 nan"]),
    ("alto = 3", "alto = 3\nnivel = 'personaje'", &["error PZA-014 personaje > marioneta"]),
    ("alto = 3", "alto = 3\nnombre = 'cotorra'", &["warning PZA-006 cotorra > loro"]),
    ("alto = 3", "alto = 3\nesenciales.boca = 'pico'", &["error PZA-009 esenciales"]),
    ("alto = 3", "alto = 3\nesenciales.cabeza = 'cabeza'", &[]),
    (r#"["erguido""#, r#"["ergido""#, &["error E051 ergido > erguido"]),
    ("alto = 3", "alto = tres", &["error PZA-001 tres"]),
];

const OF_WORDS: &[Case] = &[
    ("Una farera alta, con impermeable.", "Pura.", &["error PZA-007 Pura."]),
    (r#""anda""#, r#""en jarras""#, &["error E051 en jarras"]),
    ("[poses.otea]", "alto = \"alta\"\n[poses.otea]", &[]),
];

const OF_A_PORTABLE_CARD: &[Case] = &[
    (r#""alto": 1"#, r#""alto": null"#, &["error PZA-004 null"]),
    (r#""roca"}}"#, r#""roca"},}"#, &["error PZA-001 }"]),
];

const OF_A_PROP: &[Case] = &[
    ("A round stone, grey all over.", "A stone.", &["warning PZA-007 // A stone."]),
    ("rect(0, 0, 8, 8, #888)", "rect(0, 0, 8, 8, #0000)", &["error PZA-012 // A round stone, grey all over."]),
];

const ALL: [(&str, &str, &[Case]); 7] = [
    ("piezas.py", PUPPET, OF_A_PUPPET),
    ("piezas.py", DRAWING, OF_A_DRAWING),
    ("piezas.py", CHARACTER, OF_A_CHARACTER),
    ("loro.marioneta.toml", PHOTO, OF_A_PHOTO),
    ("pura.personaje.toml", WORDS, OF_WORDS),
    ("roca.ficha.json", PORTABLE, OF_A_PORTABLE_CARD),
    ("stone.ips", PROP, OF_A_PROP),
];

const ACCENTS: [(&str, &str); 4] = [("á", "a\u{301}"), ("í", "i\u{301}"), ("ó", "o\u{301}"), ("ñ", "n\u{303}")];

fn check(folder: &Folder, arguments: &[&str]) -> crate::support::Ran {
    folder.run(&[&["mesa", "pieza", "comprueba"], arguments].concat())
}

fn shown(text: &str, finding: &Value) -> String {
    let at = |end: &str, part: &str| finding[end][part].as_u64().unwrap() as usize - 1;
    let line = text.trim_start_matches('\u{feff}').lines().nth(at("start", "line")).unwrap();
    let span: String = line.chars().take(at("end", "column")).skip(at("start", "column")).collect();
    let span = ACCENTS.iter().fold(span, |span, (whole, parted)| span.replace(parted, whole));
    let fix = finding["fixes"][0]["edits"][0]["text"].as_str().map(|fix| format!(" > {fix}")).unwrap_or_default();
    format!("{} {} {span}{fix}", finding["severity"].as_str().unwrap(), finding["code"].as_str().unwrap())
}

/// Checks every case in one run, with its file saved in some way, and gives the findings.
fn check_cases(saved: fn(String) -> String, language: &str) -> Vec<Value> {
    let (folder, mut files) = (Folder::new(), Vec::new());
    for (name, valid, cases) in ALL {
        for (old, new, expected) in [&("", "", &[] as &[&str])].into_iter().chain(cases) {
            assert!(valid.contains(old), "{old}");
            let (path, text) = (format!("{}/{name}", files.len()), saved(valid.replacen(old, new, 1)));
            folder.write(&path, &text);
            folder.write(&format!("{}/loro.png", files.len()), "");
            files.push((path, text, format!("{old} -> {new}"), expected));
        }
    }
    let paths = files.iter().map(|(path, ..)| path.as_str());
    let ran = check(&folder, &paths.chain(["--json", "--lang", language]).collect::<Vec<_>>());
    let findings = ran.json()["diagnostics"].as_array().unwrap().clone();
    let wrong = files.iter().filter_map(|(path, text, case, expected)| {
        let found: Vec<_> = findings.iter().filter(|one| one["file"] == **path).map(|one| shown(text, one)).collect();
        (found != **expected).then(|| format!("{case}\n  {found:?}, not {expected:?}\n"))
    });
    assert_eq!((ran.status, wrong.collect::<String>().as_str()), (1, ""));
    findings
}

#[test]
fn each_rule_has_a_case_in_both_languages_however_the_file_is_saved() {
    let spanish = check_cases(|text| text, "es");
    let as_windows_and_macos_do = |text: String| {
        let text = ACCENTS.iter().fold(text, |text, (whole, parted)| text.replace(whole, parted));
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    };
    for (spanish, english) in spanish.iter().zip(check_cases(as_windows_and_macos_do, "en")) {
        assert!(spanish["help"].is_string() && spanish["help"] != english["help"], "{spanish}");
        assert_ne!(spanish["message"], english["message"]);
    }
    let raised: BTreeSet<_> =
        spanish.iter().filter_map(|one| one["code"].as_str()).filter(|code| *code != "E051").collect();
    let listed = include_str!("../../../spec/mesa/pieces.toml").lines().filter(|line| line.starts_with("PZA-"));
    assert_eq!(raised, listed.map(|line| &line[..7]).collect());
    Folder::new().run(&["mesa", "explica", "pza-010"]).assert(0, "no está en `partes`");
}

#[test]
fn what_only_running_could_tell_is_listed() {
    let folder = Folder::new();
    let computed = PUPPET.replace("2.5", "ALTO / 2, 'autora': 'yo'") + "@con_ficha\ndef vela(): return 1\n";
    folder.write("p/piezas.py", computed + CHARACTER);
    folder.write("p/loro.marioneta.toml", PHOTO);
    folder.write("p/loro.png", "");
    folder.write("p/stone.ips", PROP);
    let report = check(&folder, &["p", "--json"]).json();
    let of = |piece: &str| {
        let own = report["unchecked"].as_array().unwrap().iter().filter(|one| one["piece"] == piece);
        let words = own.flat_map(|one| [&one["check"]].into_iter().chain(one["keys"].as_array().unwrap()));
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(of("farol"), "draws boils parts outline pivots poses computed alto keys autora");
    assert_eq!(of("vela"), "draws boils card");
    assert_eq!(of("pura"), "draws boils parts outline pivots poses character computed CICLOS");
    assert_eq!(of("loro"), "draws boils parts outline pivots poses limbs vocabulary poses");
    assert_eq!(of("stone"), "boils seeds");
    assert_eq!(report["pieces"][0], json!({ "file": "p/stone.ips", "line": 1, "name": "stone", "level": "dibujo" }));
    check(&folder, &["p"]).assert(0, "  - los valores que se calculan (farol: alto; pura: CICLOS)\n");
    check(&folder, &["p", "--lang", "en"]).assert(0, "Could not be checked:");
}

#[test]
fn a_folder_or_a_pliego_brings_its_pieces_together() {
    let folder = Folder::new();
    folder.write("p/a.py", CHARACTER);
    folder.write("p/pura.personaje.toml", WORDS);
    folder.write("p/__init__.py", "");
    folder.write("p/notas.toml", "no es TOML");
    check(&folder, &["p/"]).assert(0, "ya hay otra pieza «pura»");
    check(&folder, &["p/a.py", "p/a.py"]).assert(0, "1 pieza: LIMPIO");
    check(&folder, &["p/__init__.py"]).assert(1, "no define ninguna pieza");
    folder.write("f.mesa", "MESA «F»\nPIEZAS p/a.py\nMARIONETA loro · de la foto loro.png\n\n*\npython: pura pose=z\n");
    let report = check(&folder, &["f.mesa", "--json"]).json();
    assert_eq!(report["diagnostics"][0]["code"], "E051");
    assert_eq!([&report["pieces"][0]["name"], &report["pieces"][1]["name"]], ["loro", "pura"]);
}

#[test]
fn a_prop_is_compiled_and_run() {
    let folder = Folder::new();
    folder.write("broken.ips", PROP.replace("rect", "rcet"));
    folder.write("trapped.ips", PROP.replace("draw {", "input i32 n = 0\n  draw {\n    x = 1 / n"));
    folder.write("cañón.ips", PROP);
    check(&folder, &["broken.ips"]).assert(1, "[IPS-");
    check(&folder, &["trapped.ips"]).assert(1, "(con la semilla 0)");
    check(&folder, &["cañón.ips"]).assert(1, "Llámalo «canon»");
}

#[test]
fn the_pieces_that_retablo_ships_pass() {
    let folder = Folder::new();
    check(&folder, &[concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/mesa/piezas")]).assert(0, "LIMPIO");
    for language in ["es", "en"] {
        folder.run(&["mesa", "nuevo", "Faro", "-o", language, "--lang", language]).assert(0, "");
        let report = check(&folder, &[&format!("{language}/piezas"), "--json"]).json();
        // Its drawing is left for the author to write.
        assert_eq!((&report["diagnostics"][0]["code"], &report["diagnostics"][1]), (&json!("PZA-012"), &Value::Null));
    }
}

#[test]
fn what_is_no_piece_is_refused() {
    let folder = Folder::new();
    folder.write("vacía/notas.txt", "");
    folder.write("latin.py", b"# ca\xf1\xf3n\n");
    check(&folder, &["nada.py"]).assert(2, "no se puede leer nada.py: no existe");
    check(&folder, &["vacía"]).assert(2, "no hay ninguna pieza");
    check(&folder, &["vacía/notas.txt"]).assert(2, "no es un archivo de piezas");
    check(&folder, &["latin.py"]).assert(1, "latin.py:1:5: error[SRC-001]");
    check(&folder, &[]).assert(2, "falta <PIEZAS>");
    check(&folder, &["--help"]).assert(0, "Uso: retablo mesa pieza comprueba");
    folder.run(&["mesa", "pieza", "compruba"]).assert(2, "¿quisiste decir `mesa pieza comprueba`?");
    folder.run(&["mesa", "pieza", "hoja", "x.py"]).assert(2, "nunca ejecuta Python");
}
