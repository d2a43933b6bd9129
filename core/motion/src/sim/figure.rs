//! The record of one character: all that it does, as curves over time.

use glam::{Vec2, Vec3Swizzles};
use retablo_base::TextRange;

use super::curve::{Curve, Marks, Span};
use super::dial::{CHANNELS, Channel, Dial, LimbDial, LimbId, Pose, turned};
use super::props::Props;
use super::{Build, Feeling, Floor, Species, Speech};
use crate::program::{Actor, Name};

/// Lengths are those of a body of size 1: a snapshot scales them.
#[derive(Debug)]
pub struct Figure {
    pub name: Name,
    pub drawn_as: Name,
    pub model: Name,
    pub species: Species,
    pub build: &'static Build,
    pub size: f32,
    curves: Box<[Curve; CHANNELS]>,
    /// When the last planned movement ends.
    pub still_from: f64,
    /// How many pieces have been planned since this was last taken, which is what a run's memory grows by.
    pub planned: usize,
    pub down: [Marks<bool>; 4],
    pub feeling: Marks<Feeling>,
    pub speech: Marks<Option<Speech>>,
    pub floor: Marks<Option<Floor>>,
    pub props: Props,
}

impl Figure {
    /// `at` is in metres of the world.
    pub fn new(actor: &Actor, at: Vec2, heading: f32) -> Self {
        let mut figure = Self {
            name: actor.name.clone(),
            drawn_as: actor.drawn_as.clone(),
            model: actor.model.clone(),
            species: actor.species,
            build: Build::of(actor.species),
            size: actor.size.clamp(0.01, 100.0) as f32,
            curves: Box::new(std::array::from_fn(|_| Curve::default())),
            still_from: 0.0,
            planned: 0,
            down: std::array::from_fn(|_| Marks::new(true)),
            feeling: Marks::new(Feeling::Normal),
            speech: Marks::default(),
            floor: Marks::default(),
            props: Props::default(),
        };
        let (before, ground) = (Span { start: -1.0, end: -1.0, line: actor.range }, at / figure.size);
        figure.glide_ground(before, ground);
        figure.ease(Dial::Heading, before, heading);
        for &foot in figure.feet() {
            figure.ease_place(foot, before, ground + turned(figure.standing_place(foot), heading));
            figure.ease((foot, LimbDial::FootHeading), before, heading);
        }
        figure
    }

    /// A copy to try something out on, which knows nothing before `time`.
    pub fn understudy(&self, time: f64) -> Self {
        Self {
            name: self.name.clone(),
            drawn_as: self.drawn_as.clone(),
            model: self.model.clone(),
            curves: Box::new(std::array::from_fn(|index| self.curves[index].since(time))),
            down: std::array::from_fn(|index| self.down[index].since(time)),
            feeling: Marks::new(Feeling::Normal),
            speech: Marks::default(),
            floor: Marks::default(),
            props: self.props.since(time),
            ..*self
        }
    }

    pub fn feet(&self) -> &'static [LimbId] {
        LimbId::feet(self.build.body)
    }

    pub fn is_down(&self, foot: LimbId, time: f64) -> bool {
        *self.down[foot.0].at(time)
    }

    /// Where a foot's ball is on a standing body: to its left, and ahead.
    pub fn standing_place(&self, foot: LimbId) -> Vec2 {
        self.build.rest.limb(foot).ball.position.xz()
    }

    pub fn curve(&self, channel: impl Into<Channel>) -> &Curve {
        &self.curves[channel.into().0]
    }

    pub fn pose(&self, time: f64) -> Pose {
        Pose(std::array::from_fn(|index| self.curves[index].value(time)))
    }

    /// The pose that it is on its way to.
    pub fn goal(&self) -> Pose {
        Pose(std::array::from_fn(|index| self.curves[index].goal()))
    }

    /// The line that moved any of `channels` last before `time`.
    pub fn mover(&self, channels: impl IntoIterator<Item = Channel>, time: f64) -> Option<TextRange> {
        let moves = channels.into_iter().filter_map(|channel| self.curve(channel).last_move(time));
        moves.filter(|span| span.start >= 0.0).max_by(|a, b| a.start.total_cmp(&b.start)).map(|span| span.line)
    }

    pub fn ease(&mut self, channel: impl Into<Channel>, span: Span, to: f32) {
        self.shape(channel, span, to, [0.0; 2]);
    }

    pub fn shape(&mut self, channel: impl Into<Channel>, span: Span, to: f32, slopes: [f32; 2]) {
        self.plan(channel.into(), span).shape(span, to, slopes);
    }

    pub fn glide(&mut self, channel: impl Into<Channel>, span: Span, to: f32) {
        self.plan(channel.into(), span).glide(span, to);
    }

    fn plan(&mut self, channel: Channel, span: Span) -> &mut Curve {
        self.still_from = self.still_from.max(span.end);
        self.planned += 1;
        &mut self.curves[channel.0]
    }

    /// Eases to `peak` in the first `ramp` of the span, and back to 0 in the last.
    pub fn swell(&mut self, channel: impl Into<Channel> + Copy, span: Span, peak: f32, ramp: f64) {
        self.ease(channel, span.part(0.0, ramp), peak);
        self.ease(channel, span.part(1.0 - ramp, 1.0), 0.0);
    }

    /// Rises by `height` and falls to 0 along a parabola.
    pub fn toss(&mut self, channel: impl Into<Channel>, span: Span, height: f32) {
        self.shape(channel, span, 0.0, [4.0 * height, -4.0 * height]);
    }

    pub fn glide_ground(&mut self, span: Span, to: Vec2) {
        self.glide(Dial::X, span, to.x);
        self.glide(Dial::Z, span, to.y);
    }

    pub fn ease_place(&mut self, foot: LimbId, span: Span, to: Vec2) {
        self.ease((foot, LimbDial::FootX), span, to.x);
        self.ease((foot, LimbDial::FootZ), span, to.y);
    }

    /// Moves to `to` at one speed throughout.
    pub fn coast(&mut self, channel: impl Into<Channel> + Copy, span: Span, to: f32) {
        let change = to - self.curve(channel).value(span.start);
        self.shape(channel, span, to, [change; 2]);
    }
}
