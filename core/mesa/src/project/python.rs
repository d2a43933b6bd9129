//! Reads the pieces of a Python bestiary from its syntax tree. Nothing in it is ever run (§20).

use std::cell::Cell;

use retablo_base::{TextSize, offset};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use tree_sitter::{Node, Parser, Tree};

use crate::text::{nfc, normalize};

/// A card holds lists inside tables, and nothing deeper matters.
const CARD_DEPTH: usize = 6;
/// How many values of one card are read, since constants can name each other many times over.
const MOST_VALUES: usize = 20_000;
const LISTS: [&str; 3] = ["poses", "acciones", "ciclos"];

#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
    pub strangers: Vec<(String, Stranger)>,
    pub first_error: Option<TextSize>,
}

/// A name of a module that an author may take for a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stranger {
    Class,
    /// From that module.
    Imported(String),
}

/// A top-level `def` whose name does not start with `_`.
pub struct Function {
    pub name: String,
    pub signature: Signature,
    /// The literals set on it, by the card's keys. Whatever is computed reads as null, and a card
    /// that is computed as a whole has null poses and actions.
    pub card: Option<Map<String, Value>>,
    /// The card was read through `dict(…)` or a constant, or later code changes it.
    pub is_inferred: bool,
    pub docstring: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<String>,
    /// For each parameter, its default as the code writes it.
    pub defaults: Vec<Option<String>>,
    /// How many arguments it takes by position. `None` is any number.
    pub positional: Option<usize>,
    /// It has `**kwargs`.
    pub takes_any_name: bool,
}

pub fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok().and_then(|()| parser.parse(text, None))
}

pub fn read(text: &str) -> Module {
    let Some(tree) = parse(text) else { return Module { first_error: Some(offset(0)), ..Module::default() } };
    let mut reader = Reader { text, constants: FxHashMap::default(), infers: Cell::new(false), values: Cell::new(0) };
    let mut module = Module { first_error: first_error(tree.root_node()), ..Module::default() };
    let mut by_name = FxHashMap::default();
    for statement in children(tree.root_node()) {
        let definition = statement.child_by_field_name("definition").unwrap_or(statement);
        module.strangers.extend(reader.strangers(definition));
        if let Some(function) = reader.function(definition) {
            by_name.insert(function.name.clone(), module.functions.len());
            module.functions.push(function);
        } else if let Some((target, value)) = assignment(statement).filter(|(target, _)| target.kind() != "subscript") {
            if target.kind() == "identifier" {
                reader.constants.insert(reader.text(target), value);
            } else if let Some((owner, attribute)) = reader.card_attribute(target)
                && let Some(&index) = by_name.get(&owner)
            {
                let [written, inferred] = [false, true].map(|infers| reader.value(value, infers));
                let function = &mut module.functions[index];
                function.is_inferred |= repertoire(attribute, &written) != repertoire(attribute, &inferred);
                set_attribute(&mut function.card, attribute, inferred);
            }
        } else if !matches!(definition.kind(), "function_definition" | "class_definition") {
            for index in reader.touched_cards(statement).iter().filter_map(|owner| by_name.get(owner)) {
                module.functions[*index].is_inferred = true;
            }
        }
    }
    module
}

/// The two sides of a plain `=`.
pub fn assignment(statement: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let node = if statement.kind() == "expression_statement" { statement.named_child(0)? } else { statement };
    let node = Some(node).filter(|node| node.kind() == "assignment")?;
    Some((node.child_by_field_name("left")?, node.child_by_field_name("right")?))
}

/// What a value says of a piece's poses, actions and cycles: their names, and nothing below them.
fn repertoire(attribute: &str, value: &Value) -> Vec<Value> {
    match value {
        Value::Object(card) if attribute.eq_ignore_ascii_case("ficha") => {
            let lists = card.iter().filter(|(key, _)| LISTS.contains(&normalize(key).as_str()));
            lists.flat_map(|(key, value)| repertoire(key, value)).collect()
        }
        Value::Object(table) => table.keys().map(|key| key.as_str().into()).collect(),
        other => vec![other.clone()],
    }
}

