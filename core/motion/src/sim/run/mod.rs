//! The interpreter. It jumps from one line's end to the next, so times are exact, and stops at each
//! fixed step between them to judge balance and to test each `when`.

mod clause;
mod condition;
mod context;
mod endless;
mod joint;
mod line;
mod note;
mod scene;
mod statement;
mod task;
mod watch;

use retablo_base::{Cancel, Cancelled, Diagnostic, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::clause::{LIFTING, TOE};
use self::context::Context;
use self::task::{Frame, FrameId, Role, TaskId, Tasks};
use self::watch::{Footwatch, Watcher};
use super::curve::{INSTANT, Marks};
use super::dial::Channel;
use super::ledger::{Ailment, Case, Ledger};
use super::perform::Performer;
use super::report::{self, Failure, Limit};
use super::{Camera, Cue, STEP, Simulation};
use crate::program::{Fault, Play, Program, Stmt};

pub const SECONDS: f64 = 600.0;
pub const STATEMENTS: usize = 100_000;
/// Of a `while` or an `until`.
pub const ROUNDS: usize = 50;
/// Of calls.
pub const DEPTH: usize = 64;
pub const CAST: usize = 200;
/// Clauses played and poses solved, in all. It bounds the time and the memory of any run.
const EFFORT: usize = 1_000_000;
const PIECES_AN_EFFORT: usize = 5;
/// Statements looked over, or bytes of speech copied.
const GLANCES_AN_EFFORT: usize = 100;
/// Things that play at once.
const TASKS: usize = 4096;
/// How much of an endless run is played, and how much at least once it is going round.
const SAMPLE_SECONDS: f64 = 20.0;
const LOOPING_SECONDS: f64 = 5.0;

pub fn play(program: &Program, sample: Option<f64>, cancel: &Cancel) -> Result<Simulation, Cancelled> {
    let mut cast = Cast::new(program);
    let mut run = Run { sample, ..Run::new(program, &mut cast, cancel, 0.0) };
    if let Some(left_out) = program.actors.get(CAST) {
        run.log.report(report::cut_short(left_out.range, Limit::Cast));
    }
    let context = run.cast.contexts.first().cloned().unwrap_or_default();
    let root = match &program.play {
        Play::Solo(statements) if !program.actors.is_empty() => Frame::block(statements),
        Play::Solo(_) => Frame::block(&[]),
        Play::Scene(beats) => Frame::Beats(beats),
    };
    let duration = run.until_done(root, context)?.map(rounded);
    let played = duration.unwrap_or(rounded(run.now.min(sample.unwrap_or(SECONDS))));
    let length = if duration.is_some() { rounded(run.landed()) } else { played };
    let (log, mut cues) = (run.log, Vec::new());
    let mut ledger = Ledger { cut: run.cut, effort: run.cast.effort, ..log.ledger };
    for (cue, deeds) in log.cues.into_iter().zip(&mut ledger.deeds).filter(|(cue, _)| rounded(cue.start) <= played) {
        deeds.unfinished = rounded(cue.end) > played;
        cues.push(Cue { start: rounded(cue.start), end: rounded(cue.end).min(played), ..cue });
    }
    let mut diagnostics = log.diagnostics;
    let unplayed = log.after_endless.into_iter().filter(|(statement, _)| !log.played.contains(statement));
    diagnostics.extend(unplayed.map(|(statement, endless)| report::unreachable(statement, endless)));
    diagnostics.sort_by_key(|diagnostic| (diagnostic.range.start(), diagnostic.code));
    let figures = cast.performers.into_iter().map(|performer| performer.figure).collect();
    Ok(Simulation { duration, length, cues, diagnostics, figures, camera: log.camera, ledger })
}

/// Sheds the dust that adding up times leaves.
fn rounded(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e9
}

/// What a run and its rehearsals share.
struct Cast<'p> {
    performers: Vec<Performer>,
    /// Each character's top level.
    contexts: Vec<Context>,
    places: FxHashMap<&'p str, usize>,
    /// Whether each track of each character is sure never to end. A library's ranges are not the file's, so its address names it.
    endless_tracks: FxHashMap<(usize, *const Stmt), bool>,
    effort: usize,
}

