//! What is said of one closed word, keyword, vocabulary or diagnostic code.

use retablo_base::{Explanation, Locale};

use crate::spec::{self, State, Vocabulary, Word, vocabulary};
use crate::syntax::grammar::{Op, grammar};
use crate::syntax::{Kind, Place};
use crate::text::say;

/// The lists that tell more of an event than `EVENTO` does, the most telling first.
pub(super) const EVENT_FAMILIES: [&str; 7] =
    ["ROTURA", "TRANSICION", "ENCUADRE_INCOMODO", "EVENTO_A_CAMPO", "EVENTO_CARTEL", "EVENTO_OYE", "EVENTO_CAMARA"];

/// A list of more words than this is not shown beside each of them.
const FEW: usize = 24;

/// A vocabulary's title without its article.
pub(super) fn noun(vocabulary: &Vocabulary, locale: Locale) -> &str {
    let title = vocabulary.title.get(locale);
    title.split_once(' ').map_or(title, |(_, noun)| noun)
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn word(own: &'static Vocabulary, word: &Word, locale: Locale) -> Explanation {
    let family =
        EVENT_FAMILIES.into_iter().map(vocabulary).find(|family| own.name == "EVENTO" && family.contains(&word.key));
    let list = family.unwrap_or(own);
    let mut explanation = Explanation::new(&word.spelling);
    if let Some(gloss) = &word.gloss {
        explanation = explanation.prose(gloss.get(locale));
    }
    explanation = explanation.prose(summary(list, locale));
    if word.state == State::Reserved && own.name == "NOMBRE_SECCION" {
        explanation = explanation.prose(say!(
            locale,
            "Está reservada: aún no hace nada.",
            "It is reserved: it does nothing yet."
        ));
    }
    explanation = with_whereabouts(explanation, &lines_that_take(own), locale);
    if let Some(template) =
        vocabulary("PLANO_DE").find(&word.key).filter(|_| own.name == "FUNCION").and_then(|entry| entry.to.as_ref())
    {
        let template = vocabulary("PLANTILLA").find(template).map_or(template, |word| &word.spelling);
        explanation = explanation.fact(locale.pick("Plantilla", "Template"), format!("`{template}`"));
    }
    if (2..=FEW).contains(&list.words.len()) {
        explanation = with_words(explanation, list, locale);
    }
    match own.example_of(word) {
        Some(example) => explanation.example(example),
        None => explanation,
    }
}

pub(super) fn whole_vocabulary(list: &'static Vocabulary, locale: Locale) -> Explanation {
    let explanation = with_words(Explanation::new(&list.name).prose(summary(list, locale)), list, locale);
    match list.example_of(&list.words[0]) {
        Some(example) => explanation.example(example),
        None => explanation,
    }
}

fn summary(list: &Vocabulary, locale: Locale) -> String {
    format!("{}. {}", capitalized(list.title.get(locale)), list.about.get(locale))
}

fn with_words(explanation: Explanation, list: &Vocabulary, locale: Locale) -> Explanation {
    let name = if list.ordered { locale.pick("En orden", "In order") } else { locale.pick("La lista", "The list") };
    explanation.fact(name, list.spellings().collect::<Vec<_>>().join(" · "))
}

/// The kinds of line whose grammar has a vocabulary in it.
fn lines_that_take(list: &Vocabulary) -> Vec<Kind> {
    let name = if EVENT_FAMILIES.contains(&list.name.as_str()) { "EVENTO" } else { &list.name };
    let takes = |op: &Op| matches!(op, Op::Words(choice) if choice.vocabulary.name == name);
    let forms =
        grammar().forms().chain(&grammar().settings).filter(|form| form.program.iter().any(|step| takes(&step.op)));
    let mut kinds: Vec<Kind> = forms.map(|form| form.kind).collect();
    kinds.dedup();
    kinds
}

fn with_whereabouts(explanation: Explanation, kinds: &[Kind], locale: Locale) -> Explanation {
    let titles: Vec<&str> =
        kinds.iter().filter_map(|kind| spec::lines().get(kind)).map(|line| line.title.get(locale)).collect();
    if titles.is_empty() {
        return explanation;
    }
    with_place(explanation.fact(locale.pick("Se escribe en", "Written in"), titles.join(", ")), kinds, locale)
}

/// Says where lines of those kinds go, if they all go in the same place.
fn with_place(explanation: Explanation, kinds: &[Kind], locale: Locale) -> Explanation {
    let mut places: Vec<Place> =
        grammar().forms().filter(|form| kinds.contains(&form.kind)).map(|form| form.place).collect();
    places.dedup();
    match places[..] {
        [only] if let Some(at) = place(only, locale) => explanation.fact(locale.pick("Dónde va", "Where it goes"), at),
        _ => explanation,
    }
}

pub(super) fn place(place: Place, locale: Locale) -> Option<&'static str> {
    Some(match place {
        Place::Preamble => locale.pick("en el preámbulo", "in the preamble"),
        Place::Unit => locale.pick(
            "en el preámbulo, un capítulo o una escena; en un clip, solo para ese plano",
            "in the preamble, a chapter or a scene; in a clip, for that shot alone",
        ),
        Place::Scene => locale.pick(
            "en el preámbulo, un capítulo o una escena, fuera de los clips",
            "in the preamble, a chapter or a scene, outside any clip",
        ),
        Place::Clip => locale.pick("dentro de un clip", "inside a clip"),
        Place::Any => return None,
    })
}

/// A keyword or a mark, in a line of that kind.
pub(super) fn keyword(spelling: &str, kind: Kind, locale: Locale) -> Option<Explanation> {
    let line = spec::lines().get(&kind)?;
    let explanation = Explanation::new(spelling);
    Some(match spec::keywords().get(spelling) {
        Some(own) => with_whereabouts(explanation.prose(own.about.get(locale)), &[kind], locale).example(&own.example),
        None => {
            let about = format!("{}. {}", capitalized(line.title.get(locale)), line.about.get(locale));
            with_place(explanation.prose(about), &[kind], locale).example(&line.example)
        }
    })
}

pub(super) fn code(written: &str, locale: Locale) -> Option<Explanation> {
    let name = written.to_uppercase();
    let code = spec::code(&name)?;
    let severity = if name.starts_with('E') { "Error" } else { locale.pick("Aviso", "Warning") };
    let explanation = Explanation::new(name).prose(format!("{severity}. {}", code.about.get(locale)));
    Some(match (&code.wrong, &code.right) {
        (Some(wrong), Some(right)) => explanation
            .prose(locale.pick("Esto lo provoca:", "This raises it:"))
            .example(wrong)
            .prose(locale.pick("Y así se arregla:", "And this mends it:"))
            .example(right),
        _ => explanation,
    })
}
