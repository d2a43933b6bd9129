//! The body's actions: from what a clause says to the moves that it asks, within the body's reach.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::Diagnostic;

use super::Run;
use super::context::{Context, Outcome};
use super::joint::limbs;
use super::line::{Reading, USUAL_SECONDS};
use crate::body::{Body, Floor, Part, Side, Way};
use crate::program::{self, Act, Expr, Gait, PartRef, Value, WayRef};
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId};
use crate::sim::ledger::Ailment;
use crate::sim::perform::{Flight, Move, Step, Turn, Weight};
use crate::sim::report::{self, Failure};
use crate::sim::{Build, GRAVITY};

/// Metres a second.
pub const BICYCLE_SPEED: f64 = 4.0;
/// The degrees of knee and of toe in a step that does not say, and how many it needs between them.
pub const LIFTING: f64 = 40.0;
pub const TOE: f64 = 10.0;
const CLEARANCE: f64 = 25.0;
/// How far a degree shifts the weight.
const METRES_A_DEGREE: f64 = 0.016;
/// Amounts that no range bounds are still kept finite.
const FURTHEST: f64 = 10_000.0;
const MOST_DEGREES: f64 = 360_000.0;

/// One clause of one body, being read.
struct Reader<'r, 'p> {
    context: &'r Context,
    build: &'static Build,
    size: f64,
    reading: &'r mut Reading<'p>,
    log: &'r mut super::Log,
    now: f64,
}

impl<'p> Run<'p, '_> {
    pub(super) fn read_act(&mut self, context: &Context, act: &Act, reading: &mut Reading<'p>) -> Outcome<()> {
        let figure = self.figure(context);
        let (build, size) = (figure.build, f64::from(figure.size));
        if !matches!(act, Act::Wait(_) | Act::Ride(_)) {
            reading.takes(USUAL_SECONDS);
        }
        Reader { context, build, size, reading, log: &mut self.log, now: self.now }.read(act)
    }
}

impl Reader<'_, '_> {
    fn read(&mut self, act: &Act) -> Outcome<()> {
        let context = self.context;
        match act {
            Act::Wait(seconds) => self.reading.takes(context.seconds(seconds)?),
            Act::InTheAir => self.ask(Move::Fly(Flight { height: None, travel: Vec2::ZERO })),
            Act::Jump { way, length } => self.jump(*way, length)?,
            Act::Spin(turn) => self.turn(Dial::Heading, turn, [Way::Right, Way::Left])?,
            Act::Cartwheel(turn) => self.turn(Dial::Cartwheel, turn, [Way::Right, Way::Left])?,
            Act::Flip(turn) => self.turn(Dial::Flip, turn, [Way::Forward, Way::Back])?,
            Act::Stop(gait) => {
                self.heels(gait)?;
                self.ask(Move::Stop);
            }
            Act::Step { feet, way, length, running, lifting, gait } => {
                self.heels(gait)?;
                let lifting = context.number_or(lifting.as_ref(), LIFTING)?;
                let toe = context.number_or(gait.toe.as_ref(), TOE)?;
                for foot in self.feet(feet)? {
                    self.step(foot, context.way(way)?, length.as_ref(), *running, [lifting, toe])?;
                }
            }
            Act::Lift { feet, length } => {
                let usual = 0.15 * f64::from(self.build.leg) * self.size;
                let most = if self.build.body == Body::FourLegs { 0.75 } else { 1.0 };
                let height = self.within(context.number_or(length.as_ref(), usual)?.max(0.0), most, "a lifted foot");
                self.feet(feet)?.for_each(|foot| self.set((foot, LimbDial::Lift), height));
            }
            Act::Push { feet, way, length } => {
                let length = self.far(context.number_or(length.as_ref(), context.natural / 2.0)?);
                let way = context.way(way)?;
                self.feet(feet)?.for_each(|foot| self.ask(Move::Push(foot, direction(way, foot.side()).xz() * length)));
            }
            Act::Kick { feet, way, length } => {
                let (way, length) = (context.way(way)?, self.within(context.number(length)?, 1.0, "a kick"));
                for foot in self.feet(feet)? {
                    let rising = if way == Way::Up { Vec3::Z * length.min(0.5 * self.build.leg) } else { Vec3::ZERO };
                    self.ask(Move::Kick(foot, direction(way, foot.side()) * length + rising));
                }
            }
            Act::PutDown { side, heel } => {
                let foot = LimbId::leg(context.side(side)?, None);
                self.set((foot, LimbDial::Rise), 0.0);
                if !heel {
                    self.set((foot, LimbDial::Lower), 0.0);
                }
                self.ask(Move::PutDown(foot));
            }
            Act::StandUp => self.ask(Move::Squat(0.0)),
            Act::Squat(depth) => {
                let depth = self.within(context.number(depth)?.max(0.0), 0.65, "a squat");
                self.ask(Move::Squat(depth));
            }
            Act::SitOn { seat, height } => {
                let usual = 0.52 * f64::from(self.build.leg) * self.size;
                let height = self.within(context.number_or(height.as_ref(), usual)?.max(0.0), 0.96, "sitting");
                self.ask(Move::Sit { seat: context.word(seat)?, height: height.max(0.1 * self.build.leg) });
            }
            Act::Ride(length) => {
                let distance = context.number(length)?.clamp(-FURTHEST, FURTHEST);
                self.reading.takes(distance.abs() / BICYCLE_SPEED);
                self.ask(Move::Ride(self.far(distance)));
            }
            Act::WeightOnto(side) => self.ask(Move::Weight(Weight::Onto(LimbId::leg(context.side(side)?, None)))),
            Act::WeightBetween => self.ask(Move::Weight(Weight::Between)),
            Act::ShiftWeight { way, amount } => self.shift_weight(context.way(way)?, amount)?,
            Act::Hold { thing, side } => {
                let hand = side.as_ref().map(|side| context.side(side)).transpose()?.map(LimbId::arm);
                self.ask(Move::Hold(context.word(thing)?, hand));
            }
            Act::LetGo => self.ask(Move::LetGo),
            Act::Throw { thing, way } => {
                let way = way.as_ref().map_or(Ok(Way::Forward), |way| context.way(way))?;
                self.ask(Move::Throw(context.word(thing)?, direction(way, Side::Right)));
            }
            Act::ThumbsUp { side, amount } => {
                let flex = context.number_or(amount.as_ref(), 35.0)?.clamp(0.0, 150.0) as f32;
                self.gesture(context.side(side)?, [flex, 8.0, (100.0 - flex).max(0.0)], LimbDial::ThumbOut);
            }
            Act::PointFinger { way, side } => self.point_finger(context.way(way)?, context.side(side)?),
            Act::PointThing { thing, ways } => self.point_thing(thing, ways)?,
        }
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic, ailment: Ailment) {
        self.log.warn(warning, self.context.actor, self.now, ailment);
    }

