//! The three grammars, and the class that each gives to the parts of a text.

use std::ops::Range;
use std::sync::OnceLock;

use retablo_base::TokenClass;
use tree_sitter::{Language, Node, Parser};
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};
use tree_sitter_language::LanguageFn;

/// In bytes. A longer text is left plain, since parsing it would keep its reader waiting.
const LONGEST_TEXT: usize = 1 << 20;

/// In bytes. A longer text is taken for a whole file.
const LONGEST_EXCERPT: usize = 2000;

/// What may stand before and after an excerpt of a prop: a declaration, a statement, a signature or a value.
const IPS_SURROUNDINGS: [(&str, &str); 4] = [
    ("asset A {\n", "\n}"),
    ("asset A { draw {\n", "\n} }"),
    ("asset A {\n", " {} }"),
    ("asset A { draw { a = ", "\n} }"),
];

/// A capture also takes the class of a name that it extends, as `function.builtin` does.
const CAPTURES: [(&str, TokenClass); 14] = [
    ("comment", TokenClass::Comment),
    ("keyword", TokenClass::Keyword),
    ("operator", TokenClass::Operator),
    ("number", TokenClass::Number),
    ("string", TokenClass::String),
    ("constant.builtin", TokenClass::Word),
    ("type", TokenClass::Type),
    ("function", TokenClass::Function),
    ("variable.parameter", TokenClass::Parameter),
    ("variable", TokenClass::Variable),
    ("constant", TokenClass::Constant),
    ("property", TokenClass::Member),
    ("label", TokenClass::Name),
    ("title", TokenClass::Heading),
];

pub struct Grammar {
    name: &'static str,
    parser: LanguageFn,
    highlights: &'static str,
    locals: &'static str,
    surroundings: &'static [(&'static str, &'static str)],
    configuration: OnceLock<HighlightConfiguration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// In bytes.
    pub range: Range<usize>,
    pub class: TokenClass,
}

macro_rules! query {
    ($language:literal, $name:literal) => {
        include_str!(concat!("../../../grammars/", $language, "/queries/", $name, ".scm"))
    };
}

static GRAMMARS: [Grammar; 3] = [
    Grammar::new("ips", parsers::IPS, query!("ips", "highlights"), query!("ips", "locals"), &IPS_SURROUNDINGS),
    Grammar::new("motion", parsers::MOTION, query!("motion", "highlights"), query!("motion", "locals"), &[]),
    Grammar::new("mesa", parsers::MESA, query!("mesa", "highlights"), "", &[]),
];

#[expect(unsafe_code, reason = "the parsers are C")]
mod parsers {
    use tree_sitter_language::LanguageFn;

    unsafe extern "C" {
        fn tree_sitter_ips() -> *const ();
        fn tree_sitter_motion() -> *const ();
        fn tree_sitter_mesa() -> *const ();
    }

    // SAFETY: each is the function that tree-sitter generated for its grammar, which `build.rs` links.
    pub const IPS: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_ips) };
    pub const MOTION: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_motion) };
    pub const MESA: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_mesa) };
}

impl Grammar {
    const fn new(
        name: &'static str,
        parser: LanguageFn,
        highlights: &'static str,
        locals: &'static str,
        surroundings: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { name, parser, highlights, locals, surroundings, configuration: OnceLock::new() }
    }

    /// From a language id.
    pub fn named(name: &str) -> Option<&'static Self> {
        GRAMMARS.iter().find(|grammar| grammar.name == name)
    }

    pub fn language(&self) -> Language {
        self.parser.into()
    }

    /// In the order of the text, none overlapping and none empty.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        if text.len() > LONGEST_TEXT {
            return Vec::new();
        }
        let configuration = self.configuration();
        let mut highlighter = Highlighter::new();
        let events = highlighter.highlight(configuration, text.as_bytes(), None, None, |_| None);
        let (mut spans, mut open) = (Vec::new(), Vec::new());
        for event in events.into_iter().flatten().map_while(Result::ok) {
            match event {
                HighlightEvent::HighlightStart(capture) => open.push(class_of(configuration.names()[capture.0])),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    let class = open.iter().rev().find_map(|class| *class);
                    let is_whole = start < end && text.is_char_boundary(start) && text.is_char_boundary(end);
                    spans.extend(class.filter(|_| is_whole).map(|class| Span { range: start..end, class }));
                }
            }
        }
        spans
    }

    /// As [`Self::spans`], for a text that may be only some lines out of a file, as an example is.
    pub fn excerpt_spans(&self, text: &str) -> Vec<Span> {
        if self.surroundings.is_empty() || text.len() > LONGEST_EXCERPT {
            return self.spans(text);
        }
        let mut parser = Parser::new();
        parser.set_language(&self.language()).expect("the committed parsers fit this tree-sitter");
        let mut unread = |whole: &str| parser.parse(whole, None).map_or(usize::MAX, |tree| unread(tree.root_node()));
        let wholes = self.surroundings.iter().map(|(before, after)| (before.len(), format!("{before}{text}{after}")));
        let wholes = std::iter::once((0, text.to_owned())).chain(wholes);
        let (start, whole) = wholes.min_by_key(|(_, whole)| unread(whole)).unwrap_or_default();
        let inside = |at: usize| at.saturating_sub(start).min(text.len());
        let moved = |Span { range, class }| Span { range: inside(range.start)..inside(range.end), class };
        self.spans(&whole).into_iter().map(moved).filter(|span| !span.range.is_empty()).collect()
    }

    /// All of a file or an excerpt in order, each piece with its class if it has one.
    pub(crate) fn pieces<'a>(&self, text: &'a str) -> Vec<(&'a str, Option<TokenClass>)> {
        let (mut pieces, mut at) = (Vec::new(), 0);
        for Span { range, class } in self.excerpt_spans(text) {
            pieces.extend([(&text[at..range.start], None), (&text[range.clone()], Some(class))]);
            at = range.end;
        }
        pieces.push((&text[at..], None));
        pieces
    }

    fn configuration(&self) -> &HighlightConfiguration {
        self.configuration.get_or_init(|| {
            let mut configuration =
                HighlightConfiguration::new(self.language(), self.name, self.highlights, "", self.locals)
                    .expect("the committed queries fit their grammar");
            let names: Vec<String> = configuration.names().iter().map(|&name| name.to_owned()).collect();
            configuration.configure(&names);
            configuration
        })
    }
}

/// How much a parse could not read: the bytes of its errors, and one for each thing that is missing.
fn unread(node: Node<'_>) -> usize {
    match node {
        _ if !node.has_error() => 0,
        _ if node.is_error() => node.byte_range().len() + 1,
        _ => node.children(&mut node.walk()).map(unread).sum::<usize>().max(1),
    }
}

/// The class of a capture of `highlights.scm`. Punctuation has none.
pub fn class_of(capture: &str) -> Option<TokenClass> {
    let fits = |name: &str| capture.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    CAPTURES.iter().find(|(name, _)| fits(name)).map(|&(_, class)| class)
}
