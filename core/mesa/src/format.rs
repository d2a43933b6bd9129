//! The canonical layout of a pliego. It respells keywords and closed words and evens out the space
//! between parts; what the author wrote freely, and any line with an error, stays as it is.

use retablo_base::{Db, File};

use crate::syntax::rows::{Row, rows};
use crate::syntax::token::may_open_false_quote;
use crate::syntax::{Kind, Line, Part, Role, outline, parse};
use crate::text::{is_capitals, is_letter, nfc, normalize};

const CHAPTER_RULE: &str = "==============";

pub(crate) fn format(db: &dyn Db, file: File) -> String {
    let rows = rows(file.text(db));
    let mut lines: Vec<Vec<(&Line, &str)>> = vec![Vec::new(); rows.len()];
    for placed in &outline(db, file).items {
        for line in &parse(db, placed.item).lines {
            lines[(placed.line + line.row) as usize].push((line, placed.item.text(db)));
        }
    }
    let mut writer = Writer::default();
    for (row, lines) in rows.iter().zip(&lines) {
        writer.row(row, lines);
    }
    let kept = writer.rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    writer.rows[..kept].iter().flat_map(|row| [row, "\n"]).collect()
}

#[derive(Default)]
struct Writer {
    rows: Vec<String>,
    /// How many of the last rows are `//` comments, which belong to a head under them.
    comments: usize,
    in_block: bool,
    in_colophon: bool,
}

impl Writer {
    fn row(&mut self, row: &Row<'_>, lines: &[(&Line, &str)]) {
        let Some(&(first, _)) = lines.first() else {
            self.comments = 0;
            if self.in_block || self.in_colophon || self.rows.last().is_some_and(|last| !last.is_empty()) {
                self.rows.push(String::new());
            }
            return;
        };
        let kind = first.kind();
        if kind.is_head() {
            self.make_room();
        }
        self.comments = if kind == Kind::Comment { self.comments + 1 } else { 0 };
        self.in_block &= kind != Kind::SectionEnd;
        let indentation = "  ".repeat(first.depth as usize);
        if self.in_block || kind == Kind::Colophon {
            self.rows.push(nfc(&format!("{}{}", row.indentation, row.text)));
        } else if lines.iter().any(|(line, _)| line.faulty) {
            self.rows.push(format!("{indentation}{}", row.text));
        } else if matches!(kind, Kind::Prose | Kind::Comment | Kind::Digression) {
            self.rows.push(format!("{indentation}{}", nfc(row.text)));
        } else {
            self.rows.extend(lines.iter().map(|(line, text)| format!("{indentation}{}", canonical(line, text))));
        }
        // A block that has no `#FIN` has no known end either.
        self.in_block |= kind == Kind::SectionHead && !first.faulty;
        self.in_colophon |= kind == Kind::EndHead;
    }

    /// Leaves one blank line above a head and its comments.
    fn make_room(&mut self) {
        let top = self.rows.len() - self.comments;
        for comment in &mut self.rows[top..] {
            *comment = comment.trim_start().to_owned();
        }
        if top > 0 && !self.rows[top - 1].is_empty() {
            self.rows.insert(top, String::new());
        }
    }
}

fn canonical(line: &Line, text: &str) -> String {
    let is_rule = |part: &&Part| part.role == Role::Mark && matches!(part.value.as_str(), "==" | "--");
    let parts: Vec<&Part> = line.parts().collect();
    let (parts, machine) = parts.split_at(parts.len() - if line.kind().is_head() && line.by_machine() { 3 } else { 0 });
    let inner: Vec<&Part> = parts.iter().copied().filter(|part| !is_rule(part)).collect();
    let head = match (line.kind(), &inner[..]) {
        (Kind::EndHead, _) => "== FIN ===".to_owned(),
        (Kind::SceneHead, _) => format!("-- {} --", join(&inner, text)),
        (Kind::ChapterHead, [title, ..]) => {
            // The rule may have stood between two attributes, where a `·` must take its place.
            let fields = parts[2..].split(|part| is_rule(part) || (part.role == Role::Mark && part.value == "·"));
            let attributes: Vec<String> =
                fields.filter(|field| !field.is_empty()).map(|field| join(field, text)).collect();
            format!("== {} {CHAPTER_RULE} {}", spelt(title, text), attributes.join(" · "))
        }
        _ => join(parts, text),
    };
    format!("{} {}", head.trim_end(), join(machine, text)).trim_end().to_owned()
}

fn join(parts: &[&Part], text: &str) -> String {
    let is_mark = |part: &Part, marks: &[&str]| part.role == Role::Mark && marks.contains(&part.value.as_str());
    let mut joined = String::new();
    for (index, part) in parts.iter().enumerate() {
        let (before, from_here) = text.split_at(part.range.start().into());
        let is_tight = index == 0
            || is_mark(part, &[":", ",", ")", "="])
            || is_mark(parts[index - 1], &["—", "(", "=", "#"])
            || (may_open_false_quote(from_here) && before.ends_with(is_letter));
        joined += if is_tight { "" } else { " " };
        joined += &spelt(part, text);
    }
    joined
}

fn spelt(part: &Part, text: &str) -> String {
    let written = &text[part.range];
    match (part.spelling, part.role) {
        (Some(mark), Role::Mark) => mark.to_owned(),
        // `al` and `del` hold the article of the name that follows.
        (Some(spelling), _) if normalize(written) == format!("{}l", part.value) => format!("{spelling}l"),
        (Some(spelling), _) => spelling.to_owned(),
        (None, Role::Epoch) => normalize(written).replace(' ', ""),
        (None, Role::Article) if !is_capitals(written) => written.to_lowercase(),
        (None, _) => nfc(written),
    }
}
