//! The terminal's and HTML's forms of a text.

use retablo_base::TokenClass;
use retablo_highlight::{ansi, html};

use crate::grammar;

#[test]
fn html_keeps_an_authors_markup_as_text() {
    assert_eq!(
        html::coloured(grammar("mesa"), "di: <b a='1'>\"tú\" & yo</b>\n> dura 2"),
        "<span class=\"hl-keyword\">di</span>: \
         <span class=\"hl-string\">&lt;b a=&#39;1&#39;&gt;&quot;tú&quot; &amp; yo&lt;/b&gt;</span>\n\
         &gt; <span class=\"hl-function\">dura</span> <span class=\"hl-number\">2</span>"
    );
    for language in ["ips", "motion", "mesa"] {
        let html = html::coloured(grammar(language), "</pre><script>alert(1)</script>");
        assert!(!html.replace("<span class=", "").replace("</span>", "").contains('<'), "{html}");
    }
}

#[test]
fn the_stylesheet_names_the_classes_that_are_written() {
    let html = html::coloured(grammar("mesa"), "== A ==\n// b\n* r1 tesis\npython: gato x=1\ndi: c\n> dura 2");
    let classes: Vec<&str> = html.split('"').skip(1).step_by(2).filter(|&class| class != "hl-operator").collect();
    assert_eq!(classes.len(), 12);
    for class in classes {
        assert!(html::STYLESHEET.contains(&format!(".{class}")), "{class}");
    }
}

#[test]
fn a_terminal_gets_the_same_text_between_its_colours() {
    assert_eq!(ansi::coloured(grammar("mesa"), "  ANA gira\r\n\n"), "  \x1b[1mANA\x1b[0m \x1b[94mgira\x1b[0m\r\n\n");
}

#[test]
fn an_excerpt_of_a_prop_is_read_where_it_would_stand() {
    let first = |text: &'static str| {
        let span = grammar("ips").excerpt_spans(text).remove(0);
        (&text[span.range], span.class)
    };
    assert_eq!(first("asset A {}"), ("asset", TokenClass::Keyword));
    assert_eq!(first("output circle light"), ("output", TokenClass::Keyword));
    assert_eq!(first("oval(8, 8, 6, 4, #fff)"), ("oval", TokenClass::Function));
    assert_eq!(first("oval(x: f32, y: f32)"), ("oval", TokenClass::Function));
    assert_eq!(first("1 to 3"), ("1", TokenClass::Number));
}

#[test]
fn a_huge_text_is_left_plain() {
    let text = "di: hola\n".repeat(200_000);
    assert_eq!(ansi::coloured(grammar("mesa"), &text), text);
}
