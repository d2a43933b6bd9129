//! Sections that live in files of their own (§5.3).

use retablo_base::{Db, Diagnostic, EntryKind, File, ReadError, Related};

use super::Fault;
use super::files::{siblings, text_file};
use crate::meaning::report::{Name, fault, guessing};
use crate::spec::vocabulary;
use crate::syntax::{Line, Parsed, Phrase, Role, parse_section};
use crate::text::say;

#[salsa::tracked]
fn read_section(db: &dyn Db, file: File, section: String) -> Parsed {
    parse_section(&section, file.text(db), db.locale())
}

/// The lines that an import brings, with ranges in their own file.
pub fn imported_lines<'db>(db: &'db dyn Db, pliego: File, import: &Phrase) -> &'db [Line] {
    let (Some(section), Some(path)) = (import.word("NOMBRE_SECCION"), import.part(Role::Path)) else { return &[] };
    let file = text_file(db, pliego, &path.value);
    if file == pliego { &[] } else { &read_section(db, file, section.value.clone()).lines }
}

/// The first thing wrong with an import, told on its path.
pub fn check_import(db: &dyn Db, pliego: File, import: &Phrase) -> Option<Diagnostic> {
    let (section, name) = (import.word("NOMBRE_SECCION")?, Name::from(import.part(Role::Path)?));
    let (file, path, keyword) = (text_file(db, pliego, &name.text), &name.text, section.spelling?);
    let help = || {
        say!(
            db.locale(),
            "`{keyword} ruta` importa un archivo de texto que solo tiene las líneas de un bloque `#{keyword}`. La ruta parte de la carpeta del pliego.",
            "`{keyword} path` imports a text file that holds only the lines of a `#{keyword}` block. The path starts from the pliego's folder.",
        )
    };
    if file == pliego {
        let message = say!(
            db.locale(),
            "el pliego se importa a sí mismo, y eso es un ciclo",
            "the pliego imports itself, which is a cycle"
        );
        return Some(fault("E022", name.range, message, help()));
    }
    let source = match file.source(db) {
        Ok(source) => source,
        Err(error) => {
            let unreadable = Fault::unreadable(db, file, error).diagnostic(db, "E022", name.range, help());
            let others =
                if *error == ReadError::Missing { siblings(db, pliego, path, EntryKind::File) } else { Vec::new() };
            let others = others.iter().map(String::as_str).filter(|other| !other.ends_with(".mesa"));
            return Some(guessing(unreadable, db.locale(), &name, others));
        }
    };
    let inner = read_section(db, file, section.value.clone()).diagnostics.iter().find(|inner| inner.is_error())?;
    let line = source.line_and_column(inner.range.start()).0;
    let written = source.line_range(line - 1).map_or("", |range| &source.text()[range]);
    let told = match nested_import(written) {
        Some(other) if [file, pliego].contains(&text_file(db, file, other)) => {
            let message = say!(
                db.locale(),
                "«{path}» vuelve a importar «{other}» en su línea {line}, y eso es un ciclo",
                "«{path}» imports «{other}» again on its line {line}, which is a cycle"
            );
            fault("E022", name.range, message, help())
        }
        Some(other) => {
            let message = say!(
                db.locale(),
                "«{path}» importa «{other}» en su línea {line}, y solo el pliego puede importar",
                "«{path}» imports «{other}» on its line {line}, and only the pliego may import"
            );
            fault("E022", name.range, message, help())
        }
        None => {
            let why = &inner.message;
            let message = say!(db.locale(), "en «{path}», línea {line}: {why}", "in «{path}», line {line}: {why}");
            fault(inner.code, name.range, message, inner.help.clone().unwrap_or_else(help))
        }
    };
    Some(told.with_related(Related {
        path: Some(file.path(db).to_owned()),
        range: inner.range,
        message: inner.message.clone(),
    }))
}

/// The path of a line that would be an import in a pliego.
fn nested_import(line: &str) -> Option<&str> {
    let (keyword, path) = line.trim().split_once(char::is_whitespace)?;
    (vocabulary("NOMBRE_SECCION").contains(keyword) && path.contains('.') && !path.contains(':')).then_some(path.trim())
}
