//! A run's diagnostics as an author should see them: only those that stand, each with its cures.
//!
//! A cure is a guess at an edit. It is offered only once the edited text has been read and played.

mod amounts;
mod doubt;
mod remedies;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use retablo_base::{Cancel, Cancelled, Diagnostic, Fix, Source, TextEdit, TextRange, TextSize, apply_edits};

use self::remedies::{Patient, Remedy};
use super::outline::Outline;
use super::{Simulation, simulate_for};
use crate::program::Program;
use crate::reader::Reader;

/// The work that all the trials of one run may take, as a run counts it: about that of three minutes of one body.
const EFFORT: usize = 10_000;
/// What a trial costs before it plays, and how many bytes of text cost one more.
const TRIAL_EFFORT: usize = 60;
const BYTES_AN_EFFORT: usize = 8;
const MOST_CURES: usize = 2;
/// The lines that one cure may add.
const MOST_SHIFTS: usize = 8;

impl Simulation {
    /// Its diagnostics, less those that may only follow from a line with an error, and with their cures.
    /// `program` is what was played, and `source` its text.
    pub fn findings(&self, program: &Program, source: &Source, cancel: &Cancel) -> Result<Vec<Diagnostic>, Cancelled> {
        let mut findings = doubt::standing(self, program, source.text());
        if findings.iter().any(remedies::may_have) && self.ledger.effort <= EFFORT && reading(source) < EFFORT / 2 {
            add_cures(self, program, source, &mut findings, cancel)?;
        }
        Ok(findings)
    }
}

/// Every warning gets its first cure before any gets a second.
fn add_cures(
    run: &Simulation,
    program: &Program,
    source: &Source,
    findings: &mut [Diagnostic],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let Some(mut clinic) = Clinic::open(run, program, source.text(), findings, cancel) else { return Ok(()) };
    let outline = Outline::of(program);
    let mut untried: Vec<Option<VecDeque<Remedy>>> = findings.iter().map(|_| None).collect();
    for cures in 0..MOST_CURES {
        for (finding, untried) in findings.iter_mut().zip(&mut untried) {
            if clinic.effort >= EFFORT {
                return Ok(());
            }
            let untried = untried.get_or_insert_with(|| {
                Patient::new(run, &outline, source, finding)
                    .map(|patient| patient.remedies())
                    .unwrap_or_default()
                    .into()
            });
            while finding.fixes.len() == cures
                && let Some(remedy) = untried.pop_front()
            {
                let cure = clinic.first_that_works(finding, remedy)?;
                finding.fixes.extend(cure);
            }
        }
    }
    Ok(())
}

/// Where edits are tried.
struct Clinic<'a> {
    run: &'a Simulation,
    text: &'a str,
    /// The code and the start of all that is wrong with the text as it is.
    known: Vec<(&'static str, TextSize)>,
    reader: Reader,
    effort: usize,
    cancel: &'a Cancel,
}

impl<'a> Clinic<'a> {
    /// `None` if what was played is not the text as written, as when one function plays alone.
    fn open(
        run: &'a Simulation,
        program: &Program,
        text: &'a str,
        findings: &[Diagnostic],
        cancel: &'a Cancel,
    ) -> Option<Self> {
        let source = Arc::new(Source::new(text).ok()?);
        let reader = Reader::of(&source);
        let known =
            reader.diagnostics().iter().chain(findings).map(|known| (known.code, known.range.start())).collect();
        (*reader.program(None) == *program).then(|| Self { run, text, known, reader, effort: reading(&source), cancel })
    }

    fn read(&mut self, source: &Arc<Source>) -> (Arc<Program>, Vec<Diagnostic>) {
        self.effort += reading(source);
        self.reader.replace(source.clone());
        (self.reader.program(None), self.reader.diagnostics())
    }

    fn first_that_works(&mut self, warning: &Diagnostic, remedy: Remedy) -> Result<Option<Fix>, Cancelled> {
        for mut fix in remedy.doses {
            while self.effort < EFFORT {
                self.cancel.check()?;
                match self.trial(warning, &fix.edits, remedy.keeps_time)? {
                    Verdict::Cured => return Ok(Some(fix)),
                    Verdict::FallsLater(shift) if remedy.goes_on && fix.edits.len() < MOST_SHIFTS => {
                        fix.edits.push(shift);
                        fix.edits.sort_by_key(|edit| edit.range.start());
                        fix.title = format!("Shift the weight onto the standing foot, on {} lines", fix.edits.len());
                    }
                    _ => break,
                }
            }
        }
        Ok(None)
    }

    /// The edits cure `warning` if it is gone and nothing is new.
    fn trial(&mut self, warning: &Diagnostic, edits: &[TextEdit], keeps_time: bool) -> Result<Verdict, Cancelled> {
        let Ok(mended) = Source::new(&apply_edits(self.text, edits)).map(Arc::new) else { return Ok(Verdict::Failed) };
        let (program, checked) = self.read(&mended);
        let identity = |found: &Diagnostic| before(edits, found.range.start()).map(|start| (found.code, start));
        let is_new = |found: &&Diagnostic| identity(found).is_none_or(|found| !self.known.contains(&found));
        if checked.iter().any(|found| is_new(&found)) {
            return Ok(Verdict::Failed);
        }
        // A line that is added must not merely push the trouble past the end of the sample.
        let at = self.run.ledger.cases.get(&(warning.code, warning.range)).map_or(0.0, |case| case.at);
        let run = simulate_for(&program, Some(Duration::from_secs_f64(self.run.length.max(2.0 * at))), self.cancel)?;
        self.effort += run.ledger.effort;
        let lasts_as_long = match (run.duration, self.run.duration) {
            (Some(now), Some(before)) => !keeps_time || (now - before).abs() < 1e-6,
            (now, before) => now == before,
        };
        let persists =
            run.diagnostics.iter().any(|found| identity(found) == Some((warning.code, warning.range.start())));
        if persists || !lasts_as_long {
            return Ok(Verdict::Failed);
        }
        let standing = doubt::standing(&run, &program, mended.text());
        let Some(new) = standing.iter().find(is_new) else { return Ok(Verdict::Cured) };
        let next = || {
            let edit =
                Patient::new(&run, &Outline::of(&program), &mended, new)?.shifts().into_iter().next()?.edits.pop()?;
            let range = TextRange::at(before(edits, edit.range.start())?, edit.range.len());
            edits.iter().all(|made| made.range.intersect(range).is_none()).then_some(TextEdit { range, ..edit })
        };
        Ok(next().map_or(Verdict::Failed, Verdict::FallsLater))
    }
}

enum Verdict {
    Cured,
    /// One unbroken fall has one warning, so curing its first line can uncover the next. This edit may cure that.
    FallsLater(TextEdit),
    Failed,
}

/// Where an offset of the edited text was before, or `None` if it is in what they added. They are in order.
fn before(edits: &[TextEdit], mut at: TextSize) -> Option<TextSize> {
    for edit in edits {
        if at >= edit.range.start() {
            let past = (at - edit.range.start()).checked_sub(TextSize::of(&*edit.text))?;
            at = edit.range.end() + past;
        }
    }
    Some(at)
}

/// The effort of reading a text.
fn reading(source: &Source) -> usize {
    TRIAL_EFFORT + source.text().len() / BYTES_AN_EFFORT
}
