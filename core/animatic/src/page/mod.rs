//! The sheet of one beat: its shape, colours and light, and what lies under and over the pieces.

mod chapter;
mod clearing;
mod ending;
mod furniture;
mod overlay;
pub mod river;
pub mod standing;
mod subtitles;
pub mod typography;
pub mod voice;

use std::hash::{Hash, Hasher};

use retablo_canvas::Color;
use retablo_mesa::ir::{Action, Event, Look, Script, Verb, Word};

pub use self::overlay::{closing, overlay, subtitle};
use crate::canon::{CANON, ink_on, named};
use crate::geometry::{Area, area};
use crate::material::Finish;
use crate::montage::format::Format;
use crate::pieces::craft::Craft;
use crate::scenery::hour::Hour;
use crate::scenery::light::Light;
use crate::scenery::theatre::Boards;
use crate::scenery::workshop;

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
    pub light: Light,
    pub boards: Option<Boards>,
    pub craft: Craft,
    /// A pass will make its paper, so no tint or ruling stands in for that.
    pub is_bathed: bool,
    /// The ground before the hour tints it.
    paper: Color,
}

impl Hash for Page {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let opening = self.boards.and_then(|boards| boards.opening);
        let boxes = [self.sheet, self.stage(), opening.unwrap_or_default()];
        boxes.map(|area| [area.x, area.y, area.width, area.height].map(f32::to_bits)).hash(state);
        (self.ground, self.accent, self.figure, self.hour, self.is_busy, self.light, self.is_theatre()).hash(state);
        (&self.craft, self.is_bathed).hash(state);
    }
}

impl Page {
    pub fn of_beat(script: &Script, beat: usize, is_bathed: bool) -> Self {
        let (format, beat) = (Format::closing(script, beat).ratio, &script.beats[beat]);
        let mut page = Self::new(script, &beat.look, format, named(script.units[beat.unit].drum.value), is_bathed);
        if beat.template.value == "nocturno" && page.figure.is_none() {
            page.hour = Some("nocturna");
        }
        // No one ink reads on a ground that turns from day to night.
        let turns = |event: &Event| {
            Hour::brought_by(event.name).is_some_and(|hour| page.at(hour).is_dark() != page.at(page.time()).is_dark())
        };
        let is_parade = |action: &Action| matches!(&action.verb, Verb::Phrase(phrase) if phrase.form == "desfilan");
        page.is_busy |= beat.events().any(turns) || beat.actions.iter().any(is_parade);
        page.tinted()
    }

    /// The film's own paper, for what is outside every beat.
    pub fn plain(script: &Script) -> Self {
        let accent = script.units.first().map_or(CANON.red, |unit| named(unit.drum.value));
        let look = Look { workshop: script.look.workshop.clone(), ..Look::default() };
        Self::new(script, &look, script.format, accent, false)
    }

    fn new(script: &Script, look: &Look, format: Word, drum: Color, is_bathed: bool) -> Self {
        let stock = if is_bathed { &[] } else { look.words("materia") };
        let (ground, figure, accent) = match *look.words("paleta") {
            [field, figure, accent] => (named(field), Some(named(figure)), named(accent)),
            _ => (toned(paper(script.room, stock), look), None, drum),
        };
        let (sheet, light) = (sheet(format), Light::of(look));
        let has_set = !(look.backdrop.is_empty() && look.proscenium.is_empty())
            || look.setting("tablas").or(look.setting("escenario")).is_some();
        let page = Self {
            sheet,
            ground,
            accent,
            figure,
            hour: look.hour.as_ref().map(|hour| hour.value),
            is_busy: has_set || light.is_local() || !look.words("cartel").is_empty(),
            light,
            boards: None,
            craft: Craft::of(look),
            is_bathed,
            paper: ground,
        };
        Self { boards: Boards::of(look, sheet, page.floor()), ..page }
    }

    /// The same page at another hour.
    pub fn at(&self, hour: Hour) -> Self {
        let hour = if hour == self.time() { self.hour } else { Some(hour.word()) };
        Self { hour, ground: self.paper, ..self.clone() }.tinted()
    }

    /// A poster keeps its inks, and in the theatre the hour tints but does not dim (§5.4).
    fn tinted(self) -> Self {
        let Some(hour) = self.hour.map(Hour::named).filter(|_| self.figure.is_none()) else { return self };
        let (light, strength) =
            if self.is_theatre() && hour == Hour::Night { (CANON.blue, 0.25) } else { hour.on_paper() };
        let strength = if ink_on(self.paper) == CANON.leaf { strength * 0.4 } else { strength };
        Self { ground: self.paper.mix(light, strength), ..self }
    }

    /// Its hour. A dark page that gives none is at night.
    pub fn time(&self) -> Hour {
        self.hour.map_or(if self.is_dark() { Hour::Night } else { Hour::Day }, Hour::named)
    }

    pub fn is_theatre(&self) -> bool {
        self.boards.is_some()
    }

    pub fn busy(self) -> Self {
        Self { is_busy: true, ..self }
    }

    pub fn is_dark(&self) -> bool {
        self.ink() == CANON.leaf
    }

    /// What reads on the ground.
    pub fn ink(&self) -> Color {
        ink_on(self.ground)
    }

    /// How the scene's light falls on a piece, as the beat opens.
    pub fn finish(&self) -> Finish {
        let strength = self.light.depth * if self.is_dark() { 1.85 } else { 1.0 };
        let light = self.light.gelled(self.hour.map_or(Hour::Day, Hour::named).on_pieces());
        Finish { light, ..Finish::lit(self.light.shadow, strength.min(0.9)) }
    }

    /// The band that subtitles keep to.
    pub fn subtitle_band(&self) -> Area {
        let (height, margin) = if self.is_upright() { (132.0, 64.0) } else { (88.0, 16.0) };
        area(36.0, self.sheet.height - height - margin, self.sheet.width - 72.0, height)
    }

    /// Where figures stand.
    pub fn floor(&self) -> f32 {
        self.boards.map_or(self.subtitle_band().y - 12.0, |boards| boards.floor)
    }

    /// Where pieces may rest: under the folio and above the subtitles.
    pub fn stage(&self) -> Area {
        let (side, top) = if self.is_upright() { (48.0, 110.0) } else { (56.0, 70.0) };
        let whole = area(side, top, self.sheet.width - 2.0 * side, self.floor() - top);
        self.boards.and_then(Boards::clear).unwrap_or(whole)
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

/// `#TALLER`'s `papel · tono`: an ink to stain it with, or a number from 0 for bleached to 1 for aged.
fn toned(paper: Color, look: &Look) -> Color {
    if let Some(age) = workshop::number(look, "papel", "tono") {
        return paper.mix(
            if age < 0.5 { CANON.leaf } else { CANON.kraft },
            (age - 0.5).abs().min(0.5) * if ink_on(paper) == CANON.leaf { 0.2 } else { 1.2 },
        );
    }
    let stain = match workshop::field(look, "papel", "tono") {
        Some("calido") => named("arena"),
        Some("frio") => named("celeste"),
        Some(ink) if named(ink) != CANON.ink => named(ink),
        _ => return paper,
    };
    paper.mix(stain, 0.18)
}
