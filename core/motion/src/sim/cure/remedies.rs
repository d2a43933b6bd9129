//! The edits that might cure a warning, likeliest first. None is known to work until it has been played.

use retablo_base::{Diagnostic, Fix, Source, TextEdit, TextRange};

use super::amounts::{Knob, round_number, truncated};
use crate::body::{Body, Part, Side};
use crate::program::{Act, Clause, Deed, Expr, StmtKind, Value};
use crate::sim::Simulation;
use crate::sim::dial::LimbId;
use crate::sim::ledger::{Ailment, Case};
use crate::sim::outline::{Outline, Place};
use crate::sim::run::{LIFTING, TOE};
use crate::syntax;

/// The numbers that are tried for one warning.
const MOST_KNOBS: usize = 4;
/// The shares of an amount that are tried when nothing says how much would do.
const SHARES: [f64; 4] = [0.8, 0.6, 0.4, 0.2];

/// One idea, in strengths of which only the first that works is offered.
pub struct Remedy {
    pub doses: Vec<Fix>,
    /// It changes a number, and if that changes the timing it was the wrong number.
    pub keeps_time: bool,
    /// It shifts the weight, and may go on to do so for later lines that it shows to need it.
    pub goes_on: bool,
}

/// A warning, and all that is known of it.
pub struct Patient<'a, 'p> {
    run: &'a Simulation,
    pub outline: &'a Outline<'p>,
    pub source: &'a Source,
    /// The line that it is on.
    pub place: &'a Place<'p>,
    clauses: &'p [Clause],
    range: TextRange,
    code: &'static str,
    case: Case,
}

pub fn may_have(warning: &Diagnostic) -> bool {
    matches!(warning.code, "MOT-101" | "MOT-102" | "MOT-103")
}

impl Remedy {
    fn of_lines(doses: impl IntoIterator<Item = Fix>) -> Self {
        Self { doses: doses.into_iter().collect(), keeps_time: false, goes_on: false }
    }

    fn of_amounts(doses: impl IntoIterator<Item = Option<Fix>>) -> Self {
        let mut doses: Vec<_> = doses.into_iter().flatten().collect();
        doses.dedup();
        Self { doses, keeps_time: true, goes_on: false }
    }
}

impl<'a, 'p> Patient<'a, 'p> {
    pub fn new(
        run: &'a Simulation,
        outline: &'a Outline<'p>,
        source: &'a Source,
        warning: &Diagnostic,
    ) -> Option<Self> {
        let (code, range) = (warning.code, warning.range);
        let case = *run.ledger.cases.get(&(code, range)).filter(|_| may_have(warning))?;
        let place = outline.around(range)?;
        let Some(StmtKind::Line(line)) = place.statement() else { return None };
        Some(Self { run, outline, source, place, clauses: &line.clauses, range, code, case })
    }

    pub fn remedies(&self) -> Vec<Remedy> {
        match self.case.ailment {
            Ailment::Fall { standing } => self.for_a_fall(standing),
            Ailment::LowStep { lifting, toe } => vec![self.for_a_low_step(lifting, toe)],
            Ailment::Range { asked, limit, is_relative } => vec![self.for_a_range(asked, limit, is_relative)],
            Ailment::Other if self.code == "MOT-102" => self.for_a_swung_leg(),
            Ailment::Other => vec![self.smaller(|deed| matches!(deed, Deed::Act(Act::Push { .. }) | Deed::Call(_)))],
        }
    }

    fn for_a_fall(&self, standing: Option<Side>) -> Vec<Remedy> {
        let mut remedies = match self.run.figures[self.case.character].build.body {
            Body::FourLegs => self.for_a_fall_on_four_legs(),
            Body::Wings => Vec::new(),
            Body::Person | Body::Fox => self.for_a_fall_on_two_legs(standing),
        };
        let smaller = self.smaller(|deed| match deed {
            Deed::Joint(joint) => matches!(joint.part.part, Part::Body | Part::Hips | Part::Leg | Part::Arm),
            Deed::Act(act) => matches!(act, Act::ShiftWeight { .. } | Act::Push { .. }),
            Deed::Call(_) => true,
            Deed::Social(_) => false,
        });
        // A leg that is raised too little to leave the floor is no cure, unless the foot was up already.
        if standing.is_none() || !self.feet_already_up().is_empty() {
            remedies.push(smaller);
        }
        remedies
    }

    /// Ways to get the weight onto the standing foot before the other is raised.
    pub fn shifts(&self) -> Vec<Fix> {
        let Ailment::Fall { standing: Some(standing) } = self.case.ailment else { return Vec::new() };
        let lines = self.standing_words(standing).into_iter().map(|side| self.first(&[onto(&side)]));
        self.shift_the_other_way().into_iter().chain(lines).filter(|_| !self.shifts_weight()).collect()
    }

