//! The folio and the draft stamp at the head of the page.

use retablo_canvas::{Align, Color, DisplayList, Font, Group, TextStyle};
use retablo_mesa::ir::{Script, Unit};

use super::{Page, standing};
use crate::canon::{CANON, ink_on, legible};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Finish, Writing};
use crate::moment::Moment;

pub fn draw(moment: &Moment, list: &mut DisplayList) {
    let (script, beat, page) = (moment.script(), moment.direction(), &moment.layout.page);
    if script.bare_page {
        return;
    }
    let (unit, announced) = (&script.units[beat.unit], standing::chapter(moment));
    list.group(Group::new(moment.film.keep_list(("folio", beat.unit, beat.scene, announced, page), || {
        let titles = [announced.or(unit.title.as_deref()), script.scenes[beat.scene].title.as_deref()];
        let mut titles: Vec<&str> = titles.into_iter().flatten().collect();
        titles.dedup();
        let title = if titles.is_empty() { script.title.clone().unwrap_or_default() } else { titles.join("  ·  ") };
        head(script, unit, &title, page, moment.take).shown(Finish { light: Color::WHITE, ..page.finish() }, unit.range)
    })));
}

/// A tab with the chapter's number, the titles in force, and the stamp of a draft.
fn head(script: &Script, unit: &Unit, title: &str, page: &Page, take: u32) -> Art {
    let mut art = Art::new(Dice::of(title, take));
    let head = area(
        page.stage().x - 16.0,
        page.stage().y - if page.is_upright() { 60.0 } else { 40.0 },
        page.stage().width + 32.0,
        28.0,
    );
    let tab = Area { width: 32.0, ..head };
    let style = TextStyle::new(Font::Sans).align(Align::Left).tracking(0.1);
    let title = Writing::fit(&title.to_uppercase(), style, 17.0, head.width - 190.0, head.height);
    let at = tab.at(1.0, 0.5) + glam::vec2(12.0, -title.block.height / 2.0);
    let ground = if page.is_busy { CANON.leaf } else { page.ground };
    if page.is_busy && title.block.width > 0.0 {
        art.card(Area { width: title.block.width + 58.0, ..head }, ground, 0.3);
    }
    art.card(tab, page.accent, 0.3);
    art.label(&unit.number.to_string(), Font::Poster, 18.0, tab.grown(-3.0, -1.0), ink_on(page.accent));
    art.print(&title, at, legible(CANON.faded_ink, ground));
    if script.print_run == "borrador" {
        let color = legible(CANON.red, ground).with_alpha(if page.is_dark() { 1.0 } else { 0.75 });
        let stamp = Area::around((0.0, 0.0), 104.0, 26.0);
        art.with(placed((head.right() - 54.0, head.center().y + 2.0), -3.0), |art| {
            if page.is_busy {
                art.card(stamp.grown(5.0, 4.0), ground, 0.3);
            }
            art.line(stamp.rounded(3.0), color, 1.8);
            art.aligned("BORRADOR", TextStyle::new(Font::Gothic).tracking(0.16), 20.0, stamp, color);
        });
    }
    art
}
