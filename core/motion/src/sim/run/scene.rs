//! Scenes: the cast, the beats, and what characters do about each other.

use glam::{Vec2, Vec3Swizzles};
use retablo_base::TextRange;
use rustc_hash::FxHashMap;

use super::clause::BICYCLE_SPEED;
use super::context::Context;
use super::line::{Reading, USUAL_SECONDS, call_context};
use super::statement::share_of;
use super::task::{Frame, Role, TaskId};
use super::{CAST, Cast, GLANCES_AN_EFFORT, Run};
use crate::body::{Body, Floor};
use crate::program::{self, Actor, Beat, BeatKind, Facing, Function, Program, Social, Value};
use crate::sim::curve::Span;
use crate::sim::dial::{Dial, turned};
use crate::sim::figure::Figure;
use crate::sim::perform::{Move, Performer, Turn};
use crate::sim::{Camera, pose};

const WORDS_A_SECOND: f64 = 2.5;
/// Further from the origin than this, positions grow too coarse to pose a body on.
const FURTHEST: f64 = 1000.0;

/// Going to another character: what is left to do of it.
#[derive(Clone, Copy)]
pub struct Approach<'p> {
    /// The line and the clause that asked.
    site: (TextRange, TextRange),
    /// Degrees to turn first.
    turn: Option<f32>,
    /// Metres of the world to cover then, by a function of the library or else on a bicycle.
    travel: Option<(f32, Option<&'p Function>)>,
}

impl<'p> Cast<'p> {
    pub(super) fn new(program: &'p Program) -> Self {
        let actors = &program.actors[..program.actors.len().min(CAST)];
        let places: rustc_hash::FxHashMap<_, _> =
            actors.iter().enumerate().map(|(place, actor)| (&*actor.name, place)).collect();
        // "Across" is to the right of one who faces 0, so that `facing 90` looks along it.
        let position =
            |actor: &Actor| Vec2::from([-actor.at[0], actor.at[1]].map(|at| at.clamp(-FURTHEST, FURTHEST) as f32));
        let figures = actors.iter().map(|actor| {
            let heading = match &actor.facing {
                Facing::Degrees(degrees) => Some((degrees % 360.0) as f32).filter(|degrees| degrees.is_finite()),
                Facing::Toward(other) => {
                    places.get(&**other).and_then(|&other| bearing(position(&actors[other]) - position(actor)))
                }
            };
            Figure::new(actor, position(actor), heading.unwrap_or_default())
        });
        let performers: Vec<_> = figures.map(Performer::new).collect();
        let contexts = performers.iter().enumerate().map(|(actor, Performer { figure, .. })| Context {
            actor,
            natural: f64::from(figure.build.natural_step() * figure.size),
            ..Context::default()
        });
        Self { contexts: contexts.collect(), performers, places, endless_tracks: FxHashMap::default(), effort: 0 }
    }
}

