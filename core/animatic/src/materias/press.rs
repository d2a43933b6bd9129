//! Runs chains on the graphics adapter, and remembers why it could not.

use std::sync::{Arc, OnceLock};

use retablo_base::{Cancel, Cancelled, Locale, Materias, Pace, Picture};
use retablo_canvas::Surface;
use retablo_materia::{Chain, Failure, Host, Link, Moment};

use super::Bath;

/// Of the process, as the adapter is.
static IS_SOFTWARE: OnceLock<bool> = OnceLock::new();
static OUTAGE: OnceLock<Failure> = OnceLock::new();

#[derive(Default)]
pub struct Press {
    /// The first failure that is this film's own.
    refusal: OnceLock<Failure>,
}

impl Press {
    /// Of an opaque surface. A failure abandons the frame as a cancellation does, so that nothing half finished is kept.
    pub fn bathe(&self, surface: &mut Surface, bath: &Bath, cancel: &Cancel) -> Result<(), Cancelled> {
        if bath.chain.links.is_empty() {
            return Ok(());
        }
        let clean = Picture { size: surface.size(), rgba: surface.pixels().as_flattened().to_vec() };
        let moment = Moment::at(bath.time, bath.seed);
        let finished = host().and_then(|host| host.apply(&bath.chain, &clean, moment, cancel));
        let finished = finished.map_err(|failure| self.note(failure))?;
        for (pixel, &[red, green, blue, _]) in surface.pixels_mut().iter_mut().zip(finished.rgba.as_chunks().0) {
            *pixel = [red, green, blue, u8::MAX];
        }
        Ok(())
    }

    /// The same, but the bath's sparing links leave alone whatever `matte` covers.
    pub fn bathe_around(
        &self,
        surface: &mut Surface,
        bath: &Bath,
        matte: impl FnOnce() -> Result<Option<Surface>, Cancelled>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let Some(matte) = (bath.sparing > 0).then(matte).transpose()?.flatten() else {
            return self.bathe(surface, bath, cancel);
        };
        let part = |links: &[Link]| Bath { chain: Chain { links: links.to_vec() }, ..*bath };
        let (clean, (sparing, covering)) = (surface.clone(), bath.chain.links.split_at(bath.sparing));
        self.bathe(surface, &part(sparing), cancel)?;
        surface.mix_masked(&clean, &matte);
        self.bathe(surface, &part(covering), cancel)
    }

    /// A frame that was too large says nothing of the next.
    pub fn has_stopped(&self) -> bool {
        OUTAGE.get().or(self.refusal.get()).is_some_and(|failure| !matches!(failure, Failure::TooLarge { .. }))
    }

    pub fn note(&self, failure: Failure) -> Cancelled {
        match failure {
            Failure::Cancelled => {}
            Failure::NoAdapter | Failure::Lost(_) => drop(OUTAGE.set(failure)),
            _ => drop(self.refusal.set(failure)),
        }
        Cancelled
    }
}

fn host() -> Result<Arc<Host>, Failure> {
    retablo_materia::host().inspect(|host| _ = IS_SOFTWARE.set(host.adapter().software))
}

impl Materias for Press {
    fn pace(&self) -> Pace {
        if let Err(failure) = host() {
            self.note(failure);
        }
        self.known_pace().unwrap_or(Pace::Stopped)
    }

    fn known_pace(&self) -> Option<Pace> {
        if self.has_stopped() {
            return Some(Pace::Stopped);
        }
        IS_SOFTWARE.get().map(|&is_software| if is_software { Pace::Slow } else { Pace::Quick })
    }

    fn mishap(&self, locale: Locale) -> Option<String> {
        let reason = OUTAGE.get().or(self.refusal.get())?.describe(locale);
        Some(locale.pick(
            format!("Los fotogramas salen limpios, sin sus materias: {reason}."),
            format!("Frames are clean, without their materias: {reason}."),
        ))
    }
}
