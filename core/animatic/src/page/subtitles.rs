//! The voice, written on a slip at the foot of the page. Each word lights up as it is said.

use glam::vec2;
use retablo_canvas::{DisplayList, Font, TextStyle};
use retablo_mesa::ir::{Script, SpeechKind};
use retablo_mesa::timeline::Subtitle;

use super::Page;
use crate::canon::{CANON, ink_on, legible, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Writing};

/// How long a subtitle stays after its last word, so that it does not blink in a pause.
const LINGER_SECONDS: f64 = 0.7;

pub fn current(subtitles: &[Subtitle], at: f64) -> Option<&Subtitle> {
    latest(subtitles, at).filter(|subtitle| at < subtitle.span.end + LINGER_SECONDS)
}

pub fn latest(subtitles: &[Subtitle], at: f64) -> Option<&Subtitle> {
    subtitles[..subtitles.partition_point(|subtitle| subtitle.span.start <= at)].last()
}

pub fn draw(subtitle: &Subtitle, at: f64, script: &Script, page: &Page, take: u32, list: &mut DisplayList) {
    let band = page.subtitle_band();
    let speaker = subtitle.speaker.map(|index| &script.cast[index]);
    let name = speaker.map(|member| {
        Writing::fit(&member.name.to_uppercase(), TextStyle::new(Font::Gothic).tracking(0.05), 27.0, 130.0, 44.0)
    });
    let tab_width = name.as_ref().map_or(0.0, |name| name.block.width + 34.0);
    let is_aside = matches!(subtitle.kind, SpeechKind::Song | SpeechKind::OffScreen);
    let style = TextStyle::new(if is_aside { Font::SerifItalic } else { Font::Sans }).leading(1.12);
    let size = if page.is_upright() { 35.0 } else { 31.0 };
    let text =
        Writing::fit(&subtitle.text, style, size, (band.width - tab_width - 44.0).min(960.0), band.height - 16.0);
    let whole = Area::around(band.center(), text.block.width + 44.0 + tab_width, text.block.height + 16.0);
    let slip = area(whole.x + tab_width, whole.y, whole.width - tab_width, whole.height);

    let mut art = Art::new(Dice::of(&subtitle.text, take));
    art.card(whole, CANON.night.lighter(0.04), 0.0);
    if let Some((member, name)) = speaker.zip(name) {
        let (tab, color) =
            (Area { width: tab_width, ..whole }.grown(-5.0, -5.0).moved(vec2(1.0, 0.0)), named(member.colour));
        art.card(tab, color, 0.0);
        art.print(&name, tab.center() - name.area().center(), ink_on(color));
    }
    let (place, said) = (placed(slip.at(0.0, 0.0) + vec2(22.0, 7.0), 0.0), said(subtitle, at));
    art.ink(text.block.path_with(|glyph| (glyph.offset < said).then_some(place)), CANON.leaf);
    art.ink(text.block.path_with(|glyph| (glyph.offset >= said).then_some(place)), CANON.pencil.lighter(0.2));
    list.set_source(Some(subtitle.range));
    art.show(page.finish(), list);
}

/// `RÍO TIPOGRÁFICO`: the voice fills the stage, each word at the instant it is said.
pub fn river(subtitle: &Subtitle, at: f64, script: &Script, page: &Page, take: u32, list: &mut DisplayList) {
    let stage = page.stage();
    let text = Writing::fit(&subtitle.text, TextStyle::new(Font::Poster), 150.0, stage.width, stage.height);
    let (place, said) = (placed(stage.center() - text.area().center(), 0.0), said(subtitle, at));
    let color = subtitle.speaker.map(|index| named(script.cast[index].colour)).or(page.figure).unwrap_or(page.ink());
    let mut art = Art::new(Dice::of(&subtitle.text, take));
    art.paper(text.block.path_with(|glyph| (glyph.offset < said).then_some(place)), legible(color, page.ground), 0.4);
    list.set_source(Some(subtitle.range));
    art.show(page.finish(), list);
}

/// How many bytes of the text the voice has reached.
fn said(subtitle: &Subtitle, at: f64) -> usize {
    let mut end = 0;
    for word in &subtitle.words {
        let Some(start) = subtitle.text[end..].find(&word.text) else { continue };
        if word.span.start > at {
            return end + start;
        }
        end += start + word.text.len();
    }
    subtitle.text.len()
}
