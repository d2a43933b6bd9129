//! Nothing of the language is left out of the table, and what is skipped is told once.

use std::collections::BTreeSet;
use std::fs;

use retablo_base::testing::Project;
use retablo_base::{Cancel, Diagnostic, Locale, Previewer, RunOptions, Severity};
use retablo_mesa::spec::{State as Life, vocabularies, vocabulary};
use retablo_mesa::syntax::{Kind, Role, outline, parse};

use super::table::{ENTRIES, FILES, State, head};
use crate::Animatic;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Lists that no pliego writes, or whose words only join or name others.
const NOT_OF_THE_PICTURE: [&str; 11] = [
    "AUTORIDAD",
    "AVISO_CONTINUIDAD",
    "DIMENSION",
    "LINEA_UNIDAD_ASPECTO",
    "LINEA_UNIDAD_CAMARA",
    "LINEA_UNIDAD_CARTEL",
    "NOMBRE_SECCION",
    "PALABRA_RESERVADA",
    "PLANO_DE",
    "REGISTRO_MATERIA",
    "SUSTRATO",
];

/// The entries of a file of `spec/mesa/`, each with its example.
pub fn catalogue(name: &str) -> Vec<(String, String)> {
    let table: toml::Table =
        toml::from_str(&fs::read_to_string(format!("{ROOT}/spec/mesa/{name}.toml")).unwrap()).unwrap();
    table.into_iter().map(|(key, entry)| (key, entry["example"].as_str().unwrap().to_owned())).collect()
}

/// Pliegos that between them use every kind of line and every keyword, in the preamble and in a clip.
fn examples() -> Vec<String> {
    let examples = ["lines", "keywords"].into_iter().flat_map(catalogue).map(|(_, example)| example);
    examples.flat_map(|example| placed(&example)).collect()
}

fn placed(example: &str) -> [String; 2] {
    [(example, ""), ("", example)].map(|(preamble, clip)| {
        format!(
            "REPARTO INÉS: rosa\nREPARTO TEO: verde\n{preamble}\n\n== UNO ===\n\n* prueba\npon: cartulina «LLAVE»\npon: cartulina «PUERTA»\n{clip}\n"
        )
    })
}

fn hints(project: &mut Project, text: &str) -> Vec<Diagnostic> {
    let file = project.write("prueba.mesa", text);
    let work = project.ask(|db| Animatic.work(db, file)).unwrap();
    let found = work.run(&RunOptions::default(), &Cancel::default()).unwrap().diagnostics();
    found.into_iter().filter(|one| (one.code, one.severity) == ("W199", Severity::Hint)).collect()
}

