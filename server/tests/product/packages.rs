//! Packages: made, moved, opened, and refused.
//!
//! `stored/faro.mesapack` stands for those that users keep. It is never built again.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::{Folder, Process, eventually, http};

const STORED: &[u8] = include_bytes!("stored/faro.mesapack");
const PHOTO: &[u8] = include_bytes!("stored/seed-7.png");

const PLIEGO: &str = "MESA v2 «El faro»
REPARTO gente.reparto
BESTIARIO dibujos.bestiario
PYTHON piezas.py
BANDA sonido/banda
EFECTOS sonido/efectos

== LA COSTA ====
MÚSICA vals

* prueba
ANA: Hay luz.
foto: medios/cañón.png
a la derecha: python: torre
";
const TOWER: &str =
    "import lamp from \"partes/lamp.ips\"\nasset Torre {\n  size 8x8\n  draw {\n    rect(0, 0, 8, 8, #c33)\n  }\n}\n";
const LAMP: &str = "asset Lamp {\n  size 2x2\n  draw {\n    rect(0, 0, 2, 2, #fc3)\n  }\n}\n";
const CODE: &str = "import numpy\nfrom util import trazo\nfrom pathlib import Path\nopen('marca.txt', 'w')\n\
    MAR = Path(__file__).parent / 'texturas' / 'mar.png'\n\ndef ola(n=1):\n    return open(f'olas/{n}.svg'), 'privado'\n";

fn python(folder: &Folder, arguments: &[&str]) -> Value {
    let ran =
        Command::new("python3").args(arguments).current_dir(&folder.root).output().expect("these tests need python3");
    serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&ran.stderr)))
}

fn wav(hertz: f64) -> Vec<u8> {
    let samples = (0..4000).flat_map(|at| (((f64::from(at) * hertz / 1273.0).sin() * 8000.0) as i16).to_le_bytes());
    let format = [16u32, 0x0001_0001, 8000, 16_000, 0x0010_0002].map(u32::to_le_bytes).concat();
    let head = [b"RIFF", &8036u32.to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &8000u32.to_le_bytes()].concat();
    head.into_iter().chain(samples).collect()
}

fn sidecar(wavs: Value) -> String {
    json!({ "beats": { "b01": { "dur": 0.5, "pause": 0.1, "metodo": "declarado" } }, "wavs": wavs, "otro": 1 })
        .to_string()
}

/// In `peli/`, with files that the film does not need.
fn project() -> Folder {
    let folder = Folder::new();
    let take = folder.root.join("peli/voz/b01.wav");
    let texts = [
        ("faro.mesa", PLIEGO),
        ("gente.reparto", "ANA: bermellón, cita_f, a la izquierda\r\n"),
        ("dibujos.bestiario", "piezas\n"),
        ("piezas/torre.ips", TOWER),
        ("piezas/partes/lamp.ips", LAMP),
        ("piezas/abuela.marioneta.toml", "foto = \"../medios/abuela.png\"\n"),
        ("piezas.py", CODE),
        ("util/__init__.py", ""),
        ("util/trazo.py", "from . import pulso\n"),
        ("util/pulso.py", ""),
        ("olas/1.svg", "<svg/>"),
        ("faro.tiempos.json", &sidecar(json!({ "b01": take }))),
        ("privado/diario.txt", "no"),
        ("util/otro.py", ""),
        ("sonido/efectos/.DS_Store", ""),
    ];
    texts.into_iter().for_each(|(name, text)| folder.write(&format!("peli/{name}"), text));
    for name in ["medios/can\u{303}o\u{301}n.png", "medios/abuela.png", "medios/descarte.png", "texturas/mar.png"] {
        folder.write(&format!("peli/{name}"), PHOTO);
    }
    folder.write("peli/voz/b01.wav", wav(300.0));
    folder.write("peli/sonido/banda/vals.wav", wav(440.0));
    folder
}

/// What Python's `zipfile` finds: the manifest, and each entry's SHA-256 and method.
fn opened_by_python(folder: &Folder, package: &str) -> Value {
    let script = "import sys, json, zipfile, hashlib\nz = zipfile.ZipFile(sys.argv[1])\n\
        entries = {i.filename: [hashlib.sha256(z.read(i)).hexdigest(), i.compress_type] for i in z.infolist()}\n\
        print(json.dumps({'manifest': json.loads(z.read('MANIFIESTO.json')), 'entries': entries}))";
    python(folder, &["-c", script, package])
}

