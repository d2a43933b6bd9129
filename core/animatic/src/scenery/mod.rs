//! The place: its paper, its sets, its light and the journey through it.

pub mod backdrop;
mod carriage;
mod changes;
mod flat;
mod ghost;
pub mod hour;
pub mod journey;
pub mod light;
mod posting;
mod sets;
pub mod theatre;
pub mod workshop;

use std::hash::Hash;

use retablo_base::TextRange;
use retablo_canvas::DisplayList;
use retablo_mesa::ir::Layer;

use self::backdrop::Backdrop;
use self::flat::{Flat, Weather};
use self::hour::Daytime;
use self::journey::Clock;
use self::sets::Ground;
use crate::compose::Actor;
use crate::film::Film;
use crate::geometry::Area;
use crate::moment::Moment;
use crate::page::Page;
use crate::pieces::remoteness;
use crate::plane::Plane;
use crate::play::motion;

/// The paper and the sets, from back to front.
pub fn behind(moment: &Moment) -> Vec<Plane> {
    let mut stack = Stack::new(moment);
    let mut sets = Set::all(moment, stack.clock);
    sets.sort_by(|one, other| other.depth().total_cmp(&one.depth()));
    let find = |key: &str| sets.iter().position(|set| set.is(key) && set.opacity >= 1.0);
    let (sky, room) = (find("cielo"), find("cuarto"));
    // A room's windows must give on to something.
    match sky.or(room) {
        Some(index) => stack.sky(&sets[index], sky.is_some()),
        None => stack.paper(),
    }
    let (far, near) = sets.split_at(room.or(sky).map_or(0, |index| index + 1));
    far.iter().for_each(|set| stack.set(set));
    ghost::draw(&mut stack);
    posting::giant(&mut stack, sets.get(far.len().wrapping_sub(1)).map_or(0.0, Set::far));
    near.iter().for_each(|set| stack.set(set));
    if let Some(nearest) = sets.last().filter(|_| !theatre::has_boards(moment)) {
        let is_built = |set: &Set| ["ciudad", "farola", "arcada"].iter().any(|key| set.is(key)) && set.far() < 0.5;
        let ground = match room {
            Some(index) => Ground::Boards(sets[index].far()),
            None if sets.iter().rfind(|set| !set.is("lluvia")).is_some_and(is_built) => Ground::Cobbles,
            None => Ground::Sand,
        };
        stack.add(0.0, nearest.range, nearest.opacity, |page, list| {
            let flat = Flat::new(moment, page, "suelo", 0.0, nearest.clock);
            sets::floor(&Flat { is_indoors: room.is_some(), weather: nearest.weather, ..flat }, ground, list);
        });
    }
    theatre::behind(&mut stack);
    carriage::parade(&mut stack, !sets.is_empty());
    posting::bills(&mut stack);
    stack.planes.extend(light::wash(moment));
    stack.planes
}

/// What stands between the pieces and the camera.
pub fn in_front(moment: &Moment) -> Vec<Plane> {
    let mut stack = Stack::new(moment);
    carriage::carts(&mut stack);
    let mounted = moment.look().proscenium.iter().map(|layer| Set::new(layer.value.clone(), layer.range, stack.clock));
    let mut sets: Vec<Set> = mounted.take(MOST_SETS).map(|set| Set { is_in_front: true, ..set }).collect();
    sets.sort_by(|one, other| other.far().total_cmp(&one.far()));
    sets.iter().for_each(|set| stack.set(set));
    theatre::in_front(&mut stack);
    stack.planes
}

/// All that the place of a beat takes from outside its scene.
pub fn inherited(film: &Film, beat: usize) -> impl Hash {
    let look = &film.timeline.direction(beat).look;
    let props = look.backdrop.iter().chain(&look.proscenium).map(|layer| crate::media::set_version(film, &layer.value));
    (Clock::entering(film, beat).state(), props.collect::<Vec<_>>(), ghost::inherited(film, beat))
}

/// The most sets behind the pieces, and in front of them.
const MOST_SETS: usize = 16;

/// A layer as it is mounted now.
struct Set {
    layer: Layer,
    range: TextRange,
    clock: Clock,
    is_in_front: bool,
    opacity: f32,
    weather: Option<Weather>,
}

impl Set {
    fn new(layer: Layer, range: TextRange, clock: Clock) -> Self {
        Self { layer, range, clock, is_in_front: false, opacity: 1.0, weather: None }
    }

