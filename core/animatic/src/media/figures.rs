//! Photo puppets and props: one piece of paper that stands on its feet.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;
use retablo_canvas::{Image, Sampling, Transform};
use retablo_media::Silhouette;
use retablo_mesa::ir::{Figure, Piece, Side, SpeechKind};
use retablo_mesa::text::normalize;

use super::mount::{self, Edge, Mount};
use super::{placeholders, store};
use crate::compose::Actor;
use crate::film::Film;
use crate::geometry::area;
use crate::material::{Art, Dice};
use crate::moment::Moment;

const HEIGHT: f32 = 380.0;
const WIDEST: f32 = 760.0;
/// A puppet is moved by hand, this many times a second.
const TREMBLES: f64 = 8.0;

pub struct Cutting<'a> {
    figure: &'a Figure,
    /// `None` if its file cannot be shown.
    picture: Option<(Image, Option<Arc<Silhouette>>)>,
    is_prop: bool,
}

impl<'a> Cutting<'a> {
    pub fn of(piece: &Piece, figure: &'a Figure, film: &Film) -> Option<Self> {
        if let Some(prop) = film.media.prop(piece) {
            let picture = prop.run(piece, figure, film.take).ok().map(|sprite| (sprite.image, sprite.silhouette));
            return Some(Self { figure, picture, is_prop: true });
        }
        let file = film.media.file(piece)?.ok();
        let picture = file.and_then(|file| Some((store::image(&file).ok()?, store::silhouette(&file))));
        Some(Self { figure, picture, is_prop: false })
    }

    pub fn draw(&self, art: &mut Art, pose: Transform) {
        let Some((image, silhouette)) = &self.picture else { return placeholders::figure(art, &self.figure.name) };
        let mount = match self.is_prop {
            true => Mount { edge: Edge::Die, sampling: Sampling::Crisp, ..Mount::of(&[]) },
            false => Mount::of(self.figure.drawing.as_ref().and_then(|drawing| drawing.edge).as_slice()),
        };
        let extent = silhouette.as_ref().map(|figure| Vec2::from(figure.extent[1]) - Vec2::from(figure.extent[0]));
        let shape = extent.unwrap_or(mount::shape(image.size()));
        let size = shape * (HEIGHT / shape.y).min(WIDEST / shape.x);
        let pose = if self.is_mirrored() { pose.pre_scale(-1.0, 1.0) } else { pose };
        art.with(pose, |art| match silhouette {
            Some(figure) => mount.cut_out(art, image, figure, size.y),
            None => {
                let edge = if self.is_prop { Edge::Scissors } else { mount.edge };
                Mount { edge, ..mount }.print(art, image, area(-size.x / 2.0, -size.y, size.x, size.y));
            }
        });
    }

    /// A photograph trembles and faces the middle of the sheet. Whatever speaks bobs with its words.
    pub fn pose(&self, moment: &Moment, actor: &Actor) -> Option<Transform> {
        let voice = self.voice(moment);
        if self.picture.is_none() || (self.is_prop && voice == 0.0) {
            return None;
        }
        let step = (moment.at * TREMBLES) as u64 % 6;
        let mut dice = Dice::of(&format!("{}#{step}", actor.presence.piece.identity), moment.take);
        let tremor = if self.is_prop { 0.0 } else { 0.55 };
        let tilt = Transform::from_rotate(dice.jitter(tremor) + dice.jitter(2.2) * voice);
        let pose = tilt.pre_scale(1.0 - 0.015 * voice, 1.0 + 0.035 * voice);
        let off_centre = actor.home.center.x - moment.layout.page.sheet.center().x;
        let looks_away = match self.figure.drawing.as_ref().and_then(|drawing| drawing.faces) {
            Some(Side::Left) => off_centre < -60.0,
            Some(Side::Right) => off_centre > 60.0,
            _ => false,
        };
        Some(if looks_away && !self.is_mirrored() { pose.pre_scale(-1.0, 1.0) } else { pose })
    }

    fn is_mirrored(&self) -> bool {
        self.figure.arguments.iter().any(|(name, value)| {
            name.as_deref().is_some_and(|name| normalize(name) == "espejo")
                && matches!(normalize(value).as_str(), "true" | "1" | "si")
        })
    }

    /// From 0 between its words to 1 in the middle of a syllable.
    fn voice(&self, moment: &Moment) -> f32 {
        let is_own = |speaker: Option<usize>| speaker.is_some() && speaker == self.figure.member;
        let said =
            moment.beat.subtitles.iter().filter(|said| is_own(said.speaker) && said.kind != SpeechKind::OffScreen);
        let word = said.flat_map(|said| &said.words).find(|word| (word.span.start..word.span.end).contains(&moment.at));
        word.map_or(0.0, |word| {
            let syllables = (word.span.length() as f32 * 5.0).round().max(1.0);
            (word.span.progress(moment.at) as f32 * PI * syllables).sin().abs()
        })
    }
}
