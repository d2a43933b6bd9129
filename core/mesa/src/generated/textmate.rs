//! The TextMate grammar. As in the parser, a line's opening decides which words count in the rest
//! of it, and the last rule takes any other line whole, so that free text never lights up.

use std::collections::{BTreeMap, BTreeSet};

use retablo_base::suggest::fold;
use serde_json::{Map, Value, json};

use crate::syntax::grammar::{Form, Op, grammar};
use crate::syntax::shape::Shape;
use crate::syntax::{Kind, Role};
use crate::text::is_capitals;

const LETTER: &str = r"[\p{L}\p{M}\p{N}_]";
/// Where the next unit line of a row starts.
const COLUMN: &str = r"(?=\s{2,}\p{Lu}{3})";
const VERBS: [&str; 8] = [
    "EVENTO",
    "VERBO_MOV",
    "VERBO_RELACIONAL",
    "VERBO_VIDA",
    "VERBO_SIGNO",
    "ACCION_FICHA",
    "EXPRESION",
    "ORDEN_TRUCA",
];

pub(super) fn document() -> Value {
    let steps = grammar();
    let of_kind = |kind| steps.mark.iter().filter(|form| form.kind == kind).collect::<Vec<_>>();
    let head = |begin: &str, kind| {
        let captures = captures(&["keyword.control", "entity.name.section markup.heading"]);
        json!({ "begin": begin, "beginCaptures": captures, "end": "$", "patterns": inside(&of_kind(kind)) })
    };
    let attribute = r"\s*·\s*(?:tensi|tambor|nº|gigante|plano fijo|tramo|nocturno|diurno)";
    let patterns = json!([
        include("comment"),
        {
            "begin": r"(?i)^\s*(==+\s*FIN\s*=*)\s*$",
            "beginCaptures": captures(&["keyword.control markup.heading"]),
            "end": "(?!)",
            "patterns": [rule(r"^\s*//.*", "comment.line.double-slash"), include("event"), rule(".+", "string.unquoted")],
        },
        {
            "begin": r"(?i)^\s*(#\s*(?!FIN\b)\w+)(.*)$",
            "beginCaptures": captures(&["keyword.control", "entity.name.section"]),
            "end": r"(?i)^\s*(#\s*FIN)\b|^(?=\s*(?:==|--|\*))",
            "endCaptures": captures(&["keyword.control"]),
            "patterns": [
                include("comment"),
                rule(&format!(r"(?i)^\s*{}", any(openers(steps.settings.iter()))), "keyword.other"),
                include("common"),
            ],
        },
        head(&format!(r"^\s*(==+)\s*(.*?)(?=\s*==|{attribute}|\s*$)"), Kind::ChapterHead),
        head(r"^\s*(--+)\s*(.*?)(?=\s*--+\s*$|\s*·\s*\p{Ll}[^·]*$|\s*$)", Kind::SceneHead),
        head(r"^\s*(\*)", Kind::ClipHead),
        { "begin": r"^\s*(?=\S)", "end": "$", "patterns": instructions() },
    ]);
    let mut repository = lists();
    repository.insert("event".into(), head(r"\s*(>)", Kind::Event));
    let comments = [
        rule(r"^\s*//.*", "comment.line.double-slash"),
        rule(r"^\s*(?:\(.*\)\s*$|~.*)", "comment.block.documentation"),
    ];
    repository.insert("comment".into(), json!({ "patterns": comments }));
    let common = [
        rule("«[^»]*»?", "string.quoted.other"),
        rule(r"(?i)\(m[aá]\p{M}?quina\)", "storage.modifier"),
        rule(&format!(r"(?<!{LETTER})[-+]?\d+(?:[.:]\d+)*(?!{LETTER})"), "constant.numeric"),
        rule("==+|--+|>", "keyword.control"),
        rule("[·:,—→=]", "punctuation.separator"),
    ];
    repository.insert("common".into(), json!({ "patterns": common }));
    json!({ "name": "Tórculo", "scopeName": "source.mesa", "fileTypes": ["mesa"], "patterns": patterns, "repository": repository })
}