fn set_attribute(card: &mut Option<Map<String, Value>>, attribute: &str, value: Value) {
    match (attribute.to_lowercase().as_str(), value) {
        ("ficha", Value::Object(keys)) => {
            card.get_or_insert_default().extend(keys.into_iter().map(|(key, value)| (normalize(&key), value)))
        }
        ("ficha", _) => card.get_or_insert_default().extend(["poses", "acciones"].map(|key| (key.into(), Value::Null))),
        (key @ ("poses" | "acciones" | "ciclos"), value) => {
            drop(card.get_or_insert_default().insert(key.into(), value))
        }
        _ => {}
    }
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

fn first_error(mut node: Node<'_>) -> Option<TextSize> {
    if !node.has_error() {
        return None;
    }
    while !node.is_error()
        && let Some(child) = node.children(&mut node.walk()).find(Node::has_error)
    {
        node = child;
    }
    Some(offset(node.start_byte()))
}

struct Reader<'a> {
    text: &'a str,
    /// What each top-level name was last set to.
    constants: FxHashMap<&'a str, Node<'a>>,
    /// `dict(…)` and constants are followed in the value at hand, of which so many parts have been read.
    infers: Cell<bool>,
    values: Cell<usize>,
}

impl<'a> Reader<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn function(&self, node: Node<'_>) -> Option<Function> {
        if node.kind() != "function_definition" {
            return None;
        }
        let name = nfc(self.text(node.child_by_field_name("name")?));
        let signature = self.signature(node.child_by_field_name("parameters")?);
        let docstring = self.docstring(node);
        (!name.starts_with('_')).then_some(Function { name, signature, card: None, is_inferred: false, docstring })
    }

    fn docstring(&self, function: Node<'_>) -> Option<String> {
        let first = *children(function.child_by_field_name("body")?).first()?;
        let text = self.string(if first.kind() == "expression_statement" { first.named_child(0)? } else { first })?;
        let paragraph = text.trim().lines().map(str::trim).take_while(|line| !line.is_empty());
        Some(nfc(&paragraph.collect::<Vec<_>>().join(" "))).filter(|text| !text.is_empty())
    }

    fn strangers(&self, statement: Node<'_>) -> Vec<(String, Stranger)> {
        let what = match (statement.kind(), statement.child_by_field_name("module_name")) {
            ("class_definition", _) => Stranger::Class,
            ("import_from_statement", Some(module)) => Stranger::Imported(self.text(module).to_owned()),
            _ => return Vec::new(),
        };
        let name = |name: Node<'_>| nfc(self.text(name.child_by_field_name("alias").unwrap_or(name)));
        statement.children_by_field_name("name", &mut statement.walk()).map(|node| (name(node), what.clone())).collect()
    }

    fn signature(&self, parameters: Node<'_>) -> Signature {
        let mut signature = Signature { positional: Some(0), ..Signature::default() };
        let mut by_name_only = false;
        for parameter in children(parameters) {
            let default = parameter.child_by_field_name("value").map(|value| self.text(value));
            let annotated = parameter.named_child(0).filter(|_| parameter.kind() == "typed_parameter");
            let parameter = parameter.child_by_field_name("name").or(annotated).unwrap_or(parameter);
            match parameter.kind() {
                "list_splat_pattern" => signature.positional = None,
                "dictionary_splat_pattern" => signature.takes_any_name = true,
                "keyword_separator" => by_name_only = true,
                "identifier" => {
                    signature.parameters.push(nfc(self.text(parameter)));
                    signature.defaults.push(default.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")));
                    signature.positional = signature.positional.map(|count| count + usize::from(!by_name_only));
                }
                _ => {}
            }
        }
        signature
    }

    /// `owner.ficha`, `owner.POSES` and the like.
    fn card_attribute(&self, node: Node<'_>) -> Option<(String, &'a str)> {
        let attribute = self.text(node.child_by_field_name("attribute")?);
        let is_card = LISTS.iter().chain(&["ficha"]).any(|key| key.eq_ignore_ascii_case(attribute));
        is_card.then_some((nfc(self.text(node.child_by_field_name("object")?)), attribute))
    }

    /// Whose cards a statement names, and so may change: `f.POSES += […]`, `f.ficha.update(…)`.
    fn touched_cards(&self, statement: Node<'_>) -> Vec<String> {
        let (mut owners, mut pending) = (Vec::new(), vec![statement]);
        while let Some(node) = pending.pop() {
            match self.card_attribute(node) {
                Some((owner, _)) => owners.push(owner),
                None => pending.extend(children(node)),
            }
        }
        owners
    }

    fn value(&self, node: Node<'_>, infers: bool) -> Value {
        self.infers.set(infers);
        self.values.set(0);
        self.literal(node, CARD_DEPTH)
    }

    fn literal(&self, node: Node<'_>, depth: usize) -> Value {
        let has_room = self.values.replace(self.values.get() + 1) < MOST_VALUES;
        let Some(deeper) = depth.checked_sub(1).filter(|_| has_room) else { return Value::Null };
        match node.kind() {
            "string" | "concatenated_string" => self.string(node).map_or(Value::Null, |text| nfc(&text).into()),
            "integer" | "float" => self.text(node).parse::<f64>().map_or(Value::Null, Value::from),
            "list" | "tuple" | "set" => children(node).into_iter().map(|item| self.literal(item, deeper)).collect(),
            "parenthesized_expression" => {
                children(node).first().map_or(Value::Null, |&inner| self.literal(inner, deeper))
            }
            "dictionary" => {
                let pair = |pair: Node<'_>| {
                    let key = nfc(&self.string(pair.child_by_field_name("key")?)?);
                    Some((key, self.literal(pair.child_by_field_name("value")?, deeper)))
                };
                children(node).into_iter().map(pair).collect::<Option<Map<_, _>>>().map_or(Value::Null, Value::Object)
            }
            _ if !self.infers.get() => Value::Null,
            "call" if node.child_by_field_name("function").is_some_and(|name| self.text(name) == "dict") => {
                let pair = |pair: Node<'_>| {
                    let key = nfc(self.text(pair.child_by_field_name("name")?));
                    Some((key, self.literal(pair.child_by_field_name("value")?, deeper)))
                };
                let pairs = node.child_by_field_name("arguments").map(children).unwrap_or_default();
                pairs.into_iter().map(pair).collect::<Option<Map<_, _>>>().map_or(Value::Null, Value::Object)
            }
            "identifier" if let Some(&value) = self.constants.get(self.text(node)) => self.literal(value, deeper),
            _ => Value::Null,
        }
    }

    fn string(&self, node: Node<'_>) -> Option<String> {
        match node.kind() {
            "string" | "concatenated_string" => children(node).into_iter().map(|part| self.string(part)).collect(),
            "string_content" => {
                let (mut text, mut at) = (String::new(), node.start_byte());
                for escape in children(node).into_iter().filter(|child| child.kind() == "escape_sequence") {
                    text += self.text.get(at..escape.start_byte())?;
                    text.extend(unescape(self.text(escape)));
                    at = escape.end_byte();
                }
                Some(text + self.text.get(at..node.end_byte())?)
            }
            "string_start" | "string_end" => Some(String::new()),
            _ => None,
        }
    }
}

/// The character of an escape. Those that only lay text out read as a space.
fn unescape(escape: &str) -> Option<char> {
    let mut letters = escape.chars().skip(1);
    match letters.next()? {
        'x' | 'u' | 'U' => char::from_u32(u32::from_str_radix(&letters.collect::<String>(), 16).ok()?),
        quoted @ ('\\' | '\'' | '"') => Some(quoted),
        '\n' => None,
        _ => Some(' '),
    }
}
