//! From the machine's record of a run to the statements of its source.

mod statements;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use retablo_base::{Cancel, Cancelled, Footprint, Inspection, Picture, Place, Reach, RunError, Size, TextSize};
use retablo_iprop::{self as iprop, Invocation, Location, Span, Trace};
use rustc_hash::FxHashMap;

use self::statements::{Statements, contains};
use crate::lower::range_of;
use crate::preview::{Prop, refusal};

/// `None` for a program that came without its source.
pub fn inspect(
    prop: Arc<Prop>,
    invocation: Invocation,
    cancel: &Cancel,
) -> Result<Option<Arc<dyn Inspection>>, RunError> {
    if prop.map.paths.is_empty() || prop.map.statements.is_empty() {
        return Ok(None);
    }
    let (trace, _) = iprop::trace(&prop.program, &invocation, cancel.flag()).map_err(refusal)?;
    let statements = Statements::new(prop.map.statements.clone());
    let mut record = Record { prop, invocation, trace, statements, stops: Vec::new() };
    record.stops = record.stops();
    Ok(Some(Arc::new(record)))
}

struct Record {
    prop: Arc<Prop>,
    invocation: Invocation,
    trace: Trace,
    statements: Statements,
    /// The last stroke of each row that one statement made.
    stops: Vec<u32>,
}

impl Record {
    /// Code that the compiler made up belongs with the nearest before it that has a source, or else after it.
    fn statement(&self, Location { function, instruction }: Location) -> Option<Span> {
        let spans = &self.prop.program.module().functions[function].spans;
        let (before, after) = spans.split_at(spans.len().min(instruction + 1));
        let span = before.iter().rev().chain(after).find_map(|&span| span)?;
        Some(self.statements.around(span).unwrap_or(span))
    }

    fn place(&self, span: Span) -> Place {
        let path = (span.file != 0).then(|| self.prop.map.paths[span.file as usize].clone());
        Place { path, range: range_of(span) }
    }

    fn stops(&self) -> Vec<u32> {
        // One statement can be several instructions, so sites are told apart by their chains of statements.
        let (mut numbers, mut chains) = (FxHashMap::default(), Vec::<usize>::new());
        for site in &self.trace.sites {
            let chain = (self.statement(site.location), site.caller.map(|caller| chains[caller as usize]));
            chains.push(*numbers.entry(chain).or_insert(chains.len()));
        }
        let rows = self.trace.strokes.chunk_by(|&a, &b| chains[a as usize] == chains[b as usize]);
        rows.scan(0, |end, row| {
            *end += row.len() as u32;
            Some(*end - 1)
        })
        .collect()
    }
}

impl Inspection for Record {
    fn strokes(&self) -> usize {
        self.trace.strokes.len()
    }

    fn chain(&self, stroke: usize) -> Vec<Place> {
        let site = |index: u32| self.trace.sites[index as usize];
        let first = self.trace.strokes.get(stroke).copied().map(site);
        let sites = std::iter::successors(first, |inner| inner.caller.map(site));
        sites.filter_map(|site| self.statement(site.location)).map(|span| self.place(span)).collect()
    }

    fn painters(&self, x: u32, y: u32, cancel: &Cancel) -> Result<Vec<usize>, Cancelled> {
        self.trace.painters(x, y, cancel.flag()).map_err(|_| Cancelled)
    }

    fn footprint(
        &self,
        path: Option<&Path>,
        cursor: TextSize,
        cancel: &Cancel,
    ) -> Result<Option<Footprint>, Cancelled> {
        let file = path.map_or(Some(0), |path| self.prop.map.paths.iter().position(|known| known == path));
        let caret = file.map(|file| Span { file: file as u32, start: cursor.into(), end: cursor.into() });
        let Some(statement) = caret.and_then(|caret| self.statements.around(caret)) else { return Ok(None) };
        let mut is_chosen = Vec::<bool>::new();
        for site in &self.trace.sites {
            let is_inside = || self.statement(site.location).is_some_and(|span| contains(statement, span));
            is_chosen.push(site.caller.is_some_and(|caller| is_chosen[caller as usize]) || is_inside());
        }
        if !is_chosen.contains(&true) {
            return Ok(None);
        }
        let pixels = self.trace.footprint(|stroke| is_chosen[self.trace.strokes[stroke] as usize], cancel.flag());
        let pixels = pixels.map_err(|_| Cancelled)?.into_iter().map(|reach| match reach {
            iprop::Reach::Untouched => Reach::Untouched,
            iprop::Reach::Covered => Reach::Covered,
            iprop::Reach::Shows => Reach::Shows,
        });
        Ok(Some(Footprint { place: self.place(statement), pixels: pixels.collect() }))
    }

    fn after(&self, stroke: usize, cancel: &Cancel) -> Result<Picture, Cancelled> {
        // The invocation has run once already, so nothing but cancelling can stop it.
        let image = iprop::after_stroke(&self.prop.program, &self.invocation, stroke, cancel.flag());
        let image = image.map_err(|_| Cancelled)?;
        Ok(Picture { size: Size { width: image.width, height: image.height }, rgba: image.rgba })
    }

    fn next_statement(&self, stroke: usize, forwards: bool) -> Option<usize> {
        let row = self.stops.partition_point(|&stop| (stop as usize) < stroke);
        let next = if forwards { row + 1 } else { row.checked_sub(1)? };
        self.stops.get(next).map(|&stop| stop as usize)
    }

    fn spending(&self) -> Vec<(Place, u64)> {
        let mut totals = FxHashMap::<Span, u64>::default();
        for &(location, fuel) in &self.trace.spending {
            *totals.entry(self.statement(location).unwrap_or(self.prop.map.statements[0])).or_default() += fuel;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|&(span, fuel)| (Reverse(fuel), span.file, span.start, span.end));
        totals.into_iter().map(|(span, fuel)| (self.place(span), fuel)).collect()
    }
}
