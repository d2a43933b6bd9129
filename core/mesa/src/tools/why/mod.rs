//! `mesa por-que`: each decision, with its authority and its line. It reads the JSON of the IR, so
//! that it cannot tell of another film than the one that plays (§7.3).

mod actions;
mod rows;
mod rules;

use retablo_base::suggest::nearest;
use retablo_base::{Db, Explanation, File, Locale, TextSize};
use rustc_hash::FxHashSet;

use self::rows::{Reader, Row};
use crate::ir::Script;
use crate::labels::{chapter_name, gist};
use crate::text::{nfc, normalize, say};

/// A longer value pushes its own reason aside, and no other row's.
const WIDEST_VALUE: usize = 30;

/// Of the whole film, or of the beat that has that id or holds that line. The error is a sentence for the author.
pub fn report(db: &dyn Db, file: File, beat: Option<&str>) -> Result<String, String> {
    let reader = Reader::new(db, file);
    let (script, locale) = (reader.script(), db.locale());
    if script.beats.is_empty() {
        return Ok(say!(
            locale,
            "El pliego no tiene clips: no hay nada que decidir.\n",
            "The pliego has no clips, so nothing is decided.\n"
        ));
    }
    let Some(wanted) = beat else { return Ok(whole_film(&reader)) };
    let index = find(&reader, wanted.trim())?;
    let beat = reader.writer.beat(index);
    let rows = [reader.direction(index, &beat), reader.in_force(index, &beat), reader.actions(index, &beat)].concat();
    Ok(block(&heading(&reader, index), &rows))
}

/// The decisions of the clip whose head is at `offset`.
pub fn at_head(db: &dyn Db, file: File, offset: TextSize) -> Option<Explanation> {
    let reader = Reader::new(db, file);
    let source = file.source(db).as_ref().ok()?;
    let row = source.line_range(source.position(offset, None).0)?;
    if !source.text()[row].trim_start().starts_with('*') {
        return None;
    }
    let index =
        written_beat(reader.script(), |beat| beat.range.intersect(row).is_some_and(|shared| !shared.is_empty()))?;
    let rows = reader.direction(index, &reader.writer.beat(index));
    let explanation = Explanation::new(format!("* {}", reader.script().beats[index].id));
    Some(rows.into_iter().fold(explanation, |explanation, row| {
        let value = if row.is_word { format!("`{}`", row.value) } else { row.value };
        explanation.fact(row.what, format!("{value}. {}", row.why))
    }))
}

/// What is in force is told once, at the first clip that it holds for.
fn whole_film(reader: &Reader<'_>) -> String {
    let (script, locale) = (reader.script(), reader.locale);
    let film = reader.writer.film();
    let title =
        script.title.as_ref().map_or_else(|| say!(locale, "La película", "The film"), |title| format!("«{title}»"));
    let mut blocks = vec![block(&title, &reader.film(&film))];
    let mut told = FxHashSet::default();
    for (chapter, unit) in script.units.iter().enumerate() {
        blocks.push(block(&chapter_name(unit, locale), &reader.chapter(&film["unidades"][chapter])));
        for index in unit.beats.clone() {
            let beat = &film["beats"][index];
            let in_force = reader.in_force(index, beat);
            let news = in_force.iter().filter(|row| !told.contains(*row)).cloned().collect();
            blocks.push(block(
                &heading(reader, index),
                &[reader.direction(index, beat), news, reader.actions(index, beat)].concat(),
            ));
            told = in_force.into_iter().collect();
        }
    }
    blocks.join("\n")
}

fn heading(reader: &Reader<'_>, index: usize) -> String {
    let beat = &reader.script().beats[index];
    let line = reader.writer.line(beat.range).map(|line| say!(reader.locale, "línea {line}", "line {line}"));
    [Some(beat.id.clone()), line, gist(reader.script(), beat)].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn block(heading: &str, rows: &[Row]) -> String {
    let widest = |text: fn(&Row) -> &str| {
        rows.iter().map(|row| text(row).chars().count()).filter(|&width| width <= WIDEST_VALUE).max().unwrap_or(0)
    };
    let (left, middle) = (widest(|row| &row.what), widest(|row| &row.value));
    let lines = rows.iter().map(|Row { what, value, why, .. }| format!("  {what:left$}  {value:middle$}  {why}\n"));
    format!("{heading}\n{}", lines.collect::<String>())
}

fn find(reader: &Reader<'_>, wanted: &str) -> Result<usize, String> {
    let (script, locale) = (reader.script(), reader.locale);
    let (as_written, key) = (nfc(wanted), normalize(wanted));
    let by_id = written_beat(script, |beat| beat.id == as_written);
    if let Some(index) = by_id.or_else(|| written_beat(script, |beat| normalize(&beat.id) == key)) {
        return Ok(index);
    }
    let Ok(line) = wanted.parse::<u32>() else { return Err(no_such_id(script, wanted, locale)) };
    let holds_line =
        |beat: &crate::ir::Beat| reader.writer.lines(beat.range).is_some_and(|lines| lines.contains(&line));
    written_beat(script, holds_line).ok_or_else(|| {
        let starts = script.beats.iter().filter_map(|beat| Some((reader.writer.line(beat.range)?, &beat.id)));
        let hint = starts.min_by_key(|(start, _)| start.abs_diff(line)).map(|(start, id)| {
            say!(locale, " El más cercano es {id}, en la línea {start}.", " The nearest is {id}, on line {start}.")
        });
        let hint = hint.unwrap_or_default();
        say!(locale, "la línea {line} no es de ningún clip.{hint}", "line {line} belongs to no clip.{hint}")
    })
}

/// A clip where it is written, and not where a `REPITE` plays it again.
fn written_beat(script: &Script, is_wanted: impl Fn(&crate::ir::Beat) -> bool) -> Option<usize> {
    script.beats.iter().position(|beat| !beat.is_repeat && is_wanted(beat))
}

fn no_such_id(script: &Script, wanted: &str, locale: Locale) -> String {
    let ids = || script.beats.iter().filter(|beat| !beat.is_repeat).map(|beat| beat.id.as_str());
    let (first, last) = (ids().next().unwrap_or_default(), ids().next_back().unwrap_or_default());
    let near = nearest(wanted, ids(), 2);
    let guess = match &near[..] {
        [only] => {
            let id = only.word;
            say!(locale, " ¿Querías decir {id}?", " Did you mean {id}?")
        }
        _ => String::new(),
    };
    say!(
        locale,
        "ningún clip se llama «{wanted}».{guess} Da un id (el primero es {first} y el último, {last}) o un número de línea.",
        "no clip is called «{wanted}».{guess} Give an id (the first is {first} and the last {last}) or a line number.",
    )
}
