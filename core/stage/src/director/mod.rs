//! Where the camera is at each moment.
//!
//! The whole run is known before the first frame, so each shot is framed from all that happens in it:
//! the camera makes room for a jump before it starts, and never lags behind a traveller.

mod angle;
mod framing;
mod subject;
mod track;

use glam::Vec2;
use retablo_base::View;
use retablo_motion::sim::{self, Character, Floor, Simulation, Snapshot};

use self::framing::Framing;
use self::subject::Subject;
use self::track::Track;
use crate::camera::{self, Camera};
use crate::figure;
use crate::ground::Ground;

/// The run is sampled this often, in seconds, unless that would take more than [`MOST_POSES`].
const STEP: f64 = 0.04;
const MOST_POSES: f64 = 4000.0;
/// The seconds that one floor takes to turn into the next.
const FLOOR_CHANGE: f64 = 0.25;
/// The shape of picture for which a shot is held still or tracked. It is the same at every size, so that a view is too.
const SHAPE: Vec2 = Vec2::new(4.0, 3.0);

pub struct Director {
    shots: Vec<Shot>,
    /// The side from which a body that plays alone is seen.
    solo: Option<View>,
    /// Each floor and when it is laid. The first is there from the start.
    floors: Vec<(f64, Option<Floor>)>,
    tile: f32,
}

/// The time from one `camera` line to the next.
struct Shot {
    start: f64,
    framing: Framing,
}

impl Director {
    /// Each shot is taken from the side that shows it best.
    pub fn new(simulation: &Simulation) -> Self {
        let (length, cast) = (simulation.length(), simulation.at(0.0).characters);
        let steps = (length / STEP).min(MOST_POSES / cast.len().max(1) as f64).ceil().max(1.0);
        let samples: Vec<Snapshot> =
            (0..=steps as usize).map(|step| simulation.at(length * step as f64 / steps)).collect();
        let wide = angle::wide(&samples);
        let shot = |samples: &[Snapshot]| Shot::new(samples, angle::of_shot(samples, wide));
        let shots = samples.chunk_by(|a, b| a.camera == b.camera).map(shot).collect();
        let tallest = cast.iter().map(figure::stature).reduce(f32::max).unwrap_or(1.0);
        let solo = (cast.len() == 1).then_some(wide);
        Self { shots, solo, floors: floors(&samples), tile: 0.36 * tallest.powf(0.8) }
    }

    pub fn view(&self, time: f64) -> View {
        self.framing(time).view()
    }

    /// With a `view`, it keeps to the shot's subject and path, from that side.
    pub fn camera(&self, time: f64, view: Option<View>, size: Vec2) -> Camera {
        let framing = self.framing(time);
        view.map_or_else(|| framing.camera(time, size), |view| framing.orbit(view, time, size))
    }

    /// A body that plays alone is seen from one side throughout, so that its turns show.
    pub fn portrait(&self, character: &Character, view: Option<View>, size: Vec2) -> Camera {
        let view = view.map(|view| camera::within_reach(view, 0.0)).or(self.solo);
        let view = view.unwrap_or_else(|| angle::portrait(character));
        let camera = Framing::snug(&Subject::portrait(character), view).camera(0.0, size);
        Camera { focal: camera.focal * view.zoom, ..camera }
    }

    fn framing(&self, time: f64) -> &Framing {
        &self.shots[self.shots.partition_point(|shot| shot.start <= time).max(1) - 1].framing
    }

    pub fn ground(&self, time: f64, cast: &[Character], camera: &Camera) -> Ground {
        let index = self.floors.partition_point(|(since, _)| *since <= time).max(1) - 1;
        let (since, floor) = self.floors[index];
        let change = if index == 0 { 1.0 } else { ((time - since) / FLOOR_CHANGE).min(1.0) as f32 };
        // Behind the subject, it runs on for a few times the picture's height, which keeps the horizon near the middle.
        let behind = (2.3 * camera.size.y / camera.focal).min(0.75) * camera.distance;
        let depths = cast.iter().map(|character| camera.depth(character.centre_of_mass) + 0.3 * behind);
        let depth = depths.fold(camera.distance + behind, f32::max).max(Ground::depth_to_show(camera));
        Ground { floors: [self.floors[index.max(1) - 1].1, floor], change, tile: self.tile, depth }
    }
}

impl Shot {
    fn new(samples: &[Snapshot], view: View) -> Self {
        let subject = Subject::new(samples);
        // The camera stays still if its subject is then at least this share of the size it would be if tracked.
        let stillness = match samples[0].camera {
            sim::Camera::Wide => 0.85,
            sim::Camera::CloseOn(_) | sim::Camera::Follows(_) => 0.9,
        };
        let [still, tracking] =
            [Track::still, Track::following].map(|track| Framing::new(track(&subject), &subject, view));
        let framing = if still.scale(SHAPE) >= stillness * tracking.scale(SHAPE) { still } else { tracking };
        Self { start: samples[0].camera_since, framing }
    }
}

/// A cast shares one ground. In a scene it is the floor last named, so that it does not flicker as they take turns.
fn floors(samples: &[Snapshot]) -> Vec<(f64, Option<Floor>)> {
    let named = |sample: &Snapshot| sample.characters.iter().find_map(|character| character.floor);
    let mut floors: Vec<_> = samples.iter().map(|sample| (sample.time, named(sample))).collect();
    if samples[0].characters.len() > 1 && floors.iter().any(|(_, floor)| floor.is_some()) {
        floors.retain(|(_, floor)| floor.is_some());
    }
    floors.dedup_by_key(|(_, floor)| *floor);
    floors
}
