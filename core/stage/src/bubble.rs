//! Speech bubbles.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::TextRange;
use retablo_canvas::{DisplayList, Font, ShapedText, TextStyle, pen, shapes};
use retablo_motion::sim::{Character, Speech};

use crate::camera::Camera;
use crate::color::{INK, WHITE};
use crate::figure;

/// A longer speech is shown in parts, each while it is said.
const MOST_WORDS: usize = 22;
const MOST_CHARACTERS: usize = 240;

/// Something said at this moment.
pub struct Bubble {
    text: String,
    span: Option<TextRange>,
    /// The speaker's head, in pixels.
    head: Vec2,
    radius: f32,
    /// 1 if they face the right of the picture, else -1.
    facing: f32,
}

impl Bubble {
    /// `None` if `character` is silent.
    pub fn new(character: &Character, time: f64, span: Option<TextRange>, camera: &Camera) -> Option<Self> {
        let text = part_said(character.speech.as_ref()?, time)?;
        let skull = character.skeleton.skull.position;
        let (head, radius) = if camera.sees(skull) {
            (camera.project(skull).xy(), figure::head_room(character) * camera.scale(skull))
        } else {
            (camera.size * Vec2::new((skull - camera.target).dot(camera.axes.x_axis).signum().max(0.0), 0.5), 0.0)
        };
        let facing = (character.facing * Vec3::Z).dot(camera.axes.x_axis).signum();
        Some(Self { text, span, head, radius, facing })
    }

    /// Adds it between the columns `left` and `right`.
    fn add(&self, list: &mut DisplayList, [left, right]: [f32; 2], size: Vec2) {
        let em = (0.052 * size.y).min(0.062 * size.x).min(0.16 * (right - left));
        let (margin, padding, tail) = (0.45 * em, Vec2::new(0.75, 0.45) * em, 0.85 * em);
        let widest = (right - left - 2.0 * (margin + padding.x)).min(17.0 * em);
        let text = ShapedText::new(&self.text, TextStyle::new(Font::Sans)).fit(em, widest, 0.24 * size.y);
        let extent = Vec2::new(text.width.max(1.2 * em), text.height) + 2.0 * padding;

        // Over the speaker, leaning the way they face or away from a near edge. With no room there, beside them.
        let off_centre = 2.0 * (self.head.x - left) / (right - left) - 1.0;
        let lean = (8.0 * (0.4 * self.facing - off_centre)).clamp(-1.0, 1.0);
        let above = self.head.y - self.radius - tail - extent.y;
        let crowded = ((margin - above - 0.5 * tail) / (2.0 * tail)).clamp(0.0, 1.0);
        let aside = 0.15 * extent.x + crowded * (0.35 * extent.x + self.radius + 0.5 * tail);
        let wanted = Vec2::new(self.head.x + lean * aside - extent.x / 2.0, above);
        let corner = wanted.min(Vec2::new(right, 0.8 * size.y) - margin - extent).max(Vec2::new(left, 0.0) + margin);

        let round = (0.8 * em).min(extent.y / 2.0);
        let root = self.head.min(corner + extent - round).max(corner + round);
        let way = (self.head - root).normalize_or(Vec2::Y);
        let length = (self.head.distance(root) - self.radius).min(round + 2.2 * tail).max(round + 0.7 * tail);
        let tip = (root + way * length).min(size - 0.3 * margin).max(Vec2::splat(0.3 * margin));
        let flank = way.perp() * 0.55 * em;
        let outlines = [
            shapes::rounded_rect(corner.x, corner.y, extent.x, extent.y, round),
            shapes::polygon([root + flank, tip, root - flank].map(Into::into)),
        ];

        list.set_source(self.span);
        // Stroked first and filled over, so that no line crosses the root of the tail.
        for outline in &outlines {
            list.stroke(outline.clone(), INK.to_canvas(), pen(0.16 * em));
        }
        for outline in outlines {
            list.fill(outline, WHITE.to_canvas());
        }
        list.fill(text.path(corner.x + (extent.x - text.width) / 2.0, corner.y + padding.y), INK.to_canvas());
    }
}

/// Those who speak at once share the width, in the order in which they stand.
pub fn lay_out(mut bubbles: Vec<Bubble>, size: Vec2) -> DisplayList {
    bubbles.sort_by(|a, b| a.head.x.total_cmp(&b.head.x));
    let (mut list, lane) = (DisplayList::new(), size.x / bubbles.len() as f32);
    for (index, bubble) in bubbles.iter().enumerate() {
        bubble.add(&mut list, [index as f32 * lane, (index + 1) as f32 * lane], size);
    }
    list
}

fn part_said(speech: &Speech, time: f64) -> Option<String> {
    let words: Vec<&str> = speech.text.split_whitespace().collect();
    let last = words.len().checked_sub(1)?;
    let per_part = words.len().div_ceil(words.len().div_ceil(MOST_WORDS));
    let word = (((time - speech.start) / (speech.end - speech.start) * words.len() as f64) as usize).min(last);
    let mut text = words.chunks(per_part).nth(word / per_part)?.join(" ");
    if let Some((cut, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(cut.., "…");
    }
    Some(text)
}
