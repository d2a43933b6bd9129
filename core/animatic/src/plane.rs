//! One sheet under the camera. A shot is a stack of them.

use std::sync::Arc;

use retablo_canvas::{DisplayList, Transform};
use retablo_mesa::ir::PieceId;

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
}
