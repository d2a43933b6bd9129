//! `TRANSICION`: the incoming shot is alive, and the outgoing one is a still of its last frame.

mod burn;
mod hand;
mod leaf;
mod scissors;
mod tuning;

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{Color, DisplayList, Group, Transform, pen};

use super::Still;
use super::lab::{Cutting, Lab, Print};
use super::paper::{drawn, mount, table};
use crate::canon::CANON;
use crate::easing::{ease, phase};
use crate::geometry::{Area, carried, clock, mapped, placed};
use crate::material::{Dice, outline, polyline, ring};
use crate::moment::Moment;

/// A fade reaches its colour this far through, so that some frames are of nothing else.
const FADED: f32 = 0.9;

/// The radius at which the iris pauses on its subject.
const VIGNETTE: f32 = 150.0;

/// One instant of a transition.
pub struct Join<'a> {
    lab: &'a Lab<'a>,
    whole: Area,
    old: Cutting,
    /// Where the eye was in the old shot, and where it will be in the new.
    subjects: [Vec2; 2],
    accent: Color,
    progress: f32,
}

impl<'a> Join<'a> {
    /// With nothing to come from, it comes from a sheet of black paper.
    pub(super) fn new(
        lab: &'a Lab<'a>,
        outgoing: Option<Still>,
        subject: Vec2,
        accent: Color,
        progress: f32,
    ) -> Result<Self, Cancelled> {
        let Still { picture: old, subject: last } = match outgoing {
            Some(still) => still,
            None => Still { picture: table(lab, CANON.night)?.into_cutting(), subject },
        };
        Ok(Self { lab, whole: lab.whole, old, subjects: [last, subject], accent, progress })
    }

    pub fn play(&self, name: &str, mut new: Print) -> Result<Print, Cancelled> {
        let mut over = DisplayList::new();
        match name {
            "encadena" => {
                self.old.ghost(self.whole.path(), Transform::identity(), 1.0 - ease(self.progress), &mut over)
            }
            "iris" => self.iris(&mut over),
            "chasquido" => self.snap(&mut over),
            "pasa pagina" => leaf::turn(self, &mut over),
            "cortinilla de tijera" => scissors::cut(self, &mut over),
            "la mano tapa" => hand::cover(self, &mut over),
            "se quema" => return burn::through(self, new),
            "sintoniza" => return tuning::tune(self, new),
            "desenfoque de pasada" => return self.pass_by(new),
            "entra de golpe" => return self.slam(new),
            _ => {}
        }
        new.draw(over)?;
        Ok(new)
    }

    fn dice(&self, identity: &str) -> Dice {
        Dice::of(identity, self.lab.film.take)
    }

    fn lay_old(&self, list: &mut DisplayList) {
        self.old.paste(self.whole.path(), Transform::identity(), list);
    }

    /// A print of the ink that shows where a picture has moved off the frame.
    fn on_ink(&self, list: DisplayList) -> Result<Print, Cancelled> {
        let mut print = self.lab.blank(self.whole, CANON.night);
        print.draw(list)?;
        Ok(print)
    }

    /// It closes on the old subject, lingers there, shuts, and opens on the new one.
    fn iris(&self, list: &mut DisplayList) {
        let is_closing = self.progress < 0.5;
        let (center, open) = (self.subjects[usize::from(!is_closing)], (2.0 * self.progress - 1.0).abs());
        let farthest = self.whole.corners().map(|corner| corner.distance(center)).into_iter().fold(0.0, f32::max);
        let radius =
            VIGNETTE * ease(phase(open, 0.03, 0.28)) + (farthest + 30.0 - VIGNETTE) * phase(open, 0.36, 1.0).powi(2);
        let mut dice = self.dice("iris");
        let snips: Vec<Vec2> = (0..48)
            .map(|snip| clock((snip as f32 + dice.jitter(0.3)) / 48.0 + open * 0.1) * dice.between(0.992, 1.008))
            .collect();
        let circle = |radius: f32| snips.iter().map(move |way| center + *way * radius);
        if is_closing {
            self.lay_old(list);
        }
        let outside = Area::around(center, 2.0 * farthest + 120.0, 2.0 * farthest + 120.0).corners();
        list.group(Group::new(drawn(self.lab, "iris", |art| {
            art.paper(ring(circle(radius * 1.04 + 1.0), circle(radius)), self.accent, 0.8 * phase(radius, 0.0, 60.0));
            art.paper(ring(outside, circle(radius * 1.035)), CANON.night, 0.0);
        })));
    }

