//! `mesa escribe`: a pliego with the engine's decisions written in.

mod heads;
mod page;

use std::ops::Range;

use retablo_base::{Db, File, TextSize};
use rustc_hash::FxHashMap;

use self::page::Page;
use crate::ir::{Beat, Script, Unit, Verb, Word, script};
use crate::rehearsal::{Outcome, demand_no_error};
use crate::spec::vocabulary;
use crate::syntax::{ItemKind, Kind, Line, Placed, outline, parse};
use crate::text::{say, trim};

const MARK: &str = "(máquina)";

/// Of a pliego that has no errors, with `\n` line breaks. The error is a sentence for the author.
pub fn reveal(db: &dyn Db, file: File) -> Result<String, String> {
    demand_no_error(db, file, |_| true)?;
    let script = script(db, file);
    if script.beats.is_empty() {
        return Ok(file.text(db).to_owned());
    }
    let original = Outcome::of(db, file);
    let attempt = |house_layer| {
        let text = Revealer::new(db, file, &script, house_layer).pliego();
        if text == file.text(db) {
            return Ok(text);
        }
        original.difference(db, &Outcome::rehearsed(db, file, &text, &[])).map_or(Ok(text), Err)
    };
    // Once written, the house layer's pieces can be named, and one may answer to a name that meant
    // something else. The layer is then left to the engine, which puts it back just the same.
    attempt(true).or_else(|why| attempt(false).map_err(|_| why)).map_err(|why| {
        say!(db.locale(), "el pliego no se puede revelar, porque {why}", "the pliego cannot be revealed, because {why}")
    })
}

struct Revealer<'a> {
    db: &'a dyn Db,
    file: File,
    script: &'a Script,
    /// By the index of their item.
    beats: FxHashMap<usize, &'a Beat>,
    chapters: FxHashMap<usize, &'a Unit>,
    /// What the house layer prints, by where its speech starts.
    house: FxHashMap<TextSize, &'a str>,
    page: Page,
}

impl<'a> Revealer<'a> {
    fn new(db: &'a dyn Db, file: File, script: &'a Script, house_layer: bool) -> Self {
        let outline = outline(db, file);
        let pairs = script.beats.iter().filter(|_| house_layer).flat_map(|beat| beat.actions.windows(2));
        let house = pairs.filter_map(|pair| match (&pair[0].verb, &pair[1].verb) {
            (Verb::Say(speech), Verb::Place { piece, .. })
                if script.piece(*piece).by_house && pair[0].range == pair[1].range =>
            {
                Some((pair[0].range.start(), speech.text.as_str()))
            }
            _ => None,
        });
        let titled = script.units.iter().filter(|unit| unit.title.is_some());
        Self {
            db,
            file,
            script,
            beats: script.beats.iter().map(|beat| (outline.index_at(beat.range.start()), beat)).collect(),
            chapters: titled.map(|unit| (outline.index_at(unit.range.start()), unit)).collect(),
            house: house.collect(),
            page: Page::default(),
        }
    }

    fn pliego(mut self) -> String {
        let (text, items) = (self.file.text(self.db), &outline(self.db, self.file).items);
        let mut end = 0;
        for (index, placed) in items.iter().enumerate() {
            let range: Range<usize> = placed.range(self.db).into();
            // The break that ends the item above is no blank line.
            self.page.blanks(text[end..range.start].matches('\n').count().saturating_sub(usize::from(end > 0)));
            end = range.end;
            let (written, lines) = (placed.item.text(self.db), &parse(self.db, placed.item).lines);
            match (self.beats.get(&index).copied(), self.chapters.get(&index).copied()) {
                (Some(beat), _) => self.clip(placed, lines, beat),
                (_, Some(unit)) => self.page.rows(&heads::with_drum(written, &lines[0], unit)),
                _ if placed.kind == ItemKind::Preamble => self.preamble(written, lines),
                _ => self.page.rows(written),
            }
        }
        self.ending(items.last().is_some_and(|last| last.kind == ItemKind::End));
        self.page.text()
    }

