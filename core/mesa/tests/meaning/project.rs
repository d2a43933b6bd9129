//! The files around a pliego, and the reports on its names.

use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Language, Locale};
use retablo_mesa::Mesa;
use retablo_mesa::tools::{bestiary, index};

use crate::film::{LONG, project};

const PYTHON: &str = r#"#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""Las piezas del puerto."""
from __future__ import annotations
import functools
from .barcos import velero, remo as pala

POSES = ["reposo", "en lo alto"]
ALTO = 2.4

class Ancla(Base, metaclass=Meta):
    def dibuja(self): ...

@functools.cache
@con_hervor(3)
def tetera(alto: float = 2.4, /, tapa: bool = True, *, color: str | None = None) -> "Group":
    def vapor(): ...
    return [x async for x in y] if (n := 3) else f"{alto!r:>{n}}"
tetera.ficha = {
    "nivel": "marioneta", "título": "La tetera",  # con tilde
    "descripcion": ("Una tetera de \"hierro\", " 'que silba.'),
    "partes": ("cuerpo", "tapa"), "poses": ["reposo", "calienta"],
    "acciones": {"silba": ["calienta"], "se\u00f1ala": []}, "ciclos": {"hierve": POSES}, "alto": ALTO,
}

async def cartel(texto, *lineas, **estilo):
    """Un cartel
    de feria.

    Lo demás son detalles."""

def dibuja_grua[T](carga: T = None): ...
dibuja_grua.ficha = dict(nombre="grua", poses=POSES, acciones=dict(iza=["en lo alto"]))

def mano(): ...
mano.POSES: list[str] = ["abierta"]
mano.POSES += ["cerrada"]

def cama(): ...
cama.ACCIONES = {"cruje": []}

def nota(): ...
nota.CICLOS = {"vibra": []}

def _privada(): ...

if __name__ == "__main__":
    def prueba(): ...
"#;

const PREAMBLE: &str = "formato silencio 1\nPIEZAS piezas\nMARIONETA abuelo · de la foto abuelo\n";

fn harbour(python: &str) -> Project {
    let mut project = Project::default();
    project.write("piezas/puerto.py", python);
    project.write("piezas/pura.personaje.toml", "descripcion = 'Una mujer mayor.'\n[poses.recuerda]\n");
    project
}

fn check(project: &mut Project, text: &str) -> Vec<Diagnostic> {
    let file = project.write("main.mesa", text);
    project.ask(|db| Mesa.diagnostics(db, file))
}

fn codes(project: &mut Project, text: &str) -> Vec<&'static str> {
    check(project, text).iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn python_is_read_as_people_write_and_save_it() {
    let cast = "REPARTO TETERA: verde\nREPARTO GRÚA: rosa\nREPARTO PUÑO: azul, alias: Mano\n";
    let clips: [(&str, &[&str]); 14] = [
        ("python: tetera alta no color=rojo pose=calienta\nTETERA silba\nTETERA señala\nTETERA hierve", &[]),
        ("python: tetera alta no rojo", &["E052"]),
        ("python: tetera pose=fría", &["E051"]),
        ("python: tetera\nTETERA explota", &["E054"]),
        ("python: cartel uno dos tres tinta=roja", &[]),
        ("python: grua pose=en_lo_alto\nGRÚA iza", &[]),
        ("python: dibuja_grua", &[]),
        ("python: grua\nGRÚA explota", &["W199"]),
        ("python: mano pose=abierta", &[]),
        ("python: vapor", &["E050"]),
        ("python: privada", &["E050"]),
        ("python: prueba", &["E050"]),
        ("python: ancla", &["E050"]),
        ("python: pala", &["E050"]),
    ];
    for python in [PYTHON.to_owned(), format!("\u{feff}{}", PYTHON.replace('\n', "\r\n"))] {
        let mut project = harbour(&python);
        for (clip, expected) in clips {
            assert_eq!(codes(&mut project, &format!("{PREAMBLE}{cast}\n*\n{clip}")), expected, "{clip}");
        }
    }
}

#[test]
fn a_class_or_an_import_is_told_from_a_piece() {
    for (name, says) in [("ancla", "Es una clase"), ("pala", "de `.barcos`")] {
        let found = check(&mut harbour(PYTHON), &format!("{PREAMBLE}\n*\npython: {name}"));
        assert!(found[0].help.as_ref().unwrap().contains(says), "{found:?}");
    }
}

#[test]
fn a_syntax_error_is_one_warning_with_its_line() {
    let found =
        check(&mut harbour("def a(): ...\n\ndef b(:\n  pass\n"), &format!("{PREAMBLE}\n*\npython: a\npython: c"));
    assert!(matches!(&found[..], [only] if only.code == "W199" && only.message.contains("línea 3")), "{found:?}");
}