#[test]
fn every_file_is_read_and_says_what_the_author_gets() {
    let names = fs::read_dir(format!("{ROOT}/spec/mesa/drawn")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: BTreeSet<String> = names.map(|name| name.into_string().unwrap()).collect();
    assert_eq!(names, FILES.iter().map(|(name, _)| format!("{name}.toml")).collect());
    for entry in ENTRIES.iter() {
        for locale in [Locale::Spanish, Locale::English] {
            assert_eq!(entry.instead(locale).is_empty(), entry.state == State::Drawn, "{entry:?}");
        }
        let is_word = |list: &str, key: &String| vocabulary(list).find(key).is_some_and(|word| word.key == *key);
        assert!(entry.words.iter().all(|key| is_word(entry.vocabulary.as_ref().unwrap(), key)), "{entry:?}");
        assert!(entry.event.iter().all(|key| is_word("EVENTO", key)), "{entry:?}");
    }
}

#[test]
fn every_word_has_one_state() {
    let mut faults = Vec::new();
    for list in vocabularies().iter().filter(|list| !NOT_OF_THE_PICTURE.contains(&list.name.as_str())) {
        for word in list.words.iter().filter(|word| word.state == Life::Alive) {
            let has = |state| ENTRIES.iter().any(|entry| entry.state == state && entry.has_word(&list.name, &word.key));
            let states = [State::Drawn, State::Approximated, State::Skipped].into_iter().filter(|state| has(*state));
            let states: Vec<State> = states.collect();
            faults.extend((states.len() != 1).then(|| format!("{} `{}`: {states:?}", list.name, word.key)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_line_and_phrase_has_a_state() {
    let is_structure = |kind: Kind| {
        let others = [Kind::SectionHead, Kind::SectionEnd, Kind::Import, Kind::Draft, Kind::Unknown];
        kind.is_head() || kind.is_comment() || others.contains(&kind)
    };
    let (mut project, mut missing, mut seen) = (Project::default(), BTreeSet::new(), BTreeSet::new());
    for text in examples() {
        let file = project.write("prueba.mesa", &text);
        let lines = project.ask(|db| {
            let items = outline(db, file).items.iter();
            items.flat_map(|placed| parse(db, placed.item).lines.clone()).collect::<Vec<_>>()
        });
        for phrase in lines.iter().filter(|line| !line.faulty).flat_map(|line| line.phrases()) {
            seen.insert(phrase.kind);
            let Some(head) = head(phrase).filter(|_| !is_structure(phrase.kind)) else { continue };
            let is_listed = ENTRIES.iter().any(|entry| match head.role {
                Role::Word(list) => entry.has_word(list, &head.value),
                _ => entry.opens_with(&head.value) || entry.modifier.contains(&head.value),
            }) || ENTRIES.iter().any(|entry| entry.kind.contains(&phrase.kind));
            missing.extend((!is_listed).then(|| format!("{:?} `{}`", phrase.kind, head.value)));
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
    assert!(seen.len() + 2 >= catalogue("lines").len(), "{seen:?}");
}

#[test]
fn every_skipped_capability_can_be_told() {
    let asks = |(list, key): (&str, &str)| {
        let list = vocabulary(list);
        list.example_of(list.find(key)?)
    };
    let mut texts = examples();
    for entry in ENTRIES.iter().filter(|entry| entry.is_told()) {
        let listed = entry
            .vocabulary
            .as_deref()
            .map(|list| (list, entry.words.first().unwrap_or(&vocabulary(list).words[0].key).as_str()));
        let event = entry.event.first().map(|key| ("EVENTO", key.as_str()));
        texts.extend(listed.into_iter().chain(event).filter_map(asks).flat_map(|example| placed(&example)));
    }
    let (mut project, mut told) = (Project::default(), BTreeSet::new());
    for text in texts {
        let file = project.write("prueba.mesa", &text);
        told.extend(project.ask(|db| {
            let requests = outline(db, file).items.iter().flat_map(|placed| super::requests(db, placed.item));
            requests.map(|request| request.capability).collect::<Vec<_>>()
        }));
    }
    let untold: Vec<_> = super::told().filter(|(capability, _)| !told.contains(capability)).collect();
    assert!(untold.is_empty(), "{untold:#?}");
}

#[test]
fn a_capability_is_told_once_on_its_first_line_and_sound_never() {
    let text = "RELOJES tinta 3\nRELOJES lápiz 5\nMÚSICA ninguna\nESPACIO patio\n#TALLER\nBaño · grano 2\n#FIN\n\n\
        == UNO ===\n\n* prueba\npon: tira «RELOJES»\n> silencio de verdad\n";
    let mut project = Project::default();
    project.set_locale(Locale::English);
    let found = hints(&mut project, text);
    assert_eq!(found.iter().map(|hint| &text[hint.range]).collect::<Vec<_>>(), ["RELOJES", "Baño"]);
    assert_eq!(found[0].range.start(), 0.into());
    assert!(found[1].message.starts_with("The animatic skips `Baño`. Its settings are not read"));
    project.set_locale(Locale::Spanish);
    assert!(hints(&mut project, text)[1].message.starts_with("La animática se salta `Baño`. Sus ajustes"));
    let realized = "MATERIA acuarela\nBOBINA truca\n* prueba\nen tinta: pon: tira «A»\n> se moja";
    assert_eq!(hints(&mut project, realized), []);
}

#[test]
fn a_line_of_an_imported_section_is_told_at_its_import() {
    let mut project = Project::default();
    project.write("casa.taller", "retícula · columnas 12\n");
    let text = "TALLER casa.taller\n\n* prueba\npon: tira «A»\n";
    let found = hints(&mut project, text);
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(text[found[0].range].ends_with("casa.taller"));
}
