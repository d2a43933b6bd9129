//! The lines of a beat that speak to the camera, as steps from one setup to the next.

use glam::vec2;
use retablo_mesa::ir::{self, Event, PieceId, PieceKind, Target, Verb, Word};
use retablo_mesa::timeline::{Beat, Cue, Span, Timeline};

use super::hand::{Curve, Tension};
use super::setup::{Aim, Framing, Grip, Setup};
use super::subject;
use crate::compose::drawn_pieces;

/// The most stops of a long take.
const MOST_STOPS: usize = 24;

/// What one beat hands on to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub setup: Setup,
    pub tension: Tension,
    /// With `Some` of nothing, `todo en foco`.
    pub focus: Option<Vec<PieceId>>,
    /// The slow motion that is in force.
    pub slowness: Option<Word>,
    /// The `MONTAJE` that an event has begun, and when in the scene.
    pub montage: Option<(Word, f64)>,
    /// What the camera has gone through.
    pub passed: Vec<PieceId>,
}

pub struct Step {
    pub span: Span,
    pub curve: Curve,
    pub setup: Setup,
}

pub struct Orders {
    /// The state that the beat opens with, and the one that it leaves.
    pub opening: State,
    pub closing: State,
    /// The camera starts where the last beat left it.
    pub continues: bool,
    pub steps: Vec<Step>,
    /// When the author first aims the camera.
    pub first_aim: Option<f64>,
}

impl Orders {
    pub fn new(timeline: &Timeline, index: usize, last: &State) -> Self {
        let (beat, direction) = (&timeline.beats[index], timeline.direction(index));
        let continues = index > 0 && !direction.cut && direction.shot.is_none();
        let is_same_scene = index > 0 && timeline.direction(index - 1).scene == direction.scene;
        let opening = open(beat, direction, if is_same_scene { last.clone() } else { State::default() }, continues);
        let (curve, slowness) = Curve::of(&direction.look);
        let orders = Self { closing: opening.clone(), opening, continues, steps: Vec::new(), first_aim: None };
        let scene_time = beat.span.start - timeline.scenes[direction.scene].start;
        let mut reader = Reader { beat, direction, index, scene_time, curve, slowness, orders };
        reader.read();
        reader.orders
    }
}

/// The scene keeps its lens, horizon, nerves and cutting. All else belongs to the shot.
fn open(beat: &Beat, direction: &ir::Beat, last: State, continues: bool) -> State {
    let mut state = last;
    if continues {
        let (setup, is_here) = (&mut state.setup, |piece: &PieceId| beat.presence(*piece).is_some());
        if direction.head_by_hand {
            (setup.height, setup.front, setup.mode) = (None, None, None);
        }
        let is_still = matches!(setup.aim.grip, Grip::Still { .. });
        if !is_still && setup.aim.subject.is_some_and(|piece| !is_here(&piece))
            || matches!(setup.aim.framing, Framing::Awkward(_))
        {
            setup.aim = Aim::default();
        }
        if let Grip::Framed { at } = &mut setup.aim.grip {
            *at = 0.0;
        }
        setup.aim.company.retain(is_here);
        state.passed.retain(|piece| beat.presence(*piece).is_some_and(|presence| presence.enters.is_none()));
        state.focus.take_if(|sharp| !sharp.is_empty() && !sharp.iter().any(is_here));
        return state;
    }
    let ir::Shot { size, height, front, mode, .. } = direction.shot.clone().unwrap_or_default();
    // The composer brings a figure nearer. Anything else has to be gone to.
    let is_thing =
        |piece: &PieceId| beat.presence(*piece).is_some_and(|it| !matches!(it.piece.kind, PieceKind::Figure(_)));
    let aim = match (size, direction.subject().filter(is_thing)) {
        (Some(size @ ("corto" | "primer" | "detalle")), thing @ Some(_)) => Aim::on(thing, 0.0, Framing::Size(size)),
        _ => Aim::default(),
    };
    let setup = Setup { aim, height, front, mode, is_dutch: false, ..state.setup };
    State { setup, tension: state.tension, montage: state.montage, ..State::default() }
}

struct Reader<'a> {
    beat: &'a Beat,
    direction: &'a ir::Beat,
    index: usize,
    scene_time: f64,
    curve: Curve,
    slowness: f64,
    orders: Orders,
}

