//! Runs one document's work, once for each text and seed however many ask for it.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use retablo_analysis::{Checked, Document, Unreadable, Workspace};
use retablo_base::{
    Cancel, Cancelled, Diagnostic, Inlay, Inspection, Run, RunError, RunOptions, Source, Summary, Work,
};

use super::streamed::{Opened, Opener};
use super::survey::{Cell, IDLE_BUDGETS, SURVEY_SEEDS, Survey};
use super::{Crew, Findings, next_edition};
use crate::sheet::{GATE, SeedTrap, Traps};

/// Enough for two panes and a look back at the last seeds.
const REMEMBERED_SEEDS: usize = 4;
/// Enough for the idle check, two sheets and a look back.
const REMEMBERED_SURVEYS: usize = 4;
/// Enough for two hovers and two requests for hints.
const IMPATIENT_ASKERS: usize = 4;

pub struct Player {
    /// For those who wait for a run only so long, and would otherwise each leave a thread behind.
    pub crew: Crew,
    document: Document,
    state: Mutex<State>,
    /// Held from asking for the work until it is taken up, so that an older text never cancels a newer.
    turn: Mutex<()>,
    opener: Opener,
}

#[derive(Default)]
struct State {
    newest: Option<Runs>,
    /// The database lets go of this at the next edit. Kept until the next run, it is not freed while a keystroke waits.
    outdated: Option<Arc<dyn Work>>,
    last_good: Option<Arc<Take>>,
    on_show: RunOptions,
}

/// All that has been made of one work. Dropping it stops whatever still runs.
struct Runs {
    work: Arc<dyn Work>,
    cancel: Cancel,
    /// The newest last.
    attempts: Vec<Arc<Attempt>>,
    /// The one asked for last comes last.
    surveys: Vec<Arc<Survey>>,
    /// The last idle check: its options, how many seeds it was to try, and what it found.
    tried: Option<(RunOptions, u32, Vec<SeedTrap>)>,
}

struct Attempt {
    work: Arc<dyn Work>,
    options: RunOptions,
    cancel: Cancel,
    result: OnceLock<Result<Arc<Take>, RunError>>,
    record: Mutex<Option<Inspected>>,
    inlays: OnceLock<Result<Vec<Inlay>, RunError>>,
}

/// `None` if the work cannot tell how it paints.
pub type Inspected = Result<Option<Arc<dyn Inspection>>, RunError>;

/// A run that has pictures.
pub struct Take {
    pub edition: u64,
    pub run: Arc<dyn Run>,
    pub summary: Summary,
    /// The text that the summary's ranges refer to.
    pub source: Arc<Source>,
}

/// The newest text, and what came of running it.
pub struct Outcome {
    pub checked: Result<Checked, Unreadable>,
    /// `None` if the text has nothing that plays.
    pub run: Option<Result<Arc<Take>, RunError>>,
    attempt: Option<Arc<Attempt>>,
}

impl Player {
    pub fn new(document: Document) -> Self {
        let crew = Crew::of(IMPATIENT_ASKERS);
        Self { crew, document, state: Mutex::default(), turn: Mutex::default(), opener: Opener::default() }
    }

    /// The newest version of a streamed document. Blocks while it is read.
    pub fn opened(&self, workspace: &Workspace) -> Option<Arc<Opened>> {
        self.opener.open(workspace, &self.document)?.ok()
    }

    /// What the newest text plays.
    pub fn work(&self, workspace: &Workspace) -> Option<Arc<dyn Work>> {
        match self.opener.open(workspace, &self.document) {
            Some(opened) => opened.ok()?.work.clone(),
            None => workspace.ask(|analysis| analysis.work(&self.document)),
        }
    }

    /// Blocks until the newest text has run. It is cancelled by a call that finds a newer one.
    pub fn play(&self, workspace: &Workspace, options: &RunOptions) -> Result<Outcome, Cancelled> {
        let (checked, attempt) = self.with_newest(workspace, |runs| runs.attempt(options));
        let (Ok(Checked { source, .. }), Some(attempt)) = (&checked, attempt) else {
            return Ok(Outcome { checked, run: None, attempt: None });
        };
        let run = attempt.result.get_or_init(|| attempt.run(source)).clone();
        match &run {
            Err(RunError::Cancelled) => return Err(Cancelled),
            Ok(take) if !attempt.cancel.is_cancelled() => self.state.lock().last_good = Some(take.clone()),
            _ => {}
        }
        Ok(Outcome { checked, run: Some(run), attempt: Some(attempt) })
    }

