//! `mesa parte` and `mesa funde`.

use retablo_analysis::mesa::tools::sections::{self, Rearrangement};

use super::note;
use super::pliego::Pliego;
use super::wording::{cannot_write, say};
use crate::cli::Failure;
use crate::disk::{Additions, Draft};

pub fn split(pliego: &Pliego) -> Result<(), Failure> {
    let (change, name) = (pliego.ask(sections::split).map_err(Failure)?, &pliego.target.name);
    if !apply(pliego, &change)? {
        note(say!("{name} no tiene ninguna sección que sacar.", "{name} has no section to move out."));
    }
    for (path, _) in &change.created {
        let file = pliego.name_of(path);
        note(say!("Escrito {file}, que {name} ahora importa.", "Wrote {file}, which {name} now imports."));
    }
    Ok(())
}

pub fn merge(pliego: &Pliego) -> Result<(), Failure> {
    let (change, name) = (pliego.ask(sections::merge).map_err(Failure)?, &pliego.target.name);
    if !apply(pliego, &change)? {
        note(say!("{name} no importa ninguna sección.", "{name} imports no section."));
    }
    for path in &change.absorbed {
        let file = pliego.name_of(path);
        note(say!(
            "Las líneas de {file} ya están en {name}. El archivo sigue en su sitio.",
            "The lines of {file} are now in {name}. The file is still there.",
        ));
    }
    change.notes.iter().for_each(note);
    Ok(())
}

/// Returns whether anything changed. The pliego is replaced last, so a failure leaves all as it was.
fn apply(pliego: &Pliego, change: &Rearrangement) -> Result<bool, Failure> {
    if change.text == pliego.source.text() {
        return Ok(false);
    }
    let unwritable = |error| cannot_write(&pliego.target.name, &error);
    let draft = Draft::holding(pliego.target.document.path(), pliego.with_habits(&change.text).as_bytes());
    let (draft, mut additions) = (draft.map_err(unwritable)?, Additions::default());
    for (path, text) in &change.created {
        let added = additions.add(path, pliego.source.with_line_ending(text).as_bytes());
        added.map_err(|error| cannot_write(&pliego.name_of(path), &error))?;
    }
    draft.publish().map_err(unwritable)?;
    additions.keep();
    Ok(true)
}
