//! Which frames of a film get its materias: all on a GPU, and on a software adapter those worth the wait.

use std::env;
use std::sync::{Arc, LazyLock};

use retablo_base::{Lens, Locale, Materias, Pace, Run};

/// `always` takes a software adapter for a GPU, and `never` leaves the adapter alone unless a flag asks.
static SETTING: LazyLock<Option<bool>> = LazyLock::new(|| match env::var("RETABLO_MATERIAS").as_deref() {
    Ok("always") => Some(true),
    Ok("never") => Some(false),
    _ => None,
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// One picture, or a page of them.
    Still,
    /// A video, or playback.
    Motion,
}

/// What is done about the materias of one run.
#[derive(Default)]
pub struct Finish {
    /// `None` if it has none, or they are not wanted.
    materias: Option<Arc<dyn Materias>>,
    /// They are left out only because they would be slow.
    is_withheld: bool,
}

impl Finish {
    /// `asked` is the author's word for or against. Motion with none starts the adapter, to know which it is.
    pub fn of(run: &dyn Run, purpose: Purpose, asked: Option<bool>) -> Self {
        let asked = asked.or(*SETTING);
        let materias = run.materias().filter(|_| asked != Some(false));
        let is_open = purpose == Purpose::Motion && asked.is_none();
        Self { is_withheld: is_open && materias.as_ref().is_some_and(|it| it.pace() == Pace::Slow), materias }
    }

    pub fn lens(&self, lens: Lens) -> Lens {
        Lens { materias: self.materias.is_some() && !self.is_withheld, ..lens }
    }

    /// Whether a viewer is better off with the clean frame first, since the finished one may take a while.
    pub fn is_slow(&self) -> bool {
        self.materias.as_ref().is_some_and(|materias| match materias.known_pace() {
            Some(Pace::Quick | Pace::Stopped) => false,
            Some(Pace::Slow) => *SETTING != Some(true),
            None => true,
        })
    }

    /// Why frames that should have had them are clean.
    pub fn mishap(&self, locale: Locale) -> Option<String> {
        self.materias.as_ref()?.mishap(locale)
    }

    /// What an export owes its author once it is written. `how` is the way to ask for materias.
    pub fn note(&self, locale: Locale, how: &str) -> Option<String> {
        self.mishap(locale).or_else(|| {
            self.is_withheld.then(|| {
                locale.pick(
                    format!("Sale sin sus materias, que sin GPU son lentas; se piden con {how}."),
                    format!("Its materias are left out, since they are slow with no GPU; ask for them with {how}."),
                )
            })
        })
    }
}

/// The lens for a picture that is worth a wait.
pub fn still(run: &dyn Run, lens: Lens) -> Lens {
    Finish::of(run, Purpose::Still, None).lens(lens)
}

/// The word of a pair of flags, of which clap keeps the last.
pub fn asked(with: bool, without: bool) -> Option<bool> {
    (with || without).then_some(with)
}
