//! Completion: the words that the grammar accepts after what is typed.

use retablo_base::{Completion, CompletionKind, Db, File, TextRange, TextSize};

use super::Site;
use crate::body::{Body, Way};
use crate::grammar::{self, Fit, Reading, Role};
use crate::probe::Prefix;
use crate::program::Kind;
use crate::scope::{Level, Scope};
use crate::spec::{self, SPEC};
use crate::syntax::{Token, TokenKind, indent_width};

/// Every word is tried on the whole line before it, so a longer line gets no completion.
const LONGEST_LINE: usize = 400;

/// Looking up a name's explanation reads the file, so only this many of a list get one.
const EXPLAINED: usize = 200;

pub fn completions(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
    let Some(site) = Site::at(db, file, cursor) else { return Vec::new() };
    let Some((before, range)) = site.typed(cursor) else { return Vec::new() };
    let reading = grammar::read(before, &site.scope);
    let mut prefix = Prefix::new(before, &site.scope);
    let mut words = prefix.next_words();
    let samples = samples(&mut prefix, &reading);
    words.retain(|(word, _)| samples.iter().all(|(sample, _)| sample != word));
    words.extend(samples);
    words.retain(|(word, fit)| is_of_use(word, &fit.last, before, &reading, &site.scope));
    words.sort_by_key(|(_, fit)| rank(&fit.last, before.is_empty()));
    let is_last = site.text[TextRange::new(range.end(), site.line.end())].is_empty();
    // A header that is typed above lines already indented needs no line of its own.
    let next = site.text[site.line.end().into()..].lines().find(|line| !line.trim().is_empty());
    let has_block = next.is_some_and(|next| indent_width(next) > indent_width(&site.text[site.line]));
    let complete = |(index, (word, fit)): (usize, (String, Fit))| {
        let mut completion = Completion::new(&word, kind(&fit.last), range);
        completion.detail = detail(&fit.last);
        if index < EXPLAINED {
            completion.explanation = site.meanings(&word, &fit.last, &reading).into_iter().next();
        }
        if is_last {
            let begins_line = before.is_empty();
            let cut = |snippet: String| snippet.lines().next().unwrap_or_default().to_owned();
            let snippet =
                snippet(&word, &fit.last, prefix.body).filter(|snippet| begins_line || !snippet.contains('\n'));
            completion.snippet = if has_block { snippet.map(cut) } else { snippet };
        }
        match is_last && !fit.complete {
            true if is_finished_header(&mut prefix, &word, &fit.last) => completion.with_text(word + ":"),
            true if prefix.fit(&format!("{word} :")).is_none() => completion.with_text(word + " ").continuing(),
            _ => completion,
        }
    };
    words.into_iter().enumerate().map(complete).collect()
}

impl Site<'_> {
    /// The tokens before the word being typed, and that word's range. `None` where no word is wanted.
    fn typed(&self, cursor: TextSize) -> Option<(&[Token], TextRange)> {
        let count = self.tokens.partition_point(|token| token.range.start() < cursor);
        if self.in_comment(cursor) || count > LONGEST_LINE {
            return None;
        }
        let before = &self.tokens[..count];
        match before.split_last() {
            Some((last, rest)) if cursor <= last.range.end() => match last.kind {
                TokenKind::Word => Some((rest, last.range)),
                TokenKind::Symbol | TokenKind::Sign
                    if cursor == last.range.end() && !matches!(&*last.text, ":" | ")") =>
                {
                    Some((before, TextRange::empty(cursor)))
                }
                _ => None,
            },
            _ => Some((before, TextRange::empty(cursor))),
        }
    }
}

/// Whether a word that the grammar accepts is also one that an author could want here.
fn is_of_use(word: &str, role: &Role, before: &[Token], reading: &Reading, scope: &Scope) -> bool {
    let last = before.last().map_or("", |last| &last.text);
    match (word, role) {
        ("forever", Role::Constant) => {
            matches!(reading.roles.last(), Some(Role::Label(_))) || matches!(last, "=" | "is" | "not" | "repeat")
        }
        ("natural", Role::Constant) => !matches!(last, "if" | "while" | "until" | "when" | "and" | "or" | "not"),
        // Formatting takes it out, and outside a block it is an error.
        ("end", Role::Keyword(_)) => false,
        // Nobody faces, looks at or goes to themselves.
        (_, Role::Character) => match &scope.level {
            Level::Actor(own) => word != &**own,
            Level::Scene | Level::Cast => before.first().is_none_or(|own| word != &*own.text),
        },
        _ => true,
    }
}

