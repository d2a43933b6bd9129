//! Runs one document's work, once for each text and seed however many ask for it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use retablo_analysis::{Checked, Document, Unreadable, Workspace};
use retablo_base::{Cancel, Cancelled, Diagnostic, Run, RunError, RunOptions, Source, Summary, Work};

/// Enough for two panes and a look back at the last seeds.
const REMEMBERED_SEEDS: usize = 4;

pub struct Player {
    document: Document,
    state: Mutex<State>,
    /// Held from asking for the work until it is taken up, so that an older text never cancels a newer.
    turn: Mutex<()>,
}

#[derive(Default)]
struct State {
    /// All of one work, the newest last.
    attempts: Vec<Arc<Attempt>>,
    last_good: Option<Arc<Take>>,
    on_show: RunOptions,
}

struct Attempt {
    work: Arc<dyn Work>,
    options: RunOptions,
    cancel: Cancel,
    result: OnceLock<Result<Arc<Take>, RunError>>,
}

/// A run that has pictures.
pub struct Take {
    /// No other take of any document has the same.
    pub edition: u64,
    pub work: Arc<dyn Work>,
    pub options: RunOptions,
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
}

impl Player {
    pub fn new(document: Document) -> Self {
        Self { document, state: Mutex::default(), turn: Mutex::default() }
    }

    /// Blocks until the newest text has run. It is cancelled by a call that finds a newer one.
    pub fn play(&self, workspace: &Workspace, options: &RunOptions) -> Result<Outcome, Cancelled> {
        let turn = self.turn.lock();
        let (checked, work) = workspace.ask(|analysis| (analysis.check(&self.document), analysis.work(&self.document)));
        let (Ok(Checked { source, .. }), Some(work)) = (&checked, work) else {
            self.stop();
            return Ok(Outcome { checked, run: None });
        };
        let attempt = self.attempt(work, options);
        drop(turn);
        let run = attempt.result.get_or_init(|| attempt.run(source)).clone();
        match &run {
            Err(RunError::Cancelled) => return Err(Cancelled),
            Ok(take) if !attempt.cancel.is_cancelled() => self.state.lock().last_good = Some(take.clone()),
            _ => {}
        }
        Ok(Outcome { checked, run: Some(run) })
    }

    /// Like [`Self::play`], but it goes on to each newer text until one runs to its end.
    pub fn play_through(&self, workspace: &Workspace, options: &RunOptions) -> Outcome {
        loop {
            if let Ok(outcome) = self.play(workspace, options) {
                return outcome;
            }
        }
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

    pub fn stop(&self) {
        self.state.lock().stop();
    }

    fn attempt(&self, work: Arc<dyn Work>, options: &RunOptions) -> Arc<Attempt> {
        let mut state = self.state.lock();
        if state.attempts.iter().any(|attempt| !Arc::ptr_eq(&attempt.work, &work)) {
            state.stop();
        }
        if let Some(attempt) = state.attempts.iter().find(|attempt| attempt.options == *options) {
            return attempt.clone();
        }
        if state.attempts.len() == REMEMBERED_SEEDS {
            state.attempts.remove(0);
        }
        let attempt =
            Arc::new(Attempt { work, options: options.clone(), cancel: Cancel::default(), result: OnceLock::new() });
        state.attempts.push(attempt.clone());
        attempt
    }
}

impl State {
    fn stop(&mut self) {
        for attempt in self.attempts.drain(..) {
            attempt.cancel.cancel();
        }
    }
}

impl Attempt {
    fn run(&self, source: &Arc<Source>) -> Result<Arc<Take>, RunError> {
        static EDITIONS: AtomicU64 = AtomicU64::new(1);
        let run = self.work.clone().run(&self.options, &self.cancel)?;
        let edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
        Ok(Arc::new(Take {
            edition,
            work: self.work.clone(),
            options: self.options.clone(),
            summary: run.summary(),
            run,
            source: source.clone(),
        }))
    }
}

impl Outcome {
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
