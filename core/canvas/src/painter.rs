//! Walks a display list, and draws what can be seen of each item.

use std::ops::Range;

use retablo_base::{Cancel, Cancelled, Size};
use tiny_skia::{BlendMode, FillRule, IntRect, Mask, Pixmap, PixmapPaint, Rect, Transform};

use crate::fill::{coverage, fill, lay_over, outline, paint_through, stencil};
use crate::raster::pixmap;
use crate::sprite::{Sprite, Tiles};
use crate::{DisplayList, Grain, Group, Item, ItemKind, Paint, rows};

/// The most masks that are held at once.
const MOST_STENCILS: usize = 24;

pub(crate) struct Painter<'a> {
    /// The view of the whole picture, under which a kept list at rest is copied pixel for pixel.
    /// With `None`, kept lists are drawn like any other.
    pub at_rest: Option<Transform>,
    pub cancel: &'a Cancel,
}

/// One thing to draw, once the groups that only move their items are undone.
struct Step<'a> {
    kind: &'a ItemKind,
    view: Transform,
    area: IntRect,
    is_grouped: bool,
}

/// What had to be made of a step to learn what it hides.
enum Prepared {
    Nothing,
    Tiles(Tiles),
    Stencil(Mask),
}

/// For each row, one stretch that something in front is known to cover.
struct Hidden(Vec<Range<usize>>);

impl Hidden {
    fn add(&mut self, row: usize, columns: Range<usize>) {
        let known = &mut self.0[row];
        if columns.start <= known.end && known.start <= columns.end {
            *known = known.start.min(columns.start)..known.end.max(columns.end);
        } else if columns.len() > known.len() {
            *known = columns;
        }
    }

    /// `area` without the rows at its top and bottom that are wholly hidden.
    fn trim(&self, area: IntRect) -> Option<IntRect> {
        let shows = |known: &Range<usize>| (area.left() as usize) < known.start || known.end < area.right() as usize;
        let mut shown = (area.top()..area.bottom()).filter(|row| shows(&self.0[*row as usize]));
        let top = shown.next()?;
        IntRect::from_ltrb(area.left(), top, area.right(), shown.next_back().unwrap_or(top) + 1)
    }
}

