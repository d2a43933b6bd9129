//! What the unit lines in force say about a scene or a shot (§5.4, §8).

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::TextRange;

use super::{Authority, Decision, Drawing, Word};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// A `HORA`.
    pub hour: Option<Decision<Word>>,
    pub light: Option<Decision<Light>>,
    pub axis: Option<Decision<Axis>>,
    pub world: World,
    /// The last order that the world was given.
    pub world_order: Option<Decision<()>>,
    /// `FONDO` lines, in the order written.
    pub backdrop: Vec<Decision<Layer>>,
    /// `DELANTE` lines.
    pub proscenium: Vec<Decision<Layer>>,
    /// `MÚSICA ninguna` is a decision for `None`.
    pub music: Option<Decision<Option<Sound>>>,
    pub ambience: Vec<Decision<Sound>>,
    /// Every other unit line, one for each keyword, and for each kind of `FANTASMA`.
    pub settings: Vec<Setting>,
    /// The effective `#TALLER`: each line by its family.
    pub workshop: Arc<BTreeMap<String, String>>,
    /// The effective `#MANO`: each value by its key.
    pub hand: Arc<BTreeMap<String, String>>,
    /// Where each key of those two was set. The value says whether by an import, whose range it then has.
    pub section_sources: Arc<BTreeMap<String, Decision<bool>>>,
}

impl Look {
    /// The line in force for a normalized keyword: `paleta`, `formato`, `rio tipografico`…
    pub fn setting(&self, keyword: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.keyword == keyword)
    }

    /// The closed words of that line: `words("paleta")` is field, figure and accent.
    pub fn words(&self, keyword: &str) -> &[Word] {
        self.setting(keyword).map_or(&[], |setting| &setting.words)
    }
}

/// A unit line by its keyword and what fills it, each list in the order written.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub keyword: Word,
    pub words: Vec<Word>,
    /// Quotations, names and free text.
    pub texts: Vec<String>,
    pub numbers: Vec<f64>,
    /// The file of a `CAMA`, a `JINGLE` or a track that is a named sound.
    pub sound: Option<Sound>,
    pub authority: Authority,
    pub range: TextRange,
}

/// The scene's one light.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Light {
    /// A `DIRECCION_LUZ` (`de la izquierda`) or a `DIRECCION_FUENTE` (`desde abajo`).
    pub direction: Option<Word>,
    /// `dura`, `blanda`, `rasante`, `plana`, `en contraluz`, a drum…
    pub qualities: Vec<Word>,
    /// The text of the piece that gives the light.
    pub source: Option<String>,
}

/// `EJE de A a B`: the names of who stands left and who right.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub left: String,
    pub right: String,
}

/// The world clock (§7.7).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct World {
    /// 0 is still and 1 a plain `MUNDO avanza`.
    pub speed: f64,
    /// `de espaldas`.
    pub backwards: bool,
}

impl World {
    /// After a `MOVIMIENTO_MUNDO`. A number is the speed to reach.
    pub fn after(self, order: Option<Word>, number: Option<f64>) -> Self {
        let speed = match (order, number) {
            (Some("para"), _) => 0.0,
            (_, Some(speed)) => speed,
            (Some("acelera"), None) => self.speed.max(0.5) * 2.0,
            (Some("frena"), None) => self.speed / 2.0,
            _ => 1.0,
        };
        Self { speed: speed.clamp(0.0, 1000.0), ..self }
    }
}

/// One plane of the set.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Normalized. One of the house sets (§15.8) unless there is a drawing.
    pub key: String,
    pub drawing: Option<Drawing>,
    /// What follows the key, each with its parameter if it names one.
    pub arguments: Vec<(Option<String>, String)>,
    /// A `LEJANIA`.
    pub distance: Option<Word>,
    /// The number after the distance, or after `cada`.
    pub number: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// As written.
    pub name: String,
    /// As the disk spells it.
    pub path: PathBuf,
}
