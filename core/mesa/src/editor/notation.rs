//! Writes a form of the grammar for an author to read: `pon: ‹tipo de pieza› «texto» [· …]`.

use retablo_base::{Locale, Signature, TextRange, TextSize};

use super::words::noun;
use crate::spec::State;
use crate::syntax::Role;
use crate::syntax::grammar::{Choice, Form, Instruction, Op};
use crate::syntax::shape::Shape;
use crate::syntax::wording::describe;

/// How many words of a vocabulary are listed beside its place.
const MOST_LISTED: usize = 16;
/// How many places of an alternative are shown while the cursor is in none of them.
const MOST_SHOWN: usize = 3;

/// A pattern, as it was before it was compiled.
enum Node {
    /// The index of an instruction that takes something.
    Place(usize),
    Optional(Vec<Node>),
    Repeated(Vec<Node>),
    Either(Vec<Vec<Node>>),
}

/// `path` has the instructions that the line has gone through, and last the one at the cursor.
pub(super) fn signature(form: &Form, path: &[usize], locale: Locale) -> Signature {
    let signature = Signature { label: String::new(), parameters: Vec::new(), active: None, explanation: None };
    let mut writer = Writer { program: &form.program, path, locale, depth: 0, signature };
    writer.sequence(&nodes(&form.program, 0, form.program.len()), false);
    writer.signature
}

fn nodes(program: &[Instruction], from: usize, to: usize) -> Vec<Node> {
    let (mut found, mut at) = (Vec::new(), from);
    while at < to {
        let here = at;
        at += 1;
        match program[here].op {
            Op::Split(next) => match program[next - 1].op {
                Op::Jump(back) if back == here => {
                    found.push(Node::Repeated(nodes(program, here + 1, next - 1)));
                    at = next;
                }
                Op::Jump(exit) if exit > next => {
                    let mut branches = Vec::new();
                    for branch in [nodes(program, here + 1, next - 1), nodes(program, next, exit)] {
                        match <[Node; 1]>::try_from(branch) {
                            Ok([Node::Either(inner)]) => branches.extend(inner),
                            Ok(only) => branches.push(only.into()),
                            Err(branch) => branches.push(branch),
                        }
                    }
                    found.push(Node::Either(branches));
                    at = exit;
                }
                _ => {
                    let inner = nodes(program, here + 1, next);
                    found.extend((!inner.is_empty()).then_some(Node::Optional(inner)));
                    at = next;
                }
            },
            Op::Keyword(_) | Op::Words(_) | Op::Mark(_) | Op::Slot(..) if !program[here].quiet => {
                found.push(Node::Place(here));
            }
            _ => {}
        }
    }
    found
}

fn places(nodes: &[Node]) -> Vec<usize> {
    let of_node = |node: &Node| match node {
        Node::Place(index) => vec![*index],
        Node::Optional(inner) | Node::Repeated(inner) => places(inner),
        Node::Either(branches) => branches.iter().flat_map(|branch| places(branch)).collect(),
    };
    nodes.iter().flat_map(of_node).collect()
}

struct Writer<'a> {
    program: &'a [Instruction],
    path: &'a [usize],
    locale: Locale,
    /// How many brackets are open.
    depth: usize,
    signature: Signature,
}

