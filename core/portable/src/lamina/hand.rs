//! The manifest's record of the hand: its strokes and the path of its tools. Neither is needed to play it.

use serde_json::Value;

use super::manifest::{Layer, Part};
use crate::findings::{Findings, decimal, note};
use crate::json::whole_number;

const MODES: [&str; 4] = ["lineal", "pluma", "pincel", "escritura"];
const TOOLS: [&str; 2] = ["lapiz", "pluma"];
/// Numbers are rounded to thousandths, and a stroke's end is the sum of two.
const ROUNDING: f64 = 0.002;

/// Counts each layer's strokes as it goes.
pub fn check_strokes(root: &Part<'_>, duration: Option<f64>, layers: &mut [Layer], findings: &mut Findings) {
    let modes = MODES.join(", ");
    let (spanish, english) = (format!("uno de estos: {modes}"), format!("one of {modes}"));
    // A layer whose name is at fault has been told once already.
    let knows_layers = root.value["capas"].as_array().is_some_and(|listed| listed.len() == layers.len());
    let mut last_index = None;
    for (index, value) in root.list("trazos", findings).into_iter().flatten().enumerate() {
        if !value.is_object() {
            note!(findings.error("L009"), "`trazos[{index}]` no es un objeto", "`trazos[{index}]` is not an object");
            continue;
        }
        let part = Part { value, place: format!("trazos[{index}]."), code: "L009" };
        let due = ["un entero mayor que el del trazo anterior", "a whole number above that of the stroke before"];
        last_index = part.get("indice", due, findings, |own| whole_number(own).filter(|&own| Some(own) > last_index));
        part.get("capa", ["una de las `capas` de la lámina", "one of the lámina's `capas`"], findings, |name| {
            let place = whole_number(name);
            let layer = (0..).zip(layers.iter_mut()).find(|(own, layer)| name == layer.name || place == Some(*own));
            layer.map(|(_, layer)| layer.strokes += 1).or((!knows_layers).then_some(()))
        });
        part.get("modo", [&spanish, &english], findings, |mode| mode.as_str().filter(|mode| MODES.contains(mode)));
        let mut within = |name, due, least: f64, most: f64| {
            part.get(name, due, findings, |value| value.as_f64().filter(|number| (least..=most).contains(number)))
        };
        let seconds = ["un número de segundos", "a number of seconds"];
        let [start, length] = ["inicio", "duracion"].map(|name| within(name, seconds, 0.0, f64::MAX));
        if !start.zip(length).is_some_and(|(start, length)| restates_its_times(value, start, length)) {
            let first = within("t0", ["un número de 0 a 1", "a number from 0 to 1"], 0.0, 1.0 + ROUNDING);
            within("t1", ["un número de `t0` a 1", "a number from `t0` to 1"], first.unwrap_or(0.0), 1.0 + ROUNDING);
        }
        if let (Some(start), Some(length), Some(whole)) = (start, length, duration)
            && start + length > whole + ROUNDING
        {
            let [end, whole] = [start + length, whole].map(|seconds| decimal(seconds, findings.locale));
            note!(
                findings.error("L009"),
                "`trazos[{index}]` acaba a los {end} s, y la lámina dura {whole} s",
                "`trazos[{index}]` ends at {end} s, and the lámina lasts {whole} s",
            );
        }
    }
}

/// The standard gives `t0` and `t1` no unit, so besides shares they may be the start and the end in seconds or milliseconds.
fn restates_its_times(stroke: &Value, start: f64, length: f64) -> bool {
    let is = |name: &str, seconds: f64, unit: f64| {
        stroke[name].as_f64().is_some_and(|own| (own * unit - seconds).abs() <= ROUNDING)
    };
    [1.0, 0.001].into_iter().any(|unit| is("t0", start, unit) && is("t1", start + length, unit))
}

pub fn check_trajectory(root: &Part<'_>, findings: &mut Findings) {
    let Some(tools) = root.object("trayectoria", "L010", findings) else { return };
    for tool in TOOLS {
        let mut before = f64::MIN;
        for (index, sample) in tools.list(tool, findings).into_iter().flatten().enumerate() {
            match milliseconds(sample) {
                Some(now) if now >= before => before = now,
                Some(now) => {
                    let [from, to] = [before, now].map(|number| decimal(number, findings.locale));
                    note!(
                        findings.error("L010"),
                        "en `trayectoria.{tool}[{index}]` el tiempo retrocede, de {from} a {to} ms",
                        "at `trayectoria.{tool}[{index}]` time goes back, from {from} to {to} ms",
                    );
                    before = now;
                }
                None => note!(
                    findings.error("L010"),
                    "`trayectoria.{tool}[{index}]` no es `[ms, x, y, apoyada]`, con `apoyada` 0 o 1",
                    "`trayectoria.{tool}[{index}]` is not `[ms, x, y, down]`, with `down` 0 or 1",
                ),
            }
        }
    }
}

fn milliseconds(sample: &Value) -> Option<f64> {
    let [time, x, y, down] = &sample.as_array()?[..] else { return None };
    let is_flag = down.is_boolean() || matches!(down.as_f64(), Some(0.0 | 1.0));
    time.as_f64().filter(|_| x.is_number() && y.is_number() && is_flag)
}
