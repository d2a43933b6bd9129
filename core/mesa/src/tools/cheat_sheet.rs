//! `mesa chuleta`: the language on one page, or in full. All but its rules and its skeleton comes from `spec/mesa/`.

use retablo_base::Locale;

use crate::editor::{EVENT_FAMILIES, noun};
use crate::spec::{self, State, Vocabulary, Word, vocabularies, vocabulary};
use crate::syntax::grammar::grammar;
use crate::syntax::{Kind, Place};

const WIDTH: usize = 100;

/// The column in which the example of each line starts.
const EXAMPLE_COLUMN: usize = 30;

/// A whole pliego that checks clean with no other file.
pub const SKELETON: &str = include_str!("skeleton.mesa");

/// The lists that most films are written with.
const COMMONEST: [&str; 12] = [
    "FUNCION",
    "AFECTO",
    "TALLA",
    "TAMBOR",
    "VOZ",
    "TIPO_PIEZA",
    "GESTO_MARCA",
    "VERBO_MOV",
    "TRAYECTO",
    "MANERA",
    "HORA",
    "TRANSICION",
];

const RULES: [(&str, &str); 10] = [
    (
        "Una instrucción por línea. `*` abre un clip y una línea en blanco lo cierra. Un comentario, con `//`, ocupa \
         su línea entera.",
        "One instruction to a line. `*` opens a clip and a blank line closes it. A comment, with `//`, takes a whole \
         line.",
    ),
    (
        "Las listas son cerradas: lo que no está en ellas es un error. El texto que se dice o se enseña es libre.",
        "The lists are closed and in Spanish: a word that is not in them is an error. What is spoken or shown is \
         free text, in any language.",
    ),
    (
        "Copia los signos: ` · ` separa campos, `—` abre un diálogo o unos datos y `«»` son las únicas comillas.",
        "Copy the marks: ` · ` parts fields, `—` opens speech or data, and `«»` are the only quotes.",
    ),
    (
        "La voz da la duración; un clip sin voz lleva `> dura 3`. Fuera de eso, di las cosas con palabras y no con cifras.",
        "The voice sets the length; a clip with no voice takes `> dura 3`. Beyond that, use words and not figures.",
    ),
    (
        "Quien habla o actúa se declara antes con `REPARTO` y un color, que es un tambor o una tinta de cartel. El \
         narrador, que habla con `di:`, no se declara.",
        "Whoever speaks or acts is first declared with `REPARTO` and a colour, which is a drum or a poster ink. The \
         narrator, who speaks with `di:`, is not.",
    ),
    (
        "Pon una pieza antes de moverla o marcarla. Se llama como su texto: `«LLAVE»` es `la llave`. No des el mismo \
         nombre a dos.",
        "Place a piece before moving or marking it. Its text is its name: `«LLAVE»` is `la llave`. Give no two the \
         same name.",
    ),
    (
        "`al decir «x»` y `hasta decir «x»` citan una palabra que se dice en ese mismo clip.",
        "`al decir «x»` and `hasta decir «x»` quote a word that is spoken in that same clip.",
    ),
    (
        "Nombra solo archivos que existan. Los sonidos van sin extensión y piden `EFECTOS` o `BANDA`; `python:` pide \
         `PIEZAS`. Si no hay archivos, deja fuera esas líneas.",
        "Name only files that exist. Sounds go without their extension and need `EFECTOS` or `BANDA`; `python:` needs \
         `PIEZAS`. With no files, leave those lines out.",
    ),
    (
        "Enseña algo en el primer clip de cada capítulo o escena, mete un `* respiro` cada siete clips como mucho, y \
         da un `EJE` a la escena en que hablan dos.",
        "Show something in the first clip of each chapter or scene, put in a `* respiro` at least every seven clips, \
         and give an `EJE` to a scene in which two speak.",
    ),
    (
        "Termina con `== FIN ===` y `> silencio 2`. Un archivo sin cabeceras es una servilleta: cada frase, un clip.",
        "End with `== FIN ===` and `> silencio 2`. A file with no heads is a servilleta: each sentence is a clip.",
    ),
];

const PLACES: [(Place, &str, &str); 5] = [
    (Place::Any, "ESTRUCTURA", "STRUCTURE"),
    (Place::Preamble, "PREÁMBULO: antes de la primera cabecera", "PREAMBLE: before the first head"),
    (
        Place::Scene,
        "ESCENA: en el preámbulo o justo bajo `==` o `--`, nunca en un clip",
        "SCENE: in the preamble or right under `==` or `--`, never in a clip",
    ),
    (
        Place::Unit,
        "ASPECTO Y SONIDO: en el preámbulo, bajo `==` o `--`, o en un clip para ese plano",
        "LOOK AND SOUND: in the preamble, under `==` or `--`, or in a clip for that shot",
    ),
    (Place::Clip, "CLIP: bajo `*`", "CLIP: under `*`"),
];

pub fn page(locale: Locale) -> String {
    let lists = COMMONEST.into_iter().filter_map(|name| words(vocabulary(name), locale)).collect();
    let heading =
        locale.pick("LO MÁS USADO: una palabra ocupa el ___", "THE COMMONEST WORDS: one takes the place of ___");
    let more = locale.pick(
        "Sonido, cámara, carteles, eventos y todas las listas: `retablo mesa chuleta --entera`.\n",
        "For sound, camera, posters, events and every list: `retablo mesa chuleta --entera --lang en`.\n",
    );
    [basics(locale), section(heading, lists), more.to_owned()].join("\n")
}

