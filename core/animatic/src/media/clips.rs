//! `clip:` and `clip de fondo:` (§5.6, §15.8).

use glam::{Vec2, vec2};
use retablo_base::Size;
use retablo_canvas::{Color, Image, Sampling, digest};
use retablo_media::video::{FPS, Reel};
use retablo_media::{Footage, Version};
use retablo_mesa::ir::Video;

use super::mount::{self, Edge, Mount};
use super::store;
use super::waiting::wait;
use crate::geometry::Area;
use crate::material::Art;
use crate::page::Page;

/// The longer side of a frame at its largest. Halved, it fills a film of 1280×720 exactly.
const LARGEST: u32 = 2560;
/// Below this no other decoder is started, as one would be at each step of a piece that grows.
const SMALLEST: u32 = 600;

/// The composer scales it from there.
const ROOM: Vec2 = vec2(700.0, 500.0);

/// A clip whose file plays.
pub struct Clip<'a> {
    pub video: &'a Video,
    pub file: Version,
    pub footage: Footage,
}

impl Clip<'_> {
    /// `seconds` after it starts.
    pub fn draw(&self, art: &mut Art, page: &Page, accent: Color, seconds: f64) {
        let (image, sheet) = (self.image(self.frame_at(seconds)), page.sheet);
        if self.video.background {
            let shape = mount::shape(self.footage.size);
            let size = shape * (sheet.size() / shape).max_element();
            art.image(sheet.path(), &image, Area::around(sheet.center(), size.x, size.y), Sampling::Smooth);
            return art.crop(sheet);
        }
        // Reality is not developed: unless its line asks, it meets no scissors.
        let view = mount::view(self.footage.size, ROOM);
        let plain = Mount::of(&[&["canto limpio"], &self.video.modifiers[..]].concat());
        match plain.edge {
            Edge::Clean if self.is_cut_out() => art.cutout(&image, view, Sampling::Smooth, plain.lift),
            Edge::Clean if !self.video.modifiers.contains(&"canto limpio") => {
                art.paper(view.grown(9.0, 9.0).path(), mount::white(), plain.lift);
                art.image(view.path(), &image, view, Sampling::Smooth);
            }
            _ => plain.print(art, &image, view),
        }
        let fastening = plain.fastening.or((!self.is_cut_out()).then_some("con celo"));
        Mount { fastening, ..plain }.fasten(art, None, accent);
    }

    /// Counted from the start of its file. The last of its range is held.
    pub fn frame_at(&self, seconds: f64) -> u64 {
        let frames = |seconds: f64| (seconds * FPS as f64 + 1e-3) as u64;
        let last =
            self.video.seconds.map_or(u64::MAX, |length| ((length * FPS as f64 - 1e-3).ceil() as u64).max(1) - 1);
        let played = frames(seconds).min(last);
        frames(self.video.range.map_or(0.0, |(from, _)| from)).saturating_add(played - played % self.hold())
    }

    fn is_cut_out(&self) -> bool {
        self.video.modifiers.contains(&"sin fondo")
    }

    /// For how many frames each picture stays.
    fn hold(&self) -> u64 {
        let held = |modifier: &&str| match *modifier {
            "en uno" | "a 24" => Some(1),
            "en dos" => Some(2),
            "en tres" => Some(3),
            "en cuatro" => Some(4),
            _ => None,
        };
        let usual = if self.is_cut_out() && !self.video.background { 2 } else { 1 };
        self.video.modifiers.iter().rev().find_map(held).unwrap_or(usual)
    }

    fn image(&self, frame: u64) -> Image {
        let (file, footage) = (self.file.clone(), self.footage);
        let longer = |size: Size| size.width.max(size.height);
        let largest = (mount::shape(footage.size) * longer(footage.size).min(LARGEST) as f32).round().max(Vec2::ONE);
        let largest = Size { width: largest.x as u32, height: largest.y as u32 };
        Image::deferred(largest, digest((&file, frame)), move |wanted| {
            let halves = std::iter::successors(Some(largest), |size| {
                Some(Size { width: size.width.div_ceil(2), height: size.height.div_ceil(2) })
            });
            let size =
                halves.take_while(|&size| longer(size) >= longer(wanted).max(SMALLEST)).last().unwrap_or(largest);
            let picture = wait(|cancel| Reel { file: file.clone(), footage, size }.frame(frame, cancel));
            picture.map_or_else(|| store::spoilt(wanted), |picture| Image::from_picture(&picture).halved_to(wanted))
        })
    }
}
