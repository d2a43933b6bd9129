//! The storyboard as one picture.

use retablo_base::{Picture, Size, limits};
use retablo_canvas::{Align, Color, DisplayList, Font, ShapedText, Surface, TextStyle, Transform, rasterize, shapes};

use super::{Storyboard, name, times};
use crate::film::{Error, Watch, paste};

const PAPER: Color = Color::hex(0xfaf7f0);
const INK: Color = Color::hex(0x2c1810);
const FAINT_INK: Color = Color::hex(0x7a5f4e);
const RULE: Color = Color::hex(0xd4c4b0);
const RED: Color = Color::hex(0xc1453b);

/// The longer side of a frame: the first of these at which the sheet is no larger than [`EASY_PIXELS`].
const SIDES: [u32; 5] = [480, 360, 280, 200, 140];
const EASY_PIXELS: u64 = 30_000_000;
/// In ems.
const LINE: f32 = 1.3;
const MOST_LINES: f32 = 8.0;

/// Where everything goes, in pixels.
struct Plan {
    cell: Size,
    em: f32,
    width: u64,
    height: u64,
    /// Each with its top.
    headings: Vec<(String, u64)>,
    panels: Vec<Panel>,
}

/// The corner of a frame, and the room for words under it.
struct Panel {
    left: u64,
    top: u64,
    words_height: f32,
}