    /// The properties that no `formato` gives go under the last one, or else under the title.
    fn preamble(&mut self, written: &str, lines: &[Line]) {
        let properties = || lines.iter().filter(|line| line.kind() == Kind::Properties);
        let script = self.script;
        let all =
            [("FORMATO", "", script.format), ("SALA", "sala ", script.room), ("TIRADA", "tirada ", script.print_run)];
        let missing = all.into_iter().filter(|(list, ..)| properties().all(|line| line.body.word(list).is_none()));
        let missing: Vec<String> = missing.map(|(list, name, word)| format!("{name}{}", spelt(list, word))).collect();
        let above = properties().next_back().or(lines.iter().find(|line| line.kind() == Kind::Title));
        let first = lines.iter().find(|line| line.kind() != Kind::Comment);
        let mut rows: Vec<String> = written.lines().map(str::to_owned).collect();
        let before = match (above, first) {
            (Some(line), _) => line.row as usize + 1,
            // Comments stay with the line that they stand over.
            (None, Some(line)) => {
                rows[..line.row as usize].iter().rposition(|row| trim(row).is_empty()).map_or(0, |at| at + 1)
            }
            (None, None) => 0,
        };
        if first.is_none() && !self.file.text(self.db).starts_with('\n') {
            rows.insert(0, String::new());
        }
        if !missing.is_empty() {
            rows.insert(before, format!("formato {} {MARK}", missing.join(" · ")));
        }
        rows.iter().for_each(|row| self.page.rows(row));
    }

    fn clip(&mut self, placed: &Placed<'_>, lines: &[Line], beat: &Beat) {
        let written = placed.item.text(self.db);
        let rows: Vec<&str> = written.split('\n').collect();
        if lines[0].kind() != Kind::ClipHead {
            self.page.head(&heads::of_a_bare_clip(beat));
        }
        let is_sentence = |line: &Line| placed.kind == ItemKind::Sentence && line.kind() == Kind::Prose;
        let sentence: Vec<&str> =
            lines.iter().filter(|line| is_sentence(line)).map(|line| &written[line.range]).collect();
        if !sentence.is_empty() {
            self.page.rows(&format!("di: {}", sentence.join(" ")));
            self.house_line("", placed.start + lines[0].range.start());
        }
        for row in lines.chunk_by(|a, b| a.row == b.row).filter(|row| !is_sentence(&row[0])) {
            let (line, text) = (&row[0], rows[row[0].row as usize]);
            if line.kind() == Kind::ClipHead {
                self.page.rows(&heads::completed(text, line, beat));
                continue;
            }
            // A servilleta's clip runs on past blank lines, which also close each `dentro:`. They
            // would end a real clip, so they go, and the indentation says what they said.
            let indentation = match placed.item.servilleta(self.db) {
                true => &"  ".repeat(line.depth as usize),
                false => &text[..text.len() - text.trim_start().len()],
            };
            self.page.rows(&format!("{indentation}{}", text.trim_start()));
            self.house_line(indentation, placed.start + line.range.start());
        }
    }

    fn house_line(&mut self, indentation: &str, speech: TextSize) {
        let Some(&said) = self.house.get(&speech) else { return };
        let printed = Some(trim(said.trim_start_matches(['—', ' ']))).filter(|printed| !printed.is_empty());
        self.page.rows(&format!("{indentation}contenido {MARK}: {}", printed.unwrap_or(said)));
    }

    fn ending(&mut self, has_end: bool) {
        let silence = &self.script.final_silence;
        if !silence.range.is_empty() {
            return;
        }
        if !has_end {
            self.page.head("== FIN ===");
        }
        self.page.rows(&format!("> silencio {} {MARK}", silence.value));
    }
}

/// With its accents.
fn spelt(list: &'static str, word: Word) -> &'static str {
    vocabulary(list).find(word).map_or(word, |word| &word.spelling)
}
