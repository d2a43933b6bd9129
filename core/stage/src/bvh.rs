//! A simulation as motion capture: BVH in metres, with Y up and the standing body as its rest pose.

mod euler;
mod rig;

use std::fmt::{self, Write};

use glam::{DQuat, DVec3};
use retablo_base::Capture;
use retablo_motion::sim::{Build, Character, Simulation, Skeleton};

use self::euler::Curves;
use self::rig::{Bone, Spot};

/// Metres, at size 1. A joint that strays further from its parent's bone gets position channels.
const SLACK: f64 = 0.0003;

pub fn captures(simulation: &Simulation, fps: f64, frames: usize) -> Vec<Capture> {
    let cast = simulation.at(0.0).characters;
    let mut takes: Vec<Take> = cast.iter().map(Take::new).collect();
    for frame in 0..frames {
        let characters = simulation.at(frame as f64 / fps).characters;
        takes.iter_mut().zip(&characters).for_each(|(take, character)| take.record(&character.skeleton));
    }
    let is_scene = cast.len() > 1;
    let capture = |(take, character): (Take, &Character)| {
        let mut bvh = String::new();
        take.write(&mut bvh, fps, frames).expect("a string takes any text");
        Capture { character: if is_scene { character.name.to_string() } else { String::new() }, bvh }
    };
    takes.into_iter().zip(&cast).map(capture).collect()
}

/// One character's bones over time.
struct Take {
    size: f64,
    tracks: Vec<Track>,
}

struct Track {
    bone: Bone,
    /// At rest: from its parent's start to its own, and from there to its end.
    offset: DVec3,
    span: DVec3,
    /// For each frame, as its parent sees it.
    places: Vec<DVec3>,
    turns: Vec<DQuat>,
}

impl Take {
    fn new(character: &Character) -> Self {
        let (size, bones) = (f64::from(character.size), rig::bones(character.species));
        let rest = |spot: Spot| spot.of(&Build::of(character.species).rest).position.as_dvec3() * size;
        let starts: Vec<DVec3> = bones.iter().map(|bone| rest(bone.start)).collect();
        let track = |bone: Bone| Track {
            // Some readers add the root's offset to its position and some do not, so it has none.
            offset: bone.parent.map_or(DVec3::ZERO, |parent| rest(bone.start) - starts[parent]),
            span: rest(bone.end) - rest(bone.start),
            places: Vec::new(),
            turns: Vec::new(),
            bone,
        };
        Self { size, tracks: bones.into_iter().map(track).collect() }
    }

    fn record(&mut self, skeleton: &Skeleton) {
        let mut in_world: Vec<(DVec3, DQuat)> = Vec::with_capacity(self.tracks.len());
        for track in &mut self.tracks {
            let joint = track.bone.start.of(skeleton);
            let (place, turn) = (joint.position.as_dvec3(), joint.rotation.as_dquat().normalize());
            // A shrug moves the shoulder without turning the chest, so each bone is aimed at its end.
            let towards_end = track.bone.end.of(skeleton).position.as_dvec3() - place;
            let directions = (turn * track.span).try_normalize().zip(towards_end.try_normalize());
            let turn = directions.map_or(turn, |(from, to)| DQuat::from_rotation_arc(from, to) * turn);
            let (origin, frame) = track.bone.parent.map_or((DVec3::ZERO, DQuat::IDENTITY), |parent| in_world[parent]);
            track.places.push(frame.inverse() * (place - origin));
            track.turns.push((frame.inverse() * turn).normalize());
            in_world.push((place, turn));
        }
    }

    fn write(&self, out: &mut String, fps: f64, frames: usize) -> fmt::Result {
        let channels = |track: &Track| {
            let strays = track.places.iter().any(|place| place.distance(track.offset) > SLACK * self.size);
            Channels { has_position: track.bone.parent.is_none() || strays, rotation: euler::curves(&track.turns) }
        };
        let channels: Vec<Channels> = self.tracks.iter().map(channels).collect();
        writeln!(out, "HIERARCHY")?;
        self.write_bone(out, &channels, 0, "")?;
        writeln!(out, "MOTION\nFrames: {frames}\nFrame Time: {:.9}", 1.0 / fps)?;
        for frame in 0..frames {
            for (track, Channels { has_position, rotation }) in self.tracks.iter().zip(&channels) {
                if *has_position {
                    write!(out, "{} ", Triple(track.places[frame], 6))?;
                }
                write!(out, "{} ", Triple(rotation.angles[frame].map(f64::to_degrees), 4))?;
            }
            out.pop();
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_bone(&self, out: &mut String, channels: &[Channels], index: usize, indent: &str) -> fmt::Result {
        let (Track { bone, offset, span, .. }, inner) = (&self.tracks[index], format!("{indent}\t"));
        let keyword = if bone.parent.is_some() { "JOINT" } else { "ROOT" };
        let position = if channels[index].has_position { "6 Xposition Yposition Zposition" } else { "3" };
        let [first, second, third] = channels[index].rotation.axes;
        writeln!(out, "{indent}{keyword} {}\n{indent}{{\n{inner}OFFSET {}", bone.name, Triple(*offset, 6))?;
        writeln!(out, "{inner}CHANNELS {position} {first}rotation {second}rotation {third}rotation")?;
        let children = || (0..self.tracks.len()).filter(|&child| self.tracks[child].bone.parent == Some(index));
        children().try_for_each(|child| self.write_bone(out, channels, child, &inner))?;
        if children().next().is_none() {
            writeln!(out, "{inner}End Site\n{inner}{{\n{inner}\tOFFSET {}\n{inner}}}", Triple(*span, 6))?;
        }
        writeln!(out, "{indent}}}")
    }
}

struct Channels {
    has_position: bool,
    rotation: Curves,
}

/// Three numbers to so many decimals, with no `-0`.
struct Triple(DVec3, usize);

impl fmt::Display for Triple {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decimals, unit) = (self.1, 10f64.powi(self.1 as i32));
        let DVec3 { x, y, z } = (self.0 * unit).round() / unit + 0.0;
        write!(out, "{x:.decimals$} {y:.decimals$} {z:.decimals$}")
    }
}
