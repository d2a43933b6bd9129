//! The message and the help of each problem.

use retablo_base::limits;
use rustc_hash::FxHashMap;

use super::fixes::Offer;
use super::{Faulty, distinct, listed, quoted};
use crate::body::{Action, Bodies, Body, Part, Species};
use crate::grammar::{Foreign, Limb, Misplaced, Problem, Role};
use crate::probe::Prefix;
use crate::program::{Kind, Operator};
use crate::signatures::Signature;
use crate::spec;
use crate::syntax::{Head, TokenKind};

/// With more choices than this, a list of what may come next says nothing.
const LISTED: usize = 12;

impl Faulty<'_> {
    pub(super) fn message(&self) -> String {
        let (blamed, body) = (quoted(self.blamed()), self.body.describe());
        match &self.failure.problem {
            Problem::Misplaced(what) => misplaced(*what, &blamed).0,
            Problem::NotInCast => format!("{blamed} is not in the cast"),
            Problem::Unknown if self.is_assigned_later() => format!("{blamed} has no value yet"),
            Problem::Unknown if self.is_lab_command() => format!("{blamed} is a command of the lab, not a statement"),
            Problem::Unknown => match self.called() {
                Some(function) => format!("{blamed} is neither a parameter of `{}` nor a variable", function.name),
                None => format!("unknown word {blamed}"),
            },
            Problem::NoSideVariable => "`other` has no side to be the opposite of".to_owned(),
            Problem::Foreign(Foreign::Part, _) => format!("{body} has no {blamed}"),
            Problem::Foreign(Foreign::End, _) => format!("{blamed} picks among four legs, and this is {body}"),
            Problem::Foreign(Foreign::Action, _) => format!("{blamed} is not an action of {body}"),
            Problem::Foreign(Foreign::BareAction, _) => format!("{blamed} needs its part on this body"),
            Problem::Foreign(Foreign::Function, _) => format!("{blamed} is not in the library of {body}"),
            Problem::Limb(part, misfit) => self.limb(*part, *misfit),
            Problem::NoSuchAction(_, action) => format!("`{action}` cannot be said of the {blamed}"),
            Problem::NoSuchWay(part) => format!("the `{}` does not go {blamed}", part.word()),
            Problem::NoUnit => format!("{blamed} is a length here, so it needs its unit"),
            Problem::NoSeconds => format!("the time {blamed} needs its `s`"),
            Problem::WrongKind { found, wanted } => format!("{blamed} is a {found}, but a {wanted} goes here"),
            Problem::NotNumeric(found) => format!("{blamed} is a {found}, but a number or a length goes here"),
            Problem::BadSum(left, operator, right) => bad_sum(*left, *operator, *right),
            Problem::UnitOnLength => format!("{blamed} has two units"),
            Problem::KindChanged { name, was, now } => {
                format!("{} holds a {was}, so it cannot take a {now}", quoted(name))
            }
            Problem::NoFreeParameter(function, kind) => {
                let has_any = function.parameters.iter().any(|slot| slot.kind == *kind);
                format!(
                    "`{}` has no {}parameter for the {kind} {blamed}",
                    function.name,
                    if has_any { "free " } else { "" }
                )
            }
            Problem::OutOfBounds => format!("{blamed} is out of bounds: a place is finite, and a size is over 0"),
            Problem::Twice => format!("the parameter {blamed} is named twice"),
            Problem::Unexpected => self.unexpected(),
            Problem::SideAfterPart => format!("the side {blamed} goes before its part"),
            Problem::SidelessTest => format!("in a condition, {blamed} needs its side, or `both`"),
            Problem::TimeNotLast => "the time goes at the end of the line, after every clause".to_owned(),
            Problem::MissingArgument(function, slot) => {
                let slot = &function.parameters[*slot];
                format!("`{}` needs a {} for `{}`, which has no default", function.name, slot.kind, slot.name)
            }
            Problem::Reserved => format!("{blamed} belongs to the language, and cannot be a name"),
            Problem::TooDeep => {
                format!(
                    "this has more clauses, brackets, operators or parameters than the limit of {}",
                    limits::NESTING
                )
            }
        }
    }

    pub(super) fn help(&self, first_fix: Option<&Offer>) -> String {
        let advice = match &self.failure.problem {
            Problem::Misplaced(what) => Some(misplaced(*what, &quoted(self.blamed())).1),
            Problem::NotInCast => Some(self.cast()),
            Problem::Unknown if self.is_assigned_later() => {
                Some("move its first assignment above this line".to_owned())
            }
            Problem::NoSideVariable => {
                Some("write `left` or `right`, or set a variable first: `side = left`".to_owned())
            }
            Problem::Foreign(what, bodies) => Some(self.foreign(*what, *bodies)),
            Problem::NoSuchAction(part, _) => Some(format!("it takes {}", listed(actions(self.body, *part), "and"))),
            Problem::NoSuchWay(part) => Some(format!("it goes {}", listed(ways(self.body, *part), "or"))),
            Problem::NoUnit => Some("the units are `cm`, `mm`, `m`, `in` and `ft`".to_owned()),
            Problem::Unknown if self.is_lab_command() => return "the preview plays the file as it is typed".to_owned(),
            Problem::Unknown if self.failure.tokens.start == 0 && self.word_at(1) == ":" && first_fix.is_none() => {
                Some(
                    "a track is named after a part; to give lines to a character, begin the file with `cast:`"
                        .to_owned(),
                )
            }
            // These two forms list their own words.
            _ if matches!(self.failure.form, "call" | "floor") => None,
            Problem::Unknown | Problem::Unexpected if first_fix.is_none() => {
                self.next().map(|next| format!("next comes {next}"))
            }
            _ => None,
        };
        let rest = advice.into_iter().chain(self.form()).collect::<Vec<_>>().join("; ");
        let Some(meant) = first_fix.and_then(|(_, text)| text.as_deref()).map(quoted) else { return rest };
        match rest.split_at_checked(1) {
            Some((initial, rest)) => format!("did you mean {meant}? {}{rest}.", initial.to_uppercase()),
            None => format!("did you mean {meant}?"),
        }
    }

    /// The form written right.
    fn form(&self) -> Option<String> {
        if let Some(function) = self.called() {
            let slots = function.parameters.iter().map(|slot| format!(" [{} <{}>]", slot.name, slot.kind));
            return Some(format!("the form is `{}{}`", function.name, slots.collect::<String>()));
        }
        let starts_clause = self.failure.tokens.start == self.failure.phrase;
        let is_elsewhere =
            matches!(self.failure.problem, Problem::Misplaced(_) | Problem::Foreign(..)) && starts_clause;
        let form = spec::form(self.failure.form, self.body)
            .or(spec::form("angle test", self.body).filter(|_| self.failure.in_condition));
        let form = form.or(spec::form("joint", self.body)).filter(|_| !is_elsewhere)?;
        Some(format!("the form is `{}`, as in `{}`", form.pattern, form.sample()))
    }

    /// The function whose call the failure is in.
    fn called(&self) -> Option<&Signature> {
        match self.reading.roles.get(self.failure.phrase) {
            Some(Role::Function(signature)) if self.failure.form == "call" => Some(signature),
            _ => None,
        }
    }

    pub(super) fn is_lab_command(&self) -> bool {
        self.failure.tokens.start == 0 && spec::SPEC.lab_commands.iter().any(|command| command == self.word())
    }

    fn is_assigned_later(&self) -> bool {
        self.scope.names().is_some_and(|names| names.variables.by_name.contains_key(self.word()))
    }

    fn unexpected(&self) -> String {
        let (start, phrase) = (self.failure.tokens.start, self.failure.phrase.min(self.failure.tokens.start));
        let from = if phrase == start { 0 } else { phrase };
        let before = quoted(&self.text[self.range(from.max(start.saturating_sub(5))..start)]);
        let what = if self.failure.in_condition { "condition" } else { "line" };
        let Some(token) = self.tokens.get(start) else {
            let wants_colon = self.is_searchable() && self.with_colon().is_some();
            return if wants_colon {
                "a `:` is missing here".to_owned()
            } else {
                format!("the {what} stops too soon, after {before}")
            };
        };
        let blamed = quoted(self.blamed());
        match token.kind {
            TokenKind::BadText if token.text.starts_with('"') => "this speech has no closing `\"`".to_owned(),
            TokenKind::BadText => "speech goes between straight quotes, not curly ones".to_owned(),
            TokenKind::Symbol if !token.text.chars().all(|c| c.is_ascii_graphic()) => {
                let code = token.text.chars().next().map_or(0, u32::from);
                format!("the character {blamed} (U+{code:04X}) means nothing outside speech and comments")
            }
            _ if self.failure.in_condition && token.text.starts_with(['<', '>', '=', '!']) => {
                format!("a comparison is said in words, not with {blamed}")
            }
            TokenKind::Sign => "this `-` begins a new value; to subtract, put a space on both sides of it".to_owned(),
            _ if self.failure.in_condition && &*token.text == ":" => {
                format!("the condition stops too soon, after {before}")
            }
            _ if self.is_block_on_header_line() => "a block goes on the lines under its header".to_owned(),
            _ if start == 2 && self.word_at(1) == ":" && Head::HEADERS.contains(&&*token.text) => {
                format!("{blamed} opens a block, so it goes on a line of its own under {before}")
            }
            _ if start == 0 && self.as_plain_assignment().is_some() => {
                format!("there is no `{}=`; a variable takes its new value with `=`", self.word_at(1))
            }
            _ if start == 0 => format!("a line cannot begin with {blamed}"),
            _ => format!("{blamed} cannot follow {before}"),
        }
    }

    /// What could have stood where the line went wrong, if that can be said shortly.
    fn next(&self) -> Option<String> {
        let mut prefix = Prefix::new(&self.tokens[..self.failure.tokens.start], self.scope);
        let words = self.is_searchable().then(|| prefix.next_words())?;
        let mut counts = FxHashMap::<&str, usize>::default();
        for class in words.iter().filter_map(|(_, fit)| class_of(&fit.last)) {
            *counts.entry(class).or_default() += 1;
        }
        let named = words.iter().filter(|(_, fit)| !matches!(fit.last, Role::Constant | Role::Variable(_)));
        let choices = named.map(|(word, fit)| match class_of(&fit.last) {
            Some(class) if counts[class] > 6 => class.to_owned(),
            _ => format!("`{word}`"),
        });
        let probes = [("left", "a value"), ("1 cm", "a length"), ("1", "a number"), ("\"\"", "speech in quotes")];
        let mut is_value = |words| prefix.fit(words).is_some_and(|fit| !matches!(fit.last, Role::Side | Role::Way));
        let value = probes.into_iter().find(|(words, _)| is_value(words)).map(|(_, name)| name.to_owned());
        let name = prefix.fit("_").filter(|fit| fit.last.is_open()).map(|_| "a name".to_owned());
        let symbols = [":", if self.failure.form == "member" { "=" } else { ")" }]
            .into_iter()
            .filter(|symbol| prefix.fit(symbol).is_some())
            .map(quoted);
        let choices = distinct(value.into_iter().chain(name).chain(choices).chain(symbols));
        (1..=LISTED).contains(&choices.len()).then(|| listed(choices, "or"))
    }

    fn limb(&self, part: Part, misfit: Limb) -> String {
        let (blamed, plural) = (quoted(self.blamed()), part.plural().unwrap_or_default());
        match misfit {
            Limb::NeedsPlural => format!("with `both` or `all`, {blamed} is `{plural}`"),
            Limb::NeedsSingular => format!("with one side, {blamed} is `{}`", part.word()),
            Limb::NotPaired => format!("the {blamed} is not one of a pair, so it has no side"),
            Limb::NeedsEnd => format!("on four legs, {blamed} needs its end: `front`, `back` or `all`"),
            Limb::WrongEnd => match self.body.ends(part) {
                [only] => format!("only the {} legs have {plural}", only.word()),
                _ => format!("the {blamed} has no `front` or `back`"),
            },
        }
    }

    fn foreign(&self, what: Foreign, bodies: Bodies) -> String {
        let owners = listed(bodies.iter().map(Body::describe), "and");
        match what {
            Foreign::BareAction => format!("name the part, as only {owners} can leave it out"),
            Foreign::Function if self.failure.tokens.start > self.failure.phrase => {
                format!("it is a function of {owners}; as a variable, it has not been given a value")
            }
            _ => match bodies.iter().last().filter(|_| self.body == Body::Person && !self.scope.context.is_scene) {
                Some(body) => format!(
                    "it is for {owners}, which a first line such as `on a {}` chooses",
                    Species::typical_of(body).word()
                ),
                None => format!("it is for {owners}"),
            },
        }
    }

    fn cast(&self) -> String {
        match listed(self.scope.context.cast().take(LISTED).map(|name| quoted(name)), "and") {
            names if names.is_empty() => "add it under `cast:`".to_owned(),
            names => format!("the cast has {names}"),
        }
    }
}

