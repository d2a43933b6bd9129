//! Which run a question is about.

use retablo_base::{Control, ControlKind, Controls, RunOptions, Size};
use serde::{Deserialize, Serialize};

use super::repertoire::Casting;

/// A pane waits for its picture before it asks again, so an endless loop must end in seconds.
pub const MOST_FUEL: u64 = 1_000_000_000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    seed: Option<u32>,
    inputs: Vec<Setting>,
    size: Option<(u32, u32)>,
    fuel: Option<u64>,
    pub(super) casting: Casting,
}

/// An input and its value.
#[derive(Deserialize, Serialize)]
pub struct Setting {
    name: String,
    #[serde(with = "Kind")]
    kind: ControlKind,
    value: String,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "ControlKind", rename_all = "camelCase")]
enum Kind {
    Signed,
    Unsigned,
    Number,
    Color,
}

impl Options {
    /// The pane chose for an earlier text, so an input that has since gone or changed its type is
    /// left out. Inputs take the work's order, so that equal choices share a run.
    pub fn fitted_to(&self, controls: Option<&Controls>) -> RunOptions {
        let Some(controls) = controls else { return RunOptions { seed: self.seed, ..RunOptions::default() } };
        let chosen = |control: &Control| {
            let setting = self.inputs.iter().find(|one| one.name == control.name && one.kind == control.kind)?;
            Some((setting.name.clone(), setting.value.clone()))
        };
        RunOptions {
            seed: self.seed,
            inputs: controls.inputs.iter().filter_map(chosen).collect(),
            size: self.size.map(|(width, height)| Size { width, height }),
            fuel: self.fuel.map(|fuel| fuel.min(MOST_FUEL)),
            ..RunOptions::default()
        }
    }
}

impl From<&Control> for Setting {
    fn from(control: &Control) -> Self {
        Self { name: control.name.clone(), kind: control.kind, value: control.default.clone() }
    }
}