fn tree(root: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| entry.path().strip_prefix(root).unwrap().display().to_string()).collect()
}

#[test]
fn each_case_raises_its_codes_and_a_faulty_one_writes_nothing() {
    let folder = Folder::new();
    let expected = folder.add_cases("mesapack");
    let mut found: BTreeMap<String, Vec<String>> = expected.keys().map(|name| (name.clone(), Vec::new())).collect();
    for diagnostic in folder.run(&["check", ".", "--json"]).json()["diagnostics"].as_array().unwrap() {
        let [file, code, severity] = ["file", "code", "severity"].map(|name| diagnostic[name].as_str().unwrap());
        found.get_mut(file).unwrap().push(format!("{code}{}", if severity == "error" { "" } else { "?" }));
    }
    assert_eq!(Vec::from_iter(found.iter().filter(|(name, codes)| expected[*name] != **codes)), []);

    let before = tree(&folder.root);
    for code in (1..=9).map(|number| format!("P00{number}")) {
        let (name, _) = expected.iter().find(|(_, codes)| **codes == [code.as_str()]).unwrap();
        folder.run(&["mesa", "desempaqueta", name, "nueva/carpeta"]).assert(1, &code);
        folder.run(&["explain", &code.to_lowercase()]).assert(0, &code);
    }
    folder.run(&["mesa", "comprueba", "over-8-gib.mesapack", "--lang", "en"]).assert(1, "the limit is 8 GiB");
    assert_eq!(tree(&folder.root), before);

    for name in ["stored", "deflated", "bzip2", "lzma", "zip64", "streamed", "folders"] {
        folder.run(&["mesa", "desempaqueta", &format!("{name}.mesapack")]).assert(0, "4 archivos");
        assert!(folder.read(&format!("{name}/faro.mesa")).ends_with("di: Hay luz.\n"));
    }
    #[cfg(unix)]
    folder.run(&["mesa", "desempaqueta", "not-for-windows-0.mesapack"]).assert(0, "PACK-001");
    assert!(folder.root.join("folders/vacía").is_dir());
    folder.run(&["mesa", "desempaqueta", "every-member.mesapack"]).assert(0, "otras versiones");
}

#[test]
fn a_package_holds_what_the_film_reads_and_python_agrees_with_its_manifest() {
    let folder = project();
    folder.run(&["mesa", "empaqueta", "peli/faro.mesa"]).assert(0, "es portable");
    let opened = opened_by_python(&folder, "peli/faro.mesapack");
    let (manifest, entries) = (&opened["manifest"], &opened["entries"]);
    let files = manifest["archivos"].as_object().unwrap();
    let reasons: Vec<_> =
        files.iter().map(|(name, facts)| format!("{name}: {}", facts["por"].as_str().unwrap())).collect();
    let expected = [
        "dibujos.bestiario: sección importada (faro.mesa:3)",
        "faro.mesa: el pliego",
        "faro.tiempos.json: los tiempos de la voz",
        "gente.reparto: sección importada (faro.mesa:2)",
        "medios/abuela.png: lo lee el bestiario (piezas/abuela.marioneta.toml)",
        "medios/cañón.png: fotografía (faro.mesa:13)",
        "olas/1.svg: lo lee el bestiario (piezas.py:8)",
        "piezas.py: bestiario (faro.mesa:4)",
        "piezas/abuela.marioneta.toml: bestiario (dibujos.bestiario:1)",
        "piezas/partes/lamp.ips: lo importa el bestiario (piezas/torre.ips:1)",
        "piezas/torre.ips: bestiario (dibujos.bestiario:1)",
        "sonido/banda/vals.wav: música de BANDA (faro.mesa:5)",
        "texturas/mar.png: lo lee el bestiario (piezas.py:5)",
        "util/__init__.py: lo importa el bestiario (piezas.py:2)",
        "util/pulso.py: lo importa el bestiario (util/trazo.py:1)",
        "util/trazo.py: lo importa el bestiario (piezas.py:2)",
        "voz/b01.wav: voz de b01",
    ];
    assert_eq!(reasons, expected);
    assert!(files.iter().all(|(name, facts)| facts["sha256"] == entries[name][0]));
    // The others are the manifest and the folder of effects, which has no sound.
    assert_eq!(entries.as_object().unwrap().len(), files.len() + 2);
    assert_eq!([&entries["voz/b01.wav"][1], &entries["medios/cañón.png"][1], &entries["faro.mesa"][1]], [0, 0, 8]);
    assert_eq!(manifest["externos"][0], json!({ "ruta": "numpy", "por": "módulo de Python", "donde": "piezas.py:1" }));
    let cast = json!({ "ANA": { "voz": "cita_f", "color": "bermellon", "lado": "izquierda" } });
    assert_eq!(manifest["voces"], json!({ "reparto": cast, "tomas": { "declarado": 1 } }));
    assert!(!manifest.to_string().contains("Mi película") && !folder.root.join("peli/marca.txt").exists());
}