fn basics(locale: Locale) -> String {
    let title = locale
        .pick("CHULETA DE .mesa: una película, escrita como pliego", ".mesa CHEAT SHEET: a film, written as a pliego");
    let rule = |(spanish, english): (&str, &str)| wrapped("- ", locale.pick(spanish, english).split(' '));
    let advice = locale.pick(
        "Comprueba con `retablo mesa lee ARCHIVO`, y pregunta con `retablo mesa explica PALABRA`.",
        "Check with `retablo mesa lee FILE`. `retablo mesa explica WORD` takes Spanish or English.",
    );
    [
        format!("{title}\n{advice}\n"),
        section(locale.pick("REGLAS", "RULES"), RULES.map(rule).concat()),
        section(locale.pick("UN PLIEGO ENTERO", "A WHOLE PLIEGO"), SKELETON.to_owned()),
    ]
    .join("\n")
}

/// Every line and every word that a pliego writes.
pub fn in_full(locale: Locale) -> String {
    let key = locale.pick(
        "En las tablas que siguen solo se escribe la columna derecha, con tus propios nombres y textos.\n",
        "In the tables below, only the right column is written, with names and texts of your own.\n",
    );
    let mut sections = vec![basics(locale), key.to_owned()];
    sections
        .extend(PLACES.map(|(place, spanish, english)| section(locale.pick(spanish, english), lines(place, locale))));
    sections.push(section(locale.pick("MÁS OPCIONES", "MORE OPTIONS"), options(locale)));
    let heading = locale.pick(
        "LISTAS: una de sus palabras ocupa el ___, y ⏎ es un salto de línea",
        "LISTS: one of its words takes the place of ___, and ⏎ is a line break",
    );
    sections.push(section(heading, vocabularies().iter().filter_map(|list| words(list, locale)).collect()));
    let heading = locale.pick("NO VALEN COMO NOMBRE EN EL REPARTO", "NOT ALLOWED AS A NAME IN THE CAST");
    sections.push(section(heading, wrapped("", vocabulary("PALABRA_RESERVADA").spellings())));
    sections.join("\n")
}

fn section(heading: &str, body: String) -> String {
    format!("{heading}\n{}\n{body}", "─".repeat(heading.chars().count()))
}

/// The lines that an author writes in a place, each with its example.
fn lines(place: Place, locale: Locale) -> String {
    let place_of = |kind| grammar().forms().find(|form| form.kind == kind).map_or(Place::Any, |form| form.place);
    let is_for_authors = |kind| !matches!(kind, Kind::Draft | Kind::Content | Kind::AtPoint | Kind::Prose);
    let entries = spec::lines().iter().filter(|(kind, _)| place_of(**kind) == place && is_for_authors(**kind));
    entries.map(|(_, line)| row(line.title.get(locale), &line.example)).collect()
}

/// The keywords that no line's example shows.
fn options(locale: Locale) -> String {
    let is_shown = |keyword: &str| {
        spec::lines().values().any(|line| format!(" {} ", line.example).contains(&format!(" {keyword} ")))
    };
    let hidden = spec::keywords().iter().filter(|(keyword, _)| !is_shown(keyword));
    let name = |keyword: &'static String| locale.pick(keyword, spec::keyword_names(keyword).first().unwrap_or(keyword));
    hidden.map(|(keyword, entry)| row(name(keyword), &entry.example)).collect()
}

fn row(name: &str, example: &str) -> String {
    let names = std::iter::once(name).chain(std::iter::repeat(""));
    let lines = example.lines().filter(|line| !line.is_empty());
    names.zip(lines).map(|(name, line)| format!("{name:EXAMPLE_COLUMN$}{line}\n")).collect()
}

/// A list that a pliego writes from: the line that takes it, then its words.
fn words(list: &Vocabulary, locale: Locale) -> Option<String> {
    // Where a transition goes matters; the other families only repeat some events.
    let repeats = EVENT_FAMILIES.contains(&list.name.as_str()) && list.name != "TRANSICION";
    let template = list.example.as_deref().filter(|_| !repeats)?;
    let is_told_apart = |word: &Word| list.name == "EVENTO" && vocabulary("TRANSICION").contains(&word.key);
    let with_its_ending = |word: &Word| {
        let bare = template.replace("{}", &word.spelling);
        let example = list.example_of(word).unwrap_or_default();
        format!("{}{}", word.spelling, example.strip_prefix(&bare).unwrap_or_default())
    };
    let living = list.words.iter().filter(|word| word.state == State::Alive && !is_told_apart(word));
    let mut items: Vec<String> = living.map(with_its_ending).collect();
    let (_, before) = items.split_last_mut()?;
    before.iter_mut().for_each(|item| item.push(','));
    let line = template.replace("{}", "___").replace('\n', " ⏎ ");
    let head = format!("{line}  ({}):", noun(list, locale));
    Some(wrapped("", std::iter::once(&head).chain(&items).map(String::as_str)))
}

/// Fills lines with items that are never broken, and indents all but the first.
fn wrapped<'a>(opening: &str, items: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut line) = (String::new(), opening.to_owned());
    for item in items {
        if line.chars().count() + item.chars().count() > WIDTH {
            text += &format!("{}\n", line.trim_end());
            line = " ".repeat(if opening.is_empty() { 4 } else { opening.len() });
        }
        line += &format!("{item} ");
    }
    format!("{text}{}\n", line.trim_end())
}
