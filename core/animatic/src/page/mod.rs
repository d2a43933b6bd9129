//! The sheet of one beat: its shape, colours and light, and what lies under and over the pieces.

pub mod ending;
pub mod furniture;
mod overlay;
pub mod subtitles;

use glam::{Vec2, vec2};
use retablo_canvas::Color;
use retablo_mesa::ir::{Look, Script, Word};

pub use self::overlay::{closing, overlay};
use crate::canon::{CANON, ink_on, named};
use crate::geometry::{Area, area};
use crate::material::Finish;

const SHORT_SIDE: f32 = 720.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub sheet: Area,
    /// The colour of the paper, or of a poster's field.
    pub ground: Color,
    /// The chapter's drum, or a poster's accent.
    pub accent: Color,
    /// The colour of a poster's figure.
    pub figure: Option<Color>,
    pub hour: Option<Word>,
    /// Something is drawn on the ground, so bare words need paper of their own.
    pub is_busy: bool,
    /// Where the shadow of a card falls.
    shadow: Vec2,
    is_soft: bool,
}

impl Page {
    pub fn of_beat(script: &Script, beat: usize) -> Self {
        let beat = &script.beats[beat];
        let mut page = Self::new(script, &beat.look, named(script.units[beat.unit].drum.value));
        if beat.template.value == "nocturno" && page.figure.is_none() {
            page.hour = Some("nocturna");
        }
        if let Some((light, strength)) = page.daylight().filter(|_| page.figure.is_none()) {
            page.ground = page.ground.mix(light, if page.is_dark() { strength * 0.4 } else { strength });
        }
        page
    }

    /// The film's own paper, for what is outside every beat.
    pub fn plain(script: &Script) -> Self {
        let accent = script.units.first().map_or(CANON.red, |unit| named(unit.drum.value));
        Self::new(script, &Look::default(), accent)
    }

    fn new(script: &Script, look: &Look, drum: Color) -> Self {
        let light = look.light.as_ref().map(|light| &light.value);
        let has = |quality| light.is_some_and(|light| light.qualities.contains(&quality));
        let reach = if has("rasante") {
            2.0
        } else if has("plana") {
            0.4
        } else {
            1.0
        };
        let (ground, figure, accent) = match *look.words("paleta") {
            [field, figure, accent] => (named(field), Some(named(figure)), named(accent)),
            _ => (paper(script.room, look.words("materia")), None, drum),
        };
        let format = look.words("formato").iter().find(|word| word.contains(':')).unwrap_or(&script.format);
        Self {
            sheet: sheet(format),
            ground,
            accent,
            figure,
            hour: look.hour.as_ref().map(|hour| hour.value),
            is_busy: !(look.backdrop.is_empty() && look.proscenium.is_empty() && look.words("cartel").is_empty()),
            shadow: shadow(light.and_then(|light| light.direction)) * reach,
            is_soft: has("blanda"),
        }
    }

    pub fn busy(self) -> Self {
        Self { is_busy: true, ..self }
    }

    pub fn is_dark(&self) -> bool {
        self.ink() == CANON.leaf
    }

    /// A dark page is night, unless its scene gives another hour.
    pub fn is_night(&self) -> bool {
        self.is_dark() && self.hour.is_none_or(|hour| hour == "nocturna")
    }

    /// What reads on the ground.
    pub fn ink(&self) -> Color {
        ink_on(self.ground)
    }

    pub fn finish(&self) -> Finish {
        let strength = if self.is_dark() { 0.5 } else { 0.27 };
        Finish::lit(self.shadow, if self.is_soft { strength * 0.5 } else { strength })
    }

    /// The colour of the hour's light, and how much of it the paper takes.
    fn daylight(&self) -> Option<(Color, f32)> {
        match self.hour? {
            "amanece" => Some((named("rosa").mix(named("ambar"), 0.45), 0.16)),
            "mediodia" => Some((named("ambar"), 0.16)),
            "atardece" => Some((named("naranja").mix(named("ambar"), 0.35), 0.28)),
            "nocturna" => Some((CANON.blue.mix(CANON.night, 0.55), 0.93)),
            _ => None,
        }
    }

    /// The band that subtitles keep to.
    pub fn subtitle_band(&self) -> Area {
        let (height, margin) = if self.is_upright() { (132.0, 64.0) } else { (88.0, 16.0) };
        area(36.0, self.sheet.height - height - margin, self.sheet.width - 72.0, height)
    }

    /// Where figures stand.
    pub fn floor(&self) -> f32 {
        self.subtitle_band().y - 12.0
    }

    /// Where pieces may rest: under the folio and above the subtitles.
    pub fn stage(&self) -> Area {
        let (side, top) = if self.is_upright() { (48.0, 110.0) } else { (56.0, 70.0) };
        area(side, top, self.sheet.width - 2.0 * side, self.floor() - top)
    }

    /// Square or taller.
    pub fn is_narrow(&self) -> bool {
        self.sheet.width <= self.sheet.height
    }

    pub fn is_upright(&self) -> bool {
        self.sheet.height > self.sheet.width * 1.4
    }
}

/// The sheet for a ratio such as `16:9` or `2,39:1`. Its sides are even, as video needs.
pub fn sheet(format: &str) -> Area {
    let number = |text: &str| text.replace(',', ".").parse::<f32>().ok();
    let ratio = format.split_once(':').and_then(|(across, down)| Some(number(across)? / number(down)?));
    let ratio = ratio.unwrap_or(16.0 / 9.0);
    let side = |share: f32| (SHORT_SIDE * share.max(1.0) / 2.0).round() * 2.0;
    area(0.0, 0.0, side(ratio), side(1.0 / ratio))
}

fn paper(room: Word, material: &[Word]) -> Color {
    if room == "pizarra" {
        return named("humo").mix(CANON.blue.mix(named("verde"), 0.3), 0.2).lighter(0.04);
    }
    let stock = |word: &Word| match *word {
        "kraft" => Some(CANON.kraft.mix(named("arena"), 0.5)),
        "khadi" | "lienzo" | "torchon" => Some(CANON.sunken),
        "tintado" => Some(CANON.paper.mix(named("celeste"), 0.3)),
        "satinado" | "washi" | "cuaderno" | "escolar" => Some(CANON.leaf),
        _ => None,
    };
    material.iter().find_map(stock).unwrap_or(CANON.paper)
}

fn shadow(direction: Option<Word>) -> Vec2 {
    match direction {
        Some("de la izquierda" | "desde la izquierda") => vec2(10.0, 5.0),
        Some("de la derecha" | "desde la derecha") => vec2(-10.0, 5.0),
        Some("cenital" | "desde arriba") => vec2(0.0, 9.0),
        Some("de frente") => vec2(2.0, 3.0),
        Some("de atras") => vec2(0.0, 15.0),
        Some("desde abajo") => vec2(0.0, -9.0),
        _ => vec2(6.0, 7.0),
    }
}
