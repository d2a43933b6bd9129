//! `retablo ipgen`, `ipval` and `ipdis`.

mod ipdis;
mod ipgen;
mod ipval;

use std::path::Path;
use std::sync::Arc;

use retablo_analysis::{Document, FormatId, Workspace};
use retablo_base::{Diagnostic, Source, Work};

pub use self::ipdis::{Disassemble, disassemble};
pub use self::ipgen::{Generate, generate};
pub use self::ipval::{Validate, validate};
use super::targets::{self, Target};
use super::{Exit, Failure, terminal};

/// A file that is read as an `.iprop` whatever its name, as the original tools read it.
struct Compiled<'a> {
    workspace: &'a Workspace,
    target: Target,
    source: Arc<Source>,
    errors: Arc<[Diagnostic]>,
    /// `None` if it has errors.
    work: Option<Arc<dyn Work>>,
}

impl<'a> Compiled<'a> {
    fn open(workspace: &'a Workspace, path: &Path) -> Result<Self, Failure> {
        let document = Document::binary(&targets::absolute(path)?, FormatId::Iprop);
        let (checked, work) = workspace.ask(|analysis| (analysis.check(&document), analysis.work(&document)));
        let target = Target { document, name: path.display().to_string() };
        let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
        Ok(Self { workspace, target, source: checked.source, errors: checked.diagnostics, work })
    }

    fn report(&self, diagnostics: &[Diagnostic]) {
        terminal::Report::new(self.workspace, &self.target, &self.source).to_stderr(diagnostics);
    }

    /// Says why there is no work.
    fn refuse(&self) -> Exit {
        self.report(&self.errors);
        Exit::SourceErrors
    }
}
