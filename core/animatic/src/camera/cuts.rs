//! `MONTAJE`: the cuts inside a beat, and what each one shows.

use retablo_mesa::ir::{PieceId, Word};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::Span;

use super::orders::Orders;
use super::setup::{Aim, Framing, Grip, Setup};
use super::subject;
use crate::listening;
use crate::moment::{Moment, events};

/// No shot is shorter, so that cuts never flicker.
const SHORTEST: f64 = 1.0 / 3.0;

const USUAL: f64 = 1.5;

pub struct Cut {
    pub span: Span,
    pub setup: Setup,
    /// The scene that it goes to, under `mezcla`.
    pub elsewhere: Option<usize>,
}

/// They stop once the author aims the camera. `moment` is the beat's first.
pub fn plan(moment: &Moment, orders: &Orders) -> Vec<Cut> {
    let (declared, scene_time) = (moment.look().words("montaje"), moment.scene_time());
    let mut rules: Vec<(Word, f64)> = declared.iter().map(|word| (*word, -scene_time)).collect();
    let begun = [orders.opening.montage, orders.closing.montage].into_iter().flatten();
    rules.extend(begun.map(|(word, since)| (word, since - scene_time)));
    let by_voice = events(moment.beat).filter(|(event, _)| event.name == "montaje al ritmo de las palabras");
    rules.extend(by_voice.map(|(_, span)| ("al ritmo de las palabras", span.start)));
    let Some(first) = rules.iter().map(|(_, since)| since.max(0.0)).reduce(f64::min) else { return Vec::new() };
    let editor = Editor { moment, rules, scene_time };
    let (end, others) = (orders.first_aim.unwrap_or(moment.beat.span.length()), mixed_scenes(moment));
    let (mut cuts, mut start) = (Vec::new(), first);
    while start < end {
        let next = editor.next_cut(start);
        let span = Span { start, end: if next + SHORTEST > end { end } else { next } };
        let (turn, ordinal) = (cuts.len() % (others.len() + 1), cuts.len() / (others.len() + 1));
        let base = orders
            .steps
            .iter()
            .rfind(|step| step.span.start <= start)
            .map_or(&orders.opening.setup, |step| &step.setup);
        let mut setup = Setup { aim: editor.aim(&base.aim, ordinal, span), ..base.clone() };
        if editor.since("la camara no para", start).is_some() {
            setup.drift = Some(cuts.len() as u32);
        }
        cuts.push(Cut { span, setup, elsewhere: turn.checked_sub(1).map(|turn| others[turn]) });
        start = span.end;
    }
    cuts
}

/// The other scenes that `mezcla` names.
fn mixed_scenes(moment: &Moment) -> Vec<usize> {
    let (timeline, titles) = (&moment.film.timeline, moment.look().setting("montaje").map(|line| &line.texts));
    let find = |title: &String| {
        let title = Some(normalize(title));
        timeline.script.scenes.iter().position(|scene| scene.title.as_deref().map(normalize) == title)
    };
    let plays = |scene: &usize| timeline.scenes.get(*scene).is_some_and(|span| span.length() > 0.0);
    titles
        .into_iter()
        .flatten()
        .filter_map(find)
        .filter(|scene| *scene != moment.direction().scene)
        .filter(plays)
        .collect()
}

struct Editor<'a> {
    moment: &'a Moment<'a>,
    /// Each with the time of the beat from which it holds.
    rules: Vec<(Word, f64)>,
    scene_time: f64,
}

impl Editor<'_> {
    fn since(&self, rule: Word, at: f64) -> Option<f64> {
        self.rules.iter().find(|(word, since)| *word == rule && *since <= at).map(|(_, since)| *since)
    }

    fn scene_end(&self) -> f64 {
        self.moment.film.timeline.scenes[self.moment.direction().scene].length() - self.scene_time
    }

    /// How far a time of the beat is from `since` to the scene's end.
    fn progress(&self, since: f64, at: f64) -> f64 {
        Span { start: since, end: self.scene_end() }.progress(at)
    }

    fn next_cut(&self, start: f64) -> f64 {
        let by_voice = self.since("al ritmo de las palabras", start).is_some();
        let mut length = if by_voice { 0.55 } else { USUAL };
        if self.since("al pulso", start).is_some() {
            length = 1.5 - 1.15 * listening::intensity(self.moment, start).unwrap_or(0.4);
        }
        if let Some(since) = self.since("se acelera", start) {
            let slowest = (length * 1.3).min((self.scene_end() - since) / 3.5).max(SHORTEST);
            length = slowest * (SHORTEST / slowest).powf(self.progress(since, start));
        }
        if !by_voice {
            return start + length;
        }
        let stressed = self.moment.beat.words().filter(|word| word.text.chars().count() > 3);
        stressed.map(|word| word.span.start).find(|at| *at >= start + length).unwrap_or(f64::INFINITY)
    }

    /// The shot as it was set up, then a close one and a middling one, each of the next piece in turn.
    fn aim(&self, master: &Aim, ordinal: usize, span: Span) -> Aim {
        let beat = self.moment.beat;
        let on = |subject: Option<PieceId>, push: f32| {
            let company = subject::unread(beat, span, subject);
            Aim { grip: Grip::Follows, push, company, ..Aim::on(subject, 0.0, Framing::Loose) }
        };
        if let Some(since) = self.since("cada vez mas cerca", span.start) {
            // What has been here longest is the same thing from beat to beat.
            let oldest = beat.pieces.iter().find(|presence| subject::can_be_framed(presence));
            let subject = self.moment.direction().subject().or(oldest.map(|presence| presence.piece.id));
            return on(subject, 3.0_f32.powf(self.progress(since, span.start) as f32));
        }
        if ordinal.is_multiple_of(3) {
            return master.clone();
        }
        let there = beat.pieces.iter().filter(|it| subject::can_be_framed(it) && subject::is_there(it, span.start));
        let there: Vec<_> = there.map(|presence| presence.piece.id).collect();
        let in_turn = there.get((ordinal - ordinal / 3 - 1) % there.len().max(1)).copied();
        match ordinal % 3 {
            1 => on(subject::speaker(beat, span.start).filter(|piece| there.contains(piece)).or(in_turn), 2.1),
            _ => Aim { stray: glam::vec2(0.05, 0.0), ..on(in_turn, 1.45) },
        }
    }
}
