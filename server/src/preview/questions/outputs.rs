//! The geometry that a prop hands to a game, as much of it as can be drawn legibly.

use serde::Serialize;
use serde_json::Value;

use super::subject::fresh;
use super::{Answer, Subject};

const MOST_OUTPUTS: usize = 48;
const MOST_SHAPES: usize = 256;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    name: String,
    is_list: bool,
    /// A point has two numbers, a circle three and a rectangle four.
    shapes: Vec<Vec<f64>>,
    /// How many there are, of which `shapes` may be only the first.
    count: usize,
}

pub fn answer(subject: &Subject<'_>) -> Answer<Vec<Output>> {
    let outputs = fresh(&subject.play()?)?.run.outputs();
    Ok(outputs.iter().filter_map(|(name, value)| describe(name, value)).take(MOST_OUTPUTS).collect())
}

/// `None` if it has nothing to draw: it was never assigned, or is not finite.
fn describe(name: &str, value: &Value) -> Option<Output> {
    let is_list = value.as_array()?.first()?.is_array();
    let all = if is_list { value.as_array()? } else { std::slice::from_ref(value) };
    let numbers = |shape: &Value| shape.as_array()?.iter().map(Value::as_f64).collect();
    let shapes: Vec<Vec<f64>> = all.iter().filter_map(numbers).take(MOST_SHAPES).collect();
    (!shapes.is_empty()).then(|| Output { name: name.to_owned(), is_list, shapes, count: all.len() })
}
