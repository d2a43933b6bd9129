//! A block of seeds of one prop, run in the background. The pane's sheet and the idle check read
//! the same runs.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use retablo_base::{Cancel, Cancelled, Diagnostic, RunError, RunOptions, Work, limits};

use super::{INTERNAL_ERROR, Thumbnail, guarded, next_edition};
use crate::sheet::{self, BACKGROUND_RUN_BYTES, GLANCE, Urgency};

pub const SURVEY_SEEDS: u32 = 64;
/// A sheet whose first seeds all run out of fuel has an endless loop, and tries no more.
const HOPELESS_START: usize = 8;
/// The idle check, which nobody asked for, stops once this many seeds have run out of fuel.
pub const IDLE_BUDGETS: usize = 4;

/// Get one from [`super::Player::survey`], and read it with [`Self::wait`]. Its threads last only
/// while there are seeds to run.
pub struct Survey {
    pub edition: u64,
    pub first_seed: u32,
    /// With no seed.
    pub options: RunOptions,
    work: Arc<dyn Work>,
    cancel: Cancel,
    state: Mutex<State>,
    progressed: Condvar,
}

/// What is known of one seed. It changes only once, from `Pending`.
#[derive(Clone)]
pub enum Cell {
    Pending,
    Drawn {
        fuel: u64,
        /// `None` if the memory cap had no room for it.
        thumbnail: Option<Arc<Thumbnail>>,
    },
    Trapped(Arc<Diagnostic>),
    /// It was not run, as this sentence explains.
    Skipped(Arc<str>),
}

struct State {
    cells: Vec<Cell>,
    /// Cells are started in order. This is the first that has not been.
    next: usize,
    workers: usize,
    /// A sheet wants every cell.
    is_watched: bool,
    /// How many cells the idle check wants.
    idle_demand: usize,
}

impl Survey {
    pub(super) fn new(work: Arc<dyn Work>, options: RunOptions, first_seed: u32) -> Arc<Self> {
        let count = (u32::MAX - first_seed).min(SURVEY_SEEDS - 1) as usize + 1;
        let mut state =
            State { cells: vec![Cell::Pending; count], next: 0, workers: 0, is_watched: false, idle_demand: 0 };
        if sheet::bytes_to_run(&*work, &options) > BACKGROUND_RUN_BYTES {
            let limit = BACKGROUND_RUN_BYTES >> 20;
            state.skip_the_rest(&format!("the canvas is too large: one seed could need over {limit} MiB"));
        }
        let (cancel, state, progressed) = (Cancel::default(), Mutex::new(state), Condvar::new());
        Arc::new(Self { edition: next_edition(), first_seed, options, work, cancel, state, progressed })
    }

    /// The cells, from [`Self::first_seed`] on, as soon as more than `known` of them are settled,
    /// or all are, or `patience` is over. They do not settle in order.
    ///
    /// `Cancelled` means that a newer text has replaced this survey: ask the player again.
    pub fn wait(self: &Arc<Self>, known: usize, patience: Duration) -> Result<Vec<Cell>, Cancelled> {
        self.watch();
        let mut state = self.state.lock();
        let has_no_news = |state: &mut State| {
            let settled = state.cells.iter().filter(|cell| !cell.is_pending()).count();
            settled <= known && settled < state.cells.len() && !self.cancel.is_cancelled()
        };
        self.progressed.wait_while_for(&mut state, has_no_news, patience);
        self.cancel.check().map(|()| state.cells.clone())
    }

