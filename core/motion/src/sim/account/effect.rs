//! What one playing of a line did to its body, read back from the curves.

use glam::Vec2;

use super::Facts;
use crate::body::{Axis, Body, End, Part, Row, Side, Way};
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId, turned};
use crate::sim::figure::Figure;
use crate::sim::ledger::{Deeds, Stop, Touch};
use crate::sim::report::{direction, numeral};

/// Seconds between the moments at which a curve is read, and the most that are.
const SAMPLE_GAP: f64 = 0.01;
const MOST_SAMPLES: f64 = 2000.0;
/// The parts that are listed for a call.
const MOST_PARTS: usize = 6;
/// A line is read just inside its ends, clear of what the lines beside it do in no time.
const INSIDE: f64 = 1e-6;
/// The seconds at the start of a long move in which its picture is looked for.
const PICTURED: f64 = 4.0;

pub struct Effect<'a> {
    pub figure: &'a Figure,
    pub deeds: Deeds,
    pub start: f64,
    pub end: f64,
    pub unfinished: bool,
}

/// How far one part went.
struct Went {
    part: Part,
    /// Each limb that went just so.
    limbs: Vec<(Side, Option<End>)>,
    /// One for each axis.
    phrases: Vec<String>,
    degrees: f32,
}

impl Effect<'_> {
    pub fn facts(&self) -> Facts {
        let mut facts = self.whole_body();
        let mut parts = self.parts();
        if self.deeds.calls {
            parts.sort_by(|a, b| b.degrees.total_cmp(&a.degrees));
        }
        let listed = if self.deeds.calls && parts.len() > MOST_PARTS + 1 { MOST_PARTS } else { parts.len() };
        facts.extend(parts[..listed].iter().map(|went| (went.name(), went.phrases.join("; "))));
        if listed < parts.len() {
            facts.push(("also".to_owned(), parts[listed..].iter().map(Went::name).collect::<Vec<_>>().join(", ")));
        }
        facts
    }

    /// Its end, unless it goes out and comes back: then where it is furthest from how it began.
    pub fn telling_moment(&self) -> f64 {
        let end = (self.end - 1e-3).max(self.start);
        if !(self.deeds.calls || self.deeds.flies || self.deeds.kicks) {
            return end;
        }
        let body = self.figure.build.body;
        let angles = body.all_rows().filter(|row| row.joint() == row.part).flat_map(|row| channels(body, row));
        let heights = LimbId::ALL.map(|foot| Channel::from((foot, LimbDial::Arc)));
        let heights = heights.into_iter().chain([Dial::Flight.into(), Dial::Squat.into()]);
        let weighted: Vec<_> = (angles.map(|(channel, ..)| (channel, 1.0)))
            .chain(heights.map(|channel| (channel, 300.0 / self.figure.build.leg)))
            .collect();
        let change = |time: f64| -> f32 {
            let of = |&(channel, weight): &(Channel, f32)| {
                weight * (self.value(channel, time) - self.value(channel, self.start)).abs()
            };
            weighted.iter().map(of).sum()
        };
        let seconds = (end - self.start).min(PICTURED);
        let times = (1..=64).map(|at| self.start + seconds * f64::from(at) / 64.0);
        times.map(|time| (change(time), time)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(end, |(_, time)| time)
    }

    fn value(&self, channel: impl Into<Channel>, time: f64) -> f32 {
        self.figure.curve(channel).value(time)
    }

    fn last_moment(&self) -> f64 {
        (self.end - INSIDE).max(self.start)
    }

    fn first_moment(&self) -> f64 {
        if self.end > self.start { self.start } else { self.start - INSIDE }
    }

    fn times(&self) -> impl Iterator<Item = f64> + '_ {
        let steps = ((self.end - self.start) / SAMPLE_GAP).round().clamp(1.0, MOST_SAMPLES);
        (0..=steps as usize)
            .map(move |step| (self.start + (self.end - self.start) * step as f64 / steps).min(self.last_moment()))
    }

    /// Where a channel began, each extreme beyond its ends, and where it ended. `round` says what is one value.
    fn course(&self, channel: Channel, from: f32, round: impl Fn(f32) -> f32) -> Vec<f32> {
        let [from, to] = [from, self.value(channel, self.last_moment())].map(&round);
        let values: Vec<_> = self.times().map(|time| round(self.value(channel, time))).collect();
        let (least, most) =
            values.iter().fold((from, from), |(least, most), &value| (least.min(value), most.max(value)));
        let mut extremes: Vec<_> = [least, most].into_iter().filter(|&value| value != from && value != to).collect();
        extremes.sort_by_key(|extreme| values.iter().position(|value| value == extreme));
        let mut course: Vec<_> = [from].into_iter().chain(extremes).chain([to]).collect();
        course.dedup();
        course
    }

    fn whole_body(&self) -> Facts {
        let (deeds, size) = (&self.deeds, self.figure.size);
        let ends = [self.first_moment(), self.last_moment()];
        let change = |dial: Dial| self.value(dial, ends[1]) - self.value(dial, ends[0]);
        let moved = turned(Vec2::new(change(Dial::X), change(Dial::Z)), -self.value(Dial::Heading, ends[0])) * size;
        let within = if self.unfinished { format!(" in {} s", numeral(self.end - self.start)) } else { String::new() };
        let mut facts = Vec::new();
        let mut say = |label: &str, value: String| facts.push((label.to_owned(), value));
        if (deeds.travels || deeds.shifts_weight) && moved.length() >= 0.005 {
            let steps =
                if deeds.steps > 1 && !self.unfinished { format!(", in {} steps", deeds.steps) } else { "".into() };
            let label = if deeds.travels { "travels" } else { "weight" };
            say(label, format!("{} {}{steps}{within}", distance(moved.length()), direction(moved)));
        }
        let turnings = [
            (Dial::Heading, "turns", ["right", "left"]),
            (Dial::Flip, "flips", ["forward", "back"]),
            (Dial::Cartwheel, "cartwheels", ["right", "left"]),
        ];
        for (dial, label, ways) in turnings.into_iter().filter(|_| deeds.turns) {
            let degrees = change(dial).round();
            if degrees != 0.0 {
                say(label, format!("{}° {}{within}", numeral(degrees.abs().into()), ways[usize::from(degrees < 0.0)]));
            }
        }
        let highest = self.times().map(|time| self.value(Dial::Flight, time)).fold(0.0, f32::max) * size;
        if (deeds.flies || deeds.turns) && highest >= 0.005 {
            say("rises", distance(highest));
        }
        let heights = |channel: Channel| {
            self.course(channel, self.value(channel, ends[0]), |height| (height * size * 100.0).round() / 100.0)
        };
        let spelt = |course: &[f32]| course.iter().map(|&height| distance(height)).collect::<Vec<_>>().join(" → ");
        if let course @ [_, _, ..] = &heights(Dial::Squat.into())[..]
            && deeds.squats
        {
            say("hips lowered", spelt(course));
        }
        for &foot in self.figure.feet() {
            let lift = Channel::from((foot, LimbDial::Lift));
            if let course @ [_, _, ..] = &heights(lift)[..]
                && deeds.touches.iter().any(|touch| touch.channel == lift)
            {
                let body = self.figure.build.body;
                let end = (body == Body::FourLegs).then_some(if foot.is_front() { End::Front } else { End::Back });
                say(&format!("{} lifted", limb_name(body.foot(), foot.side(), end)), spelt(course));
            }
        }
        facts
    }

    fn parts(&self) -> Vec<Went> {
        let mut parts: Vec<Went> = Vec::new();
        for touch in &self.deeds.touches {
            let Some((row, side, end)) = self.named(touch) else { continue };
            let course = self.course(touch.channel, touch.from, |angle| angle.round() + 0.0);
            let degrees = course.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>();
            let is_idle = course.len() == 1 && touch.stop.is_none();
            if is_idle && (self.deeds.calls || touch.said.is_none()) {
                continue;
            }
            let index = parts.iter().position(|went| went.part == row.part && went.limbs == [(side, end)]);
            let index = index.unwrap_or_else(|| {
                parts.push(Went { part: row.part, limbs: vec![(side, end)], phrases: Vec::new(), degrees: 0.0 });
                parts.len() - 1
            });
            parts[index].degrees += degrees;
            parts[index].phrases.push(phrase(row, touch, &course));
        }
        let mut alike: Vec<Went> = Vec::new();
        for mut went in parts {
            // `lower left arm` names every axis, and only those that moved are of interest.
            if went.degrees > 0.0 {
                went.phrases.retain(|phrase| phrase.contains(['→', ',']));
            }
            went.phrases.dedup();
            let is_twin = |other: &&mut Went| {
                (other.part, other.limbs[0].1, &other.phrases) == (went.part, went.limbs[0].1, &went.phrases)
            };
            match alike.iter_mut().find(is_twin) {
                Some(twin) => twin.limbs.extend(went.limbs),
                None => alike.push(went),
            }
        }
        alike
    }

    /// The part that the line named, or else the one whose angle it is.
    fn named(&self, touch: &Touch) -> Option<(&'static Row, Side, Option<End>)> {
        let body = self.figure.build.body;
        let rows =
            touch.said.map(|(row, _)| row).into_iter().chain(body.all_rows().filter(|row| row.joint() == row.part));
        rows.into_iter().find_map(|row| {
            channels(body, row).find(|&(channel, ..)| channel == touch.channel).map(|(_, side, end)| (row, side, end))
        })
    }
}

