//! A trap as a warning on the line that caused it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem;
use std::path::PathBuf;

use retablo_base::{Diagnostic, Related, TextRange, TrapFacts};
use retablo_iprop::assembly::Name;
use retablo_iprop::{Fault, Location, Module, Span, Trap};

use crate::code;
use crate::lower::{Loop, range_of};

/// What leads from a module's instructions back to its files.
#[derive(Default)]
pub struct SourceMap {
    pub paths: Vec<PathBuf>,
    pub loops: Vec<Vec<Loop>>,
    /// As [`crate::lower::Lowered::statements`].
    pub statements: Vec<Span>,
}

const MOST_CALLERS: usize = 4;

impl SourceMap {
    pub fn warning(&self, module: &Module, trap: &Trap, seed: u32) -> Diagnostic {
        let mut spans: Vec<Span> = trap.stack.iter().filter_map(|&location| module.span(location)).collect();
        let guilty = self.guilty_loop(trap);
        if let Some((depth, open)) = guilty {
            spans.splice(..(depth + 1).min(spans.len()), [open.head]);
        }
        let own = spans.iter().position(|span| span.file == 0);
        let inside = spans.first().filter(|span| span.file != 0);
        let place = match inside {
            Some(span) => format!(", inside {}", module.files[span.file as usize]),
            None => String::new(),
        };
        let range = own.map_or(TextRange::default(), |own| range_of(spans[own]));
        let mut warning = Diagnostic::warning(code::TRAP, range, format!("{} (with seed {seed}{place})", trap.fault));
        warning.help = Some(help(trap.fault));
        let is_in_while = guilty.is_some_and(|(_, open)| !open.is_counted);
        warning.trap = Some(facts(trap.fault, is_in_while, inside.map(|&span| (span.file, range_of(span)))));
        if own != Some(0) {
            warning.related.extend(spans.first().map(|&span| self.related(span, "it stops here")));
        }
        let callers = spans.iter().skip(own.map_or(0, |own| own + 1)).take(MOST_CALLERS);
        warning.related.extend(callers.map(|&span| self.related(span, "called from here")));
        warning
    }

    /// Fuel runs out on whichever instruction comes last, so a loop around it is the better
    /// suspect: the innermost `while`, or else the outermost `for`.
    fn guilty_loop(&self, trap: &Trap) -> Option<(usize, &Loop)> {
        let Fault::Fuel { .. } = trap.fault else { return None };
        let around = |(depth, &Location { function, instruction }): (usize, &Location)| {
            self.loops[function]
                .iter()
                .filter(move |open| open.instructions.contains(&instruction))
                .map(move |open| (depth, open))
        };
        let open = trap.stack.iter().enumerate().flat_map(around);
        open.clone().find(|(_, open)| !open.is_counted).or(open.last())
    }

    fn related(&self, span: Span, message: &str) -> Related {
        let path = (span.file != 0).then(|| self.paths[span.file as usize].clone());
        Related { path, range: range_of(span), message: message.to_owned() }
    }
}

/// For a file that has no text to underline, so each place is named in words.
pub fn without_source(module: &Module, trap: &Trap, seed: u32) -> Diagnostic {
    let mut places = trap.stack.iter().map(|&location| place(module, location));
    let at = places.next().map(|place| format!(", at {place}")).unwrap_or_default();
    let message = format!("{} (with seed {seed}{at})", trap.fault);
    let mut warning = Diagnostic::warning(code::TRAP, TextRange::default(), message).with_help(help(trap.fault));
    let caller = |place| Related::here(TextRange::default(), format!("called from {place}"));
    warning.related.extend(places.take(MOST_CALLERS).map(caller));
    warning.trap = Some(facts(trap.fault, false, trap.stack.first().map(|at| (at.function, at.instruction))));
    warning
}

/// A budget that is merely too small runs out at another place with each seed, and is still one
/// fault. A `while` may be endless, so each is a fault of its own.
fn facts(fault: Fault, is_in_while: bool, hidden_place: impl Hash) -> TrapFacts {
    let is_out_of_fuel = matches!(fault, Fault::Fuel { .. });
    let is_anywhere = is_out_of_fuel && !is_in_while;
    let identity = (mem::discriminant(&fault), (!is_anywhere).then_some(hidden_place));
    TrapFacts { signature: BuildHasherDefault::<DefaultHasher>::new().hash_one(identity), is_out_of_fuel, is_anywhere }
}