impl Writer<'_> {
    /// `is_bracketed`: something around it already shows where it starts and ends.
    fn sequence(&mut self, nodes: &[Node], is_bracketed: bool) {
        for node in nodes {
            match node {
                Node::Place(index) => self.place(*index),
                // Any clip line may end in `hasta decir`, so it would only lengthen them all.
                Node::Optional(inner) if self.is_until(inner) && !self.is_entered(inner) => {}
                Node::Optional(inner) => self.bracketed("[", inner, "]"),
                Node::Repeated(inner) => self.bracketed("[", inner, "]…"),
                Node::Either(branches) => self.either(branches, is_bracketed && nodes.len() == 1),
            }
        }
    }

    fn bracketed(&mut self, open: &str, inner: &[Node], close: &str) {
        self.write(open);
        self.depth += 1;
        self.brief(inner, true);
        self.depth -= 1;
        self.signature.label += close;
    }

    /// Cuts short a long run that the line has not entered, unless it is the line's own list of fields.
    fn brief(&mut self, nodes: &[Node], is_bracketed: bool) {
        let is_long = nodes.len() > MOST_SHOWN || (nodes.len() > 1 && places(nodes).len() > 2 * MOST_SHOWN);
        if !is_long || self.is_entered(nodes) || (is_bracketed && self.depth == 1) {
            return self.sequence(nodes, is_bracketed);
        }
        let opening = nodes.iter().take(MOST_SHOWN - 1).take_while(|node| matches!(node, Node::Place(_))).count();
        self.sequence(&nodes[..opening.max(1)], false);
        self.write("…");
    }

    fn either(&mut self, branches: &[Vec<Node>], is_bracketed: bool) {
        let is_list = branches.iter().all(|branch| places(branch).len() <= 2);
        let taken = branches.iter().find(|branch| places(branch).iter().any(|place| self.passed().contains(place)));
        let at_hand = branches.iter().find(|branch| self.path.last().is_some_and(|last| places(branch).contains(last)));
        // The events differ only in what follows them.
        let opens_alike = || {
            let opening = |branch: &Vec<Node>| places(branch).first().map(|&place| self.text(place));
            branches.iter().all(|branch| opening(branch) == opening(&branches[0]))
        };
        let only = match taken {
            _ if is_list && !opens_alike() => None,
            Some(taken) => at_hand.or(Some(taken)),
            None => at_hand.or(branches.last()).filter(|_| opens_alike()),
        };
        if let Some(only) = only {
            return self.sequence(only, is_bracketed);
        }
        if !is_bracketed {
            self.write("(");
        }
        for (index, branch) in branches.iter().enumerate() {
            if index > 0 {
                self.write("|");
            }
            self.brief(branch, false);
        }
        if !is_bracketed {
            self.signature.label.push(')');
        }
    }

    fn passed(&self) -> &[usize] {
        self.path.split_last().map_or(&[], |(_, passed)| passed)
    }

    fn is_entered(&self, nodes: &[Node]) -> bool {
        places(nodes).iter().any(|place| self.path.contains(place))
    }

    fn is_until(&self, nodes: &[Node]) -> bool {
        places(nodes).iter().any(|&place| matches!(self.program[place].op, Op::Slot(Role::Until, _)))
    }

    fn place(&mut self, index: usize) {
        let text = self.text(index);
        self.write(&text);
        let about = match &self.program[index].op {
            Op::Words(choice) => listing(choice),
            Op::Slot(role, shape) => describe(*role, *shape, self.locale).to_owned(),
            Op::Keyword(_) => String::new(),
            _ => return,
        };
        if self.path.last() == Some(&index) {
            self.signature.active = Some(self.signature.parameters.len());
        }
        let end = TextSize::of(&self.signature.label);
        self.signature.parameters.push((TextRange::new(end - TextSize::of(&text), end), about));
    }

    fn text(&self, index: usize) -> String {
        match &self.program[index].op {
            Op::Keyword(literal) => literal.spelling.to_owned(),
            Op::Mark(mark) => (*mark).to_owned(),
            Op::Words(choice) => {
                let members: Vec<&str> = choice.members().take(3).map(|literal| literal.spelling).collect();
                match members[..] {
                    [only] if choice.vocabulary.name != "EVENTO" => only.to_owned(),
                    _ => format!("‹{}›", noun(choice.vocabulary, self.locale)),
                }
            }
            Op::Slot(role, Shape::Quote | Shape::Latin) => format!("«{}»", slot_name(*role, self.locale)),
            Op::Slot(role, _) => format!("‹{}›", slot_name(*role, self.locale)),
            _ => String::new(),
        }
    }

    fn write(&mut self, text: &str) {
        let label = &mut self.signature.label;
        let touches = label.is_empty() || label.ends_with(['[', '(', '—', '#']) || matches!(text, ":" | "," | ")");
        *label += if touches { "" } else { " " };
        *label += text;
    }
}

fn listing(choice: &Choice) -> String {
    let alive = choice.members().filter(|literal| literal.word.is_some_and(|word| word.state == State::Alive));
    let mut words: Vec<&str> = alive.map(|literal| literal.spelling).take(MOST_LISTED + 1).collect();
    words.iter_mut().skip(MOST_LISTED).for_each(|word| *word = "…");
    words.join(" · ")
}

fn slot_name(role: Role, locale: Locale) -> &'static str {
    match role {
        Role::Subject => locale.pick("quién", "who"),
        Role::Object => locale.pick("pieza", "piece"),
        Role::Verb => locale.pick("acción", "action"),
        Role::Speaker | Role::Name => locale.pick("nombre", "name"),
        Role::Alias => "alias",
        Role::Id => "id",
        Role::Anchor | Role::Until => locale.pick("palabra", "word"),
        Role::Scene => locale.pick("escena", "scene"),
        Role::Title => locale.pick("título", "title"),
        Role::Path => locale.pick("ruta", "path"),
        Role::Sound => locale.pick("sonido", "sound"),
        Role::Cue => locale.pick("música", "cue"),
        Role::Number => locale.pick("número", "number"),
        Role::Time => "m:ss",
        Role::Epoch => locale.pick("época", "epoch"),
        Role::Letter => locale.pick("letra", "letter"),
        Role::Argument => locale.pick("argumento", "argument"),
        Role::Parameter => locale.pick("clave", "key"),
        Role::Value => locale.pick("valor", "value"),
        _ => locale.pick("texto", "text"),
    }
}