struct Run<'p, 'c> {
    program: &'p Program,
    cast: &'c mut Cast<'p>,
    cancel: &'c Cancel,
    /// It only finds out how long a call takes.
    rehearsing: bool,
    /// How long to play if there is no end, if not the usual.
    sample: Option<f64>,
    now: f64,
    statements: usize,
    cut: bool,
    /// When the whole run turned out to have no end.
    endless_from: Option<f64>,
    tasks: Tasks<'p>,
    /// The last to claim a channel wins it.
    claims: Vec<Claim>,
    /// The channels that a `when` is moving, each with its character and until when.
    overrides: Vec<(usize, Channel, f64)>,
    watchers: Vec<Watcher<'p>>,
    /// When each `if` of each character was last tested.
    tested: FxHashMap<(usize, TextRange), f64>,
    /// The headers of functions found to call themselves without end. They may not nest any more.
    runaways: FxHashSet<TextRange>,
    /// The block that each character of a scene is playing, or is still going round in.
    turns: FxHashMap<usize, TaskId>,
    /// The characters whose heads `looks at` has turned.
    looking: FxHashSet<usize>,
    log: Log,
}

/// What a track owns, for as long as the block that it is in plays.
struct Claim {
    track: TaskId,
    frame: FrameId,
    actor: usize,
    channels: u128,
}

struct Log {
    cues: Vec<Cue>,
    ledger: Ledger,
    camera: Marks<Camera>,
    diagnostics: Vec<Diagnostic>,
    has_errors: bool,
    reported: FxHashSet<(&'static str, TextRange)>,
    played: FxHashSet<TextRange>,
    /// The statement that follows one that went endless, and that one.
    after_endless: FxHashMap<TextRange, TextRange>,
    /// The line or loop of the file that began last.
    latest: TextRange,
}

impl Log {
    /// A line that plays many times is reported once.
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert((diagnostic.code, diagnostic.range)) {
            self.has_errors |= diagnostic.is_error();
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports a warning about a body, and keeps what is needed to doubt it or to cure it.
    fn warn(&mut self, warning: Diagnostic, character: usize, at: f64, ailment: Ailment) {
        let case = self.ledger.cases.entry((warning.code, warning.range)).or_insert(Case { character, at, ailment });
        if let (Ailment::Range { asked, limit, .. }, Ailment::Range { asked: worst, limit: its, .. }) =
            (ailment, case.ailment)
            && (asked - limit).abs() > (worst - its).abs()
        {
            case.ailment = ailment;
        }
        self.report(warning);
    }
}

impl<'p, 'c> Run<'p, 'c> {
    fn new(program: &'p Program, cast: &'c mut Cast<'p>, cancel: &'c Cancel, now: f64) -> Self {
        let log = Log {
            cues: Vec::new(),
            ledger: Ledger::default(),
            camera: Marks::new(Camera::Wide),
            diagnostics: Vec::new(),
            has_errors: program.has_errors,
            reported: FxHashSet::default(),
            played: FxHashSet::default(),
            after_endless: FxHashMap::default(),
            latest: TextRange::default(),
        };
        Self {
            program,
            cast,
            cancel,
            rehearsing: false,
            sample: None,
            now,
            statements: 0,
            cut: false,
            endless_from: None,
            tasks: Tasks::default(),
            claims: Vec::new(),
            overrides: Vec::new(),
            watchers: Vec::new(),
            tested: FxHashMap::default(),
            runaways: FxHashSet::default(),
            turns: FxHashMap::default(),
            looking: FxHashSet::default(),
            log,
        }
    }

