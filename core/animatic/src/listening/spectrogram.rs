//! A track's last seconds in inks: the present at the right, and the low notes below.

use std::sync::Arc;

use retablo_base::Size;
use retablo_canvas::{BlendMode, Color, DisplayList, Group, Image, Item, ItemKind, Texture, Transform};
use retablo_mesa::ir::PieceKind;
use retablo_sound::curves::{BANDS, SAMPLES_A_SECOND, Sample};

use super::hearing;
use super::orders::{Listener, Orders};
use crate::canon::{CANON, named};
use crate::compose::Actor;
use crate::geometry::Area;
use crate::material::{Art, Dice};
use crate::moment::Moment;
use crate::plane::Plane;

/// The samples in view.
const COLUMNS: usize = 250;

/// The decibels between the darkest ink and the lightest.
const DEPTH: f32 = 50.0;

/// The level of a band that takes the last ink. The mix brings a voice's peaks to about this.
const LOUDEST: f32 = 0.16;

/// `> espectrograma de`: a sheet across the stage, behind the pieces.
pub fn landscape(moment: &Moment) -> Option<Plane> {
    let listener = Orders::now(moment)?.landscape.filter(|listener| listener.is_heard)?;
    let (page, mut list) = (&moment.layout.page, DisplayList::new());
    let (window, mut mount) = (page.stage().grown(-10.0, -10.0), Art::new(Dice::of("espectrograma", moment.take)));
    mount.card(page.stage(), CANON.leaf, 0.6);
    list.set_source(Some(listener.range));
    mount.show(page.finish(), &mut list);
    let inks = [CANON.leaf, named("celeste").lighter(0.3), named("azul").lighter(0.2), CANON.red, CANON.yellow];
    list.fill(window.path(), texture(moment, &listener, window, inks));
    Some(Plane { opacity: listener.hold.at(moment.at) as f32, ..Plane::new(list) })
}

/// `X es el espectrograma de`: the piece keeps its outline and its words, and the sound runs through it.
pub fn piece(moment: &Moment, actor: &Actor, drawn: Arc<DisplayList>) -> Arc<DisplayList> {
    let orders = Orders::of(moment.film);
    let all = orders.at(moment.index, moment.at).map_or(&[][..], |state| &state.spectrograms);
    let own = all.iter().find(|(piece, listener)| *piece == actor.presence.piece.id && listener.is_heard);
    let Some(((_, listener), bounds)) = own.zip(drawn.bounds().map(Area::from)) else { return drawn };
    let inks = [CANON.night, named("azul"), named("morado").mix(CANON.red, 0.4), CANON.red, CANON.yellow];
    let (mut sound, mut filled, mut list) = (DisplayList::new(), DisplayList::new(), DisplayList::new());
    sound.fill(bounds.path(), texture(moment, listener, bounds, inks));
    filled.group(Group::new(drawn.clone()));
    let hold = listener.hold.at(moment.at) as f32;
    filled.group(Group::new(sound).blend(BlendMode::SourceAtop).opacity(0.92 * hold));
    // Where its letters are all that there is of it, they are what the sound fills.
    if actor.art.is_paper() && !matches!(actor.presence.piece.kind, PieceKind::Letters { .. }) {
        filled.group(Group::new(lettering(&drawn)).opacity(hold));
    }
    // The clip draws it apart, so that the blend sees nothing but the piece.
    list.group(Group::new(filled).clip(bounds.path()));
    list.into()
}

/// `inks` go from silence to the loudest.
fn texture(moment: &Moment, listener: &Listener, area: Area, inks: [Color; 5]) -> Texture {
    let samples =
        hearing::curves(moment, &listener.track, moment.at - (COLUMNS - 1) as f64 / SAMPLES_A_SECOND, COLUMNS);
    let ink = |sample: &Sample, band: usize| {
        // High bands are weak in most sounds, and are raised by 1.5 dB an octave.
        let decibels = 10.0 * (sample.bands[band] * (sample.level / LOUDEST).powi(2)).log10() + band as f32 * 0.375;
        let place = (1.0 + decibels / DEPTH).clamp(0.0, 0.999) * (inks.len() - 1) as f32;
        inks[place as usize].mix(inks[place as usize + 1], place.fract())
    };
    let size = Size { width: COLUMNS as u32, height: BANDS as u32 };
    let image = Image::from_fn(size, |x, y| ink(&samples[x as usize], BANDS - 1 - y as usize));
    let (across, down) = (area.width / COLUMNS as f32, area.height / BANDS as f32);
    Texture::new(image, Transform::from_row(across, 0.0, 0.0, down, area.x, area.y))
}

/// Only its text, in a light ink.
fn lettering(list: &DisplayList) -> DisplayList {
    let mut text = DisplayList::new();
    for item in list.items() {
        let kind = match &item.kind {
            ItemKind::Group(group) => ItemKind::Group(Group { list: lettering(&group.list).into(), ..group.clone() }),
            ItemKind::Fill(path, _) if item.is_lettering => ItemKind::Fill(path.clone(), CANON.leaf.into()),
            _ => continue,
        };
        text.add(Item { kind, ..*item });
    }
    text
}