impl Went {
    fn name(&self) -> String {
        match (&self.limbs[..], self.part.plural()) {
            ([(_, end), _], Some(plural)) => {
                format!("both {}{plural}", end.map(|end| format!("{} ", end.word())).unwrap_or_default())
            }
            _ => limb_name(self.part, self.limbs[0].0, self.limbs[0].1),
        }
    }
}

fn limb_name(part: Part, side: Side, end: Option<End>) -> String {
    let words = [end.map(End::word), part.is_paired().then(|| side.word()), Some(part.word())];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The angle that `row` turns on each limb that has it.
fn channels(body: Body, row: &'static Row) -> impl Iterator<Item = (Channel, Side, Option<End>)> {
    body.limbs(row.part).map(move |(side, end)| (Channel::of(row, side, end), side, end))
}

fn phrase(row: &Row, touch: &Touch, course: &[f32]) -> String {
    let said = touch.said.and_then(|(_, way)| way);
    let angles: Vec<_> = course.iter().map(|&at| angle(row, said, at.into())).collect();
    let went = if let [only] = &angles[..] { format!("stays at {only}") } else { angles.join(" → ") };
    match touch.stop {
        None => went,
        Some(Stop::Limit(asked)) => format!("{went}, stopped at its limit ({} was asked)", angle(row, said, asked)),
        Some(Stop::TestHeld) => format!("{went}, where its test came true"),
        Some(Stop::TestNeverHeld) => format!("{went}, and its test never came true"),
        Some(Stop::Kept) => format!("{went}, as a track or a `when` has it"),
    }
}

/// With its way, if the part has two: the one that the line said, if that fits.
fn angle(row: &Row, said: Option<Way>, degrees: f64) -> String {
    let unit = row.unit();
    let ways = if degrees > 0.0 { &row.plus } else { &row.minus };
    let has_ways = degrees != 0.0 && (!row.minus.is_empty() || row.joint() != row.part);
    match said.filter(|way| ways.contains(way)).or(ways.first().copied()).filter(|_| has_ways) {
        Some(way) => {
            let turned = if row.axis == Axis::Twist && row.part != Part::Palm { "turned " } else { "" };
            format!("{}{unit} {turned}{}", numeral(degrees.abs()), way.word())
        }
        None => format!("{}{unit}", numeral(degrees)),
    }
}

fn distance(metres: f32) -> String {
    let centimetres = f64::from(metres * 100.0).round();
    if centimetres < 100.0 {
        format!("{} cm", numeral(centimetres))
    } else {
        format!("{} m", numeral(centimetres / 100.0))
    }
}
