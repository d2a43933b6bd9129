//! The TextMate grammar and the reference page, written from the spec. `UPDATE_EXPECT=1` refreshes them.

use expect_test::expect_file;
use serde_json::{Value, json};

use super::{Word, WordKind, builtins, codes, words};
use crate::syntax::TypeSlot;

const NAME: &str = "[A-Za-z_][A-Za-z0-9_]*";
/// Not after a member's dot, though `..` may come before.
const NO_DOT: &str = r"(?<![^.]\.)";

fn any_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<&str> = words.into_iter().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let escape =
        |c: char| if c.is_alphanumeric() || "_<>=!&~%/-".contains(c) { c.to_string() } else { format!("\\{c}") };
    words.iter().map(|word| word.chars().map(escape).collect::<String>()).collect::<Vec<_>>().join("|")
}

fn words_that(is_wanted: impl Fn(&Word) -> bool) -> String {
    any_of(words().filter(|word| is_wanted(word)).map(Word::name))
}

/// One scope for the whole match, or one for each group.
fn rule(pattern: String, scopes: &[&str]) -> Value {
    if let [scope] = scopes {
        return json!({ "match": pattern, "name": format!("{scope}.ips") });
    }
    let captures =
        scopes.iter().zip(1..).map(|(scope, group)| (format!("{group}"), json!({ "name": format!("{scope}.ips") })));
    json!({ "match": pattern, "captures": captures.collect::<serde_json::Map<_, _>>() })
}

fn declaration_rules() -> Vec<Value> {
    let (keyword, ty, number) = ("storage.modifier", "storage.type", "constant.numeric");
    let slot = |slot: TypeSlot| any_of(slot.words().iter().copied());
    vec![
        rule(format!(r"\b(asset)\s+({NAME})"), &[ty, "entity.name.type"]),
        rule(
            format!(r"\b(import)\s+({NAME})\s+(from)\b"),
            &["keyword.control.import", "entity.name.namespace", "keyword.control.import"],
        ),
        rule(r"\b(size)\s+([0-9]+(?:[xX][0-9]+)?)".into(), &[keyword, number]),
        rule(
            r"(?:^|(?<=[{;0-9]))\s*\b(?:origin)(?=\s+(?:-?[0-9(]|[A-Za-z_][A-Za-z0-9_]*\s*[,/*+-]))".into(),
            &[keyword],
        ),
        rule(format!(r"\b(palette)\s+({NAME})(?=\s*=)"), &[keyword, "variable.other.constant"]),
        rule(format!(r"\b(input)\s+({})\b", slot(TypeSlot::Input)), &[keyword, ty]),
        rule(format!(r"\b(output)\s+((?:list\s+)?(?:{}))\b", slot(TypeSlot::Output)), &[keyword, ty]),
        rule(format!(r"\b(const)\s+({})\b", slot(TypeSlot::Constant)), &[keyword, ty]),
        rule(format!(r"{NO_DOT}\bdraw(?=\s*\{{)"), &[keyword]),
        rule(format!(r"\b({NAME})\s*:\s*({})\b(?![.(])", slot(TypeSlot::Value)), &["variable.parameter", ty]),
        rule(format!(r"(->)\s*({})\b", slot(TypeSlot::Value)), &["keyword.operator", ty]),
        rule(format!(r"\b(?:list|sampler|stepper)(?=<)|(?<=<)(?:{})(?=>)", slot(TypeSlot::ListElement)), &[ty]),
    ]
}

