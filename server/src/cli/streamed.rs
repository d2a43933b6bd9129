//! What the commands do with a document that is read by streaming, such as a package.

use std::sync::Arc;

use retablo_analysis::{Checked, Stamped, Workspace};
use retablo_base::{Cancel, Inventory};

use super::json::Finding;
use super::targets::Target;
use super::{Failure, interrupt, print, terminal};
use crate::live::{self, Opened};

/// Reads it through, and writes nothing.
pub fn inventory(workspace: &Workspace, target: &Target) -> Result<Inventory, Failure> {
    let read = stamped(workspace, target).read(&Cancel::default()).expect("nothing holds the flag");
    read.map_err(|unreadable| target.cannot_read(&unreadable))
}

/// Makes it ready to play. `None` if the user stopped that.
pub fn open(workspace: &Workspace, target: &Target) -> Result<Option<Arc<Opened>>, Failure> {
    let opened = live::open(&stamped(workspace, target), &interrupt::cancel_on_signal());
    opened.ok().transpose().map_err(|unreadable| target.cannot_read(&unreadable))
}

pub fn findings(target: &Target, inventory: &Inventory) -> Vec<Finding> {
    let Checked { source, diagnostics } = Checked::without_text(&inventory.diagnostics);
    diagnostics.iter().map(|diagnostic| Finding::new(&target.name, &source, diagnostic)).collect()
}

/// Prints its problems, which come last so that they stay in sight.
pub fn show(workspace: &Workspace, target: &Target, inventory: &Inventory, with_contents: bool) -> Result<(), Failure> {
    if with_contents && !inventory.sections.is_empty() {
        print(format_args!("{}\n", terminal::tables(&inventory.sections)))?;
    }
    let Checked { source, diagnostics } = Checked::without_text(&inventory.diagnostics);
    print(terminal::Report::new(workspace, target, &source).for_stdout(&diagnostics))
}

fn stamped(workspace: &Workspace, target: &Target) -> Stamped {
    workspace.ask(|analysis| analysis.stamped(&target.document)).expect("the target is streamed")
}
