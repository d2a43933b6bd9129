//! The camera's breath, and the tremor and tilt of the intensity.

use std::f64::consts::TAU;

use glam::{Vec2, vec2};

use super::hearing::{self, Agitation};
use super::orders::Orders;
use super::spec::SPEC;
use crate::material::Dice;
use crate::moment::Moment;

/// What is added to the camera's own place.
pub struct Sway {
    /// Factors of its distance and of its focal length.
    pub distance: f32,
    pub focal: f32,
    pub pan: Vec2,
    /// In degrees.
    pub roll: f32,
}

impl Sway {
    /// `seconds` are the scene's.
    pub fn of(moment: &Moment, seconds: f64) -> Option<Self> {
        let state = Orders::now(moment)?;
        let breath = state.camera.as_ref().map_or(0.0, |camera| {
            hearing::follow(moment, &camera.track, &SPEC.camera).swell * camera.hold.at(moment.at) as f32
        });
        let (agitation, mut dice) = (Agitation::of(moment, &state), Dice::of("intensidad", moment.take));
        let side = dice.pick(&[-1.0, 1.0]);
        // Periods in frames, and prime, so that they never fall in step.
        let mut wave = |period: f64| (TAU * (seconds * 24.0 / period + f64::from(dice.between(0.0, 1.0)))).sin() as f32;
        let (slow, quick) = (vec2(wave(37.0), wave(53.0)), vec2(wave(5.0) + wave(11.0), wave(7.0) + wave(3.0)) / 2.0);
        let (rocking, reeling, vertigo) = (wave(67.0), wave(151.0), wave(113.0));
        let (tremor, tilt) = (SPEC.intensity.tremor.at(agitation.level), SPEC.intensity.tilt.at(agitation.lasting));
        // A calm picture drifts, and only an agitated one quivers.
        let pan = (slow.lerp(quick, (agitation.level * 1.5).min(0.85)) - Vec2::Y * agitation.blow * 1.2) * tremor;
        let lean = side * (0.8 + 0.2 * rocking) + quick.x * 0.25 * agitation.level.powi(3);
        // What is strange reels from side to side, and its depth stretches while its action keeps its size.
        let (roll, focal) = match state.is_strange {
            true => (reeling * (tilt + 2.0 * agitation.lasting), 1.0 + 0.3 * agitation.lasting * (vertigo + 1.0) / 2.0),
            false => (lean * tilt, 1.0),
        };
        Some(Self { distance: focal * (1.0 - SPEC.camera.depth * breath), focal, pan, roll })
    }
}
