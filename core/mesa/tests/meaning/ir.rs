//! The IR as JSON, and the reports that read it.

use expect_test::expect;
use retablo_base::testing::Project;
use retablo_base::{Language, Locale, TextSize};
use retablo_mesa::Mesa;
use retablo_mesa::ir::random::{self, Series};
use retablo_mesa::tools::ir::{canonical, digest, json, projection, without_provenance};
use retablo_mesa::tools::{durations, why};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::film::{LONG, project};

/// What [`LONG`] leaves out.
const PROFILES: &str = include_str!("profiles.mesa");

fn ir_in(project: &mut Project, text: &str) -> Value {
    let file = project.write("main.mesa", text);
    project.ask(|db| json(db, file))
}

fn ir(text: &str) -> Value {
    ir_in(&mut project(), text)
}

fn errors(project: &mut Project, text: &str) -> Vec<String> {
    let file = project.write("main.mesa", text);
    let diagnostics = project.ask(|db| Mesa.diagnostics(db, file));
    diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error()).map(|error| error.message).collect()
}

/// Every object in a value, at any depth.
fn objects(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        Value::Object(fields) => fields.values().flat_map(objects).chain([value]).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_canonical_form_follows_the_examples_of_rfc_8785() {
    let read = |text: &str| canonical(&serde_json::from_str(text).unwrap());
    let sample = r#"{"numbers": [333333333.3333333, 1E30, 4.50, 2e-3, 0.000000000000000000000000001],
        "string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/", "literals": [null, true, false]}"#;
    assert_eq!(
        read(sample),
        r#"{"literals":[null,true,false],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27],"string":"€$\u000f\nA'B\"\\\\\"/"}"#
    );
    // By UTF-16 code units, an emoji comes before U+FB33.
    let keys = r#"{"\u20ac": 5, "\r": 1, "\ufb33": 7, "1": 2, "\ud83d\ude00": 6, "\u0080": 3, "\u00f6": 4}"#;
    assert_eq!(read(keys), "{\"\\r\":1,\"1\":2,\"\u{80}\":3,\"ö\":4,\"€\":5,\"😀\":6,\"\u{fb33}\":7}");
    for (bits, text) in [
        (0x8000_0000_0000_0000, "0"),
        (0x0000_0000_0000_0001, "5e-324"),
        (0x7fef_ffff_ffff_ffff, "1.7976931348623157e+308"),
        (0x4340_0000_0000_0000, "9007199254740992"),
        (0x4430_0000_0000_0000, "295147905179352830000"),
        (0x44b5_2d02_c7e1_4af6, "1e+23"),
        (0x444b_1ae4_d6e2_ef50, "1e+21"),
        (0x3eb0_c6f7_a0b5_ed8c, "9.999999999999997e-7"),
        (0x3eb0_c6f7_a0b5_ed8d, "0.000001"),
        (0x41b3_de43_5555_5554, "333333333.33333325"),
        (0x41b3_de43_5555_5555, "333333333.3333333"),
        (0xbecb_f647_612f_3696, "-0.0000033333333333333333"),
        (0x4314_3ff3_c1cb_0959, "1424953923781206.2"),
    ] {
        assert_eq!(canonical(&json!(f64::from_bits(bits))), text);
    }
    assert_eq!(digest(&json!({})), "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
}

#[test]
fn a_small_film_has_this_ir() {
    let text = "MESA «La llave»\nEFECTOS efectos\nREPARTO ANA: rosa, a la izquierda\n\n== UNO ==\n-- PATIO · atardece --\n\n\
        * medio de ANA\nANA: —¿Y la llave?\nal decir «llave»: pon: dymo «LLAVE» · grande\nla llave cae al suelo · despacio\n\
        sonido: silbato\n\n== FIN ===\n> silencio 2\n";
    let lines = canonical(&ir(text)).replace("},\"", "},\n\"").replace("},{", "},\n{");
    expect![[r#"
        {"aspectos":{"efectos":{"origen":{"autoridad":"declarado","linea":2},
        "textos":["efectos"]},
        "partitura_modo":null},
        "beats":[{"abre_escena":true,"acciones":[{"estrato":"mundo","lado":"izquierda","origen":{"autoridad":"compositor","linea":8},
        "pieza":{"color":"rosa","del_reparto":true,"identidad":"@reparto/ana","nombre":"ANA","semilla":1843092157,"tipo":"figura"},
        "verbo":"presenta"},
        {"modo":"dialogo","origen":{"autoridad":"mano","linea":9},
        "texto":"—¿Y la llave?","verbo":"di","voces":["ANA"]},
        {"al_decir":"llave","estrato":"documento","origen":{"autoridad":"mano","linea":10},
        "pieza":{"identidad":"uno/patio/llave","semilla":2199374896,"texto":"LLAVE","tipo":"dymo"},
        "tamano":"grande","verbo":"pon"},
        {"destino":{"lugar":"suelo"},
        "manera":"despacio","movimiento":"cae","origen":{"autoridad":"mano","linea":11},
        "preposicion":"a","sujeto":{"identidad":"uno/patio/llave"},
        "verbo":"mueve"},
        {"origen":{"autoridad":"mano","linea":12},
        "sonido":{"nombre":"silbato","ruta":"efectos/silbato.wav"},
        "verbo":"sonido"}],"afecto":"nervioso","aspecto":{"efectos":{"origen":{"autoridad":"declarado","linea":2},
        "textos":["efectos"]},
        "partitura_modo":null},
        "autor_cabecera":"mano","cap":0,"corte":true,"corte_mano":true,"di":"—¿Y la llave?","encuadre":{"sujeto":{"identidad":"@reparto/ana"},
        "talla":"medio"},
        "escena":0,"escena_titulo":"PATIO","funcion":"apertura","hora":"atardece","id":"b01","identidad":"uno/patio/—¿y la llave?","linea":8,"luz":{"hora":"atardece"},
        "origen":{"afecto":{"autoridad":"compositor","linea":8,"regla":"pregunta"},
        "encuadre":{"autoridad":"mano","linea":8},
        "funcion":{"autoridad":"compositor","linea":8,"regla":"abre_capitulo"},
        "hora":{"autoridad":"escena","linea":6},
        "plano":{"autoridad":"compositor","indicio":"medio","linea":8,"regla":"talla"}},
        "plano":"contraplano","semilla":2534464196,"voces":["ANA"]}],"capitulo":0,"colofon":{"lineas":7,"pobre":100,"semilla":1897505884,"tirada":"borrador","toma":1},
        "efectos":"efectos","escena":"la_llave","fin":{"origen":{"autoridad":"mano","linea":15},
        "silencio":2},
        "formato":"16:9","mano":{},
        "origen":{"formato":{"autoridad":"compositor"},
        "sala":{"autoridad":"compositor"},
        "tirada":{"autoridad":"compositor"}},
        "registro":"nervioso","reparto":[{"lado":"izquierda","linea":3,"nombre":"ANA","tambor":"rosa"}],"sala":"crema","taller":{},
        "tambor_cap":["ambar"],"tirada":"borrador","titulo":"La llave","unidades":[{"aspecto":{"efectos":{"origen":{"autoridad":"declarado","linea":2},
        "textos":["efectos"]},
        "partitura_modo":null},
        "beats":["b01"],"escenas":["PATIO"],"estado_entrada":{"hora":null,"sentido":"de frente","velocidad_mundo":0},
        "linea":5,"n":1,"origen":{"tambor":{"autoridad":"compositor","linea":5,"regla":"titulo"}},
        "tambor":"ambar","titulo":"UNO"}]}"#]].assert_eq(&lines);
}

#[test]
fn the_projection_has_the_required_fields_and_no_other() {
    let projected =
        projection(&ir("== A ==\nMUNDO avanza\n-- S · nocturna --\n* eco · seco\n> temblor\n\n== B ==\n*\n> amanece"));
    let beat = |id, identity, cap, affect, template| json!({"id": id, "identidad": identity, "cap": cap, "afecto": affect, "plano": template, "acciones": [{"verbo": "evento"}]});
    let entry =
        |speed: u32, hour: Option<&str>| json!({"velocidad_mundo": speed, "sentido": "de frente", "hora": hour});
    let expected = json!({
        "escena": "pelicula", "capitulo": 0, "sala": "crema", "taller": {}, "mano": {},
        "beats": [beat("b01", "a/s/", 0, "seco", "documento"), beat("b02", "b//", 1, "sereno", "orla")],
        "unidades": [
            {"n": 1, "titulo": "A", "beats": ["b01"], "escenas": ["S"], "estado_entrada": entry(0, None)},
            {"n": 2, "titulo": "B", "beats": ["b02"], "escenas": [], "estado_entrada": entry(1, Some("nocturna"))},
        ],
    });
    assert_eq!(projected, expected);
}

#[test]
fn the_colophon_counts_the_lines_that_have_no_figures() {
    let colophon = &ir("*\ndi: Son 3.\npon: tira «A»\nen 1 2: pon: tira «B»")["colofon"];
    assert_eq!([&colophon["lineas"], &colophon["pobre"]], [4, 75]);
}

#[test]
fn a_chapter_opens_with_the_hour_that_the_last_clip_left() {
    assert_eq!(
        ir("== A ==\n*\n> anochece\n\n== B ==\n*\ndi: Ya.")["unidades"][1]["estado_entrada"]["hora"],
        "nocturna"
    );
}

#[test]
fn every_line_reaches_the_ir() {
    // These two heads say what the dramaturge would.
    let decides = |line| !["", "#FIN", "* apertura · sereno", "* remate · solemne"].contains(&line);
    let mut project = project();
    for text in [LONG, PROFILES] {
        assert_eq!(errors(&mut project, text), [""; 0]);
        let whole = without_provenance(&ir_in(&mut project, text));
        let lines: Vec<&str> = text.lines().collect();
        let mut is_lost = |at: usize| {
            let without = [&lines[..at], &lines[at + 1..]].concat().join("\n");
            without_provenance(&ir_in(&mut project, &without)) == whole
        };
        let lost: Vec<&str> =
            (0..lines.len()).filter(|&at| decides(lines[at]) && is_lost(at)).map(|at| lines[at]).collect();
        assert_eq!(lost, [""; 0]);
    }
}

#[test]
fn every_field_of_a_line_reaches_the_ir() {
    let mut project = project();
    let whole = without_provenance(&ir_in(&mut project, PROFILES));
    let mut lost = Vec::new();
    for (at, separator) in PROFILES.match_indices(" · ") {
        let rest = &PROFILES[at + separator.len()..];
        let end = [" · ", "\n"].iter().filter_map(|next| rest.find(next)).min().unwrap();
        if without_provenance(&ir_in(&mut project, &format!("{}{}", &PROFILES[..at], &rest[end..]))) == whole {
            lost.push(&rest[..end]);
        }
    }
    assert_eq!(lost, [""; 0]);
}

#[test]
fn lines_that_differ_in_one_detail_differ_in_the_ir() {
    let mut project = project();
    let stage = "REPARTO ANA: rosa\nREPARTO LEO: verde\n*\npon: tira «SOL»\npon: tira «MAR»\n";
    let lines = [
        "ANA sale",
        "ANA se sale del cuadro",
        "ANA sale de «SOL»",
        "ANA entra hasta «SOL»",
        "ANA entra por la derecha hasta «SOL»",
        "sol cae hacia mar",
        "sol cae desde mar",
        "ANA se gira",
        "ANA se gira hacia LEO",
        "ANA se gira · despacio",
        "fuera de campo: Eh.",
        "fuera de campo por la derecha: Eh.",
        "LETRA «A»",
        "TEJE «A»",
        "SINTONIZA «A»",
        "la O de «SOL» se convierte en mar",
        "sol se convierte en la A de «MAR»",
        "pica: galton",
        "pica: galton en 3",
        "en las manos de ANA: pon: tira «X»",
        "en las manos de ANA 0.1 0.2: pon: tira «X»",
        "sol se funde en mar",
        "sol hierve con mar",
    ];
    let mut seen = Vec::new();
    for line in lines {
        assert_eq!(errors(&mut project, &format!("{stage}{line}")), [""; 0], "{line}");
        let ir = without_provenance(&ir_in(&mut project, &format!("{stage}{line}")));
        assert!(!seen.contains(&ir), "{line}");
        seen.push(ir);
    }
}

#[test]
fn a_decision_written_back_changes_only_its_provenance() {
    for (plain, revealed) in [
        (
            "== A ==\n*\ndi: ¿Sí?",
            "== A ==\n* apertura · nervioso (máquina)\ndi: ¿Sí?\n\n== FIN ===\n> silencio 3 (máquina)",
        ),
        ("*\ndentro:\n  di: Ya.", "*\ndentro:\n  di: Ya.\n  contenido (máquina): Ya."),
        ("Hola.\npon: tira «Hola.»", "* apertura (máquina)\ndi: Hola.\npon: tira «Hola.»"),
        ("* eco\ndi: Ya.", "* eco · seco (máquina)\ndi: Ya.\ncontenido (máquina): Ya."),
        (
            "¿Quién? Nadie.",
            "*\ndi: ¿Quién?\ncontenido (máquina): ¿Quién?\n\n*\ndi: Nadie.\ncontenido (máquina): Nadie.",
        ),
    ] {
        let (plain, revealed) = (ir(plain), ir(revealed));
        assert_ne!(plain, revealed);
        assert_eq!(without_provenance(&plain), without_provenance(&revealed));
        assert_eq!(plain["colofon"]["semilla"], revealed["colofon"]["semilla"]);
    }
}

#[test]
fn an_authors_word_is_never_taken_for_provenance() {
    let film = |value: u32| {
        without_provenance(&ir(&format!(
            "#TALLER\ntinta · linea {value}\n#FIN\nFONDO cielo origen={value} · lejos\n*\ndi: Ya."
        )))
    };
    let (first, second) = (film(1), film(2));
    assert!(first["taller"] != second["taller"] && first["beats"][0]["fondo"] != second["beats"][0]["fondo"]);
}

#[test]
fn the_place_that_is_present_tells_who_decided_it() {
    let film = ir(
        "REPARTO ANA: rosa, a la derecha\n*\nANA: —Sí.\na la izquierda: pon: tira «A»\nen los pies de ANA: pon: tira «B»\npon: tira «C»",
    );
    let places = |action: &Value| {
        ["en", "cuerpo", "lado"].into_iter().filter(|field| action.get(field).is_some()).collect::<String>()
    };
    let actions = film["beats"][0]["acciones"].as_array().unwrap();
    assert_eq!(actions.iter().map(places).collect::<Vec<_>>(), ["lado", "", "en", "cuerpo", ""]);
}

#[test]
fn a_song_and_a_cue_do_not_undo_each_other() {
    for preamble in ["MÚSICA 1M1\nMÚSICA canción.mp3", "MÚSICA canción.mp3\nMÚSICA 1M1"] {
        let film = ir(&format!("BANDA banda\n{preamble}\n*\ndi: Ya."));
        assert_eq!([&film["cancion"], &film["beats"][0]["musica"]["ruta"]], ["canción.mp3", "banda/1M1.wav"]);
    }
}

#[test]
fn the_ir_is_the_same_in_any_folder_language_and_encoding() {
    let text = "EFECTOS ../sonidos\\más\n*\ndi: Sí.\nsonido: cañón\nfoto: fotos\\niña.jpg\n";
    let at = |folder: &str, spell: fn(&str) -> String, locale| {
        let mut project = Project::default();
        project.set_locale(locale);
        project.write(&spell(&format!("{folder}/sonidos/más/cañón.wav")), "");
        project.write(&spell(&format!("{folder}/obra/fotos/niña.jpg")), "");
        let file = project.write(&format!("{folder}/obra/{}.mesa", folder.len()), &spell(text));
        project.ask(|db| json(db, file))
    };
    let clean = at("a", str::to_owned, Locale::English);
    assert_eq!(clean["beats"][0]["acciones"][1]["sonido"]["ruta"], "../sonidos/más/cañón.wav");
    assert_eq!(clean["beats"][0]["acciones"][2]["pieza"]["ruta"], "fotos/niña.jpg");
    assert_eq!(clean, at("b/c", |text| text.replace('\n', "\r\n").nfd().collect(), Locale::Spanish));
}

fn without_lines(ir: &Value) -> Value {
    match ir {
        Value::Array(items) => items.iter().map(without_lines).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| *name != "linea")
            .map(|(name, value)| (name.clone(), without_lines(value)))
            .collect(),
        other => other.clone(),
    }
}

#[test]
fn formatting_leaves_the_ir_unchanged_but_for_its_lines() {
    let (mut series, mut project) = (Series::new(5), project());
    for text in [LONG, PROFILES].repeat(4) {
        let mut untidy = |line: &str| match series.next_bits() % 8 {
            0 if line.is_empty() => "\n".to_owned(),
            1 => line.replace(" · ", "·"),
            2 => line.replace(" · ", "  ·  ").replace('→', "->"),
            3 => line.replace(['á', 'Á'], "a").replace("* ", "*"),
            4 => format!("{line}  "),
            5 => line.nfd().collect(),
            _ => line.to_owned(),
        };
        let untidy = text.lines().map(|line| untidy(line) + "\n").collect::<String>();
        let before = ir_in(&mut project, &untidy);
        let file = project.write("main.mesa", &untidy);
        let formatted = project.ask(|db| Mesa.format(db, file));
        assert_ne!(formatted, untidy);
        assert!(without_lines(&ir_in(&mut project, &formatted)) == without_lines(&before), "{untidy}");
    }
}

#[test]
fn inserting_clips_changes_no_other_identity_or_seed() {
    let seeds = |ir: &Value| {
        let seeded = objects(ir)
            .into_iter()
            .filter_map(|object| Some((object["identidad"].as_str()?.to_owned(), object["semilla"].as_u64()?)));
        seeded.collect::<Vec<_>>()
    };
    let (mut series, mut project) = (Series::new(11), project());
    let clips =
        ["di: Uno más.", "pon: cartulina «PERRO»", "pon: tira «SOL»\npon: tira «SOL»", "python: reloj", "> dura 1"];
    for text in [LONG, PROFILES].repeat(4) {
        let before = seeds(&ir_in(&mut project, text));
        assert!(before.iter().all(|(identity, seed)| u64::from(random::seed(identity)) == *seed));
        let mut clip = || format!("\n\n*\n{}\n\n* ", clips[series.next_bits() as usize % clips.len()]);
        let longer = text.split("\n\n* ").map(str::to_owned).reduce(|film, next| film + &clip() + &next).unwrap();
        let mut after = seeds(&ir_in(&mut project, &longer)).into_iter();
        for seed in &before {
            assert!(after.any(|other| other == *seed), "{seed:?}");
        }
    }
}

const SHORT: &str = "MESA «La llave»\nREPARTO ANA: rosa\nREPARTO LEO: verde, a la derecha\nTALLER casa.taller\n\n\
    == EL PATIO == tambor ámbar\nCÁMARA gran angular\n\n-- LA PUERTA · mediodía --\nEJE de ANA a la puerta\n\n\
    * medio de ANA\nANA: —¿Y la llave?\nLEO: —En el pozo.\nal decir «pozo»: junto a LEO: pon: dymo «LLAVE» · grande\nla llave cae\n\n\
    * giro · juguetón (máquina)\ndi: Nadie bajó a buscarla aquella tarde, ni ninguna de las que vinieron.\n> dura 2\n\n\
    == DESPUÉS ==\n\n*\ndi: Pasaron 20 años.\n\n*\ndi: Pero volvió.\n\n* respiro\n> dura 1.5\n";

fn told<T>(locale: Locale, report: impl Fn(&dyn retablo_base::Db, retablo_base::File) -> T) -> T {
    let mut project = project();
    project.set_locale(locale);
    project.write("main.tiempos.json", r#"{"beats": {"b03": {"dur": 2, "pause": 0.5}}}"#);
    let file = project.write("main.mesa", SHORT);
    project.ask(|db| report(db, file))
}

#[test]
fn por_que_gives_each_decision_its_authority_line_and_rule() {
    expect![[r#"
        «La llave»
          formato         16:9      Compositor: el pliego no lo dice.
          sala            crema     Compositor: el pliego no lo dice.
          tirada          borrador  Compositor: el pliego no lo dice.
          silencio final  3 s       Compositor: el pliego no lo dice.

        == EL PATIO
          tambor  ámbar  Capítulo, línea 6.

        b01 · línea 12 · «¿Y la llave?»
          función           apertura            Compositor, línea 12: es el primer clip de su capítulo.
          afecto            sereno              Compositor, línea 12: nada pide otra cosa.
          encuadre          medio · ANA         Mano, línea 12.
          plantilla         contraplano         Compositor, línea 12: va con la talla `medio`.
          duración          3,6 s               Estimada: no hay voz grabada, así que sale de sus sílabas y de lo que ocurre.
          hora              mediodía            Escena, línea 9.
          EJE               de ANA a la puerta  Escena, línea 10.
          CÁMARA            gran angular        Capítulo, línea 7.
          #TALLER papel     grano: 0.2          Preámbulo, línea 4: viene del archivo que importa.
          #TALLER sombra    opacidad: 0.5       Preámbulo, línea 4: viene del archivo que importa.
          ANA, sitio        izquierda           Escena, línea 10: es su lado del `EJE`.
          LEO, sitio        derecha             Preámbulo, línea 3: es su lado en el `REPARTO`.
          «LLAVE», sitio    junto a LEO         Mano, línea 15.
          «LLAVE», tamaño   grande              Mano, línea 15.
          «LLAVE», momento  al decir «pozo»     Partitura, línea 15: la voz marca el instante.
          «LLAVE», curva    cae                 Gesto, línea 16: sin trayecto ni manera, decide el verbo.

        b02 · línea 18 · «Nadie bajó a buscarla aquella tarde, ni…»
          función    giro         Compositor, línea 18: escrito con la marca `(máquina)`.
          afecto     juguetón     Compositor, línea 18: escrito con la marca `(máquina)`.
          plantilla  primerísimo  Compositor, línea 18: va con la función `giro`.
          duración   4,6 s        Mano, línea 20: pide 2 s, pero la voz dura más.

        == DESPUÉS
          tambor  ultramar  Compositor, línea 22: sale del título.

        b03 · línea 24 · «Pasaron 20 años.»
          función                    apertura  Compositor, línea 24: es el primer clip de su capítulo.
          afecto                     seco      Compositor, línea 24: la voz dice cuatro palabras o menos.
          plantilla                  orla      Compositor, línea 24: va con la función `apertura`.
          duración                   2,5 s     Partitura: lo que dura la voz grabada.
          «Pasaron 20 años.», pieza  apunte    Capa de la casa, línea 25: la frase va a máquina.

        b04 · línea 27 · «Pero volvió.»
          función                giro         Compositor, línea 27: la voz empieza por «pero».
          afecto                 seco         Compositor, línea 27: la voz dice cuatro palabras o menos.
          plantilla              primerísimo  Compositor, línea 27: va con la función `giro`.
          duración               1,6 s        Estimada: no hay voz grabada, así que sale de sus sílabas y de lo que ocurre.
          «Pero volvió.», pieza  apunte       Capa de la casa, línea 28: la frase va a máquina.

        b05 · línea 30
          función    respiro  Mano, línea 30.
          afecto     sereno   Compositor, línea 30: nada pide otra cosa.
          plantilla  general  Compositor, línea 30: va con la función `respiro`.
          duración   1,5 s    Mano, línea 31.
    "#]].assert_eq(&told(Locale::Spanish, |db, file| why::report(db, file, None)).unwrap());
}

#[test]
fn por_que_finds_a_clip_by_its_id_or_a_line() {
    let of = |beat: &str| told(Locale::English, |db, file| why::report(db, file, Some(beat)));
    expect![[r#"
        b02 · line 18 · «Nadie bajó a buscarla aquella tarde, ni…»
          function        giro                Composer, line 18: written with the mark `(máquina)`.
          affect          juguetón            Composer, line 18: written with the mark `(máquina)`.
          template        primerísimo         Composer, line 18: it goes with the function `giro`.
          length          4.6 s               Hand, line 20: it asks for 2 s, but the voice takes longer.
          hour            mediodía            Scene, line 9.
          EJE             de ANA a la puerta  Scene, line 10.
          CÁMARA          gran angular        Chapter, line 7.
          #TALLER papel   grano: 0.2          Preamble, line 4: from the file that it imports.
          #TALLER sombra  opacidad: 0.5       Preamble, line 4: from the file that it imports.
    "#]]
    .assert_eq(&of("b02").unwrap());
    assert!(["B02", "18", "20"].map(of).iter().all(|report| *report == of("b02")));
    expect![[r#"
        no clip is called «b9». Give an id (the first is b01 and the last b05) or a line number.
        line 21 belongs to no clip. The nearest is b02, on line 18."#]]
    .assert_eq(&["b9", "21"].map(|beat| of(beat).unwrap_err()).join("\n"));
}

#[test]
fn a_clip_head_explains_itself() {
    let at = |text: &str| {
        told(Locale::English, |db, file| why::at_head(db, file, TextSize::new(SHORT.find(text).unwrap() as u32)))
    };
    expect![[r#"
        * b04

        - function: `giro`. Composer, line 27: the voice opens with «pero».
        - affect: `seco`. Composer, line 27: the voice says four words or fewer.
        - template: `primerísimo`. Composer, line 27: it goes with the function `giro`.
        - length: 1.6 s. Estimated: no voice is recorded, so it comes from its syllables and from what happens."#]]
    .assert_eq(&at("*\ndi: Pero").unwrap().to_plain());
    assert_eq!([at("Pero"), at("EJE")], [None, None]);
}

#[test]
fn dura_times_every_part() {
    expect![[r#"
        «La llave» dura 16,8 s.

        empieza     dura
         0:00,0   0:08,3  == EL PATIO
         0:00,0   0:08,3    -- LA PUERTA
         0:00,0   0:03,6      b01  estimado   «¿Y la llave?»
         0:03,6   0:04,6      b02  alargado   «Nadie bajó a buscarla aquella tarde, ni…»
         0:08,3   0:05,6  == DESPUÉS
         0:08,3   0:02,5    b03  grabado    «Pasaron 20 años.»
         0:10,8   0:01,6    b04  estimado   «Pero volvió.»
         0:12,3   0:01,5    b05  declarado
         0:13,8   0:03,0  Silencio final

        Clips: 5. Palabras dichas: 23.
        Clips con la voz grabada: 1 de 4. La de los demás se estima.
        Un clip alargado tiene más voz de la que cabe en su `> dura`.
    "#]]
    .assert_eq(&told(Locale::Spanish, durations::report));
}
