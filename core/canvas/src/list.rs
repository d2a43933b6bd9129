//! What to draw, back to front, and which source asked for it.

use std::sync::Arc;

use retablo_base::TextRange;
use tiny_skia::{BlendMode, FillRule, Mask, Path, Point, Rect, Stroke, Transform};

use crate::content::Content;
use crate::{Paint, digest, pen};

/// A line is hit as if it were this much wider.
const LEEWAY: f32 = 8.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DisplayList {
    items: Vec<Item>,
    bounds: Option<Rect>,
    source: Option<TextRange>,
    kept: Option<Kept>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Kept {
    digest: u128,
    rest: Transform,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub kind: ItemKind,
    /// `None` inherits from the enclosing group.
    pub source: Option<TextRange>,
    /// It is text, which a lens may spare.
    pub is_lettering: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// By the non-zero winding rule.
    Fill(Path, Paint),
    Stroke(Path, Paint, Stroke),
    Group(Group),
}

/// Items drawn as one. A transform alone is free; opacity, a clip or a blend costs a layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub list: Arc<DisplayList>,
    pub transform: Transform,
    pub opacity: f32,
    /// In the coordinates of `list`.
    pub clip: Option<Path>,
    pub blend: BlendMode,
}

impl Group {
    pub fn new(list: impl Into<Arc<DisplayList>>) -> Self {
        Self {
            list: list.into(),
            transform: Transform::identity(),
            opacity: 1.0,
            clip: None,
            blend: BlendMode::SourceOver,
        }
    }

    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn clip(self, clip: impl Into<Option<Path>>) -> Self {
        Self { clip: clip.into(), ..self }
    }

    pub fn blend(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }

    /// What it can cover, before its transform.
    pub(crate) fn inner_bounds(&self) -> Option<Rect> {
        let bounds = self.list.bounds?;
        self.clip.as_ref().map_or(Some(bounds), |clip| bounds.intersect(&clip.bounds()))
    }
}

impl DisplayList {
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the source that the items added from now on remember.
    pub fn set_source(&mut self, source: Option<TextRange>) {
        self.source = source;
    }

    /// A path of `None`, which is what a degenerate shape gives, draws nothing.
    pub fn fill(&mut self, path: impl Into<Option<Path>>, paint: impl Into<Paint>) {
        if let Some(path) = path.into() {
            self.push(ItemKind::Fill(path, paint.into()));
        }
    }

    /// Fills the outline of some text.
    pub fn lettering(&mut self, path: impl Into<Option<Path>>, paint: impl Into<Paint>) {
        if let Some(path) = path.into() {
            self.add(Item { kind: ItemKind::Fill(path, paint.into()), source: self.source, is_lettering: true });
        }
    }

    pub fn stroke(&mut self, path: impl Into<Option<Path>>, paint: impl Into<Paint>, stroke: Stroke) {
        if let Some(path) = path.into() {
            self.push(ItemKind::Stroke(path, paint.into(), stroke));
        }
    }

    pub fn group(&mut self, group: Group) {
        self.push(ItemKind::Group(group));
    }

    /// Asks that its pixels be kept, so that a group of it costs a copy under any transform and
    /// opacity. They are found by its content. It is drawn apart, so its blends see only itself.
    pub fn kept(self) -> Arc<Self> {
        self.kept_at(Transform::identity())
    }

    /// The same for a list that usually lies under `rest`, where it is then copied pixel for pixel.
    pub fn kept_at(self, rest: Transform) -> Arc<Self> {
        Arc::new(Self { kept: Some(Kept { digest: self.digest(), rest }), ..self })
    }

    /// Where it usually lies, if its pixels are kept.
    pub fn rest(&self) -> Option<Transform> {
        self.kept.map(|kept| kept.rest)
    }

    /// Equal for lists that look the same, whatever their sources.
    pub fn digest(&self) -> u128 {
        self.kept.map_or_else(|| digest(Content(self)), |kept| kept.digest)
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// A box around all that it draws.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The source of the frontmost item that shows at `point`. Text counts with its whole box.
    pub fn source_at(&self, point: Point) -> Option<TextRange> {
        self.hit(point, None)
    }

    fn hit(&self, point: Point, inherited: Option<TextRange>) -> Option<TextRange> {
        let is_near = |item: &&Item| item.kind.bounds().is_some_and(|bounds| holds(bounds, point));
        self.items.iter().rev().filter(is_near).find_map(|item| {
            let source = item.source.or(inherited);
            match &item.kind {
                ItemKind::Fill(_, paint) | ItemKind::Stroke(_, paint, _) if paint.is_faint() => None,
                ItemKind::Fill(path, _) => source.filter(|_| item.is_lettering || encloses(path, point)),
                ItemKind::Stroke(path, _, stroke) => source.filter(|_| {
                    path.stroke(&pen(stroke.width + LEEWAY), 1.0).is_some_and(|path| encloses(&path, point))
                }),
                ItemKind::Group(group) => {
                    let mut inner = point;
                    group.transform.invert()?.map_point(&mut inner);
                    let shows = group.opacity > 0.0 && group.clip.as_ref().is_none_or(|clip| encloses(clip, inner));
                    group.list.hit(inner, source).filter(|_| shows)
                }
            }
        })
    }

    fn push(&mut self, kind: ItemKind) {
        self.add(Item { kind, source: self.source, is_lettering: false });
    }

    /// Adds an item with the source that it has.
    pub fn add(&mut self, item: Item) {
        let Some(bounds) = item.kind.bounds() else { return };
        self.kept = None;
        self.bounds = self.bounds.map_or(Some(bounds), |known| {
            let (left, top) = (known.left().min(bounds.left()), known.top().min(bounds.top()));
            Rect::from_ltrb(left, top, known.right().max(bounds.right()), known.bottom().max(bounds.bottom()))
        });
        self.items.push(item);
    }
}

impl ItemKind {
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Fill(path, _) => Some(path.bounds()),
            Self::Stroke(path, _, stroke) => {
                let is_mitred = matches!(stroke.line_join, tiny_skia::LineJoin::Miter | tiny_skia::LineJoin::MiterClip);
                let reach = stroke.width / 2.0 * if is_mitred { stroke.miter_limit.max(1.5) } else { 1.5 };
                path.bounds().outset(reach, reach)
            }
            Self::Group(group) => group.inner_bounds()?.transform(group.transform),
        }
    }
}

fn encloses(path: &Path, point: Point) -> bool {
    Mask::new(1, 1).is_some_and(|mut mask| {
        mask.fill_path(path, FillRule::Winding, true, Transform::from_translate(0.5 - point.x, 0.5 - point.y));
        mask.data()[0] > 0
    })
}

fn holds(bounds: Rect, point: Point) -> bool {
    (bounds.left()..=bounds.right()).contains(&point.x) && (bounds.top()..=bounds.bottom()).contains(&point.y)
}