/// Where any word would do, a few that make sense.
fn samples(prefix: &mut Prefix<'_>, reading: &Reading) -> Vec<(String, Fit)> {
    let called = reading.roles.iter().rev().find_map(|role| match role {
        Role::Function(signature) => Some(signature),
        _ => None,
    });
    let word_slot = called.and_then(|signature| signature.parameters.iter().find(|slot| slot.kind == Kind::Word));
    let words = match prefix.fit("_").map(|fit| fit.last) {
        Some(Role::Thing) => SPEC.things.clone(),
        Some(Role::Seat) => SPEC.seats.clone(),
        Some(Role::Person) => SPEC.people.clone(),
        Some(Role::Word) => match word_slot.map(|slot| &*slot.name) {
            Some("thing") => SPEC.things.clone(),
            Some("seat") => SPEC.seats.clone(),
            Some("way") => Way::ALL.iter().map(|way| way.word().to_owned()).collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    words.into_iter().filter_map(|word| prefix.fit(&word).map(|fit| (word, fit))).collect()
}

/// The rest of a construct, or the parameters that a call must give.
fn snippet(word: &str, role: &Role, body: Body) -> Option<String> {
    match role {
        Role::Keyword(form) => {
            spec::form(form, body).filter(|form| form.word.as_deref() == Some(word))?.snippet.clone()
        }
        Role::Function(signature) if word == &*signature.name => {
            let required = signature.parameters.iter().filter(|slot| slot.required).zip(1..);
            let stops: String = required
                .map(|(slot, stop)| match slot.kind {
                    Kind::Side => format!(" ${{{stop}|left,right|}}"),
                    _ => format!(" {} ${{{stop}:1}}", slot.name),
                })
                .collect();
            (!stops.is_empty()).then(|| format!("{word}{stops}"))
        }
        _ => None,
    }
}

/// Whether a colon is all that can follow.
fn is_finished_header(prefix: &mut Prefix<'_>, word: &str, role: &Role) -> bool {
    let takes_more = ["if", "and", "+", "size"].iter().any(|next| prefix.fit(&format!("{word} {next}")).is_some());
    !matches!(role, Role::Variable(_)) && prefix.fit(&format!("{word} :")).is_some() && !takes_more
}

/// What is most particular to the place comes first; a line more often begins with a verb than a part.
fn rank(role: &Role, begins_line: bool) -> u8 {
    match role {
        Role::Label(_) | Role::Unit | Role::Character => 0,
        Role::Function(signature) => 1 + u8::from(signature.in_library),
        Role::Action => 3,
        Role::Keyword(_) if begins_line => 4,
        Role::Way | Role::Feeling | Role::Floor | Role::Species => 5,
        Role::End | Role::Side => 6,
        Role::Part(_) | Role::Thing | Role::Seat | Role::Person | Role::Word => 7,
        Role::Variable(_) => 8,
        Role::Constant => 10,
        _ => 9,
    }
}

fn kind(role: &Role) -> CompletionKind {
    match role {
        Role::Keyword(_) | Role::Action => CompletionKind::Keyword,
        Role::Part(_) => CompletionKind::Member,
        Role::Unit => CompletionKind::Unit,
        Role::Constant => CompletionKind::Constant,
        Role::Variable(_) => CompletionKind::Variable,
        Role::Function(_) => CompletionKind::Function,
        Role::Label(_) => CompletionKind::Parameter,
        Role::Character | Role::Person => CompletionKind::Name,
        _ => CompletionKind::Word,
    }
}

fn detail(role: &Role) -> Option<String> {
    let name = match role {
        Role::Function(signature) => {
            let names: Vec<&str> = signature.parameters.iter().map(|slot| &*slot.name).collect();
            return Some(format!("({})", names.join(", ")));
        }
        Role::Variable(kind) => return kind.map(|kind| kind.to_string()),
        Role::Label(signature) => return Some(format!("parameter of {}", signature.name)),
        Role::Action => "action",
        Role::Part(_) => "part",
        Role::Way => "way",
        Role::Side => "side",
        Role::End => "end",
        Role::Character => "character",
        _ => return None,
    };
    Some(name.to_owned())
}