/// The rules for a line that is no head, in the order of the parser's steps.
fn instructions() -> Vec<Value> {
    let steps = grammar();
    let phrases: Vec<&Form> = steps.phrase.iter().collect();
    let verbs = phrases.iter().flat_map(|form| &form.program).flat_map(|step| match &step.op {
        Op::Words(choice) if VERBS.contains(&choice.vocabulary.name.as_str()) => {
            choice.vocabulary.spellings().collect()
        }
        Op::Keyword(literal) if literal.spelling.len() > 3 && literal.spelling != "máquina" => vec![literal.spelling],
        _ => Vec::new(),
    });
    let speakers = format!(r"({LETTER}+(?:\s*/\s*{LETTER}+)*|[\p{{L}}\p{{M}} ]+?(?=:\s*—))\s*(:)(.*)");
    let mut rules = vec![json!({ "match": r"\s+" }), include("event")];
    rules.extend(opened(&steps.directive, "(?i)", r"(?=\s*(?:\([^)]*\)|cada uno|(?<=por la )\w+)?\s*:)", "$"));
    rules.extend(opened(&steps.prefix, "", "(?=[^:]*:)", ":"));
    rules.push(json!({ "match": speakers, "captures": captures(&["entity.name.type", "punctuation.separator", "string.unquoted"]) }));
    rules.push(rule(r"«[^»]*»(?=\s*$)", "string.quoted.other markup.bold"));
    rules.extend(opened(&steps.keyword, "", "", &format!("$|{COLUMN}")));
    rules.push(rule(r"[\p{Lu}\d¿¡«—][^·]*[.!?…]»?\s*$", "meta.prose"));
    rules.push(json!({ "begin": format!(r"(?=(?:«[^»]*»\s+|\S+\s+){{0,4}}?{})", any(verbs)), "end": "$", "patterns": inside(&phrases) }));
    let action = r"([\p{Lu}\p{M}_]{2,})\s+(\p{Ll}.*)";
    rules.push(json!({ "match": action, "captures": captures(&["variable.other", "entity.name.function"]) }));
    rules.push(rule(".+", "meta.prose"));
    rules
}

/// A rule for each set of keywords that open the same forms.
fn opened(forms: &'static [Form], flags: &str, ahead: &str, end: &str) -> Vec<Value> {
    let mut groups: BTreeMap<Vec<usize>, Vec<&str>> = BTreeMap::new();
    for keyword in openers(forms) {
        let opened = (0..forms.len()).filter(|&index| openers([&forms[index]]).contains(&keyword));
        groups.entry(opened.collect()).or_default().push(keyword);
    }
    let group = |(indices, keywords): (Vec<usize>, Vec<&str>)| {
        let forms: Vec<&Form> = indices.into_iter().map(|index| &forms[index]).collect();
        let begin = format!("{flags}({}){ahead}", any(keywords));
        json!({ "begin": begin, "beginCaptures": captures(&["keyword.control"]), "end": end, "patterns": inside(&forms) })
    };
    groups.into_iter().map(group).collect()
}

