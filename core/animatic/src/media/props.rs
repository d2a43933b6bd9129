//! A `.ips` file of the bestiary, run for one piece. Other interpreters have no such binding.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use retablo_base::{
    Cancelled, Control, ControlKind, Db, Diagnostic, File, FrameRequest, Language, Previewer, RunError, RunOptions,
    Size, Work,
};
use retablo_canvas::{Color, Image, digest};
use retablo_ips::Ips;
use retablo_media::{Cache, Silhouette};
use retablo_mesa::ir::random::seed_in_take;
use retablo_mesa::ir::{Figure, Piece};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::text::normalize;

use super::store;
use super::waiting::wait;
use crate::canon::named;

const BUDGET: usize = 128 << 20;

type Inputs = Vec<(String, String)>;
type Outcome = Result<Sprite, Failure>;

static RUNS: LazyLock<Cache<(u128, u32, Inputs), Outcome>> = LazyLock::new(|| {
    Cache::new(BUDGET, |run| run.as_ref().map_or(0, |sprite| store::bytes(&sprite.image)).max(BUDGET / 2048))
});

pub struct Prop {
    pub path: PathBuf,
    /// Of its text and of all that it imports.
    pub digest: u128,
    work: Result<Arc<dyn Work>, Failure>,
}

#[derive(Clone)]
pub struct Sprite {
    pub image: Image,
    pub silhouette: Option<Arc<Silhouette>>,
}

#[derive(Clone)]
pub enum Failure {
    /// The first of its errors. It has none if it is unreadable or holds no asset.
    Broken(Option<Box<Diagnostic>>),
    Trapped(Box<Diagnostic>),
    /// An input, and the value that it cannot take.
    Refused(Control, String),
}

/// An edit of the pliego compiles no prop again.
#[salsa::tracked(returns(clone), no_eq)]
pub fn compile(db: &dyn Db, file: File) -> Arc<Prop> {
    let first_error = || Ips.diagnostics(db, file).into_iter().find(Diagnostic::is_error).map(Box::new);
    let work = Ips.work(db, file).ok_or_else(|| Failure::Broken(first_error()));
    let (path, program) = (file.path(db).to_owned(), work.as_ref().ok().and_then(|work| work.compiled()));
    Arc::new(Prop { digest: digest((&path, file.text(db), program)), path, work })
}

impl Prop {
    pub fn run(&self, piece: &Piece, figure: &Figure, take: u32) -> Outcome {
        self.run_from(seed_in_take(piece.seed, take), &figure.arguments)
    }

    pub fn run_from(&self, seed: u32, arguments: &[(Option<String>, String)]) -> Outcome {
        let work = self.work.clone()?;
        let controls = work.controls().map(|controls| controls.inputs).unwrap_or_default();
        let inputs = inputs(&controls, arguments)?;
        RUNS.get(&(self.digest, seed, inputs.clone()), || {
            let options = RunOptions { seed: Some(seed), inputs, ..RunOptions::default() };
            let picture = wait(|cancel| match work.run(&options, cancel) {
                Ok(run) => run.frame(FrameRequest { at: 0.0, size: Size { width: 1, height: 1 } }, cancel).map(Ok),
                Err(RunError::Cancelled) => Err(Cancelled),
                Err(RunError::Trap(trap)) => Ok(Err(Failure::Trapped(trap))),
                Err(RunError::Usage(_)) => Ok(Err(Failure::Broken(None))),
            })?;
            Ok(Sprite { image: Image::from_picture(&picture), silhouette: Silhouette::of(&picture).map(Arc::new) })
        })
    }
}

/// By position or by name. The names that every piece takes, such as `alto`, need not be inputs.
fn inputs(controls: &[Control], arguments: &[(Option<String>, String)]) -> Result<Inputs, Failure> {
    let mut in_order = controls.iter();
    let given = arguments.iter().filter_map(|(name, value)| {
        let control = match name {
            Some(name) => (controls.iter().find(|control| control.name == *name))
                .or_else(|| controls.iter().find(|control| normalize(&control.name) == normalize(name))),
            None => in_order.next(),
        }?;
        let spelled = spelled(control.kind, value.trim().trim_matches(['"', '\'']));
        Some(spelled.map(|text| (control.name.clone(), text)).ok_or(Failure::Refused(control.clone(), value.clone())))
    });
    given.collect()
}

/// As a prop's inputs are written, from a pliego's decimal commas and names of inks.
fn spelled(kind: ControlKind, value: &str) -> Option<String> {
    match kind {
        ControlKind::Signed => value.parse::<i32>().ok().map(|number| number.to_string()),
        ControlKind::Unsigned => value.parse::<u32>().ok().map(|number| number.to_string()),
        ControlKind::Number => value
            .replace(',', ".")
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite())
            .map(|number| number.to_string()),
        ControlKind::Color => {
            let (word, digits) = (normalize(value), value.trim_start_matches('#'));
            if ["TAMBOR", "COLOR_CARTEL"]
                .iter()
                .any(|list| vocabulary(list).spellings().any(|ink| normalize(ink) == word))
            {
                let Color { red, green, blue, .. } = named(&word);
                return Some(format!("{red:02x}{green:02x}{blue:02x}"));
            }
            let is_colour =
                matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            is_colour.then(|| digits.to_owned())
        }
    }
}
