//! What a statement plays within: its character, its variables and what the blocks around it have set.

use std::cell::RefCell;
use std::rc::Rc;

use retablo_base::TextRange;
use rustc_hash::FxHashMap;

use super::task::TaskId;
use crate::body::{Floor, Side, Way};
use crate::program::{Expr, Fault, Name, Value, WayRef};
use crate::sim::report::Failure;

pub type Scope = Rc<RefCell<FxHashMap<Name, Value>>>;
pub type Outcome<T> = Result<T, Failure>;

#[derive(Clone)]
pub struct Context {
    /// A place in the cast.
    pub actor: usize,
    /// The length of its own step, in metres of the world.
    pub natural: f64,
    pub locals: Scope,
    pub globals: Scope,
    pub depth: usize,
    /// In the library: the line of the file that called into it, and the clause that did.
    pub call_site: Option<(TextRange, TextRange)>,
    /// What times are multiplied by, to fit a call to its `over`.
    pub pace: f64,
    /// What steps are multiplied by, to fit a walk to its distance.
    pub stride: f64,
    pub floor: Option<Floor>,
    /// The tracks that it is inside.
    pub tracks: Vec<TaskId>,
    pub inside_when: bool,
    /// The header of the innermost track or `when`.
    pub lane: Option<TextRange>,
    /// The cue of the file's line that is playing, or that called this function.
    pub cue: Option<usize>,
    /// When the line before began.
    pub line_before: f64,
}

impl Default for Context {
    fn default() -> Self {
        let globals = Scope::default();
        Self {
            actor: 0,
            natural: 0.0,
            locals: globals.clone(),
            globals,
            depth: 0,
            call_site: None,
            pace: 1.0,
            stride: 1.0,
            floor: None,
            tracks: Vec::new(),
            inside_when: false,
            lane: None,
            cue: None,
            line_before: 0.0,
        }
    }
}

impl Context {
    /// The line of the file that answers for this one, which may be the library's.
    pub fn line(&self, own: TextRange) -> TextRange {
        self.call_site.map_or(own, |(line, _)| line)
    }

    /// The clause of the file that answers for this one.
    pub fn clause(&self, own: TextRange) -> TextRange {
        self.call_site.map_or(own, |(_, clause)| clause)
    }

    pub fn assign(&self, name: &Name, value: Value) {
        self.locals.borrow_mut().insert(name.clone(), value);
    }

    pub fn value(&self, expr: &Expr) -> Outcome<Value> {
        let variable =
            |name: &str| [&self.locals, &self.globals].iter().find_map(|scope| scope.borrow().get(name).cloned());
        expr.evaluate(self.natural, &variable).map_err(Failure::Value)
    }

    /// A number, or a length in metres.
    pub fn number(&self, expr: &Expr) -> Outcome<f64> {
        self.value(expr)?.magnitude().ok_or(Failure::Value(Fault::NotANumber))
    }

    pub fn number_or(&self, expr: Option<&Expr>, default: f64) -> Outcome<f64> {
        expr.map_or(Ok(default), |expr| self.number(expr))
    }

    /// `forever` comes back as longer than any run.
    pub fn seconds(&self, expr: &Expr) -> Outcome<f64> {
        match self.number(expr)? {
            seconds if seconds < 0.0 => Err(Failure::NegativeTime(seconds)),
            seconds => Ok(seconds.min(100.0 * super::SECONDS)),
        }
    }

    pub fn side(&self, expr: &Expr) -> Outcome<Side> {
        self.value(expr)?.side().ok_or(Failure::Value(Fault::NotANumber))
    }

    pub fn word(&self, expr: &Expr) -> Outcome<Name> {
        match self.value(expr)? {
            Value::Word(word) => Ok(word),
            Value::Side(side) => Ok(side.word().into()),
            _ => Err(Failure::Value(Fault::NotANumber)),
        }
    }

    pub fn way(&self, way: &WayRef) -> Outcome<Way> {
        match way {
            WayRef::Said(way) => Ok(*way),
            WayRef::Value(expr) => match self.value(expr)?.way() {
                Some(way) => Ok(way),
                None => Err(Failure::NoSuchWay(self.word(expr)?.to_string())),
            },
        }
    }
}