    fn shifts_weight(&self) -> bool {
        self.clauses.iter().any(|clause| {
            matches!(clause.deed, Deed::Act(Act::WeightOnto(_) | Act::WeightBetween | Act::ShiftWeight { .. }))
        })
    }

    fn for_a_fall_on_two_legs(&self, standing: Option<Side>) -> Vec<Remedy> {
        let put_down = |side: &str| format!("put {side} foot down");
        let mut remedies = vec![Remedy { goes_on: true, ..Remedy::of_lines(self.shifts()) }];
        for up in self.feet_already_up().into_iter().map(LimbId::side) {
            let doses = self
                .standing_words(up)
                .into_iter()
                .flat_map(|side| [self.first(&[put_down(&side)]), self.first(&[put_down(&side), onto(&side)])]);
            remedies.push(Remedy::of_lines(doses));
        }
        if standing.is_none() && !self.shifts_weight() {
            remedies.push(Remedy::of_lines([self.first(&["shift weight between both feet".to_owned()])]));
        }
        remedies
    }

    fn for_a_fall_on_four_legs(&self) -> Vec<Remedy> {
        let put_down = |paw: LimbId| {
            let end = if paw.is_front() { "front" } else { "back" };
            self.first(&[format!("straighten {end} {} leg", paw.side().word())])
        };
        let lifts = self.clauses.iter().rev().filter(|clause| matches!(clause.deed, Deed::Act(Act::Lift { .. })));
        vec![
            Remedy::of_lines(self.feet_already_up().into_iter().map(put_down)),
            Remedy::of_lines(
                lifts.clone().take(lifts.count().saturating_sub(1)).filter_map(|clause| self.with_other_side(clause)),
            ),
        ]
    }

    fn for_a_low_step(&self, lifting: f64, toe: f64) -> Remedy {
        let mut knobs = self.knobs(self.range);
        knobs.sort_by_key(|knob| (!knob.says(lifting), !knob.label.starts_with("lift")));
        let higher = knobs.iter().filter(|knob| knob.unit == 1.0).take(MOST_KNOBS).map(|knob| {
            let value = match knob {
                _ if knob.says(lifting) && !knob.label.starts_with("toe") => LIFTING,
                _ if knob.says(toe) => TOE,
                _ => round_number(knob.value * LIFTING / lifting),
            };
            self.turn(&[(knob, value)])
        });
        Remedy::of_amounts(higher)
    }

    /// The knee is only part of the way there as the leg passes, so it may need more than it seems to.
    fn for_a_swung_leg(&self) -> Vec<Remedy> {
        let (Some(side), Some(last)) = (self.sides_of_legs().next(), self.clauses.last()) else { return Vec::new() };
        let bent = [40, 60, 90].map(|degrees| {
            let clause = format!("and bend {side} knee {degrees}");
            Fix::new(format!("Add `{clause}`"), vec![TextEdit::insert(last.range.end(), format!(" {clause}"))])
        });
        vec![Remedy::of_lines(bent), Remedy::of_lines([self.first(&[format!("point {side} toes up 15")])])]
    }

    fn for_a_range(&self, asked: f64, limit: f64, is_relative: bool) -> Remedy {
        let mut knobs = self.knobs(self.range);
        knobs.sort_by_key(|knob| !knob.says(asked));
        let to_limit = |knob: &Knob| truncated(knob.value.signum() * limit.abs() / knob.unit);
        let mut doses = Vec::new();
        for knob in knobs.iter().take(MOST_KNOBS) {
            let mut values = vec![knob.value * limit / asked];
            if is_relative {
                let plays = self.run.playings(self.place.range).len() as f64;
                let rest = knob.value.signum() * (knob.value.abs() - (asked - limit).abs()).max(0.0);
                values = if plays > 1.0 { vec![values[0], limit.abs() / plays] } else { vec![rest] };
            }
            doses.extend(values.into_iter().map(|value| self.turn(&[(knob, truncated(value))])));
        }
        let beyond = knobs.iter().filter(|knob| (knob.value * knob.unit).abs() > limit.abs() + 1e-4);
        let beyond: Vec<_> = beyond.map(|knob| (knob, to_limit(knob))).collect();
        doses.extend((beyond.len() > 1 && !is_relative).then(|| self.turn(&beyond)));
        Remedy::of_amounts(doses)
    }

