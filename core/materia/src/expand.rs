//! `#import`: one text for naga, and the way back from it to what the author wrote.

use std::collections::HashSet;
use std::path::PathBuf;

use retablo_base::{Diagnostic, Fix, Related, TextRange, limits, offset, range, suggest};

use crate::check::codes;
use crate::library;
use crate::syntax::{self, blank};

/// Follows a name of a shared module that the author has declared too.
const YIELDED: &str = "_de_serie";

/// The path and the text of an author's own module, if there is one of that name.
pub type FindModule<'a> = &'a dyn Fn(&str) -> Option<(PathBuf, String)>;

/// The file's directives, which WGSL wants first, then each module once, then the rest of the file.
pub struct Expansion {
    pub text: String,
    pub faults: Vec<Diagnostic>,
    modules: Vec<Module>,
    directives_end: usize,
    modules_length: usize,
}

struct Module {
    name: String,
    /// `None` for one of the library's.
    path: Option<PathBuf>,
    text: String,
    /// The import, in the author's file, that led to it.
    import: TextRange,
    start: usize,
}

pub struct Import<'a> {
    /// Without its comment.
    pub line: TextRange,
    /// `None` if the line is not `#import NAME`.
    pub name: Option<(&'a str, TextRange)>,
}

/// Every line that starts with `#`, outside comments.
pub fn imports(text: &str) -> Vec<Import<'_>> {
    let tokens = syntax::tokens(text);
    let lines = tokens.chunk_by(|one, next| !text[one.end()..next.start].contains('\n'));
    let lines = lines.filter(|line| line[0].text == "#").map(|line| {
        let name = match line {
            [_, word, name, rest @ ..] if word.text == "import" && rest.iter().all(|token| token.text == ";") => {
                name.is_name().then(|| (name.text, name.range()))
            }
            _ => None,
        };
        Import { line: line[0].range().cover(line[line.len() - 1].range()), name }
    });
    lines.collect()
}

impl Expansion {
    pub fn new(source: &str, find: FindModule<'_>) -> Self {
        let mut this =
            Self { text: String::new(), faults: Vec::new(), modules: Vec::new(), directives_end: 0, modules_length: 0 };
        let own = this.gather(source, None, find);
        this.yield_names(&own);
        let tokens = syntax::tokens(&own);
        let directives = syntax::items(&tokens).into_iter().take_while(|item| item.is_directive());
        this.directives_end = directives.last().map_or(0, |item| item.range().end().into());
        this.text = own[..this.directives_end].to_owned();
        for module in &mut this.modules {
            module.start = this.text.len();
            this.text.extend([&module.text, "\n"]);
        }
        this.modules_length = this.text.len() - this.directives_end;
        this.text += &own[this.directives_end..];
        this
    }

    /// Takes in what a text imports, and returns it with those lines blank. `via` is the author's
    /// import that led to it.
    fn gather(&mut self, text: &str, via: Option<TextRange>, find: FindModule<'_>) -> String {
        let mut bare = text.to_owned();
        for Import { line, name } in imports(text) {
            blank(&mut bare, line);
            let Some((name, place)) = name else {
                let fault = Diagnostic::error(codes::IMPORT, via.unwrap_or(line), "this is not `#import NAME`");
                self.faults
                    .push(fault.with_help("write one module to a line, with no quotes or path: `#import comun`"));
                continue;
            };
            if self.modules.iter().any(|module| module.name == name) {
                continue;
            }
            let import = via.unwrap_or(line);
            if self.modules.len() == limits::NESTING {
                let message = format!("a materia imports at most {} modules", limits::NESTING);
                self.faults.push(Diagnostic::error(codes::IMPORT, import, message));
                continue;
            }
            let own = find(name).map(|(path, text)| (Some(path), text));
            let Some((path, text)) = own.or_else(|| Some((None, library::module(name)?.to_owned()))) else {
                self.faults.push(unknown_module(name, via.unwrap_or(place), via.is_none()));
                continue;
            };
            let index = self.modules.len();
            self.modules.push(Module { name: name.to_owned(), path, text: String::new(), import, start: 0 });
            self.modules[index].text = self.gather(&text, Some(import), find);
        }
        bare
    }