    /// Plays `root`, and gives the time at which it ended, if it has an end.
    fn until_done(&mut self, root: Frame<'p>, context: Context) -> Result<Option<f64>, Cancelled> {
        let root = self.tasks.spawn_under(None, Role::Root, root, context);
        let mut balance = vec![Footwatch::default(); if self.rehearsing { 0 } else { self.cast.performers.len() }];
        let mut step = (self.now / STEP).floor();
        loop {
            self.play_this_moment()?;
            if self.cut {
                return Ok(Some(self.now));
            }
            if !self.tasks.is_alive(root) && self.endless_from.is_none() {
                // A scene that only sets its cast going round is as endless as they are.
                if self.now > 0.0 || !self.turns.values().any(|&turn| self.tasks.is_alive(turn)) {
                    self.judge_balance(&mut balance, true);
                    return Ok(Some(self.now));
                }
                self.endless_from = Some(0.0);
            }
            if self.rehearsing && self.endless_from.is_some() {
                return Ok(None);
            }
            if self.now >= step * STEP - INSTANT {
                self.judge_balance(&mut balance, false);
                step = ((self.now + INSTANT) / STEP).floor() + 1.0;
            }
            let sampled = if self.rehearsing && self.watchers.is_empty() { f64::INFINITY } else { step * STEP };
            let next = self.tasks.next_waking().filter(|&waking| waking <= sampled + INSTANT).unwrap_or(sampled);
            if next > self.horizon() + INSTANT {
                self.now = self.horizon();
                if self.endless_from.is_none() {
                    self.cut_short(Limit::Seconds);
                }
                return Ok(self.cut.then_some(self.now));
            }
            self.now = next.max(self.now);
            self.tasks.wake_sleepers(self.now);
        }
    }

    /// When all have landed, after the last line. It is not waited for if someone who goes round would freeze meanwhile.
    fn landed(&self) -> f64 {
        if self.cut || self.turns.values().any(|&turn| self.tasks.is_alive(turn)) {
            return self.now;
        }
        self.cast.performers.iter().map(Performer::landed).fold(self.now, f64::max).min(SECONDS.max(self.now))
    }

    fn horizon(&self) -> f64 {
        match self.endless_from {
            Some(from) => self.sample.unwrap_or((from + LOOPING_SECONDS).max(SAMPLE_SECONDS)).max(from).min(SECONDS),
            None if self.rehearsing => f64::MAX,
            None => SECONDS,
        }
    }

    fn play_this_moment(&mut self) -> Result<(), Cancelled> {
        self.cancel.check()?;
        self.play_ready_tasks()?;
        self.test_watchers();
        self.play_ready_tasks()
    }

    fn play_ready_tasks(&mut self) -> Result<(), Cancelled> {
        let mut played = false;
        while let Some(task) = self.tasks.next_ready() {
            played = true;
            while self.tasks.is_running(task) && !self.cut {
                self.cancel.check()?;
                self.advance(task)?;
            }
        }
        for actor in (0..self.cast.performers.len()).take_while(|_| played) {
            self.settle(actor);
        }
        Ok(())
    }

    fn settle(&mut self, actor: usize) {
        let performer = &mut self.cast.performers[actor];
        performer.settle(self.now);
        for notice in performer.notices.drain(..) {
            self.log.warn(notice, actor, self.now, Ailment::Other);
        }
        let planned = std::mem::take(&mut performer.figure.planned);
        self.spend(planned / PIECES_AN_EFFORT);
    }

    fn count_statement(&mut self) {
        self.statements += 1;
        if self.statements > STATEMENTS {
            self.cut_short(Limit::Statements);
        }
        self.spend(1);
    }

    fn spend(&mut self, effort: usize) {
        self.cast.effort += effort;
        if self.cast.effort > EFFORT || self.tasks.len() > TASKS {
            self.cut_short(Limit::Effort);
        }
    }

    fn cut_short(&mut self, limit: Limit) {
        // A loop whose lines have errors spins in no time, which those errors already explain.
        let explained = self.program.has_errors && matches!(limit, Limit::Statements);
        if !std::mem::replace(&mut self.cut, true) && !explained {
            self.log.report(report::cut_short(self.log.latest, limit));
        }
    }

    fn fail(&mut self, context: &Context, line: TextRange, failure: &Failure) {
        // A variable whose own line has an error is unset through no fault of the lines that use it.
        if !(matches!(failure, Failure::Value(Fault::Unset(_))) && self.log.has_errors) {
            self.log.report(report::failure(context.line(line), failure));
        }
    }
}