fn expression_rules() -> Vec<Value> {
    let reserved = |kind| words_that(|word| word.reserved && word.kind == kind);
    let members = |are_methods| words_that(|word| word.kind == WordKind::Member && word.is_method() == are_methods);
    vec![
        rule(
            format!(r"{NO_DOT}\b(?:{})(?=\s*\()", any_of(builtins().map(|builtin| builtin.name.as_str()))),
            &["support.function"],
        ),
        rule(format!(r"\b(?:{})\b", any_of(super::MODES)), &["support.constant"]),
        rule(format!(r"\b(?:{})\b", reserved(WordKind::Statement)), &["keyword.control"]),
        rule(format!(r"\b(?:{})\b", reserved(WordKind::Random)), &["keyword.control.random"]),
        rule(format!(r"\b(?:{})\b", reserved(WordKind::Declaration)), &["storage.modifier"]),
        rule(format!(r"\b(?:{})\b", reserved(WordKind::Type)), &["storage.type"]),
        rule(format!(r"\b(?:{})\b", reserved(WordKind::Value)), &["constant.language"]),
        rule(format!(r"(?<=[^.]\.)(?:{})(?=\s*\()", members(true)), &["support.function"]),
        rule(format!(r"(?<=[^.]\.)(?:{})\b", members(false)), &["variable.other.property"]),
        rule(format!(r"(?<=[(,])\s*{NAME}(?=\s*=(?!=))"), &["variable.parameter"]),
        rule(r"\bseed\b".into(), &["variable.language"]),
        rule(format!(r"\b{NAME}(?=\s*\()"), &["entity.name.function"]),
        rule(format!(r"\b{NAME}"), &["variable.other"]),
        rule(r"#(?:\h{8}|\h{6}|\h{3,4})\b".into(), &["constant.other.color"]),
        rule(r"\b(?:0[xX]\h+|[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)".into(), &["constant.numeric"]),
        rule(words_that(|word| word.kind == WordKind::Operator), &["keyword.operator"]),
    ]
}

#[test]
fn the_textmate_grammar_is_current() {
    let escape = rule(r#"\\[ntr"\\]"#.into(), &["constant.character.escape"]);
    let text = [
        rule("//.*".into(), &["comment.line.double-slash"]),
        json!({ "begin": r"/\*", "end": r"\*/", "name": "comment.block.ips" }),
        json!({ "begin": "\"", "end": "\"|$", "name": "string.quoted.double.ips", "patterns": [escape] }),
    ];
    let patterns: Vec<Value> = text.into_iter().chain(declaration_rules()).chain(expression_rules()).collect();
    let grammar = json!({ "comment": "Generated from spec/ips by a test of retablo-ips.", "name": "ips", "scopeName": "source.ips", "patterns": patterns });
    expect_file!["../../../../vscode-extension/syntaxes/ips.tmLanguage.json"].assert_eq(&format!("{grammar:#}\n"));
}

fn entry(title: &str, usage: &str, says: &str, example: &str) -> String {
    let usage = if usage == title {
        String::new()
    } else {
        usage.lines().map(|line| format!("`{line}`")).collect::<Vec<_>>().join("\\\n") + "\n\n"
    };
    format!("\n### `{title}`\n\n{usage}{says}\n\n```ips\n{example}\n```\n")
}

#[test]
fn the_reference_page_is_current() {
    let mut page = String::from(
        "# .ips reference\n\nEvery word, builtin and diagnostic code of `.ips` 0.7.1, as hover and `retablo explain` give them.\n\
         This page is generated from `spec/ips`. [The manual](../ips.md) says what retablo does with the language.\n",
    );
    let sections = [
        (WordKind::Declaration, "Declarations"),
        (WordKind::Statement, "Statements"),
        (WordKind::Random, "Ranges and descriptions"),
        (WordKind::Type, "Types"),
        (WordKind::Value, "Values"),
        (WordKind::Operator, "Operators"),
        (WordKind::Member, "Members"),
        (WordKind::Argument, "Arguments of parts and layers"),
        (WordKind::Namespace, "Namespaces"),
    ];
    for (kind, title) in sections {
        page += &format!("\n## {title}\n");
        page.extend(
            words()
                .filter(|word| word.kind == kind)
                .map(|word| entry(&word.word, &word.usage, &word.says, &word.example)),
        );
    }
    for group in builtins().collect::<Vec<_>>().chunk_by(|a, b| a.group == b.group) {
        page += &format!("\n## Builtins: {}\n", group[0].group.to_lowercase());
        page.extend(
            group
                .iter()
                .map(|builtin| entry(&builtin.name, &builtin.explanation().subject, &builtin.says, &builtin.example)),
        );
    }
    page += "\n## Diagnostics\n";
    for code in codes() {
        page += &format!("\n### `{}`\n\n{}. {}\n", code.code, code.title, code.says);
        if let Some((wrong, right)) = code.wrong.as_ref().zip(code.right.as_ref()) {
            page += &format!("\n```ips\n{wrong}\n```\n\nMended:\n\n```ips\n{right}\n```\n");
        }
    }
    expect_file!["../../../../docs/reference/ips.md"].assert_eq(&page);
}
