//! Parts, ways and joint clauses.

use super::{Failure, Foreign, Limb, Outcome, Parser, Problem, Role};
use crate::body::{Action, Bodies, Body, End, Misfit, Part, Said, Way};
use crate::program::{Amount, Deed, Expr, Joint, Kind, PartRef, WayRef};

/// Where a part is named, which bends the rules a little.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Move,
    /// `push both foot` is right.
    Push,
    /// `legs:` needs no end.
    Track,
}

pub struct NamedPart {
    pub reference: PartRef,
    /// The index of the part's word.
    pub token: usize,
    /// It is one of a pair, and none of `left`, `right`, `both` and `all` came before it.
    pub sideless: bool,
}

impl Parser<'_> {
    pub(super) fn joint(&mut self) -> Option<Outcome<Deed>> {
        let begins =
            self.at_part() || Action::from_word(self.peek()).is_some_and(|action| self.body.has_action(action));
        begins.then(|| self.first_of(&[Self::joint_with_part, Self::joint_alone], Failure::outranks))
    }

    fn joint_with_part(&mut self) -> Option<Outcome<Deed>> {
        let action = self.one_of(Action::from_word, Role::Action);
        Some(self.part(Use::Move).and_then(|named| self.movement(action, named)))
    }

    /// An action with no part after it.
    fn joint_alone(&mut self) -> Option<Outcome<Deed>> {
        let (token, action) = (self.position(), Action::from_word(self.peek())?);
        if let Some(part) = self.body.implied_part(action) {
            self.take(Role::Action);
            let named = NamedPart { reference: PartRef { part, end: None, side: None }, token, sideless: false };
            return Some(self.movement(Some(action), named));
        }
        let others = Bodies::those(|body| body.implied_part(action).is_some());
        others.iter().next()?;
        self.take(Role::Action);
        self.optional_way().ok()?;
        let blamed = self.blame(token..token + 1, Problem::Foreign(Foreign::BareAction, others));
        (self.at_clause_end() || self.at_value() || self.peek() == "by").then_some(Err(blamed))
    }

    /// The way, amount and test of a joint clause.
    fn movement(&mut self, action: Option<Action>, named: NamedPart) -> Outcome<Deed> {
        let part = named.reference.part;
        let no_such_action = |parser: &Self| {
            parser.blame(named.token..named.token + 1, Problem::NoSuchAction(part, action.map_or("", Action::word)))
        };
        if action.is_some_and(|action| !self.body.takes(part, action)) {
            return Err(no_such_action(self));
        }
        let (way_token, is_side) = (self.position(), self.is_side(self.peek()));
        let way = self.optional_way()?;
        let known_way = match &way {
            Some(WayRef::Said(way)) => Some(*way),
            Some(WayRef::Value(_)) => is_side.then_some(Way::Left),
            None if action == Some(Action::Lift) && part == self.body.foot() => return Err(self.unexpected()),
            None => None,
        };
        if self.misfit(action, &named.reference, known_way, Said::Nothing) == Some(Misfit::Way) {
            let problem = if is_side && named.sideless { Problem::SideAfterPart } else { Problem::NoSuchWay(part) };
            return Err(self.blame_since(way_token, problem));
        }
        let amount = self.amount()?;
        if amount.is_some() && self.misfit(action, &named.reference, known_way, Said::To).is_some() {
            return Err(no_such_action(self));
        }
        let until = if self.eat("until") { Some(Box::new(self.single_test()?)) } else { None };
        self.ended(Deed::Joint(Joint { action, part: named.reference, way, amount, until }))
    }

    fn misfit(&self, action: Option<Action>, reference: &PartRef, way: Option<Way>, said: Said) -> Option<Misfit> {
        let at_both_ends = reference.end.is_none() && self.body == Body::FourLegs;
        let ends = if at_both_ends { &[Some(End::Front), Some(End::Back)][..] } else { &[reference.end] };
        ends.iter().find_map(|&end| self.body.resolve(action, reference.part, end, way, said).err())
    }

    fn amount(&mut self) -> Outcome<Option<Amount>> {
        if self.eat("by") {
            return Ok(Some(Amount::By(self.number()?)));
        }
        if !self.at_value() {
            return Ok(None);
        }
        let degrees = self.number()?;
        Ok(Some(match () {
            () if self.eat("more") => Amount::By(degrees),
            () if self.eat("less") => Amount::By(Expr::Negate(Box::new(degrees))),
            () => Amount::To(degrees),
        }))
    }

    pub(super) fn at_way(&self) -> bool {
        let word = self.peek();
        Way::from_word(word).is_some() || self.is_side(word) || self.kind_of(word) == Some(Kind::Word)
    }

    pub(super) fn way(&mut self) -> Outcome<WayRef> {
        match self.one_of(Way::from_word, Role::Way) {
            Some(way) => Ok(WayRef::Said(way)),
            None if self.is_side(self.peek()) => self.side(Role::Way).map(WayRef::Value),
            None if self.at_way() => Ok(WayRef::Value(self.variable())),
            None => Err(self.unexpected()),
        }
    }

    pub(super) fn optional_way(&mut self) -> Outcome<Option<WayRef>> {
        self.at_way().then(|| self.way()).transpose()
    }

    /// A way, of the few that a form allows. What a word variable holds is known only when it plays.
    pub(super) fn way_among(&mut self, allowed: &[Way]) -> Outcome<WayRef> {
        let way = Way::from_word(self.peek()).or(self.is_side(self.peek()).then_some(Way::Left));
        if way.is_none_or(|way| allowed.contains(&way)) { self.way() } else { Err(self.unexpected()) }
    }

    /// Whether the token `distance` ahead is a part, or a side of one.
    pub(super) fn is_part_or_side(&self, distance: usize) -> bool {
        let word = self.ahead(distance);
        Part::named(word).is_some() || word == "both" || self.is_side(word)
    }

    /// Whether the words that name a part could begin here.
    pub(super) fn at_part(&self) -> bool {
        self.is_part_or_side(0) || matches!(self.peek(), "front" | "back" | "all") || self.at_variable_before_part()
    }

    fn at_variable_before_part(&self) -> bool {
        let is_word_of_form = Part::named(self.peek()).is_some() || Action::from_word(self.peek()).is_some();
        self.lookup(self.peek()).is_some() && !is_word_of_form && Part::named(self.ahead(1)).is_some()
    }

    /// `[end] [side | both] part`, `both end part` or `all part`.
    pub(super) fn part(&mut self, usage: Use) -> Outcome<NamedPart> {
        let all = self.body == Body::FourLegs && self.eat_as("all", Role::End);
        let mut end = if all { None } else { self.end()? };
        let both = !all && self.eat_as("both", Role::Side);
        if both && end.is_none() {
            end = self.end()?;
        }
        let has_side =
            Part::named(self.peek()).is_none() && self.is_side(self.peek()) || self.at_variable_before_part();
        let side = if has_side && !all && !both { Some(self.side(Role::Side)?) } else { None };
        let Some((part, plural)) = Part::named(self.peek()).filter(|&(part, _)| self.body.has(part)) else {
            return Err(self.not_a_part());
        };
        let (token, ends, several) = (self.position(), self.body.ends(part), all || both);
        let misfit = match () {
            () if !part.is_paired() && (several || side.is_some()) => Some(Limb::NotPaired),
            () if end.is_some_and(|end| !ends.contains(&end)) => Some(Limb::WrongEnd),
            () if several && !plural && !(usage == Use::Push && part == Part::Foot) => Some(Limb::NeedsPlural),
            () if side.is_some() && plural && !matches!(part, Part::Toe | Part::Finger) => Some(Limb::NeedsSingular),
            () if ends.len() > 1 && end.is_none() && !all && usage != Use::Track => Some(Limb::NeedsEnd),
            () => None,
        };
        if let Some(misfit) = misfit {
            return Err(self.blame_next(Problem::Limb(part, misfit)));
        }
        self.take(Role::Part(part));
        let sideless = part.is_paired() && !several && side.is_none();
        Ok(NamedPart { reference: PartRef { part, end, side }, token, sideless })
    }

    fn not_a_part(&self) -> Failure {
        match Part::named(self.peek()) {
            Some((part, _)) => self.blame_next(Problem::Foreign(Foreign::Part, Bodies::those(|body| body.has(part)))),
            None => self.unexpected(),
        }
    }

    fn end(&mut self) -> Outcome<Option<End>> {
        if self.body == Body::FourLegs {
            return Ok(self.one_of(End::from_word, Role::End));
        }
        if End::from_word(self.peek()).is_some() && self.is_part_or_side(1) {
            return Err(self.blame_next(Problem::Foreign(Foreign::End, Bodies::only(Body::FourLegs))));
        }
        Ok(None)
    }
}
