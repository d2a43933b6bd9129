//! The bicycle.

use glam::Vec3;
use retablo_motion::sim::Bicycle;

use super::{DARK_WOOD, GOLD, IRON, RED, STEEL};
use crate::solid::{Model, Place};

/// The radius of the wheels that it is modelled with.
const WHEEL: f32 = 0.33;

pub fn add(model: &mut Model, bicycle: &Bicycle) {
    let place = |position: Vec3| Place::new(position, bicycle.facing, bicycle.wheel_radius / WHEEL);
    let [back, front, saddle, crank] = [bicycle.back_hub, bicycle.front_hub, bicycle.saddle, bicycle.crank].map(place);
    let grips = bicycle.grips.map(place);
    for hub in [back, front] {
        wheel(model, hub.pitched(bicycle.wheel_turn.to_degrees() % 360.0));
    }

    let stem = grips[0].toward(grips[1], 0.5).at(0.0, -0.02, 0.07);
    let (seat_lug, crown) = (crank.toward(saddle, 0.78), front.toward(stem, 0.58));
    for [from, to] in
        [[crank, seat_lug], [crank, crown], [seat_lug, front.toward(stem, 0.74)], [crown, front.toward(stem, 0.78)]]
    {
        model.rod(from, to, 0.02, RED);
    }
    model.rod(seat_lug, saddle.at(0.0, -0.04, 0.0), 0.012, STEEL);
    model.rod(crown, stem, 0.013, STEEL);
    model
        .taper(saddle.at(0.0, -0.03, -0.04), saddle.at(0.0, -0.025, 0.12), [0.085, 0.035], DARK_WOOD)
        .squashed([1.0, 0.42, 1.0]);
    model.egg(crank, [0.02, 0.085, 0.085], STEEL);
    for sign in [1.0, -1.0] {
        model.rod(crank.at(-0.03, sign * 0.08, 0.0), back.at(-0.03, sign * 0.03, 0.0), 0.005, IRON).unlined();
    }
    model.ball(stem.toward(grips[0], 0.4).at(0.0, 0.028, 0.0), 0.024, GOLD);
    for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
        let [back, front, axle] = [back, front, crank].map(|middle| middle.at(sign * 0.045, 0.0, 0.0));
        for [from, to] in [[back, seat_lug], [back, axle], [front, crown.at(sign * 0.035, 0.0, 0.0)]] {
            model.rod(from, to, 0.012, RED);
        }
        let (pedal, grip) = (place(bicycle.pedals[side]), grips[side]);
        model.rod(axle, pedal.at(-sign * 0.045, 0.0, 0.0), 0.011, STEEL);
        model.block(pedal, [0.045, 0.01, 0.035], IRON);
        model.rod(stem, grip, 0.012, STEEL);
        model.rod(grip.at(-sign * 0.04, 0.0, 0.0), grip.at(sign * 0.06, 0.0, 0.0), 0.019, IRON);
    }
}

fn wheel(model: &mut Model, hub: Place) {
    model.hoop(hub, WHEEL - 0.024, 0.024, IRON);
    model.ball(hub, 0.03, STEEL);
    for spoke in 0..5 {
        let turned = hub.pitched(36.0 * spoke as f32);
        model.rod(turned.at(0.0, 0.03 - WHEEL, 0.0), turned.at(0.0, WHEEL - 0.03, 0.0), 0.004, IRON).unlined();
    }
    // Spokes blur into one another, so a reflector shows which way it turns.
    model.egg(hub.at(0.0, 0.21, 0.0), [0.01, 0.018, 0.04], GOLD);
}
