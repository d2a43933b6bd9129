//! Every word is explained, can be found from its English, and is read as itself where it belongs.

use std::collections::{BTreeMap, BTreeSet};

use retablo_base::{Block, Language, Locale, TextSize};
use retablo_mesa::Mesa;
use retablo_mesa::spec::{State, Vocabulary, Word, from_english, vocabularies, vocabulary};
use retablo_mesa::syntax::{Line, Role};

use crate::examples::{errors, lines, staged};
use crate::{diagnostics, project};

/// Lists whose words the parser reads as those of `EVENTO`.
const EVENTS: [&str; 7] =
    ["ROTURA", "TRANSICION", "ENCUADRE_INCOMODO", "EVENTO_A_CAMPO", "EVENTO_CARTEL", "EVENTO_OYE", "EVENTO_CAMARA"];

fn words() -> impl Iterator<Item = (&'static Vocabulary, &'static Word)> {
    vocabularies().iter().flat_map(|list| list.words.iter().map(move |word| (list, word)))
}

#[test]
fn every_word_has_a_gloss_of_its_own_in_both_languages_and_an_english_name() {
    let (mut seen, mut wrong) = (BTreeMap::new(), Vec::new());
    for (list, word) in words() {
        let name = format!("{}.{}", list.name, word.spelling);
        let Some(gloss) = list.gloss(word) else {
            wrong.push(format!("{name} has no gloss"));
            continue;
        };
        if gloss.english.is_empty() || gloss.english.iter().any(|english| english.trim().is_empty()) {
            wrong.push(format!("{name} lacks an English name"));
        }
        for text in [Locale::Spanish, Locale::English].map(|locale| gloss.get(locale)) {
            if text.split_whitespace().count() < 3 || text.matches('`').count() % 2 == 1 {
                wrong.push(format!("{name} has a broken gloss: {text:?}"));
            }
            wrong.extend(seen.insert(text, name.clone()).map(|other| format!("{name} repeats {other}")));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_files_gloss_each_word_once_and_nothing_else() {
    let mut glossed = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../spec/mesa/glosses")).unwrap() {
        let table: toml::Table = toml::from_str(&std::fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        for (list, words) in table {
            glossed.extend(words.as_table().unwrap().keys().map(|word| format!("{list}.{word}")));
        }
    }
    let all: BTreeSet<String> = words().map(|(list, word)| format!("{}.{}", list.name, word.spelling)).collect();
    assert_eq!(glossed.iter().filter(|name| !all.contains(*name)).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(glossed.len(), all.len());
}

#[test]
fn every_word_is_read_as_a_word_of_its_own_vocabulary() {
    let (mut project, mut others) = (project(), Vec::new());
    for (list, word) in words() {
        let Some(example) = list.example_of(word) else { continue };
        let name = if EVENTS.contains(&list.name.as_str()) { "EVENTO" } else { &list.name };
        let text = staged(&mut project, &example);
        let read = lines(&mut project, &text);
        if !read.iter().flat_map(Line::parts).any(|part| part.role == Role::Word(name) && part.value == word.key) {
            assert_eq!(errors(&mut project, &example), [""; 0]);
            others.push((name, word.spelling.as_str()));
        }
    }
    // The grammar takes any name or argument where these go, and has keywords for the windows of time.
    others.retain(|(name, _)| !["DECORADO", "LUGAR", "BANDA_CUADRO", "VENTANA"].contains(name));
    // A line that reads both ways is a movement (§5.7).
    others.retain(|(name, word)| {
        !["ACCION_FICHA", "VERBO_MOV"].contains(name)
            || !["VERBO_MOV", "VERBO_RELACIONAL"].iter().any(|other| other != name && vocabulary(other).contains(word))
    });
    // On a sign it is an arrangement; on any other piece, a size.
    let piece = staged(&mut project, "pon: tira «ABRE» · a sangre");
    assert!(lines(&mut project, &piece).iter().any(|line| line.body.word("TAMANO_PIEZA").is_some()));
    others.retain(|other| *other != ("TAMANO_PIEZA", "a sangre"));
    assert_eq!(others, []);
}

#[test]
fn every_english_name_leads_back_to_its_word() {
    for list in vocabularies() {
        let valid: Vec<&str> = list.spellings().collect();
        for word in &list.words {
            for name in &list.gloss(word).unwrap().english {
                assert!(from_english(name, &valid).contains(&&*word.spelling), "{name} is not {}", word.spelling);
            }
        }
    }
    assert_eq!(from_english("Slow", &["ligero", "despacio"]), ["despacio"]);
    assert_eq!(from_english("fall", &["cae", "sube"]), ["cae"]);
    assert_eq!(from_english("slow", &["seco", "sereno"]), [""; 0]);
}

#[test]
fn completion_finds_a_word_of_each_vocabulary_from_its_english() {
    let (mut project, mut wrong) = (project(), Vec::new());
    // The windows of time are offered as keywords.
    for list in vocabularies().iter().filter(|list| list.name != "VENTANA") {
        let Some(word) = list.words.iter().rfind(|word| word.state == State::Alive) else { continue };
        let (Some(template), Some(example)) = (&list.example, list.example_of(word)) else { continue };
        let text = staged(&mut project, &example);
        let before = &text[..text.rfind(&example).unwrap() + template.find("{}").unwrap()];
        let english = &list.gloss(word).unwrap().english[0];
        let typed = format!("{before}{english}");
        let file = project.write("main.mesa", &typed);
        let offers = project.ask(|db| Mesa.completions(db, file, TextSize::of(&*typed)));
        let survives = |offer: &retablo_base::Completion| {
            let filter = offer.filter.as_ref().unwrap_or(&offer.label).to_lowercase();
            offer.text.contains(&word.spelling) && filter.contains(&typed[offer.range].to_lowercase())
        };
        if !offers.iter().any(survives) {
            wrong.push(format!("{}: {english} for {}", list.name, word.spelling));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn explain_takes_an_english_name() {
    let mut project = project();
    for (english, spanish) in [("slow", "despacio"), ("Fade to black", "funde a negro"), ("put", "pon")] {
        let found = project.ask(|db| Mesa.explain(db, english));
        assert!(matches!(&found[0].blocks[0], Block::Prose(advice) if advice.contains(spanish)), "{found:?}");
        assert!(found.iter().any(|explanation| explanation.subject == spanish), "{found:?}");
    }
}

#[test]
fn an_english_word_in_a_closed_place_is_offered_its_spanish() {
    let mut project = project();
    for (line, spanish) in [("* giro · playful", "juguetón"), ("la llave falls", "cae"), ("> dissolve", "encadena")] {
        let text = format!("formato silencio 2\n*\npon: tira «LLAVE»\n{line}\n> dura 2\n");
        let help = diagnostics(&mut project, &text).swap_remove(0).help.unwrap();
        assert!(help.starts_with(&format!("¿Quisiste decir `{spanish}`")), "{help}");
    }
}
