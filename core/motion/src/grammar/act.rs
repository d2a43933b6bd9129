//! The body's own actions, each in its one form.

use super::joint::Use;
use super::{Failure, Foreign, Outcome, Parser, Problem, Role};
use crate::body::{Bodies, Way};
use crate::program::{Act, Deed, Expr, Gait, Kind, PartRef, Turn, Value};
use crate::spec;

const SIDES: &[Way] = &[Way::Left, Way::Right];
const ALONG: &[Way] = &[Way::Forward, Way::Back];

impl Parser<'_> {
    pub(super) fn act(&mut self) -> Option<Outcome<Deed>> {
        let (form, rest): (_, fn(&mut Self) -> Outcome<Act>) = match self.peek() {
            "wait" => ("wait", |parser| parser.seconds().map(Act::Wait)),
            "in" => ("in", |parser| parser.expect("the air").map(|()| Act::InTheAir)),
            "stop" => ("stop", |parser| parser.gait().map(Act::Stop)),
            "jump" => ("jump", Self::jump),
            "spin" => ("spin", |parser| parser.turn(SIDES).map(Act::Spin)),
            "cartwheel" => ("cartwheel", |parser| parser.turn(SIDES).map(Act::Cartwheel)),
            "flip" => ("flip", |parser| parser.turn(ALONG).map(Act::Flip)),
            "lift" => return self.lift(),
            "step" => ("step", Self::step),
            "push" => ("push", Self::push),
            "kick" => ("kick", Self::kick),
            "put" => ("put", Self::put),
            "stand" => ("stand", |parser| parser.expect("up").map(|()| Act::StandUp)),
            "sit" => ("sit", Self::sit),
            "squat" => ("squat", |parser| parser.length().map(Act::Squat)),
            "ride" => ("ride", |parser| parser.length().map(Act::Ride)),
            "shift" => ("shift", Self::shift),
            "hold" => ("hold", Self::hold),
            "let" => ("let", |parser| parser.expect("go").map(|()| Act::LetGo)),
            "throw" => ("throw", Self::throw),
            "thumbs" => ("thumbs", Self::thumbs_up),
            "point" => ("point", Self::point),
            _ => return None,
        };
        if spec::form(form, self.body).is_none() {
            return self.foreign_act(form);
        }
        self.begin(form);
        Some(rest(self).and_then(|act| self.ended(Deed::Act(act))))
    }

    /// A form of other bodies, whose first word this body has in another sense.
    fn foreign_act(&self, form: &str) -> Option<Outcome<Deed>> {
        let words = match (form, self.ahead(1), self.ahead(2)) {
            ("stand", "up", _) | ("sit", "on", _) | ("point", "the", _) | ("thumbs", "up", _) => 2,
            ("point", _, "with") => 3,
            _ => return None,
        };
        let problem = Problem::Foreign(Foreign::Action, Bodies::those(|body| spec::form(form, body).is_some()));
        Some(Err(self.blame(self.position()..self.position() + words, problem)))
    }

    /// The time of a `wait`.
    pub(super) fn seconds(&mut self) -> Outcome<Expr> {
        let seconds = self.number()?;
        self.eat_as("s", Role::Unit);
        Ok(seconds)
    }

    fn gait(&mut self) -> Outcome<Gait> {
        Ok(Gait { heel: self.gait_angle("heel")?, toe: self.gait_angle("toe")? })
    }

    fn gait_angle(&mut self, keyword: &str) -> Outcome<Option<Expr>> {
        (self.body.is_upright() && self.eat(keyword)).then(|| self.number()).transpose()
    }

    fn optional_length(&mut self) -> Outcome<Option<Expr>> {
        self.at_value().then(|| self.length()).transpose()
    }

    fn jump(&mut self) -> Outcome<Act> {
        let up_or_forward = |word: &str| Way::from_word(word).filter(|way| matches!(way, Way::Up | Way::Forward));
        let way = self.one_of(up_or_forward, Role::Way).ok_or_else(|| self.unexpected())?;
        Ok(Act::Jump { way, length: self.length()? })
    }

    fn turn(&mut self, ways: &[Way]) -> Outcome<Turn> {
        let way = if self.eat("to") { None } else { Some(self.way_among(ways)?) };
        Ok(Turn { way, degrees: self.number()? })
    }

    fn feet(&mut self, usage: Use) -> Outcome<PartRef> {
        let named = self.part(usage)?;
        match named.reference.part {
            part if part == self.body.foot() => Ok(named.reference),
            part => Err(self.blame_since(named.token, Problem::NoSuchAction(part, self.form))),
        }
    }

    /// Any other part, and a foot with a way, is lifted as a joint.
    fn lift(&mut self) -> Option<Outcome<Deed>> {
        self.begin("lift");
        let feet = match self.feet(Use::Move) {
            Ok(feet) => feet,
            Err(failure) => {
                return matches!(failure.problem, Problem::Limb(part, _) if part == self.body.foot())
                    .then_some(Err(failure));
            }
        };
        let lifted = |parser: &mut Self| {
            parser.optional_length().and_then(|length| parser.ended(Deed::Act(Act::Lift { feet, length })))
        };
        (!self.at_way()).then(|| lifted(self))
    }

    fn step(&mut self) -> Outcome<Act> {
        let feet = self.feet(Use::Move)?;
        let way = self.way_among(if self.body.is_upright() { Way::ALL } else { ALONG })?;
        let at_keyword = self.body.is_upright() && matches!(self.peek(), "running" | "lifting" | "heel" | "toe");
        let length = if at_keyword { None } else { self.optional_length()? };
        let running = self.body.is_upright() && self.eat("running");
        let lifting = if running { None } else { self.gait_angle("lifting")? };
        Ok(Act::Step { feet, way, length, running, lifting, gait: self.gait()? })
    }

    fn push(&mut self) -> Outcome<Act> {
        let (feet, way) = (self.feet(Use::Push)?, self.way()?);
        let length = if self.body.is_upright() { self.optional_length()? } else { Some(self.length()?) };
        Ok(Act::Push { feet, way, length })
    }

    fn kick(&mut self) -> Outcome<Act> {
        Ok(Act::Kick { feet: self.feet(Use::Move)?, way: self.way()?, length: self.length()? })
    }

    fn put(&mut self) -> Outcome<Act> {
        let side = self.side(Role::Side)?;
        let heel = matches!(self.peek(), "heel" | "heels");
        self.expect_part(if heel { "heel" } else { "foot" })?;
        self.expect("down")?;
        Ok(Act::PutDown { side, heel })
    }

    fn sit(&mut self) -> Outcome<Act> {
        self.expect("on")?;
        self.article(&["a", "an"])?;
        let (seat, height) = (self.thing(Role::Seat)?, self.optional_length()?);
        if height.is_some() {
            self.expect("high")?;
        }
        Ok(Act::SitOn { seat, height })
    }

    fn shift(&mut self) -> Outcome<Act> {
        self.expect("weight")?;
        if self.eat("onto") {
            return self.the_side("foot").map(Act::WeightOnto);
        }
        if self.eat("between") {
            self.expect("both")?;
            return self.expect_part("feet").map(|()| Act::WeightBetween);
        }
        let (way, amount) = (self.way_among(&[Way::Left, Way::Right, Way::Forward, Way::Back])?, self.value()?);
        self.numeric(&amount)?;
        Ok(Act::ShiftWeight { way, amount: amount.expr })
    }

    fn hold(&mut self) -> Outcome<Act> {
        self.article(&["a", "an"])?;
        let thing = self.thing(Role::Thing)?;
        self.expect("in")?;
        if self.eat_as("both", Role::Side) {
            return self.expect_part("hands").map(|()| Act::Hold { thing, side: None });
        }
        Ok(Act::Hold { thing, side: Some(self.the_side("hand")?) })
    }

    fn throw(&mut self) -> Outcome<Act> {
        self.article(&["the"])?;
        Ok(Act::Throw { thing: self.thing(Role::Thing)?, way: self.optional_way()? })
    }

    fn thumbs_up(&mut self) -> Outcome<Act> {
        self.expect("up with")?;
        let side = self.the_side("hand")?;
        Ok(Act::ThumbsUp { side, amount: self.at_value().then(|| self.number()).transpose()? })
    }

    fn point(&mut self) -> Outcome<Act> {
        if !self.eat("the") {
            if !self.at_way() && Way::from_word(self.ahead(1)).is_some() && !self.at_part() {
                return Err(self.before_thing());
            }
            let way = self.way()?;
            self.expect("with")?;
            return Ok(Act::PointFinger { way, side: self.the_side("hand")? });
        }
        let thing = self.thing(Role::Thing)?;
        if [self.peek(), self.ahead(1), self.ahead(2)] == ["back", "over", "the"] {
            self.take(Role::Way);
            self.expect("over the")?;
            return self.expect_part("shoulder").map(|()| Act::PointThing { thing, ways: Vec::new() });
        }
        let ways = std::iter::once(self.way()?).chain(self.optional_way()?).collect();
        Ok(Act::PointThing { thing, ways })
    }

    /// `the left hand`, `the other foot`.
    pub(super) fn the_side(&mut self, part: &str) -> Outcome<Expr> {
        self.expect("the")?;
        let side = self.side(Role::Side)?;
        self.expect_part(part).map(|()| side)
    }

    fn article(&mut self, articles: &[&str]) -> Outcome<()> {
        if articles.iter().any(|article| self.eat(article)) { Ok(()) } else { Err(self.before_thing()) }
    }

    /// A thing may be any word, so one that comes before its article is early, not unknown.
    fn before_thing(&self) -> Failure {
        let after = self.ahead(1);
        let ends_thing = matches!(after, "" | "and" | "over")
            || Way::from_word(after).is_some()
            || after.starts_with(char::is_numeric);
        if self.at_name() && ends_thing { self.stuck(Problem::Unexpected) } else { self.unexpected() }
    }

    /// Any word, or a variable that holds one.
    fn thing(&mut self, role: Role) -> Outcome<Expr> {
        match self.kind_of(self.peek()) {
            Some(Kind::Word) => Ok(self.variable()),
            _ if self.at_name() => Ok(Expr::Constant(Value::Word(self.take(role)))),
            _ => Err(self.unexpected()),
        }
    }
}