/// The rules for what follows the opening of these forms.
fn inside(forms: &[&Form]) -> Vec<Value> {
    let (mut keywords, mut lists, mut rules) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let mut has_names = false;
    for form in forms.iter().filter(|form| form.kind != Kind::Draft || forms.len() == 1) {
        let mut before = None;
        for step in &form.program {
            let free = |opening: &str, reach: &str| {
                let captures = captures(&["punctuation.separator", "string.unquoted"]);
                json!({ "match": format!("({opening})({reach})"), "captures": captures })
            };
            match (&step.op, before) {
                (Op::Keyword(literal), _) if !is_capitals(literal.spelling) && !step.quiet => {
                    keywords.extend([literal.spelling])
                }
                (Op::Words(choice), _) if choice.vocabulary.name != "NOMBRE_SECCION" => {
                    lists.extend([choice.vocabulary.name.as_str()])
                }
                (Op::Slot(_, Shape::Rest), Some(&Op::Mark(mark))) => rules.push(free(mark, ".*")),
                (Op::Slot(_, Shape::Rest), Some(Op::Keyword(_))) if forms.len() == 1 => rules.push(free(r"\G", ".*")),
                (Op::Slot(Role::Path, Shape::Media), _) => {
                    rules.push(free(r"\G\s*:|(?<=de la foto)", r"[^·]*?(?=\s+de\s+\d|·|$)"))
                }
                (Op::Slot(Role::Path | Role::Title, _), Some(Op::Keyword(_))) => {
                    rules.push(free(r"\G", &format!(r"\s+[^«\s].*?(?:$|{COLUMN})")))
                }
                (Op::Slot(Role::Speaker, _), _) => rules.push(rule(r"\G[^:—.]+(?=[:—])", "entity.name.type")),
                (Op::Slot(..), _) => has_names = true,
                _ => {}
            }
            if !matches!(step.op, Op::Commit | Op::Jump(_) | Op::Split(_)) {
                before = Some(&step.op);
            }
        }
    }
    rules.dedup();
    // A word of a vocabulary may start with a keyword, as `de golpe` does, so it goes first.
    let (long, short): (Vec<&str>, Vec<&str>) =
        keywords.into_iter().partition(|keyword| keyword.contains(' ') && keyword.len() > 6);
    let keyword = |words: Vec<&str>| (!words.is_empty()).then(|| rule(&format!("(?i){}", any(words)), "keyword.other"));
    rules.extend(keyword(long));
    let (last, first): (Vec<&str>, Vec<&str>) =
        lists.into_iter().partition(|name| matches!(*name, "PREPOSICION" | "ACCION_FICHA"));
    rules.extend(first.into_iter().chain(last).map(include));
    rules.extend(keyword(short));
    rules.push(include("common"));
    rules.extend(has_names.then(|| rule(&format!("{LETTER}+"), "variable.other")));
    rules
}

fn lists() -> Map<String, Value> {
    let steps = grammar().forms().flat_map(|form| &form.program);
    let list = |step: &'static crate::syntax::grammar::Instruction| {
        let Op::Words(choice) = &step.op else { return None };
        let name = &choice.vocabulary.name;
        let scope = match name.as_str() {
            "PREPOSICION" => "keyword.other",
            name if VERBS.contains(&name) => "entity.name.function",
            _ => "constant.language",
        };
        Some((name.clone(), rule(&format!("(?i){}", any(choice.vocabulary.spellings())), scope)))
    };
    steps.filter_map(list).collect()
}

fn openers(forms: impl IntoIterator<Item = &'static Form>) -> Vec<&'static str> {
    forms.into_iter().flat_map(Form::openers).map(|literal| literal.spelling).collect()
}

/// Any of some words, whole, the longest first, with their accents or without.
fn any<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<&str> = words.into_iter().collect::<BTreeSet<_>>().into_iter().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let letter = |c: char| {
        let plain = if c.is_uppercase() { fold(&c.to_string()).to_uppercase() } else { fold(&c.to_string()) };
        match c {
            ' ' | '_' => "[ _]".to_owned(),
            _ if plain != c.to_string() => format!(r"[{c}{plain}]\p{{M}}?"),
            _ => plain,
        }
    };
    let word = |word: &&str| {
        let contracts = word.ends_with(" a") || word.ends_with(" de") || matches!(*word, "a" | "de");
        word.chars().map(letter).collect::<String>() + if contracts { "l?" } else { "" }
    };
    format!("(?<!{LETTER})(?:{})(?!{LETTER})", words.iter().map(word).collect::<Vec<_>>().join("|"))
}

fn scoped(scopes: &str) -> String {
    scopes.split(' ').map(|scope| format!("{scope}.mesa")).collect::<Vec<_>>().join(" ")
}

fn rule(pattern: &str, scope: &str) -> Value {
    json!({ "match": pattern, "name": scoped(scope) })
}

fn captures(scopes: &[&str]) -> Value {
    let capture = |(index, scope): (usize, &&str)| ((index + 1).to_string(), json!({ "name": scoped(scope) }));
    Value::Object(scopes.iter().enumerate().map(capture).collect())
}

fn include(name: &str) -> Value {
    json!({ "include": format!("#{name}") })
}
