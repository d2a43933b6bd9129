//! Finds the statement around a range.

use std::cmp::Reverse;

use retablo_iprop::Span;

/// Ranges that nest, in the order that they open.
pub struct Statements {
    spans: Vec<Span>,
    /// For each, the one just around it.
    parents: Vec<Option<usize>>,
}

pub fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

impl Statements {
    pub fn new(mut spans: Vec<Span>) -> Statements {
        spans.sort_by_key(|span| (span.file, span.start, Reverse(span.end)));
        let mut statements = Statements { spans, parents: Vec::new() };
        for (index, &span) in statements.spans.iter().enumerate() {
            statements.parents.push(statements.climb(index.checked_sub(1), span));
        }
        statements
    }

    /// The innermost one that holds all of `span`.
    pub fn around(&self, span: Span) -> Option<Span> {
        let opened = self.spans.partition_point(|other| (other.file, other.start) <= (span.file, span.start));
        self.climb(opened.checked_sub(1), span).map(|index| self.spans[index])
    }

    fn climb(&self, from: Option<usize>, span: Span) -> Option<usize> {
        std::iter::successors(from, |&index| self.parents[index]).find(|&index| contains(self.spans[index], span))
    }
}
