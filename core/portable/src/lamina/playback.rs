//! The reveal (§17.5) and the boil (§17.4).

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use retablo_base::{
    Cancel, Cancelled, CueKind, Diagnostic, FrameRequest, Locale, Picture, Run, RunError, RunOptions, Size, Summary,
    Timing, Work, say,
};
use retablo_canvas::{Color, Surface, Transform};

use super::atlas::{self, Kind};
use super::envelope::Envelope;
use super::manifest::{BOIL_FPS, Boil, LEAD, Manifest, Pose, SLOPE};
use crate::findings::Findings;

/// How long the boil is shown after the drawing, unless more is asked for.
const REST_SECONDS: f64 = 3.0;

/// A lámina with no errors.
pub struct Drawing {
    pub envelope: Envelope,
    pub manifest: Manifest,
    pub locale: Locale,
}

struct Playing {
    drawing: Arc<Drawing>,
    /// Each layer's, by pose.
    inks: Vec<Vec<Arc<Ink>>>,
    length: f64,
}

/// A layer in a pose, by rows. Most of an atlas is empty, so only its ink is kept.
struct Ink(Vec<Row>);

#[derive(Default)]
struct Row {
    spans: Vec<Range<u16>>,
    /// One for each pixel of the spans.
    texels: Vec<Texel>,
}

struct Texel {
    premultiplied: [u8; 4],
    /// `None` if it is there from the start.
    instant: Option<u16>,
}

impl Work for Drawing {
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        if !options.inputs.is_empty() {
            return Err(RunError::Usage(say!(self.locale, "una lámina no tiene parámetros", "a lámina has no inputs")));
        }
        let (mut inks, mut loaded) = (Vec::new(), HashMap::new());
        for layer in &self.manifest.layers {
            let mut poses = Vec::new();
            for pose in layer.poses.iter().take(if layer.boils { usize::MAX } else { 1 }) {
                cancel.check()?;
                if !loaded.contains_key(pose) {
                    loaded.insert(pose, Arc::new(self.ink(pose).ok_or_else(|| self.has_changed())?));
                }
                poses.push(loaded[pose].clone());
            }
            inks.push(poses);
        }
        // A sample is rounded to the nanosecond, and a moment just past its end would go round to the start.
        let asked = options.sample.unwrap_or_default().as_secs_f64() + 1e-6;
        let length = asked.max(self.manifest.duration + REST_SECONDS);
        Ok(Arc::new(Playing { drawing: self.clone(), inks, length }))
    }

    fn memory_bound(&self, _: &RunOptions) -> u64 {
        self.manifest.memory()
    }
}

impl Drawing {
    fn ink(&self, pose: &Pose) -> Option<Ink> {
        let size = self.manifest.size;
        let load = |path, kind| atlas::load(&self.envelope, path, kind, size, &mut Findings::new(self.locale)).ok()?;
        let (color, time) = (load(&pose.color, Kind::Color)?, load(&pose.time, Kind::Time)?);
        let width = size.width as usize;
        let rows = color.as_chunks().0.chunks(width).zip(time.as_chunks().0.chunks(width));
        Some(Ink(rows.map(|(colors, times)| Row::new(colors, times)).collect()))
    }

    fn has_changed(&self) -> RunError {
        RunError::Usage(say!(
            self.locale,
            "la lámina ha cambiado mientras se leía",
            "the lámina changed while it was read"
        ))
    }
}

impl Row {
    fn new(colors: &[[u8; 4]], times: &[[u8; 3]]) -> Self {
        let mut row = Self::default();
        for (x, (&premultiplied, &[red, green, blue])) in (0u16..).zip(colors.iter().zip(times)) {
            if u32::from_ne_bytes(premultiplied) == 0 {
                continue;
            }
            match row.spans.last_mut() {
                Some(span) if span.end == x => span.end += 1,
                _ => row.spans.push(x..x + 1),
            }
            row.texels.push(Texel { premultiplied, instant: (blue > 127).then_some(u16::from_be_bytes([red, green])) });
        }
        row.spans.shrink_to_fit();
        row.texels.shrink_to_fit();
        row
    }

