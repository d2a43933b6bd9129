//! A `.wgsl` file as retablo's other parts see a language. It has diagnostics and a preview, and
//! leaves completion, colours and layout to the author's WGSL tools.

use std::path::Path;
use std::sync::Arc;

use retablo_base::{
    Completion, Db, Diagnostic, Explanation, File, Hover, Language, Navigator, Previewer, ReadError, Reader, TextRange,
    TextSize, Work, paths,
};

use crate::check::{check, codes};
use crate::expand::Expansion;
use crate::preview::Trial;
use crate::{Materia, library};

pub struct Wgsl;

/// The materia in a file, unless it has errors.
pub fn materia_in(db: &dyn Db, file: File) -> Option<Arc<Materia>> {
    let (diagnostics, materia) = read(db, file);
    (!diagnostics.iter().any(Diagnostic::is_error)).then(|| materia.clone())
}

#[salsa::tracked(returns(ref))]
fn read(db: &dyn Db, file: File) -> (Vec<Diagnostic>, Arc<Materia>) {
    let (path, source) = (file.path(db), file.text(db));
    let find = |name: &str| {
        let module = |folder: &str| {
            let module = in_any_case(db, &paths::beside(path, &format!("{folder}{name}.wgsl")));
            let source = module.source(db).as_ref().ok().filter(|_| module != file)?;
            Some((module.path(db).to_owned(), source.text().to_owned()))
        };
        // A library laid out as retablo's brings its own modules, the shared ones included.
        let is_in_library = path.parent().and_then(Path::file_name).is_some_and(|folder| folder == "materias");
        let of_library = is_in_library.then(|| module("../modules/")).flatten();
        of_library.or_else(|| library::module(name).is_none().then(|| module("")).flatten())
    };
    let expansion = Expansion::new(source, &find);
    let diagnostics = check(source, &expansion);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    (diagnostics, Arc::new(Materia::new(&name, source, expansion.text).untried()))
}

/// As Windows and macOS find a file, so that a materia written there works everywhere.
fn in_any_case(db: &dyn Db, path: &Path) -> File {
    let file = db.file(path);
    let (Err(ReadError::Missing), Some(folder), Some(name)) = (file.source(db), path.parent(), path.file_name()) else {
        return file;
    };
    let (name, entries) =
        (name.to_string_lossy().to_lowercase(), db.folder(folder).entries(db).as_deref().unwrap_or_default());
    entries
        .iter()
        .find(|entry| entry.name.to_lowercase() == name)
        .map_or(file, |entry| db.file(&folder.join(&entry.name)))
}

impl Language for Wgsl {
    fn id(&self) -> &'static str {
        "wgsl"
    }

    fn diagnostics(&self, db: &dyn Db, file: File) -> Vec<Diagnostic> {
        read(db, file).0.clone()
    }

    fn completions(&self, _: &dyn Db, _: File, _: TextSize) -> Vec<Completion> {
        Vec::new()
    }

    fn completion_triggers(&self) -> &'static [char] {
        &[]
    }

    fn hover(&self, _: &dyn Db, _: File, _: TextSize) -> Option<Hover> {
        None
    }

    fn explain(&self, _: &dyn Db, subject: &str) -> Vec<Explanation> {
        codes::explain(subject.trim()).into_iter().collect()
    }

    fn explain_line(&self, _: &dyn Db, _: File, _: TextRange) -> Vec<Explanation> {
        Vec::new()
    }

    fn subjects(&self) -> Vec<String> {
        codes::all().map(str::to_owned).collect()
    }

    fn format(&self, db: &dyn Db, file: File) -> String {
        file.text(db).to_owned()
    }
}

impl Navigator for Wgsl {}

impl Reader for Wgsl {}

impl Previewer for Wgsl {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        Some(Arc::new(Trial::new(materia_in(db, file)?, file.text(db))))
    }
}
