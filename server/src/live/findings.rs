//! What running a document has found, which the editor goes on showing until newer runs end.

use std::sync::Arc;

use retablo_base::{Diagnostic, Source};

use crate::sheet::{SeedTrap, is_same_trap};

#[derive(Clone)]
pub struct Findings {
    /// The text that every range refers to.
    pub source: Arc<Source>,
    /// From the run with the seed on show.
    pub on_show: Vec<Diagnostic>,
    /// From trying many seeds.
    pub seeds: Vec<SeedTrap>,
    /// From reading a film's sound files.
    pub sounds: Vec<Diagnostic>,
}

impl Findings {
    pub fn none(source: Arc<Source>) -> Self {
        Self { source, on_show: Vec::new(), seeds: Vec::new(), sounds: Vec::new() }
    }

    /// Each with the seeds that show it, if they were tried. A trap that is in both lists is told once.
    pub fn merged(&self) -> Vec<(Diagnostic, Vec<u32>)> {
        let is_new = |one: &&Diagnostic| !self.seeds.iter().any(|group| is_same_trap(&group.trap, one));
        let on_show = self.on_show.iter().filter(is_new).chain(&self.sounds).map(|one| (one.clone(), Vec::new()));
        on_show.chain(self.seeds.iter().map(|group| (group.warning(), group.seeds.clone()))).collect()
    }
}
