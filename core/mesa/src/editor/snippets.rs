//! The constructs of `spec/mesa/snippets.toml`, as completions.

use std::sync::LazyLock;

use retablo_base::{Completion, CompletionKind, Explanation, Locale, range};
use serde::Deserialize;

use super::position::Region;
use crate::spec::{Bilingual, State, vocabulary};
use crate::text::{is_letter, is_space, normalize, trim};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Snippet {
    name: String,
    english: String,
    #[serde(rename = "in")]
    regions: Vec<String>,
    about: Bilingual,
    body: String,
}

static SNIPPETS: LazyLock<Vec<Snippet>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Source {
        snippet: Vec<Snippet>,
    }
    toml::from_str::<Source>(include_str!("../../../../spec/mesa/snippets.toml")).expect("snippets.toml").snippet
});

/// Offered on a line that is empty, or has only the start of a snippet's name in lower case: a capital opens prose.
pub(super) fn snippets(
    text: &str,
    row_start: usize,
    cursor: usize,
    region: &Region,
    servilleta: bool,
    locale: Locale,
) -> Vec<Completion> {
    let typed = text[row_start..cursor].trim_start_matches(is_space);
    let (start, rest) = (cursor - typed.len(), text[cursor..].split('\n').next().unwrap_or_default());
    if !trim(rest).is_empty() || !typed.chars().all(|c| is_letter(c) && !c.is_uppercase()) {
        return Vec::new();
    }
    let here = match region {
        _ if trim(&text[..start]).is_empty() && trim(&text[cursor..]).is_empty() => "empty",
        Region::Preamble => "preamble",
        // A head would end the servilleta, and its sentences would no longer be clips.
        Region::Unit | Region::Open if !servilleta => {
            if *region == Region::Unit {
                "unit"
            } else {
                "open"
            }
        }
        Region::Clip if !servilleta => "clip",
        _ => return Vec::new(),
    };
    let key = normalize(typed);
    let offer = |snippet: &Snippet| {
        let names = format!("{} {}", normalize(&snippet.name), snippet.english);
        let words = std::iter::once(0).chain(names.match_indices(' ').map(|(space, _)| space + 1));
        let filter = words.map(|word| &names[word..]).find(|tail| tail.starts_with(&key))?;
        let (plain, with_places) = expand(&snippet.body);
        let completion = Completion::new(format!("{}…", snippet.name), CompletionKind::Keyword, range(start, cursor))
            .with_filter(format!("{typed}{}", &filter[key.len()..]))
            .with_detail(snippet.about.get(locale).replace('`', ""))
            .with_explanation(Explanation::new(&plain).prose(snippet.about.get(locale)));
        Some(completion.with_text(plain).with_snippet(with_places + "$0"))
    };
    SNIPPETS.iter().filter(|snippet| snippet.regions.iter().any(|region| region == here)).filter_map(offer).collect()
}

/// A body with every place at its default, and in LSP's snippet syntax.
fn expand(body: &str) -> (String, String) {
    let mut pieces = body.split("${");
    let opening = pieces.next().unwrap_or_default();
    let (mut plain, mut snippet) = (opening.to_owned(), opening.to_owned());
    for piece in pieces {
        let (place, after) = piece.split_once('}').expect("a closed place");
        let (head, default) = place.split_once(':').expect("a place with a default");
        plain += &format!("{default}{after}");
        snippet += &match head.split_once('@') {
            Some((number, list)) => {
                let others = vocabulary(list)
                    .words
                    .iter()
                    .filter(|word| word.state == State::Alive && word.key != normalize(default));
                let words = [default].into_iter().chain(others.map(|word| word.spelling.as_str()));
                let words: Vec<String> = words.map(|word| word.replace(',', "\\,")).collect();
                format!("${{{number}|{}|}}{after}", words.join(","))
            }
            None => format!("${{{place}}}{after}"),
        };
    }
    (plain, snippet)
}
