//! Reads the pieces of a Python bestiary from its syntax tree. Nothing in it is ever run (§20).

use retablo_base::{TextSize, offset};
use serde_json::{Map, Value};
use tree_sitter::{Node, Parser};

use crate::text::nfc;

/// A card holds lists inside tables, and nothing deeper matters.
const CARD_DEPTH: usize = 4;

pub struct Module {
    pub functions: Vec<Function>,
    pub first_error: Option<TextSize>,
}

/// A top-level `def` whose name does not start with `_`.
pub struct Function {
    pub name: String,
    pub signature: Signature,
    /// The literals set on it, by the card's keys. Whatever is computed reads as null, and a card
    /// that is computed as a whole has null poses and actions.
    pub card: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<String>,
    /// How many arguments it takes by position. `None` is any number.
    pub positional: Option<usize>,
    /// It has `**kwargs`.
    pub takes_any_name: bool,
}

pub fn read(text: &str) -> Module {
    let mut parser = Parser::new();
    let tree = parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok().and_then(|()| parser.parse(text, None));
    let Some(tree) = tree else { return Module { functions: Vec::new(), first_error: Some(offset(0)) } };
    let reader = Reader { text };
    let mut functions: Vec<Function> = Vec::new();
    let mut by_name = rustc_hash::FxHashMap::default();
    for statement in children(tree.root_node()) {
        let definition = statement.child_by_field_name("definition").unwrap_or(statement);
        if let Some(function) = reader.function(definition) {
            by_name.insert(function.name.clone(), functions.len());
            functions.push(function);
        } else if let Some((owner, attribute, value)) = reader.attribute_assignment(statement)
            && let Some(&index) = by_name.get(&owner)
        {
            set_attribute(&mut functions[index].card, attribute, reader.literal(value, CARD_DEPTH));
        }
    }
    Module { functions, first_error: first_error(tree.root_node()) }
}

fn set_attribute(card: &mut Option<Map<String, Value>>, attribute: &str, value: Value) {
    match (attribute.to_lowercase().as_str(), value) {
        ("ficha", Value::Object(keys)) => card.get_or_insert_default().extend(keys),
        ("ficha", _) => card.get_or_insert_default().extend(["poses", "acciones"].map(|key| (key.into(), Value::Null))),
        (key @ ("poses" | "acciones" | "ciclos"), value) => {
            drop(card.get_or_insert_default().insert(key.into(), value))
        }
        _ => {}
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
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
        (!name.starts_with('_')).then_some(Function { name, signature, card: None })
    }

    fn signature(&self, parameters: Node<'_>) -> Signature {
        let mut signature = Signature { positional: Some(0), ..Signature::default() };
        let mut by_name_only = false;
        for parameter in children(parameters) {
            let annotated = parameter.named_child(0).filter(|_| parameter.kind() == "typed_parameter");
            let parameter = parameter.child_by_field_name("name").or(annotated).unwrap_or(parameter);
            match parameter.kind() {
                "list_splat_pattern" => signature.positional = None,
                "dictionary_splat_pattern" => signature.takes_any_name = true,
                "keyword_separator" => by_name_only = true,
                "identifier" => {
                    signature.parameters.push(nfc(self.text(parameter)));
                    signature.positional = signature.positional.map(|count| count + usize::from(!by_name_only));
                }
                _ => {}
            }
        }
        signature
    }

    /// `owner.attribute = value`.
    fn attribute_assignment<'tree>(&self, statement: Node<'tree>) -> Option<(String, &'a str, Node<'tree>)> {
        let assignment = if statement.kind() == "assignment" { statement } else { statement.named_child(0)? };
        let left = assignment.child_by_field_name("left").filter(|left| left.kind() == "attribute")?;
        let owner = nfc(self.text(left.child_by_field_name("object")?));
        Some((owner, self.text(left.child_by_field_name("attribute")?), assignment.child_by_field_name("right")?))
    }

    fn literal(&self, node: Node<'_>, depth: usize) -> Value {
        let Some(deeper) = depth.checked_sub(1) else { return Value::Null };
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
            _ => Value::Null,
        }
    }

    fn string(&self, node: Node<'_>) -> Option<String> {
        match node.kind() {
            "string" | "concatenated_string" => children(node).into_iter().map(|part| self.string(part)).collect(),
            "string_content" => Some(self.text(node).to_owned()),
            "string_start" | "string_end" => Some(String::new()),
            _ => None,
        }
    }
}
