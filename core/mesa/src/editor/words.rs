//! What is said of one closed word, keyword, vocabulary or diagnostic code.

use retablo_base::{Explanation, Locale};

use crate::spec::{self, Vocabulary, Word, vocabulary};
use crate::syntax::grammar::{Op, grammar};
use crate::syntax::{Kind, Place, Role};
use crate::text::capitalized;

/// The lists that tell more of an event than `EVENTO` does, the most telling first.
pub(crate) const EVENT_FAMILIES: [&str; 7] =
    ["ROTURA", "TRANSICION", "ENCUADRE_INCOMODO", "EVENTO_A_CAMPO", "EVENTO_CARTEL", "EVENTO_OYE", "EVENTO_CAMARA"];

/// A list of more words than this is not shown beside each of them.
const FEW: usize = 24;

/// A vocabulary's title without its article.
pub(crate) fn noun(vocabulary: &Vocabulary, locale: Locale) -> &str {
    let title = vocabulary.title.get(locale);
    title.split_once(' ').map_or(title, |(_, noun)| noun)
}

/// Adds what a thing does. Many who write a pliego read no Spanish, so the English follows the Spanish.
fn glossed(
    explanation: Explanation,
    name: Option<&String>,
    text: impl Fn(Locale) -> String,
    locale: Locale,
) -> Explanation {
    let english = text(Locale::English);
    match (locale, name) {
        (Locale::English, Some(name)) => explanation.prose(format!("“{name}”: {english}")),
        (Locale::English, None) => explanation.prose(english),
        (Locale::Spanish, Some(name)) => {
            explanation.prose(text(locale)).prose(format!("In English, “{name}”: {english}"))
        }
        (Locale::Spanish, None) => explanation.prose(text(locale)).prose(format!("In English: {english}")),
    }
}

/// Adds what a kind of line does. `name` is the English of the keyword that stands for it.
pub(super) fn with_line(explanation: Explanation, kind: Kind, name: Option<&String>, locale: Locale) -> Explanation {
    let Some(line) = spec::lines().get(&kind) else { return explanation };
    let about = |locale| format!("{}. {}", capitalized(line.title.get(locale)), line.about.get(locale));
    glossed(explanation, name, about, locale)
}

/// The lists that say more of an event.
fn families<'a>(
    own: &'a Vocabulary,
    word: &'a Word,
) -> impl Iterator<Item = (&'static Vocabulary, &'static Word)> + 'a {
    let names = EVENT_FAMILIES.into_iter().filter(|_| own.name == "EVENTO");
    names.map(vocabulary).filter_map(|family| Some((family, family.words.iter().find(|its| its.key == word.key)?)))
}

pub(super) fn english_names(own: &Vocabulary, word: &Word) -> Vec<&'static str> {
    let glosses = own.gloss(word).into_iter().chain(families(own, word).filter_map(|(list, word)| list.gloss(word)));
    glosses.flat_map(|gloss| &gloss.english).map(String::as_str).collect()
}

/// A word that the grammar reads as a name or an argument, and that a list knows all the same.
pub(super) fn in_slot(role: Role, kind: Kind, written: &str) -> Option<(&'static Vocabulary, &'static Word)> {
    let lists: &[&str] = match (role, kind) {
        (Role::Name, Kind::Backdrop | Kind::Foreground) => &["DECORADO"],
        (Role::Object, Kind::Movement) => &["LUGAR"],
        (Role::Argument, Kind::Event) => &["PISTA", "BANDA_CUADRO"],
        _ => &[],
    };
    lists.iter().map(|name| vocabulary(name)).find_map(|list| Some((list, list.find(written)?)))
}

pub(super) fn word(own: &'static Vocabulary, word: &Word, locale: Locale) -> Explanation {
    let list = families(own, word).next().map_or(own, |(family, _)| family);
    let mut explanation = Explanation::new(&word.spelling);
    if let Some(gloss) = own.gloss(word) {
        explanation = glossed(explanation, gloss.english.first(), |locale| gloss.get(locale).to_owned(), locale);
    }
    explanation = explanation.fact(capitalized(list.title.get(locale)), list.about.get(locale));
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

/// Each word with its gloss, in the list's order.
pub(super) fn whole_vocabulary(list: &'static Vocabulary, locale: Locale) -> Explanation {
    let summary = |locale| format!("{}. {}", capitalized(list.title.get(locale)), list.about.get(locale));
    let mut explanation = glossed(Explanation::new(&list.name), None, summary, locale);
    for (word, gloss) in list.words.iter().filter_map(|word| Some((word, list.gloss(word)?))) {
        let name = gloss.english.first().map_or("", String::as_str);
        explanation = explanation.fact(format!("`{}` (“{name}”)", word.spelling), gloss.get(locale));
    }
    match list.example_of(&list.words[0]) {
        Some(example) => explanation.example(example),
        None => explanation,
    }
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

/// Says which lines take a word, and where they go if they all go in the same place.
fn with_whereabouts(explanation: Explanation, kinds: &[Kind], locale: Locale) -> Explanation {
    let titles: Vec<&str> =
        kinds.iter().filter_map(|kind| spec::lines().get(kind)).map(|line| line.title.get(locale)).collect();
    if titles.is_empty() {
        return explanation;
    }
    let at = common_place(kinds, locale).map(|at| format!(" ({at})")).unwrap_or_default();
    explanation.fact(locale.pick("Dónde va", "Where it goes"), titles.join(", ") + &at)
}

fn common_place(kinds: &[Kind], locale: Locale) -> Option<&'static str> {
    let mut places = grammar().forms().filter(|form| kinds.contains(&form.kind)).map(|form| form.place);
    let first = places.next()?;
    place(first, locale).filter(|_| places.all(|other| other == first))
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
    let (explanation, name) = (Explanation::new(spelling), spec::keyword_names(spelling).first());
    if let Some(own) = spec::keywords().get(spelling) {
        let explanation = glossed(explanation, name, |locale| own.about.get(locale).to_owned(), locale);
        return Some(with_whereabouts(explanation, &[kind], locale).example(&own.example));
    }
    let mut explanation = with_line(explanation, kind, name, locale);
    if let Some(at) = common_place(&[kind], locale) {
        explanation = explanation.fact(locale.pick("Dónde va", "Where it goes"), at);
    }
    Some(explanation.example(&line.example))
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
