//! What the camera has been told, in words. It names pieces and no places, so it outlives a layout.

use glam::Vec2;
use retablo_mesa::ir::{PieceId, Word};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub aim: Aim,
    /// The head of the shot.
    pub height: Option<Word>,
    pub front: Option<Word>,
    pub mode: Option<Word>,
    pub is_dutch: bool,
    /// What events have put in place of the scene's `CÁMARA` and `HORIZONTE`.
    pub lens: Option<Word>,
    pub horizon: Option<Word>,
    /// `la cámara no para`, and which of its drifts it is on.
    pub drift: Option<u32>,
}

/// All that `la cámara vuelve` undoes.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub subject: Option<PieceId>,
    pub grip: Grip,
    pub framing: Framing,
    /// How much a dolly, and then the lens, enlarge what the framing gives.
    pub push: f32,
    pub zoom: f32,
    /// What a dolly zoom has multiplied the focal length by.
    pub vertigo: f32,
    /// How many times it has craned up, and tilted up.
    pub crane: f32,
    pub tilt: f32,
    /// From -1 to 1, how far round the subject it has gone.
    pub orbit: f32,
    /// How far off its subject it is, in sheets.
    pub stray: Vec2,
    /// What has come in since it was aimed, and must be seen too.
    pub company: Vec<PieceId>,
}

impl Default for Aim {
    fn default() -> Self {
        Self {
            subject: None,
            grip: Grip::Framed { at: 0.0 },
            framing: Framing::Loose,
            push: 1.0,
            zoom: 1.0,
            vertigo: 1.0,
            crane: 0.0,
            tilt: 0.0,
            orbit: 0.0,
            stray: Vec2::ZERO,
            company: Vec::new(),
        }
    }
}

impl Aim {
    /// On `subject` where it is at a time of the beat.
    pub fn on(subject: Option<PieceId>, at: f64, framing: Framing) -> Self {
        Self { subject, grip: Grip::Framed { at }, framing, ..Self::default() }
    }

    /// The same, no further off than it was and at least as near as `push`.
    pub fn moved_to(&self, subject: Option<PieceId>, grip: Grip, push: f32) -> Self {
        let kept = Self { grip, zoom: self.zoom, vertigo: self.vertigo, orbit: self.orbit, ..Self::default() };
        match self.framing {
            Framing::Size(_) => Self { subject, framing: self.framing, push: self.push, ..kept },
            _ => Self { subject, push: self.push.max(push), ..kept },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// On where the subject is at a time of this beat.
    Framed { at: f64 },
    /// On where it was at a time of some beat, whatever has become of it.
    Still { beat: usize, at: f64 },
    /// After it, a little late.
    Follows,
    /// In step with it.
    Travels,
    /// On its body.
    Mounted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// As large as the composer made it.
    Loose,
    /// A `TALLA`.
    Size(Word),
    /// The subject is the whole frame.
    Inside,
    /// The camera is in the subject, looking out.
    LookingOut,
    /// An `ENCUADRE_INCOMODO`.
    Awkward(Word),
}
