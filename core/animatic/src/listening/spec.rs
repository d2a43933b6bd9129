//! `spec/mesa/oido.toml`, which explains the fields.

use std::sync::LazyLock;

use glam::FloatExt;
use serde::Deserialize;

pub static SPEC: LazyLock<Spec> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../spec/mesa/oido.toml")).expect("oido.toml is valid"));

#[derive(Deserialize)]
pub struct Spec {
    pub seconds: Seconds,
    pub camera: Response,
    pub light: Response,
    pub agitation: Response,
    pub intensity: Intensity,
    pub support: Support,
}

#[derive(Deserialize)]
pub struct Seconds {
    pub tie: f64,
    pub intensity: f64,
    pub drain: f64,
    pub burst: f64,
    pub wear: f64,
    pub decay: f64,
}

#[derive(Deserialize)]
pub struct Response {
    pub rise: f32,
    pub fall: f32,
    pub depth: f32,
}

#[derive(Deserialize)]
pub struct Intensity {
    pub tremor: Scale,
    pub tilt: Scale,
    pub misregistration: Scale,
    pub grain: Scale,
}

#[derive(Deserialize)]
pub struct Support {
    pub yellowing: Scale,
    pub dust: Scale,
    pub scratches: Scale,
    pub scuffs: Scale,
    pub creases: Scale,
    pub stains: Scale,
    pub holes: Scale,
}

/// A number for each of some even steps.
#[derive(Deserialize)]
pub struct Scale(Vec<f32>);

impl Scale {
    /// From the first at 0 to the last at 1.
    pub fn at(&self, share: f32) -> f32 {
        let place = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let step = (place as usize).min(self.0.len() - 2);
        self.0[step].lerp(self.0[step + 1], place - step as f32)
    }
}
