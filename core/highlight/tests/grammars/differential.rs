//! Every valid text parses with no error node, and nearly every token has the class that the
//! language's own parser gives it. `--nocapture` shows the share and the commonest mismatches.

use std::collections::BTreeMap;
use std::path::Path;

use retablo_base::{Language, TokenClass};
use retablo_highlight::Span;
use tree_sitter::Node;
use unicode_normalization::UnicodeNormalization;

use crate::samples::{self, Sample};
use crate::{grammar, parse};

const LEAST_SHARE: f64 = 0.95;
const MISMATCHES_SHOWN: usize = 20;

macro_rules! differential {
    ($name:ident, $language:expr) => {
        mod $name {
            #[test]
            fn agrees_on_our_own_texts() {
                super::compare(&$language, &crate::samples::own(&$language));
            }

            #[test]
            #[ignore = "needs the outside corpora, in the folder that CORPUS names"]
            fn agrees_on_the_corpora() {
                super::compare(&$language, &super::corpora(&$language));
            }
        }
    };
}

differential!(ips, retablo_ips::Ips);
differential!(motion, retablo_motion::Motion);
differential!(mesa, retablo_mesa::Mesa);

fn corpora(language: &dyn Language) -> Vec<Sample> {
    let folder = std::env::var_os("CORPUS").expect("CORPUS names no folder");
    samples::in_folder(language, Path::new(&folder))
}

fn compare(language: &dyn Language, samples: &[Sample]) {
    let id = language.id();
    let mut faults = Vec::new();
    let mut mismatches: BTreeMap<(TokenClass, Option<TokenClass>), Vec<&str>> = BTreeMap::new();
    for Sample { name, text, tokens } in samples {
        let spans = grammar(id).spans(text);
        for token in tokens {
            let found = class_over(&spans, text, token.range.into());
            if found != Some(token.class) {
                mismatches.entry((token.class, found)).or_default().push(&text[token.range]);
            }
        }
        let windows = format!("\u{feff}{}", text.replace('\n', " \t\r\n"));
        for (form, text) in [("as it is", text), ("from Windows", &windows), ("decomposed", &text.nfd().collect())] {
            if let Some(node) = first_error(parse(id, text, None).root_node()) {
                let line = text.lines().nth(node.start_position().row).unwrap_or_default();
                faults.push(format!("{name}, {form}: an error node in {line:?}"));
                break;
            }
        }
        let classes = |spans: &[Span]| spans.iter().map(|span| span.class).collect::<Vec<_>>();
        if classes(&grammar(id).spans(&windows)) != classes(&spans) {
            faults.push(format!("{name} has other colours with a byte order mark, CRLF and trailing spaces"));
        }
    }
    let total: usize = samples.iter().map(|sample| sample.tokens.len()).sum();
    let share = 1.0 - mismatches.values().map(Vec::len).sum::<usize>() as f64 / total as f64;
    let mut report =
        format!(".{id}: {:.2}% of {total} tokens agree, in {} valid texts\n", share * 100.0, samples.len());
    let mut mismatches: Vec<_> = mismatches.into_iter().collect();
    mismatches.sort_by_key(|(_, texts)| std::cmp::Reverse(texts.len()));
    for ((wanted, found), texts) in mismatches.iter().take(MISMATCHES_SHOWN) {
        let found = found.map_or("nothing".to_owned(), |class| format!("{class:?}"));
        report += &format!("{:6} {wanted:?} taken for {found}: {}\n", texts.len(), commonest(texts));
    }
    println!("{report}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(total > 0 && share >= LEAST_SHARE, "too few tokens agree");
}

/// The class that all of a token has, white space aside.
fn class_over(spans: &[Span], text: &str, range: std::ops::Range<usize>) -> Option<TokenClass> {
    let class_at = |at: usize| {
        let span = spans.get(spans.partition_point(|span| span.range.end <= at));
        span.filter(|span| span.range.start <= at).map(|span| span.class)
    };
    let written = text[range.clone()].char_indices().filter(|(_, c)| !c.is_whitespace());
    let mut classes = written.map(|(at, _)| class_at(range.start + at));
    let first = classes.next()?;
    first.filter(|_| classes.all(|class| class == first))
}

fn first_error(node: Node<'_>) -> Option<Node<'_>> {
    let inner = || node.children(&mut node.walk()).find_map(first_error);
    node.has_error().then(|| inner().unwrap_or(node))
}

fn commonest(texts: &[&str]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    texts.iter().for_each(|text| *counts.entry(text).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().take(8).map(|(text, count)| format!("`{text:.50}` ×{count}")).collect::<Vec<_>>().join(", ")
}