    fn ask(&mut self, what: Move) {
        self.reading.moves.push(what);
    }

    fn set(&mut self, channel: impl Into<Channel>, to: f32) {
        self.ask(Move::Set(channel.into(), to));
    }

    fn feet(&self, feet: &PartRef) -> Outcome<impl Iterator<Item = LimbId> + use<>> {
        Ok(limbs(self.build.body, self.context, feet)?.map(|(side, end)| LimbId::leg(side, end)))
    }

    /// From metres of the world to those of a body of size 1.
    fn far(&self, metres: f64) -> f32 {
        (metres.clamp(-FURTHEST, FURTHEST) / self.size) as f32
    }

    /// As [`Self::far`], but it warns and stops at so many lengths of the leg.
    fn within(&mut self, metres: f64, legs: f32, what: &str) -> f32 {
        let (length, most) = (self.far(metres), legs * self.build.leg);
        if length.abs() > most + 1e-4 {
            let limit = most * self.size as f32;
            let ailment = Ailment::Range { asked: metres.abs(), limit: limit.into(), is_relative: false };
            self.warn(report::out_of_reach(self.reading.clause, what, limit), ailment);
        }
        length.clamp(-most, most)
    }

    fn jump(&mut self, way: Way, length: &Expr) -> Outcome<()> {
        let length = self.context.number(length)?.clamp(-FURTHEST, FURTHEST);
        let (height, travel) = if way == Way::Up { (length.max(0.0), 0.0) } else { (length.abs() / 4.0, length) };
        self.reading.least = self.reading.least.max(2.0 * (2.0 * height / GRAVITY).sqrt());
        self.ask(Move::Fly(Flight { height: Some(self.far(height)), travel: Vec2::Y * self.far(travel) }));
        Ok(())
    }

    fn turn(&mut self, dial: Dial, turn: &program::Turn, [more, less]: [Way; 2]) -> Outcome<()> {
        let degrees = self.context.number(&turn.degrees)?.clamp(-MOST_DEGREES, MOST_DEGREES) as f32;
        let turn = match turn.way.as_ref().map(|way| self.context.way(way)).transpose()? {
            None => Turn::To(degrees),
            Some(way) if way == more => Turn::By(degrees),
            Some(way) if way == less => Turn::By(-degrees),
            Some(way) => return Err(Failure::NoSuchWay(way.word().to_owned())),
        };
        self.ask(Move::Turn(dial, turn));
        Ok(())
    }