impl<'p> Run<'p, '_> {
    pub(super) fn play_beats(&mut self, id: TaskId, beats: &'p [Beat]) {
        let Some((beat, rest)) = beats.split_first() else { return self.pop_frame(id) };
        self.replace_frame(id, Frame::Beats(rest));
        self.count_statement();
        let context = self.tasks[id].context.clone();
        match &beat.kind {
            BeatKind::Actor { name, body } => {
                let Some(&actor) = self.cast.places.get(&**name) else { return };
                // A character that was left going round stops for its next block.
                if let Some(&turn) =
                    self.turns.get(&actor).filter(|&&turn| self.tasks.is_alive(turn) && self.tasks[turn].endless)
                {
                    self.stop(turn);
                }
                self.push_frame(id, Frame::join());
                let context = self.cast.contexts[actor].clone();
                let turn = self.tasks.spawn(id, Role::Turn, Frame::block(body), context);
                self.begin_passage(turn, beat.range);
                self.turns.insert(actor, turn);
            }
            BeatKind::Together(beats) => {
                self.push_frame(id, Frame::join());
                self.begin_scenes_passage(id, beat);
                for beat in beats.iter().rev() {
                    self.tasks.spawn(id, Role::Branch, Frame::Beats(std::slice::from_ref(beat)), context.clone());
                }
            }
            BeatKind::Repeat { times, body } => match context.number(times) {
                Ok(times) => {
                    self.log.latest = beat.range;
                    self.push_frame(id, Frame::BeatLoop { beats: body, round: 0, times });
                    self.begin_scenes_passage(id, beat);
                    self.count_round(id, 0);
                    if times == f64::INFINITY {
                        self.endless_from.get_or_insert(self.now);
                    }
                }
                Err(failure) => self.fail(&context, beat.range, &failure),
            },
            BeatKind::Wait(seconds) => match context.seconds(seconds) {
                Ok(seconds) => self.hold_beat(id, beat, seconds),
                Err(failure) => self.fail(&context, beat.range, &failure),
            },
            BeatKind::Camera(camera) => {
                let place = |name: &str| self.cast.places.get(name).copied();
                let camera = match camera {
                    program::Camera::Wide => None,
                    program::Camera::CloseOn(name) => place(name).map(Camera::CloseOn),
                    program::Camera::Follows(name) => place(name).map(Camera::Follows),
                };
                self.log.camera.set(self.now, camera.unwrap_or(Camera::Wide));
                self.hold_beat(id, beat, 0.0);
            }
        }
    }

    fn begin_scenes_passage(&mut self, id: TaskId, beat: &Beat) {
        self.begin_passage(id, beat.range);
        if let Some(passage) = self.passage(id) {
            passage.character = None;
        }
    }

    fn hold_beat(&mut self, id: TaskId, beat: &Beat, seconds: f64) {
        self.log.latest = beat.range;
        let cue = Some(self.begin_cue(None, beat.range));
        self.push_frame(id, Frame::Line { cue, end: self.now + seconds, timed: false });
    }

    pub(super) fn repeat_beats(&mut self, id: TaskId, beats: &'p [Beat], round: usize, times: f64) {
        match share_of(beats, times - round as f64) {
            [] => self.pop_frame(id),
            share => {
                self.replace_frame(id, Frame::BeatLoop { beats, round: round + 1, times });
                self.count_round(id, round + 1);
                self.push_frame(id, Frame::Beats(share));
            }
        }
    }

    pub(super) fn read_social(&mut self, context: &Context, social: &Social, reading: &mut Reading<'p>) {
        let library = &self.program.actors[context.actor].library;
        let gait = |names: &[&str]| names.iter().find_map(|&name| library.get(name)).map(|function| &**function);
        let (name, travel) = match social {
            Social::Says(text) => {
                self.spend(text.len() / GLANCES_AN_EFFORT);
                reading.takes(text.split_whitespace().count() as f64 / WORDS_A_SECOND);
                return reading.moves.push(Move::Say(text.as_str().into()));
            }
            Social::Feels(feeling) => return reading.moves.push(Move::Feel(*feeling)),
            Social::LooksAt(name) => return self.look_at(context, name, reading),
            Social::TurnsTo(name) => (name, None),
            Social::WalksTo(name) => (name, Some(gait(&["walk"]))),
            Social::RidesTo(name) if self.figure(context).build.body.is_upright() => (name, Some(None)),
            Social::RunsTo(name) | Social::RidesTo(name) => (name, Some(gait(&["run", "walk"]))),
        };
        let Some(other) = self.other(context, name) else { return };
        let own = self.figure(context);
        let ground = |figure: &Figure| figure.pose(self.now).ground() * figure.size;
        let (apart, heading) = (ground(other) - ground(own), own.curve(Dial::Heading).value(self.now));
        let turn = bearing(apart).map_or(0.0, |bearing| Turn::To(bearing).degrees(heading));
        let reach = |figure: &Figure| figure.build.rest.nose.position.z * figure.size;
        let travel = travel.map(|gait| {
            let front_wheel = if gait.is_none() { own.build.leg * own.size } else { 0.0 };
            (apart.length() - reach(own).max(front_wheel) - reach(other) - context.natural as f32, gait)
        });
        let approach = Approach { site: (reading.line, reading.clause), turn: Some(turn), travel };
        reading.calls.push((Frame::Approach(approach), context.clone(), None));
    }

    fn other(&self, context: &Context, name: &str) -> Option<&Figure> {
        let other = self.cast.places.get(name).filter(|&&other| other != context.actor)?;
        Some(&self.cast.performers[*other].figure)
    }

    /// The head turns as far as it can without the body, sharing the turn with the neck.
    fn look_at(&mut self, context: &Context, name: &str, reading: &mut Reading<'p>) {
        reading.takes(USUAL_SECONDS);
        let Some(other) = self.other(context, name) else { return };
        let own = self.figure(context);
        let eyes =
            |figure: &Figure| pose::solve(figure.build, &figure.pose(self.now)).skeleton.skull.position * figure.size;
        let (apart, pose) = (eyes(other) - eyes(own), own.pose(self.now));
        let facing = pose[Dial::Heading] + pose[Dial::BodyYaw] + pose[Dial::HipsYaw];
        let yaw = bearing(turned(apart.xz(), -facing)).unwrap_or_default().clamp(-100.0, 100.0);
        let pitch = (-apart.y).atan2(apart.xz().length()).to_degrees().clamp(-45.0, 45.0);
        let angles = [(Dial::HeadYaw, 0.7 * yaw), (Dial::NeckYaw, 0.3 * yaw), (Dial::HeadPitch, pitch)];
        reading.moves.extend(angles.map(|(dial, angle)| Move::Set(dial.into(), angle)));
        self.looking.insert(context.actor);
        self.spend(2);
    }

    /// Turns, then travels, then stops.
    pub(super) fn approach(&mut self, id: TaskId, mut approach: Approach<'p>) {
        let context = self.tasks[id].context.clone();
        let mut moves = Vec::new();
        let seconds = if let Some(turn) = approach.turn.take() {
            if turn.abs() >= 0.5 && self.looking.remove(&context.actor) {
                moves.extend([Dial::HeadYaw, Dial::NeckYaw].map(|dial| Move::Set(dial.into(), 0.0)));
            }
            moves.extend((turn.abs() >= 0.5).then_some(Move::Turn(Dial::Heading, Turn::By(turn))));
            USUAL_SECONDS * f64::from((turn.abs() - 0.5) / 90.0).ceil().max(0.0)
        } else {
            match approach.travel {
                Some((distance, Some(gait))) if distance > 0.0 => {
                    self.replace_frame(id, Frame::Approach(Approach { travel: Some((0.0, Some(gait))), ..approach }));
                    return self.walk(id, &context, gait, distance, approach.site);
                }
                Some((distance, None)) if distance > 0.0 => {
                    approach.travel = None;
                    moves.push(Move::Ride(distance / self.figure(&context).size));
                    f64::from(distance) / BICYCLE_SPEED
                }
                Some(_) if self.cast.performers[context.actor].is_in_mid_stride() => {
                    approach.travel = None;
                    moves.push(Move::Stop);
                    USUAL_SECONDS
                }
                _ => return self.pop_frame(id),
            }
        };
        let span = Span { start: self.now, end: self.now + seconds * context.pace, line: approach.site.0 };
        moves.into_iter().for_each(|what| self.perform(&context, what, span));
        self.replace_frame(id, Frame::Approach(approach));
        self.push_frame(id, Frame::Line { cue: None, end: span.end, timed: false });
    }

    /// Calls a gait with as many steps as the distance takes, each made to fit it.
    fn walk(&mut self, id: TaskId, context: &Context, gait: &'p Function, distance: f32, site: (TextRange, TextRange)) {
        let one_paw_at_a_time = self.figure(context).build.body == Body::FourLegs && &*gait.name == "walk";
        let step =
            context.natural * context.floor.map_or(1.0, Floor::stride) / if one_paw_at_a_time { 3.0 } else { 1.0 };
        let steps = (f64::from(distance) / step).ceil();
        let argument = |index: usize| (&*gait.parameters[index].name == "steps").then_some(Ok(Value::Number(steps)));
        if let Ok(inner) = call_context(context, gait, site, argument) {
            let inner = Context { stride: f64::from(distance) / (steps * step), ..inner };
            self.push_frame(id, Frame::join());
            self.tasks.spawn(id, Role::Call, Frame::block(&gait.body), inner);
        }
    }
}

/// The heading that looks along `offset`, if it has a direction.
fn bearing(offset: Vec2) -> Option<f32> {
    (offset.length() > 1e-4).then(|| (-offset.x).atan2(offset.y).to_degrees())
}