    /// Less and less of the amounts of some of the line's clauses.
    fn smaller(&self, counts: impl Fn(&Deed) -> bool) -> Remedy {
        let clauses = self.clauses.iter().filter(|clause| counts(&clause.deed));
        let knobs: Vec<_> = clauses.flat_map(|clause| self.knobs(clause.range)).take(MOST_KNOBS).collect();
        let at = |share: f64| knobs.iter().map(move |knob| self.turn(&[(knob, round_number(knob.value * share))]));
        Remedy::of_amounts(SHARES.into_iter().flat_map(at))
    }

    /// Those that were off the floor before the line began.
    fn feet_already_up(&self) -> Vec<LimbId> {
        let (figure, playings) = (&self.run.figures[self.case.character], self.run.playings(self.place.range));
        let Some(line) = playings.iter().rfind(|playing| playing.start < self.case.at) else { return Vec::new() };
        let is_up = |&foot: &LimbId| !figure.is_down(foot, line.start - 1e-6) && !figure.is_down(foot, line.start);
        figure.feet().iter().copied().filter(is_up).collect()
    }

    /// The side of each leg that the line moves, as it is said.
    fn sides_of_legs(&self) -> impl Iterator<Item = &'p Expr> {
        self.clauses.iter().filter_map(|clause| match &clause.deed {
            Deed::Joint(joint) if matches!(joint.part.part, Part::Leg | Part::Knee) => joint.part.side.as_ref(),
            Deed::Act(Act::Lift { feet, .. } | Act::Kick { feet, .. }) => feet.side.as_ref(),
            _ => None,
        })
    }

    /// Words for the foot that the line does not raise: first one that follows its variable, if it has one.
    fn standing_words(&self, standing: Side) -> Vec<String> {
        let opposite = self.sides_of_legs().find_map(|side| match side {
            Expr::Variable(_) => Some("other".to_owned()),
            Expr::Other(name) => Some(name.to_string()),
            _ => None,
        });
        opposite.into_iter().chain([standing.word().to_owned()]).collect()
    }

    /// The line before may have shifted the weight onto the very foot that this one raises.
    fn shift_the_other_way(&self) -> Option<Fix> {
        let (siblings, index) = self.place.siblings;
        let StmtKind::Line(line) = &siblings[..index].last()?.kind else { return None };
        let raised = self.sides_of_legs().next()?;
        let is_wrong = |clause: &&Clause| matches!(&clause.deed, Deed::Act(Act::WeightOnto(side)) if side == raised);
        let wrong = line.clauses.iter().find(is_wrong)?;
        let said = match raised {
            Expr::Constant(Value::Side(side)) => side.other().word().to_owned(),
            Expr::Other(name) => name.to_string(),
            _ => "other".to_owned(),
        };
        let word = syntax::tokens(&self.source.text()[wrong.range], wrong.range.start()).into_iter().nth_back(1)?;
        Some(Fix::replace(format!("Shift the weight onto the {said} foot instead"), word.range, said))
    }

    /// Two paws that are diagonal to each other can be up at once.
    fn with_other_side(&self, clause: &Clause) -> Option<Fix> {
        let tokens = syntax::tokens(&self.source.text()[clause.range], clause.range.start());
        let (index, side) =
            tokens.iter().enumerate().find_map(|(index, token)| Some((index, Side::from_word(&token.text)?)))?;
        let (end, side) = (&tokens[..index].last()?.text, side.other().word());
        Some(Fix::replace(format!("Lift the {end} {side} paw instead"), tokens[index].range, side))
    }

    /// Adds lines that play before this one, or before the `together` that it is part of.
    fn first(&self, lines: &[String]) -> Fix {
        let at_once = |place: &&Place<'_>| matches!(place.statement(), Some(StmtKind::Together(_)));
        let together = self.outline.outwards(self.place).skip(1).take_while(at_once).last();
        let start = together.map_or(self.clauses[0].range, |together| together.range).start();
        let text = self.source.text();
        let lead = text[..start.into()].rsplit('\n').next().unwrap_or_default();
        let indent = indentation(lead);
        let edit = if lead == indent {
            TextEdit::insert(start, lines.iter().map(|line| format!("{line}\n{indent}")).collect::<String>())
        } else {
            // `rex: lift …` becomes a block, indented as the file's first is.
            let first_indented =
                text.lines().find(|line| syntax::code_length(line) > 0 && !indentation(line).is_empty());
            let inside = format!("\n{indent}{}", first_indented.map_or("  ", indentation));
            let space = retablo_base::offset(lead.len() - lead.trim_end().len());
            TextEdit::replace(TextRange::new(start - space, start), format!("{inside}{}{inside}", lines.join(&inside)))
        };
        Fix::new(format!("First `{}`", lines.join("`, then `")), vec![edit])
    }
}

fn onto(side: &str) -> String {
    format!("shift weight onto the {side} foot")
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
