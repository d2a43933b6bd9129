//! Why a frame has no materias.

use std::fmt;

use retablo_base::{Cancelled, Locale, Size};

use super::guard::MOST_TURNS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Cancelled,
    NoAdapter,
    /// With the driver's own words.
    Lost(String),
    /// The device would not take a materia, in wgpu's words.
    Rejected(String),
    /// With the most that the device takes to a side, and in all.
    TooLarge {
        size: Size,
        side: u32,
        pixels: u64,
    },
    TooSlow,
    /// A loop of an author's materia was stopped.
    Endless,
}

impl Failure {
    pub(super) fn rejected(error: &impl fmt::Display) -> Self {
        let words = error.to_string();
        let causes = words.split_once("Caused by:").map_or(&*words, |(_, causes)| causes);
        Self::Rejected(causes.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(": "))
    }

    /// A phrase with no capital and no full stop.
    pub fn describe(&self, locale: Locale) -> String {
        match self {
            Self::Cancelled => locale.pick("se ha cancelado", "it was cancelled").to_owned(),
            Self::NoAdapter => {
                let spanish = "no hay adaptador gráfico; instala el controlador de la GPU, o el Vulkan por software \
                    de Mesa (mesa-vulkan-drivers)";
                let english = "there is no graphics adapter; install the GPU's driver, or Mesa's software Vulkan \
                    (mesa-vulkan-drivers)";
                locale.pick(spanish, english).to_owned()
            }
            Self::Lost(reason) => locale.pick(
                format!("se ha perdido el dispositivo gráfico ({reason}); reinicia retablo para recuperarlo"),
                format!("the graphics device was lost ({reason}); restart retablo to get it back"),
            ),
            Self::Rejected(reason) => locale.pick(
                format!("el dispositivo gráfico no acepta la materia: {reason}"),
                format!("the graphics device refuses the materia: {reason}"),
            ),
            Self::TooLarge { size: Size { width, height }, side, pixels } => {
                let millions = pixels / 1_000_000;
                locale.pick(
                    format!(
                        "{width}x{height} supera el límite de las materias: {side} de lado y {millions} megapíxeles"
                    ),
                    format!("{width}x{height} is over the limit of materias: {side} a side and {millions} megapixels"),
                )
            }
            Self::TooSlow => {
                let spanish = "el dispositivo gráfico ha tardado más de un minuto en una pasada";
                locale.pick(spanish, "the graphics device took over a minute on one pass").to_owned()
            }
            Self::Endless => locale.pick(
                format!("un bucle no termina: los de un solo píxel han dado más de {MOST_TURNS} vueltas"),
                format!("a loop does not end: those of one pixel went round more than {MOST_TURNS} times"),
            ),
        }
    }
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Locale::English))
    }
}

impl std::error::Error for Failure {}
