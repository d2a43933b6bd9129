//! What every question starts from: the newest text of one document, and the pane's choices.

use std::sync::Arc;

use retablo_analysis::{Analysis, Document};
use retablo_base::{Cancel, Controls, Inspection, Repertoire, RunOptions, Work};

use super::options::Options;
use super::places::Places;
use super::{Answer, Refusal, view};
use crate::live::{Outcome, Player, Studio, Take};

pub struct Subject<'a> {
    pub studio: &'a Studio,
    pub document: &'a Document,
    pub player: Arc<Player>,
    /// `None` if the text has nothing that plays.
    pub work: Option<Arc<dyn Work>>,
    pub controls: Option<Controls>,
    pub options: RunOptions,
    /// What the options were fitted to, if they ask for an excerpt or another body.
    repertoire: Option<Repertoire>,
}

/// The record of a run, and what it takes to ask it something.
pub struct Inspected<'a> {
    pub inspection: Arc<dyn Inspection>,
    pub places: Places<'a>,
    pub cancel: Cancel,
}

impl<'a> Subject<'a> {
    pub fn new(studio: &'a Studio, document: &'a Document, options: &Options) -> Self {
        let player = studio.player(document);
        let work = player.work(&studio.workspace);
        let controls = work.as_ref().and_then(|work| work.controls());
        let repertoire = work.as_ref().filter(|_| !options.casting.is_as_written()).and_then(|work| work.repertoire());
        let options = match &repertoire {
            Some(repertoire) => options.casting.fitted_to(repertoire),
            None => options.fitted_to(controls.as_ref()),
        };
        Self { studio, document, player, work, controls, options, repertoire }
    }

    /// Asks about the source that plays, which for a package is the one that it holds.
    pub fn ask<T>(&self, question: impl Fn(&Analysis, &Document) -> T) -> T {
        let opened = self.player.opened(&self.studio.workspace);
        match opened.as_ref().and_then(|opened| opened.project.as_ref()) {
            Some(project) => project.workspace.ask(|analysis| question(analysis, &project.document)),
            None => self.studio.workspace.ask(|analysis| question(analysis, self.document)),
        }
    }

    /// Makes the editor's warnings those of these options. An excerpt or another body is not the
    /// file as it is written, so its warnings stay in the pane.
    pub fn show(&self) {
        let options = if self.repertoire.is_some() { &RunOptions::default() } else { &self.options };
        if self.work.is_some() && self.player.show(options) {
            self.studio.announce_seed();
        }
    }

    /// With no pane to explain them, warnings must not come from a viewer's choices.
    pub fn leave(&self) {
        if self.player.show(&RunOptions::default()) {
            self.studio.announce_seed();
        }
    }

    /// Blocks while the text runs.
    pub fn play(&self) -> Answer<Outcome> {
        let outcome = self.player.play(&self.studio.workspace, &self.options)?;
        let was_fitted_to_it = outcome.work().and_then(|work| work.controls()) == self.controls
            && (self.repertoire.is_none() || outcome.work().and_then(|work| work.repertoire()) == self.repertoire);
        if was_fitted_to_it { Ok(outcome) } else { Err(Refusal::Superseded) }
    }

    pub fn inspect(&self, outcome: &Outcome) -> Answer<Inspected<'a>> {
        let (Ok(checked), Some(_)) = (&outcome.checked, outcome.work()) else { return Err(no_picture(outcome)) };
        let cancel = outcome.superseded();
        let inspection = outcome.inspection(&cancel)?.ok_or("This file has no source to point at.")?;
        Ok(Inspected { inspection, places: Places::new(self.studio, self.document, checked.source.clone()), cancel })
    }
}

/// The picture of the newest text, and never the last good one.
pub fn fresh(outcome: &Outcome) -> Answer<Arc<Take>> {
    outcome.take().ok_or_else(|| no_picture(outcome))
}

pub fn no_picture(outcome: &Outcome) -> Refusal {
    Refusal::Because(format!("There is no picture of the current text: {}", view::obstacle(outcome)))
}
