//! What a pane may ask about its work. `pane/questions.d.ts` declares the same shapes.
//!
//! A question is a variant of [`Topic`] and a file. Its carriers know nothing more of it, and
//! answer each on a worker of its own, so that a slow one holds up no other.

mod export;
mod film;
mod finish;
mod image;
mod inventory;
mod lens;
mod light;
mod moment;
mod options;
mod outputs;
mod panels;
mod pick;
mod places;
mod repertoire;
mod sheet;
mod sound;
mod spending;
mod step;
mod subject;
mod timeline;
mod trace;
pub(super) mod view;

use std::sync::Arc;

use retablo_analysis::Document;
use retablo_base::{Cancel, Cancelled, RunError};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::export::skeleton_path;
pub(super) use self::options::MOST_FUEL;
use self::options::Options;
pub(super) use self::places::{Places, Position};
use self::subject::Subject;
use crate::live::{INTERNAL_ERROR, Studio, on_worker};

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    topic: Topic,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Topic {
    View(view::Request),
    Finish(finish::Request),
    Leave,
    Sheet(sheet::Request),
    Outputs,
    Inventory,
    Pick(pick::Request),
    Light(light::Request),
    Step(step::Request),
    Spending,
    Trace(trace::Request),
    Moment(moment::Request),
    Panels(panels::Request),
    Lanes(sound::LanesRequest),
    Samples(sound::SamplesRequest),
    Rehearsal(sound::RehearsalRequest),
    Export(export::Request),
}

/// Why a question has no answer.
enum Refusal {
    /// A newer text came meanwhile, so it is asked again of that one.
    Superseded,
    /// A sentence for the author.
    Because(String),
}

type Answer<T> = Result<T, Refusal>;

/// Raises its flag when nobody waits for the answer any more.
struct Asker(Cancel);

impl Drop for Asker {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Question {
    /// What is asked on behalf of a pane that has gone.
    pub fn leave() -> Self {
        Self { options: Options::default(), topic: Topic::Leave }
    }

    /// The error is a sentence for the author. Dropping the future stops an export.
    pub async fn answer(self, studio: Arc<Studio>, document: Document) -> Result<Value, String> {
        let abandoned = Cancel::default();
        let _asker = Asker(abandoned.clone());
        let answered = on_worker(move || {
            loop {
                match self.topic.answer(&Subject::new(&studio, &document, &self.options), &abandoned) {
                    Ok(answer) => return Ok(answer),
                    Err(Refusal::Because(reason)) => return Err(reason),
                    Err(Refusal::Superseded) if abandoned.is_cancelled() => return Ok(Value::Null),
                    Err(Refusal::Superseded) => {}
                }
            }
        });
        answered.await.unwrap_or_else(|| Err(INTERNAL_ERROR.to_owned()))
    }
}

impl Topic {
    fn answer(&self, subject: &Subject<'_>, abandoned: &Cancel) -> Answer<Value> {
        Ok(match self {
            Self::View(request) => json!(view::answer(subject, request)?),
            Self::Finish(request) => json!(finish::answer(subject, request)?),
            Self::Leave => {
                subject.leave();
                Value::Null
            }
            Self::Sheet(request) => json!(sheet::answer(subject, request)?),
            Self::Outputs => json!(outputs::answer(subject)?),
            Self::Inventory => json!(inventory::answer(subject)),
            Self::Pick(request) => json!(pick::answer(subject, request)?),
            Self::Light(request) => json!(light::answer(subject, request)?),
            Self::Step(request) => json!(step::answer(subject, request)?),
            Self::Spending => json!(spending::answer(subject)?),
            Self::Trace(request) => json!(trace::answer(subject, request)?),
            Self::Moment(request) => json!(moment::answer(subject, request)?),
            Self::Panels(request) => json!(panels::answer(subject, request)?),
            Self::Lanes(request) => json!(sound::lanes(subject, request, abandoned)?),
            Self::Samples(request) => json!(sound::samples(subject, request, abandoned)?),
            Self::Rehearsal(request) => json!(sound::rehearse(subject, request, abandoned)?),
            Self::Export(request) => json!(export::answer(subject, request, abandoned)?),
        })
    }
}

impl From<Cancelled> for Refusal {
    fn from(_: Cancelled) -> Self {
        Self::Superseded
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::Because(reason.to_owned())
    }
}

impl From<RunError> for Refusal {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Cancelled => Self::Superseded,
            RunError::Usage(reason) => Self::Because(reason),
            RunError::Trap(trap) => Self::Because(trap.message),
        }
    }
}
