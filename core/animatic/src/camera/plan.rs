//! All that the camera does in one beat, and so where it is at any time of it.

use std::sync::Arc;

use glam::Vec2;
use retablo_mesa::timeline::{Span, Timeline};

use super::blows::{self, Blow};
use super::clock::{self, Hold};
use super::cuts::{self, Cut};
use super::orders::{Orders, State};
use super::rig::Rig;
use super::setup::Setup;
use super::{framing, hand};
use crate::easing::ease;
use crate::listening::Sway;
use crate::moment::{Moment, events};

/// How long the camera takes to find its subject again in a new beat's layout.
pub const SETTLING: f64 = 0.6;

/// How many degrees a second `HORIZONTE gira` turns.
const SPIN: f64 = 24.0;

/// The state that each beat leaves. Beats that change nothing share one.
struct Continuity(Vec<Arc<State>>);

impl Continuity {
    fn new(timeline: &Timeline) -> Self {
        let mut last = Arc::new(State::default());
        let next = |index| {
            let closing = Orders::new(timeline, index, &last).closing;
            if closing != *last {
                last = Arc::new(closing);
            }
            last.clone()
        };
        Self((0..timeline.beats.len()).map(next).collect())
    }
}

pub struct Plan {
    pub orders: Orders,
    pub cuts: Vec<Cut>,
    pub holds: Vec<Hold>,
    pub blows: Vec<Blow>,
    /// Where the last beat left the camera, unless a cut comes between.
    left_at: Option<Rig>,
    /// Whole turns of the horizon, which a camera that straightens does not unwind.
    turns: f64,
}

impl Plan {
    pub fn of(moment: &Moment) -> Arc<Self> {
        moment.film.keep(("camera", moment.index), || Self::new(&Moment::new(moment.film, moment.index, 0.0)))
    }

    fn new(moment: &Moment) -> Self {
        let (film, index) = (moment.film, moment.index);
        let continuity = film.index(|| Continuity::new(&film.timeline));
        let last = index.checked_sub(1).map_or_else(Arc::default, |last| continuity.0[last].clone());
        let orders = Orders::new(&film.timeline, index, &last);
        let straightens = events(moment.beat).find(|(event, _)| event.name.starts_with("el horizonte"));
        let turns = ((moment.scene_time() + straightens.map_or(0.0, |(_, span)| span.start)) * SPIN / 360.0).round();
        let (cuts, holds) = (cuts::plan(moment, &orders), clock::holds(moment, orders.opening.slowness));
        let mut plan = Self { orders, cuts, holds, blows: blows::find(moment), left_at: None, turns };
        if plan.orders.continues {
            let before = Moment::new(film, index - 1, f64::INFINITY);
            plan.left_at = Some(framing::rig(&before, &last.setup, plan.spin(moment)));
        }
        plan
    }

    pub fn cut_at(&self, at: f64) -> Option<&Cut> {
        self.cuts
            .iter()
            .rfind(|cut| cut.span.start <= at)
            .filter(|cut| at < cut.span.end || self.orders.first_aim.is_none())
    }

    /// The last setup that has begun.
    pub fn setup_at(&self, at: f64) -> &Setup {
        self.orders
            .steps
            .iter()
            .rfind(|step| step.span.start <= at)
            .map_or(&self.orders.opening.setup, |step| &step.setup)
    }

    fn spin(&self, moment: &Moment) -> f32 {
        (moment.scene_time() * SPIN - self.turns * 360.0) as f32
    }

    /// At a time of the beat of `moment`.
    pub fn rig(&self, moment: &Moment, at: f64) -> Rig {
        let camera = moment.when(clock::camera_time(moment, &self.holds, at));
        let action = moment.when(camera.at.min(clock::action_time(&self.holds, at)));
        let mut rig = self.aimed(&action, camera.at, self.spin(&camera));
        self.shake(&mut rig, &camera, at);
        rig
    }

    fn aimed(&self, action: &Moment, at: f64, spin: f32) -> Rig {
        let rig_for = |setup| framing::rig(action, setup, spin);
        if let Some(cut) = self.cut_at(at) {
            return rig_for(&cut.setup);
        }
        let steps = &self.orders.steps;
        let done = steps.iter().rposition(|step| step.span.end <= at);
        let mut rig = rig_for(done.map_or(&self.orders.opening.setup, |done| &steps[done].setup));
        let settling = Span { start: 0.0, end: SETTLING.min(action.beat.span.length()) };
        if let Some(left_at) = self.left_at.filter(|_| done.is_none() && at < settling.end) {
            rig = left_at.towards(rig, ease(settling.progress(at) as f32));
        }
        for step in steps[done.map_or(0, |done| done + 1)..].iter().filter(|step| step.span.start < at) {
            rig = rig.towards(rig_for(&step.setup), step.curve.at(step.span.progress(at) as f32));
        }
        rig
    }

    /// `at` is the film's own time, which a freeze does not stop.
    fn shake(&self, rig: &mut Rig, camera: &Moment, at: f64) {
        let (take, sheet, mut tension) = (camera.take, camera.layout.page.sheet, self.orders.opening.tension);
        let jolt = |rig: &mut Rig, strength: f32, span: Span, at: f64| {
            if (span.start..span.end).contains(&at) {
                hand::jolt(rig, take, strength, at - span.start, span.progress(at) as f32);
            }
        };
        let lasting = |start: f64, seconds: f64| Span { start, end: start + seconds };
        for (event, span) in events(camera.beat).filter(|(_, span)| span.start <= camera.at.max(at)) {
            tension = tension.after(event.name, span.start).unwrap_or(tension);
            match event.name {
                "temblor" => jolt(rig, 1.0, span, camera.at),
                "la tension rompe" => jolt(rig, 1.8, lasting(span.start, 0.6), camera.at),
                "se para en seco" => jolt(rig, 0.35, lasting(span.start, 0.2), at),
                "arranca de golpe" => jolt(rig, 0.5, lasting(span.start, 0.25), at),
                name => {
                    let whip = hand::whip(name, take, span.progress(camera.at) as f32);
                    rig.pan += whip.map_or(Vec2::ZERO, |(offset, _)| offset * sheet.size());
                }
            }
        }
        if camera.look().words("golpes").contains(&"con impacto") {
            let at = clock::action_time(&self.holds, camera.at);
            self.blows.iter().for_each(|blow| jolt(rig, 0.4, lasting(blow.at, 0.25), at));
        }
        hand::waver(rig, camera, tension.at(camera.at));
        if let Some(sway) = Sway::of(camera, camera.scene_time()) {
            (rig.distance, rig.focal) = (rig.distance * sway.distance, rig.focal * sway.focal);
            (rig.pan, rig.roll) = (rig.pan + sway.pan, rig.roll + sway.roll);
        }
    }
}