impl Painter<'_> {
    pub fn draw(&self, target: &mut Pixmap, list: &DisplayList, view: Transform) -> Result<(), Cancelled> {
        let mut steps = Vec::new();
        self.flatten(target, list, view, self.at_rest.is_none(), &mut steps);
        for (step, prepared) in self.unhidden(target, steps)?.into_iter().rev() {
            self.cancel.check()?;
            match (step.kind, prepared) {
                (ItemKind::Group(group), Prepared::Tiles(tiles)) => tiles.draw(target, step.area, group.opacity),
                (ItemKind::Group(group), _) => self.draw_apart(target, group, step.area, step.view)?,
                (ItemKind::Fill(_, paint), Prepared::Stencil(mask)) => {
                    paint_through(target, step.area, &mask, paint, step.view);
                }
                _ => step.draw_path(target),
            }
        }
        Ok(())
    }

    fn flatten<'a>(
        &self,
        target: &Pixmap,
        list: &'a DisplayList,
        view: Transform,
        is_grouped: bool,
        steps: &mut Vec<Step<'a>>,
    ) {
        for Item { kind, .. } in list.items() {
            let Some(area) = kind.bounds().and_then(|bounds| visible(bounds, view, target)) else { continue };
            let ItemKind::Group(group) = kind else {
                steps.push(Step { kind, view, area, is_grouped });
                continue;
            };
            let view = view.pre_concat(group.transform);
            if group.opacity >= 1.0 && needs_no_layer(group) && self.sprite(group, view).is_none() {
                self.flatten(target, &group.list, view, true, steps);
            } else if group.opacity > 0.0 {
                steps.push(Step { kind, view, area, is_grouped });
            }
        }
    }

    /// From front to back, without the rows that kept lists and wide papers in front hide.
    fn unhidden<'a>(&self, target: &Pixmap, steps: Vec<Step<'a>>) -> Result<Vec<(Step<'a>, Prepared)>, Cancelled> {
        let (mut hidden, mut unhidden) = (Hidden(vec![0..0; target.height() as usize]), Vec::new());
        let (width, mut stencils) = (target.width() as usize, 0);
        for step in steps.into_iter().rev() {
            self.cancel.check()?;
            let Some(area) = hidden.trim(step.area) else { continue };
            let prepared = match step.kind {
                ItemKind::Group(group) if needs_no_layer(group) => match self.sprite(group, step.view) {
                    Some(sprite) => {
                        let tiles = sprite.tiles(target, area, self.cancel)?;
                        if group.opacity >= 1.0 {
                            tiles.hide(area, |row, columns| hidden.add(row, columns));
                        }
                        Prepared::Tiles(tiles)
                    }
                    None => Prepared::Nothing,
                },
                ItemKind::Fill(path, Paint::Grained { color, grain: Grain::Paper, .. })
                    if color.alpha == 255 && area.width() == target.width() && stencils < MOST_STENCILS =>
                {
                    let Some(mask) = stencil(path, area, step.view) else { continue };
                    let is_whole = |levels: &[u8]| levels.iter().fold(255, |all, level| all & level) == 255;
                    let rows = (area.top() as usize..).zip(mask.data().chunks(width));
                    rows.filter(|(_, levels)| is_whole(levels)).for_each(|(row, _)| hidden.add(row, 0..width));
                    stencils += 1;
                    Prepared::Stencil(mask)
                }
                _ => Prepared::Nothing,
            };
            let area = if matches!(prepared, Prepared::Nothing) { step.area } else { area };
            unhidden.push((Step { area, ..step }, prepared));
        }
        Ok(unhidden)
    }

    fn sprite<'a>(&self, group: &'a Group, view: Transform) -> Option<Sprite<'a>> {
        Sprite::new(&group.list, self.at_rest?.pre_concat(group.list.rest()?), view)
    }

    fn draw_apart(&self, target: &mut Pixmap, group: &Group, area: IntRect, view: Transform) -> Result<(), Cancelled> {
        // The opacity passes down to a lone kept list, which needs no layer for it.
        if let [Item { kind: ItemKind::Group(only), .. }] = group.list.items()
            && needs_no_layer(group)
            && needs_no_layer(only)
            && let Some(sprite) = self.sprite(only, view.pre_concat(only.transform))
        {
            sprite.tiles(target, area, self.cancel)?.draw(target, area, group.opacity * only.opacity.min(1.0));
            return Ok(());
        }
        let mut layer = pixmap(Size { width: area.width(), height: area.height() });
        let view = view.post_translate(-area.x() as f32, -area.y() as f32);
        let mut contents = DisplayList::new();
        contents.group(Group::new(group.list.clone()));
        self.draw(&mut layer, &contents, view)?;
        let mask = group.clip.as_ref().and_then(|clip| coverage(clip, area, view));
        if group.blend == BlendMode::SourceOver {
            lay_over(target, area, layer, mask, rows::weight(group.opacity));
        } else {
            mask.inspect(|mask| layer.apply_mask(mask));
            let paint = PixmapPaint { opacity: group.opacity.min(1.0), blend_mode: group.blend, ..Default::default() };
            target.draw_pixmap(area.x(), area.y(), layer.as_ref(), &paint, Transform::identity(), None);
        }
        Ok(())
    }
}

impl Step<'_> {
    fn draw_path(&self, target: &mut Pixmap) {
        let Self { area, view, .. } = *self;
        // Our own blending is faster than tiny-skia's but rounds otherwise. Pictures with no groups keep its pixels.
        let is_ours = |paint: &Paint| self.is_grouped && matches!(paint, Paint::Solid(_));
        let theirs = |shader| tiny_skia::Paint { shader, ..tiny_skia::Paint::default() };
        match self.kind {
            ItemKind::Fill(path, paint) => match paint.shader().filter(|_| !is_ours(paint)) {
                Some(shader) => target.fill_path(path, &theirs(shader), FillRule::Winding, view, None),
                None => fill(target, area, path, paint, view),
            },
            ItemKind::Stroke(path, paint, stroke) => {
                let is_hair = stroke.width * view.sx.hypot(view.ky) <= 1.0;
                match paint.shader().filter(|_| is_hair || !is_ours(paint)) {
                    Some(shader) => target.stroke_path(path, &theirs(shader), stroke, view, None),
                    None => outline(path, stroke, view).iter().for_each(|path| fill(target, area, path, paint, view)),
                }
            }
            ItemKind::Group(_) => {}
        }
    }
}

fn needs_no_layer(group: &Group) -> bool {
    group.clip.is_none() && group.blend == BlendMode::SourceOver
}

/// The pixels of `target` that something within `bounds` can touch.
fn visible(bounds: Rect, view: Transform, target: &Pixmap) -> Option<IntRect> {
    let bounds = bounds.transform(view)?;
    let (left, top) = ((bounds.left() - 1.0).max(0.0), (bounds.top() - 1.0).max(0.0));
    let right = (bounds.right() + 1.0).min(target.width() as f32).ceil();
    let bottom = (bounds.bottom() + 1.0).min(target.height() as f32).ceil();
    if left >= right || top >= bottom {
        return None;
    }
    IntRect::from_ltrb(left as i32, top as i32, right as i32, bottom as i32)
}