    /// The first `count` cells, or fewer if it took [`IDLE_BUDGETS`] to get that far.
    pub(super) fn try_out(self: &Arc<Self>, count: usize, cancel: &Cancel) -> Result<Vec<Cell>, Cancelled> {
        let mut state = self.state.lock();
        let count = count.min(state.cells.len());
        let ended = loop {
            if let Err(cancelled) = cancel.check().and(self.cancel.check()) {
                break Err(cancelled);
            }
            state.idle_demand = count;
            self.staff(&mut state);
            if state.workers == 0 || !state.cells[..count].iter().any(Cell::is_pending) {
                break Ok(());
            }
            self.progressed.wait_for(&mut state, GLANCE);
        };
        state.idle_demand = 0;
        let cells = &state.cells[..count];
        // How many more were in flight when it gave up depends on the cores, so they do not count.
        let last = (0..count).filter(|&index| cells[index].is_out_of_fuel()).nth(IDLE_BUDGETS - 1);
        let end = last.filter(|_| cells.iter().any(Cell::is_pending)).map_or(count, |last| last + 1);
        ended.map(|()| cells[..end].to_vec())
    }

    pub(super) fn watch(self: &Arc<Self>) {
        let mut state = self.state.lock();
        state.is_watched = true;
        self.staff(&mut state);
    }

    /// Starts no more seeds for the sheet until it asks again.
    pub(super) fn look_away(&self) {
        self.state.lock().is_watched = false;
    }

    pub(super) fn is_watched(&self) -> bool {
        self.state.lock().is_watched
    }

    pub(super) fn stop(&self) {
        self.cancel.cancel();
        let _state = self.state.lock();
        self.progressed.notify_all();
    }

    fn staff(self: &Arc<Self>, state: &mut State) {
        while state.workers < sheet::cores() && state.has_demand() && !self.cancel.is_cancelled() {
            let survey = self.clone();
            if thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(move || survey.work()).is_err() {
                break;
            }
            state.workers += 1;
        }
    }

    fn work(&self) {
        let mut state = self.state.lock();
        while state.has_demand() && !self.cancel.is_cancelled() {
            let index = state.next;
            state.next += 1;
            drop(state);
            let cell = guarded(|| self.run(self.first_seed + index as u32));
            state = self.state.lock();
            state.cells[index] = cell.unwrap_or_else(|| Cell::Skipped(INTERNAL_ERROR.into()));
            if state.is_hopeless() {
                state.skip_the_rest(&format!("the first {HOPELESS_START} seeds all ran out of fuel"));
            }
            self.progressed.notify_all();
        }
        state.workers -= 1;
        self.progressed.notify_all();
    }

    fn run(&self, seed: u32) -> Cell {
        let drawn = sheet::with_run(&self.work, &self.options, seed, Urgency::Background, &self.cancel, |run| {
            let (still, picture) = sheet::still_of(run, &self.cancel)?;
            Ok(Cell::Drawn { fuel: still.fuel, thumbnail: Thumbnail::new(picture).map(Arc::new) })
        });
        drawn.unwrap_or_else(|error| match error {
            RunError::Trap(trap) => Cell::Trapped(trap.into()),
            RunError::Usage(reason) => Cell::Skipped(reason.into()),
            RunError::Cancelled => Cell::Pending,
        })
    }
}

impl State {
    fn has_demand(&self) -> bool {
        let budgets = || self.cells.iter().filter(|cell| cell.is_out_of_fuel()).count();
        self.next < self.cells.len() && (self.is_watched || (self.next < self.idle_demand && budgets() < IDLE_BUDGETS))
    }

    /// Enough seeds have run out of fuel, and none has done anything else.
    fn is_hopeless(&self) -> bool {
        let mut settled = self.cells.iter().filter(|cell| !cell.is_pending());
        settled.clone().count() >= HOPELESS_START && settled.all(Cell::is_out_of_fuel)
    }

    fn skip_the_rest(&mut self, reason: &str) {
        self.cells[self.next..].fill(Cell::Skipped(reason.into()));
        self.next = self.cells.len();
    }
}

