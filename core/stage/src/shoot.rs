//! Takes the frames of a simulation.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use retablo_base::{FrameRequest, Lens, TextRange, View};
use retablo_canvas::DisplayList;
use retablo_motion::sim::{Character, Simulation, Snapshot};

use crate::camera::Camera;
use crate::color::Rgb;
use crate::director::Director;
use crate::frame::Frame;
use crate::raster::Ghost;
use crate::solid::{Model, Solid};
use crate::{balance, bubble, figure, props};

/// How many seconds from the frame each pair of ghosts is, and their opacity, from the faintest.
const GHOSTS: [(f64, f32); 3] = [(0.3, 0.3), (0.2, 0.5), (0.1, 0.8)];
/// Neither is the colour of a side.
const BEFORE: Rgb = Rgb::hex(0xb43fd6);
const AFTER: Rgb = Rgb::hex(0x00a58c);

pub struct Shoot {
    simulation: Arc<Simulation>,
    /// Planned for the first frame, since a run that is only checked needs none.
    director: OnceLock<Director>,
}

impl Shoot {
    pub fn new(simulation: Arc<Simulation>) -> Self {
        Self { simulation, director: OnceLock::new() }
    }

    pub fn compose(&self, lens: Lens, FrameRequest { at, size }: FrameRequest) -> Frame {
        let (director, snapshot) = (self.director(), self.simulation.at(at));
        let size = Vec2::new(size.width.max(1) as f32, size.height.max(1) as f32);
        let sitter = lens.portrait_of.filter(|&index| index < snapshot.characters.len());
        let cast = shown(&snapshot, sitter);
        let camera = match sitter {
            Some(_) => director.portrait(&cast[0], lens.view, size),
            None => director.camera(snapshot.time, lens.view, size),
        };
        let places = sitter.map_or(0..cast.len(), |index| index..index + 1);
        let balance = lens.balance.then(|| balance::overlay(&self.simulation, &snapshot, places, &camera));
        let playing = |index| self.playing(index, snapshot.time);
        Frame {
            camera,
            ground: (!lens.transparent).then(|| director.ground(snapshot.time, cast, &camera)),
            ghosts: if lens.onion_skin { self.ghosts(&snapshot, sitter, &camera) } else { Vec::new() },
            solids: solids(cast, snapshot.time, &camera),
            balance: balance.unwrap_or_default(),
            speech: if sitter.is_some() { DisplayList::new() } else { bubble::speech(&snapshot, &camera, playing) },
        }
    }

    /// The view that gives the same frame as the work's own camera, at any size.
    pub fn view_at(&self, at: f64) -> View {
        self.director().view(at.max(0.0).min(self.simulation.length()))
    }

    fn director(&self) -> &Director {
        self.director.get_or_init(|| Director::new(&self.simulation))
    }

    fn ghosts(&self, now: &Snapshot, sitter: Option<usize>, camera: &Camera) -> Vec<Ghost> {
        let moments = GHOSTS
            .into_iter()
            .flat_map(|(gap, opacity)| [(now.time - gap, BEFORE, opacity), (now.time + gap, AFTER, opacity)])
            .filter(|(time, ..)| (0.0..=self.simulation.length()).contains(time));
        let ghost = |(time, tint, opacity)| {
            let then = self.simulation.at(time);
            let pairs = shown(&then, sitter).iter().zip(shown(now, sitter));
            let moved = pairs.filter(|(then, now)| then.skeleton != now.skeleton || then.things != now.things);
            Ghost { solids: solids(moved.map(|(then, _)| then), time, camera), tint, opacity }
        };
        moments.map(ghost).collect()
    }

    fn playing(&self, character: usize, time: f64) -> Option<TextRange> {
        let cues = self.simulation.cues();
        let begun = &cues[..cues.partition_point(|cue| cue.start <= time)];
        begun.iter().rfind(|cue| cue.character == Some(character) && time <= cue.end).map(|cue| cue.range)
    }
}

fn shown(snapshot: &Snapshot, sitter: Option<usize>) -> &[Character] {
    sitter.map_or(&snapshot.characters, |index| &snapshot.characters[index..=index])
}

fn solids<'a>(cast: impl IntoIterator<Item = &'a Character>, time: f64, camera: &Camera) -> Vec<Solid> {
    let mut model = Model::default();
    // Whoever stands right by the camera is left out, as a wall of a set would be.
    for character in cast.into_iter().filter(|character| camera.depth(character.centre_of_mass) > 0.4 * camera.distance)
    {
        figure::add(&mut model, character, time, camera.axes.z_axis);
        props::add(&mut model, character);
    }
    model.solids
}
