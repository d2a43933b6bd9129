//! A pliego told in prose, and a new project.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use retablo_base::testing::Project;
use retablo_base::{Language, Locale};
use retablo_mesa::Mesa;
use retablo_mesa::spec::vocabularies;
use retablo_mesa::syntax::{Kind, Place, outline, parse};
use retablo_mesa::text::normalize;
use retablo_mesa::tools::narration;
use retablo_mesa::tools::starter::Starter;

const LOCALES: [Locale; 2] = [Locale::Spanish, Locale::English];

/// Has the files that the examples of `spec/mesa/` name.
fn project() -> Project {
    let mut project = Project::default();
    let sounds = ["banda/vals", "efectos/viento", "efectos/calle vacía", "efectos/timbre"];
    for name in sounds.map(|name| format!("audio/{name}.wav")) {
        project.write(&name, "");
    }
    project.write("dibujos.py", "def candado(alto=1, pose='abierto'): ...\n");
    project
}

fn told(project: &mut Project, unit: &str, clip: &str) -> String {
    let text = format!(
        "EFECTOS audio/efectos\nBANDA audio/banda\nPIEZAS dibujos.py\nREPARTO INÉS: rosa\nREPARTO TEO: verde\n\
         REPARTO CANDADO: negro, alias: candado\n\n-- LA CALLE --\n{unit}\n\n* giro · seco\n\
         di: La llave no abre la puerta.\npon: cartulina «LLAVE»\npon: sello «PUERTA»\n{clip}\n"
    );
    let file = project.write("main.mesa", &text);
    project.ask(|db| narration::report(db, file))
}

#[test]
fn articles_agree_and_contract() {
    let mut project = project();
    for (line, expected) in [
        ("la llave salta a la puerta · pesado", "La cartulina «LLAVE» salta al sello «PUERTA», pesadamente."),
        ("INÉS huye de la puerta", "Inés huye del sello «PUERTA»."),
        ("INÉS empuja a TEO", "Inés empuja a Teo."),
        ("INÉS empuja la llave", "Inés empuja la cartulina «LLAVE»."),
        ("TEO sale por la derecha", "Teo sale por la derecha."),
        ("INÉS: —¿Quién va?", "Inés pregunta: «¿Quién va?»."),
        ("junto a «PUERTA»: pon: tira «SOL»", "Junto al sello «PUERTA» aparece una tira de papel que dice «SOL»."),
        ("al decir «abre»: sonido: timbre", "Al oírse «abre», suena «timbre»."),
        ("el foco en la puerta y en INÉS", "El foco pasa al sello «PUERTA» y a Inés."),
        ("MATERIA risografía rosa y verde", "Todo está hecho de risografía en rosa y verde."),
        ("> silencio 1.5", "La voz calla 1,5 segundos."),
    ] {
        let story = told(&mut project, "", line);
        assert!(story.contains(expected), "{story}");
    }
}

/// §10.1: what the narrator cannot tell is badly integrated.
#[test]
fn every_action_and_look_is_told() {
    let lines: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/lines.toml")).unwrap();
    let of_lines = lines.values().map(|line| line["example"].as_str().unwrap().to_owned());
    let of_words = vocabularies().iter().flat_map(|list| {
        let tried = if list.name == "EVENTO" { list.words.len() } else { 1 };
        list.words.iter().take(tried).filter_map(|word| list.example_of(word))
    });
    let (mut project, mut untold) = (project(), Vec::new());
    let examples: Vec<String> = of_lines.chain(of_words).collect();
    for locale in LOCALES {
        project.set_locale(locale);
        let plain = told(&mut project, "", "");
        for example in &examples {
            let file = project.write("main.mesa", &format!("== A\n\n{example}"));
            let first = project.ask(|db| {
                let mut lines = outline(db, file).items.iter().flat_map(|placed| &parse(db, placed.item).lines);
                lines.nth(1).map(|line| (line.place, line.kind()))
            });
            let story = match first {
                // These do nothing here, or what the stage has done already.
                Some((_, Kind::Draft | Kind::Import | Kind::Repeat | Kind::Band | Kind::Effects)) => continue,
                Some((Place::Unit | Place::Scene, _)) => told(&mut project, example, ""),
                Some((Place::Clip, _)) => told(&mut project, "", example),
                _ => continue,
            };
            let is_broken = ["l pliego pide", "pliego asks for", "  ", " .", "«»"].iter().any(|it| story.contains(it));
            if story == plain || is_broken {
                untold.push(format!("{example}: {}", story.rsplit("\n\n").nth(1).unwrap_or_default()));
            }
        }
    }
    assert!(untold.is_empty(), "{}", untold.join("\n"));
}