/// Its source line if the debug data says, and otherwise the numbers that a listing gives it.
fn place(module: &Module, location @ Location { function, instruction }: Location) -> String {
    let line = || {
        let span = module.span(location)?;
        Some(format!("line {} of {}", module.line(span)?, Name::brief(module.files.get(span.file as usize)?)))
    };
    line().unwrap_or_else(|| {
        let name = module.functions[function].name.as_deref().map(|name| format!(" `{}`", Name::brief(name)));
        format!("instruction {instruction} of function {function}{}", name.unwrap_or_default())
    })
}

fn help(fault: Fault) -> String {
    advice(fault).unwrap_or("check the values that reach this; other seeds or inputs may give others").to_owned()
}

/// What an author can do about a fault, whether it is found in a run or before one.
pub fn advice(fault: Fault) -> Option<&'static str> {
    Some(match fault {
        Fault::Fuel { .. } => {
            "check that every loop ends; every pixel that a shape, a layer or a blur covers costs fuel too, \
             and one `rect` costs far less than its pixels one by one"
        }
        Fault::Memory => "keep fewer or smaller layers and masks, and build lists outside loops",
        Fault::CallDepth | Fault::ScopeDepth => "flatten the nesting; what helpers and parts open counts too",
        Fault::DivideByZero => "test the divisor first, or keep it from zero with `max(n, 1)`",
        Fault::Coordinate
        | Fault::CurveThickness
        | Fault::NoiseCoordinate
        | Fault::WarpAmount
        | Fault::HueShift
        | Fault::Normalize
        | Fault::NonfiniteRange => {
            "a value here is huge, infinite or NaN; look for a division by 0.0 or the `sqrt` of a negative number"
        }
        Fault::StreamUnderflow => "pair each `stream_pop()` with an earlier `stream_push(…)` in the same function",
        Fault::ReversedRange => "bounds are never swapped: put the smaller first, or write `min(a, b) to max(a, b)`",
        Fault::OutsideDistribution | Fault::NoProbability => {
            "a distribution is in the units of its range and is not stretched to fit; \
             move it into the range, or write `lerp(a, b, 0.0 to 1.0 with shape)`"
        }
        Fault::NoConvergence | Fault::Numerical => "give the distribution less extreme parameters",
        Fault::Gaussian => "`sigma` is the spread; for none at all, use the mean itself",
        Fault::Triangular => "the order is `triangular(min, peak, max)`",
        Fault::Beta => "the order is `beta(alpha, beta)` or `beta(alpha, beta, min, max)`",
        Fault::PointKey(_) => "write the keys from the smallest to the largest, each once",
        Fault::PointValue(_) | Fault::PointMass(_) => {
            "the number after each `:` is 0 or more, and at least one is above 0"
        }
        Fault::UnassignedDistribution
        | Fault::UnassignedList
        | Fault::UnassignedSampler
        | Fault::UnassignedStepper
        | Fault::UnassignedLayer
        | Fault::UnassignedMask => {
            "it is assigned only in a branch or a loop that did not run; give it a value before that"
        }
        Fault::ListIndex { .. } => {
            "an index goes from 0 to `list.len(items) - 1`; only a palette, indexed by its own name, forgives others"
        }
        Fault::SamplerCount | Fault::StepperCount => {
            "a list holds at most 256 elements; `clamp(n, 0, 256)` keeps a count in range"
        }
        Fault::PolygonVertices => "give it a list of three or more points",
        Fault::MaskRadius => "`clamp(radius, 0, 64)` keeps it in range",
        Fault::BlurSigma => "`clamp(sigma, 0.0, 64.0)` keeps it in range",
        Fault::NotLastPart => {
            "read a part's outputs right after its `.draw(…)`, in the same function, and keep them in locals"
        }
        Fault::OutputNotWritten | Fault::ExportNotWritten => {
            "the part ended without assigning this output; assign it on every path"
        }
        _ => return None,
    })
}
