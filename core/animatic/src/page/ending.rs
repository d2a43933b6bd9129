//! The pages outside the beats: the colophon, and the note on a pliego that has nothing yet.

use glam::{Vec2, vec2};
use retablo_base::Locale;
use retablo_canvas::{DisplayList, Font, Group, TextStyle};
use retablo_mesa::ir::Script;

use super::Page;
use crate::canon::{ink_on, legible};
use crate::easing::ease;
use crate::film::Film;
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Boil, Dice, Finish, Writing, svg};

/// The height that the fleuron takes under the title.
const FLEURON: f32 = 130.0;

/// Lines that do not fit at the last of these sizes roll by at the first.
const SIZES: [f32; 3] = [36.0, 32.0, 28.0];

/// Where the parts of the colophon are, down from the top of its title.
struct Column {
    title: Writing,
    size: f32,
    /// The top of each line, and then the foot of the last.
    tops: Vec<f32>,
}

impl Column {
    fn new(script: &Script, room: Area) -> Self {
        let title = heading(script.title.as_deref().unwrap_or_default(), room);
        let tops = |size: f32| {
            let mut tops = vec![title.block.height + FLEURON];
            for text in &script.colophon {
                tops.push(tops[tops.len() - 1] + line(text, size, room).block.height + size * 0.14);
            }
            tops
        };
        let may_fit = SIZES.into_iter().filter(|size| script.colophon.len() as f32 * size < room.height);
        let fitting = may_fit.map(|size| (size, tops(size))).find(|(_, tops)| tops[tops.len() - 1] <= room.height);
        let (size, tops) = fitting.unwrap_or_else(|| (SIZES[0], tops(SIZES[0])));
        Self { title, size, tops }
    }
}

/// The title, a fleuron that is stamped under it, and the lines, which come one by one or roll by.
pub fn colophon(film: &Film, page: &Page, at: f64, list: &mut DisplayList) {
    let (script, room, length) = (&film.timeline.script, room(page), film.timeline.ending.length());
    let column = film.keep(("colophon", page), || Column::new(script, room));
    // All is in place by the middle of the ending, which is the frame that stands for it.
    let time = (at / (length / 2.0).clamp(1e-3, 2.4)) as f32;
    let excess = column.tops[column.tops.len() - 1] - room.height;
    let rolling = length - (script.final_silence.value / 2.0).min(2.0);
    let pause = (rolling / 4.0).min(2.4);
    let rolled = ((at - pause) / (rolling - pause).max(1e-3)).clamp(0.0, 1.0) as f32;
    let top = room.y - if excess > 0.0 { excess * rolled } else { excess / 2.0 };
    // What rolls fades before it meets the page's border.
    let within = |from: f32, to: f32| ease(1.0 + (top + from - room.y).min(room.bottom() - top - to) / 40.0);
    let shown = |art: Art, finish: Finish| art.shown(finish, script.final_silence.range);
    let printed = |writing: &Writing, color| {
        let mut art = Art::new(Dice::of("colofon", film.take));
        art.print(writing, vec2(room.center().x - writing.block.width / 2.0, 0.0), color);
        shown(art, page.finish())
    };
    let down = |y: f32| placed(vec2(0.0, if excess > 0.0 { top + y } else { (top + y).round() }), 0.0);

    let title = film.keep_list(("colophon title", page), || printed(&column.title, page.ink()));
    list.group(Group::new(title).transform(down(0.0)).opacity(within(0.0, 0.0)));

    let middle = column.tops[0] - FLEURON / 2.0;
    let (place, opacity) = (down(middle).pre_translate(room.center().x, 0.0), within(middle - 44.0, middle));
    for side in [-1.0, 1.0] {
        let mut art = Art::new(Dice::of("filete", film.take));
        let scroll = svg("M62 0C100-14 130 14 168 2C196-8 186-26 172-16C160-4 190 10 222 0");
        art.with(placed(Vec2::ZERO, 0.0).pre_scale(side, 1.0), |art| {
            art.line(scroll, legible(page.accent, page.ground), 2.6)
        });
        let boil = Boil::at(at, art.seed(), script.look.words("hervor").first().copied());
        let finish = Finish { drawn: ease((time - 0.45) / 0.4), boil, ..page.finish() };
        list.group(Group::new(shown(art, finish)).transform(place).opacity(opacity));
    }
    if time >= 0.35 {
        let seal = film.keep_list(("colophon seal", page), || shown(seal(page, film.take), page.finish()));
        let height = (1.0 - (time - 0.35) / 0.12).max(0.0).powi(2);
        let struck = place.pre_scale(1.0 + height, 1.0 + height).pre_rotate(-20.0 * height);
        list.group(Group::new(seal).transform(struck).opacity(opacity));
    }

    let first = column.tops.partition_point(|y| top + y < room.y - 40.0);
    for (index, ends) in
        column.tops.windows(2).enumerate().skip(first).take_while(|(_, ends)| top + ends[0] < room.bottom())
    {
        let arrived = ease((time - 0.5 - 0.3 * (index as f32 / script.colophon.len().min(12) as f32).min(1.0)) / 0.2);
        let line = film.keep_list(("colophon line", index, page), || {
            printed(&line(&script.colophon[index], column.size, room), page.ground.mix(page.ink(), 0.85))
        });
        let opacity = arrived * within(ends[0], ends[1].min(ends[0] + 2.0 * column.size));
        list.group(Group::new(line).transform(down(ends[0] + 14.0 * (1.0 - arrived))).opacity(opacity));
    }
}