    /// Like [`Self::play`], but it goes on to each newer text until one runs to its end.
    pub fn play_through(&self, workspace: &Workspace, options: &RunOptions) -> Outcome {
        loop {
            if let Ok(outcome) = self.play(workspace, options) {
                return outcome;
            }
        }
    }

    /// The 64 seeds from `first_seed` on, of the newest text, with the inputs, size and fuel of
    /// `options`. It starts them if need be, and does not wait for them. `None` if the text is not
    /// a prop that runs.
    pub fn survey(&self, workspace: &Workspace, options: &RunOptions, first_seed: u32) -> Option<Arc<Survey>> {
        let found = self.with_newest(workspace, |runs| {
            let survey = runs.survey(options, first_seed)?;
            // A slider leaves a trail of surveys that nobody looks at any more.
            if !survey.is_watched() {
                runs.surveys.iter().for_each(|other| other.look_away());
            }
            survey.watch();
            Some(survey)
        });
        found.1?
    }

    /// The idle check: blocks until seeds 0 to `count - 1` of the newest text have run, and gives
    /// their traps. It stops early if seeds keep running out of fuel.
    pub fn try_seeds(
        &self,
        workspace: &Workspace,
        options: &RunOptions,
        count: u32,
        cancel: &Cancel,
    ) -> Result<Option<Findings>, Cancelled> {
        let options = RunOptions { seed: None, ..options.clone() };
        let (checked, known) = self.with_newest(workspace, |runs| (runs.work.clone(), runs.tried.clone()));
        let (Ok(Checked { source, .. }), Some((work, tried))) = (checked, known) else { return Ok(None) };
        if let Some((.., found)) = tried.filter(|tried| tried.0 == options && tried.1 == count) {
            return Ok(Some(Findings { seeds: found, ..Findings::none(source) }));
        }
        let (mut traps, mut budgets) = (Traps::default(), 0);
        for first in (0..count).step_by(SURVEY_SEEDS as usize) {
            let Some(survey) = self.with_runs_of(&work, |runs| runs.survey(&options, first))? else { break };
            for (seed, cell) in (first..).zip(survey.try_out((count - first) as usize, cancel)?) {
                budgets += usize::from(cell.is_out_of_fuel());
                match cell {
                    Cell::Drawn { .. } => traps.note(seed, None),
                    Cell::Trapped(trap) => traps.note(seed, Some(&trap)),
                    Cell::Pending | Cell::Skipped(_) => {}
                }
            }
            if budgets >= IDLE_BUDGETS {
                break;
            }
        }
        let found = traps.into_groups();
        self.with_runs_of(&work, |runs| runs.tried = Some((options, count, found.clone())))?;
        Ok(Some(Findings { seeds: found, ..Findings::none(source) }))
    }

    pub fn last_good(&self) -> Option<Arc<Take>> {
        self.state.lock().last_good.clone()
    }

    /// What a pane last asked for, whose traps the editor shows.
    pub fn on_show(&self) -> RunOptions {
        self.state.lock().on_show.clone()
    }

    /// Says whether that is a change.
    pub fn show(&self, options: &RunOptions) -> bool {
        std::mem::replace(&mut self.state.lock().on_show, options.clone()) != *options
    }

    /// Stops the runs of any older text, and starts none.
    pub fn catch_up(&self, workspace: &Workspace) {
        let _ = self.with_newest(workspace, |_| ());
    }

    pub fn stop(&self) {
        self.state.lock().newest = None;
    }

    /// Takes up the newest text, which stops the runs of an older one. `None` if nothing plays.
    fn with_newest<T>(
        &self,
        workspace: &Workspace,
        then: impl FnOnce(&mut Runs) -> T,
    ) -> (Result<Checked, Unreadable>, Option<T>) {
        let _turn = self.turn.lock();
        let (checked, work) = match self.opener.open(workspace, &self.document) {
            Some(Ok(opened)) => (Ok(opened.checked.clone()), opened.work.clone()),
            Some(Err(unreadable)) => (Err(unreadable), None),
            None => workspace.ask(|analysis| (analysis.check(&self.document), analysis.work(&self.document))),
        };
        let (Ok(_), Some(work)) = (&checked, work) else {
            self.stop();
            return (checked, None);
        };
        let mut state = self.state.lock();
        if let Some(runs) = state.newest.take_if(|runs| !Arc::ptr_eq(&runs.work, &work)) {
            state.outdated = Some(runs.work.clone());
        }
        let result = then(state.newest.get_or_insert_with(|| Runs::new(work)));
        (checked, Some(result))
    }

    fn with_runs_of<T>(&self, work: &Arc<dyn Work>, then: impl FnOnce(&mut Runs) -> T) -> Result<T, Cancelled> {
        self.state.lock().newest.as_mut().filter(|runs| Arc::ptr_eq(&runs.work, work)).map(then).ok_or(Cancelled)
    }
}

