//! Shaped text broken into lines at a size.

use std::ops::Range;

use tiny_skia::{Path, PathBuilder, Transform};

use unicode_bidi::BidiInfo;

use super::ShapedText;
use super::font::Face;

/// Rounding must not wrap a line that was measured to fit exactly.
const SLACK: f32 = 1e-3;

/// A word longer than this, in ems, may be cut to let the rest be larger.
const LONGEST_WHOLE_WORD: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Lines of text in a box whose top left corner is the origin. Capitals are centred in each line.
#[derive(Clone, Debug, PartialEq)]
pub struct TextBlock {
    /// The em.
    pub size: f32,
    /// That of the widest line.
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub left: f32,
    pub width: f32,
    pub baseline: f32,
    /// In the order in which they are read, whichever way that runs.
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Where its characters start in the text, in bytes.
    pub offset: usize,
    pub x: f32,
    pub baseline: f32,
    pub advance: f32,
    face: &'static Face,
    id: u32,
    size: f32,
}

impl ShapedText {
    /// Breaks lines only where the text does.
    pub fn unwrapped(&self, size: f32) -> TextBlock {
        self.wrap(size, f32::INFINITY)
    }

    /// Fills each line up to `width`, and cuts a word that is wider than that.
    pub fn wrap(&self, size: f32, width: f32) -> TextBlock {
        self.place(&self.break_lines(width / size), size)
    }

    /// As many lines as [`Self::wrap`] gives, but of even length.
    pub fn balance(&self, size: f32, width: f32) -> TextBlock {
        let widest = (width / size).min(self.glyphs.iter().map(|glyph| glyph.advance).sum());
        let count = self.break_lines(widest).len();
        let narrowest = self.longest_word().min(widest);
        let measure = bisect(widest, narrowest, |measure| self.break_lines(measure).len() <= count);
        self.place(&self.break_lines(measure), size)
    }

    /// The largest balanced block, up to `max_size`, that fits in the box with its words whole.
    pub fn fit(&self, max_size: f32, width: f32, height: f32) -> TextBlock {
        let (width, height) = (width.max(SLACK), height.max(SLACK));
        let largest = max_size.min(width / self.longest_word().clamp(SLACK, LONGEST_WHOLE_WORD)).max(SLACK);
        let fits = |size: f32| self.break_lines(width / size).len() as f32 * size * self.style.leading <= height;
        let size = if fits(largest) { largest } else { bisect(largest / 1000.0, largest, fits) };
        self.balance(size, width)
    }

    fn longest_word(&self) -> f32 {
        self.words.iter().map(|word| word.width).fold(0.0, f32::max)
    }

    /// The glyphs of each line, for a measure in ems.
    fn break_lines(&self, measure: f32) -> Vec<Range<usize>> {
        let measure = measure + SLACK;
        let mut lines = Vec::new();
        let mut open: Option<Range<usize>> = None;
        let mut used = 0.0;
        for word in &self.words {
            if used + word.width > measure {
                lines.extend(open.take().filter(|line| !line.is_empty()));
                used = 0.0;
            }
            let mut start = open.map_or(word.glyphs.start, |line| line.start);
            if word.width <= measure {
                used += word.width;
            } else {
                for index in word.glyphs.clone() {
                    let advance = self.glyphs[index].advance;
                    if used + advance > measure && index > start && advance > 0.0 {
                        lines.push(start..index);
                        (start, used) = (index, 0.0);
                    }
                    used += advance;
                }
            }
            used += word.space;
            open = Some(start..word.glyphs.end);
            if word.ends_line {
                lines.extend(open.take());
                used = 0.0;
            }
        }
        lines
    }

    fn place(&self, lines: &[Range<usize>], size: f32) -> TextBlock {
        let width_of = |line: &Range<usize>| {
            let advance: f32 = self.glyphs[line.clone()].iter().map(|glyph| glyph.advance).sum();
            (advance - self.style.tracking).max(0.0) * size
        };
        let width = lines.iter().map(width_of).fold(0.0, f32::max);
        let step = self.style.leading * size;
        let first_baseline = (step + self.style.font.cap_height() * size) / 2.0;
        let place_line = |(row, line): (usize, &Range<usize>)| {
            let line_width = width_of(line);
            let left = match self.style.align {
                Align::Left => 0.0,
                Align::Center => (width - line_width) / 2.0,
                Align::Right => width - line_width,
            };
            let baseline = first_baseline + row as f32 * step;
            let shaped = &self.glyphs[line.clone()];
            let levels: Vec<_> = shaped.iter().map(|glyph| glyph.level).collect();
            let (mut pens, mut pen) = (vec![0.0; shaped.len()], left);
            for index in BidiInfo::reorder_visual(&levels) {
                pens[index] = pen;
                pen += shaped[index].advance * size;
            }
            let glyphs = shaped.iter().zip(pens).map(|(glyph, pen)| {
                let (x, baseline) = (pen + glyph.shift.0 * size, baseline + glyph.shift.1 * size);
                let advance = glyph.advance * size;
                Glyph { offset: glyph.offset, x, baseline, advance, face: glyph.face, id: glyph.id, size }
            });
            Line { left, width: line_width, baseline, glyphs: glyphs.collect() }
        };
        TextBlock {
            size,
            width,
            height: lines.len() as f32 * step,
            lines: lines.iter().enumerate().map(place_line).collect(),
        }
    }
}

/// The value nearest to `bad` that still `holds`, given that `good` does.
fn bisect(mut good: f32, mut bad: f32, holds: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..14 {
        let middle = (good + bad) / 2.0;
        if holds(middle) { good = middle } else { bad = middle }
    }
    good
}

impl TextBlock {
    pub fn glyphs(&self) -> impl Iterator<Item = &Glyph> {
        self.lines.iter().flat_map(|line| &line.glyphs)
    }

    /// The outline of the whole text, with the block's top left corner at `x`, `y`.
    pub fn path(&self, x: f32, y: f32) -> Option<Path> {
        self.path_with(|_| Some(Transform::from_translate(x, y)))
    }

    /// The outline of the glyphs to which `place` gives a transform.
    pub fn path_with(&self, mut place: impl FnMut(&Glyph) -> Option<Transform>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for outline in self.glyphs().filter_map(|glyph| glyph.path(place(glyph)?)) {
            path.push_path(&outline);
        }
        path.finish()
    }
}

impl Glyph {
    /// Its outline at its place in the block, then moved by `transform`.
    pub fn path(&self, transform: Transform) -> Option<Path> {
        let placed = transform.pre_translate(self.x, self.baseline).pre_scale(self.size, self.size);
        self.face.outline(self.id)?.clone().transform(placed)
    }
}