    /// `front` is the progress times the lead.
    fn lay(&self, under: &mut [[f32; 3]], multiplies: bool, front: f64) {
        let columns = self.spans.iter().cloned().flatten();
        for (x, &Texel { premultiplied: [red, green, blue, alpha], instant }) in columns.zip(&self.texels) {
            let reveal =
                instant.map_or(1.0, |instant| ((front - f64::from(instant) / 65535.0) * SLOPE).clamp(0.0, 1.0));
            let share = reveal as f32 / 255.0;
            let kept = 1.0 - f32::from(alpha) * share;
            for (under, ink) in under[usize::from(x)].iter_mut().zip([red, green, blue]) {
                let ink = f32::from(ink) * share;
                *under = *under * kept + if multiplies { *under * ink } else { ink };
            }
        }
    }
}

impl Boil {
    fn pose(self, at: f64, duration: f64) -> usize {
        let boiling = if self.waits_for_rest { at - duration } else { at };
        if boiling < 0.0 { 0 } else { ((boiling * BOIL_FPS + self.offset).floor() % self.poses as f64) as usize }
    }

    /// The middle of the first spell of pose 0 with the drawing whole, which is what `vista.png` shows.
    fn poster(self, duration: f64) -> f64 {
        let step = if self.waits_for_rest { self.offset } else { duration * BOIL_FPS + self.offset };
        duration + (0.5 - step).rem_euclid(self.poses as f64) / BOIL_FPS
    }
}

impl Playing {
    /// At the lámina's own size.
    fn compose(&self, at: f64, cancel: &Cancel) -> Result<Surface, Cancelled> {
        let Manifest { size, duration, paper, boil, ref layers, .. } = self.drawing.manifest;
        let (front, pose) = ((at / duration).clamp(0.0, 1.0) * LEAD, boil.pose(at, duration));
        let mut surface = Surface::new(size, paper);
        let Color { red, green, blue, .. } = paper;
        let bare = [red, green, blue].map(|value| f32::from(value) / 255.0);
        let mut line = vec![bare; size.width as usize];
        for (y, pixels) in surface.pixels_mut().chunks_mut(size.width as usize).enumerate() {
            cancel.check()?;
            let rows = self.inks.iter().map(|poses| &poses[pose % poses.len()].0[y]);
            let spans =
                || rows.clone().flat_map(|row| &row.spans).map(|span| usize::from(span.start)..usize::from(span.end));
            for (row, layer) in rows.clone().zip(layers) {
                row.lay(&mut line, layer.multiplies, front);
            }
            for x in spans().flatten() {
                let ([red, green, blue], level) = (line[x], |value: f32| (value * 255.0 + 0.5) as u8);
                pixels[x] = [level(red), level(green), level(blue), 255];
            }
            spans().for_each(|span| line[span].fill(bare));
        }
        Ok(surface)
    }
}

impl Run for Playing {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn summary(&self) -> Summary {
        let (Manifest { size, duration, boil, .. }, length) = (&self.drawing.manifest, self.length);
        let poster = boil.poster(*duration).min(length);
        Summary::Timed(Timing {
            size: *size,
            duration: None,
            length,
            poster,
            cue_kind: CueKind::Pass,
            cues: Vec::new(),
        })
    }

    /// The time atlas must not be filtered, so it is the finished frame that is scaled.
    fn frame(&self, FrameRequest { at, size }: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        let whole = self.compose(at, cancel)?;
        if whole.size() == size {
            return Ok(whole.into_opaque_picture());
        }
        let sides = |size: Size| [size.width as f32, size.height as f32];
        let ([width, height], [room_across, room_down]) = (sides(whole.size()), sides(size));
        let zoom = (room_across / width).min(room_down / height);
        let (left, top) = ((room_across - width * zoom) / 2.0, (room_down - height * zoom) / 2.0);
        let mut fitted = Surface::new(size, self.drawing.manifest.paper);
        fitted.paste(&whole, Transform::from_row(zoom, 0.0, 0.0, zoom, left, top), 1.0);
        Ok(fitted.into_picture())
    }
}
