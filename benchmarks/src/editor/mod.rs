//! The language server against `ruff server` and `ty server`, on Python files of as many lines.

mod client;
pub mod sources;
mod viewer;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use self::client::Editor;
use self::sources::{Language, OURS, PYTHON, Position};
use crate::Result;
use crate::measure::{Comparison, Target, compare};
use crate::process::{high_water_mark, in_repository, retablo};

const ROUNDS: usize = 15;
const LONG: usize = 5000;

/// An edit that changes a fixture's picture: each round writes its number, from 10, over the last two letters.
const EDITS: [(&str, &str, f64); 9] = [
    ("ips/market-stall.ips", "ink = #1a1325", 0.0),
    ("ips/potion-shelf.ips", "ink = #17111f", 0.0),
    ("ips/sky-island.ips", "ink = #1c1528", 0.0),
    ("motion/beach-toll.motion", "raise left arm forward 25", 0.5),
    ("motion/first-snow.motion", "tilt head side 22", 3.0),
    ("motion/floor-routine.motion", "nod head up 12", 0.5),
    ("mesa/la-cometa.mesa", "LETRA «LA COMETA", 2.0),
    ("mesa/pan.mesa", "receta de madrugada", 2.0),
    ("mesa/siete-minutos.mesa", "rescate «SIETE MINUTOS", 2.0),
];
/// With no GPU the pane shows this film's frame clean, and then finished with its materias.
const WITH_MATERIAS: (&str, &str, f64) = ("mesa/seis-cartas.mesa", "rescate «SEIS CARTAS", 2.0);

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
        let while_playing = || {
            let time = viewer::while_playing(&address, query, || watched.editor.keystroke(watched.at));
            watched.editor.rest();
            time
        };
        compare(language.name, Target::AtMost(2.0), ROUNDS, while_playing, || idle.keystroke())
    };
    OURS.into_iter().map(compare_to_idle).collect()
}

pub fn requests() -> Result<Vec<Comparison>> {
    let (mut ruff, mut comparisons) = (Typist::new(peer("ruff"), PYTHON, LONG)?, Vec::new());
    for language in OURS {
        let mut ours = Typist::new(server()?, language, LONG)?;
        for (request, ask) in [("completion", Typist::completion as fn(&mut _) -> _), ("hover", Typist::hover)] {
            let name = format!("{} {request}", language.name);
            comparisons.push(compare(name, Target::AtMost(1.0), ROUNDS, || ask(&mut ours), || ruff.keystroke())?);
        }
    }
    Ok(comparisons)
}

pub fn frame() -> Result<Vec<Comparison>> {
    let mut ty = Typist::new(peer("ty"), PYTHON, LONG)?;
    let compare_to_ty = |((fixture, words, at), is_clean): ((&str, &str, f64), bool)| {
        let (language, name) = fixture.split_once('/').expect("each is in its language's folder");
        let file = in_repository("fixtures").join(fixture).canonicalize()?;
        let end = Position::after(words, &fs::read_to_string(&file)?, 0).ok_or(format!("{name} lacks `{words}`"))?;
        let mut server = server()?;
        server.envs(is_clean.then_some(("RETABLO_MATERIAS", "never")));
        let mut editor = Editor::open(server, &file, language)?;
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
            editor.rest();
            if std::mem::replace(&mut last, frame) == last {
                return Err(format!("the edit did not change the picture of {name}").into());
            }
            Ok(time)
        };
        let name = if is_clean { format!("{name} clean") } else { name.to_owned() };
        compare(name, Target::AtMost(1.0), ROUNDS, new_frame, || ty.keystroke())
    };
    let usual = EDITS.into_iter().map(|edit| (edit, false));
    usual.chain([(WITH_MATERIAS, true), (WITH_MATERIAS, false)]).map(compare_to_ty).collect()
}

pub fn start() -> Result<Vec<Comparison>> {
    let start = |command, language| Typist::new(command, language, LONG).map(|typist| typist.start);
    let memory = |command, language| -> Result<u64> {
        let mut typist = Typist::new(command, language, LONG)?;
        (0..ROUNDS).try_for_each(|_| typist.editor.keystroke(typist.at).map(drop))?;
        typist.editor.rest();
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
        let start = start.elapsed();
        editor.rest();
        Ok(Self { editor, at: language.middle_word(&text), start, _folder: folder })
    }

    fn keystroke(&mut self) -> Result<Duration> {
        let time = self.editor.keystroke(self.at);
        self.editor.rest();
        time
    }

    /// It is asked for while typing, so the edit's run is under way.
    fn completion(&mut self) -> Result<Duration> {
        self.editor.slip(self.at)?;
        let time = self.editor.ask("textDocument/completion", self.at);
        self.editor.rest();
        time
    }

    /// The first after an edit. A hand has gone to the mouse meanwhile, so the run is over.
    fn hover(&mut self) -> Result<Duration> {
        self.editor.slip(self.at)?;
        self.editor.rest();
        self.editor.ask("textDocument/hover", self.at)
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