impl Cell {
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }

    pub(super) fn is_out_of_fuel(&self) -> bool {
        matches!(self, Self::Trapped(warning) if warning.trap.is_some_and(|facts| facts.is_out_of_fuel))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use retablo_base::{Run, TextRange, TrapFacts};

    use super::*;

    const DIVISION: TrapFacts = TrapFacts { signature: 1, is_out_of_fuel: false, is_anywhere: false };
    const ENDLESS_LOOP: TrapFacts = TrapFacts { signature: 2, is_out_of_fuel: true, is_anywhere: false };

    /// Every seed ends with `fault`, or runs until it is cancelled if there is none.
    struct Faulty {
        fault: Option<TrapFacts>,
        bytes: u64,
        runs: AtomicUsize,
    }

    impl Work for Faulty {
        fn run(self: Arc<Self>, _: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
            self.runs.fetch_add(1, Ordering::Relaxed);
            loop {
                cancel.check()?;
                if self.fault.is_some() {
                    let warning = Diagnostic::warning("T", TextRange::default(), "");
                    return Err(RunError::Trap(Diagnostic { trap: self.fault, ..warning }.into()));
                }
                thread::sleep(Duration::from_millis(1));
            }
        }

        fn memory_bound(&self, _: &RunOptions) -> u64 {
            self.bytes
        }
    }

    fn survey_of(fault: Option<TrapFacts>, bytes: u64, first_seed: u32) -> (Arc<Survey>, Arc<Faulty>) {
        let work = Arc::new(Faulty { fault, bytes, runs: AtomicUsize::new(0) });
        (Survey::new(work.clone(), RunOptions::default(), first_seed), work)
    }

    fn finished(survey: &Arc<Survey>) -> Vec<Cell> {
        survey.wait(usize::MAX, Duration::from_secs(60)).unwrap()
    }

    #[test]
    fn the_sheet_and_the_idle_check_run_each_seed_once_between_them() {
        let (survey, work) = survey_of(Some(DIVISION), 0, 0);
        assert_eq!(survey.try_out(10, &Cancel::default()).unwrap().len(), 10);
        assert_eq!(work.runs.load(Ordering::Relaxed), 10);
        assert!(finished(&survey).iter().all(|cell| matches!(cell, Cell::Trapped(_))));
        assert_eq!(survey.try_out(64, &Cancel::default()).unwrap().len(), 64);
        assert_eq!(work.runs.load(Ordering::Relaxed), 64);
    }

    #[test]
    fn an_endless_loop_costs_a_few_budgets() {
        let (survey, work) = survey_of(Some(ENDLESS_LOOP), 0, 0);
        survey.try_out(64, &Cancel::default()).unwrap();
        assert!(work.runs.load(Ordering::Relaxed) < IDLE_BUDGETS + sheet::cores());
        let skipped = finished(&survey).iter().filter(|cell| matches!(cell, Cell::Skipped(_))).count();
        assert_eq!(work.runs.load(Ordering::Relaxed) + skipped, 64);
        assert!(64 - skipped < HOPELESS_START + sheet::cores());
    }

    #[test]
    fn what_is_too_large_for_the_cap_is_never_run() {
        let (survey, work) = survey_of(None, BACKGROUND_RUN_BYTES + 1, u32::MAX - 1);
        assert!(
            matches!(&finished(&survey)[..], [Cell::Skipped(reason), Cell::Skipped(_)] if reason.contains("too large"))
        );
        assert_eq!(work.runs.load(Ordering::Relaxed), 0);
    }

    #[test]
    fn stopping_ends_the_runs_and_wakes_who_waits() {
        let (survey, _) = survey_of(None, 0, 0);
        assert!(survey.wait(0, GLANCE).unwrap().iter().all(Cell::is_pending));
        thread::scope(|scope| {
            scope.spawn(|| survey.stop());
            assert!(survey.wait(0, Duration::from_secs(60)).is_err());
        });
        let mut state = survey.state.lock();
        survey.progressed.wait_while_for(&mut state, |state| state.workers > 0, Duration::from_secs(60));
        assert_eq!(state.workers, 0);
    }
}