impl Runs {
    fn new(work: Arc<dyn Work>) -> Self {
        Self { work, cancel: Cancel::default(), attempts: Vec::new(), surveys: Vec::new(), tried: None }
    }

    fn attempt(&mut self, options: &RunOptions) -> Arc<Attempt> {
        if let Some(attempt) = self.attempts.iter().find(|attempt| attempt.options == *options) {
            return attempt.clone();
        }
        if self.attempts.len() == REMEMBERED_SEEDS {
            self.attempts.remove(0);
        }
        let attempt = Arc::new(Attempt {
            work: self.work.clone(),
            options: options.clone(),
            cancel: self.cancel.clone(),
            result: OnceLock::new(),
            record: Mutex::default(),
            inlays: OnceLock::new(),
        });
        self.attempts.push(attempt.clone());
        attempt
    }

    fn survey(&mut self, options: &RunOptions, first_seed: u32) -> Option<Arc<Survey>> {
        self.work.controls()?;
        let options = RunOptions { seed: None, ..options.clone() };
        let known = self.surveys.iter().position(|one| one.first_seed == first_seed && one.options == options);
        let survey = match known {
            Some(index) => self.surveys.remove(index),
            None => Survey::new(self.work.clone(), options, first_seed),
        };
        if self.surveys.len() == REMEMBERED_SURVEYS {
            let unwatched = self.surveys.iter().position(|one| !one.is_watched());
            self.surveys.remove(unwatched.unwrap_or(0)).stop();
        }
        self.surveys.push(survey.clone());
        Some(survey)
    }
}

impl Drop for Runs {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.surveys.iter().for_each(|survey| survey.stop());
    }
}

impl Attempt {
    fn run(&self, source: &Arc<Source>) -> Result<Arc<Take>, RunError> {
        GATE.hush();
        let run = self.work.clone().run(&self.options, &self.cancel)?;
        Ok(Arc::new(Take { edition: next_edition(), summary: run.summary(), run, source: source.clone() }))
    }

    fn inspection(&self, cancel: &Cancel) -> Inspected {
        let mut record = self.record.lock();
        let inspected = record.clone().unwrap_or_else(|| self.work.clone().inspect(&self.options, cancel));
        if !matches!(inspected, Err(RunError::Cancelled)) {
            *record = Some(inspected.clone());
        }
        inspected
    }
}

impl Outcome {
    /// That of the newest text, and never the last good one.
    pub fn take(&self) -> Option<Arc<Take>> {
        self.run.as_ref()?.as_ref().ok().cloned()
    }

    /// The work of the newest text, even if this run of it trapped.
    pub fn work(&self) -> Option<&Arc<dyn Work>> {
        self.attempt.as_ref().map(|attempt| &attempt.work)
    }

    /// A flag that is raised when a newer text is taken up or the document is closed.
    pub fn superseded(&self) -> Cancel {
        self.attempt.as_ref().map(|attempt| attempt.cancel.clone()).unwrap_or_default()
    }

    /// Who painted what, up to the trap if there was one. Its ranges are in `checked`. The first
    /// call runs the work again, and later ones share its record.
    pub fn inspection(&self, cancel: &Cancel) -> Inspected {
        self.attempt.as_ref().map_or(Ok(None), |attempt| attempt.inspection(cancel))
    }

    /// What only a run can tell of each place in `checked`. The first call may run the work again.
    /// `None` if nothing plays, or a newer text has stopped it.
    pub fn inlays(&self) -> Option<Vec<Inlay>> {
        let attempt = self.attempt.as_ref()?;
        let mut inlays =
            match attempt.inlays.get_or_init(|| attempt.work.clone().inlays(&attempt.options, &attempt.cancel)) {
                Ok(inlays) => inlays.clone(),
                Err(RunError::Cancelled) => return None,
                Err(RunError::Trap(_) | RunError::Usage(_)) => Vec::new(),
            };
        if let Some(Ok(take)) = &self.run {
            inlays.extend(take.run.inlays());
        }
        Some(inlays)
    }

    pub fn trapped(&self) -> bool {
        matches!(self.run, Some(Err(RunError::Trap(_))))
    }

    /// The second tier of diagnostics.
    pub fn run_diagnostics(&self) -> Vec<Diagnostic> {
        match &self.run {
            Some(Ok(take)) => take.run.diagnostics(),
            Some(Err(RunError::Trap(trap))) => vec![Diagnostic::clone(trap)],
            _ => Vec::new(),
        }
    }
}
