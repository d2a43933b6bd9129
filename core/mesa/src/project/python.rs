//! Reads the pieces of a Python bestiary from its syntax tree. Nothing in it is ever run (§20).

use std::cell::{Cell, RefCell};

use retablo_base::{TextRange, TextSize, offset, range};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use tree_sitter::{Node, Parser, Tree};

use super::literal::{Form, Literal, Pair};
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
#[derive(Default)]
pub struct Function {
    pub name: String,
    /// Of its name.
    pub range: TextRange,
    pub signature: Signature,
    /// The literals set on it, by the card's keys. Whatever is computed reads as null, and a card
    /// that is computed as a whole has null poses and actions.
    pub card: Option<Map<String, Value>>,
    /// The card was read through `dict(…)` or a constant, or later code changes it.
    pub is_inferred: bool,
    pub docstring: Option<String>,
    /// All that is set on it, in order, and its parameters' defaults.
    pub attributes: Vec<Pair>,
    pub defaults: Vec<Pair>,
    pub is_decorated: bool,
    /// Other code may give it a card, or change the one that it has.
    pub may_change: bool,
    pub may_return: bool,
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
    let mut reader = Reader::new(text);
    let mut module = Module { first_error: first_error(tree.root_node()), ..Module::default() };
    let mut by_name = FxHashMap::default();
    // The names that loose code handles, and those that it handles along with some card.
    let (mut handled, mut reworked) = (FxHashSet::default(), FxHashSet::default());
    // The constants that each function's card was read through.
    let mut followed = Vec::new();
    for statement in children(tree.root_node()) {
        let definition = statement.child_by_field_name("definition").unwrap_or(statement);
        module.strangers.extend(reader.strangers(definition));
        if let Some(function) = reader.function(definition) {
            by_name.insert(function.name.clone(), module.functions.len());
            module.functions.push(Function { is_decorated: definition != statement, ..function });
        } else if let Some((target, value)) = assignment(statement).filter(|(target, _)| target.kind() != "subscript") {
            if target.kind() == "identifier" {
                reader.constants.insert(reader.text(target), value);
                // `f = with_card(f)`
                handled.extend(by_name.contains_key(reader.text(target)).then(|| reader.text(target)));
            } else if let Some((owner, attribute)) = reader.attribute(target)
                && let Some(&index) = by_name.get(&owner)
            {
                let [written, inferred] = [false, true].map(|infers| reader.value(value, infers));
                followed.extend(reader.followed.take().into_iter().map(|constant| (index, constant)));
                let function = &mut module.functions[index];
                if is_of_card(attribute) {
                    let inferred = inferred.json();
                    function.is_inferred |= repertoire(attribute, &written.json()) != repertoire(attribute, &inferred);
                    set_attribute(&mut function.card, attribute, inferred);
                }
                function.attributes.push(Pair { key: attribute.to_owned(), key_range: span(target), value: inferred });
            }
        } else if !matches!(definition.kind(), "function_definition" | "class_definition") {
            let (names, owners) = (reader.handled(statement), reader.touched_cards(statement));
            reworked.extend(names.iter().copied().filter(|_| !owners.is_empty()));
            handled.extend(names);
            for index in owners.iter().filter_map(|owner| by_name.get(owner)) {
                module.functions[*index].is_inferred = true;
            }
        }
    }
    for function in &mut module.functions {
        let has_card = function.attributes.iter().any(|attribute| attribute.key.eq_ignore_ascii_case("ficha"));
        let name = &text[function.range];
        function.may_change =
            if has_card { reworked.contains(name) } else { function.is_decorated || handled.contains(name) };
    }
    for (index, constant) in followed {
        module.functions[index].may_change |= handled.contains(constant);
    }
    module
}

/// The names that a module's functions and classes call, leaving aside a function that calls itself.
pub fn called(text: &str) -> FxHashSet<String> {
    let mut called = FxHashSet::default();
    let Some(tree) = parse(text) else { return called };
    let name = |node: Node<'_>, field| text.get(node.child_by_field_name(field)?.byte_range());
    for definition in children(tree.root_node()).into_iter().filter(|node| node.kind().ends_with("_definition")) {
        let mut pending = vec![definition];
        while let Some(node) = pending.pop() {
            called.extend(name(node, "function").filter(|&callee| Some(callee) != name(definition, "name")).map(nfc));
            pending.extend(children(node));
        }
    }
    called
}

/// The value that a JSON text holds.
pub fn json_literal(text: &str) -> Option<Literal> {
    let tree = parse(text)?;
    let statement = *children(tree.root_node()).first()?;
    let value = if statement.kind() == "expression_statement" { statement.named_child(0)? } else { statement };
    Some(Reader::new(text).value(value, false))
}

fn span(node: Node<'_>) -> TextRange {
    range(node.start_byte(), node.end_byte())
}

fn is_of_card(attribute: &str) -> bool {
    LISTS.iter().chain(&["ficha"]).any(|key| key.eq_ignore_ascii_case(attribute))
}

