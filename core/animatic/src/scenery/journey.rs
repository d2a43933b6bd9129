//! The world's clock (§7.7), which runs on through beats, scenes and chapters.

use retablo_mesa::ir::{self, Authority, Look, Verb, World};
use retablo_mesa::timeline::{Beat, Timeline};

use crate::film::Film;
use crate::moment::Moment;

/// How long the world takes to obey an order.
const RESPONSE_SECONDS: f64 = 1.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// In seconds at cruising speed. It falls while the world goes `de espaldas`.
    pub travelled: f64,
    pub speed: f64,
    /// The speed that it is making for, and how fast.
    goal: f64,
    acceleration: f64,
    /// What the script takes the world to be doing. Jolts and riders are not in it.
    told: World,
    /// The speed at which `arranca de golpe` sets off.
    cruising: f64,
    /// It moves only because so many are on a journey.
    riders: u32,
}

/// The clock at the start of each beat.
struct Logbook(Vec<Clock>);

impl Clock {
    pub fn of(moment: &Moment) -> Self {
        Self::entering(moment.film, moment.index).through(moment.beat, moment.look(), moment.at)
    }

    pub fn entering(film: &Film, beat: usize) -> Self {
        film.index(|| Logbook::new(&film.timeline)).0[beat]
    }

    pub fn is_backwards(&self) -> bool {
        self.told.backwards
    }

    /// Equal for clocks that will run alike.
    pub fn state(&self) -> [u64; 7] {
        let (told, riders) = (self.told.speed.copysign(self.sense()), f64::from(self.riders));
        [self.travelled, self.speed, self.goal, self.acceleration, told, self.cruising, riders].map(f64::to_bits)
    }

    fn through(mut self, beat: &Beat, look: &Look, until: f64) -> Self {
        let of_pieces = beat.pieces.iter().flat_map(|presence| &presence.cues);
        let mut cues: Vec<_> = beat.cues.iter().chain(of_pieces).filter(|cue| cue.span.start <= until).collect();
        cues.sort_by(|one, other| one.span.start.total_cmp(&other.span.start));
        let mut now = 0.0;
        for cue in cues {
            self.run(cue.span.start - now);
            self.obey(&cue.verb, look);
            now = cue.span.start;
        }
        self.run(until - now);
        self
    }

    fn obey(&mut self, verb: &Verb, look: &Look) {
        match verb {
            Verb::Phrase(phrase) if phrase.form == "mundo" => {
                self.tell(self.told.after(phrase.words.first().copied(), phrase.numbers.first().copied()));
            }
            Verb::Event(event) if event.name == "se para en seco" => self.jolt(0.0),
            Verb::Event(event) if event.name == "arranca de golpe" => {
                self.jolt(self.sense() * if self.cruising > 0.0 { self.cruising } else { 1.0 });
            }
            Verb::Event(event) if event.name == "congela" => {
                (self.told.speed, self.riders) = (0.0, 0);
                self.jolt(0.0);
            }
            Verb::Move(movement) if movement.verb == "viaja" && movement.destination.is_none() => {
                let is_left_to_riders = look.world_order.is_none() && self.goal == 0.0;
                if is_left_to_riders || self.riders > 0 {
                    self.riders += 1;
                    self.make_for(self.sense());
                }
            }
            Verb::Move(movement) if movement.verb == "se apea" && self.riders > 0 => {
                self.riders -= 1;
                if self.riders == 0 {
                    self.make_for(0.0);
                }
            }
            _ => {}
        }
    }

    fn sense(&self) -> f64 {
        if self.told.backwards { -1.0 } else { 1.0 }
    }

    fn tell(&mut self, world: World) {
        (self.told, self.riders) = (world, 0);
        if world.speed > 0.0 {
            self.cruising = world.speed;
        }
        self.make_for(world.speed * self.sense());
    }

    fn make_for(&mut self, goal: f64) {
        (self.goal, self.acceleration) = (goal, (goal - self.speed) / RESPONSE_SECONDS);
    }

    fn jolt(&mut self, speed: f64) {
        (self.speed, self.goal, self.acceleration) = (speed, speed, 0.0);
    }

    fn run(&mut self, mut seconds: f64) {
        if self.acceleration != 0.0 {
            let needed = ((self.goal - self.speed) / self.acceleration).max(0.0);
            let spent = needed.min(seconds);
            self.travelled += (self.speed + self.acceleration * spent / 2.0) * spent;
            self.speed += self.acceleration * spent;
            if needed <= seconds {
                self.jolt(self.goal);
            }
            seconds -= spent;
        }
        self.travelled += self.speed * seconds;
    }

    /// Takes up what the unit lines over `beat` say.
    fn enter(&mut self, beat: &ir::Beat, before: Option<&ir::Beat>) {
        let look = &*beat.look;
        let Some(before) = before.filter(|before| before.scene == beat.scene || is_same_place(&before.look, look))
        else {
            // The cut does not travel: a new place is met at its own speed.
            let (is_under_way, cruising) = (self.speed != 0.0 && look.world.speed != 0.0, self.cruising);
            *self = Self { travelled: if is_under_way { self.travelled } else { 0.0 }, cruising, ..Self::default() };
            self.tell(look.world);
            return self.jolt(self.goal);
        };
        let is_new = |order: &ir::Decision<()>| {
            order.authority != Authority::Hand && before.look.world_order.as_ref() != Some(order)
        };
        if look.world != self.told || look.world_order.as_ref().is_some_and(is_new) {
            self.tell(look.world);
        }
    }
}

fn is_same_place(one: &Look, other: &Look) -> bool {
    let sets =
        |look: &Look| Vec::from_iter(look.backdrop.iter().map(|layer| (layer.value.key.clone(), layer.value.distance)));
    sets(one) == sets(other)
}

impl Logbook {
    fn new(timeline: &Timeline) -> Self {
        let mut clock = Clock::default();
        let entry = |(index, beat): (usize, &Beat)| {
            let direction = timeline.direction(index);
            clock.enter(direction, index.checked_sub(1).map(|before| timeline.direction(before)));
            let entering = clock;
            clock = clock.through(beat, &direction.look, beat.span.length());
            entering
        };
        Self(timeline.beats.iter().enumerate().map(entry).collect())
    }
}
