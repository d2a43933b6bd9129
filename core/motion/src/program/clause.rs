//! The clauses of a line. Each [`Expr`] has the kind that its field's name or comment gives.

use retablo_base::TextRange;

use super::{Condition, Expr, Name};
use crate::body::{Action, End, Feeling, Part, Said, Way};

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub range: TextRange,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Call(Call),
    Joint(Joint),
    Act(Act),
    /// Only in a scene.
    Social(Social),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: Name,
    pub in_library: bool,
    /// One for each parameter, in its order. `None` takes the default.
    pub arguments: Vec<Option<Expr>>,
}

/// [`crate::body::Body::resolve`] says what it does. That fails only for a way held in a word variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub action: Option<Action>,
    /// Filled in when the action was said with no part.
    pub part: PartRef,
    pub way: Option<WayRef>,
    pub amount: Option<Amount>,
    pub until: Option<Box<Condition>>,
}

/// One part, or a pair of them, or all four.
#[derive(Clone, Debug, PartialEq)]
pub struct PartRef {
    pub part: Part,
    /// `None` is every end in [`crate::body::Body::ends`].
    pub end: Option<End>,
    /// `None` is both sides, or a part that has none.
    pub side: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WayRef {
    Said(Way),
    /// A side or a word: see [`super::Value::way`].
    Value(Expr),
}

/// Degrees.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    To(Expr),
    /// `by n` and `n more`; `n less` is the same with n negated.
    By(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// Seconds.
    Wait(Expr),
    InTheAir,
    Stop(Gait),
    /// `way` is up or forward.
    Jump {
        way: Way,
        length: Expr,
    },
    /// Its way is left or right.
    Spin(Turn),
    /// Its way is left or right.
    Cartwheel(Turn),
    /// Its way is forward or back.
    Flip(Turn),
    Lift {
        feet: PartRef,
        length: Option<Expr>,
    },
    /// With no length, a natural one. `lifting` is degrees, and never said with `running`.
    Step {
        feet: PartRef,
        way: WayRef,
        length: Option<Expr>,
        running: bool,
        lifting: Option<Expr>,
        gait: Gait,
    },
    Push {
        feet: PartRef,
        way: WayRef,
        length: Option<Expr>,
    },
    Kick {
        feet: PartRef,
        way: WayRef,
        length: Expr,
    },
    StandUp,
    /// `seat` is a word, and `height` a length.
    SitOn {
        seat: Expr,
        height: Option<Expr>,
    },
    /// A length.
    Squat(Expr),
    /// A length.
    Ride(Expr),
    /// A side.
    WeightOnto(Expr),
    WeightBetween,
    /// `amount` is a length, or a number of degrees.
    ShiftWeight {
        way: WayRef,
        amount: Expr,
    },
    PutDown {
        side: Expr,
        heel: bool,
    },
    /// `thing` is a word. With no side, in both hands.
    Hold {
        thing: Expr,
        side: Option<Expr>,
    },
    LetGo,
    Throw {
        thing: Expr,
        way: Option<WayRef>,
    },
    ThumbsUp {
        side: Expr,
        amount: Option<Expr>,
    },
    PointFinger {
        way: WayRef,
        side: Expr,
    },
    /// One way or two. With none, `back over the shoulder`.
    PointThing {
        thing: Expr,
        ways: Vec<WayRef>,
    },
}

/// A turn of the whole body.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// `None` turns `to` a heading.
    pub way: Option<WayRef>,
    pub degrees: Expr,
}

/// Degrees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gait {
    pub heel: Option<Expr>,
    pub toe: Option<Expr>,
}

/// Each name is that of an actor of the program, which may be the one who acts.
#[derive(Clone, Debug, PartialEq)]
pub enum Social {
    /// The text between the quotes, as written.
    Says(String),
    Feels(Feeling),
    LooksAt(Name),
    TurnsTo(Name),
    WalksTo(Name),
    RunsTo(Name),
    RidesTo(Name),
}

impl Joint {
    pub fn said(&self) -> Said {
        match self.amount {
            None => Said::Nothing,
            Some(Amount::To(_)) => Said::To,
            Some(Amount::By(_)) => Said::By,
        }
    }
}
