//! The five hours: their skies, and the colour of their light (§7.9).

use glam::{Vec2, vec2};
use retablo_canvas::Color;
use retablo_mesa::ir::Word;

use crate::canon::{CANON, named};
use crate::easing::ease;
use crate::moment::{Moment, events};

/// How long day takes to break or night to fall, in a beat that has the time.
const CHANGE_SECONDS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hour {
    Dawn,
    Day,
    Noon,
    Dusk,
    Night,
}

impl Hour {
    pub fn named(word: Word) -> Self {
        match word {
            "amanece" => Self::Dawn,
            "mediodia" => Self::Noon,
            "atardece" => Self::Dusk,
            "nocturna" => Self::Night,
            _ => Self::Day,
        }
    }

    pub fn word(self) -> Word {
        match self {
            Self::Dawn => "amanece",
            Self::Day => "diurna",
            Self::Noon => "mediodia",
            Self::Dusk => "atardece",
            Self::Night => "nocturna",
        }
    }

    /// The hour that an event brings.
    pub fn brought_by(event: Word) -> Option<Self> {
        match event {
            "amanece" => Some(Self::Dawn),
            "anochece" => Some(Self::Night),
            _ => None,
        }
    }

    /// At the top, half way down and at the horizon.
    pub fn sky(self) -> [Color; 3] {
        let [celeste, amber, violet, rose] = ["celeste", "ambar", "violeta", "rosa"].map(named);
        match self {
            Self::Dawn => {
                [named("lila").mix(celeste, 0.4), rose.mix(amber, 0.35).lighter(0.55), amber.mix(CANON.leaf, 0.55)]
            }
            Self::Day => [celeste.mix(CANON.paper, 0.12), celeste.mix(CANON.paper, 0.52), named("crema")],
            Self::Noon => [celeste.mix(named("ultramar"), 0.24), celeste, celeste.mix(CANON.leaf, 0.7)],
            Self::Dusk => [violet.mix(CANON.red, 0.2), named("naranja").mix(rose, 0.15).lighter(0.3), amber],
            Self::Night => [
                CANON.blue.mix(named("morado"), 0.3).darker(0.68),
                CANON.blue.mix(named("ultramar"), 0.15).darker(0.28),
                CANON.blue.mix(celeste, 0.46),
            ],
        }
    }

    /// What distance takes every colour towards.
    pub fn air(self) -> Color {
        let [high, middle, low] = self.sky();
        match self {
            Self::Day | Self::Noon => middle.mix(low, 0.3),
            Self::Dawn => high.mix(middle, 0.55),
            Self::Dusk => high.mix(middle, 0.34).lighter(0.06),
            Self::Night => middle.mix(low, 0.2),
        }
    }

    /// What multiplies the colours of a set.
    pub fn on_sets(self) -> Color {
        Color::hex(match self {
            Self::Dawn => 0xf5d3d6,
            Self::Day => 0xffffff,
            Self::Noon => 0xfff8de,
            Self::Dusk => 0xe3a9a6,
            Self::Night => 0x5068b4,
        })
    }

    /// The same for the pieces, which must still be read.
    pub fn on_pieces(self) -> Color {
        Color::hex(match self {
            Self::Dawn => 0xffeeea,
            Self::Day => 0xffffff,
            Self::Noon => 0xfffaea,
            Self::Dusk => 0xffe2c6,
            Self::Night => 0xdce1f7,
        })
    }

    /// The colour that the page takes, and how much of it.
    pub fn on_paper(self) -> (Color, f32) {
        match self {
            Self::Dawn => (named("rosa").mix(named("ambar"), 0.45), 0.16),
            Self::Day => (CANON.paper, 0.0),
            Self::Noon => (named("ambar"), 0.16),
            Self::Dusk => (named("naranja").mix(named("ambar"), 0.35), 0.28),
            Self::Night => (CANON.blue.mix(CANON.night, 0.55), 0.93),
        }
    }

    /// The share of lamps and windows that are lit.
    pub fn lamps(self) -> f32 {
        match self {
            Self::Day | Self::Noon => 0.0,
            Self::Dawn => 0.1,
            Self::Dusk => 0.3,
            Self::Night => 0.62,
        }
    }
}

/// The hour at one moment, which may be on its way to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daytime {
    pub from: Hour,
    pub to: Hour,
    /// From 0 to 1.
    pub progress: f32,
}

impl Daytime {
    pub fn of(moment: &Moment) -> Self {
        let (mut hour, length) = (moment.layout.page.time(), moment.beat.span.length());
        let changes = events(moment.beat).filter_map(|(event, span)| Some((span, Hour::brought_by(event.name)?)));
        // Each change must be over when the beat is, for the next one opens at the new hour.
        let (count, mut free) = (changes.clone().count(), 0.0);
        for (index, (span, to)) in changes.enumerate() {
            let seconds = span.length().max(CHANGE_SECONDS).min(length / count as f64);
            let start = span.start.min(length - seconds * (count - index) as f64).max(free);
            free = start + seconds;
            if moment.at <= start {
                break;
            } else if moment.at < free && hour != to {
                return Self::between(hour, to, ((moment.at - start) / seconds) as f32);
            }
            hour = to;
        }
        Self { from: hour, to: hour, progress: 0.0 }
    }

    /// Night comes by way of dusk.
    fn between(from: Hour, to: Hour, progress: f32) -> Self {
        let progress = ease(progress);
        match (from, to) {
            (Hour::Dusk, _) | (_, Hour::Dawn) => Self { from, to, progress },
            _ if progress < 0.5 => Self { from, to: Hour::Dusk, progress: progress * 2.0 },
            _ => Self { from: Hour::Dusk, to, progress: progress * 2.0 - 1.0 },
        }
    }

    /// The hours to show, one over the other, each with its opacity.
    pub fn coats(self) -> Vec<(Hour, f32)> {
        if self.from == self.to {
            return vec![(self.to, 1.0)];
        }
        // The first goes at the last, or its glows and shadows would vanish at a stroke.
        vec![(self.from, ((1.0 - self.progress) * 6.0).min(1.0)), (self.to, self.progress)]
    }

    /// Where the sun is, in shares of the sheet's width and of the floor's height, and how much it shows.
    pub fn sun(self) -> (Vec2, f32) {
        let at = |hour, other| match hour {
            Hour::Dawn => (vec2(0.2, 0.44), 1.0),
            Hour::Day => (vec2(if other == Hour::Dawn { 0.26 } else { 0.72 }, 0.2), 0.0),
            Hour::Noon => (vec2(0.42, 0.17), 1.0),
            Hour::Dusk => (vec2(0.8, 0.47), 1.0),
            Hour::Night => (vec2(if other == Hour::Dawn { 0.14 } else { 0.85 }, 0.95), 0.0),
        };
        let ((from, first), (to, last)) = (at(self.from, self.to), at(self.to, self.from));
        let shows: f32 = first + (last - first) * self.progress;
        (from.lerp(to, self.progress), (shows * 2.0).min(1.0))
    }
}