    fn heels(&mut self, gait: &Gait) -> Outcome<()> {
        let (Some(heel), Some(row)) = (&gait.heel, self.build.body.rows(Part::Heel).next()) else { return Ok(()) };
        let asked = self.context.number(heel)?;
        if row.clamp(asked) != asked {
            let ailment = Ailment::Range { asked, limit: row.clamp(asked), is_relative: false };
            self.warn(report::past_its_range(self.reading.clause, row, asked), ailment);
        }
        LimbId::LEGS.into_iter().for_each(|foot| self.set((foot, LimbDial::Rise), row.clamp(asked) as f32));
        Ok(())
    }

    fn step(
        &mut self,
        foot: LimbId,
        way: Way,
        length: Option<&Expr>,
        running: bool,
        [lifting, toe]: [f64; 2],
    ) -> Outcome<()> {
        let context = self.context;
        if !running && lifting + toe < CLEARANCE {
            let warning = report::low_step_trips(self.reading.clause, foot.side(), lifting + toe, CLEARANCE);
            self.warn(warning, Ailment::LowStep { lifting, toe });
        }
        let (way, said) = (direction(way, foot.side()).xz(), context.number_or(length, context.natural)?);
        let (most, what) = match self.build.body {
            _ if running => (2.4, "a running step"),
            Body::FourLegs => (1.0, "a step"),
            _ => (1.45, "a step"),
        };
        let length = self.within(said, most, what) * (context.stride * context.floor.map_or(1.0, Floor::stride)) as f32;
        // A foot must come up out of a floor that gives.
        let wading = if context.floor.is_some_and(Floor::gives) { 20.0 } else { 0.0 };
        self.ask(Move::Step(Step {
            foot,
            way: way * length.signum(),
            length: length.abs(),
            natural: said == context.natural,
            running,
            lifting: (lifting + wading) as f32,
            toe: toe as f32,
        }));
        Ok(())
    }

    /// The amount is measured from the middle of the soles, which is ahead of where a body stands at ease.
    fn shift_weight(&mut self, way: Way, amount: &Expr) -> Outcome<()> {
        let metres = match self.context.value(amount)? {
            Value::Number(degrees) => degrees * METRES_A_DEGREE * f64::from(self.build.scale) * self.size,
            length => length.magnitude().unwrap_or_default(),
        };
        // It would fall long before this, and that is the warning to give.
        let most = 0.7 * self.build.leg;
        let mut offset = direction(way, Side::Right).xz() * self.far(metres).clamp(-most, most);
        offset.y += (offset.y.abs() / 2.0).min(self.build.sole_middle());
        self.ask(Move::Weight(Weight::Shifted(offset)));
        Ok(())
    }

    fn point_finger(&mut self, way: Way, side: Side) {
        let angles = match way {
            Way::Forward => [90.0, 0.0, 0.0],
            Way::Up => [175.0, 5.0, 0.0],
            Way::Down => [15.0, 5.0, 0.0],
            Way::Back => [-60.0, 20.0, 0.0],
            _ if way == Way::Out || way == side.way() => [0.0, 90.0, 0.0],
            _ => [90.0, -45.0, 0.0],
        };
        self.gesture(side, angles, LimbDial::Pointing);
    }

    /// Poses an arm and closes its hand, but for the digit that `extended` names.
    fn gesture(&mut self, side: Side, [flex, spread, elbow]: [f32; 3], extended: LimbDial) {
        use LimbDial::*;
        let posed = [(Flex, flex), (Spread, spread), (Middle, elbow), (Fist, 100.0), (extended, 1.0)];
        let at_rest = [Twist, Lower, Palm, Thumb, Pointing, ThumbOut].map(|dial| (dial, 0.0));
        for (dial, to) in at_rest.into_iter().chain(posed) {
            self.set((LimbId::arm(side), dial), to);
        }
    }

    fn point_thing(&mut self, thing: &Expr, ways: &[WayRef]) -> Outcome<()> {
        let mut towards = if ways.is_empty() { Vec3::new(-0.15, 0.5, -1.0) } else { Vec3::ZERO };
        for way in ways {
            towards += direction(self.context.way(way)?, Side::Right);
        }
        self.ask(Move::Aim(self.context.word(thing)?, towards));
        Ok(())
    }
}

/// A way as a body sees it, for a limb on this side.
fn direction(way: Way, side: Side) -> Vec3 {
    let outward = Vec3::X * LimbId::leg(side, None).outward();
    match way {
        Way::Forward => Vec3::Z,
        Way::Back => Vec3::NEG_Z,
        Way::Up => Vec3::Y,
        Way::Down => Vec3::NEG_Y,
        Way::Left => Vec3::X,
        Way::Right => Vec3::NEG_X,
        Way::Out => outward,
        Way::In | Way::Across => -outward,
    }
}