    fn all(moment: &Moment, clock: Clock) -> Vec<Self> {
        let written = moment.look().backdrop.iter().map(|layer| Self::new(layer.value.clone(), layer.range, clock));
        let sets: Vec<Self> = written.take(MOST_SETS).chain(theatre::described(moment)).collect();
        let rains = sets.iter().any(|set| set.is("lluvia"))
            || moment.look().proscenium.iter().any(|layer| layer.value.key == "lluvia");
        let weather =
            sets.iter().any(|set| set.is("cielo")).then_some(if rains { Weather::Overcast } else { Weather::Clear });
        sets.into_iter().map(|set| Self { weather, ..set }).collect()
    }

    fn is(&self, key: &str) -> bool {
        self.layer.key == key && self.layer.drawing.is_none()
    }

    fn far(&self) -> f32 {
        self.layer.distance.map_or(0.0, remoteness)
    }

    /// Greater is farther. The sky is behind all, and the moon behind what is as far.
    fn depth(&self) -> f32 {
        if self.is("cielo") { 2.0 } else { self.far() + if self.is("luna") { 0.01 } else { 0.0 } }
    }

    fn flat<'a>(&'a self, moment: &'a Moment<'a>, page: &'a Page) -> Flat<'a> {
        let flat = Flat::new(moment, page, &self.layer.key, self.far(), self.clock);
        sets::with_arguments(
            Flat { is_in_front: self.is_in_front, is_indoors: self.is("cuarto"), weather: self.weather, ..flat },
            &self.layer,
        )
    }
}

/// Planes in the making. While the hour changes, each is laid twice, the new hour over the old.
struct Stack<'a> {
    moment: &'a Moment<'a>,
    time: Daytime,
    clock: Clock,
    coats: Vec<(Page, f32)>,
    planes: Vec<Plane>,
}

impl<'a> Stack<'a> {
    fn new(moment: &'a Moment<'a>) -> Self {
        let time = Daytime::of(moment);
        let coats = time.coats().into_iter().map(|(hour, opacity)| (moment.layout.page.at(hour), opacity)).collect();
        Self { moment, time, clock: Clock::of(moment), coats, planes: Vec::new() }
    }

    fn add(&mut self, remoteness: f32, source: TextRange, opacity: f32, draw: impl Fn(&Page, &mut DisplayList)) {
        for (page, coat) in &self.coats {
            let mut list = DisplayList::new();
            list.set_source(Some(source));
            draw(page, &mut list);
            self.planes.push(Plane { remoteness, opacity: opacity * coat, ..Plane::new(list) });
        }
    }

    fn paper(&mut self) {
        let Moment { film, index, take, .. } = *self.moment;
        for (coat, (page, opacity)) in self.coats.iter().enumerate() {
            let backdrop = Backdrop::of_beat(self.moment.script(), index, page.clone());
            let list = film.keep_list(("paper", &backdrop), || backdrop.sheet(take));
            self.planes.push(Plane { opacity: if coat == 0 { 1.0 } else { *opacity }, ..Plane::new(list) });
        }
    }

    fn sky(&mut self, set: &Set, is_written: bool) {
        let (moment, time, first) = (self.moment, self.time, self.planes.len());
        self.add(1.0, set.range, 1.0, |page, list| {
            let plain = Flat::new(moment, page, "cielo", 1.0, set.clock);
            sets::heavens(&if is_written { set.flat(moment, page) } else { plain }, list);
        });
        self.planes[first].opacity = 1.0;
        if set.weather == Some(Weather::Overcast) {
            return;
        }
        let mut list = DisplayList::new();
        list.set_source(Some(set.range));
        sets::sun(&Flat::new(moment, &moment.layout.page, "sol", 1.0, set.clock), time, &mut list);
        self.planes.push(Plane { remoteness: 1.0, ..Plane::new(list) });
    }

    fn set(&mut self, set: &Set) {
        let moment = self.moment;
        let remoteness = set.flat(moment, &moment.layout.page).remoteness();
        self.add(remoteness, set.range, set.opacity, |page, list| {
            sets::draw(&set.flat(moment, page), &set.layer, list)
        });
    }
}

/// The box of a piece now, if it is on the table.
fn whereabouts(moment: &Moment, actor: &Actor) -> Option<Area> {
    motion::pose(moment, actor).map(|pose| actor.area(pose.spot))
}
