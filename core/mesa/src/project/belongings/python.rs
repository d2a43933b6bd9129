//! The modules and the paths that Python code names, from its syntax tree.

use retablo_base::{TextSize, offset};
use rustc_hash::FxHashMap;
use tree_sitter::Node;

use crate::project::python::{assignment, children, parse};

/// No disk has a longer one, so such a string is prose or data.
const LONGEST_PATH: usize = 1024;
/// Stands in a string for whatever only running the code would tell.
const HOLE: char = '\0';

pub enum Need {
    /// `members` are the names of a `from … import`, any of which may be a module too.
    Module { dotted: String, members: Vec<String> },
    /// A string that may be a path. A plain word stands for a folder only where the code uses it as one.
    Path { written: String, may_be_folder: bool },
}

/// In the order of the text.
pub fn needs(text: &str) -> Vec<(TextSize, Need)> {
    let Some(tree) = parse(text) else { return Vec::new() };
    let code = |node: Node<'_>| text.get(node.byte_range()).unwrap_or_default().to_owned();
    let speller = Speller::new(text, tree.root_node());
    let (mut needs, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        let names = || -> Vec<String> {
            let name = |name: Node<'_>| code(name.child_by_field_name("name").unwrap_or(name));
            node.children_by_field_name("name", &mut node.walk()).map(name).collect()
        };
        let mut note = |need| needs.push((offset(node.start_byte()), need));
        match node.kind() {
            "import_statement" => {
                names().into_iter().for_each(|dotted| note(Need::Module { dotted, members: Vec::new() }))
            }
            "import_from_statement" => {
                let dotted = node.child_by_field_name("module_name").map(code).unwrap_or_default();
                note(Need::Module { dotted, members: names() });
            }
            _ => {
                let Some(steps) = steps(text, node) else {
                    pending.extend(children(node).into_iter().rev());
                    continue;
                };
                // Whatever is computed cuts the path, and what was written before it is a folder.
                let mut written = Vec::new();
                let mut close = |written: &mut Vec<String>| {
                    let path = std::mem::take(written).join("/");
                    if !path.is_empty() && path.len() <= LONGEST_PATH && !path.contains('\n') {
                        note(Need::Path { may_be_folder: steps != [node] || path.contains('/'), written: path });
                    }
                };
                for &step in &steps {
                    let mut computed = Vec::new();
                    let (known, is_whole) = known_part(speller.spell(step, &mut computed), written.is_empty());
                    written.extend((!known.is_empty()).then_some(known));
                    if !is_whole {
                        close(&mut written);
                    }
                    pending.extend(computed);
                }
                close(&mut written);
            }
        }
    }
    needs.sort_by_key(|(at, _)| *at);
    needs
}

/// Whether a string that leads nowhere was plainly a file on its author's machine.
pub fn is_of_one_machine(written: &str) -> bool {
    let has_drive = written.get(1..3).is_some_and(|after| matches!(after, ":\\" | ":/"));
    let is_absolute = written.starts_with("~/") || (written.starts_with('/') && written.matches('/').count() > 1);
    (has_drive || is_absolute) && !written.contains(['<', '>', '*', '|'])
}

/// The parts of `a / "b" / "c"`, of `os.path.join(a, "b", "c")` or of `Path("b")`; or a string or a sum alone.
fn steps<'a>(text: &str, node: Node<'a>) -> Option<Vec<Node<'a>>> {
    let field = |node: Node<'a>, name| text.get(node.child_by_field_name(name)?.byte_range());
    match node.kind() {
        "string" | "concatenated_string" => Some(vec![node]),
        "binary_operator" if field(node, "operator") == Some("+") => Some(vec![node]),
        "call" => {
            let called = field(node, "function")?;
            let takes_paths =
                ["path.join", "joinpath", "Path", "listdir", "scandir"].iter().any(|name| called.ends_with(name));
            let arguments = node.child_by_field_name("arguments").filter(|_| takes_paths)?;
            Some(node.child_by_field_name("function").into_iter().chain(children(arguments)).collect())
        }
        _ => {
            let (mut steps, mut left) = (Vec::new(), node);
            while left.kind() == "binary_operator" && field(left, "operator") == Some("/") {
                steps.extend(left.child_by_field_name("right"));
                left = left.child_by_field_name("left")?;
            }
            (!steps.is_empty()).then(|| steps.into_iter().chain([left]).rev().collect())
        }
    }
}

/// Works out strings from their literal parts and from the module's constants.
struct Speller<'a> {
    text: &'a str,
    constants: FxHashMap<&'a str, String>,
}

impl<'a> Speller<'a> {
    fn new(text: &'a str, module: Node<'_>) -> Self {
        let mut speller = Self { text, constants: FxHashMap::default() };
        for (name, value) in children(module).into_iter().filter_map(assignment) {
            let spelled = speller.spell(value, &mut Vec::new());
            speller.constants.insert(speller.code(name), spelled);
        }
        speller
    }

    fn code(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Each part that it cannot read leaves a [`HOLE`], and goes to `computed`.
    fn spell<'t>(&self, node: Node<'t>, computed: &mut Vec<Node<'t>>) -> String {
        let (mut spelled, mut pending) = (String::new(), vec![node]);
        while let Some(node) = pending.pop() {
            let is_sum = node.child_by_field_name("operator").is_some_and(|operator| self.code(operator) == "+");
            match node.kind() {
                "string" | "concatenated_string" | "interpolation" => pending.extend(children(node).into_iter().rev()),
                "binary_operator" if is_sum => pending.extend(children(node).into_iter().rev()),
                "string_start" | "string_end" => {}
                "string_content" => spelled += &self.code(node).replace("\\\\", "\\"),
                // Constants that name each other can double at every line.
                "identifier"
                    if let Some(value) = self.constants.get(self.code(node))
                        && spelled.len() + value.len() <= LONGEST_PATH =>
                {
                    spelled += value;
                }
                _ => {
                    spelled.push(HOLE);
                    computed.push(node);
                }
            }
        }
        spelled
    }
}

/// A step's path, and whether that is all of it. Of one with a hole or a wildcard, it is the folder before that.
fn known_part(mut written: String, is_first: bool) -> (String, bool) {
    // In `f"{HERE}/olas/1.svg"`, what is computed is the folder that the path starts from.
    let rest = written.strip_prefix(HOLE).or(written.strip_prefix("{}")).or(written.strip_prefix("%s"));
    if let Some(rest) = rest.filter(|rest| is_first && rest.starts_with('/')) {
        written = format!(".{rest}");
    }
    match written.find([HOLE, '*', '{', '%']).filter(|&hole| !written[hole..].starts_with("% ")) {
        Some(hole) => (written[..hole].rfind('/').map_or("", |slash| &written[..=slash]).to_owned(), false),
        None => (written, true),
    }
}