#[test]
fn a_path_is_found_however_python_spells_it() {
    let folder = Folder::new();
    let code = r#"AQUI = os.path.dirname(__file__)
DATOS = "datos"
OLAS = DATOS + "/olas"
def ola(n=1):
    lee(AQUI + "/datos/1.csv", f"{AQUI}/datos/2.csv", "%s/datos/3.csv" % AQUI, "datos/" "4.csv", DATOS + "/5.csv")
    lee(os.path.join(AQUI, DATOS, "6.csv"), f"{DATOS}/7.csv", 1 + mide("datos/8.csv"), f"{n}.env", n + "privado")
    return lee(os.path.join(OLAS, n))
"#;
    folder.write("piezas.py", code);
    folder.write("faro.mesa", "MESA v2 «F»\nPYTHON piezas.py\n\n== A ====\n\n* prueba\ndi: Mira.\n");
    let mut read: Vec<_> = (1..=8).map(|number| format!("datos/{number}.csv")).collect();
    read.push("datos/olas/1.svg".to_owned());
    for name in read.iter().map(String::as_str).chain(["datos/9.csv", ".env", "privado/diario.txt"]) {
        folder.write(name, "x");
    }
    folder.run(&["mesa", "empaqueta", "faro.mesa"]).assert(0, ": es portable");
    let opened = opened_by_python(&folder, "faro.mesapack");
    let carried: Vec<_> = opened["manifest"]["archivos"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(carried, [&read[..], &["faro.mesa".into(), "piezas.py".into()]].concat());
}

#[test]
fn packed_moved_and_unpacked_it_is_the_same_film_and_packs_to_the_same_bytes() {
    let (home, away) = (project(), Folder::new());
    let film = |folder: &Folder, pliego: &str| {
        folder.run(&["render", pliego, "-o", "a.png", "--size", "160x90"]).assert(0, "");
        folder.run(&["mesa", "suena", pliego, "-o", "a.wav"]).assert(0, "");
        let digest = folder.run(&["mesa", "ir", pliego, "--resumen"]).stdout;
        (digest, folder.picture("a.png"), fs::read(folder.root.join("a.wav")).unwrap())
    };
    let original = film(&home, "peli/faro.mesa");
    home.run(&["mesa", "empaqueta", "peli/faro.mesa", "-o", "x.mesapack"]).assert(0, "");
    let package = fs::read(home.root.join("x.mesapack")).unwrap();
    away.write("x.mesapack", &package);
    drop(home);

    away.run(&["mesa", "desempaqueta", "x.mesapack", "otra/carpeta"]).assert(0, "");
    assert!(film(&away, "otra/carpeta/faro.mesa") == original);
    away.run(&["render", "x.mesapack", "-o", "b.png", "--size", "160x90"]).assert(0, "");
    assert!(away.picture("b.png") == original.1);
    away.run(&["mesa", "empaqueta", "otra/carpeta/faro.mesa", "--lang", "en"]).assert(0, "it is portable");
    assert!(fs::read(away.root.join("otra/carpeta/faro.mesapack")).unwrap() == package);
}

#[test]
fn what_cannot_travel_is_told_and_left_behind() {
    let folder = Folder::new();
    let inside = folder.root.join("peli/dentro.png").display().to_string();
    let clips = format!("foto: ../fuera.png\nfoto: {inside}\nfoto: perdida.png\nfoto: aux.png\nfoto: galton\n");
    folder.write("peli/faro.mesa", format!("MESA v2 «El faro»\n\n== LA COSTA ====\n\n* prueba\ndi: Hay luz.\n{clips}"));
    ["fuera.png", "peli/dentro.png", "peli/aux.png"].into_iter().for_each(|name| folder.write(name, PHOTO));
    ["toma.wav", "peli/voz/movida.wav"].into_iter().for_each(|name| folder.write(name, wav(300.0)));
    folder.write("secreto.txt", "no");
    let takes = json!({ "b01": ["../toma.wav", "../secreto.txt"], "b02": "/antes/peli/voz/movida.wav", "b03": "/de/ana/b03.wav" });
    folder.write("peli/faro.tiempos.json", sidecar(takes));
    folder.run(&["mesa", "comprueba", "peli/faro.mesa"]).assert(1, "6 rutas no son portables");
    folder.run(&["mesa", "empaqueta", "peli/faro.mesa"]).assert(0, "escribe `dentro.png`");
    folder.run(&["mesa", "empaqueta", "peli/faro.mesa", "-o", "peli/dentro.png"]).assert(2, "parte del proyecto");

    folder.run(&["mesa", "desempaqueta", "peli/faro.mesapack", "copia"]).assert(0, "no son portables");
    let carried = [
        "MANIFIESTO.json",
        "_voz",
        "_voz/001.wav",
        "aux.png",
        "dentro.png",
        "faro.mesa",
        "faro.tiempos.json",
        "voz",
        "voz/movida.wav",
    ];
    assert_eq!(tree(&folder.root.join("copia")), carried);
    let json = |name: &str| serde_json::from_str::<Value>(&folder.read(&format!("copia/{name}"))).unwrap();
    assert_eq!(
        json("faro.tiempos.json").to_string(),
        sidecar(json!({ "b01": ["_voz/001.wav"], "b02": "voz/movida.wav" }))
    );
    let strays = json("MANIFIESTO.json")["no_portable"].as_array().unwrap().clone();
    let strays: Vec<_> = strays.iter().map(|stray| stray["ruta"].as_str().unwrap()).collect();
    assert_eq!(strays, ["../fuera.png", &inside, "perdida.png", "aux.png", "../secreto.txt", "b03.wav"]);
    assert_eq!(json("MANIFIESTO.json")["externos"][0]["ruta"], "galton");
}

#[test]
fn unpacking_replaces_nothing_and_follows_no_link() {
    let folder = Folder::new();
    folder.write("faro.mesapack", STORED);
    folder.write("ocupada/faro.mesa", "mío");
    folder.run(&["mesa", "desempaqueta", "faro.mesapack", "ocupada"]).assert(2, "faro.mesa ya existe");
    assert_eq!((tree(&folder.root.join("ocupada")).len(), folder.read("ocupada/faro.mesa").as_str()), (1, "mío"));
    #[cfg(unix)]
    for (name, target) in [("voz", "../ocupada"), ("faro.mesa", "../ocupada/nuevo")] {
        let there = format!("con {name}");
        fs::create_dir(folder.root.join(&there)).unwrap();
        std::os::unix::fs::symlink(target, folder.root.join(&there).join(name)).unwrap();
        let before = tree(&folder.root);
        folder.run(&["mesa", "desempaqueta", "faro.mesapack", &there]).assert(2, name);
        assert_eq!(tree(&folder.root), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_the_project_is_not_packed() {
    let folder = project();
    folder.write("secreto.txt", "no");
    std::os::unix::fs::symlink("../../../secreto.txt", folder.root.join("peli/sonido/banda/1M1.wav")).unwrap();
    folder.run(&["mesa", "empaqueta", "peli/faro.mesa"]).assert(0, "es un enlace que sale");
    assert!(opened_by_python(&folder, "peli/faro.mesapack")["entries"]["sonido/banda/1M1.wav"].is_null());
}

#[test]
fn a_stored_package_opens_whole() {
    let folder = Folder::new();
    folder.write("faro.mesapack", STORED);
    folder.run(&["check", "faro.mesapack"]).assert(0, "voz/b01.wav");
    folder.run(&["mesa", "desempaqueta", "faro.mesapack"]).assert(0, "faro.mesa");
    assert_eq!(folder.read("faro/faro.mesa"), PLIEGO);
    assert!(fs::read(folder.root.join("faro/medios/cañón.png")).unwrap() == PHOTO);
    folder.run(&["mesa", "comprueba", "faro"]).assert(0, "es portable");
}

#[test]
fn no_mutation_makes_the_reader_fail() {
    let (seeds, mutants, mut state) = (Folder::new(), Folder::new(), 0x9e37_79b9_7f4a_7c15_u64);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    seeds.add_cases("mesapack");
    for name in ["stored", "deflated", "bzip2", "lzma", "zip64", "streamed"] {
        let whole = fs::read(seeds.root.join(format!("{name}.mesapack"))).unwrap();
        for number in 0..200 {
            let mut bytes = whole.clone();
            for _ in 0..=below(3) {
                // The directory and its end records, where the sizes are, take the last third.
                let at =
                    if below(2) == 0 { below(bytes.len()) } else { bytes.len() - 1 - below(bytes.len().div_ceil(3)) };
                let end = bytes.len().min(at + (1 << below(4)));
                match below(8) {
                    0 => bytes.truncate(at + 1),
                    1 => drop(bytes.splice(at..at, whole[..below(64)].to_vec())),
                    2..=4 => bytes[at..end].fill([0, 0x7f, 0xff][below(3)]),
                    _ => bytes[at] ^= 1 << below(8),
                }
            }
            mutants.write(&format!("{name}-{number}.mesapack"), bytes);
        }
    }
    let ran = mutants.run(&["check", ".", "--json"]);
    assert_eq!((ran.status, ran.stderr.as_str()), (1, ""));
    assert!(["P001", "P002", "P004", "P005"].iter().all(|code| ran.stdout.contains(code)));
}

#[test]
fn the_pane_plays_a_package_lists_it_and_follows_it() {
    let mut client = Client::start();
    client.folder.write("faro.mesapack", STORED);
    let ask = |client: &mut Client, question: Value| {
        client.request("retablo/ask", json!({ "uri": client.uri("faro.mesapack"), "question": question }))
    };
    let view = json!({ "type": "view", "width": 160, "height": 90 });
    let shown = ask(&mut client, view.clone());
    assert!(shown["outline"]["kind"] == "film" && shown["frame"].is_object(), "{}", shown["notice"]);
    let inventory = ask(&mut client, json!({ "type": "inventory" }));
    assert_eq!(inventory["sections"][0]["rows"][0], json!(["Título", "El faro"]));
    assert_eq!(ask(&mut client, view.clone())["inventory"], shown["inventory"]);

    client.folder.write("faro.mesapack", &STORED[..100]);
    eventually(|| ask(&mut client, view.clone())["stale"] == true);
    assert_eq!(ask(&mut client, json!({ "type": "inventory" }))["problems"][0]["code"], "P001");
}

#[test]
fn a_packed_pliego_sees_no_file_outside_its_package() {
    let folder = Folder::new();
    let photo = folder.root.join("privada.png");
    folder.write("privada.png", PHOTO);
    folder.write(
        "peli/faro.mesa",
        format!("MESA v2 «F»\n\n== A ====\n\n* prueba\ndi: Mira.\nfoto: {}\n", photo.display()),
    );
    folder.run(&["mesa", "empaqueta", "peli/faro.mesa"]).assert(0, "fuera de la carpeta");
    folder.run(&["render", "peli/faro.mesapack", "-o", "a.png", "--size", "64x36"]).assert(0, "no existe el archivo");
}

#[cfg(unix)]
#[test]
fn a_preview_leaves_nothing_behind_however_it_ends() {
    let (folder, temporary) = (Folder::new(), Folder::new());
    folder.write("faro.mesapack", STORED);
    let preview = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
        command
            .args(["preview", "faro.mesapack", "--no-open"])
            .current_dir(&folder.root)
            .env("TMPDIR", &temporary.root);
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let address = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(http::get(&format!("{address}frame.png?size=64x36")).picture().size, (64, 36));
        process
    };
    let scratches = || tree(&temporary.root).iter().filter(|path| path.ends_with("faro.mesa")).count();
    drop(preview());
    assert_eq!(scratches(), 1, "a killed process clears nothing");
    let mut second = preview();
    assert_eq!(scratches(), 1, "the next one does");
    Command::new("sh").args(["-c", &format!("kill -TERM {}", second.0.id())]).status().unwrap();
    second.0.wait().unwrap();
    assert_eq!((scratches(), tree(&folder.root).len()), (0, 1));
}

#[test]
fn a_sidecar_that_cannot_be_read_is_not_called_portable() {
    let folder = Folder::new();
    folder.write("a.mesa", "*\ndi: Hay pan.\n");
    for unreadable in [r#"{"wavs": {"b01": "voz/uno.wav""#.to_owned(), " ".repeat(17 << 20) + "{}"] {
        folder.write("a.tiempos.json", unreadable);
        folder.run_line("mesa comprueba a.mesa").assert(1, "sus grabaciones no viajan");
    }
}
