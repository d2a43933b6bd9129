//! The paths of imports: where they lead, and what they become when files move.

use retablo_base::{Db, File, Link, Move, TextEdit, TextRange, offset, paths};

use crate::imports::{imports, shown};
use crate::syntax::string_literal;

pub fn links(db: &dyn Db, file: File) -> Vec<Link> {
    let existing = imports(db, file).filter(|import| import.file.source(db).is_ok());
    existing.map(|import| Link { range: unquoted(import.range), target: import.file.path(db).to_owned() }).collect()
}

pub fn follow_moves(db: &dyn Db, file: File, moves: &[Move]) -> Vec<TextEdit> {
    let importer = Move::destination(moves, file.path(db));
    let edits = imports(db, file).filter(|import| !import.written.is_empty()).filter_map(|import| {
        let target = Move::destination(moves, import.file.path(db));
        if paths::beside(&importer, import.written) == target {
            return None;
        }
        let path = match shown(&target, &importer) {
            _ if std::path::Path::new(import.written).is_absolute() => target.to_string_lossy().replace('\\', "/"),
            path if import.written.starts_with("./") && !path.starts_with("../") => format!("./{path}"),
            path => path,
        };
        let literal = string_literal(&path);
        Some(TextEdit::replace(unquoted(import.range), &literal[1..literal.len() - 1]))
    });
    edits.collect()
}

fn unquoted(string: TextRange) -> TextRange {
    TextRange::new(string.start() + offset(1), string.end() - offset(1))
}
