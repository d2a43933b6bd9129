//! The `mesa` commands.

use crate::support::Folder;

const PLIEGO: &str = "MESA «El faro»\nEFECTOS efectos\n#TALLER\ntinta · carga 0.8\n#FIN\n\n\
                      *\ndi: Se enciende la luz.\nsonido: clic\n\n== FIN ===\n> silencio 2\n";

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("faro.mesa", PLIEGO);
    folder.write("efectos/clic.wav", "");
    folder
}

#[test]
fn lee_fails_only_for_errors() {
    let folder = project();
    folder.mesa("lee faro.mesa").assert(0, "faro.mesa: LIMPIO");
    folder.write("aviso.mesa", "*\ndi: Hola.\n");
    folder.mesa("lee aviso.mesa").assert(0, "válido, con 1 aviso");
    folder.write("mal.mesa", "* giro · solenme\ndi: Hola.\n");
    folder.mesa("lee .").assert(1, "mal.mesa: 1 error y 1 aviso");
    folder.mesa("lee mal.mesa --lang en").assert(1, "1 error and 1 warning");
    folder.mesa("lee nada.mesa").assert(2, "no se puede leer nada.mesa: no existe");
    for tool in ["ir", "cuenta", "dura", "por-que", "escribe", "parte", "funde"] {
        let ran = folder.mesa(&format!("{tool} mal.mesa"));
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.contains("E010")), (1, "", true), "{tool}");
    }
}

#[test]
fn every_report_has_something_to_say() {
    let folder = project();
    for (line, says) in [
        ("explica «despacio»", "despacio"),
        ("explica faro.mesa:8 --lang en", "narrat"),
        ("chuleta", "REPARTO"),
        ("bestiario faro.mesa", "FONDO"),
        ("cuenta faro.mesa", "El narrador cuenta: «Se enciende la luz»."),
        ("índice faro.mesa", "clic"),
        ("por-qué faro.mesa b01", "b01"),
        ("--help", "Órdenes:"),
        ("ir --help --lang en", "Usage:"),
    ] {
        folder.mesa(line).assert(0, says);
    }
}

#[test]
fn a_wrong_command_line_is_answered_in_spanish() {
    let folder = Folder::new();
    for line in ["mueve", "taller faro.mesa --help", "intensidad -x"] {
        folder.mesa(line).assert(2, "no ofrece");
    }
    folder.mesa("mueve --lang en").assert(2, "not offered");
    folder.mesa("lea").assert(2, "¿quisiste decir «lee»?");
    folder.mesa("ir").assert(2, "falta <PLIEGO>");
}

#[test]
fn ir_prints_one_value_in_each_form() {
    let folder = project();
    let [readable, canonical] = ["ir faro.mesa", "ir faro.mesa --canonica"].map(|line| folder.mesa(line));
    assert_eq!(readable.json()["beats"][0]["id"], canonical.json()["beats"][0]["id"]);
    assert!(readable.stdout.lines().count() > 10 && !canonical.stdout.contains('\n'));
    assert_eq!(folder.mesa("ir faro.mesa --resumen").stdout.trim().len(), 64);
    assert!(folder.mesa("ir faro.mesa --proyeccion").json().get("colofon").is_none());
}

#[test]
fn escribe_replaces_nothing_unasked_and_keeps_paths_working() {
    let folder = project();
    folder.write("otro.mesa", "Lo mío.\n");
    folder.mesa("escribe faro.mesa -o otro.mesa").assert(2, "ya existe");
    assert_eq!(folder.read("otro.mesa"), "Lo mío.\n");
    folder.mesa("escribe faro.mesa -o otro.mesa --reemplaza").assert(0, "Escrito");
    assert_eq!(folder.read("otro.mesa"), folder.mesa("escribe faro.mesa").stdout);
    folder.write("lejos/nota.txt", "");
    folder.mesa("escribe faro.mesa -o lejos/faro.mesa").assert(0, "rutas");
    assert!(folder.read("lejos/faro.mesa").contains("EFECTOS ../efectos\n"));
    assert_eq!(folder.mesa("lee lejos/faro.mesa").status, 0);
}

#[test]
fn parte_and_funde_keep_the_line_ending_and_change_nothing_if_they_cannot_write() {
    let folder = project();
    folder.write("faro.mesa", PLIEGO.replace('\n', "\r\n"));
    let path = folder.root.join("faro.mesa");
    let (writable, entries) = (path.metadata().unwrap().permissions(), || folder.root.read_dir().unwrap().count());
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&path, read_only).unwrap();
    folder.mesa("parte faro.mesa").assert(2, "no se puede escribir faro.mesa");
    assert_eq!(entries(), 2);
    std::fs::set_permissions(&path, writable).unwrap();
    assert_eq!((folder.mesa("parte faro.mesa").status, entries()), (0, 3));
    assert!(!folder.read("faro.mesa").contains("carga"));
    assert_eq!(folder.mesa("funde faro.mesa").status, 0);
    assert!(folder.read("faro.mesa").contains("tinta · carga 0.8\r\n"));
}

#[test]
fn nuevo_makes_a_clean_project_and_never_overwrites() {
    let folder = Folder::new();
    folder.run(&["mesa", "nuevo", "El faro/2"]).assert(0, "el-faro-2.mesa");
    folder.mesa("lee el-faro-2").assert(0, "LIMPIO");
    folder.write("mía/piezas/piezas.py", "# mías\n");
    folder.mesa("nuevo Faro -o mía").assert(2, "ya existe");
    folder.write("rota/sonido", "not a folder");
    folder.mesa("nuevo Faro -o rota").assert(2, "no es una carpeta");
    assert_eq!(["mía", "rota"].map(|name| folder.root.join(name).read_dir().unwrap().count()), [1, 1]);
    folder.write("cuento.md", "\u{feff}Había una vez un faro.\r\n");
    folder.mesa("nuevo --desde cuento.md").assert(0, "cuento.mesa");
    assert!(folder.read("cuento/cuento.mesa").contains("\ndi: Había una vez un faro.\n"));
}

#[test]
fn lasseter_reviews_what_plays_and_lists_permissions_apart() {
    let folder = project();
    folder.mesa("lasseter faro.mesa --toma 3").assert(0, "faro.mesa: LIMPIO");
    let clip = "*\npon: tira «una frase que nadie acabará de leer a tiempo»\n> dura 2\n";
    let ending = "\n== FIN ===\n> silencio 1\n";
    folder.write("prisa.mesa", format!("{clip}\n{clip}> sin leer porque «es ruido»\n{ending}"));
    for says in [
        "prisa.mesa:2: W130 · grave · b01 · 0:00,0",
        "prisa.mesa:8: b02 · 0:02,0 · sin leer porque «es ruido»",
        "1 aviso",
    ] {
        folder.mesa("lasseter prisa.mesa").assert(0, says);
    }
    folder.mesa("lasseter prisa.mesa --lang en").assert(0, "is on screen for 2.0 s");
    folder.run(&["check", "prisa.mesa"]).assert(0, "W130");
    folder.mesa("lee prisa.mesa").assert(0, "LIMPIO");
    folder.write("mal.mesa", "* giro · solenme\ndi: Hola.\n");
    assert_eq!(folder.mesa("lasseter mal.mesa").status, 1);
}
