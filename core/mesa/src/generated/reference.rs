//! The reference page: every line, keyword, closed word and diagnostic code.

use retablo_base::Locale::English;

use crate::spec::{self, State, Vocabulary, vocabularies};
use crate::syntax::Place;
use crate::syntax::grammar::grammar;

const OPENING: &str = "\
# `.mesa` reference

Generated from `spec/mesa/`; do not edit. `retablo explain WORD` prints any entry, in Spanish or
with `--lang en`. [The manual](../mesa.md) says what retablo does with a pliego. The word lists are
those of the Tórculo standard, by José Luis Saorín Ferrer (CC BY 4.0).

The glosses are retablo's own, and were written by a model. Most describe the finished film, of
which [the animatic](../mesa-animatic.md) draws only a part.
";

pub(super) fn page() -> String {
    [OPENING.to_owned(), lines(), keywords(), lists(), codes()].join("\n")
}

/// An example in a table's cell.
fn cell(example: &str) -> String {
    let lines: Vec<String> = example.lines().filter(|line| !line.is_empty()).map(|line| format!("`{line}`")).collect();
    lines.join("<br>")
}

fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

fn table(heads: &[&str], rows: impl Iterator<Item = String>) -> String {
    format!("{}|{}\n{}", row(heads), "---|".repeat(heads.len()), rows.collect::<String>())
}

fn lines() -> String {
    let groups = [
        (Place::Any, "Structure"),
        (Place::Preamble, "In the preamble"),
        (Place::Scene, "In the preamble, a chapter or a scene"),
        (Place::Unit, "In the preamble, a chapter, a scene, or one clip"),
        (Place::Clip, "In a clip"),
    ];
    let group = |(place, title): (Place, &str)| {
        let goes_here =
            |kind| grammar().forms().find(|form| form.kind == kind).map_or(Place::Any, |form| form.place) == place;
        let entries = spec::lines().iter().filter(|(kind, _)| goes_here(**kind));
        let rows =
            entries.map(|(_, line)| row(&[line.title.get(English), line.about.get(English), &cell(&line.example)]));
        format!("\n### {title}\n\n{}", table(&["Line", "What it does", "Example"], rows))
    };
    format!("## Lines\n{}", groups.map(group).concat())
}

fn keywords() -> String {
    let rows = spec::keywords().iter().map(|(word, entry)| {
        row(&[&cell(word), &spec::keyword_names(word).join(", "), entry.about.get(English), &cell(&entry.example)])
    });
    format!("## Keywords within lines\n\n{}", table(&["Keyword", "In English", "What it does", "Example"], rows))
}

fn lists() -> String {
    let list = |list: &Vocabulary| {
        let word = |word: &spec::Word| {
            let note = match (word.state, &word.to) {
                (State::Reserved, _) => " (reserved)".to_owned(),
                (State::Draft, _) => " (in development)".to_owned(),
                (State::Alive, Some(to)) => format!(" → `{to}`"),
                (State::Alive, None) => String::new(),
            };
            let gloss = list.gloss(word).expect("every word has a gloss");
            row(&[&format!("`{}`{note}", word.spelling), &gloss.english.join(", "), gloss.get(English)])
        };
        let words = table(&["Word", "In English", "What it does"], list.words.iter().map(word));
        let order = if list.ordered { " The words are in order." } else { "" };
        let example = list.example_of(&list.words[0]).map(|example| format!("Example: {}\n\n", cell(&example)));
        let (name, title, about) = (&list.name, list.title.get(English), list.about.get(English));
        format!("\n### {name}: {title}\n\n{about}{order}\n\n{}{words}", example.unwrap_or_default())
    };
    let group = |appendix| vocabularies().iter().filter(|list| list.appendix == appendix).map(list).collect::<String>();
    format!("## The vocabularies of Appendix A\n{}\n## Other closed lists\n{}", group(true), group(false))
}

fn codes() -> String {
    let example = |example: &Option<String>| example.as_deref().map(cell).unwrap_or_default();
    let rows = spec::codes()
        .iter()
        .map(|(name, code)| row(&[name, code.about.get(English), &example(&code.wrong), &example(&code.right)]));
    format!(
        "## Diagnostic codes\n\nAn `E` is an error and a `W` a warning.\n\n{}",
        table(&["Code", "Meaning", "Raised by", "Mended"], rows)
    )
}
