//! M006: the only time is the scene's.
//!
//! WGSL has no clock, so a materia can only ask for one: by a name that nothing declares, or by a
//! uniform that some host would fill. What an author works out and calls `reloj` is theirs.

use std::collections::HashSet;

use retablo_base::{Diagnostic, suggest};

use super::codes;
use crate::syntax::{Item, Token};

const CLOCKS: [&str; 10] =
    ["clock", "reloj", "now", "ahora", "date", "timestamp", "realtime", "systime", "epoch", "performance"];
const TIMES: [&str; 3] = ["time", "tiempo", "hora"];
/// What makes a time a clock's. Shadertoy's is `iTime`.
const OUTSIDE: [&str; 8] = ["system", "sistema", "wall", "real", "unix", "current", "get", "i"];

pub fn check(tokens: &[Token<'_>], items: &[Item<'_>]) -> Vec<Diagnostic> {
    let mut found = given_from_outside(items);
    found.retain(|token| is_clock(token.text));
    let declares = |pair: &[Token<'_>]| matches!(pair[0].text, "let" | "var" | "const" | "fn" | "struct" | "alias");
    let mut declared: HashSet<&str> =
        tokens.windows(2).filter(|pair| declares(pair)).map(|pair| pair[1].text).collect();
    declared.extend(typed_names(tokens).chain(items.iter().filter_map(|item| item.name())).map(|token| token.text));
    let is_unknown = |token: &&Token<'_>| token.is_name() && !declared.contains(token.text);
    found.extend(tokens.iter().filter(is_unknown).filter(|token| token.text == "time" || is_clock(token.text)));
    // `Date.now` is one clock.
    found.dedup_by(|next, first| next.start == first.end() + 1);
    let fault = |token: &Token<'_>| {
        Diagnostic::error(codes::CLOCK, token.range(), format!("`{}` reads a clock", token.text)).with_help(
            "use the scene's time, `plano.tiempo` or `plano.fotograma`, so that every run gives the same pixels",
        )
    };
    found.iter().map(fault).collect()
}

/// The names of the materia's own overrides and of the buffers that it only reads, and of their members.
fn given_from_outside<'a>(items: &[Item<'a>]) -> Vec<Token<'a>> {
    let is_given = |item: &&Item<'_>| match item.keyword() {
        Some("var") => (item.has("uniform") || item.has("storage")) && !item.has("read_write") && !item.has("Plano"),
        keyword => keyword == Some("override"),
    };
    let given: Vec<&Item<'a>> = items.iter().filter(is_given).collect();
    let is_their_type = |item: &&Item<'_>| {
        item.keyword() == Some("struct") && item.name().is_some_and(|name| given.iter().any(|one| one.has(name.text)))
    };
    let members = items.iter().filter(is_their_type).flat_map(|item| typed_names(item.0));
    given.iter().filter_map(|item| item.name()).chain(members).collect()
}

fn typed_names<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    tokens.windows(2).filter(|pair| pair[1].text == ":").map(|pair| pair[0])
}

fn is_clock(name: &str) -> bool {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some('_').into_iter().chain([letter]));
    }
    let spaced = suggest::fold(&spaced);
    let has = |words: &[&str]| spaced.split('_').any(|word| words.contains(&word));
    has(&CLOCKS) || (has(&TIMES) && has(&OUTSIDE))
}
