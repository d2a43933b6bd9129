//! `spec/motion/parts.toml`: which body has which part, on which axes, and what a track owns.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Action, Axis, Body, End, Part, Side, Way};

/// One axis of one part.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    on: Bodies,
    /// The part as it is said. [`Row::joint`] is the one that turns.
    pub part: Part,
    moves: Option<Part>,
    pub axis: Axis,
    pub actions: Vec<Action>,
    /// The ways that raise the angle, on either side of the body.
    pub plus: Vec<Way>,
    pub minus: Vec<Way>,
    /// The least and the greatest angle, in degrees from standing.
    pub range: [f64; 2],
    /// The amount when none is said.
    pub default: f64,
}

/// A set of bodies, written in `spec/` as letters: `"PFQW"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Bodies([bool; 4]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// In the order of [`Part::ALL`].
    part: Vec<PartEntry>,
    axis: Vec<Row>,
    implied: Vec<Implied>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartEntry {
    name: Part,
    plural: Option<String>,
    beyond: Option<Part>,
    about: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Implied {
    on: Bodies,
    action: Action,
    part: Part,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let table: Table = toml::from_str(include_str!("../../../../spec/motion/parts.toml")).expect("parts.toml is valid");
    assert!(table.part.iter().map(|entry| &entry.name).eq(Part::ALL), "parts.toml lists every part in order");
    table
});

impl Row {
    /// The part whose joint turns: the leg for a lifted knee, the foot for an ankle or the toes.
    /// With [`Row::axis`], a side and an end, it names one angle of a pose.
    pub fn joint(&self) -> Part {
        self.moves.unwrap_or(self.part)
    }

    /// Whether `way` raises (1) or lowers (-1) the angle.
    pub fn sign(&self, way: Way) -> Option<f64> {
        [(&self.plus, 1.0), (&self.minus, -1.0)].into_iter().find(|(ways, _)| ways.contains(&way)).map(|(_, sign)| sign)
    }

    /// The sign that follows an amount.
    pub fn unit(&self) -> &'static str {
        if self.axis == Axis::Fist { "%" } else { "°" }
    }

    pub fn clamp(&self, angle: f64) -> f64 {
        angle.clamp(self.range[0], self.range[1])
    }
}

impl Body {
    /// Every row of this body. Those with `row.joint() == row.part` are its angles, once each.
    pub fn all_rows(self) -> impl Iterator<Item = &'static Row> + Clone {
        TABLE.axis.iter().filter(move |row| row.on.contains(self))
    }

    pub fn rows(self, part: Part) -> impl Iterator<Item = &'static Row> + Clone {
        static INDEX: LazyLock<Vec<Vec<Vec<&Row>>>> = LazyLock::new(|| {
            let of_part = |body: Body, part: Part| body.all_rows().filter(|row| row.part == part).collect();
            Body::ALL.iter().map(|&body| Part::ALL.iter().map(|&part| of_part(body, part)).collect()).collect()
        });
        INDEX[self as usize][part as usize].iter().copied()
    }

    /// The rows that `relax` sets to 0 and that a test reads: all but the leg's, for a knee.
    pub fn own_rows(self, part: Part) -> impl Iterator<Item = &'static Row> + Clone {
        self.rows(part).filter(|row| row.moves != Some(Part::Leg))
    }

    pub fn has(self, part: Part) -> bool {
        self.rows(part).next().is_some()
    }

    pub fn parts(self) -> impl Iterator<Item = Part> + Clone {
        Part::ALL.iter().copied().filter(move |&part| self.has(part))
    }

    /// Whether any of its parts takes `action`.
    pub fn has_action(self, action: Action) -> bool {
        matches!(action, Action::Straighten | Action::Relax) || self.all_rows().any(|row| row.actions.contains(&action))
    }

    /// What it stands on: the foot or the paw.
    pub fn foot(self) -> Part {
        if self == Self::FourLegs { Part::Paw } else { Part::Foot }
    }

    /// The part that an action means when it is said with none.
    pub fn implied_part(self, action: Action) -> Option<Part> {
        TABLE.implied.iter().find(|entry| entry.action == action && entry.on.contains(self)).map(|entry| entry.part)
    }

    /// The ends at which a part is found: none, but for the limbs of four legs.
    pub fn ends(self, part: Part) -> &'static [End] {
        match (self, part) {
            (Self::FourLegs, Part::Leg | Part::Paw) => End::ALL,
            (Self::FourLegs, Part::Elbow) => &[End::Front],
            (Self::FourLegs, Part::Stifle | Part::Hock) => &[End::Back],
            _ => &[],
        }
    }

    /// The side and the end of each limb that has a part. One that is not of a pair counts as left.
    pub fn limbs(self, part: Part) -> impl Iterator<Item = (Side, Option<End>)> {
        let (sides, ends) = (if part.is_paired() { Side::ALL } else { &[Side::Left] }, self.ends(part));
        let ends = ends.iter().map(|&end| Some(end)).chain(ends.is_empty().then_some(None));
        ends.flat_map(move |end| sides.iter().map(move |&side| (side, end)))
    }

    /// Whether a track on `owner` owns `part`, given that their sides and ends meet.
    pub fn owns(self, owner: Part, part: Part) -> bool {
        let nearer = |&part: &Part| match (self, part) {
            (Self::FourLegs, Part::Elbow) => Some(Part::Leg),
            _ => part.entry().beyond,
        };
        let same = |part: Part| if part == Part::Ankle { Part::Foot } else { part };
        std::iter::successors(Some(part), nearer).any(|part| same(part) == same(owner))
    }
}

impl Part {
    /// The part that a word names, and whether the word is its plural.
    pub fn named(word: &str) -> Option<(Self, bool)> {
        static PLURALS: LazyLock<FxHashMap<&str, Part>> =
            LazyLock::new(|| Part::ALL.iter().filter_map(|&part| Some((part.plural()?, part))).collect());
        Self::from_word(word).map(|part| (part, false)).or_else(|| Some((*PLURALS.get(word)?, true)))
    }

    /// `None` for a part that is not one of a pair.
    pub fn plural(self) -> Option<&'static str> {
        self.entry().plural.as_deref()
    }

    /// Its singular, then its plural if it has one.
    pub fn words(self) -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once(self.word()).chain(self.plural())
    }

    pub fn is_paired(self) -> bool {
        self.plural().is_some()
    }

    pub fn about(self) -> &'static str {
        &self.entry().about
    }

    fn entry(self) -> &'static PartEntry {
        &TABLE.part[self as usize]
    }
}

impl Default for Bodies {
    fn default() -> Self {
        Self([true; 4])
    }
}

impl Bodies {
    pub(crate) fn those(wanted: impl Fn(Body) -> bool) -> Self {
        Self(std::array::from_fn(|index| wanted(Body::ALL[index])))
    }

    pub(crate) fn only(body: Body) -> Self {
        Self::those(|other| other == body)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Body> {
        Body::ALL.iter().copied().filter(move |&body| self.contains(body))
    }

    pub(crate) fn contains(self, body: Body) -> bool {
        self.0[body as usize]
    }
}

impl From<String> for Bodies {
    fn from(letters: String) -> Self {
        Self(['P', 'F', 'Q', 'W'].map(|letter| letters.contains(letter)))
    }
}
