//! Every example of `spec/mesa/` is compiled, and every closed word is tried where it belongs.

use retablo_base::testing::Project;
use retablo_base::{Block, Language, Locale};
use retablo_mesa::Mesa;
use retablo_mesa::spec::{State, vocabularies, vocabulary};
use retablo_mesa::syntax::{Kind, Line, Place, Role, outline, parse};
use retablo_mesa::tools::cheat_sheet;

use crate::{diagnostics, format, project};

pub fn lines(project: &mut Project, text: &str) -> Vec<Line> {
    let file = project.write("main.mesa", text);
    project.ask(|db| outline(db, file).items.iter().flat_map(|placed| parse(db, placed.item).lines.clone()).collect())
}

fn read(project: &mut Project, text: &str) -> Vec<(Role, String)> {
    lines(project, text).iter().flat_map(Line::parts).map(|part| (part.role, part.key())).collect()
}

/// A pliego with the example in the place that its first line asks for.
pub fn staged(project: &mut Project, example: &str) -> String {
    let first = lines(project, &format!("== A\n\n{example}")).swap_remove(1);
    let slot = |wanted: bool| if wanted { format!("{example}\n") } else { String::new() };
    let ends = first.kind() == Kind::EndHead;
    format!(
        "EFECTOS audio/efectos\nBANDA audio/banda\nPIEZAS dibujos.py\nREPARTO INÉS: rosa\nREPARTO TEO: verde\n\
         REPARTO CANDADO: negro, alias: candado\n{preamble}\n-- LA CALLE --\n{unit}\n*\n\
         di: La llave no abre la puerta.\npon: cartulina «LLAVE»\npon: cartulina «PUERTA»\n{clip}\n{head}\n{end}",
        preamble = slot(first.place == Place::Preamble),
        unit = slot(matches!(first.place, Place::Unit | Place::Scene)),
        clip = slot(first.place == Place::Clip),
        head = slot(first.place == Place::Any && !ends),
        end = if ends { example } else { "== FIN ===\n> silencio 2" },
    )
}

/// What is wrong with an example, leaving out the warnings about the pliego around it.
fn faults(project: &mut Project, example: &str) -> Vec<String> {
    let text = staged(project, example);
    let found = diagnostics(project, &text).into_iter();
    found.map(|found| format!("{} in {example:?}: {}", found.code, found.message)).collect()
}

pub fn errors(project: &mut Project, example: &str) -> Vec<String> {
    let is_fault = |fault: &String| fault.starts_with('E') || fault.starts_with("W118") || fault.starts_with("W125");
    faults(project, example).into_iter().filter(is_fault).collect()
}

#[test]
fn the_appendix_has_its_98_vocabularies() {
    assert_eq!(vocabularies().iter().filter(|list| list.appendix).count(), 98);
}

