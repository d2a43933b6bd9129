//! Explanations of words, parts, library functions and codes, wherever they stand.

use retablo_base::Explanation;

use crate::body::{ARM_UP, Action, Bodies, Body, Part, Row, Way};
use crate::library;
use crate::report::{distinct, listed, quoted};
use crate::spec::{Class, Code, Form, SPEC, VOCABULARY, Within, Word};

/// Every meaning of a word in lower case, on these bodies.
pub fn meanings(word: &str, bodies: Bodies) -> Vec<Explanation> {
    with_functions(word, bodies, library_function_of)
}

/// The same on every body, with all the lines of a library function.
pub fn entry(word: &str) -> Vec<Explanation> {
    with_functions(word, Bodies::default(), |name, body, owners| {
        let (item, header) = library::header(body, name)?;
        let explanation = library_function_of(name, body, owners)?;
        Some(explanation.prose("It is defined as:").example(&item.text[item.extent(header)]))
    })
}

fn with_functions(
    word: &str,
    bodies: Bodies,
    function: fn(&str, Body, &str) -> Option<Explanation>,
) -> Vec<Explanation> {
    let parts = for_alike(bodies, |body, owners| part_of(Part::named(word)?.0, body, owners));
    let functions = for_alike(bodies, |body, owners| function(word, body, owners));
    let words = SPEC.words.iter().filter(|entry| entry.word == word).map(|entry| closed_word(entry, bodies));
    forms(word, bodies).chain(parts).chain(words).chain(functions).collect()
}

/// One explanation for each group of bodies of which it says the same. `explain` is given a phrase that names them.
fn for_alike(bodies: Bodies, explain: impl Fn(Body, &str) -> Option<Explanation>) -> Vec<Explanation> {
    let for_group = |first: Body| {
        let unnamed = explain(first, "");
        let group = bodies.iter().filter(|&body| explain(body, "") == unnamed);
        explain(first, &listed(group.map(Body::describe), "and"))
    };
    distinct(bodies.iter().filter_map(for_group))
}

/// Every word and code that has a meaning.
pub fn subjects() -> Vec<String> {
    let functions = Body::ALL.iter().flat_map(|&body| library::signatures(body).keys()).map(|name| &**name);
    let codes = SPEC.codes.iter().map(|code| code.code.as_str());
    distinct(VOCABULARY.iter().map(|&(word, _)| word).chain(functions).chain(codes))
        .into_iter()
        .map(str::to_owned)
        .collect()
}

/// The forms that a word begins.
pub fn forms(word: &str, bodies: Bodies) -> impl Iterator<Item = Explanation> {
    let is_begun =
        move |entry: &&Form| entry.word.as_deref() == Some(word) && bodies.iter().any(|body| entry.on.contains(body));
    SPEC.forms.iter().filter(is_begun).map(form)
}

pub fn form(entry: &Form) -> Explanation {
    let explanation = Explanation::new(&entry.pattern).prose(&entry.about);
    let is_on_all = entry.on == Bodies::default();
    let explanation = if is_on_all {
        explanation
    } else {
        explanation.fact("on", listed(entry.on.iter().map(Body::describe), "and"))
    };
    with_example(explanation, entry.within, &entry.example)
}

pub fn word_of_class(word: &str, class: Class, body: Body) -> Option<Explanation> {
    let entry = SPEC.words.iter().find(|entry| entry.word == word && entry.class == class)?;
    Some(closed_word(entry, Bodies::only(body)))
}

fn closed_word(entry: &Word, bodies: Bodies) -> Explanation {
    let mut explanation = Explanation::new(&entry.word).prose(&entry.about);
    let (action, way) = (Action::from_word(&entry.word), Way::from_word(&entry.word));
    let is_of_row = |row: &&Row| match entry.class {
        Class::Action => action.is_some_and(|action| row.actions.contains(&action)),
        Class::Way => way.is_some_and(|way| row.sign(way).is_some()),
        _ => false,
    };
    let parts = distinct(bodies.iter().flat_map(Body::all_rows).filter(is_of_row).map(|row| row.part.word()));
    if !parts.is_empty() {
        explanation = explanation.fact("said of", parts.join(", "));
    }
    let implied = distinct(bodies.iter().filter_map(|body| body.implied_part(action?)).map(Part::word));
    if entry.class == Class::Action && !implied.is_empty() {
        explanation = explanation.fact("with no part", format!("the {}", listed(implied, "or")));
    }
    with_example(explanation, entry.within, &entry.example)
}

