//! `PISTA ÓPTICA`: the voice as a wave of light that runs up one side of the picture.

use std::f64::consts::{PI, TAU};

use glam::{FloatExt, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Group};
use retablo_mesa::timeline::SpokenWord;

use super::Bench;
use super::lab::Print;
use super::paper::drawn;
use crate::canon::CANON;
use crate::geometry::Area;
use crate::listening::optical;
use crate::material::outline;

const WIDTH: f32 = 50.0;

/// How much of the sound is in view. The present is halfway up.
const SECONDS: f64 = 2.0 * optical::REACH;

/// Samples lie at fixed times, so that the wave slides without flickering.
const SAMPLES_A_SECOND: f64 = 168.0;
const RIPPLES_A_SECOND: f64 = 28.0;

/// The level of silence.
const HISS: f64 = 0.03;

pub fn draw(bench: &Bench, print: &mut Print) -> Result<(), Cancelled> {
    let line = bench.moment.look().setting("pista optica");
    let spilled = bench.orders.switch(false, "la pista se desborda", "la pista vuelve");
    let shown = if line.is_some() { 1.0 } else { (spilled * 3.0).min(1.0) };
    if shown <= 0.0 {
        return Ok(());
    }
    let (window, page) = (bench.gate.window, &bench.moment.layout.page);
    let side = if line.is_some_and(|line| line.words.contains(&"a la izquierda")) { -1.0 } else { 1.0 };
    let axis = window.center().x + side * (window.width / 2.0 - WIDTH * (shown - 0.5));
    let words: Vec<_> =
        bench.moment.beat.words().filter(|word| (word.span.start - bench.at).abs() < SECONDS * 2.0).collect();
    let recorded = optical::envelope(&bench.moment, bench.at);
    let first = ((bench.at - SECONDS / 2.0) * SAMPLES_A_SECOND).floor() as i64;
    let sample = |sample: i64| {
        let at = sample as f64 / SAMPLES_A_SECOND;
        let ripple = 0.68 + 0.32 * (at * RIPPLES_A_SECOND * TAU).cos() * (at * 7.3).sin().mul_add(0.25, 0.75);
        let y = window.center().y + ((at - bench.at) / SECONDS) as f32 * window.height;
        let level = recorded.as_ref().map_or_else(|| guessed(&words, at), |heard| heard(at).max(HISS));
        (y, (level * ripple) as f32)
    };
    let samples: Vec<_> = (first..first + (SECONDS * SAMPLES_A_SECOND) as i64 + 2).map(sample).collect();
    let wave = |reach: f32| {
        let edge = |way: f32| samples.iter().map(move |(y, level)| vec2(axis + way * (1.5 + level * reach), *y));
        outline(edge(1.0).chain(edge(-1.0).rev()))
    };
    let mut list = DisplayList::new();
    list.set_source(line.map(|line| line.range));
    list.group(Group::new(drawn(bench.lab, "pista", |art| {
        art.paper(Area::around((axis, window.center().y), WIDTH, window.height + 24.0).path(), CANON.night, 0.0);
        let reach = (WIDTH / 2.0 - 4.0).lerp(window.width * 0.5, spilled);
        if spilled > 0.0 {
            art.paper(wave(reach), page.accent, 0.8);
        }
        art.paper(wave(reach.lerp(reach * 0.55, spilled)), CANON.leaf, 0.0);
        let head = vec2(axis - side * WIDTH / 2.0, window.center().y);
        art.paper(
            outline([vec2(-7.0, -11.0), vec2(10.0, 0.0), vec2(-7.0, 11.0)].map(|at| head + at * side)),
            CANON.red,
            0.3,
        );
    })));
    print.draw(list)
}

/// With no recording, a swell from 0 to 1 for each vowel of the word that is being said, and the open ones louder.
fn guessed(words: &[&SpokenWord], at: f64) -> f64 {
    let Some(word) = words.iter().find(|word| (word.span.start..word.span.end).contains(&at)) else { return HISS };
    let openness = |letter: char| match letter {
        'a' | 'á' => Some(1.0),
        'o' | 'ó' | 'e' | 'é' => Some(0.78),
        'i' | 'í' | 'u' | 'ú' => Some(0.52),
        _ => None,
    };
    let vowels: Vec<f64> = word.text.to_lowercase().chars().filter_map(openness).collect();
    let syllable = word.span.progress(at) * vowels.len().max(1) as f64;
    vowels.get(syllable as usize).unwrap_or(&0.7) * (0.14 + 0.86 * (syllable.fract() * PI).sin().max(0.0).powf(0.7))
}