/// Its diagnostics, and whether it is canonical.
fn checked(starter: &Starter) -> (Vec<String>, bool) {
    let mut project = Project::default();
    for name in ["banda/1M1", "banda/1M2", "efectos/amb sala bucle", "efectos/sello", "efectos/campanilla"] {
        project.write(&format!("sonido/{name}.wav"), "");
    }
    project.write("piezas/piezas.py", &starter.bestiary);
    let file = project.write("main.mesa", &starter.pliego);
    project.ask(|db| {
        let found = Mesa.diagnostics(db, file).into_iter().map(|found| format!("{} {}", found.code, found.message));
        (found.collect(), Mesa.format(db, file) == starter.pliego)
    })
}

#[test]
fn the_template_is_clean_and_canonical_whatever_its_title() {
    for (title, name) in [
        ("El faro", "el-faro"),
        ("  ¿Qué «año» fue\n\"él\"? ", "que-ano-fue-el"),
        ("../a/b · c", "a-b-c"),
        ("Carta", "carta"),
        ("con", "con-pliego"),
        ("…", "pliego"),
    ] {
        for starter in LOCALES.map(|locale| Starter::template(title, locale)) {
            assert_eq!((checked(&starter), starter.name.as_str()), ((Vec::new(), true), name));
        }
    }
    assert_eq!(Starter::template("", Locale::Spanish).name, "sin-titulo");
}

#[test]
fn no_sound_clips_and_none_clicks_where_it_loops() {
    let files = Starter::template("A", Locale::Spanish).files();
    assert_eq!(files.len(), 12);
    for (name, bytes) in files.iter().filter(|(name, _)| name.ends_with(".wav")) {
        let samples: Vec<i32> = hound::WavReader::new(&bytes[..]).unwrap().samples().map(Result::unwrap).collect();
        let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
        let steepest = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap();
        assert!((1_000..24_000).contains(&peak), "{name} peaks at {peak}");
        assert!((samples[0] - samples[samples.len() - 1]).abs() < steepest, "{name}");
    }
}

#[test]
fn a_draft_follows_the_structure_of_its_text() {
    let text = "# El faro\n\n## La torre\n\n### De noche\n\nEl farero *subía* cada noche los escalones.\n\n\
                **Marta:** ¿Subes?\nLeo: Subo.\n\n—Espera —dijo Ana.\n\n## : Fin\n\n> La luz vuelve.\n\n1. Aceite\n";
    let starter = Starter::drafted(text, None, "cuento", Locale::Spanish).unwrap();
    for line in [
        "MESA «El faro»",
        "== LA TORRE ==============",
        "-- DE NOCHE --",
        "di: El farero subía cada noche los escalones.",
        "MARTA: —¿Subes?",
        "ANA: —Espera",
        "letrero (cita): La luz vuelve.",
        "letrero (cartulina): 1. Aceite",
    ] {
        assert!(starter.pliego.lines().any(|it| it == line), "{line} is not in\n{}", starter.pliego);
    }
    assert_eq!(checked(&starter), (Vec::new(), true));
    assert!(Starter::drafted(&"palabra ".repeat(20_001), None, "", Locale::Spanish).is_err());
}

fn any_text() -> impl Strategy<Value = String> {
    let starts = "|# |## |### |> |- |3. |    |```|—|* |== |-- |// |<div>|[a]: |ANA: |Leo: —|NOTA: |EL LOBO: |Lobo: |\
                  LUZ: |Él: |MESA: |Di: |LEJOS: |CERCA DE ANA: |ANA MIRA: |Capítulo |#TALLER ";
    let words = "la casa Ana FIN tensión nocturna · « » \" — . , ? : ( ) (máquina) hasta decir «x» mientras = -- \
                 **sí** [ver](http://a.b/c) <b> `x` año 12 ß 映画 | \\ dijo";
    let pick = |all: Vec<&'static str>| prop::sample::select(all);
    let line = (pick(starts.split('|').collect()), prop::collection::vec(pick(words.split(' ').collect()), 0..9))
        .prop_map(|(start, words)| format!("{start}{}", words.join(" ")));
    let line = (prop_oneof![9 => line, 1 => "\\PC{0,12}"], pick(vec!["\n", "\n\n", "\n\n", " "]));
    prop::collection::vec(line, 0..12).prop_map(|lines| lines.into_iter().map(|(line, end)| line + end).collect())
}

fn words(text: &str) -> HashSet<String> {
    let text = normalize(text);
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(normalize).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_draft_has_no_error_and_loses_no_word(text in any_text()) {
        let starter = Starter::drafted(&text, None, "texto", Locale::Spanish).unwrap();
        let errors: Vec<String> = checked(&starter).0.into_iter().filter(|found| found.starts_with('E')).collect();
        let kept = words(&starter.pliego);
        let lost: Vec<String> = words(&text).into_iter().filter(|word| !kept.contains(word)).collect();
        prop_assert!(errors.is_empty() && lost.is_empty(), "{errors:?} {lost:?} in\n{}", starter.pliego);
    }
}
