//! A clip becomes a beat: its pieces first, so that any line may name them, then its actions.

use retablo_base::TextRange;
use rustc_hash::FxHashSet;

use super::dramaturge::{self, Choice, Cues};
use super::pieces::Twins;
use super::{Lowering, amount};
use crate::ir::{
    Action, Authority, Beat, Decision, Look, PieceId, Place, Placement, Reasons, Rule, Shot, Speech, SpeechKind,
    Stratum, Verb, Word,
};
use crate::meaning::lists::{word, word_of};
use crate::meaning::{Referent, ordinal_id, places_something, prose};
use crate::syntax::{ItemKind, Kind, Line, Placed, Role};

/// One clip's lines, sorted out.
struct Clip<'a> {
    all: &'a [Line],
    head: Option<&'a Line>,
    /// A servilleta's sentence, which may be wrapped over several lines.
    sentence: Vec<&'a Line>,
    /// The others that have no error.
    lines: Vec<&'a Line>,
    /// Relative to the item.
    range: TextRange,
    servilleta: bool,
}

impl Clip<'_> {
    fn texts(&self, kind: Kind) -> Vec<String> {
        let lines = self.all.iter().filter(|line| line.kind() == kind);
        lines.filter_map(|line| Some(line.body.part(Role::Text)?.value.clone())).collect()
    }
}

impl<'db> Lowering<'db> {
    pub(super) fn beat(&mut self, placed: &Placed<'db>, all: &[Line], closes_chapter: bool) {
        let scene = self.current_scene();
        let unit = self.script.scenes[scene].unit;
        let clip = self.clip(placed, all);
        let look = self.shot_look(all);
        let (actions, shot) = self.clip_actions(&clip, &look);
        let previous = self.script.beats.last();
        let cues = Cues::of(&self.script, &actions, previous.is_none_or(|beat| beat.unit != unit), closes_chapter);
        let (function, function_rule) = self.directed(&clip, "FUNCION", || dramaturge::function(&cues));
        let (affect, affect_rule) = self.directed(&clip, "AFECTO", || dramaturge::affect(&cues, function.value));
        let (template, template_rule) = dramaturge::template(function.value, shot.as_ref());
        let template = Decision { value: template, authority: Authority::Composer, range: function.range };
        let id = clip.head.and_then(|head| head.body.part(Role::Id)).map(|id| id.value.clone());
        let declares_size = shot.as_ref().is_some_and(|shot| shot.size.is_some());
        let beat = Beat {
            identity: id.clone().unwrap_or_else(|| self.identity(&cues.content())),
            id: id.unwrap_or_else(|| ordinal_id(self.script.beats.len() + 1)),
            unit,
            scene,
            reasons: Reasons {
                function: function_rule,
                affect: affect_rule,
                template: self.fixed_template.is_none().then_some(template_rule),
            },
            head_by_hand: clip.head.is_some_and(|head| !head.by_machine())
                && (shot.is_some() || function_rule.is_none() || affect_rule.is_none()),
            affect,
            template: self.fixed_template.clone().unwrap_or(template),
            function,
            cut: declares_size || previous.is_none_or(|beat| beat.scene != scene),
            shot,
            is_repeat: false,
            duration: clip.lines.iter().find_map(|line| self.duration(line)),
            look,
            actions,
            digressions: clip.texts(Kind::Digression),
            commissions: clip.texts(Kind::Commission),
            range: clip.range + self.start,
        };
        self.script.beats.push(beat);
        self.hour = self.looks.current().hour.as_ref().map(|hour| hour.value);
    }

    fn clip<'a>(&self, placed: &Placed<'db>, all: &'a [Line]) -> Clip<'a> {
        let is_sentence = |line: &&Line| placed.kind == ItemKind::Sentence && line.kind() == Kind::Prose;
        let (sentence, lines) = all.iter().filter(|line| self.is_sound(line)).partition(is_sentence);
        let ranges = all.iter().filter(|line| line.kind() != Kind::Comment).map(|line| line.range);
        Clip {
            all,
            head: all.iter().find(|line| line.kind() == Kind::ClipHead),
            sentence,
            lines,
            range: ranges.reduce(TextRange::cover).unwrap_or_default(),
            servilleta: placed.item.servilleta(self.db),
        }
    }

    fn clip_actions(&mut self, clip: &Clip<'_>, look: &Look) -> (Vec<Action>, Option<Shot>) {
        let (mut twins, mut actions) = (Twins::default(), Vec::new());
        let places_here = clip.lines.iter().any(|line| places_something(line.kind()));
        // A sentence that the page does not show is no twin of what it does.
        let mut unseen = Twins::default();
        let sentence = self.sentence(clip, &mut actions, if places_here { &mut unseen } else { &mut twins });
        let pieces: Vec<Vec<PieceId>> = clip.lines.iter().map(|line| self.pieces_of(line, &mut twins)).collect();
        for (line, pieces) in clip.lines.iter().zip(&pieces) {
            self.actions(line, pieces, &mut actions);
            self.carry_on(line);
        }
        let shot = clip.head.and_then(|head| self.shot(head));
        let is_filled = if clip.servilleta { places_here } else { self.chapter_places };
        if !is_filled && self.is_house_page(look, shot.as_ref(), clip.head) {
            actions = self.with_house_layer(actions, sentence, &mut twins);
        }
        (self.with_figures(actions, shot.as_ref(), look, clip.range + self.start), shot)
    }

