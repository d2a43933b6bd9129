//! The files that are generated from `spec/mesa/`. `UPDATE_EXPECT=1 cargo test` refreshes them.

mod reference;
mod textmate;
mod tree_sitter;

use expect_test::expect_file;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn the_reference_page_is_fresh() {
    expect_file![format!("{ROOT}/docs/reference/mesa.md")].assert_eq(&reference::page());
}

#[test]
fn the_textmate_grammar_is_fresh() {
    let grammar = format!("{:#}\n", textmate::document());
    expect_file![format!("{ROOT}/vscode-extension/syntaxes/mesa.tmLanguage.json")].assert_eq(&grammar);
}
