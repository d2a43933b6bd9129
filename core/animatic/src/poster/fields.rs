//! The fields of colour that a `CARTEL` composition lays under the pieces.

use glam::vec2;
use retablo_mesa::ir::Word;

use crate::camera::reach;
use crate::canon::CANON;
use crate::compose::{Actor, Layout};
use crate::geometry::{Area, area, clock};
use crate::material::{Art, Dice, outline};
use crate::moment::Moment;
use crate::plane::Plane;

/// The paper around a field that does not bleed.
const MARGIN: f32 = 13.0;

/// How much of the sheet's width a column takes.
pub const COLUMN: f32 = 0.27;

/// Whether a composition lays down some of the accent.
pub fn is_a_field(composition: &str) -> bool {
    ["columna", "diagonal", "campo en", "campo partido", "disco", "tercios"]
        .iter()
        .any(|word| composition.starts_with(word))
}

pub fn plane(moment: &Moment) -> Option<Plane> {
    let (look, layout) = (moment.look(), &moment.layout);
    let setting = look.setting("cartel").or(look.setting("paleta"))?;
    let list = moment.film.keep_list(("poster fields", moment.index), || {
        let mut art = Art::new(Dice::of("cartel", moment.take));
        let (page, compositions) = (&layout.page, look.words("cartel"));
        let bleeds = compositions.contains(&"campo a sangre");
        if bleeds && page.figure.is_none() && look.backdrop.is_empty() {
            art.paper(reach(page.sheet).path(), page.ground.mix(page.accent, 0.3), 0.0);
        }
        let (columns, others): (Vec<Word>, Vec<Word>) =
            compositions.iter().partition(|word| word.starts_with("columna"));
        others.iter().for_each(|composition| field(&mut art, layout, composition));
        if page.figure.is_some() && !bleeds {
            margin(&mut art, page.sheet);
        }
        columns.iter().for_each(|composition| field(&mut art, layout, composition));
        art.shown(page.finish(), setting.range)
    });
    Some(Plane::new(list))
}

fn margin(art: &mut Art, sheet: Area) {
    let (outer, inner) = (reach(sheet), sheet.grown(-MARGIN, -MARGIN));
    for side in [
        Area { height: inner.y - outer.y, ..outer },
        Area { y: inner.bottom(), height: inner.y - outer.y, ..outer },
        Area { width: inner.x - outer.x, ..outer },
        Area { x: inner.right(), width: inner.x - outer.x, ..outer },
    ] {
        art.paper(side.path(), CANON.paper, 0.0);
    }
}

fn field(art: &mut Art, layout: &Layout, composition: Word) {
    let (page, sheet) = (&layout.page, layout.page.sheet);
    let (outer, line) = (reach(sheet), page.figure.unwrap_or(page.ink()));
    let upright = |from: f32, to: f32| area(from, outer.y, to - from, outer.height);
    let slope = |art: &mut Art, rise: f32, from: f32, to: f32, color| {
        let corner = |across: f32, down: f32| sheet.at(across, down - rise * (across - 0.5));
        art.paper(outline([corner(-1.0, from), corner(2.0, from), corner(2.0, to), corner(-1.0, to)]), color, 0.4);
    };
    match composition {
        "columna a sangre a la izquierda" => {
            art.card(upright(outer.x, sheet.width * COLUMN), page.accent, 0.4);
            art.card(upright(sheet.width * COLUMN + 12.0, sheet.width * COLUMN + 22.0), line, 0.0);
        }
        "columna a sangre a la derecha" => {
            let edge = sheet.width * (1.0 - COLUMN);
            art.card(upright(edge, outer.right()), page.accent, 0.4);
            art.card(upright(edge - 22.0, edge - 12.0), line, 0.0);
        }
        "tercios" => {
            art.card(upright(sheet.width * 2.0 / 3.0, outer.right()), page.accent, 0.4);
            art.card(upright(sheet.width / 3.0, sheet.width * 2.0 / 3.0), page.accent.with_alpha(0.2), 0.0);
        }
        "campo partido en diagonal" => slope(art, 1.0, 0.5, 4.0, page.accent),
        "campo en bandas" => {
            for (top, height) in [(-1.2, 1.4), (0.4, 0.2), (0.8, 1.4)] {
                art.card(area(outer.x, sheet.height * top, outer.width, sheet.height * height), page.accent, 0.4);
            }
        }
        "disco detras" => disc(art, layout),
        _ => {
            let Some(rise) = super::rise(&[composition], sheet) else { return };
            let (rise, half) = (rise * sheet.width / sheet.height, 175.0 / sheet.height);
            // The band runs under the first sign, wherever that has had to go.
            let under = |sign: &Actor| sign.home.center / sheet.size();
            let through = layout.actors.iter().find(|actor| actor.sign.is_some()).map_or(vec2(0.5, 0.46), under);
            let middle = through.y + rise * (through.x - 0.5);
            for (from, to, color) in [(-1.0, 1.0, page.accent), (1.12, 1.22, line), (-1.15, -1.12, line)] {
                slope(art, rise, middle + half * from, middle + half * to, color);
            }
        }
    }
}

/// A sun behind the first figure or picture, or else in the middle.
fn disc(art: &mut Art, layout: &Layout) {
    let (page, stage) = (&layout.page, layout.page.stage());
    let subject = layout.actors.iter().find(|actor| actor.is_picture() && !actor.is_background());
    let middle = |actor: &Actor| actor.area(actor.home).at(0.5, if actor.stands() { 0.4 } else { 0.5 });
    let radius = stage.size().min_element() * 0.53;
    let center = subject.map_or(stage.center(), middle).max(vec2(0.0, radius * 0.9));
    for ray in 0..18 {
        let tip = |turns: f32| center + clock((ray as f32 + turns) / 18.0) * page.sheet.size().length();
        art.paper(outline([center, tip(0.0), tip(0.5)]), page.accent.with_alpha(0.17), 0.0);
    }
    art.counter(center, radius, page.accent, 0.6);
}