impl Storyboard<'_> {
    /// `cell` is the size of each frame.
    pub fn sheet(&self, cell: Option<Size>, watch: Watch<'_>) -> Result<Picture, Error> {
        let words: Vec<ShapedText> = (0..self.timing.cues.len()).map(|cue| self.words(cue)).collect();
        let at_side = |side| self.plan(self.fitted(side), &words);
        let easy = || SIDES.into_iter().map(at_side).find(|plan| plan.width * plan.height <= EASY_PIXELS);
        let plan = cell.map(|cell| self.plan(cell, &words)).or_else(easy).unwrap_or_else(|| at_side(SIDES[4]));
        let Plan { cell, em, width, height, .. } = plan;
        if width * height > limits::IMAGE_PIXELS {
            let limit = limits::IMAGE_PIXELS / 1_000_000;
            return Err(Error::Failed(self.locale.pick(
                format!(
                    "la hoja mediría {width}x{height}, y el límite es de {limit} megapíxeles; un .html no lo tiene"
                ),
                format!("the sheet would be {width}x{height}, over the limit of {limit} megapixels; an .html has none"),
            )));
        }

        let mut sheet = Surface::new(Size { width: width as u32, height: height as u32 }, PAPER).into_picture();
        let (margin, line) = (margin(em), (width - 2 * margin(em)) as f32);
        // A part at a time, since a path is not exact far from its origin.
        let print = |sheet: &mut Picture, list: &DisplayList, [left, top]: [u64; 2], [width, height]: [f32; 2]| {
            let size = Size { width: width as u32, height: height as u32 };
            paste(sheet, &rasterize(list, size, Transform::identity(), PAPER, watch.cancel)?, left as u32, top as u32);
            Ok::<(), Error>(())
        };
        let mut head = DisplayList::new();
        head.fill(set(&self.title, Font::SerifBold).fit(3.0 * em, line, 4.2 * em).path(0.0, 0.0), INK);
        head.fill(set(&self.facts(), Font::Sans).fit(em, line, 1.6 * em).path(0.0, 4.2 * em), FAINT_INK);
        print(&mut sheet, &head, [margin, margin], [line, 6.0 * em])?;
        for (heading, top) in &plan.headings {
            let mut list = DisplayList::new();
            list.fill(set(heading, Font::SerifBold).fit(1.5 * em, line, 2.1 * em).path(0.0, 0.0), INK);
            list.fill(shapes::rect(0.0, (2.2 * em).round(), line, (em / 8.0).round()), INK);
            print(&mut sheet, &list, [margin, *top], [line, 2.6 * em])?;
        }
        let room = panel_width(cell, em) as f32;
        self.draw_frames(
            cell,
            watch,
            |picture| picture,
            |index, picture| {
                let (cue, &Panel { left, top, words_height }) = (&self.timing.cues[index], &plan.panels[index]);
                if let Some(scene) = self.scene_opened_by(index) {
                    let mut list = DisplayList::new();
                    list.fill(set(scene, Font::SerifItalic).fit(1.1 * em, room, 1.6 * em).path(0.0, 0.0), RED);
                    print(&mut sheet, &list, [left, top - (1.8 * em) as u64], [room, 1.6 * em])?;
                }
                let (mut list, under) = (DisplayList::new(), cell.height as f32 + 2.0 + 0.4 * em);
                list.fill(shapes::rect(0.0, 0.0, cell.width as f32 + 2.0, cell.height as f32 + 2.0), RULE);
                let time = set(&times(cue), Font::Sans).unwrapped(0.9 * em);
                list.fill(time.path(room - time.width, under), FAINT_INK);
                let id = set(name(cue), Font::Sans).fit(0.9 * em, (room - time.width - em).max(em), 1.4 * em);
                list.fill(id.path(0.0, under), RED);
                let wrapped = Some(words[index].wrap(em, room)).filter(|block| block.height <= words_height);
                list.fill(
                    wrapped.unwrap_or_else(|| words[index].fit(em, room, words_height)).path(0.0, under + 1.4 * em),
                    INK,
                );
                print(&mut sheet, &list, [left, top], [room + 2.0, under + 1.8 * em + words_height])?;
                paste(&mut sheet, &picture, left as u32 + 1, top as u32 + 1);
                Ok(())
            },
        )?;
        Ok(sheet)
    }

    fn words(&self, cue: usize) -> ShapedText {
        let turns = self.screenplay.speeches(cue).into_iter();
        let turns = turns.map(|(speaker, text)| speaker.map_or(text.clone(), |speaker| format!("{speaker}: {text}")));
        ShapedText::new(
            &turns.collect::<Vec<_>>().join("\n"),
            TextStyle::new(Font::Serif).align(Align::Left).leading(LINE),
        )
    }

    fn plan(&self, cell: Size, words: &[ShapedText]) -> Plan {
        let em = (cell.width.max(cell.height) as f32 / 26.0).max(11.0);
        let ems = |count: f32| (count * em).ceil() as u64;
        let (room, sections) = (panel_width(cell, em), self.sections());
        // About as wide as it is tall, but no wider than its longest chapter.
        let square = (words.len() as f32 * (cell.height as f32 + 7.0 * em) / room as f32).sqrt().round() as usize;
        let longest = sections.iter().map(|section| section.cues.len()).max().unwrap_or(0);
        let columns = square.max(if cell.width > cell.height { 4 } else { 6 }).min(longest).max(2);
        let (mut headings, mut panels, mut top) = (Vec::new(), Vec::new(), margin(em) + ems(7.0));
        for section in sections {
            if let Some(heading) = section.heading() {
                headings.push((heading, top));
                top += ems(3.4);
            }
            for row in section.cues.collect::<Vec<_>>().chunks(columns) {
                top += if row.iter().any(|&cue| self.scene_opened_by(cue).is_some()) { ems(1.8) } else { 0 };
                let tallest = row.iter().map(|&cue| words[cue].wrap(em, room as f32).height).fold(em, f32::max);
                let words_height = tallest.min(MOST_LINES * LINE * em) + 1.0;
                let left = |column: u64| margin(em) + column * (room + ems(1.5));
                panels.extend((0..row.len() as u64).map(|column| Panel { left: left(column), top, words_height }));
                top += u64::from(cell.height) + words_height as u64 + ems(3.6);
            }
        }
        let width = 2 * margin(em) + columns as u64 * (room + ems(1.5)) - ems(1.5);
        Plan { cell, em, width, height: top + ems(1.5), headings, panels }
    }
}

fn margin(em: f32) -> u64 {
    (3.0 * em) as u64
}

/// A tiny frame still needs room for its words.
fn panel_width(cell: Size, em: f32) -> u64 {
    u64::from(cell.width).max((11.0 * em) as u64)
}

fn set(text: &str, font: Font) -> ShapedText {
    ShapedText::new(text, TextStyle::new(font).align(Align::Left))
}
