//! What the subjects of one clip do: whether they can, and whether it all fits (§5.7, §7.5, §7.6).

use retablo_base::{Diagnostic, Locale, Related, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::{entry, puppet_actions};
use super::names::{Rank, Referent};
use super::references::References;
use super::report::{Name, Report, change_to, fault, guessing, listing};
use super::steps::{Deed, Step};
use crate::project::BestiaryPiece;
use crate::spec::is_reserved;
use crate::syntax::grammar::grammar;
use crate::syntax::{Line, is_directive, unknown_verb};
use crate::text::{normalize, say};

const LONGEST_CHAIN: usize = 3;
/// How many bindings of one clip are followed.
const MOST_BINDINGS: usize = 64;

#[derive(Default)]
pub struct Deeds<'db> {
    anchored: FxHashMap<(Referent, &'db [String]), TextRange>,
    /// Who acted on the line before, if anyone.
    previous: Option<(Referent, TextRange)>,
    /// From subject to object.
    bindings: Vec<(Referent, Referent)>,
    released: FxHashSet<Referent>,
}

impl<'db> Deeds<'db> {
    /// `line` gives the step's own line, which is seldom needed.
    pub fn step(
        &mut self,
        step: &'db Step,
        (subject, object): (Option<Referent>, Option<Referent>),
        references: &References<'_, 'db>,
        report: &mut Report,
        line: impl FnOnce() -> &'db Line,
    ) {
        let previous = self.previous.take().filter(|_| step.joins_previous);
        let (Some(subject), Some(mention)) = (subject, &step.subject) else { return };
        let (locale, name) = (report.locale, &mention.name);
        let own_fault = match &step.deed {
            Deed::Act { action, closed } => match performer(subject, references) {
                Performer::Piece(piece) => lacks(locale, piece, name, action),
                Performer::Speaker if *closed => None,
                Performer::Speaker if puppet_actions().any(|known| normalize(known) == action.key) => {
                    Some(no_puppet(locale, name, action))
                }
                Performer::Speaker => Some(unknown_verb(line(), locale)),
                Performer::Drawing(piece) => return nameless_actor(name, piece, report),
                Performer::Text if *closed => Some(text_acts(locale, name, action)),
                Performer::Text => Some(unknown_verb(line(), locale)),
                Performer::Unread => None,
            },
            Deed::Move { verb: "flota", range, in_place: true, .. } if self.released.contains(&subject) => {
                let is_heavy = matches!(subject, Referent::Piece(piece) if references.label(piece).heavy);
                is_heavy.then(|| cannot_float(locale, name, *range))
            }
            Deed::Move { verb, .. } => self.bind(verb, subject, object, step.range, locale),
            Deed::Gesture => None,
            _ => return,
        };
        self.previous = Some((subject, step.range));
        let same_anchor = step.anchor.as_deref().and_then(|anchor| self.anchored.insert((subject, anchor), step.range));
        let rival = same_anchor.or(previous.filter(|(other, _)| *other == subject).map(|(_, range)| range));
        // A `mientras` that ends its line could be read as joining the next one, so it is only doubted.
        let code = if same_anchor.is_none() && step.trails_meanwhile { "W118" } else { "E031" };
        if let Some(diagnostic) = own_fault.or_else(|| Some(same_window(code, locale, name, step.range, rival?))) {
            report.add(diagnostic);
        }
    }

    fn bind(
        &mut self,
        verb: &str,
        subject: Referent,
        object: Option<Referent>,
        range: TextRange,
        locale: Locale,
    ) -> Option<Diagnostic> {
        if verb == "suelta" {
            let is_let_go = |&(from, to): &(Referent, Referent)| match object {
                Some(object) => (from, to) == (subject, object) || (from, to) == (object, subject),
                None => from == subject,
            };
            self.released.extend(
                self.bindings
                    .extract_if(.., |binding| is_let_go(binding))
                    .map(|(_, to)| to)
                    .filter(|&to| to != subject),
            );
            self.released.extend(object);
            return None;
        }
        let object = object.filter(|_| entry("VERBO_RELACIONAL", verb).is_some())?;
        self.released.retain(|&piece| piece != subject && piece != object);
        if self.bindings.contains(&(subject, object)) || self.bindings.len() == MOST_BINDINGS {
            return None;
        }
        let message = if self.reaches(object, subject) {
            say!(locale, "esta línea cierra un ciclo de ligaduras", "this line closes a cycle of bindings")
        } else if self.longest(subject, false) + 1 + self.longest(object, true) > LONGEST_CHAIN {
            say!(
                locale,
                "esta línea añade un cuarto eslabón a una cadena de ligaduras",
                "this line adds a fourth link to a chain of bindings"
            )
        } else {
            self.bindings.push((subject, object));
            return None;
        };
        let help = say!(
            locale,
            "`sigue`, `agarra` y los demás atan una pieza a otra, hasta tres seguidas y sin volver a la primera. Deshaz antes una: `el perro suelta el hueso`.",
            "`sigue`, `agarra` and the like tie one piece to another, three in a row at most and never back to the first. Undo one first: `el perro suelta el hueso`.",
        );
        Some(fault("E032", range, message, help))
    }

    fn reaches(&self, from: Referent, goal: Referent) -> bool {
        from == goal || self.bindings.iter().any(|&(subject, object)| subject == from && self.reaches(object, goal))
    }

    /// The most links that lead on from a piece, or up to it.
    fn longest(&self, from: Referent, forwards: bool) -> usize {
        let links =
            self.bindings.iter().map(|&(subject, object)| if forwards { (subject, object) } else { (object, subject) });
        links.filter(|&(near, _)| near == from).map(|(_, far)| 1 + self.longest(far, forwards)).max().unwrap_or(0)
    }
}

enum Performer<'db> {
    /// A cast name that stands for a piece, or a puppet.
    Piece(&'db BestiaryPiece),
    Speaker,
    /// A piece of the bestiary with no name in the cast.
    Drawing(&'db str),
    Text,
    /// Whatever it is, the bestiary has already been complained of.
    Unread,
}

fn performer<'db>(subject: Referent, references: &References<'_, 'db>) -> Performer<'db> {
    match subject {
        Referent::Member(member) => match references.cast.members[member].piece {
            Some(piece) => Performer::Piece(piece),
            None if references.bestiary.has_gap || references.is_misdrawn(member) => Performer::Unread,
            None => Performer::Speaker,
        },
        Referent::Piece(piece) => match references.label(piece) {
            label if label.rank != Rank::Drawing => Performer::Text,
            label => references
                .bestiary
                .find(&label.name.key)
                .map_or(Performer::Unread, |piece| Performer::Drawing(&piece.drawing.name)),
        },
    }
}

fn lacks(locale: Locale, piece: &BestiaryPiece, actor: &Name, action: &Name) -> Option<Diagnostic> {
    let without_object = action.key.split_once(" a ").map(|(verb, _)| verb);
    if piece.can(&action.key) || without_object.is_some_and(|verb| piece.can(verb)) {
        return None;
    }
    let (name, text, known) = (&piece.drawing.name, &action.text, piece.actions.iter().flatten().map(String::as_str));
    let message = say!(locale, "«{name}» no tiene la acción «{text}»", "«{name}» has no action «{text}»");
    let help = match listing(known.clone()) {
        list if list.is_empty() => say!(
            locale,
            "Su ficha no declara acciones, poses ni ciclos. Añádela a la ficha, o usa un movimiento: `{name} tiembla`.",
            "Its card declares no actions, poses or cycles. Add it to the card, or use a movement: `{name} tiembla`.",
        ),
        list => {
            let (actor, first) = (&actor.text, known.clone().next().unwrap_or_default());
            say!(
                locale,
                "Además de moverse, una pieza solo hace lo que declara su ficha: {list}. Usa una de esas, como en `{actor} {first}`, o añade esta a sus `acciones`.",
                "Besides moving, a piece does only what its card declares: {list}. Use one of those, as in `{actor} {first}`, or add this one to its `acciones`.",
            )
        }
    };
    Some(guessing(fault(piece.code("E054"), action.range, message, help), locale, action, known))
}

/// The cast name that a piece could act under, and the line that declares it.
pub fn cast_line(piece: &str) -> (String, String) {
    // A line that opens with a keyword is that keyword's, and a reserved word is one only in lower case.
    let is_taken = is_keyword(piece) || is_directive(piece);
    let name = if is_taken { format!("PIEZA_{piece}") } else { piece.to_owned() }.to_uppercase();
    let alias = if is_reserved(piece) { piece.to_uppercase() } else { piece.to_owned() };
    let line = format!("REPARTO {name}: tinta, alias: {alias}");
    (name, line)
}

/// Whether a name also opens a preamble or unit line, as `MANO` and `CAMA` do.
pub fn is_keyword(name: &str) -> bool {
    let key = normalize(name);
    grammar().keyword.iter().flat_map(|form| form.openers()).any(|opener| opener.key == key)
}

pub fn nameless_actor(name: &Name, piece: &str, report: &mut Report) {
    let (locale, text) = (report.locale, &name.text);
    let line = cast_line(piece).1;
    let message = say!(
        locale,
        "«{text}» no puede actuar sin un nombre en el reparto",
        "«{text}» cannot act without a name in the cast"
    );
    let help = say!(
        locale,
        "Una acción le llega a la pieza por su nombre de reparto, aunque no hable. Añade al preámbulo `{line}`.",
        "An action reaches a piece through its cast name, even if it never speaks. Add `{line}` to the preamble.",
    );
    let fix = report.declare(&line);
    report.diagnostics.push(fault("E024", name.range + report.start, message, help).with_fix(fix));
}

fn text_acts(locale: Locale, name: &Name, action: &Name) -> Diagnostic {
    let (text, action) = (&name.text, &action.text);
    let message = say!(
        locale,
        "«{text}» no es un personaje, y `{action}` es una acción de personaje",
        "«{text}» is no character, and `{action}` is a character's action"
    );
    let help = say!(
        locale,
        "Solo actúa quien está en `REPARTO` o es una `MARIONETA`. Las demás piezas se mueven: `{text} salta · ligero`.",
        "Only those in `REPARTO` and each `MARIONETA` act. Other pieces move: `{text} salta · ligero`.",
    );
    fault("E024", name.range, message, help)
}

fn no_puppet(locale: Locale, name: &Name, action: &Name) -> Diagnostic {
    let (text, verb, piece) = (&name.text, &action.text, &name.key);
    let message = say!(
        locale,
        "`{verb}` es una acción de marioneta, y «{text}» no tiene ninguna",
        "`{verb}` is a puppet's action, and «{text}» has no puppet"
    );
    let help = say!(
        locale,
        "Dale una en el preámbulo, `MARIONETA {piece} · de la foto retrato.jpg`, o usa una acción de cualquier personaje, como `gesticula` o `celebra`.",
        "Give it one in the preamble, `MARIONETA {piece} · de la foto retrato.jpg`, or use an action of any character, such as `gesticula` or `celebra`.",
    );
    fault("E023", action.range, message, help)
}

fn cannot_float(locale: Locale, name: &Name, verb: TextRange) -> Diagnostic {
    let text = &name.text;
    let message =
        say!(locale, "«{text}» pesa demasiado para flotar sin apoyo", "«{text}» is too heavy to float unsupported");
    let help = say!(
        locale,
        "Una cartulina, un sello o un dymo caen cuando se sueltan. Haz que caiga, o dale un destino: `flota hasta el suelo`.",
        "A cartulina, a sello or a dymo falls when it is let go. Let it fall, or give it a destination: `flota hasta el suelo`.",
    );
    fault("E033", verb, message, help).with_fix(change_to(locale, verb, "cae"))
}

fn same_window(code: &'static str, locale: Locale, name: &Name, range: TextRange, first: TextRange) -> Diagnostic {
    let text = &name.text;
    let message = say!(
        locale,
        "«{text}» ya hace otra cosa en ese momento",
        "«{text}» is already doing something else at that moment"
    );
    let help = say!(
        locale,
        "Un sujeto hace una sola cosa a la vez. Ánclala a otra palabra, o escríbela sin `al decir` ni `mientras` para que ocurra después: `{text} cae` y, en otra línea, `{text} rebota`.",
        "A subject does one thing at a time. Anchor this to another word, or write it without `al decir` or `mientras` so that it comes after: `{text} cae` and, on another line, `{text} rebota`.",
    );
    fault(code, range, message, help)
        .with_related(Related::here(first, say!(locale, "la otra acción", "the other action")))
}
