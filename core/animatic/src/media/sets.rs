//! Props that stand in a set.

use retablo_canvas::Image;
use retablo_mesa::ir::{Layer, Script};

use crate::film::Film;

/// What the prop of a `FONDO` or `DELANTE` draws from `seed`, if it is one and it runs.
pub fn set_prop(film: &Film, layer: &Layer, seed: u32) -> Option<Image> {
    let prop = film.media.prop_at(layer.drawing.as_ref()?.prop.as_ref()?)?;
    prop.run_from(seed, &layer.arguments).ok().map(|sprite| sprite.image)
}

/// Changes whenever that prop does.
pub fn set_version(film: &Film, layer: &Layer) -> Option<u128> {
    Some(film.media.prop_at(layer.drawing.as_ref()?.prop.as_ref()?)?.digest)
}

/// The file of each prop that a beat mounts.
pub(super) fn mounted(script: &Script) -> impl Iterator<Item = &std::path::PathBuf> {
    let layers = script.beats.iter().flat_map(|beat| beat.look.backdrop.iter().chain(&beat.look.proscenium));
    layers.filter_map(|layer| layer.value.drawing.as_ref()?.prop.as_ref())
}