fn class_of(role: &Role) -> Option<&'static str> {
    match role {
        Role::Part(_) => Some("a part"),
        Role::Action => Some("an action"),
        Role::Way => Some("a way"),
        Role::Function(_) => Some("a function"),
        Role::Character => Some("a character"),
        _ => None,
    }
}

/// The message and the help.
fn misplaced(what: Misplaced, word: &str) -> (String, String) {
    let (message, help) = match what {
        Misplaced::Break => (
            "is not inside a loop",
            "it leaves a `repeat`, `for`, `while`, `until` or `forever` of the same function or track",
        ),
        Misplaced::Else => ("follows no `if`", "put it right after the block of an `if`, lined up with the `if`"),
        Misplaced::Body => (
            "cannot choose a body here",
            "a file chooses its body once, on its first line, and a scene does in its cast; a floor is `on sand:`",
        ),
        Misplaced::Cast => ("cannot stand here", "a scene has one `cast:`, at the left margin"),
        Misplaced::SceneWord => {
            ("belongs in a scene", "begin the file with `cast:`, and put this among a character's lines")
        }
        Misplaced::Camera => {
            ("is not something that a character does", "write it at the scene's own level, between characters")
        }
        Misplaced::Character => (
            "cannot begin inside another character's lines",
            "line it up with the other character; to start both at once, put them under `together:`",
        ),
        Misplaced::MoveInScene => (
            "belongs among a character's lines",
            "write `<name>: <line>`; the scene's own level has only `together:`, `repeat`, `wait` and `camera`",
        ),
    };
    (format!("{word} {message}"), help.to_owned())
}

fn bad_sum(left: Kind, operator: Operator, right: Kind) -> String {
    match operator {
        Operator::Add => format!("a {right} cannot be added to a {left}"),
        Operator::Subtract => format!("a {right} cannot be taken from a {left}"),
        Operator::Multiply => format!("a {left} cannot be multiplied by a {right}"),
        Operator::Divide => format!("a {left} cannot be divided by a {right}"),
    }
}

fn actions(body: Body, part: Part) -> Vec<String> {
    let own = body.rows(part).flat_map(|row| row.actions.iter().copied());
    distinct(own.chain([Action::Straighten, Action::Relax])).into_iter().map(|action| quoted(action.word())).collect()
}

fn ways(body: Body, part: Part) -> Vec<String> {
    distinct(body.rows(part).flat_map(|row| row.plus.iter().chain(&row.minus)))
        .into_iter()
        .map(|way| quoted(way.word()))
        .collect()
}