    /// The head's word of a vocabulary, else the dramaturge's.
    fn directed(
        &self,
        clip: &Clip<'_>,
        vocabulary: &'static str,
        otherwise: impl Fn() -> Choice,
    ) -> (Decision<Word>, Option<Rule>) {
        let written = clip.head.and_then(|head| {
            let part = head.body.word(vocabulary)?;
            let authority = if head.by_machine() { Authority::Composer } else { Authority::Hand };
            Some((self.decision(word(part)?, authority, part.range), None))
        });
        let range = clip.head.map_or(clip.range, |head| head.range);
        written.unwrap_or_else(|| {
            let (word, rule) = otherwise();
            (self.decision(word, Authority::Composer, range), Some(rule))
        })
    }

    /// A servilleta's sentence is spoken, and is a piece that later lines can name even if the page
    /// does not show it.
    fn sentence(&mut self, clip: &Clip<'_>, actions: &mut Vec<Action>, twins: &mut Twins) -> Option<PieceId> {
        let (first, last) = (clip.sentence.first()?, clip.sentence.last()?);
        let speech = Speech {
            kind: SpeechKind::Narration,
            speakers: Vec::new(),
            voice: None,
            side: None,
            text: prose(clip.all),
        };
        let narration = Action::plain(Verb::Say(speech), first.range.cover(last.range) + self.start);
        let piece = self.house_piece(&narration, twins);
        let referent = first.body.part(Role::Text).and_then(|text| self.referent(text.range));
        self.pieces.extend(referent.map(|referent| (referent, piece)));
        actions.push(narration);
        Some(piece)
    }

    fn house_piece(&mut self, speech: &Action, twins: &mut Twins) -> PieceId {
        let text = if let Verb::Say(speech) = &speech.verb { speech.text.as_str() } else { "" };
        self.add_piece(dramaturge::house_piece(text), None, None, true, speech.range, twins)
    }

    fn shot(&mut self, head: &Line) -> Option<Shot> {
        let body = &head.body;
        let shot = Shot {
            size: word_of(body, "TALLA"),
            height: word_of(body, "ALTURA"),
            front: word_of(body, "FRENTE"),
            mode: word_of(body, "MODO"),
            subject: body.part(Role::Subject).map(|subject| self.target(subject)),
        };
        (shot != Shot::default()).then_some(shot)
    }

    fn duration(&self, line: &Line) -> Option<Decision<f64>> {
        let (_, rest) = line.body.events().find(|(event, _)| event.is("dura"))?;
        Some(self.decision(rest.first().and_then(amount)?.max(0.0), Authority::Hand, line.range))
    }

    /// The house layer keeps off a page that something else fills, or that is meant to be empty.
    fn is_house_page(&self, look: &Look, shot: Option<&Shot>, head: Option<&Line>) -> bool {
        let has_set = !look.backdrop.is_empty() || look.setting("escenario").or(look.setting("tablas")).is_some();
        let has_river = look.setting("rio tipografico").is_some_and(|river| river.words != ["no"]);
        let shows_someone = shot.and_then(|shot| shot.subject.as_ref()?.piece()).is_some();
        !(self.script.declared.empty_page
            || has_set
            || has_river
            || shows_someone
            || head.is_some_and(|head| head.body.has("respiro")))
    }

    /// Puts each speech on the paper as it starts.
    fn with_house_layer(
        &mut self,
        actions: Vec<Action>,
        mut sentence: Option<PieceId>,
        twins: &mut Twins,
    ) -> Vec<Action> {
        let mut layered = Vec::with_capacity(actions.len() + 1);
        for action in actions {
            let piece = matches!(action.verb, Verb::Say(_))
                .then(|| sentence.take().unwrap_or_else(|| self.house_piece(&action, twins)));
            let place = piece.map(|piece| Action {
                depth: action.depth,
                ..Action::derived(Verb::Place { piece, placement: Placement::default() }, action.range)
            });
            layered.push(action);
            layered.extend(place);
        }
        layered
    }

    /// Whoever speaks, is filmed or is named is on the table, though no line places them.
    fn with_figures(
        &mut self,
        mut actions: Vec<Action>,
        shot: Option<&Shot>,
        look: &Look,
        range: TextRange,
    ) -> Vec<Action> {
        let mut named: Vec<PieceId> = shot.and_then(|shot| shot.subject.as_ref()?.piece()).into_iter().collect();
        let mut seen = FxHashSet::default();
        for action in &mut actions {
            match &mut action.verb {
                Verb::Say(speech) if speech.kind == SpeechKind::Dialogue => {
                    // A voice on the radio is somewhere else.
                    let present: Vec<usize> =
                        speech.speakers.iter().copied().filter(|&member| !self.script.cast[member].radio).collect();
                    named.extend(present.into_iter().filter_map(|member| self.piece(Referent::Member(member))));
                }
                Verb::Place { piece, placement } => {
                    seen.insert(*piece);
                    self.stand(*piece, placement, look);
                }
                _ => {}
            }
            named.extend(action.verb.pieces().into_iter().chain(action.verb.aim()));
        }
        named.retain(|&piece| self.script.piece(piece).is_cast() && seen.insert(piece));
        let presences = named.into_iter().map(|piece| {
            let mut placement = Placement { stratum: Stratum::World, ..Placement::default() };
            self.stand(piece, &mut placement, look);
            Action::derived(Verb::Present { piece, placement }, range)
        });
        presences.chain(actions).collect()
    }

    /// A figure with no place of its own takes its end of the axis, else its side in the cast.
    fn stand(&self, piece: PieceId, placement: &mut Placement, look: &Look) {
        if placement.place.is_none() {
            placement.place = self.script.side_of(piece, look).map(Place::Side);
            placement.is_derived = placement.place.is_some();
        }
    }
}