fn seal(page: &Page, take: u32) -> Art {
    let (mut art, ink) = (Art::new(Dice::of("fin", take)), ink_on(page.accent));
    art.counter(Vec2::ZERO, 46.0, page.accent, 0.7);
    art.wire(crate::material::disc(Vec2::ZERO, 39.0), ink.with_alpha(0.6), 1.4);
    art.aligned("FIN", TextStyle::new(Font::SerifBold).tracking(0.08), 31.0, Area::around(Vec2::ZERO, 66.0, 50.0), ink);
    art
}

pub fn invitation(script: &Script, page: &Page, locale: Locale, take: u32) -> Art {
    let blank = locale.pick("Un pliego en blanco", "A blank sheet");
    let advice = locale
        .pick("Escribe una frase y aquí empezará la película.", "Write a sentence, and the film will start here.");
    let (mut art, room) = (Art::new(Dice::of("pliego", take)), room(page));
    let title = heading(script.title.as_deref().unwrap_or(blank), room);
    art.print(&title, room.center() - Vec2::Y * 35.0 - title.area().at(0.5, 1.0), page.ink());
    let advice = Writing::fit(advice, TextStyle::new(Font::Hand).leading(1.3), 46.0, room.width, room.height / 3.0);
    art.print(&advice, room.center() + Vec2::Y * 35.0 - advice.area().at(0.5, 0.0), page.ground.mix(page.ink(), 0.8));
    let flourish = svg("M-120 4C-70-16-30 22 4 0C24-14 2-24-4-8C-10 14 60 12 120-6");
    art.with(placed(room.center(), 0.0), |art| art.line(flourish, legible(page.accent, page.ground), 3.5));
    art
}

fn room(page: &Page) -> Area {
    let width = (page.sheet.width - 160.0).min(900.0);
    area((page.sheet.width - width) / 2.0, 76.0, width, page.sheet.height - 152.0)
}

fn heading(text: &str, room: Area) -> Writing {
    Writing::fit(text, TextStyle::new(Font::SerifBold).leading(1.05), 84.0, room.width, room.height * 0.3)
}

fn line(text: &str, size: f32, room: Area) -> Writing {
    Writing::fit(text, TextStyle::new(Font::SerifItalic).leading(1.2), size, room.width, room.height * 0.6)
}
