//! Where a bestiary's file writes each piece, its parameters and its actions. Only an editor asks, so
//! the pieces themselves hold no offsets and an edit that only moves them checks nothing again.

use retablo_base::{Db, File, TextRange, range};
use toml::de::{DeTable, DeValue};
use tree_sitter::Node;

use super::cards::{BestiaryPiece, read_bestiary};
use super::declarations::bestiary;
use super::props;
use super::python::{self, assignment, children};
use super::vetting::Format;
use crate::syntax::token::unquoted;
use crate::text::normalize;

/// Normalized words, each with its place.
type Words = Vec<(String, TextRange)>;

/// `name` and `whole` are empty for a TOML card or a prop, which is all of its file.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Places {
    pub name: TextRange,
    pub whole: TextRange,
    pub parameters: Words,
    /// The keys of its card's tables, then its other strings.
    pub words: Words,
    /// The normalized name of its `def`, and the `nombre` of its card.
    keys: Vec<String>,
}

/// Where a piece that `pliego` can see is written. `None` for a `MARIONETA`.
pub fn places_of<'db>(db: &'db dyn Db, pliego: File, piece: &BestiaryPiece) -> Option<(File, &'db Places)> {
    let defines = |file: &&File| read_bestiary(db, **file).pieces.iter().any(|own| **own == *piece);
    let (file, key) = (*bestiary(db, pliego).files.iter().rfind(defines)?, normalize(&piece.drawing.name));
    let all = places(db, file);
    let found = all.iter().rfind(|places| places.keys.first().is_none_or(|own| *own == key));
    Some((file, found.or_else(|| all.iter().rfind(|places| places.keys.contains(&key)))?))
}

#[salsa::tracked]
fn places(db: &dyn Db, file: File) -> Vec<Places> {
    if props::is_prop(file.path(db)) {
        let (text, outline) = (file.text(db), props::outline(file.text(db)));
        let parameters = outline.inputs.iter().map(|(name, _)| (normalize(&text[*name]), *name)).collect();
        return vec![Places { parameters, ..Places::default() }];
    }
    if Format::of(file.path(db)) == Some(Format::Toml) {
        vec![of_card(file.text(db))]
    } else {
        of_module(file.text(db))
    }
}

fn of_card(text: &str) -> Places {
    let card = DeTable::parse_recoverable(text).0;
    let mut spans = Vec::new();
    for list in ["acciones", "ciclos", "poses"] {
        match card.get_ref().iter().find(|(key, _)| key.get_ref() == list).map(|(_, value)| value.get_ref()) {
            Some(DeValue::Table(table)) => spans.extend(table.keys().map(|key| key.span())),
            Some(DeValue::Array(items)) => spans.extend(items.iter().map(|item| item.span())),
            _ => {}
        }
    }
    let sound = spans.into_iter().filter(|span| text.get(span.clone()).is_some());
    let words = sound.map(|span| unquoted(text, range(span.start, span.end))).map(|at| (normalize(&text[at]), at));
    Places { words: words.collect(), ..Places::default() }
}

fn of_module(text: &str) -> Vec<Places> {
    let Some(tree) = python::parse(text) else { return Vec::new() };
    let (mut all, mut constants) = (Vec::<Places>::new(), Vec::new());
    for statement in children(tree.root_node()) {
        let definition = statement.child_by_field_name("definition").unwrap_or(statement);
        if definition.kind() == "function_definition" {
            all.extend(of_function(text, definition));
        } else if let Some((target, value)) = assignment(statement).filter(|(target, _)| target.kind() == "identifier")
        {
            constants.push((word(text, target).0, value));
        } else {
            let owner =
                normalize(text.get(statement.byte_range()).and_then(|code| code.split('.').next()).unwrap_or(""));
            if let Some(places) = all.iter_mut().rfind(|places| places.keys[0] == owner) {
                places.read_card(text, statement, &constants);
            }
        }
    }
    all
}

fn of_function(text: &str, function: Node<'_>) -> Option<Places> {
    let (key, name) = word(text, function.child_by_field_name("name")?);
    let parameters = children(function.child_by_field_name("parameters")?).into_iter();
    let parameters = parameters.map(|parameter| word(text, parameter.named_child(0).unwrap_or(parameter))).collect();
    let whole = range(function.start_byte(), function.end_byte());
    Some(Places { name, whole, parameters, words: Vec::new(), keys: vec![key] })
}

impl Places {
    fn read_card<'a>(&mut self, text: &str, statement: Node<'a>, constants: &[(String, Node<'a>)]) {
        let (mut pending, mut unread, mut others) = (vec![statement], constants.to_vec(), Vec::new());
        let content = |node: Node<'_>| {
            children(node).into_iter().find(|part| part.kind() == "string_content").map(|part| word(text, part))
        };
        while let Some(node) = pending.pop() {
            match node.kind() {
                "string" => others.extend(content(node)),
                "identifier" => {
                    let name = word(text, node).0;
                    let constant = unread.iter().rposition(|(constant, _)| *constant == name);
                    pending.extend(constant.map(|index| unread.remove(index).1));
                }
                "pair" | "keyword_argument" => {
                    let key = node.named_child(0).map(|key| content(key).unwrap_or_else(|| word(text, key)));
                    let value = node.child_by_field_name("value");
                    if key.as_ref().is_some_and(|(key, _)| key == "nombre") {
                        self.keys.extend(value.and_then(content).map(|(name, _)| name));
                    }
                    self.words.extend(key);
                    pending.extend(value);
                }
                _ => pending.extend(children(node).into_iter().rev()),
            }
        }
        self.words.extend(others);
    }
}

fn word(text: &str, node: Node<'_>) -> (String, TextRange) {
    (normalize(text.get(node.byte_range()).unwrap_or_default()), range(node.start_byte(), node.end_byte()))
}
