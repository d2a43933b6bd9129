//! What `escribe` writes.

use expect_test::{Expect, expect};
use retablo_mesa::tools::reveal::reveal;

use super::generator::project;
use super::{assert_closure, revealed};

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&revealed(&mut project(), "main.mesa", text));
    assert_closure(&mut project(), "main.mesa", text);
}

#[test]
fn a_servilleta_keeps_its_sound_and_its_house_layer_clip_by_clip() {
    check(
        "MESA «Lluvia»\nBANDA banda\nEFECTOS efectos\nMÚSICA 1M1\nAMBIENTE lluvia\n\n\
         Llovía sobre\nla ciudad. ¿Quién llama?\n\nsonido: silbato\n// la buena\nEra el cartero.\npon: sello «URGENTE»\n",
        expect![[r#"
            MESA «Lluvia»
            formato 16:9 · sala crema · tirada borrador (máquina)
            BANDA banda
            EFECTOS efectos
            MÚSICA 1M1
            AMBIENTE lluvia

            * apertura · seco (máquina)
            di: Llovía sobre la ciudad.
            contenido (máquina): Llovía sobre la ciudad.

            * contrapunto · nervioso (máquina)
            di: ¿Quién llama?
            contenido (máquina): ¿Quién llama?
            sonido: silbato

            // la buena
            * remate · solemne (máquina)
            di: Era el cartero.
            pon: sello «URGENTE»

            == FIN ===
            > silencio 3 (máquina)
        "#]],
    );
}

#[test]
fn heads_get_only_what_they_lack() {
    check(
        "formato sala pizarra\nREPARTO EVA: rosa\n\n== UNO · tensión sube ===\n* r_1 · seco\nEVA: —¡Hola!\n\n\
         * medio de EVA\nEVA: —Soy yo.\n\n== DOS === tambor verde\n* giro · seco\npon: tira «SOL»\n\n\
         di: Sin cabecera.\n\n== FIN ===\nHecho en casa.\n",
        expect![[r#"
            formato sala pizarra
            formato 16:9 · tirada borrador (máquina)
            REPARTO EVA: rosa

            == UNO · tensión sube · tambor ámbar === (máquina)
            * r_1 apertura · seco (máquina)
            EVA: —¡Hola!
            contenido (máquina): ¡Hola!

            * medio de EVA · solemne (máquina)
            EVA: —Soy yo.

            == DOS === tambor verde
            * giro · seco
            pon: tira «SOL»

            * remate · solemne (máquina)
            di: Sin cabecera.

            == FIN ===
            Hecho en casa.
            > silencio 3 (máquina)
        "#]],
    );
}

#[test]
fn the_house_layer_stays_unwritten_where_it_would_capture_a_name() {
    check(
        "REPARTO EVA: rosa\n\n*\ndi: La fuente.\nEVA camina hasta la fuente\n",
        expect![[r#"
        formato 16:9 · sala crema · tirada borrador (máquina)
        REPARTO EVA: rosa

        * apertura · seco (máquina)
        di: La fuente.
        EVA camina hasta la fuente

        == FIN ===
        > silencio 3 (máquina)
    "#]],
    );
}

#[test]
fn a_pliego_with_an_error_is_refused_and_one_with_no_clip_is_left() {
    let mut project = project();
    let file = project.write("main.mesa", "*\ndi: Hola.\n\n* giro · solenme\n");
    let why = project.ask(|db| reveal(db, file)).unwrap_err();
    assert!(why.contains("E010") && why.contains(" 4: "), "{why}");
    assert_eq!(revealed(&mut project, "main.mesa", "// nada\n"), "// nada\n");
}

#[test]
fn the_house_layer_follows_a_nested_speech() {
    check(
        "*\ndentro:\n    di: Dentro.\n    > temblor\ndi: Fuera.\n",
        expect![[r#"
        formato 16:9 · sala crema · tirada borrador (máquina)

        * apertura · seco (máquina)
        dentro:
            di: Dentro.
            contenido (máquina): Dentro.
            > temblor
        di: Fuera.
        contenido (máquina): Fuera.

        == FIN ===
        > silencio 3 (máquina)
    "#]],
    );
}

#[test]
fn a_sentence_can_be_named_as_long_as_the_page_shows_it() {
    let mut project = project();
    assert_closure(&mut project, "main.mesa", "La llave no abre.\nmarca: rodea «llave»\n");
    let file = project.write("main.mesa", "La llave no abre.\npon: tira «SOL»\nmarca: rodea «llave»\n");
    assert!(project.ask(|db| reveal(db, file)).is_err());
}

#[test]
fn a_pliego_may_open_with_its_first_clip() {
    for text in ["Hola.", "\n\nHola.\n", "// nota\nHola.\n", "// nota\n* giro\ndi: Hola.", "== A =\n*\ndi: Hola.\n"] {
        assert_closure(&mut project(), "main.mesa", text);
    }
}
