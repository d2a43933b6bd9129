//! What a joint clause does: from its action, part and way to an axis and a sign.
//!
//! The checker asks with the words that it sees, and the simulator again with the values of variables.

use super::{Action, Axis, Body, End, Part, Row, Way};

/// How far an arm goes `up` when no amount is said.
pub const ARM_UP: f64 = 170.0;

/// The shape of a clause's amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Said {
    Nothing,
    /// An angle from standing.
    To,
    /// A change: `by`, `more` or `less`.
    By,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// One axis goes to `sign` times the amount, or changes by that. With no amount it goes to `default`,
    /// which is signed and within the range.
    Turn { row: &'static Row, sign: f64, default: f64 },
    /// These axes go to 0. `ends_lift` also puts down a foot or paw that was lifted by a length.
    Rest { rows: Vec<&'static Row>, ends_lift: bool },
    /// Whichever of these axes is raised comes down to the amount, or by it.
    Lower { rows: Vec<&'static Row> },
}

/// What the part does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    Action,
    Way,
}

impl Body {
    /// What a clause does to one limb. On four legs, `end` says whether a bent leg is an elbow or a stifle.
    pub fn resolve(
        self,
        action: Option<Action>,
        part: Part,
        end: Option<End>,
        way: Option<Way>,
        said: Said,
    ) -> Result<Effect, Misfit> {
        if action.is_some_and(|action| !self.takes(part, action)) {
            return Err(Misfit::Action);
        }
        let ends_lift = action == Some(Action::Straighten) && part == Part::Leg;
        let part = self.worked_part(action, part, end);
        let rows = self.rows(part);
        let comes_down = matches!(part, Part::Arm | Part::Leg | Part::Knee | Part::Heel);
        let (action, way) = match way {
            Some(Way::Down) if comes_down => (Some(Action::Lower), None),
            _ => (action, way),
        };
        if way.is_some_and(|way| rows.clone().all(|row| row.sign(way).is_none())) {
            return Err(Misfit::Way);
        }
        let lowers = action == Some(Action::Lower);
        if said == Said::Nothing && lowers && part.is_paired() {
            return Ok(Effect::Rest { rows: rows.filter(|row| row.axis != Axis::Twist).collect(), ends_lift });
        }
        let releases = action.is_some_and(|action| releases(action, part));
        if said == Said::Nothing && releases {
            return Ok(Effect::Rest { rows: self.own_rows(part).collect(), ends_lift });
        }
        let mut with_action = rows.clone().filter(|row| action.is_none_or(|action| row.actions.contains(&action)));
        if lowers && with_action.clone().next().is_none() {
            return Err(Misfit::Action);
        }
        if lowers && comes_down && way.is_none() {
            return Ok(Effect::Lower { rows: with_action.collect() });
        }
        let way = way.or(action.and_then(implied_way));
        let signed = |row: &'static Row| Some((row, row.sign(way?)?));
        let by_way = with_action.clone().find_map(signed).or_else(|| rows.clone().find_map(signed));
        let plain_sign = if releases && said == Said::By { -1.0 } else { 1.0 };
        let plain = || Some((with_action.next().or(rows.clone().next())?, plain_sign));
        let (row, sign) = by_way.or_else(plain).ok_or(Misfit::Action)?;
        let default = if part == Part::Arm && way == Some(Way::Up) { ARM_UP } else { row.default };
        Ok(Effect::Turn { row, sign, default: row.clamp(sign * default) })
    }

    /// Whether `action` can be said of `part` at all.
    pub fn takes(self, part: Part, action: Action) -> bool {
        match action {
            Action::Straighten | Action::Relax => true,
            Action::Lower if part.is_paired() => true,
            Action::Bend if matches!(part, Part::Arm | Part::Leg) => true,
            _ => self.rows(part).any(|row| row.actions.contains(&action)),
        }
    }

    /// Bending or straightening a limb works its middle joint.
    fn worked_part(self, action: Option<Action>, part: Part, end: Option<End>) -> Part {
        match (action, part, end) {
            (Some(Action::Bend | Action::Straighten), Part::Arm, _) => Part::Elbow,
            (Some(Action::Bend | Action::Straighten), Part::Leg, _) if self != Self::FourLegs => Part::Knee,
            (Some(Action::Bend | Action::Straighten), Part::Leg, Some(End::Back)) => Part::Stifle,
            (Some(Action::Bend | Action::Straighten), Part::Leg, _) => Part::Elbow,
            _ => part,
        }
    }
}

/// Whether the action brings the part back to standing.
fn releases(action: Action, part: Part) -> bool {
    matches!(
        (action, part),
        (Action::Straighten | Action::Relax, _)
            | (Action::Open, Part::Hand)
            | (Action::Close, Part::Mouth | Part::Beak)
            | (Action::Fold, Part::Wing)
    )
}

fn implied_way(action: Action) -> Option<Way> {
    match action {
        Action::Raise | Action::Lift | Action::Shrug | Action::Perk | Action::Sit => Some(Way::Up),
        Action::Lower => Some(Way::Down),
        _ => None,
    }
}
