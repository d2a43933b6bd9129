//! What is done to the picture's pixels: its colour, its light, and the slipped inks and grain of the intensity.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Surface};

use super::hearing::{self, Agitation};
use super::orders::Orders;
use super::spec::SPEC;
use crate::canon::{CANON, drum, named};
use crate::material::Dice;
use crate::moment::Moment;

/// Grain is drawn on twos.
const GRAINS_A_SECOND: f64 = 12.0;

/// Where the profile asks for nothing, no pixel changes.
pub fn retouch(moment: &Moment, surface: &mut Surface) {
    let Some(state) = Orders::now(moment) else { return };
    let (at, size) = (moment.at, surface.size());
    let unit = size.width.min(size.height) as f32 / 720.0;
    let drained = state.drained.at(at) as f32;
    if drained > 0.0 {
        drain(surface, state.drum.map(drum), drained);
    }
    let burst = state.burst.at(at) as f32;
    if burst > 0.0 {
        surface.saturate(1.0 + 1.4 * burst);
    }
    if let Some(light) = state.light.as_ref().filter(|light| light.is_heard) {
        let (heard, hold) = (hearing::follow(moment, &light.track, &SPEC.light), light.hold.at(at) as f32);
        // Paper has little room to be brighter, so most of the range is below it.
        let (lull, surge) = ((1.0 - heard.swell / 0.72).max(0.0), (heard.swell - 0.6).max(0.0));
        surface.multiply(Color::WHITE.mix(named("azul").darker(0.6), SPEC.light.depth * 1.15 * lull * hold));
        let lamp = named("ambar").lighter(0.45).mix(named("celeste").lighter(0.8), heard.brightness);
        surface.tint(lamp, 0.4 * surge * hold);
    }
    let flash = state.flash.at(at) as f32;
    if flash > 0.0 {
        dazzle(surface, flash);
    }
    let level = Agitation::of(moment, &state).level;
    let (slip, grain) = (SPEC.intensity.misregistration.at(level) * unit, SPEC.intensity.grain.at(level));
    let seconds = moment.beat.span.start - moment.film.timeline.scenes[moment.direction().scene].start + at;
    if state.is_strange && level > 0.0 {
        let (reach, height, phase) = (11.0 * level * level * unit, size.height as f32, (seconds * 1.7) as f32);
        *surface = surface.warped(&|x, y| (x + reach * (y / height * 9.0 + phase).sin(), y));
    }
    let heading = Dice::of("registro", moment.take).between(0.3, 1.0) + (seconds * 0.9).sin() as f32 * 0.5;
    let slip = (Vec2::from_angle(heading) * slip).round();
    if slip != Vec2::ZERO {
        // Warm against cold is a press's fault. Green against magenta belongs to no press.
        let plates = if state.is_strange { [(1, slip * 1.5), (2, -slip.perp())] } else { [(0, slip), (2, -slip)] };
        plates.into_iter().for_each(|(channel, by)| shift(surface, channel, by));
    }
    if grain >= 1.0 {
        let seed = (seconds * GRAINS_A_SECOND + 1e-4) as u32 ^ moment.take.rotate_left(16);
        speckle(surface, grain * unit.sqrt().min(1.0), (unit * 1.4).round().max(1.0) as usize, seed);
    }
}

/// Towards one ink on the house's paper.
fn drain(surface: &mut Surface, drum: Option<Color>, amount: f32) {
    let Some(drum) = drum else { return surface.saturate(1.0 - amount) };
    // A pale drum alone could not be read, so the darks are overprinted until they can.
    let deepest = drum.darker(0.25 + 0.5 * drum.luminance().sqrt());
    let tones: [[u8; 4]; 256] = std::array::from_fn(|grey| {
        let grey = grey as f32 / 255.0;
        let tone = deepest.mix(drum, (grey - 0.1) / 0.3).mix(CANON.leaf, (grey - 0.4) / 0.56);
        [tone.red, tone.green, tone.blue, 255]
    });
    let mut inked = surface.clone();
    inked.saturate(0.0);
    for pixel in inked.pixels_mut() {
        *pixel = tones[pixel[1] as usize];
    }
    surface.mix(&inked, amount);
}

/// Three lamps above the frame, whose glare washes it out from the top.
fn dazzle(surface: &mut Surface, strength: f32) {
    let (size, mut glare) = (surface.size(), retablo_canvas::DisplayList::new());
    let frame = vec2(size.width as f32, size.height as f32);
    for across in [0.16, 0.5, 0.84] {
        for reach in [0.1, 0.2, 0.34, 0.55] {
            let halo = crate::material::disc(frame * vec2(across, 0.02), frame.y * reach * (0.6 + 0.6 * strength));
            glare.fill(halo, Color::WHITE.with_alpha(0.4 * strength));
        }
    }
    surface.tint(CANON.leaf, 0.6 * strength * strength);
    surface.draw(&glare, Default::default(), &Default::default()).expect("nobody else can cancel it");
}

/// Moves one channel by whole pixels. Its edge repeats.
fn shift(surface: &mut Surface, channel: usize, by: Vec2) {
    let moved = surface.warped(&|x, y| (x - by.x.round(), y - by.y.round()));
    for (pixel, moved) in surface.pixels_mut().iter_mut().zip(moved.pixels()) {
        pixel[channel] = moved[channel];
    }
}

/// Each grain is `side` pixels wide, and up to `reach` 255ths lighter or darker.
fn speckle(surface: &mut Surface, reach: f32, side: usize, seed: u32) {
    let (width, reach) = (surface.size().width as usize, (reach * 16.0) as i32);
    let (mut noise, mut grains) = (seed.wrapping_mul(0x9e37_79b9) | 1, vec![0_i8; width]);
    for rows in surface.pixels_mut().chunks_mut(width * side) {
        for grain in grains.chunks_mut(side) {
            noise ^= noise << 13;
            noise ^= noise >> 17;
            noise ^= noise << 5;
            grain.fill((((noise & 255) as i32 - (noise >> 24) as i32) * reach / 2048) as i8);
        }
        for row in rows.chunks_mut(width) {
            for ([red, green, blue, _], &grain) in row.iter_mut().zip(&grains) {
                *red = red.saturating_add_signed(grain);
                *green = green.saturating_add_signed(grain);
                *blue = blue.saturating_add_signed(grain);
            }
        }
    }
}