fn with_example(explanation: Explanation, within: Option<Within>, example: &str) -> Explanation {
    match within {
        Some(Within::Cast) => explanation.fact("where", "under `cast:`"),
        Some(Within::Beats) => explanation.fact("where", "at a scene's own level"),
        Some(Within::Character) => explanation.fact("where", "among a character's lines"),
        None => explanation,
    }
    .example(example)
}

/// `None` if the body has no such part.
pub fn part(part: Part, body: Body) -> Option<Explanation> {
    part_of(part, body, body.describe())
}

fn part_of(part: Part, body: Body, owners: &str) -> Option<Explanation> {
    let subject = part.plural().map_or(part.word().to_owned(), |plural| format!("{}, {plural}", part.word()));
    let example = part_example(body.rows(part).next()?, body);
    let explanation = Explanation::new(subject).prose(format!("{} On {owners}:", part.about()));
    let with_row = |explanation: Explanation, row: &Row| {
        explanation
            .fact(row.actions.iter().map(|action| quoted(action.word())).collect::<Vec<_>>().join(", "), reach(row))
    };
    Some(body.rows(part).fold(explanation, with_row).fact("`straighten`, `relax`", "back to standing").example(example))
}

/// How far a row goes each way.
pub fn reach(row: &Row) -> String {
    let toward = |ways: &[Way], limit: f64| {
        format!("{} to {}", listed(ways.iter().map(|way| quoted(way.word())), "or"), amount(row, limit))
    };
    let minus = match row.range[0] {
        least if !row.minus.is_empty() => format!(", {}", toward(&row.minus, -least)),
        least if least < 0.0 => format!(", and as low as {}", amount(row, least)),
        _ => String::new(),
    };
    let goes_higher = row.part == Part::Arm && row.plus.contains(&Way::Up);
    let higher = if goes_higher { format!(", or {} `up`", amount(row, ARM_UP)) } else { String::new() };
    format!("{}{minus}; {} if no amount is said{higher}", toward(&row.plus, row.range[1]), amount(row, row.default))
}

pub fn amount(row: &Row, value: impl std::fmt::Display) -> String {
    format!("{value}{}", row.unit())
}

pub fn part_example(row: &Row, body: Body) -> String {
    let end = if body.ends(row.part).len() > 1 { "front " } else { "" };
    let side = if row.part.is_paired() { "left " } else { "" };
    let action = if row.part == Part::Hand { Action::Close } else { row.actions[0] };
    let way = match (action, row.minus.first()) {
        (Action::Raise | Action::Shrug | Action::Open | Action::Close, _) | (_, None) => String::new(),
        _ => format!(" {}", row.plus[0].word()),
    };
    format!("{} {end}{side}{}{way} {}", action.word(), row.part.word(), row.default)
}

pub fn library_function(name: &str, body: Body) -> Option<Explanation> {
    library_function_of(name, body, body.describe())
}

fn library_function_of(name: &str, body: Body, owners: &str) -> Option<Explanation> {
    let (function, source) = (library::functions(body).get(name)?, library::source(body));
    let explanation = function_at(source, function.range).fact("library", format!("of {owners}"));
    Some(explanation.example(library_example(name, body)))
}

/// A call that names the first parameter.
pub fn library_example(name: &str, body: Body) -> String {
    let first = library::functions(body).get(name).and_then(|function| function.parameters.first());
    let argument = first.and_then(|first| Some(format!(" {} {}", first.name, first.default.as_ref()?)));
    format!("{name}{}", argument.unwrap_or_default())
}

/// A function's header, and the comment lines right above it.
pub fn function_at(text: &str, header: retablo_base::TextRange) -> Explanation {
    let above = text[..header.start().into()].rsplit('\n').skip(1);
    let mut comments: Vec<&str> = above.map_while(|line| line.trim().strip_prefix('#')).map(str::trim).collect();
    comments.reverse();
    let explanation = Explanation::new(text[header].trim_end_matches(':'));
    if comments.is_empty() { explanation } else { explanation.prose(comments.join(" ")) }
}

pub fn code(entry: &Code) -> Explanation {
    let subject = format!("{}: {}", entry.code, entry.title);
    Explanation::new(subject)
        .prose(&entry.about)
        .prose("This has it:")
        .example(&entry.wrong)
        .prose("This does not:")
        .example(&entry.right)
}
