//! `mesa funde`.

use std::ops::Range;

use retablo_base::{Db, File};

use super::{Edit, Rearrangement, Section, checked, demand_sound, edited, is_craft, lifted, sections, whole_rows};
use crate::project::files::{entries, text_file};
use crate::project::{imported_lines, names_drawings};
use crate::syntax::{Kind, Line, Role};
use crate::text::say;

/// Writes each imported section into the pliego as a block. The error is a sentence for the author.
pub fn merge(db: &dyn Db, file: File) -> Result<Rearrangement, String> {
    let (text, sections) = (file.text(db), sections(db, file));
    let imports: Vec<&Section<'_>> = sections.iter().filter(|section| !section.is_block()).collect();
    demand_sound(db, file, &imports)?;
    let (mut merged, mut edits) = (Rearrangement::default(), Vec::new());
    for import in imports {
        let Some(imported) = section_file(db, file, import) else {
            let written = &text[import.range.clone()];
            merged.notes.push(say!(
                db.locale(),
                "`{written}` se queda como está: nombra dibujos, no una sección",
                "`{written}` stays as it is: it names drawings, not a section"
            ));
            continue;
        };
        let block = block(import, imported.text(db), imported_lines(db, file, &import.line.body));
        match lifted(text, &sections, import, &block) {
            Some(lift) => edits.extend(lift),
            None => edits.push(on_its_own_rows(text, &import.range, &block, edits.last())),
        }
        if !merged.absorbed.iter().any(|path| path == imported.path(db)) {
            merged.absorbed.push(imported.path(db).to_owned());
            merged.notes.extend(sharing(db, file, imported, &sections));
        }
    }
    checked(db, file, Rearrangement { text: edited(text, edits), ..merged })
}

/// None for a `BESTIARIO` that names the drawings themselves, and not a list of them.
fn section_file(db: &dyn Db, pliego: File, import: &Section<'_>) -> Option<File> {
    let path = &import.line.body.part(Role::Path)?.value;
    let is_drawings = import.keyword() == "BESTIARIO" && names_drawings(db, pliego, path);
    (!is_drawings).then(|| text_file(db, pliego, path))
}

/// A file's rows as blocks. It may have heads and `#FIN`s of its own, which need not pair up.
fn block(import: &Section<'_>, text: &str, lines: &[Line]) -> String {
    let keyword = import.keyword();
    let is_same_section = |head: &Line| {
        let other = head.body.word("NOMBRE_SECCION").and_then(|word| word.spelling).unwrap_or_default();
        other == keyword || (is_craft(other) && is_craft(keyword))
    };
    let is_wrapped = lines.iter().any(|line| line.kind() == Kind::SectionHead && is_same_section(line));
    let (mut rows, mut is_open) = (Vec::<String>::new(), !is_wrapped);
    rows.extend(is_open.then(|| format!("#{keyword}")));
    let mut lines = lines.iter().peekable();
    for (index, row) in text.lines().enumerate() {
        let (line, row) = (lines.next_if(|line| line.row as usize == index), row.trim_end());
        match line.map(|line| (line.kind(), line)) {
            None => rows.extend(is_open.then(String::new)),
            Some((Kind::SectionHead, head)) if is_same_section(head) => {
                rows.extend(std::mem::replace(&mut is_open, true).then(|| "#FIN".to_owned()));
                rows.push(row.trim_start().to_owned());
            }
            Some((Kind::SectionEnd, _)) if is_open => {
                is_open = false;
                rows.push(row.trim_start().to_owned());
            }
            // It did nothing in the file, and would break the block.
            Some((Kind::SectionHead | Kind::SectionEnd, _)) => rows.push(format!("// {}", row.trim_start())),
            Some((kind, _)) if kind.is_comment() && !is_open => rows.push(row.trim_start().to_owned()),
            Some(_) => {
                rows.extend((!std::mem::replace(&mut is_open, true)).then(|| format!("#{keyword}")));
                rows.push(row.to_owned());
            }
        }
    }
    rows.extend(is_open.then(|| "#FIN".to_owned()));
    rows.join("\n")
}

/// An import may share its row with other instructions, and a block may not.
fn on_its_own_rows(text: &str, import: &Range<usize>, block: &str, previous: Option<&Edit>) -> Edit {
    let row = whole_rows(text, import);
    let (before, after) = (text[row.start..import.start].trim_end(), text[import.end..row.end].trim_start());
    let opens_row = before.is_empty() || previous.is_some_and(|(range, _)| range.end == import.start);
    let rows = [if opens_row { "" } else { "\n" }, block, if after.is_empty() { "" } else { "\n" }];
    (row.start + before.len()..row.end - after.len(), rows.concat())
}

/// Tells who else reads a file, since an edit to it will no longer reach this pliego.
fn sharing(db: &dyn Db, pliego: File, imported: File, own: &[Section<'_>]) -> Vec<String> {
    let uses = |file, sections: &[Section<'_>]| {
        sections.iter().filter(|one| !one.is_block() && section_file(db, file, one) == Some(imported)).count()
    };
    let (name, times) = (imported.path(db).file_name().unwrap_or_default().display(), uses(pliego, own));
    let mut notes = Vec::from_iter((times > 1).then(|| {
        say!(
            db.locale(),
            "«{name}» se importaba {times} veces, y ahora cada sitio tiene su copia",
            "«{name}» was imported {times} times, and now each place has its own copy"
        )
    }));
    let Some(folder) = pliego.path(db).parent() else { return notes };
    for entry in entries(db, folder).iter().filter(|entry| entry.name.to_lowercase().ends_with(".mesa")) {
        let (other, other_name) = (db.file(&folder.join(&entry.name)), &entry.name);
        if other != pliego && uses(other, &sections(db, other)) > 0 {
            notes.push(say!(
                db.locale(),
                "«{other_name}» sigue importando «{name}»: no lo borres",
                "«{other_name}» still imports «{name}»: do not delete it"
            ));
        }
    }
    notes
}
