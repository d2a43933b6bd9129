//! Times retablo against a peer, side by side in one run. `docs/performance.md` gives the method.
//!
//! A benchmark is a function, and one line of [`BENCHMARKS`].

mod editor;
mod film;
mod materia;
mod measure;
mod motion;
mod process;
mod scale;
mod sheet;
mod sound;
mod vm;

use std::error::Error;
use std::process::ExitCode;

use crate::measure::Comparison;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Benchmark {
    name: &'static str,
    about: &'static str,
    run: fn() -> Result<Vec<Comparison>>,
}

const BENCHMARKS: &[Benchmark] = &[
    Benchmark { name: "keystroke", about: "from a typo to its diagnostics, against ruff", run: editor::keystroke },
    Benchmark { name: "playing", about: "that keystroke while the preview plays, against idle", run: editor::playing },
    Benchmark { name: "requests", about: "completion and hover, against ruff's keystroke", run: editor::requests },
    Benchmark { name: "frame", about: "from an edit to its picture, against ty's keystroke", run: editor::frame },
    Benchmark { name: "start", about: "start-up and memory at 5,000 lines, against ty", run: editor::start },
    Benchmark { name: "scale", about: "`check` on ten times the lines or files, against once", run: scale::run },
    Benchmark { name: "vm", about: "256×256 per-pixel loops: the VM against Lua 5.4, in CPU time", run: vm::run },
    Benchmark { name: "sheet", about: "256 seeds: one core against two, in elapsed time", run: sheet::run },
    Benchmark {
        name: "motion",
        about: "the time played against the CPU time to simulate or draw it",
        run: motion::run,
    },
    Benchmark { name: "export", about: "a film to MP4 against ffmpeg alone, in elapsed time", run: film::export },
    Benchmark { name: "seek", about: "the end of a 30-minute film against its start, in CPU time", run: film::seek },
    Benchmark { name: "memory", about: "the peak while exporting a long film, against a shorter", run: film::memory },
    Benchmark { name: "sound", about: "a soundtrack against ffmpeg's loudnorm, and its peak memory", run: sound::run },
    Benchmark { name: "materia", about: "each materia on a 1080p frame, in elapsed time", run: materia::run },
];

/// Exits with 1 if a target is missed, and with 2 if something could not be measured.
fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = names.iter().find(|&name| BENCHMARKS.iter().all(|benchmark| benchmark.name != name)) {
        eprintln!("there is no benchmark `{unknown}`; name none for all, or some of these:");
        BENCHMARKS.iter().for_each(|benchmark| eprintln!("  {:11}{}", benchmark.name, benchmark.about));
        return ExitCode::from(2);
    }
    if cfg!(debug_assertions) {
        eprintln!("a debug build measures nothing useful: add --release");
        return ExitCode::from(2);
    }
    let chosen =
        BENCHMARKS.iter().filter(|benchmark| names.is_empty() || names.iter().any(|name| name == benchmark.name));
    ExitCode::from(chosen.map(report).max().unwrap_or(0))
}

fn report(benchmark: &Benchmark) -> u8 {
    println!("{}: {}", benchmark.name, benchmark.about);
    match (benchmark.run)() {
        Ok(comparisons) => {
            comparisons.iter().for_each(|comparison| println!("  {comparison}"));
            u8::from(!comparisons.iter().all(Comparison::meets_target))
        }
        Err(error) => {
            eprintln!("  not measured: {error}");
            2
        }
    }
}