/// Whether a body has a `return` with a value, outside the functions that it defines.
fn may_return(body: Node<'_>) -> bool {
    let mut pending = vec![body];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "return_statement" if children(node).iter().any(|value| value.kind() != "none") => return true,
            "block" => pending.extend(children(node)),
            kind if kind.ends_with("_statement") || kind.ends_with("_clause") => pending.extend(children(node)),
            _ => {}
        }
    }
    false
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
    /// The constants that have been followed.
    followed: RefCell<Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let (constants, infers, values, followed) = Default::default();
        Self { text, constants, infers, values, followed }
    }

    fn text(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn function(&self, node: Node<'_>) -> Option<Function> {
        if node.kind() != "function_definition" {
            return None;
        }
        let (name, parameters) = (node.child_by_field_name("name")?, node.child_by_field_name("parameters")?);
        (!self.text(name).starts_with('_')).then(|| Function {
            name: nfc(self.text(name)),
            range: span(name),
            signature: self.signature(parameters),
            docstring: self.docstring(node),
            defaults: self.defaults(parameters),
            may_return: node.child_by_field_name("body").is_some_and(may_return),
            ..Function::default()
        })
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

    /// `owner.attribute`.
    fn attribute(&self, node: Node<'_>) -> Option<(String, &'a str)> {
        let attribute = self.text(node.child_by_field_name("attribute")?);
        Some((nfc(self.text(node.child_by_field_name("object")?)), attribute))
    }

    /// Whose cards a statement names, and so may change: `f.POSES += […]`, `f.ficha.update(…)`.
    fn touched_cards(&self, statement: Node<'_>) -> Vec<String> {
        let (mut owners, mut pending) = (Vec::new(), vec![statement]);
        while let Some(node) = pending.pop() {
            match self.attribute(node).filter(|(_, attribute)| is_of_card(attribute)) {
                Some((owner, _)) => owners.push(owner),
                None => pending.extend(children(node)),
            }
        }
        owners
    }

    /// The defaults of a function's parameters.
    fn defaults(&self, parameters: Node<'_>) -> Vec<Pair> {
        let default = |parameter: Node<'_>| {
            let (name, value) = (parameter.child_by_field_name("name")?, parameter.child_by_field_name("value")?);
            Some(Pair { key: nfc(self.text(name)), key_range: span(name), value: self.value(value, false) })
        };
        children(parameters).into_iter().filter_map(default).collect()
    }

    /// The names whose values a statement may change: all but those that it only calls or prints.
    /// What is under `if __name__ == …` does not run when the bestiary is loaded.
    fn handled(&self, statement: Node<'_>) -> Vec<&'a str> {
        let (mut names, mut pending) = (Vec::new(), vec![statement]);
        while let Some(node) = pending.pop() {
            let called = node.child_by_field_name("function").filter(|callee| callee.kind() == "identifier");
            let is_script =
                node.child_by_field_name("condition").is_some_and(|it| self.text(it).starts_with("__name__ =="));
            if is_script || called.is_some_and(|callee| self.text(callee) == "print") {
                continue;
            }
            names.extend((node.kind() == "identifier").then(|| self.text(node)));
            pending.extend(children(node).into_iter().filter(|&child| Some(child) != called));
        }
        names
    }

    fn value(&self, node: Node<'_>, infers: bool) -> Literal {
        self.infers.set(infers);
        self.values.set(0);
        self.literal(node, CARD_DEPTH)
    }

    fn literal(&self, node: Node<'_>, depth: usize) -> Literal {
        let has_room = self.values.replace(self.values.get() + 1) < MOST_VALUES;
        let computed = Literal { range: span(node), form: Form::Computed };
        let Some(deeper) = depth.checked_sub(1).filter(|_| has_room) else { return computed };
        let table = |pairs: Vec<Node<'_>>, field, key: &dyn Fn(Node<'_>) -> Option<String>| {
            let pair = |pair: Node<'_>| {
                let (name, value) = (pair.child_by_field_name(field)?, pair.child_by_field_name("value")?);
                Some(Pair { key: nfc(&key(name)?), key_range: span(name), value: self.literal(value, deeper) })
            };
            pairs.into_iter().map(pair).collect::<Option<_>>().map(Form::Table)
        };
        let form = match node.kind() {
            "string" | "concatenated_string" => self.string(node).map(|text| Form::Text(nfc(&text))),
            "integer" | "float" | "unary_operator" => self.text(node).parse().ok().map(Form::Number),
            "true" | "false" | "none" => Some(Form::Other),
            "identifier" if matches!(self.text(node), "true" | "false" | "null") => Some(Form::Other),
            "list" | "tuple" | "set" => {
                Some(Form::List(children(node).into_iter().map(|item| self.literal(item, deeper)).collect()))
            }
            "parenthesized_expression" => {
                return children(node).first().map_or(computed, |&inner| self.literal(inner, deeper));
            }
            "dictionary" => table(children(node), "key", &|key| self.string(key)),
            _ if !self.infers.get() => None,
            "call" if node.child_by_field_name("function").is_some_and(|name| self.text(name) == "dict") => {
                let pairs = node.child_by_field_name("arguments").map(children).unwrap_or_default();
                table(pairs, "name", &|key| Some(self.text(key).to_owned()))
            }
            "identifier" if let Some(&value) = self.constants.get(self.text(node)) => {
                self.followed.borrow_mut().push(self.text(node));
                return self.literal(value, deeper);
            }
            _ => None,
        };
        form.map_or(computed, |form| Literal { range: span(node), form })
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