    /// The standard does not say what its modules declare, so a materia that is valid elsewhere may
    /// declare a name that ours do. The author's keeps the name.
    fn yield_names(&mut self, own: &str) {
        let texts = |are_own: bool| {
            self.modules.iter().filter(move |module| module.path.is_some() == are_own).map(|module| &*module.text)
        };
        let authors: HashSet<String> = texts(true).chain([own]).flat_map(declared).collect();
        let shared: HashSet<String> = texts(false).flat_map(declared).filter(|name| authors.contains(name)).collect();
        for module in self.modules.iter_mut().filter(|module| module.path.is_none() && !shared.is_empty()) {
            let mut text = module.text.clone();
            for token in syntax::tokens(&module.text).iter().rev().filter(|token| shared.contains(token.text)) {
                text.insert_str(token.end(), YIELDED);
            }
            module.text = text;
        }
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.modules.iter().any(|module| module.name == name)
    }

    /// Moves a diagnostic of [`Self::text`] to the author's file. One in a module goes on its import.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.related = diagnostic.related.into_iter().map(|related| self.relocate(related)).collect();
        for edit in diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.range = self.own_range(edit.range);
        }
        let Some(module) = self.module_at(diagnostic.range) else {
            return Diagnostic { range: self.own_range(diagnostic.range), ..diagnostic };
        };
        if module.path.is_some() {
            let message = "the fault is here".to_owned();
            diagnostic.related.insert(0, self.relocate(Related::here(diagnostic.range, message)));
        }
        let message = format!("in the module `{}`: {}", module.name, diagnostic.message);
        Diagnostic { range: module.import, message, fixes: Vec::new(), ..diagnostic }
    }

    pub fn is_own(&self, place: TextRange) -> bool {
        self.module_at(place).is_none()
    }

    fn relocate(&self, related: Related) -> Related {
        match self.module_at(related.range) {
            None => Related { range: self.own_range(related.range), ..related },
            Some(Module { path: None, import, .. }) => Related { range: *import, ..related },
            Some(Module { path, text, start, .. }) => {
                let [from, to] = ends(related.range).map(|at| (at - start).min(text.len()));
                Related { path: path.clone(), range: range(from, to), ..related }
            }
        }
    }

    fn module_at(&self, place: TextRange) -> Option<&Module> {
        let holds = |module: &&Module| {
            TextRange::at(offset(module.start), offset(module.text.len() + 1)).contains(place.start())
        };
        self.modules.iter().find(holds)
    }

    fn own_range(&self, place: TextRange) -> TextRange {
        let back = |at: usize| at.min(self.directives_end).max(at.saturating_sub(self.modules_length));
        let [start, end] = ends(place).map(back);
        range(start, end)
    }
}

/// A name in an expansion, as its own file has it.
pub fn as_written(name: &str) -> &str {
    name.trim_end_matches(YIELDED)
}

fn ends(place: TextRange) -> [usize; 2] {
    [place.start().into(), place.end().into()]
}

fn declared(text: &str) -> Vec<String> {
    let tokens = syntax::tokens(text);
    syntax::items(&tokens).into_iter().filter_map(|item| Some(item.name()?.text.to_owned())).collect()
}

fn unknown_module(name: &str, place: TextRange, is_on_name: bool) -> Diagnostic {
    let known = library::modules().collect::<Vec<_>>().join(", ");
    let nearest = suggest::nearest(name, library::modules(), 2).into_iter().filter(|_| is_on_name);
    Diagnostic::error(codes::IMPORT, place, format!("there is no module `{name}`"))
        .with_help(format!("the shared modules are {known}; one of your own is {name}.wgsl beside this file"))
        .with_fixes(nearest.map(|near| Fix::replace(format!("Change to `{}`", near.word), place, near.word)))
}
