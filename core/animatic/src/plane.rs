//! One sheet under the camera. A shot is a stack of them.

use std::sync::Arc;

use retablo_canvas::{DisplayList, Transform};
use retablo_mesa::ir::PieceId;

use crate::compose::Actor;
use crate::geometry::Area;
use crate::material::{Art, Defocus, Finish};
use crate::moment::Moment;

/// A pull of focus goes by this many steps, whose pixels can be kept.
const FOCUS_STEPS: f32 = 6.0;

/// How much larger a piece is when it is wholly out of focus.
const SWELLING: f32 = 0.025;

#[derive(Clone, Debug)]
pub struct Plane {
    pub list: Arc<DisplayList>,
    /// Takes `list` to the sheet, as a camera at rest sees it.
    pub transform: Transform,
    pub opacity: f32,
    /// 0 is where the action is and 1 the sky. The proscenium is under 0.
    pub remoteness: f32,
    /// The piece that it shows or annotates.
    pub piece: Option<PieceId>,
}

impl Plane {
    /// In place, where the action is.
    pub fn new(list: impl Into<Arc<DisplayList>>) -> Self {
        Self { list: list.into(), transform: Transform::identity(), opacity: 1.0, remoteness: 0.0, piece: None }
    }

    /// An actor under `transform`, with its ink boiling. `now` is its art if that is not its art at rest.
    pub fn of_actor(moment: &Moment, actor: &Actor, now: Option<&Art>, transform: Transform, finish: Finish) -> Self {
        let art = now.unwrap_or(&actor.art);
        let finish = crate::scenery::light::lit(moment, actor, transform, finish);
        // A shadow that moved by a hair would have the piece drawn again.
        let finish = Finish { boil: moment.boil(art), shadow: (finish.shadow * 2.0).round() / 2.0, ..finish };
        let list = crate::cast::show(moment, actor, transform, finish)
            .unwrap_or_else(|| art.shown(finish, actor.presence.piece.range));
        let list = crate::materias::piece::baked(moment, actor, list);
        let list = if now.is_none() && actor.puppet.is_none() && finish.written >= 1.0 && finish.drawn >= 1.0 {
            let stop = actor.legs.iter().map(|leg| actor.transform(leg.to)).find(|stop| *stop == transform);
            list.kept_at(stop.unwrap_or_else(|| actor.transform(actor.home)))
        } else {
            list.into()
        };
        Self { transform, remoteness: actor.remoteness(), piece: Some(actor.presence.piece.id), ..Self::new(list) }
    }

    /// Out of focus by `amount`, from 0 to 1, but for its text.
    pub fn defocused(self, moment: &Moment, amount: f32) -> Self {
        self.softened(moment, amount, true)
    }

    pub fn defocused_with_text(self, moment: &Moment, amount: f32) -> Self {
        self.softened(moment, amount, false)
    }

    fn softened(self, moment: &Moment, amount: f32, spares_text: bool) -> Self {
        let (amount, haze) = (amount.clamp(0.0, 1.0), moment.layout.page.ground);
        let Some(bounds) = self.list.bounds().filter(|_| amount > 0.0) else { return self };
        let stepped = (amount * FOCUS_STEPS).ceil() / FOCUS_STEPS;
        let list = Defocus { amount: stepped, haze, spares_text }.apply(&self.list, &moment.film.values);
        let (middle, scale) = (Area::from(bounds).center(), 1.0 + SWELLING * amount);
        let swollen = self.transform.pre_translate(middle.x, middle.y).pre_scale(scale, scale);
        // A set that swelled would part from its neighbours.
        let transform = if self.piece.is_some() { swollen.pre_translate(-middle.x, -middle.y) } else { self.transform };
        Self { list, transform, ..self }
    }
}
