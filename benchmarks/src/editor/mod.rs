//! The language server against `ruff server` and `ty server`, on Python files of as many lines.

mod client;
pub mod sources;
mod viewer;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use self::client::Editor;
use self::sources::{Language, OURS, PYTHON, Position};
use crate::Result;
use crate::measure::{Comparison, Target, compare, high_water_mark};
use crate::sheet::retablo;

const ROUNDS: usize = 21;
const LONG: usize = 5000;

/// An edit that changes a fixture's picture: each round writes its number, from 10, over the last two letters.
const EDITS: [(&str, &str, f64); 9] = [
    ("ips/market-stall.ips", "ink = #1a1325", 0.0),
    ("ips/potion-shelf.ips", "ink = #17111f", 0.0),
    ("ips/sky-island.ips", "ink = #1c1528", 0.0),
    ("motion/beach-toll.motion", "raise left arm forward 25", 0.5),
    ("motion/first-snow.motion", "tilt head side 22", 1.2),
    ("motion/floor-routine.motion", "nod head up 12", 0.5),
    ("mesa/la-cometa.mesa", "LETRA «LA COMETA", 2.0),
    ("mesa/pan.mesa", "LETRA «PAN", 1.5),
    ("mesa/siete-minutos.mesa", "rescate «SIETE MINUTOS", 2.0),
];

pub fn keystroke() -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for (lines, bound) in [(500, 1.0), (LONG, 0.4)] {
        let mut ruff = Typist::new(peer("ruff"), PYTHON, lines)?;
        for language in OURS {
            let (name, mut ours) = (format!("{} {lines}", language.name), Typist::new(server()?, language, lines)?);
            comparisons.push(compare(name, Target::AtMost(bound), ROUNDS, || ours.keystroke(), || ruff.keystroke())?);
        }
    }
    Ok(comparisons)
}

pub fn playing() -> Result<Vec<Comparison>> {
    let compare_to_idle = |language: Language| {
        let [mut watched, mut idle] =
            [Typist::new(server()?, language, LONG)?, Typist::new(server()?, language, LONG)?];
        let address = watched.editor.preview_address()?;
        let query = |frame: u32| match language.name {
            "ips" => format!("seed={frame}"),
            _ => format!("at={}&{}", f64::from(frame) / 30.0, viewer::PANE),
        };
        let while_playing = || viewer::while_playing(&address, query, || watched.keystroke());
        compare(language.name, Target::AtMost(2.0), ROUNDS, while_playing, || idle.keystroke())
    };
    OURS.into_iter().map(compare_to_idle).collect()
}

pub fn requests() -> Result<Vec<Comparison>> {
    let (mut ruff, mut comparisons) = (Typist::new(peer("ruff"), PYTHON, LONG)?, Vec::new());
    for language in OURS {
        let mut ours = Typist::new(server()?, language, LONG)?;
        for request in ["completion", "hover"] {
            let (name, method) = (format!("{} {request}", language.name), format!("textDocument/{request}"));
            let ask = || ours.editor.ask(&method, ours.at);
            comparisons.push(compare(name, Target::AtMost(1.0), ROUNDS, ask, || ruff.keystroke())?);
        }
    }
    Ok(comparisons)
}

pub fn frame() -> Result<Vec<Comparison>> {
    let mut ty = Typist::new(peer("ty"), PYTHON, LONG)?;
    let compare_to_ty = |(fixture, words, at): (&str, &str, f64)| {
        let (language, name) = fixture.split_once('/').expect("each is in its language's folder");
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(fixture).canonicalize()?;
        let end = Position::after(words, &fs::read_to_string(&file)?, 0).ok_or(format!("{name} lacks `{words}`"))?;
        let mut editor = Editor::open(server()?, &file, language)?;
        let address = editor.preview_address()?;
        let query = if language == "ips" { String::new() } else { format!("at={at}&{}", viewer::PANE) };
        let (mut round, mut last) = (10, Vec::new());
        let new_frame = || {
            round += 1;
            let start = Instant::now();
            editor.replace(Position { character: end.character - 2, ..end }, 2, &round.to_string())?;
            editor.diagnostics()?;
            let frame = viewer::frame(&address, &query)?;
            let time = start.elapsed();
            if std::mem::replace(&mut last, frame) == last {
                return Err(format!("the edit did not change the picture of {name}").into());
            }
            Ok(time)
        };
        compare(name, Target::AtMost(1.0), ROUNDS, new_frame, || ty.keystroke())
    };
    EDITS.into_iter().map(compare_to_ty).collect()
}

pub fn start() -> Result<Vec<Comparison>> {
    let start = |command, language| Typist::new(command, language, LONG).map(|typist| typist.start);
    let memory = |command, language| -> Result<u64> {
        let mut typist = Typist::new(command, language, LONG)?;
        (0..ROUNDS).try_for_each(|_| typist.keystroke().map(drop))?;
        Ok(high_water_mark(typist.editor.process()).ok_or("reading a process's memory needs Linux")?)
    };
    let (ty_memory, mut comparisons) = (memory(peer("ty"), PYTHON)?, Vec::new());
    for language in OURS {
        let (name, target) = (language.name, Target::AtMost(1.0));
        comparisons.push(compare(name, target, 7, || start(server()?, language), || start(peer("ty"), PYTHON))?);
        comparisons.push(Comparison::of_bytes(name, target, [memory(server()?, language)?, ty_memory]));
    }
    Ok(comparisons)
}

/// An editor on a file of its own, with the cursor in the middle.
struct Typist {
    editor: Editor,
    at: Position,
    /// From starting the server to the file's first diagnostics.
    start: Duration,
    _folder: TempDir,
}

impl Typist {
    fn new(server: Command, language: Language, lines: usize) -> Result<Self> {
        let (folder, text) = (tempfile::Builder::new().prefix("benchmark").tempdir()?, language.text(lines));
        let file = folder.path().join("source").with_extension(language.extension);
        fs::write(&file, &text)?;
        let start = Instant::now();
        let editor = Editor::open(server, &file, language.name)?;
        Ok(Self { editor, at: language.middle_word(&text), start: start.elapsed(), _folder: folder })
    }

    /// Then it waits, so that what the server still does is not charged to its peer.
    fn keystroke(&mut self) -> Result<Duration> {
        let time = self.editor.keystroke(self.at);
        thread::sleep(Duration::from_millis(60));
        time
    }
}

fn server() -> Result<Command> {
    let mut command = Command::new(retablo()?);
    command.arg("lsp");
    Ok(command)
}

fn peer(program: &str) -> Command {
    let mut command = Command::new(program);
    command.arg("server");
    command
}
