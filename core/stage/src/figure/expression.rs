//! What each feeling does to a face, of any species.

use retablo_motion::sim::{Character, Feeling};

use super::lipsync;
use crate::color::Rgb;
use crate::dice::Dice;

/// Eye measures are in eye radii. A positive slope raises the outer end.
#[derive(Clone, Copy)]
pub struct Expression {
    pub eyes: Eyes,
    pub eye_size: f32,
    pub pupil: f32,
    /// To its left, and up.
    pub gaze: [f32; 2],
    /// The height and slope of the upper lid, and the height of the lower.
    pub lid: [f32; 2],
    pub lower_lid: f32,
    /// The rise and slope of the left brow, then the right.
    pub brows: [[f32; 2]; 2],
    pub brow_arch: f32,
    /// From corners down at -1 to corners up at 1.
    pub smile: f32,
    /// How much higher the mouth's left corner is than its right.
    pub smirk: f32,
    pub mouth_width: f32,
    /// From shut at 0 to wide open at 1.
    pub open: f32,
    pub lips: Lips,
    pub tongue_out: bool,
    pub drop: Option<Drop>,
    /// The colour that bare skin turns.
    pub tint: Option<Rgb>,
    pub flush: f32,
    /// Degrees that an animal's ears sink.
    pub droop: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Eyes {
    Open,
    Shut,
    /// Shut and arched, with laughter.
    Creased,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lips {
    Plain,
    Round,
    /// Drawn back from the teeth.
    Bared,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Drop {
    Tear,
    Sweat,
}

const CALM: Expression = Expression {
    eyes: Eyes::Open,
    eye_size: 1.0,
    pupil: 1.0,
    gaze: [0.0; 2],
    lid: [0.88, 0.0],
    lower_lid: -1.4,
    brows: [[0.0, -0.08]; 2],
    brow_arch: 0.22,
    smile: 0.45,
    smirk: 0.0,
    mouth_width: 0.85,
    open: 0.0,
    lips: Lips::Plain,
    tongue_out: false,
    drop: None,
    tint: None,
    flush: 0.22,
    droop: 0.0,
};

impl Expression {
    pub fn of(character: &Character, time: f64) -> Self {
        let mut expression = Self::feeling(character.feeling);
        match &character.speech {
            Some(speech) => expression.say(lipsync::viseme(speech, time)),
            None => expression.open = expression.open.max(character.mouth),
        }
        if expression.eyes == Eyes::Open && blinks(character, time) {
            expression.eyes = Eyes::Shut;
        }
        expression
    }

    /// The words take the jaw and the lips' width, and the feeling keeps the corners.
    fn say(&mut self, viseme: lipsync::Viseme) {
        self.open = (0.25 * self.open).max(viseme.open);
        self.mouth_width = self.mouth_width.midpoint(CALM.mouth_width) * (1.0 + 0.22 * viseme.spread);
        self.tongue_out = false;
        if viseme.spread < -0.5 {
            self.lips = Lips::Round;
        } else if self.lips == Lips::Round {
            self.lips = Lips::Plain;
        }
    }

    #[rustfmt::skip]
    fn feeling(feeling: Feeling) -> Self {
        match feeling {
            Feeling::Normal => CALM,
            Feeling::Happy => Self {
                pupil: 1.08, lid: [1.0, 0.0], lower_lid: -0.88, brows: [[0.25, -0.12]; 2], smile: 1.0, mouth_width: 1.2, open: 0.52, flush: 0.4,
                ..CALM
            },
            Feeling::Sad => Self {
                pupil: 1.15, gaze: [0.0, -0.22], lid: [0.55, -0.42], brows: [[-0.12, -0.5]; 2], brow_arch: -0.1,
                smile: -0.85, drop: Some(Drop::Tear), droop: 38.0, ..CALM
            },
            Feeling::Angry => Self {
                pupil: 0.8, lid: [0.48, 0.5], brows: [[-0.62, 0.55]; 2], brow_arch: 0.0, smile: -0.6, mouth_width: 1.0,
                open: 0.42, lips: Lips::Bared, tint: Some(Rgb::hex(0xf0503c)), flush: 0.5, droop: 22.0, ..CALM
            },
            Feeling::Surprised => Self {
                eye_size: 1.16, pupil: 0.6, lid: [1.5, 0.0], brows: [[0.3, -0.1]; 2], brow_arch: 0.42, smile: 0.0,
                mouth_width: 0.6, open: 0.8, lips: Lips::Round, droop: -10.0, ..CALM
            },
            Feeling::Scared => Self {
                eye_size: 1.18, pupil: 0.42, lid: [1.5, 0.0], brows: [[0.15, -0.5]; 2], brow_arch: -0.12, smile: -0.9,
                mouth_width: 1.25, open: 0.6, drop: Some(Drop::Sweat), flush: 0.0, droop: 55.0, ..CALM
            },
            Feeling::Sleepy => Self {
                gaze: [0.0, -0.3], lid: [-0.4, -0.16], brows: [[-0.3, -0.25]; 2], smile: 0.0, mouth_width: 0.5,
                open: 0.5, lips: Lips::Round, droop: 25.0, ..CALM
            },
            Feeling::Laughing => Self {
                eyes: Eyes::Creased, brows: [[0.1, -0.22]; 2], smile: 1.0, mouth_width: 1.4, open: 0.95, flush: 0.55,
                ..CALM
            },
            Feeling::Worried => Self {
                pupil: 0.85, gaze: [0.26, 0.0], lid: [0.95, -0.3], brows: [[0.1, -0.48]; 2], brow_arch: -0.15,
                smile: -0.4, smirk: 0.15, mouth_width: 0.7, drop: Some(Drop::Sweat), droop: 20.0, ..CALM
            },
            Feeling::Smug => Self {
                gaze: [-0.25, -0.1], lid: [0.18, 0.0], brows: [[-0.55, 0.12], [0.1, 0.0]], smile: 0.7, smirk: -0.32,
                mouth_width: 1.05, ..CALM
            },
            Feeling::Disgusted => Self {
                pupil: 0.8, gaze: [0.25, 0.0], lid: [0.42, 0.15], lower_lid: -0.5, brows: [[-0.1, -0.15], [-0.7, 0.4]],
                brow_arch: 0.05, smile: -0.7, smirk: -0.14, mouth_width: 0.95, open: 0.22, tongue_out: true,
                tint: Some(Rgb::hex(0x8fce5a)), flush: 0.0, droop: 32.0, ..CALM
            },
            Feeling::Thinking => Self {
                pupil: 0.88, gaze: [0.3, 0.4], brows: [[-0.3, 0.15], [0.45, -0.15]], smile: -0.1, smirk: 0.25,
                mouth_width: 0.55, ..CALM
            },
        }
    }
}

/// Each character blinks to its own beat, and none in the first second.
pub fn blinks(character: &Character, time: f64) -> bool {
    let period = 2.9 + 1.4 * f64::from(Dice::named(&character.drawn_as).roll());
    time % period > period - 0.11
}
