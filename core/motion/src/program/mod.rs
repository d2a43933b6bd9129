//! A checked program: all that the simulator needs, owned, with no database behind it.
//!
//! Lines with errors are left out, with the blocks under them. Every value has the kind that its
//! place asks for, every part exists on its body, and every call names a function of its actor.

mod clause;
mod display;
mod value;

use std::sync::Arc;

use retablo_base::TextRange;
use rustc_hash::FxHashMap;

pub use self::clause::{Act, Amount, Call, Clause, Deed, Gait, Joint, PartRef, Social, Turn, WayRef};
pub use self::value::{Expr, Fault, Kind, Operator, Value};
use crate::body::{Floor, Species};

/// A name in lower case.
pub type Name = Arc<str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// One actor, or a scene's cast in its order.
    pub actors: Vec<Actor>,
    pub play: Play,
    /// Lines were left out, so a run keeps quiet about what may only follow from that.
    pub has_errors: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    /// The lines of the only actor.
    Solo(Vec<Stmt>),
    Scene(Vec<Beat>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// Its name in the cast; outside a scene, the same as `model`.
    pub name: Name,
    /// The name that decides its looks: its own, unless its line in the cast notes another.
    pub drawn_as: Name,
    pub species: Species,
    /// Who it is, as written: a person's name such as `rose`, else the species' word.
    pub model: Name,
    /// Metres across and forward.
    pub at: [f64; 2],
    pub facing: Facing,
    /// Times the species' own size. Finite and above 0.
    pub size: f64,
    /// Its line in the cast, or the `on` line. Empty if there is neither.
    pub range: TextRange,
    /// The functions that the file defines for it, wherever they are written.
    pub functions: Functions,
    /// The library of its body.
    pub library: Arc<Functions>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Facing {
    /// As a spin turns: right is more.
    Degrees(f64),
    /// An actor of this program.
    Toward(Name),
}

pub type Functions = FxHashMap<Name, Arc<Function>>;

/// A variable is looked up among the running function's own, then among its actor's top-level ones.
/// A function assigns only its own. Blocks open no scope.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Vec<Stmt>,
    /// Its header.
    pub range: TextRange,
    /// Its ranges are in the library's text, not the file's: what it raises belongs on the call.
    pub in_library: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Name,
    pub kind: Kind,
    /// Worked out inside the function, where the parameters before it are already set.
    pub default: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    /// The line, or a block's header, without indentation or comment.
    pub range: TextRange,
    pub kind: StmtKind,
}

/// A `define` is no statement: see [`Actor::functions`].
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Line(Line),
    Assign {
        name: Name,
        value: Expr,
    },
    Break,
    /// The `if`, each `else if`, then the `else`.
    If(Vec<Branch>),
    Repeat {
        times: Expr,
        counter: Option<Name>,
        body: Vec<Stmt>,
    },
    For {
        name: Name,
        values: Vec<Expr>,
        body: Vec<Stmt>,
    },
    Forever(Vec<Stmt>),
    Together(Vec<Stmt>),
    While {
        condition: Condition,
        body: Vec<Stmt>,
    },
    Until {
        condition: Condition,
        body: Vec<Stmt>,
    },
    When {
        condition: Condition,
        body: Vec<Stmt>,
    },
    Floor {
        floor: Floor,
        body: Vec<Stmt>,
    },
    /// It owns what [`crate::body::Body::owns`] says, on its side and end.
    Track {
        owner: PartRef,
        body: Vec<Stmt>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// At least one.
    pub clauses: Vec<Clause>,
    /// Seconds.
    pub over: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// Its header.
    pub range: TextRange,
    /// `None` for `else`.
    pub condition: Option<Condition>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// `or`.
    Any(Vec<Condition>),
    /// `and`.
    All(Vec<Condition>),
    Not(Box<Condition>),
    /// Two values of one kind.
    Is(Expr, Expr),
    /// Two numbers, or two lengths.
    Compare(Expr, Comparison, Expr),
    /// Holds of every foot or paw that `feet` names; with `None` (`a foot`), of any one.
    Foot {
        feet: Option<PartRef>,
        state: FootState,
    },
    /// Every hand that it names touches the floor.
    Touches(PartRef),
    WouldFall,
    /// The side of the foot that the weight is over.
    WeightOver(Expr),
    /// The part's largest absolute axis, against degrees.
    Angle {
        part: PartRef,
        comparison: Comparison,
        degrees: Expr,
    },
    /// The part's absolute yaw or twist, against degrees: `Over` is `more than`, `Under` is `less than`.
    Turned {
        part: PartRef,
        comparison: Comparison,
        degrees: Expr,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Over,
    Under,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FootState {
    Down,
    Lands,
    /// Also `leaves the floor`.
    Lifts,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// The line, or a block's header.
    pub range: TextRange,
    pub kind: BeatKind,
}

/// Each name is that of an actor of the program, and each expression is a constant.
#[derive(Clone, Debug, PartialEq)]
pub enum BeatKind {
    Actor { name: Name, body: Vec<Stmt> },
    Together(Vec<Beat>),
    Repeat { times: Expr, body: Vec<Beat> },
    Wait(Expr),
    Camera(Camera),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Camera {
    Wide,
    CloseOn(Name),
    Follows(Name),
}

impl Program {
    /// An index into [`Program::actors`].
    pub fn actor_named(&self, name: &str) -> Option<usize> {
        self.actors.iter().position(|actor| &*actor.name == name)
    }
}

impl Actor {
    /// `None` only if the function's header has an error, and then the call plays nothing.
    pub fn called(&self, call: &Call) -> Option<&Arc<Function>> {
        if call.in_library { self.library.get(&call.function) } else { self.functions.get(&call.function) }
    }
}

impl StmtKind {
    /// Tracks and `when` start with their block, wherever in it they are written.
    pub(crate) fn is_alongside(&self) -> bool {
        matches!(self, Self::Track { .. } | Self::When { .. })
    }

    /// A `forever:` with no `break`.
    pub(crate) fn is_plainly_endless(&self) -> bool {
        matches!(self, Self::Forever(body) if !breaks(body))
    }

    /// The blocks directly under it.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match self {
            Self::Line(_) | Self::Assign { .. } | Self::Break => Vec::new(),
            Self::If(branches) => branches.iter().map(|branch| branch.body.as_slice()).collect(),
            Self::Repeat { body, .. }
            | Self::For { body, .. }
            | Self::Forever(body)
            | Self::Together(body)
            | Self::While { body, .. }
            | Self::Until { body, .. }
            | Self::When { body, .. }
            | Self::Floor { body, .. }
            | Self::Track { body, .. } => vec![body],
        }
    }
}

/// Whether a loop with this body has a `break` of its own.
pub(crate) fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match &statement.kind {
        StmtKind::Break => true,
        StmtKind::If(branches) => branches.iter().any(|branch| breaks(&branch.body)),
        StmtKind::Together(body) | StmtKind::Floor { body, .. } => breaks(body),
        _ => false,
    })
}

impl Comparison {
    pub fn holds(self, value: f64, bound: f64) -> bool {
        match self {
            Self::Over => value > bound,
            Self::Under => value < bound,
            Self::AtLeast => value >= bound,
            Self::AtMost => value <= bound,
        }
    }
}
