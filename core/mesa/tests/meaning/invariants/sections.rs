//! What `parte` and `funde` write.

use expect_test::{Expect, expect};
use retablo_base::testing::Project;
use retablo_mesa::tools::sections::{Rearrangement, merge, split};

use super::generator::project;
use super::{assert_mirror, merged, parted};

fn check(project: &mut Project, tool: fn(&mut Project, &str, &str) -> Rearrangement, text: &str, expected: Expect) {
    assert_mirror(project, "main.mesa", text);
    let Rearrangement { text, created, notes, .. } = tool(project, "main.mesa", text);
    let created = created.iter().map(|(path, text)| format!("--- {}\n{text}", path.file_name().unwrap().display()));
    let notes = notes.iter().map(|note| format!("--- {note}\n"));
    expected.assert_eq(&[text].into_iter().chain(created).chain(notes).collect::<String>());
}

#[test]
fn no_two_files_share_a_name_whatever_its_case() {
    let mut project = project();
    project.write("MAIN.Taller", "ajeno");
    let text = "#TALLER\n// mío\npapel · grano 1\n#FIN\n#TALLER\n#FIN\n\n== EL AÑO/1 ===\n#MANO\npulso firme\n#FIN\n\
                #TALLER de noche\ntinta · carga 2\n#FIN\n*\ndi: Hola.\n#MANO\ncansa: sí\n#FIN\n";
    check(
        &mut project,
        parted,
        text,
        expect![[r#"
        TALLER main-2.taller
        TALLER main-3.taller

        == EL AÑO/1 ===
        MANO main-el-ano-1.mano
        TALLER main-de-noche.taller
        *
        di: Hola.

        MANO main-el-ano-1-2.mano
        --- main-2.taller
        // mío
        papel · grano 1
        --- main-3.taller
        --- main-el-ano-1.mano
        pulso firme
        --- main-de-noche.taller
        #TALLER de noche
        tinta · carga 2
        #FIN
        --- main-el-ano-1-2.mano
        cansa: sí
    "#]],
    );
}

#[test]
fn a_block_still_overrides_an_import_below_it() {
    let text = "// la mía\n#TALLER\nsombra · opacidad 0.1\n#FIN\n// la de todos\nTALLER casa.taller\n\n*\ndi: Hola.\n";
    check(
        &mut project(),
        parted,
        text,
        expect![[r#"
            // la de todos
            TALLER casa.taller
            // la mía
            TALLER main.taller

            *
            di: Hola.
            --- main.taller
            sombra · opacidad 0.1
        "#]],
    );
    check(
        &mut project(),
        merged,
        text,
        expect![[r#"
            // la de todos
            #TALLER
            papel · grano 0.2
            sombra · opacidad 0.5
            #FIN
            // la mía
            #TALLER
            sombra · opacidad 0.1
            #FIN

            *
            di: Hola.
        "#]],
    );
}

#[test]
fn imports_that_are_shared_or_are_no_section_are_told() {
    let mut project = project();
    project.write("otro.mesa", "TALLER Envuelto.taller\nHola.\n");
    let text = "BESTIARIO piezas/cosas.py\nHERVOR suave  TALLER envuelto.taller  MANO firme.mano\n\n== A\nTALLER envuelto.taller\n*\ndi: Sí.\n";
    check(
        &mut project,
        merged,
        text,
        expect![[r#"
            BESTIARIO piezas/cosas.py
            HERVOR suave
            // antes
            #TALLER noche
            sombra · opacidad 0.9
            #FIN
            // después
            #MANO
            // de la casa
            pulso firme

            toca la truca: sí
            #FIN

            == A
            // antes
            #TALLER noche
            sombra · opacidad 0.9
            #FIN
            // después
            *
            di: Sí.
            --- `BESTIARIO piezas/cosas.py` se queda como está: nombra dibujos, no una sección
            --- «envuelto.taller» se importaba 2 veces, y ahora cada sitio tiene su copia
            --- «otro.mesa» sigue importando «envuelto.taller»: no lo borres
        "#]],
    );
}

#[test]
fn a_missing_or_faulty_section_is_refused_and_another_error_is_not() {
    let mut project = project();
    project.write("mal.taller", "pepel · grano 1\n");
    for (text, says) in [("TALLER no.taller\n", "no.taller"), ("TALLER mal.taller\n", "pepel")] {
        let file = project.write("main.mesa", text);
        let why = project.ask(|db| merge(db, file)).unwrap_err();
        assert!(why.contains(says), "{why}");
    }
    let file = project.write("main.mesa", "#MANO\npulso firme\n\n*\ndi: Hola.\n");
    assert!(project.ask(|db| split(db, file)).unwrap_err().contains("#FIN"));
    let text = parted(&mut project, "main.mesa", "#MANO\npulso firme\n#FIN\n\n* solenme\n").text;
    assert_eq!(text, "MANO main.mano\n\n* solenme\n");
}

#[test]
fn a_prop_that_bestiario_names_is_no_section() {
    let mut project = project();
    project.write("farol.ips", "");
    let text = "BESTIARIO farol.ips\n\n*\npython: farol\n";
    assert_eq!(merged(&mut project, "main.mesa", text).text, text);
}
