//! What comes with a project, or an author, from Windows. Each works, or is told with its cause.

use std::fs;

use crate::support::Folder;
use crate::support::samples::{PROP, WAV};

const PHOTO: &[u8] = include_bytes!("stored/seed-7.png");

fn make_read_only(folder: &Folder, name: &str) {
    let mut permissions = fs::metadata(folder.root.join(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.root.join(name), permissions).unwrap();
}

fn importing(path: &str) -> String {
    format!("import pea from \"{path}\"\nasset Pod {{\n  size 8x8\n  draw {{ pea.draw(seed, at = {{0, 0}}) }}\n}}\n")
}

#[cfg(target_os = "linux")]
#[test]
fn an_import_with_backslashes_or_in_the_wrong_case_works_or_is_mended() {
    let folder = Folder::new();
    folder.write("parts/níspero.ips", PROP.clean);
    folder.write("pod.ips", importing(r"parts\\níspero.ips"));
    folder.run(&["check", "pod.ips"]).assert(0, "no problems");
    for (written, cause) in [
        ("Parts/Níspero.ips", "letter case"),
        (r".\\PARTS\\níspero.IPS", "letter case"),
        ("parts/ni\u{301}spero.ips", "accents"),
        (r"parts\níspero.ips", "backslash"),
    ] {
        folder.write("pod.ips", importing(written));
        folder.run(&["check", "pod.ips"]).assert(1, cause);
        folder.run(&["check", "pod.ips", "--fix"]).assert(0, "");
        assert_eq!(folder.read("pod.ips").replace("./", ""), importing("parts/níspero.ips"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_on_the_command_line_is_told_its_spelling() {
    let folder = Folder::new();
    folder.write("parts/pea.ips", PROP.clean);
    folder.write("parts/faro.mesa", "");
    folder.write("parts/sepia.wgsl", "");
    for (line, says) in [
        (r"check parts\pea.ips", "separated with `/` here; write parts/pea.ips"),
        ("fmt Parts/PEA.ips", "letter case and accents count here; write parts/pea.ips"),
        ("preview PARTS --no-open", "write parts"),
        (r"build .\Parts -o out", "write ./parts"),
        ("render parts/pea.ips -o Parts/pea.png", "write parts/pea.png"),
        (r"render parts/pea.ips -o parts\pea.png", "write parts/pea.png"),
        (r"render parts/pea.ips -o Parts\pea.png", "write parts/pea.png"),
        (r"render parts/pea.ips -o C:\art\pea.png", "its name has a backslash"),
        (r"build parts -o out\built/", "its name has a backslash"),
        ("build parts/Pea.ips", "write parts/pea.ips"),
        (r"build .\parts\pea.ips", "write ./parts/pea.ips"),
        (r"mesa desempaqueta parts/faro.mesa parts\faro", "su nombre lleva una barra invertida"),
        (r"explain Parts\pea.ips:2:3", "write parts/pea.ips"),
        ("render parts/pea.ips --output=Parts/pea.png", "write parts/pea.png"),
        ("materia papel>parts/Sepia.wgsl(fuerza=1) -o out.png", "write parts/sepia.wgsl"),
        ("mesa lee parts/Faro.mesa", "mayúsculas y los acentos; escribe parts/faro.mesa"),
    ] {
        folder.run_line(line).assert(2, says);
    }
    folder.run_line("ipc Parts/pea.ips").assert(1, "write parts/pea.ips");
    folder.run_line("ipc parts/pea.ips -o Parts/pea.iprop").assert(1, "write parts/pea.iprop");
    assert_eq!(folder.names(), ["parts/faro.mesa", "parts/pea.ips", "parts/sepia.wgsl"]);
    assert!(!folder.run(&["check", "parts/bean.ips"]).stderr.contains("note"));
}

#[test]
fn a_pliego_takes_backslashes_and_any_case_and_passes_over_a_systems_litter() {
    let folder = Folder::new();
    let film = "formato silencio 1\nEFECTOS Sonido\\Efectos\nPIEZAS .\\piezas\nREPARTO gente\\Todos.reparto\n\n*\nsonido: sello\n";
    folder.write("A.MESA", film);
    folder.write("Gente/todos.reparto", "LEO: verde\r\n");
    folder.write("sonido/efectos/SELLO.WAV", WAV);
    for litter in ["desktop.ini", "Thumbs.db", ".DS_Store", "._SELLO.WAV", "._a.py", "._a.ips"] {
        ["sonido/efectos", "piezas"].iter().for_each(|at| folder.write(&format!("{at}/{litter}"), b"\xff\xfe\0"));
    }
    folder.run(&["check", "."]).assert(0, "1 file: no problems");
    let packed = folder.run(&["mesa", "empaqueta", "A.MESA", "-o", "a.mesapack"]);
    packed.assert(0, "con 3 archivos");
    folder.write("A.MESA", film.replace("sello", "desktop"));
    folder.run(&["check", "A.MESA"]).assert(1, "E041");
}

#[test]
fn every_kind_of_path_in_a_film_is_found_as_windows_spells_it() {
    let folder = Folder::new();
    let paths = [
        ("medios/cara.png", PHOTO),
        ("medios/mar.png", PHOTO),
        ("medios/vals.wav", WAV),
        ("voz/uno.wav", WAV),
        ("banda/tema.wav", WAV),
        ("letras/anton.ttf", b"a typeface"),
        ("partitura/notas.txt", b"a score"),
        ("py/cosas.py", b""),
    ];
    paths.iter().for_each(|(path, bytes)| folder.write(&format!("de/{path}"), bytes));
    let film = r"formato silencio 1
MARIONETA charlot · de la foto DE\Medios\CARA.PNG
LETRA De\Letras
PYTHON DE\PY\Cosas.py
BANDA De\Banda
PARTITURA De\Partitura
MÚSICA De\Medios\Vals.WAV

*
di: Mira.
foto: .\De\Medios\Mar.png
";
    folder.write("a.mesa", film);
    folder.write("A.Tiempos.JSON", r#"{"beats": {"b01": {"dur": 1}}, "wavs": {"b01": "DE\\Voz\\UNO.WAV"}}"#);
    folder.run(&["check", "a.mesa"]).assert(0, "");
    let listed = folder.run(&["mesa", "comprueba", "a.mesa"]);
    listed.assert(0, "es portable");
    paths.iter().for_each(|(path, _)| listed.assert(0, &format!("de/{path}")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_laminas_file_in_another_case_is_named() {
    let folder = Folder::new();
    folder.add_cases("lamina");
    folder
        .run(&["check", "view-in-another-case.lamina", "--lang", "en"])
        .assert(1, "«vista.png», in another letter case");
    folder.write("whole-folder.lamina/capas/Thumbs.db", b"\xff\xfe\0");
    folder.run(&["check", "whole-folder.lamina"]).assert(0, "no problems");
    let inside = folder.root.join("whole-folder.lamina");
    fs::rename(inside.join("capas"), inside.join("Capas")).unwrap();
    folder.run(&["check", "whole-folder.lamina"]).assert(1, "está «Capas/lapiz-0.png», con otras mayúsculas");
}

#[test]
fn a_sheet_is_not_replaced_without_its_atlas() {
    let folder = Folder::new();
    folder.write("a.ips", PROP.clean);
    folder.run(&["render", "a.ips", "-o", "sheet.png", "--seeds", "0..1"]).assert(0, "");
    let before = folder.picture("sheet.png");
    make_read_only(&folder, "sheet.json");
    folder.run(&["render", "a.ips", "-o", "sheet.png", "--seeds", "0..4"]).assert(2, "sheet.json: it is read-only");
    assert!(folder.picture("sheet.png") == before);
}

#[cfg(unix)]
#[test]
fn a_temporary_folder_that_cannot_be_used_is_not_blamed_on_the_output() {
    let mut folder = Folder::new();
    folder.write("a.mesa", "formato silencio 1\nEFECTOS .\n\n*\nsonido: sello\n");
    folder.write("sello.wav", WAV);
    folder.environment.push(("TMPDIR", "nowhere"));
    folder.run(&["mesa", "suena", "a.mesa", "-o", "out.wav"]).assert(2, "la carpeta temporal, nowhere: no existe");
}

#[test]
fn an_output_that_cannot_be_replaced_is_named_and_left_whole() {
    let folder = Folder::new();
    folder.write("a.ips", PROP.clean);
    folder.write("a.motion", "nod\n");
    folder.write("a.mesa", "formato silencio 1\n*\npon: sello «A»\n");
    for (command, extension) in [
        ("render a.ips", "png"),
        ("render a.ips", "iprop"),
        ("render a.motion", "gif"),
        ("render a.motion", "bvh"),
        ("mesa suena a.mesa --lang en", "wav"),
        ("mesa animatica a.mesa --lang en --size 64x36 --no-materias", "html"),
        ("mesa empaqueta a.mesa --lang en", "mesapack"),
    ] {
        let [held, taken] = ["held", "taken"].map(|stem| format!("{stem}.{extension}"));
        folder.write(&held, "mine");
        make_read_only(&folder, &held);
        fs::create_dir(folder.root.join(&taken)).unwrap();
        let before = folder.names();
        let write = |output: &str| folder.run(&command.split(' ').chain(["-o", output]).collect::<Vec<_>>());
        write(&held).assert(2, &format!("{held}: it is read-only"));
        write(&taken).assert(2, &format!("{taken}: it is not a file"));
        assert_eq!((folder.read(&held).as_str(), folder.names()), ("mine", before));
    }
}
