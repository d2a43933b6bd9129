//! `foto:`, `recorte:`, `prensada:` and `pica:`.

use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_canvas::{Font, Image, Path, Sampling, StrokeDash, TextStyle};
use retablo_media::{Silhouette, Version};
use retablo_mesa::ir::Photo;
use retablo_mesa::text::file_name;

use super::mount::{self, Mount};
use super::{placeholders, store};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Writing, disc, outline};
use crate::pieces::Brief;

/// Between the jabs of an awl.
const PITCH: f32 = 9.0;

pub fn draw(art: &mut Art, brief: &Brief, photo: &Photo, file: Option<&Version>) {
    let mount = Mount::of(&photo.modifiers);
    let shown = file.and_then(|file| Some((file, store::image(file).ok()?)));
    let is_cut_out = photo.kind == "recorte" || photo.modifiers.contains(&"sin fondo");
    let mut top = None;
    match shown {
        _ if photo.kind == "pica" => pricked(art, brief, photo, shown.and_then(|(file, _)| store::silhouette(file))),
        None => placeholders::photo(art, mount, photo, is_cut_out),
        Some((_, image)) if photo.kind == "prensada" => pressed(art, brief, mount, &image, &photo.key),
        Some((file, image)) => match is_cut_out.then(|| store::silhouette(file)).flatten() {
            Some(figure) => top = cut_out(art, brief, mount, &image, &figure),
            None => mount.print(art, &image, mount::view(image.size(), brief.room)),
        },
    }
    mount.fasten(art, top, brief.accent());
}

/// Returns the figure's highest point.
fn cut_out(art: &mut Art, brief: &Brief, mount: Mount, image: &Image, figure: &Silhouette) -> Option<Vec2> {
    let [low, high] = figure.extent.map(Vec2::from);
    let height = mount::fitted(high - low, brief.room).y;
    mount.cut_out(art, image, figure, height);
    let [x, y] = *figure.outlines.first()?.iter().min_by(|one, other| one[1].total_cmp(&other[1]))?;
    Some((vec2(x, y) - vec2(low.x.midpoint(high.x), high.y)) * height / (high.y - low.y))
}

/// Flat on a herbarium's leaf, under two strips, with its name below.
fn pressed(art: &mut Art, brief: &Brief, mount: Mount, image: &Image, key: &str) {
    let view = mount::view(image.size(), brief.room - vec2(50.0, 100.0));
    let leaf = Area { height: view.height + 40.0, ..view }.grown(24.0_f32.max(110.0 - view.width / 2.0), 24.0);
    mount.backing(art, leaf, named("crema").mix(CANON.kraft, 0.25));
    art.cutout(image, view, Sampling::Smooth, 0.2);
    for (down, degrees) in [(0.58, -9.0), (0.84, 7.0)] {
        let edge = art.dice.strip(Area::around(Vec2::ZERO, (view.width * 0.3).min(96.0), 13.0));
        art.with(placed(view.at(0.5, down), degrees), |art| art.ink(edge, CANON.leaf.with_alpha(0.7)));
    }
    let name = file_name(key).rsplit_once('.').map_or(file_name(key), |(stem, _)| stem);
    art.label(
        name,
        Font::Hand,
        40.0,
        area(leaf.x + 14.0, view.bottom() + 8.0, leaf.width - 28.0, 46.0),
        CANON.soft_ink,
    );
}

/// Holes along the outline of its picture's figure, or else of its name.
fn pricked(art: &mut Art, brief: &Brief, photo: &Photo, figure: Option<Arc<Silhouette>>) {
    let line = match figure {
        Some(figure) => {
            let [low, high] = figure.extent.map(Vec2::from);
            let scale = mount::fitted(high - low, brief.room - 70.0).y / (high.y - low.y);
            let island = |points: &Vec<[f32; 2]>| outline(points.iter().map(|&at| Vec2::from(at) * scale));
            figure.outlines.iter().filter_map(island).collect()
        }
        None => {
            let (name, room) = (file_name(&photo.key).to_uppercase(), brief.room.max(Vec2::splat(300.0)) - 70.0);
            let writing = Writing::fit(&name, TextStyle::new(Font::Typewriter), 230.0, room.x, room.y);
            Vec::from_iter(writing.block.path(0.0, 0.0))
        }
    };
    let bounds = line.iter().map(|path| Area::from(path.bounds())).reduce(Area::union);
    art.card(
        bounds.unwrap_or(area(0.0, 0.0, 200.0, 120.0)).grown(34.0, 34.0),
        brief.color.unwrap_or(CANON.kraft.lighter(0.4)),
        1.0,
    );
    let mut holes: Vec<Vec2> = Vec::new();
    for point in line.iter().flat_map(jabs).take(6000) {
        if holes.iter().rev().take(160).all(|hole| hole.distance(point) > PITCH * 0.6) {
            holes.push(point);
        }
    }
    for hole in holes {
        let (at, radius) = (hole + art.dice.nudge(0.6), art.dice.between(2.0, 2.7));
        art.glow(disc(at + 0.9, radius + 0.6), CANON.leaf.with_alpha(0.7));
        art.ink(disc(at, radius), CANON.ink);
    }
}

fn jabs(path: &Path) -> Vec<Vec2> {
    let dashed = StrokeDash::new(vec![0.1, PITCH], 0.0).and_then(|dash| path.dash(&dash, 1.0));
    dashed.iter().flat_map(|dashed| dashed.points()).map(|point| vec2(point.x, point.y)).collect()
}
