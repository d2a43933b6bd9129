//! Where the fuel went, also in a run that trapped for the lack of it.

use serde::Serialize;

use super::places::Place;
use super::subject::Inspected;
use super::{Answer, Subject};

const MOST_LINES: usize = 20;

#[derive(Serialize)]
pub struct Spending {
    total: u64,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    place: Place,
    fuel: u64,
}

pub fn answer(subject: &Subject<'_>) -> Answer<Spending> {
    let Inspected { inspection, places, .. } = subject.inspect(&subject.play()?)?;
    let spending = inspection.spending();
    let most = spending.iter().filter(|&&(_, fuel)| fuel > 0).take(MOST_LINES);
    Ok(Spending {
        total: spending.iter().map(|(_, fuel)| fuel).sum(),
        lines: most.filter_map(|(place, fuel)| Some(Line { place: places.describe(place)?, fuel: *fuel })).collect(),
    })
}
