//! What each `to` of the previewed file rolled in one run.

use std::collections::BTreeMap;

use retablo_base::{Cancel, Inlay, InlayKind, RunError};
use retablo_iprop::{self as iprop, Invocation, Location, Program, Value};

use crate::editor::describe::spelled;
use crate::illustration::rounded;

/// How many rolls of one range are spelled in its label, and in its tooltip.
const IN_LABEL: usize = 3;
const IN_TOOLTIP: usize = 16;

pub fn inlays(program: &Program, invocation: &Invocation, cancel: &Cancel) -> Result<Vec<Inlay>, RunError> {
    let module = program.module();
    let own_span = |location: Location| module.span(location).filter(|span| span.file == 0);
    let has_range = module.functions.iter().enumerate().any(|(function, iprop::Function { code, .. })| {
        let mut ranges = (0..code.len()).filter(|&at| iprop::rolled_type(code, at).is_some());
        ranges.any(|instruction| own_span(Location { function, instruction }).is_some())
    });
    if !has_range {
        return Ok(Vec::new());
    }
    let mut ranges = BTreeMap::<_, Rolls>::new();
    let note = |location, value| {
        if let Some(span) = own_span(location) {
            ranges.entry((span.end, span.start)).or_default().add(value);
        }
    };
    iprop::rolls(program, invocation, cancel.flag(), note).map_err(super::refusal)?;
    let inlays = ranges.into_iter().map(|((end, _), rolls)| Inlay {
        at: end.into(),
        label: rolls.label(),
        kind: InlayKind::Roll,
        tooltip: Some(rolls.tooltip(invocation.seed)),
    });
    Ok(inlays.collect())
}

#[derive(Default)]
struct Rolls {
    count: u64,
    first: Vec<Value>,
    /// The least, the greatest and the sum, if they are numbers.
    spread: Option<[f64; 3]>,
}

impl Rolls {
    fn add(&mut self, value: Value) {
        self.count += 1;
        if let Some(x) = value.number() {
            self.spread = Some(self.spread.map_or([x; 3], |[least, most, sum]| [least.min(x), most.max(x), sum + x]));
        }
        if self.first.len() < IN_TOOLTIP {
            self.first.push(value);
        }
    }

    fn label(&self) -> String {
        let brief = |value: &Value| match value {
            Value::F32(value) => rounded(value.0.into()),
            Value::Vec2(point) => format!("{{{}, {}}}", rounded(point.x.into()), rounded(point.y.into())),
            _ => spelled(value).unwrap_or_default(),
        };
        let room = if self.spread.is_some() { IN_LABEL } else { 1 };
        if self.count <= room as u64 {
            return format!("→ {}", self.first.iter().map(brief).collect::<Vec<_>>().join(", "));
        }
        format!("→ {}, … ×{}", brief(&self.first[0]), self.count)
    }

    fn tooltip(&self, seed: u32) -> String {
        let values = self.first.iter().filter_map(spelled).collect::<Vec<_>>().join(", ");
        if self.count == 1 {
            return format!("With seed {seed}, this rolled {values}.");
        }
        let spread = self.spread.map_or(String::new(), |[least, most, sum]| {
            format!(
                ", from {} to {} with a mean of {}",
                rounded(least),
                rounded(most),
                rounded(sum / self.count as f64)
            )
        });
        let which =
            if self.count > IN_TOOLTIP as u64 { format!("The first {IN_TOOLTIP}") } else { "In order".to_owned() };
        format!("With seed {seed}, this rolled {} times{spread}. {which}: {values}.", self.count)
    }
}
