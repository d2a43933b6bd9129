//! The scanner of `.mesa`, which reads ahead and keeps state.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retablo_base::TokenClass;
use tree_sitter::{InputEdit, Node, Point};
use unicode_normalization::UnicodeNormalization;

use crate::{ROOT, grammar, parse, samples};

const PIECES: [&str; 36] = [
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "\t",
    "\u{feff}",
    "\u{a0}",
    "\0",
    "==",
    "== FIN",
    "--",
    "*",
    "#TALLER",
    "#REPARTO",
    "#FIN",
    "dentro:",
    "al decir ",
    "mientras:",
    "«",
    "»",
    "\"",
    "·",
    ":",
    "(",
    ")",
    "//",
    ">",
    "_",
    "él",
    "e\u{301}",
    "😀",
    "LUZ dura",
    "REPARTO ANA: rosa",
    "ANA rueda",
];

fn film() -> String {
    fs::read_to_string(format!("{ROOT}/grammars/mesa/test/film.mesa")).unwrap()
}

fn classes(text: &str) -> Vec<TokenClass> {
    grammar("mesa").spans(text).into_iter().map(|span| span.class).collect()
}

fn nodes(node: Node<'_>) -> Vec<(&str, std::ops::Range<usize>)> {
    let children: Vec<Node<'_>> = node.children(&mut node.walk()).collect();
    [(node.kind(), node.byte_range())].into_iter().chain(children.into_iter().flat_map(nodes)).collect()
}

fn point(text: &str, at: usize) -> Point {
    Point::new(text[..at].matches('\n').count(), at - text[..at].rfind('\n').map_or(0, |last| last + 1))
}

#[test]
fn accents_change_no_colour() {
    for sample in samples::own(&retablo_mesa::Mesa) {
        assert_eq!(classes(&sample.text.nfd().collect::<String>()), classes(&sample.text), "{}", sample.name);
    }
    let bare: String = film().nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).collect();
    assert_eq!(classes(&bare), classes(&film()));
}

#[test]
fn a_servilleta_may_start_a_line_as_a_prefix_does() {
    assert_eq!(classes("Llovía.\nbajo la lluvia: nadie\nal decir esto se fue"), [TokenClass::String; 3]);
    assert_eq!(
        classes("Llovía.\nmientras: > temblor"),
        [TokenClass::String, TokenClass::Keyword, TokenClass::Function]
    );
}

#[test]
fn a_line_of_any_length_is_read() {
    let speech = format!("*\ndi: {}\n> dura 2", "palabra ".repeat(20_000));
    let wanted = [TokenClass::Keyword, TokenClass::String, TokenClass::Function, TokenClass::Number];
    assert_eq!(classes(&speech), wanted);
    for piece in PIECES {
        for opening in ["", "FRASES ", "pon: tira «", "> dura ", "== ", "al decir «a» "] {
            let text = format!("*\n{opening}{}\ndi: fin", piece.repeat(1100));
            assert!(!parse("mesa", &text, None).root_node().has_error(), "{opening}{piece:?}");
        }
    }
    for line in ["«a» · ", "al decir «a»: ", "dentro:\n "] {
        assert!(!parse("mesa", &format!("FRASES {0}\n{0}", line.repeat(300)), None).root_node().has_error(), "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edit_leaves_no_error_and_the_tree_of_a_fresh_parse(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, prop::sample::select(&PIECES[..])), 1..8),
    ) {
        let mut text = film();
        let mut tree = parse("mesa", &text, None);
        for (at, removed, piece) in edits {
            let start_byte = text.floor_char_boundary(at.index(text.len() + 1));
            let (old_end_byte, new_end_byte) = (text.floor_char_boundary(start_byte + removed), start_byte + piece.len());
            let (start_position, old_end_position) = (point(&text, start_byte), point(&text, old_end_byte));
            text.replace_range(start_byte..old_end_byte, piece);
            let new_end_position = point(&text, new_end_byte);
            tree.edit(&InputEdit { start_byte, old_end_byte, new_end_byte, start_position, old_end_position, new_end_position });
            tree = parse("mesa", &text, Some(&tree));
            let fresh = parse("mesa", &text, None);
            prop_assert!(!fresh.root_node().has_error(), "{text}");
            prop_assert_eq!(nodes(tree.root_node()), nodes(fresh.root_node()), "{}", text);
        }
    }
}