    /// The old shot pops like a bubble, and leaves a ring of sparks.
    fn snap(&self, list: &mut DisplayList) {
        let (center, gone) = (self.whole.center(), phase(self.progress, 0.0, 0.42));
        if gone < 1.0 {
            mount(
                &self.old,
                self.whole,
                carried(center, center, 1.0 - ease(gone), -24.0 * ease(gone)),
                gone.sqrt(),
                CANON.leaf,
                list,
            );
        }
        let (burst, reach) = (phase(self.progress, 0.22, 1.0), self.whole.size().length() * 0.42);
        list.group(Group::new(drawn(self.lab, "chasquido", |art| {
            for spark in (0..14).filter(|_| burst > 0.0) {
                let way = clock((spark as f32 + art.dice.jitter(0.2)) / 14.0);
                let length = reach * if spark % 2 == 0 { 1.0 } else { 0.66 };
                let (tail, head) = (center + way * length * burst.powf(1.5), center + way * length * burst.powf(0.4));
                let width = way.perp() * 30.0 * (1.0 - burst).sqrt();
                art.paper(
                    outline([tail, head + width, head - width]),
                    if spark % 2 == 0 { CANON.yellow } else { CANON.red },
                    0.8,
                );
            }
        })));
    }

    /// Both shots go by side by side, too fast to be seen.
    fn pass_by(&self, new: Print) -> Result<Print, Cancelled> {
        let (width, mut list) = (self.whole.width, DisplayList::new());
        let gone = width * ease(ease(self.progress));
        self.old.cut(self.whole.grown(2.0, 0.0).path(), placed((-gone, 0.0), 0.0), &mut list);
        new.into_cutting().cut(self.whole.path(), placed((width - gone, 0.0), 0.0), &mut list);
        let mut print = self.on_ink(list)?;
        print.smear(vec2(width * 0.4 * (self.progress * PI).sin().powi(3), 0.0));
        Ok(print)
    }

    /// The new shot is flung down on the old one, and the table shakes.
    fn slam(&self, new: Print) -> Result<Print, Cancelled> {
        let (center, mut list) = (self.whole.center(), DisplayList::new());
        let (away, shaken) = (1.0 - phase(self.progress, 0.0, 0.5).powf(1.4), phase(self.progress, 0.5, 1.0));
        let jolt = (shaken * TAU * 1.25).cos() * (1.0 - shaken) * f32::from(away <= 0.0);
        let to = center + self.whole.size() * vec2(1.25, -0.5) * away + vec2(-34.0, 20.0) * jolt;
        let place = carried(center, to, 1.0.lerp(1.2, away) + 0.05 * jolt.abs(), 17.0 * away - 1.6 * jolt);
        self.lay_old(&mut list);
        list.fill(self.whole.path(), CANON.night.with_alpha(0.5 * (1.0 - away)));
        let mut dice = self.dice("golpe");
        for line in (0..9).filter(|_| away > 0.0 && away < 1.0) {
            let from = mapped(place, self.whole.at(-0.03, (line as f32 + dice.between(0.1, 0.9)) / 9.0));
            let streak = [from, from + vec2(-1.0, 0.24) * dice.between(50.0, 190.0)];
            list.stroke(polyline(streak), CANON.leaf, pen(dice.between(4.0, 9.0)));
        }
        mount(&new.into_cutting(), self.whole, place, 2.0, CANON.leaf, &mut list);
        self.on_ink(list)
    }
}

/// `funde desde` and `funde a`. Returns how far the beat has faded out.
pub fn fade(moment: &Moment, print: &mut Print) -> f32 {
    let mut veil = |name: &str, amount: f32| {
        if amount > 0.0 {
            print.tint(if name.ends_with("blanco") { CANON.leaf } else { CANON.night }, amount);
        }
        amount
    };
    if let Some(opening) = moment.beat.opens_with.filter(|opening| is_a_fade(opening.name)) {
        veil(opening.name, ease((1.0 - opening.span.progress(moment.at) as f32) / FADED));
    }
    moment
        .beat
        .closes_with
        .map_or(0.0, |closing| veil(closing.name, ease(closing.span.progress(moment.at) as f32 / FADED)))
}

/// It needs no other shot.
pub fn is_a_fade(name: &str) -> bool {
    name.starts_with("funde")
}
