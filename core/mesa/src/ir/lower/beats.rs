//! A clip becomes a beat: its pieces first, so that any line may name them, then its actions.

use retablo_base::TextRange;
use rustc_hash::FxHashSet;

use super::dramaturge::{self, Cues};
use super::pieces::Twins;
use super::{Lowering, amount};
use crate::ir::{
    Action, Authority, Beat, Decision, Look, PieceId, Place, Placement, Shot, Speech, SpeechKind, Stratum, Verb,
};
use crate::meaning::lists::{word, word_of};
use crate::meaning::{Referent, ordinal_id, places_something, prose};
use crate::syntax::{ItemKind, Kind, Line, Part, Placed, Role};
use crate::text::normalize;

impl<'db> Lowering<'db> {
    pub(super) fn beat(&mut self, placed: &Placed<'db>, all_lines: &[Line], closes_chapter: bool) {
        let scene = self.current_scene();
        let unit = self.script.scenes[scene].unit;
        let head = all_lines.iter().find(|line| line.kind() == Kind::ClipHead);
        let range = all_lines
            .iter()
            .filter(|line| line.kind() != Kind::Comment)
            .map(|line| line.range)
            .reduce(TextRange::cover)
            .unwrap_or_default();
        let is_sentence = |line: &Line| placed.kind == ItemKind::Sentence && line.kind() == Kind::Prose;
        let lines: Vec<&Line> = all_lines.iter().filter(|line| self.is_sound(line) && !is_sentence(line)).collect();
        let look = self.shot_look(all_lines);

        let mut twins = Twins::default();
        let mut actions = Vec::new();
        let sentence = all_lines.iter().find(|line| is_sentence(line));
        actions.extend(sentence.map(|first| {
            self.narration(
                prose(all_lines),
                first.range.cover(all_lines.iter().rfind(|line| is_sentence(line)).unwrap_or(first).range),
            )
        }));
        let sentence_piece = sentence.map(|first| self.sentence_piece(first, &actions[0], &mut twins));
        let pieces: Vec<Vec<PieceId>> = lines.iter().map(|line| self.pieces_of(line, &mut twins)).collect();
        for (line, pieces) in lines.iter().zip(&pieces) {
            self.actions(line, pieces, &mut actions);
            self.carry_on(line);
        }
        let shot = head.and_then(|head| self.shot(head));
        let places = if placed.item.servilleta(self.db) {
            lines.iter().any(|line| places_something(line.kind()))
        } else {
            self.chapter_places
        };
        if !places && self.is_house_page(&look, shot.as_ref(), head) {
            actions = self.with_house_layer(actions, sentence_piece, &mut twins);
        }
        let actions = self.with_figures(actions, shot.as_ref(), &look, range + self.start);

        let previous = self.script.beats.last();
        let speeches = || {
            actions.iter().filter_map(|action| if let Verb::Say(speech) = &action.verb { Some(speech) } else { None })
        };
        let text = speeches().map(|speech| speech.text.as_str()).collect::<Vec<_>>().join(" ");
        let cues = Cues {
            text: &text,
            is_dialogue: speeches().any(|speech| speech.kind == SpeechKind::Dialogue),
            pieces: pieces.iter().flatten().map(|&piece| &self.script.piece(piece).kind).collect(),
            opens_chapter: previous.is_none_or(|beat| beat.unit != unit),
            closes_chapter,
        };
        let head_range = head.map_or(range, |head| head.range);
        let by_hand = if head.is_some_and(Line::by_machine) { Authority::Composer } else { Authority::Hand };
        let decide = |vocabulary, otherwise: &dyn Fn() -> _| {
            let written = head.and_then(|head| head.body.word(vocabulary));
            let written = written.and_then(|part| Some(self.decision(word(part)?, by_hand, part.range)));
            written.unwrap_or_else(|| self.decision(otherwise(), Authority::Composer, head_range))
        };
        let function = decide("FUNCION", &|| dramaturge::function(&cues));
        let derived = || Decision {
            value: dramaturge::template(function.value, shot.as_ref()),
            authority: Authority::Composer,
            range: function.range,
        };
        let declared_id = head.and_then(|head| head.body.part(Role::Id)).map(|id| id.value.clone());
        let content = if text.is_empty() {
            cues.pieces.iter().find_map(|kind| kind.text()).unwrap_or_default()
        } else {
            text.clone()
        };
        let texts = |kind| {
            all_lines
                .iter()
                .filter(move |line| line.kind() == kind)
                .filter_map(|line| Some(line.body.part(Role::Text)?.value.clone()))
        };
        let beat = Beat {
            identity: declared_id
                .clone()
                .unwrap_or_else(|| format!("{}/{}/{}", self.path[0], self.path[1], normalize(&content))),
            id: declared_id.unwrap_or_else(|| ordinal_id(self.script.beats.len() + 1)),
            unit,
            scene,
            affect: decide("AFECTO", &|| dramaturge::affect(&cues, function.value)),
            template: self.fixed_template.clone().unwrap_or_else(derived),
            function,
            cut: previous.is_none_or(|beat| beat.scene != scene)
                || shot.as_ref().is_some_and(|shot| shot.size.is_some()),
            shot,
            duration: lines.iter().find_map(|line| self.duration(line)),
            look,
            actions,
            digressions: texts(Kind::Digression).collect(),
            commissions: texts(Kind::Commission).collect(),
            range: range + self.start,
        };
        self.script.beats.push(beat);
    }

    fn narration(&self, text: String, range: TextRange) -> Action {
        let speech = Speech { kind: SpeechKind::Narration, speakers: Vec::new(), voice: None, text };
        Action::plain(Verb::Say(speech), range + self.start)
    }

    /// A servilleta's sentence is a piece that later lines can name, even if the page does not show it.
    fn sentence_piece(&mut self, first_line: &Line, narration: &Action, twins: &mut Twins) -> PieceId {
        let piece = self.house_piece(narration, twins);
        let referent = first_line.body.part(Role::Text).and_then(|text| self.referent(text.range));
        self.pieces.extend(referent.map(|referent| (referent, piece)));
        piece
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
        !(self.empty_page || has_set || has_river || shows_someone || head.is_some_and(|head| head.body.has("respiro")))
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
            let place =
                piece.map(|piece| Action::plain(Verb::Place { piece, placement: Placement::default() }, action.range));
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
            Action::plain(Verb::Present { piece, placement }, range)
        });
        presences.chain(actions).collect()
    }

    /// A figure with no place of its own takes its end of the axis, else its side in the cast.
    fn stand(&self, piece: PieceId, placement: &mut Placement, look: &Look) {
        if placement.place.is_none() {
            placement.place = self.script.side_of(piece, look).map(Place::Side);
        }
    }
}