#[test]
fn every_word_is_accepted_where_it_belongs_with_or_without_accents() {
    let (mut project, mut wrong) = (project(), Vec::new());
    for list in vocabularies() {
        for (word, example) in list.words.iter().filter_map(|word| Some((word, list.example_of(word)?))) {
            let plain = example.replace(&word.spelling, &word.key);
            let (text, plain) = (staged(&mut project, &example), staged(&mut project, &plain));
            wrong.extend(errors(&mut project, &example));
            let is_read = |line: &Line| line.parts().any(|part| part.role != Role::Error && part.key() == word.key);
            if !lines(&mut project, &text).iter().any(is_read) {
                wrong.push(format!("{example:?} does not hold {:?}", word.spelling));
            }
            if plain != text && read(&mut project, &plain) != read(&mut project, &text) {
                wrong.push(format!("{example:?} is not the same without accents"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// These lists describe the engine or repeat the grammar, so no line takes their words as such.
#[test]
fn the_vocabularies_without_an_example_are_those_that_no_line_takes() {
    let names: Vec<_> = vocabularies().iter().filter(|list| list.example.is_none()).map(|list| &*list.name).collect();
    let expected = "ANCLA AUTORIDAD AVISO_CONTINUIDAD DIMENSION LINEA_UNIDAD_ASPECTO PALABRA_RESERVADA PLANO_DE \
                    REGISTRO_MATERIA SUSTRATO LINEA_UNIDAD_CARTEL LINEA_UNIDAD_CAMARA";
    assert_eq!(names.join(" "), expected);
    let mut project = project();
    let keywords = ["LINEA_UNIDAD_ASPECTO", "LINEA_UNIDAD_CARTEL", "LINEA_UNIDAD_CAMARA"].map(vocabulary);
    for keyword in keywords.iter().flat_map(|list| list.spellings()) {
        let line = lines(&mut project, &format!("== A\n{keyword}")).swap_remove(1);
        assert!(matches!(line.place, Place::Unit | Place::Scene), "{keyword} opens {:?}", line.kind());
    }
}

#[test]
fn every_subject_is_explained_in_both_languages_and_its_examples_compile() {
    let (mut project, mut examples) = (project(), std::collections::BTreeSet::new());
    let subjects = Mesa.subjects();
    let mut explain_all = |locale| {
        project.set_locale(locale);
        project.ask(|db| subjects.iter().map(|subject| Mesa.explain(db, subject)).collect::<Vec<_>>())
    };
    let (spanish, english) = (explain_all(Locale::Spanish), explain_all(Locale::English));
    for ((subject, spanish), english) in subjects.iter().zip(spanish).zip(english) {
        assert!(!spanish.is_empty() && spanish != english, "{subject} is not explained in both languages");
        let is_code = subject.len() == 4 && subject[1..].parse::<u32>().is_ok();
        let blocks = spanish.into_iter().filter(|_| !is_code).flat_map(|explanation| explanation.blocks);
        examples.extend(blocks.filter_map(|block| if let Block::Example(text) = block { Some(text) } else { None }));
    }
    let listed = vocabularies().iter().flat_map(|list| list.words.iter().filter_map(|word| list.example_of(word)));
    let tried: std::collections::BTreeSet<String> = listed.collect();
    let wrong: Vec<String> = examples.difference(&tried).flat_map(|example| errors(&mut project, example)).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_example_of_each_keyword_holds_it_and_compiles() {
    let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/keywords.toml")).unwrap();
    let (mut project, mut wrong) = (project(), Vec::new());
    for (keyword, entry) in table {
        let example = entry["example"].as_str().unwrap();
        let text = staged(&mut project, example);
        if !lines(&mut project, &text).iter().flat_map(Line::parts).any(|part| part.spelling == Some(&*keyword)) {
            wrong.push(format!("{example:?} does not hold {keyword:?}"));
        }
        wrong.extend(errors(&mut project, example));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_cheat_sheet_fits_its_page_and_has_every_word_that_a_pliego_writes() {
    for locale in [Locale::Spanish, Locale::English] {
        let short = cheat_sheet::page(locale);
        assert!(short.lines().count() <= 80 && short.lines().all(|line| line.chars().count() <= 100), "{short}");
        let page = cheat_sheet::in_full(locale);
        assert_eq!(page.lines().filter(|line| line.chars().count() > 100).collect::<Vec<_>>(), [""; 0]);
        assert!(page.contains(cheat_sheet::SKELETON));
        let words = vocabularies().iter().filter(|list| list.example.is_some()).flat_map(|list| &list.words);
        let missing = words.filter(|word| word.state == State::Alive && !page.contains(&word.spelling));
        assert_eq!(missing.map(|word| &*word.spelling).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn the_cheat_sheets_skeleton_is_clean_and_canonical_with_no_other_file() {
    let mut project = Project::default();
    assert_eq!(diagnostics(&mut project, cheat_sheet::SKELETON), []);
    assert_eq!(format(&mut project, cheat_sheet::SKELETON), cheat_sheet::SKELETON);
}

#[test]
fn the_example_of_each_kind_of_line_is_of_that_kind() {
    let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/lines.toml")).unwrap();
    let mut project = project();
    for (name, entry) in table {
        let kind: Kind = toml::Value::String(name).try_into().unwrap();
        let example = entry["example"].as_str().unwrap();
        let text = staged(&mut project, example);
        let has_kind = |line: &Line| line.phrases().any(|phrase| phrase.kind == kind);
        assert!(lines(&mut project, &text).iter().any(has_kind), "{example:?} is no {kind:?}");
        assert!(kind == Kind::Prose || errors(&mut project, example).is_empty(), "{example:?} has errors");
        assert!(format(&mut project, &text).contains(example), "{example:?} is not canonical");
    }
}

#[test]
fn the_examples_of_each_code_raise_it_and_mend_it() {
    let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/codes.toml")).unwrap();
    assert_eq!(table.len(), 53);
    let (mut project, mut wrong) = (project(), Vec::new());
    for (code, entry) in table.iter().filter(|(_, entry)| entry.get("wrong").is_some()) {
        let example = |key: &str| entry[key].as_str().unwrap();
        let raises =
            |project: &mut Project, key| faults(project, example(key)).iter().any(|fault| fault.starts_with(code));
        if !raises(&mut project, "wrong") || raises(&mut project, "right") {
            wrong.push(format!("{code}: {:?}", faults(&mut project, example("wrong"))));
        }
        wrong.extend(errors(&mut project, example("right")));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn every_synonym_leads_to_a_word_of_the_language() {
    let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/synonyms.toml")).unwrap();
    let subjects = Mesa.subjects();
    assert_eq!(table.keys().filter(|word| !subjects.contains(word)).collect::<Vec<_>>(), [""; 0]);
}
