//! Turns the reading of a form into a phrase of the tree, with the diagnostics that it alone decides.

use retablo_base::suggest::nearest;
use retablo_base::{Diagnostic, Fix, Locale, TextEdit};

use super::fault::Teacher;
use super::grammar::Op;
use super::matcher::Step;
use super::pattern::literals;
use super::repair::{Fault, Reading};
use super::shape::{Shape, is_article};
use super::suggest::{Suggestions, shown};
use super::token::{Class, Tokens, unquote};
use super::wording::{Example, help, misquoted, taught};
use super::{Kind, Part, Phrase, Role};
use crate::spec::{State, vocabulary};
use crate::text::{nfc, normalize, say};

/// The newest epoch of the language that retablo reads.
const EPOCH: f64 = 2.0;

pub(super) fn build(reading: &Reading, tokens: &Tokens<'_>, locale: Locale, found: &mut Vec<Diagnostic>) -> Phrase {
    let kind = reading.form.kind;
    let steps = &reading.steps;
    let (from, to) = (steps.first().map_or(0, |step| step.from), steps.last().map_or(0, |step| step.to));
    let parts = steps.iter().filter(|step| step.from < step.to).flat_map(|step| parts(step, tokens)).collect();
    let phrase = Phrase { kind, range: tokens.range(from, to), parts };
    if let Some(misspelt) = (kind == Kind::Event).then(|| longer_event(steps, tokens, locale)).flatten() {
        found.push(misspelt);
        return phrase;
    }
    // What is missing after a fault is most often that same fault, and so is all that follows a missing speaker.
    let is_nameless = |fault: &Fault| fault.step.role() == Role::Speaker && fault.step.from == fault.step.to;
    let is_adrift = reading.faults.first().is_some_and(is_nameless);
    let faults = reading.faults.iter().enumerate().filter(|(index, fault)| {
        *index == 0 || (!is_adrift && fault.step.instruction.is_some() && fault.step.from < fault.step.to)
    });
    found.extend(faults.map(|(_, fault)| Teacher { tokens, fault, kind, locale }.diagnostic()));
    found.extend(steps.iter().filter(|step| !step.wrong).filter_map(|step| judge(step, tokens, kind, locale)));
    if kind == Kind::Draft {
        let opening = steps.iter().rfind(|step| step.role() == Role::Keyword && step.to < to).unwrap_or(&steps[0]);
        found.push(draft(tokens, from, opening.to, locale));
    }
    if reading.faults.is_empty() {
        found.extend(phrase.events().filter_map(|(event, rest)| unreasoned(event, rest, locale)));
    }
    found.extend(phrase.part(Role::Epoch).and_then(|epoch| newer_epoch(epoch, locale)));
    phrase
}

/// A part that is all of some tokens, as they are written.
pub(super) fn verbatim(role: Role, tokens: &Tokens<'_>, from: usize, to: usize) -> Part {
    Part { role, range: tokens.range(from, to), value: nfc(tokens.source(from, to)), spelling: None, quoted: false }
}

fn parts(step: &Step, tokens: &Tokens<'_>) -> Vec<Part> {
    let Step { from, to, .. } = *step;
    let part = verbatim(step.role(), tokens, from, to);
    let quote = |part: Part| Part { value: unquote(&part.value).to_owned(), quoted: true, ..part };
    let part = match (step.instruction.map(|instruction| &instruction.op), step.literal) {
        (_, Some(literal)) => Part { value: literal.key.clone(), spelling: Some(literal.spelling), ..part },
        (Some(Op::Mark(mark)), _) => Part { value: (*mark).to_owned(), spelling: Some(mark), ..part },
        (Some(Op::Slot(_, Shape::Quote | Shape::Latin)), _) => quote(part),
        (Some(Op::Slot(_, Shape::Breach)), _) if tokens.is_quote(from) => quote(part),
        _ if step.wrong => Part { role: Role::Error, ..part },
        (Some(Op::Slot(role, Shape::Name | Shape::Known)), _) => {
            let has_article = to > from + 1 && is_article(tokens.key(from)) && !tokens.touches(from + 1);
            let first = from + usize::from(has_article);
            let name = verbatim(*role, tokens, first, to);
            let name = if tokens.is_quote(first) { quote(name) } else { name };
            return has_article
                .then(|| verbatim(Role::Article, tokens, from, first))
                .into_iter()
                .chain([name])
                .collect();
        }
        _ if part.role == Role::Title && to == from + 1 && tokens.class(from) == Some(Class::Quote) => quote(part),
        _ => part,
    };
    vec![part]
}

fn judge(step: &Step, tokens: &Tokens<'_>, kind: Kind, locale: Locale) -> Option<Diagnostic> {
    if let Op::Slot(_, Shape::Quote | Shape::Name | Shape::Known) = step.instruction?.op
        && tokens.class(step.to - 1) == Some(Class::FalseQuote)
    {
        return Some(misquoted(tokens.source(step.to - 1, step.to), tokens.range(step.to - 1, step.to), kind, locale));
    }
    let word = step.literal?.word?;
    let (at, name) = (tokens.range(step.from, step.to), &word.spelling);
    match (word.state, kind) {
        (State::Alive, _) => None,
        (State::Draft, _) => Some(draft(tokens, step.from, step.to, locale)),
        (State::Reserved, Kind::Placard) => {
            let message = say!(locale, "el registro `{name}` está reservado", "the register `{name}` is reserved");
            let why = say!(
                locale,
                "retablo lo dibuja, pero el estándar aún no lo define y otro motor puede ignorarlo. Los seguros son `cartulina`, `cita`, `cita máquina`, `cita moderna`, `mano` y `rescate`.",
                "retablo draws it, but the standard has yet to define it and another engine may ignore it. The safe ones are `cartulina`, `cita`, `cita máquina`, `cita moderna`, `mano` and `rescate`."
            );
            Some(Diagnostic::warning("W111", at, message).with_help(help(kind, locale, [Some(why)])))
        }
        (State::Reserved, _) => {
            let message = say!(locale, "la sección `{name}` está reservada", "the section `{name}` is reserved");
            let why = say!(
                locale,
                "La lengua la acepta, pero todavía no hace nada. Las que actúan son `TALLER`, `MANO`, `REPARTO` y `BESTIARIO`.",
                "The language accepts it, but it does nothing yet. Those that work are `TALLER`, `MANO`, `REPARTO` and `BESTIARIO`."
            );
            Some(Diagnostic::warning("W110", at, message).with_help(help(Kind::SectionHead, locale, [Some(why)])))
        }
    }
}