impl Reader<'_> {
    fn read(&mut self) {
        let beat = self.beat;
        let shown = drawn_pieces(beat).iter().filter(|presence| subject::can_be_framed(presence));
        let mut arrivals: Vec<_> =
            shown.filter_map(|presence| Some((presence.enters?.start, presence.piece.id))).collect();
        arrivals.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut arrivals = arrivals.into_iter().peekable();
        let (framings, cues): (Vec<&Cue>, Vec<&Cue>) = beat.cues.iter().partition(|cue| self.is_of_the_whole_shot(cue));
        for cue in &framings {
            self.obey(cue, Span::default());
        }
        let is_deliberate = !framings.is_empty() && self.orders.first_aim.is_some();
        for cue in cues {
            while let Some((at, piece)) = arrivals.next_if(|(at, _)| *at <= cue.span.start) {
                self.make_room(piece, at, is_deliberate);
            }
            self.obey(cue, cue.span);
        }
        arrivals.for_each(|(at, piece)| self.make_room(piece, at, is_deliberate));
        let state = &mut self.orders.closing;
        state.tension = Tension { since: 0.0, level: state.tension.at(beat.span.length()), ..state.tension };
    }

    /// It describes the shot rather than happening in it, unless it waits for a word.
    fn is_of_the_whole_shot(&self, cue: &Cue) -> bool {
        let Verb::Event(event) = &cue.verb else { return false };
        let is_anchored =
            self.direction.actions.iter().any(|action| action.range == cue.range && action.anchor.is_some());
        !is_anchored
            && (is_awkward(event.name) || matches!(event.name, "plano holandes" | "la camara mira desde dentro de"))
    }

    /// A close camera opens up for what comes in beside its subject.
    fn make_room(&mut self, piece: PieceId, at: f64, is_deliberate: bool) {
        // A detail is meant to leave figures out.
        let is_detail = self.direction.shot.is_some() && self.orders.first_aim.is_none();
        let is_wanted = !is_detail || self.beat.presence(piece).is_some_and(subject::is_text);
        let aim = &mut self.orders.closing.setup.aim;
        if is_wanted && !is_deliberate && aim.subject.is_some_and(|subject| subject != piece) {
            aim.company.push(piece);
            let start = self.orders.steps.last().map_or(0.0, |step| step.span.start).max(at - 0.2);
            let is_opening = at < 0.2 && !self.orders.continues;
            self.step(Span { start, end: if is_opening { start } else { start + 0.6 } }, Curve::Even);
        }
    }

    fn obey(&mut self, cue: &Cue, span: Span) {
        match &cue.verb {
            Verb::Camera { order, target, size } => {
                self.rostrum(order, target.as_ref().and_then(Target::piece), *size, span)
            }
            Verb::Focus { targets } => self.orders.closing.focus = sharp(targets),
            Verb::Event(event) => self.event(event, span),
            _ => {}
        }
    }

    fn rostrum(&mut self, order: Word, named: Option<PieceId>, size: Option<Word>, span: Span) {
        let now = self.orders.closing.setup.aim.clone();
        let (subject, framed) = (self.subject(named, span), Grip::Framed { at: span.end });
        let sized = |aim: Aim| {
            size.map_or(aim.clone(), |size| Aim { framing: Framing::Size(size), push: 1.0, zoom: 1.0, ..aim })
        };
        let aim = match order {
            "vuelve" => Aim::default(),
            "se aleja" => pulled_back(now, 1.35),
            "se acerca" if named.is_none() => Aim { push: now.push * 1.35, ..now },
            "se acerca" | "se acerca a" => Aim { push: now.push.max(1.0) * 1.9, ..now.moved_to(subject, framed, 1.0) },
            "encuadra a" => Aim::on(subject, span.end, Framing::Size("medio")),
            "sigue a" => now.moved_to(subject, Grip::Follows, 1.25),
            "viaja con" => now.moved_to(subject, Grip::Travels, 1.12),
            "sube" => Aim { tilt: (now.tilt + 1.0).min(2.0), ..now },
            "baja" => Aim { tilt: (now.tilt - 1.0).max(-2.0), ..now },
            "busca a" => return self.search(sized(now.moved_to(subject, framed, 1.5)), span),
            _ => match now.grip {
                Grip::Still { .. } => now,
                Grip::Framed { at } => Aim { grip: Grip::Still { beat: self.index, at }, ..now },
                _ => Aim { grip: Grip::Still { beat: self.index, at: span.start }, ..now },
            },
        };
        self.travel(sized(aim), span);
    }

    /// Two wrong guesses, then the right one.
    fn search(&mut self, found: Aim, span: Span) {
        let span = self.within(span.start, span.length() * 1.8);
        for (stray, part) in [vec2(-0.3, -0.05), vec2(0.26, 0.07), vec2(0.0, 0.0)].into_iter().zip(parts(span, 3)) {
            self.aim(Aim { stray, ..found.clone() }, part, self.curve);
        }
    }

    fn event(&mut self, event: &Event, span: Span) {
        let (name, now) = (event.name, self.orders.closing.setup.aim.clone());
        let listed = subject::named_in(self.beat, event.argument.as_deref().unwrap_or_default());
        let subject = self.subject(event.piece.or(listed.first().copied()), span);
        let (framed, instant) = (Grip::Framed { at: span.end }, Span { end: span.start, ..span });
        // A subject that is only a guess is no reason to leave a text unread.
        let is_guess = event.piece.is_none() && listed.is_empty();
        let unread = if is_guess { subject::unread(self.beat, span, subject) } else { Vec::new() };
        let on_it = |push| {
            let aim = if now.subject == subject { now.clone() } else { now.moved_to(subject, framed, push) };
            Aim { company: unread.clone(), ..aim }
        };
        let closer = |by: f32| Aim { push: on_it(1.0).push * by, ..on_it(1.0) };
        match name {
            "la camara vuelve" => self.travel(Aim::default(), span),
            "la camara va a" => self.travel(now.moved_to(subject, framed, 1.2), span),
            "la camara se acerca a" => self.travel(closer(1.7), span),
            "la camara se aleja" => self.travel(pulled_back(now, 1.55), span),
            "la camara sube" => self.travel(Aim { crane: (now.crane + 1.0).min(2.0), ..now }, span),
            "la camara baja" => self.travel(Aim { crane: (now.crane - 1.0).max(-1.5), ..now }, span),
            "la camara va pegada a" => {
                self.travel(Aim { grip: Grip::Travels, ..Aim::on(subject, 0.0, Framing::Size("corto")) }, span)
            }
            "la camara va montada en" => {
                self.aim(
                    Aim { grip: Grip::Mounted, ..Aim::on(subject, 0.0, Framing::Size("medio")) },
                    instant,
                    Curve::Even,
                );
            }
            "zoom de golpe" => self.aim(Aim { zoom: now.zoom * 1.6, ..on_it(1.0) }, span, Curve::Lunge),
            "salto axial a" => self.aim(closer(1.6), instant, Curve::Even),
            "triple salto axial a" => {
                for (by, part) in [1.4, 2.0, 2.9].into_iter().zip(parts(span, 3)) {
                    self.aim(closer(by), Span { end: part.start, ..part }, Curve::Even);
                }
            }
            "vertigo" => self.travel(Aim { vertigo: (now.vertigo * 0.5).max(0.4), ..on_it(1.15) }, span),
            "vertigo al reves" => self.travel(Aim { vertigo: (now.vertigo * 2.2).min(3.0), ..on_it(1.2) }, span),
            "la camara gira alrededor de" => self.orbit(on_it(1.15), span),
            "tiempo bala sobre" => {
                let parts: Vec<_> = parts(span, 5).collect();
                let round = Aim { orbit: -1.0, ..now.moved_to(subject, Grip::Travels, 1.45) };
                self.aim(round.clone(), parts[0], Curve::Even);
                self.aim(Aim { orbit: 1.0, ..round }, Span { start: parts[0].end, end: parts[4].start }, Curve::Even);
                self.aim(now, parts[4], Curve::Even);
            }
            "la camara entra en" => self.travel(Aim::on(subject, span.end, Framing::Inside), span),
            "la camara sale de" => {
                if now.framing != Framing::LookingOut {
                    self.aim(Aim::on(subject, span.start, Framing::Inside), instant, Curve::Even);
                }
                self.travel(Aim::default(), span);
            }
            "la camara mira desde dentro de" => {
                self.aim(Aim::on(subject, span.start, Framing::LookingOut), instant, Curve::Even)
            }
            "la camara atraviesa" => {
                self.orders.closing.passed.extend(subject);
                self.aim(Aim { push: now.push.max(1.0) * 1.14, ..Aim::default() }, span, Curve::Even);
            }
            "plano secuencia por" => self.visit(listed, span),
            "gran angular" | "teleobjetivo" | "ojo de pez" | "lente normal" => {
                self.orders.closing.setup.lens = Some(name.trim_start_matches("lente "));
                self.step(span, Curve::Even);
            }
            "el horizonte se inclina" | "el horizonte se endereza" => {
                let (setup, leans) = (&mut self.orders.closing.setup, name.ends_with("inclina"));
                (setup.horizon, setup.is_dutch) = (Some(if leans { "se inclina" } else { "recto" }), false);
                self.step(span, Curve::Even);
            }
            "plano holandes" => {
                self.orders.closing.setup.is_dutch = true;
                self.step(instant, Curve::Even);
            }
            "la camara no para" => {
                self.orders.closing.setup.drift = Some(0);
                self.step(self.within(span.start, 1.2), Curve::Even);
            }
            "cuadro vacio" => self.aim(Aim::on(None, 0.0, Framing::Awkward(name)), instant, Curve::Even),
            "el que habla fuera de campo" => {
                let speaker = subject::speaker(self.beat, span.start).or(subject);
                self.aim(Aim::on(speaker, span.start, Framing::Awkward(name)), instant, Curve::Even);
            }
            _ if is_awkward(name) => {
                let puppet = self.beat.pieces.iter().find(|presence| presence.piece.member().is_some());
                let someone = self.direction.subject().or(subject::speaker(self.beat, span.start));
                let someone = event.piece.or(someone).or(puppet.map(|presence| presence.piece.id));
                self.aim(
                    Aim::on(self.subject(someone, span), span.start, Framing::Awkward(name)),
                    instant,
                    Curve::Even,
                );
            }
            _ => self.note(name, span.start),
        }
    }

    /// The events that move nothing, but last beyond their beat.
    fn note(&mut self, name: Word, at: f64) {
        let state = &mut self.orders.closing;
        match name {
            "camara lenta" | "camara lenta a saltos" => state.slowness = Some(name),
            "velocidad normal" | "arranca de golpe" => state.slowness = None,
            "montaje al pulso" => state.montage = Some(("al pulso", self.scene_time + at)),
            "el montaje se acelera" => state.montage = Some(("se acelera", self.scene_time + at)),
            _ => state.tension = state.tension.after(name, at).unwrap_or(state.tension),
        }
    }

    /// Out to one side of the subject, and round to the other.
    fn orbit(&mut self, aim: Aim, span: Span) {
        let (side, turn) = (if aim.orbit > 0.0 { -1.0 } else { 1.0 }, span.start + span.length() * 0.3);
        let aim = Aim { grip: Grip::Follows, ..aim };
        self.aim(Aim { orbit: -side, ..aim.clone() }, Span { end: turn, ..span }, Curve::Even);
        self.aim(Aim { orbit: side, ..aim }, Span { start: turn, ..span }, self.curve);
    }

    /// With no list, every piece from first to last.
    fn visit(&mut self, mut stops: Vec<PieceId>, span: Span) {
        if stops.is_empty() {
            stops.extend(drawn_pieces(self.beat).iter().filter(|it| subject::can_be_framed(it)).map(|it| it.piece.id));
        }
        stops.truncate(MOST_STOPS);
        let span = self.within(span.start, span.length().max(1.1 * stops.len() as f64));
        for (part, stop) in parts(span, stops.len()).zip(stops) {
            let aim = Aim { grip: Grip::Follows, ..Aim::on(Some(stop), 0.0, Framing::Size("medio")) };
            self.aim(aim, Span { end: part.start + part.length() * 0.8, ..part }, self.curve);
        }
    }

    /// The piece that is named, if it is here. Else the one that the camera or the shot is on.
    fn subject(&self, named: Option<PieceId>, span: Span) -> Option<PieceId> {
        let known = [named, self.orders.closing.setup.aim.subject, self.direction.subject()];
        let is_here = |piece: &PieceId| self.beat.presence(*piece).is_some_and(|it| !subject::is_on_the_film(it));
        known.into_iter().flatten().find(is_here).or_else(|| subject::evident(self.beat, span.start))
    }

    /// A move that takes as long as the camera's weight asks.
    fn travel(&mut self, aim: Aim, span: Span) {
        self.aim(aim, self.within(span.start, span.length() * self.slowness), self.curve);
    }

    fn aim(&mut self, aim: Aim, span: Span, curve: Curve) {
        self.orders.first_aim.get_or_insert(span.start);
        self.orders.closing.setup.aim = Aim { push: aim.push.clamp(0.5, 12.0), zoom: aim.zoom.min(6.0), ..aim };
        self.step(span, curve);
    }

    fn step(&mut self, span: Span, curve: Curve) {
        let span = self.within(span.start, span.length());
        self.orders.steps.push(Step { span, curve, setup: self.orders.closing.setup.clone() });
    }

    /// A move ends with its beat at the latest, so the next one finds the camera settled.
    fn within(&self, start: f64, length: f64) -> Span {
        Span { start, end: (start + length).min(self.beat.span.length()).max(start) }
    }
}

/// What `el foco en` leaves sharp. Names that nothing answers to leave the focus to the lens.
pub fn sharp(targets: &[Target]) -> Option<Vec<PieceId>> {
    let pieces: Vec<_> = targets.iter().filter_map(Target::piece).collect();
    (targets.is_empty() || !pieces.is_empty()).then_some(pieces)
}

fn pulled_back(aim: Aim, by: f32) -> Aim {
    match aim.framing {
        Framing::Loose | Framing::Size(_) => Aim { push: aim.push / by, ..aim },
        _ => Aim::default(),
    }
}

fn is_awkward(event: Word) -> bool {
    retablo_mesa::spec::vocabulary("ENCUADRE_INCOMODO").words.iter().any(|word| word.key == event)
}

fn parts(span: Span, count: usize) -> impl Iterator<Item = Span> {
    let at = move |part: usize| span.start + span.length() * part as f64 / count as f64;
    (0..count).map(move |part| Span { start: at(part), end: at(part + 1) })
}
