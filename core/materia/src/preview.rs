//! An author's materia, played over the test frame. Only a frame starts wgpu, so checking never does.

use std::sync::{Arc, OnceLock};

use retablo_base::{
    Cancel, Cancelled, CueKind, Diagnostic, FrameRequest, Picture, Run, RunError, RunOptions, Size, Summary, TextRange,
    Timing, Work,
};

use crate::check::codes;
use crate::{Chain, Failure, Link, Materia, Moment, host, syntax, test_frame};

const SIZE: Size = Size { width: 1280, height: 720 };
/// A materia never ends, so this many seconds stand for it.
const SAMPLE: f64 = 10.0;
/// Late enough for a state to show.
const POSTER: f64 = 1.0;

pub struct Trial {
    materia: Arc<Materia>,
    /// The first entry point's name, which stands for the whole when drawing fails.
    place: TextRange,
}

struct Playing {
    chain: Chain,
    seed: u32,
    length: f64,
    place: TextRange,
    /// After one, every frame is clean, and the device is not troubled again.
    failure: OnceLock<Failure>,
}

impl Trial {
    pub fn new(materia: Arc<Materia>, source: &str) -> Self {
        let tokens = syntax::tokens(source);
        let entry = syntax::items(&tokens).into_iter().find(|item| item.attribute("compute").is_some());
        Self { materia, place: entry.and_then(|item| item.name()).map(|name| name.range()).unwrap_or_default() }
    }
}

impl Work for Trial {
    fn run(self: Arc<Self>, options: &RunOptions, _: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        let mut link = Link::new(self.materia.clone());
        let settings: Vec<(&str, &str)> = options.inputs.iter().map(|(name, value)| (&**name, &**value)).collect();
        link.set_all(&settings).map_err(|error| RunError::Usage(error.0))?;
        Ok(Arc::new(Playing {
            chain: Chain { links: vec![link] },
            seed: options.seed.unwrap_or(0),
            length: options.sample.map_or(SAMPLE, |sample| sample.as_secs_f64()),
            place: self.place,
            failure: OnceLock::new(),
        }))
    }
}

impl Run for Playing {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        let told = self.failure.get().map(|failure| match failure {
            Failure::NoAdapter | Failure::Lost(_) => {
                Diagnostic::warning(codes::NO_DEVICE, self.place, format!("the frame is clean: {failure}"))
            }
            _ => Diagnostic::error(codes::NOT_DRAWN, self.place, failure.to_string()),
        });
        told.into_iter().collect()
    }

    fn summary(&self) -> Summary {
        let Self { length, .. } = *self;
        let (poster, cue_kind) = (POSTER, CueKind::Pass);
        Summary::Timed(Timing { size: SIZE, duration: None, length, poster, cue_kind, cues: Vec::new() })
    }

    fn frame(&self, FrameRequest { at, size }: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        let clean = test_frame(size);
        if self.failure.get().is_none() {
            match host().and_then(|host| host.apply(&self.chain, &clean, Moment::at(at, self.seed), cancel)) {
                Ok(picture) => return Ok(picture),
                Err(Failure::Cancelled) => return Err(Cancelled),
                Err(failure) => drop(self.failure.set(failure)),
            }
        }
        Ok(Arc::unwrap_or_clone(clean))
    }
}
