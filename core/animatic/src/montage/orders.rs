//! What a scene has told the frame so far. An order holds until another undoes it or the scene ends.

use std::sync::Arc;

use glam::FloatExt;
use retablo_mesa::ir::Word;
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::Span;

use crate::easing::ease;
use crate::moment::{Moment, events};

/// How the names of the montage's events begin.
const NAMES: [&str; 18] = [
    "a la vez",
    "asoma",
    "el cuadro ",
    "el fotograma se descarrila",
    "formato",
    "la linea ",
    "la pista ",
    "las bandas ",
    "se junta la pantalla",
    "se parte la pantalla",
    "se rasga el papel",
    "se rasga la banda",
    "se rompe el espejo",
    "se van las perforaciones",
    "se ven las perforaciones",
    "simultaneo ",
    "un solo plano",
    "vuelve el espejo",
];

pub struct Order {
    pub name: Word,
    /// Normalized.
    pub argument: String,
    /// In seconds from the start of the beat that is playing.
    pub span: Span,
    /// The beat that gave it.
    pub beat: usize,
}

impl Order {
    /// -1 if it names the left, 1 if the right.
    pub fn side(&self) -> Option<f32> {
        [("izquierda", -1.0), ("derecha", 1.0)].iter().find(|(side, _)| self.argument.contains(side)).map(|side| side.1)
    }
}

#[derive(Clone)]
pub struct Orders {
    all: Arc<Vec<Order>>,
    at: f64,
    is_settled: bool,
}

impl Orders {
    pub fn at(moment: &Moment) -> Self {
        let all = moment.film.keep(("montage orders", moment.index), || read(moment));
        Self { all, at: moment.at, is_settled: false }
    }

    /// As they will be once those that have begun are carried out.
    pub fn settled(&self) -> Self {
        Self { is_settled: true, ..self.clone() }
    }

    pub fn progress(&self, span: Span) -> f32 {
        if self.is_settled && span.start <= self.at { 1.0 } else { span.progress(self.at) as f32 }
    }

    /// In order, each with how far along it is.
    pub fn begun(&self) -> impl DoubleEndedIterator<Item = (&Order, f32)> {
        self.all.iter().filter(|order| order.span.start <= self.at).map(|order| (order, self.progress(order.span)))
    }

    pub fn latest(&self, name: &str) -> Option<(&Order, f32)> {
        self.begun().rfind(|(order, _)| order.name == name)
    }

    /// A quantity that orders ease from one value to the next. `goal` is given the last value asked for.
    pub fn level(&self, initial: f32, goal: impl Fn(&Order, f32) -> Option<f32>) -> f32 {
        let step = |(level, asked): (f32, f32), (order, progress)| {
            goal(order, asked).map_or((level, asked), |goal| (level.lerp(goal, ease(progress)), goal))
        };
        self.begun().fold((initial, initial), step).0
    }

    /// From 0 to 1, for something that one event turns on and another off.
    pub fn switch(&self, is_on: bool, on: &str, off: &str) -> f32 {
        self.level(f32::from(is_on), |order, _| {
            (order.name == on || order.name == off).then(|| f32::from(order.name == on))
        })
    }
}

fn read(moment: &Moment) -> Vec<Order> {
    let timeline = &moment.film.timeline;
    let mut orders = Vec::new();
    for beat in timeline.script.scenes[moment.direction().scene].beats.start..=moment.index {
        let offset = timeline.beats[beat].span.start - moment.beat.span.start;
        for (event, span) in events(&timeline.beats[beat]) {
            if NAMES.iter().any(|name| event.name.starts_with(name)) {
                let span = Span { start: span.start + offset, end: span.end + offset };
                let argument = normalize(event.argument.as_deref().unwrap_or_default());
                orders.push(Order { name: event.name, argument, span, beat });
            }
        }
    }
    orders
}