fn draft(tokens: &Tokens<'_>, from: usize, to: usize, locale: Locale) -> Diagnostic {
    let found = shown(tokens.source(from, to));
    let message = say!(locale, "{found} todavía no tiene efecto", "{found} has no effect yet");
    let why = say!(
        locale,
        "Es de un perfil en desarrollo (apéndice F del estándar): se acepta y la película sale igual sin ello. Si ha de verse ya, dilo con una línea que funcione hoy, como `pie:` o `FORMATO`.",
        "It belongs to a profile in development (the standard's Appendix F): it is accepted, and the film is the same without it. If it must show now, say it with a line that works today, such as `pie:` or `FORMATO`."
    );
    let help = taught([Some(why)], Example::Line("pie: El portal, hacia 1930"), locale);
    Diagnostic::warning("W199", tokens.range(from, to), message).with_help(help)
}

/// An event and its argument that are a slip for a longer event: `> corta en la acion`.
fn longer_event(steps: &[Step], tokens: &Tokens<'_>, locale: Locale) -> Option<Diagnostic> {
    steps.iter().filter(|step| step.role() == Role::Word("EVENTO") && !step.wrong).find_map(|step| {
        let end = tokens.find(step.to, |at| !tokens.is_word(at)).min(step.to + 8);
        let own = &step.literal?.key;
        let longer =
            || literals("EVENTO").iter().filter(|event| event.key.len() > own.len() + 2).map(|event| event.spelling);
        // The longer event may have an argument of its own.
        let (to, near) = (step.to + 1..=end).rev().find_map(|to| {
            let near = nearest(&normalize(tokens.source(step.from, to)), longer(), if to == end { 2 } else { 1 });
            (!near.is_empty()).then_some((to, near))
        })?;
        let certain = retablo_base::suggest::is_certain(&near);
        let suggestions = Suggestions { words: near.iter().take(3).map(|near| near.word).collect(), certain };
        let (at, found) = (tokens.range(step.from, to), shown(tokens.source(step.from, to)));
        let message = say!(locale, "{found} no es un evento", "{found} is not an event");
        let why = say!(locale, "Los eventos son una lista cerrada.", "Events are a closed list.");
        let help = help(Kind::Event, locale, [suggestions.question(locale), Some(why)]);
        Some(Diagnostic::error("E013", at, message).with_help(help).with_fixes(suggestions.fixes(at, locale)))
    })
}

fn unreasoned(event: &Part, rest: &[Part], locale: Locale) -> Option<Diagnostic> {
    let reason = rest.iter().find(|part| part.role == Role::Quote);
    if !vocabulary("ROTURA").contains(&event.value) || reason.is_some_and(|reason| !reason.value.trim().is_empty()) {
        return None;
    }
    let name = event.spelling?;
    let message =
        say!(locale, "`{name}` rompe una regla y no dice por qué", "`{name}` breaks a rule and does not say why");
    let help = say!(
        locale,
        "Una regla se puede romper a sabiendas, con su razón. Por ejemplo: `> {name} porque «así lo pide la escena»`",
        "A rule may be broken knowingly, with its reason. For example: `> {name} porque «así lo pide la escena»`"
    );
    // An argument stays, unless it is a quote with nothing after it, which must be the reason.
    let (kept, rest) = match rest {
        [quote] if quote.role == Role::Argument && quote.quoted => {
            let edit = TextEdit::insert(event.range.end(), " porque");
            let fix = Fix::new(say!(locale, "Añadir `porque`", "Add `porque`"), vec![edit]);
            return Some(Diagnostic::error("E060", event.range, message).with_help(help).with_fix(fix));
        }
        [argument, rest @ ..] if argument.role == Role::Argument => (argument, rest),
        _ => (event, rest),
    };
    let whole = retablo_base::TextRange::new(kept.range.end(), rest.last().unwrap_or(kept).range.end());
    let fix =
        Fix::new(say!(locale, "Añadir la razón", "Add the reason"), vec![TextEdit::replace(whole, " porque «…»")]);
    Some(Diagnostic::error("E060", event.range, message).with_help(help).with_fix(fix))
}

fn newer_epoch(part: &Part, locale: Locale) -> Option<Diagnostic> {
    let epoch = part.number().filter(|&epoch| epoch > EPOCH)?;
    let message = say!(
        locale,
        "este pliego es de la época {epoch}, y retablo lee hasta la {EPOCH}",
        "this pliego is of epoch {epoch}, and retablo reads up to epoch {EPOCH}"
    );
    let why = say!(
        locale,
        "Una época posterior puede traer palabras nuevas, así que no se comprueba nada más.",
        "A later epoch may bring new words, so nothing else is checked."
    );
    let fix = super::suggest::change(part.range, &format!("v{EPOCH}"), locale);
    Some(Diagnostic::error("E001", part.range, message).with_help(help(Kind::Title, locale, [Some(why)])).with_fix(fix))
}
