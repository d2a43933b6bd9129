//! What may come next in a line, found by trying every word on the grammar itself.

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::body::{Body, Part};
use crate::grammar::{self, Fit, Role};
use crate::scope::Scope;
use crate::signatures::Signature;
use crate::syntax::{Token, TokenKind};
use crate::{library, spec};

/// The start of a line, to which words can be tried.
pub struct Prefix<'a> {
    tokens: Vec<Token>,
    last_clause: &'a [Token],
    scope: &'a Scope,
    pub body: Body,
}

impl<'a> Prefix<'a> {
    pub fn new(tokens: &'a [Token], scope: &'a Scope) -> Self {
        let reading = grammar::read(tokens, scope);
        // The clauses before the last bear on nothing that follows, so a short one stands in for them all.
        let joins_clauses = |(token, role): (&Token, &Role)| &*token.text == "and" && *role == Role::Keyword("joint");
        let (kept, last_clause) = match tokens.iter().zip(&reading.roles).rposition(joins_clauses) {
            Some(and) => {
                let character = if reading.roles[0] == Role::Character { &tokens[..2] } else { &[] };
                ([character, &["in", "the", "air"].map(Token::probe), &tokens[and..]].concat(), &tokens[and..])
            }
            None => (tokens.to_vec(), tokens),
        };
        Self { tokens: kept, last_clause, scope, body: reading.body }
    }

    /// How it fits with these words after it, which spaces divide.
    pub fn fit(&mut self, words: &str) -> Option<Fit> {
        let length = self.tokens.len();
        self.tokens.extend(words.split(' ').map(Token::probe));
        let fit = grammar::fit(&self.tokens, self.scope);
        self.tokens.truncate(length);
        fit
    }

    /// Every word that means something here, once each: names, then the library, then the language's own.
    pub fn known_words(&self) -> Vec<&'a str> {
        let own_functions = self.scope.context.actors.values().flat_map(|names| names.functions.values());
        let library = library::signatures(self.body);
        let is_begun = |signature: &&Signature| {
            let first = signature.name.split('_').next();
            self.tokens.iter().any(|token| token.text == signature.name || Some(&*token.text) == first)
        };
        let begun = own_functions.chain(library.values()).map(|signature| &**signature).filter(is_begun);
        let labels = begun.flat_map(|signature| {
            signature.name.split('_').skip(1).chain(signature.parameters.iter().map(|slot| &*slot.name))
        });
        let locals = self.scope.function.iter().flat_map(|(_, variables)| variables.by_name.keys());
        let names = locals.chain(self.scope.context.names()).chain(library.keys()).map(|name| &**name);
        let closed = spec::VOCABULARY.iter().filter(|(_, bodies)| bodies.contains(self.body)).map(|&(word, _)| word);
        // A default may use the parameters before it.
        let earlier = self.last_clause.iter().filter(|token| token.kind == TokenKind::Word).map(|token| &*token.text);
        let mut seen = FxHashSet::with_capacity_and_hasher(2 * spec::VOCABULARY.len(), FxBuildHasher);
        labels.chain(names).chain(closed).chain(earlier).filter(|word| seen.insert(*word)).collect()
    }

    /// The known words that can come next, except where any word could.
    pub fn next_words(&mut self) -> Vec<(String, Fit)> {
        let words = self.known_words();
        let next = |word: &str| {
            let fit = self.fit(word).filter(|fit| !fit.last.is_open() && self.leads_somewhere(word, fit))?;
            Some((word.to_owned(), fit))
        };
        words.into_iter().filter_map(next).collect()
    }

    /// A side or an end fits only if some part can follow it.
    fn leads_somewhere(&mut self, words: &str, fit: &Fit) -> bool {
        if fit.complete || !matches!(fit.last, Role::Side | Role::End) {
            return true;
        }
        let parts = self.body.parts().flat_map(Part::words);
        parts.chain(["left", "both", "is"]).any(|next| {
            let words = format!("{words} {next}");
            self.fit(&words).is_some_and(|fit| fit.last != Role::Way && self.leads_somewhere(&words, &fit))
        })
    }
}

impl Role {
    /// Whether any word at all would be read so.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::NewName | Self::Person | Self::Thing | Self::Seat | Self::Word | Self::HalfName)
    }
}
