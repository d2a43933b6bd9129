//! Source in colour, for a terminal that wants it.

use std::env;
use std::io::{self, IsTerminal};

use clap::ColorChoice;
use retablo_analysis::LanguageId;
use retablo_base::{Block, Explanation, TokenClass};
use retablo_highlight::{Grammar, ansi};

use super::printable;
use crate::cli::{Failure, print};

pub(super) fn is_wanted(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && !is_declined()
}

fn is_declined() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    is_dumb || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Left to itself, clap colours a dumb terminal too wherever `CI` or `CLICOLOR` is set.
pub fn help_colour() -> ColorChoice {
    if is_declined() { ColorChoice::Never } else { ColorChoice::Auto }
}

/// WGSL has none here.
pub(super) fn grammar(language: LanguageId) -> Option<&'static Grammar> {
    Grammar::named(language.name())
}

/// Source for standard output: printable, and in colour if that is a terminal.
pub fn source(language: LanguageId, text: &str) -> String {
    let text = printable(text);
    match grammar(language).filter(|_| is_wanted(&io::stdout())) {
        Some(grammar) => ansi::coloured(grammar, &text),
        None => text,
    }
}

/// Prints a whole source: to a terminal as [`source`] has it, and to anything else byte for byte.
pub fn print_source(language: LanguageId, text: &str) -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        print(source(language, text.replace("\r\n", "\n").replace('\r', "\n").trim_end()) + "\n")
    } else {
        print(text)
    }
}

/// A heading for standard output.
pub fn heading(text: &str) -> String {
    ansi::painted(&printable(text), is_wanted(&io::stdout()).then_some(TokenClass::Heading))
}

/// An explanation for standard output. One of no language has no source in it.
pub fn explanation(language: Option<LanguageId>, explanation: &Explanation) -> String {
    let Some(language) = language.filter(|_| is_wanted(&io::stdout())) else {
        return printable(&explanation.to_plain());
    };
    let block = |block: &Block| match block {
        Block::Prose(prose) => Block::Prose(printable(prose)),
        Block::Facts(facts) => {
            Block::Facts(facts.iter().map(|(name, prose)| (printable(name), printable(prose))).collect())
        }
        Block::Example(example) => Block::Example(source(language, example)),
    };
    // A word or a code, out of any line, would be coloured as something that it is not.
    let subject = &explanation.subject;
    let is_a_line = grammar(language).is_some_and(|grammar| grammar.excerpt_spans(subject).len() > 1);
    let subject = if is_a_line { source(language, subject) } else { heading(subject) };
    Explanation { subject, blocks: explanation.blocks.iter().map(block).collect() }.to_plain()
}
