//! What the database knows of a film's files, taken out of it so that drawing needs no handle.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Db, MediaDepth, ReadError};
use retablo_media::{Fault, Version};
use retablo_mesa::ir::{Drawing, Piece, PieceKind};
use retablo_mesa::timeline::Timeline;

use super::props::{self, Prop};
use crate::page::typography::Text;

#[derive(Default)]
pub struct Library {
    files: HashMap<PathBuf, Result<Version, Fault>>,
    props: HashMap<PathBuf, Arc<Prop>>,
    /// The texts of `PARTITURA`.
    pub scores: HashMap<String, Arc<Text>>,
}

impl Library {
    pub fn gather(db: &dyn Db, timeline: &Timeline) -> Self {
        let mut library = Self::default();
        for piece in &timeline.script.pieces {
            if let Some(path) = file_of(piece) {
                let stamp = match db.media(path, MediaDepth::Stamp).facts(db) {
                    Ok(facts) => Ok(facts.stamp),
                    Err(ReadError::Pending | ReadError::Missing) => continue,
                    Err(error) => Err(Fault::Unreadable(error.describe(db.locale()))),
                };
                library.files.insert(path.to_owned(), stamp.map(|stamp| Version { path: path.to_owned(), stamp }));
            } else if let Some(path) = drawing_of(piece).and_then(|drawing| drawing.prop.as_ref()) {
                library.props.insert(path.clone(), props::compile(db, db.file(path)));
            }
        }
        for path in super::sets::mounted(&timeline.script) {
            library.props.entry(path.clone()).or_insert_with(|| props::compile(db, db.file(path)));
        }
        library
    }

    pub(super) fn prop_at(&self, path: &Path) -> Option<&Arc<Prop>> {
        self.props.get(path)
    }

    /// Changes whenever the file behind a piece does.
    pub fn version(&self, piece: &Piece) -> u128 {
        let file = self.file(piece).and_then(Result::ok);
        retablo_canvas::digest((file, self.prop(piece).map(|prop| prop.digest)))
    }

    /// `None` if it names no file, or a missing one, which the pliego's own checks tell.
    pub(super) fn file(&self, piece: &Piece) -> Option<Result<Version, Fault>> {
        self.files.get(file_of(piece)?).cloned()
    }

    pub(super) fn prop(&self, piece: &Piece) -> Option<&Arc<Prop>> {
        self.props.get(drawing_of(piece)?.prop.as_ref()?)
    }
}

pub(super) fn file_of(piece: &Piece) -> Option<&Path> {
    match &piece.kind {
        PieceKind::Photo(photo) => photo.path.as_deref(),
        PieceKind::Video(video) => video.path.as_deref(),
        _ => drawing_of(piece)?.photo.as_deref(),
    }
}

pub(super) fn drawing_of(piece: &Piece) -> Option<&Drawing> {
    if let PieceKind::Figure(figure) = &piece.kind { figure.drawing.as_ref() } else { None }
}
