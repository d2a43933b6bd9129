//! What each materia costs for one 1080p frame, from the picture in memory back to memory.
//!
//! It has no peer and no target: the figures are the adapter's, which is named with them.

use std::time::Instant;

use retablo_base::{Cancel, Size};
use retablo_materia::{Chain, Moment, builtins, host, test_frame};

use crate::Result;
use crate::measure::Comparison;

const SIZE: Size = Size { width: 1920, height: 1080 };
const FRAMES: u32 = 7;
/// A state runs only during an event, so it is timed apart.
const WITH_STATE: &str = "acuarela(moja=0, florece=0)";

pub fn run() -> Result<Vec<Comparison>> {
    let host = host()?;
    let adapter = host.adapter();
    println!("  adapter: {} ({})", adapter.name, if adapter.software { "software" } else { "GPU" });
    let clean = test_frame(SIZE);
    for text in builtins().chain([WITH_STATE]) {
        let chain = Chain::parse(text)?;
        let milliseconds = |frame: u32| -> Result<f64> {
            let start = Instant::now();
            host.apply(&chain, &clean, Moment::at(1.0 + f64::from(frame) / 24.0, 0), &Cancel::default())?;
            Ok(start.elapsed().as_secs_f64() * 1000.0)
        };
        let first = milliseconds(0)?;
        let mut times = (1..=FRAMES).map(milliseconds).collect::<Result<Vec<f64>>>()?;
        times.sort_by(f64::total_cmp);
        println!("  {text:30}{:8.1} ms a frame   {first:8.1} ms for the first", times[times.len() / 2]);
    }
    Ok(Vec::new())
}
