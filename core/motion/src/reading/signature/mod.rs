//! Signature help: the function or the forms that the clause at the cursor may be.

mod call;
mod pattern;

use retablo_base::{Db, Explanation, File, Signature, TextSize};

use self::pattern::Pattern;
use crate::editor::Site;
use crate::grammar::{self, Reading, Role};
use crate::scope::Level;
use crate::spec::{self, SPEC};
use crate::syntax::{Token, TokenKind};

const TESTS: [&str; 6] = ["comparison", "foot test", "angle test", "touch test", "weight test", "fall test"];

/// The clause, test or header that the cursor is in, up to the cursor.
struct Phrase<'a> {
    site: &'a Site<'a>,
    reading: &'a Reading,
    /// Indices among the line's tokens.
    start: usize,
    end: usize,
    /// The cursor is in its last token, or right after it.
    is_touching: bool,
}

pub fn signatures(db: &dyn Db, file: File, cursor: TextSize) -> Option<Vec<Signature>> {
    let site = Site::at(db, file, cursor).filter(|site| !site.in_comment(cursor))?;
    let reading = grammar::read(&site.tokens, &site.scope);
    let begun = |token: &Token| {
        token.range.start() < cursor || (token.range.start() == cursor && token.kind != TokenKind::Symbol)
    };
    let end = site.tokens.partition_point(begun);
    let last = site.tokens[..end].last()?;
    let is_touching = cursor <= last.range.end() && last.kind != TokenKind::Symbol;
    let word = |index: usize| &*site.tokens[index].text;
    let is_keyword = |index: usize| matches!(reading.roles.get(index), None | Some(Role::Keyword(_)));
    let is_header = matches!(word(0), "if" | "else" | "while" | "until" | "when");
    let divides = |&index: &usize| match word(index) {
        ":" => true,
        // Until its `the` comes, the grammar takes `back over` for the start of a time.
        "over"
            if index + 1 == site.tokens.len() && index > 3 && [word(index - 3), word(index - 1)] == ["the", "back"] =>
        {
            false
        }
        "over" => reading.roles.get(index).map_or(!is_header, |role| *role == Role::Keyword("line")),
        "and" | "until" => is_keyword(index),
        "or" | "if" | "while" | "when" => is_header,
        "not" => index > 0 && word(index - 1) != "is",
        _ => false,
    };
    let divider = (0..end).rfind(divides);
    let phrase = |start: usize| Phrase { site: &site, reading: &reading, start, end, is_touching };
    let after = phrase(divider.map_or(0, |divider| divider + 1));
    Some(match divider.map(word) {
        Some("over") => after.time().into_iter().collect(),
        Some(":") if after.start == end => Vec::new(),
        Some("if" | "while" | "until" | "when") if is_header && after.start == end => phrase(0).clause(),
        Some("until" | "not") => after.forms(&TESTS),
        Some(_) if is_header => after.forms(&TESTS),
        Some("and") if after.start == end => Vec::new(),
        _ => after.clause(),
    })
}

impl Phrase<'_> {
    fn tokens(&self) -> &[Token] {
        &self.site.tokens[self.start..self.end]
    }

    /// What the grammar took it for comes first.
    fn clause(&self) -> Vec<Signature> {
        let (first, role) = (&*self.site.tokens[self.start].text, self.reading.roles.get(self.start));
        let assigns = self.site.tokens.get(1).is_some_and(|token| &*token.text == "=");
        match self.site.scope.level {
            Level::Cast => return self.forms(&["member"]),
            Level::Scene if first == "repeat" => return self.forms(&["scene repeat"]),
            Level::Actor(_) if assigns => return self.forms(&["assignment"]),
            _ => {}
        }
        let begun = SPEC.forms.iter().filter(|form| form.word.as_deref() == Some(first)).map(|form| &*form.name);
        let mut names: Vec<&str> = crate::report::distinct(begun.chain(["joint"]));
        names.sort_by_key(|name| match role {
            Some(Role::Keyword(form)) => name != form,
            _ => *name != "joint",
        });
        match role {
            Some(Role::Function(called)) if self.reading.result.is_ok() && self.tokens().len() > 1 => {
                call::signature(self, called).into_iter().collect()
            }
            Some(Role::Function(called)) => {
                call::signature(self, called).into_iter().chain(self.forms(&names)).collect()
            }
            _ => self.forms(&names),
        }
    }

    /// Those of these forms that most of the phrase fits.
    fn forms(&self, names: &[&str]) -> Vec<Signature> {
        let forms = names.iter().filter_map(|name| spec::form(name, self.reading.body));
        let patterns = forms.flat_map(|form| Pattern::all_of(form).into_iter().map(move |pattern| (form, pattern)));
        let fits: Vec<_> = patterns.map(|(form, pattern)| (pattern.fit(self), form, pattern)).collect();
        let most = fits.iter().map(|(fit, ..)| fit.tokens).max().filter(|&most| most > 0 || self.tokens().is_empty());
        let best = fits.into_iter().filter(|(fit, ..)| Some(fit.tokens) == most);
        best.map(|(fit, form, pattern)| pattern.signature(fit.active, explained(form))).collect()
    }

    fn time(&self) -> Option<Signature> {
        let form = spec::form("line", self.reading.body)?;
        let pattern = Pattern::all_of(form).pop()?;
        Some(pattern.signature(pattern.position("<seconds>"), explained(form)))
    }
}

fn explained(form: &spec::Form) -> Explanation {
    Explanation::new(&form.pattern).prose(&form.about).example(form.sample())
}