#[test]
fn every_line_that_the_bestiary_report_gives_is_valid() {
    for locale in [Locale::Spanish, Locale::English] {
        let mut project = harbour(PYTHON);
        project.set_locale(locale);
        let preamble = format!("{PREAMBLE}REPARTO DOÑA PURA: rosa, alias: pura\nREPARTO CAMA: azul\n");
        let file = project.write("main.mesa", &preamble);
        let report = project.ask(|db| bestiary::report(db, file));
        let mut tried = 0;
        for paragraph in report.split("\n\n") {
            let lines = paragraph.lines().filter_map(|line| line.strip_prefix("    "));
            let (above, clip): (Vec<_>, Vec<_>) =
                lines.partition(|line| line.starts_with("REPARTO") || line.starts_with("FONDO"));
            let text = format!("{preamble}{}\n\n*\n> dura 1\n{}", above.join("\n"), clip.join("\n"));
            assert_eq!(check(&mut project, &text), [], "{text}");
            tried += above.len() + clip.len();
        }
        assert!(tried > 50, "{report}");
        let wanted =
            ["de \"hierro\", que silba.", "Un cartel de feria.\n", "alto=2.4", "DOÑA PURA recuerda", "abuelo saluda"];
        assert!(wanted.iter().all(|phrase| report.contains(phrase)), "{report}");
    }
}

#[test]
fn the_index_counts_each_name_where_it_is_declared_and_used() {
    let text = "EFECTOS efectos\nMOTIVO «la espera»\nECO la espera → r_1\nREPARTO INÉS: rosa, alias: la niña\n\n\
        -- EL ANDÉN --\nFONDO luna · en el cielo\n\n\
        * r_1 giro\nla niña: —Ya viene.\npon: cartulina «TREN CORREO» · id correo\npon: tira «TREN NOCTURNO»\n\
        el correo tiembla\nel tren cae\nINÉS mira a la luna\nsonido: silbato\nsonido: freno\n\n\
        -- OTRA VEZ --\nREPITE «EL ANDÉN»\n\n*\npon: tira «INÉS»\npon: sello «SÍ»\npon: dymo «SÍ»";
    let mut project = project();
    let file = project.write("main.mesa", text);
    let spanish = project.ask(|db| index::report(db, file));
    project.set_locale(Locale::English);
    let english = project.ask(|db| index::report(db, file));
    expect_test::expect_file!["index.txt"].assert_eq(&format!("{spanish}\n{english}"));
}

#[test]
fn a_clean_film_has_no_ambiguity_in_its_index() {
    let mut project = project();
    let file = project.write("main.mesa", LONG);
    assert!(!project.ask(|db| index::report(db, file)).contains("(E0"));
}

#[test]
fn a_long_film_in_a_screenwriters_words_has_no_fault() {
    let mut project = project();
    let found = check(&mut project, include_str!("feature.mesa"));
    assert_eq!(found, []);
}

#[test]
fn every_escape_that_a_fix_adds_clears_its_warning() {
    let scene =
        "formato silencio 1\nREPARTO A1: rosa\nREPARTO B1: verde\nREPARTO C1: azul\n\n-- S --\nEJE de A1 a B1\n\n";
    let films = [
        ("W101", "* giro\n> encadena\na la derecha: A1: —Aquí.", 3),
        ("W101", "dentro:\n  a la derecha: A1: —Aquí.\n  B1: —Sí.", 3),
        ("W102", "* general de A1\nA1: —Uno.\n\n* detalle de A1\n> encadena\nA1: —Dos.", 1),
        ("W102", "* medio de A1\nA1: —Uno.\n\n* medio de A1\nA1: —Dos.", 1),
        ("W103", "* medio de A1\nA1 mira a C1\n\n* medio de B1\nB1 mira al C1", 1),
        ("W104", "*\nA1 sale por la derecha\nA1 entra por la derecha", 1),
    ];
    let mut project = project();
    for (code, clips, fixes) in films {
        let text = format!("{scene}{clips}");
        let found = check(&mut project, &text);
        assert!(matches!(&found[..], [only] if only.code == code && only.fixes.len() == fixes), "{clips}\n{found:?}");
        for fix in &found[0].fixes {
            let (mut fixed, edit) = (text.clone(), &fix.edits[0]);
            fixed.replace_range(std::ops::Range::<usize>::from(edit.range), &edit.text);
            assert_eq!(check(&mut project, &fixed), [], "{fixed}");
            assert!(!fixed.contains("dentro:\n>"), "an escape leaves `dentro:` its lines");
            let above_transition = fixed.split_once("\n> encadena").map(|(above, _)| above.lines().last().unwrap());
            assert!(above_transition.is_none_or(|line| line.starts_with('*')), "a transition stays first");
        }
    }
}

#[test]
fn a_piece_is_read_whatever_the_case_of_its_ending() {
    let mut project = Project::default();
    project.write("piezas/COSAS.PY", "def reloj(): pass\n");
    project.write("piezas/NIETA.Marioneta.TOML", "descripcion = 'Una niña.'\n");
    let clip = "REPARTO NIETA: rosa\n\n*\npython: reloj\npython: nieta\nNIETA saluda";
    for preamble in ["PIEZAS piezas", "BESTIARIO piezas/COSAS.PY\nPIEZAS piezas/NIETA.Marioneta.TOML"] {
        assert_eq!(check(&mut project, &format!("formato silencio 1\n{preamble}\n{clip}")), []);
    }
}

#[test]
fn a_backslash_in_a_card_is_named_as_the_fault() {
    let mut project = harbour("");
    project.write("piezas/nieta.marioneta.toml", "foto = \"..\\medios\\cara.png\"\n");
    let found = check(&mut project, &format!("{PREAMBLE}\n*\npython: nieta"));
    assert!(matches!(&found[..], [only] if only.message.contains("escribe `/` en vez de `\\`")), "{found:?}");
}
