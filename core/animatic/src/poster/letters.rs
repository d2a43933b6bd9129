//! Poster letters (§8.3), each cut from paper: a sign as its deeds have left it at any moment.

use glam::{Vec2, vec2};
use retablo_base::suggest::fold;
use retablo_canvas::{Color, Font, Image, PathBuilder, TextStyle, Transform};
use retablo_mesa::ir::{PieceId, PieceKind, Word};
use retablo_mesa::timeline::{Presence, Span};

use super::cloth::{self, Cloth};
use super::glyphs::{self, Letter};
use super::roles::{self, Props};
use super::story::{self, Deed, DeedKind, PAST, Swap};
use super::verbs::{self, Play};
use super::{shapes, tuning};
use crate::canon::{CANON, ink_on, named};
use crate::compose::Actor;
use crate::easing::{ease, sprung};
use crate::film::Film;
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Writing, outline};
use crate::moment::Moment;
use crate::page::Page;
use crate::pieces::{self, Brief};

/// How long a text takes to be woven or tuned in, if its beat has the time.
const WEAVING_SECONDS: f64 = 1.6;

/// After all that a beat does.
const LATE: f64 = f64::MAX;

/// Under this contrast a letter is lost on its ground, and gets a keyline.
const LOST: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Sign {
    text: String,
    words: Vec<Word>,
    pub deeds: Vec<Deed>,
    /// When it arrives, or is woven or tuned in.
    arrival: Span,
    inks: Inks,
    dice: Dice,
    /// The slope of the poster's diagonal.
    pub degrees: f32,
    /// How far its letters may be drawn out to fill the room.
    pub stretch: f32,
    /// It brings a band of the ground with it, which parts what it crosses.
    pub has_band: bool,
    room: Area,
    writing: Option<Writing>,
    /// Before any deed.
    letters: Vec<Letter>,
}

#[derive(Clone, Copy, Debug)]
pub struct Inks {
    pub face: Color,
    /// For the side of the block, and for what goes with the letters.
    pub second: Color,
    pub ground: Color,
    has_keyline: bool,
    /// The second ink reads on every ground too.
    can_swap: bool,
    /// Where a letter's side shows, for one that is 1 tall.
    depth: Vec2,
}

impl Inks {
    /// `also_on` is the colour of a field that it may cross.
    pub fn new(page: &Page, wanted: Option<Color>, also_on: Option<Color>) -> Self {
        let face = wanted.or(page.figure).unwrap_or(if also_on.is_some() { page.ink() } else { page.accent });
        let has_keyline = also_on.into_iter().chain([page.ground]).any(|ground| ground.contrast(face) < LOST)
            || page.is_busy && also_on.is_none() && page.figure.is_none();
        let stands_out = |color: &Color| {
            color.contrast(face) >= if has_keyline { 3.0 } else { 1.9 } && color.contrast(page.ground) > 1.15
        };
        let second =
            page.figure.into_iter().chain([page.accent]).filter(|color| Some(*color) != also_on).find(stands_out);
        let spare = if face.contrast(CANON.ink) > 2.2 { CANON.ink } else { CANON.leaf };
        let depth = page.finish().shadow.normalize_or(Vec2::ONE) * 0.045;
        let second = second.unwrap_or(spare);
        let can_swap = also_on.into_iter().chain([page.ground]).all(|ground| ground.contrast(second) >= LOST);
        Self { face, second, ground: page.ground, has_keyline, can_swap, depth }
    }

    /// What the letters read on, for a wall, a slat or a cloth.
    pub fn plate(self) -> Color {
        if self.second.contrast(self.face) >= 2.4 { self.second } else { ink_on(self.face) }
    }
}

/// Letters with no beat to play in.
pub fn draw(art: &mut Art, brief: &Brief, text: &str, words: &[Word]) {
    let mut sign = Sign::plain(text, words, Inks::new(brief.page, brief.color, None), art.dice.clone());
    sign.set(brief.room);
    sign.draw_at_rest(art);
}

/// Its art at a moment, where that is not its art at rest.
pub fn at(moment: &Moment, actor: &Actor) -> Option<Art> {
    let (sign, rest) = (actor.sign.as_ref()?, actor.sign.as_ref()?.rest());
    let view = sign.scene().and_then(|title| roles::view(moment, title));
    let is_settled = sign.deeds.iter().all(|deed| deed.progress(moment.at) == deed.progress(rest))
        && (moment.at >= sign.arrival.end || !sign.brings_itself_in());
    if is_settled && view.is_none() {
        return None;
    }
    let mut art = pieces::blank(&actor.presence.piece, moment.take);
    sign.draw(&mut art, moment.at, view.as_ref());
    Some(art)
}

impl Sign {
    /// `None` unless the piece is made of poster letters. It has none until it is [`set`](Self::set).
    pub fn of(film: &Film, beat: usize, presence: &Presence, page: &Page, also_on: Option<Color>) -> Option<Self> {
        let piece = &presence.piece;
        let PieceKind::Letters { text, words } = &piece.kind else { return None };
        let color = presence.placement.silhouette.then(|| page.ink()).or(piece.colour.map(named));
        let inks = Inks::new(page, color, also_on);
        let mut sign = Self::plain(text, words, inks, Dice::of(&piece.identity, film.take));
        sign.deeds = story::of(&film.timeline, beat, piece.id);
        let last = film.timeline.beats[beat].span.length() * 0.7;
        let woven = |span: Span| Span { end: (span.start + WEAVING_SECONDS).min(last).max(span.end), ..span };
        sign.arrival = presence.enters.map_or(PAST, woven);
        Some(sign)
    }

    fn plain(text: &str, words: &[Word], inks: Inks, dice: Dice) -> Self {
        let (text, words, room) = (Writing::shortened(text), words.to_vec(), Area::default());
        let (deeds, letters) = (Vec::new(), Vec::new());
        Self {
            text,
            words,
            deeds,
            arrival: PAST,
            inks,
            dice,
            degrees: 0.0,
            stretch: 1.0,
            has_band: false,
            room,
            writing: None,
            letters,
        }
    }

    pub fn has(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub fn role(&self) -> Option<(Word, &Deed)> {
        self.deeds
            .iter()
            .rev()
            .find_map(|deed| if let DeedKind::Role(role, _) = deed.kind { Some((role, deed)) } else { None })
    }

    pub fn shape(&self) -> Option<Word> {
        self.deeds.iter().rev().find_map(|deed| if let DeedKind::Shape(shape) = deed.kind { Some(shape) } else { None })
    }

    /// The title of the scene that it is a window onto.
    pub fn scene(&self) -> Option<&str> {
        if let DeedKind::Role("ventana", scene) = &self.role()?.1.kind { scene.as_deref() } else { None }
    }

    /// Whether the last `tapa` put it in front of the figure.
    pub fn covers(&self) -> Option<bool> {
        self.deeds
            .iter()
            .rev()
            .find_map(|deed| if let DeedKind::Cover(covers) = deed.kind { Some(covers) } else { None })
    }

    /// The width of its letters before any deed.
    pub fn breadth(&self) -> f32 {
        glyphs::bounds(&self.letters).width
    }

    /// The width of its narrower end letter, of which an edge may take a part.
    pub fn end_letter(&self) -> f32 {
        let ends = self.letters.first().into_iter().chain(self.letters.last());
        ends.map(|letter| letter.bounds().width).reduce(f32::min).unwrap_or(0.0)
    }

    /// Each piece that takes a letter's place, with that place in the art and the deed.
    pub fn swaps(&self) -> Vec<(PieceId, Area, Swap, Span)> {
        let letters = self.letters_at(self.rest(), false);
        let swap = |deed: &Deed| {
            let DeedKind::Swap { letter, piece, way } = &deed.kind else { return None };
            let offset = self.offset_of(letter)?;
            Some((*piece, letters.iter().find(|letter| letter.offset == offset)?.cell.area(), *way, deed.span))
        };
        self.deeds.iter().filter_map(swap).collect()
    }

    /// Sets its letters to fill a box of this size.
    pub fn set(&mut self, room: Vec2) {
        self.room = Area::around(Vec2::ZERO, room.x.max(1.0), room.y.max(1.0));
        let role = self.role().map(|(role, _)| role);
        let room = if self.shape().is_some_and(shapes::encloses) { shapes::lintel(self.room) } else { self.room };
        let room = if self.brings_itself_in() { room.grown(-room.width * 0.06, -room.height * 0.18) } else { room };
        let font = self.words.iter().find_map(|word| typeface(word)).unwrap_or(Font::Poster);
        let style = TextStyle::new(font).tracking(if self.has("teje") { 0.07 } else { 0.025 });
        let height = room.height / if self.has("en abanico") || self.has("en escalera") { 2.0 } else { 1.0 };
        let writing = Writing::fit(&self.text, style.leading(font.cap_height() * 1.15), 900.0, room.width, height);
        let mut letters = shapes::justified(glyphs::lines(&self.text, &writing));
        if !letters.is_empty() {
            glyphs::fit(&mut letters, room, self.stretch);
            let mut dice = self.dice.clone();
            letters.iter_mut().for_each(|letter| letter.cell.degrees = dice.jitter(0.7));
            if let Some(role) = role {
                roles::cast(&mut letters, role, room);
            } else {
                self.words.iter().for_each(|word| shapes::arrange(&mut letters, word));
                shapes::turn(&mut letters, self.degrees);
                glyphs::fit(&mut letters, room, 1.0);
            }
        }
        (self.letters, self.writing) = (letters, Some(writing));
    }

    /// As it is left, within bounds that hold every state that it rests in.
    pub fn draw_at_rest(&self, art: &mut Art) {
        self.draw(art, self.rest(), None);
        let mut letters = self.letters.clone();
        let mut whole = glyphs::bounds(&letters);
        for (index, deed) in self.deeds.iter().enumerate().filter(|(_, deed)| !deed.is_exit()) {
            self.apply(&mut letters, index, deed, 1.0);
            whole = whole.union(glyphs::bounds(&letters));
        }
        let fills_its_room = self.role().is_some() || self.shape().is_some_and(shapes::encloses);
        let whole = if self.brings_itself_in() { cloth::margin(whole, self.capital()) } else { whole };
        art.crop(if fills_its_room { self.room } else { whole });
    }

    /// Whether it runs up the page, and so needs all the height that it can get.
    pub fn is_tall(&self) -> bool {
        let stacks = |deed: &Deed| matches!(&deed.kind, DeedKind::Verb(verb) if verb.starts_with("se apila"));
        let is_raised = self.has("en columna") || self.has("en escalera") || self.degrees != 0.0;
        is_raised || self.brings_itself_in() || self.shape().is_some() || self.deeds.iter().any(stacks)
    }

    fn brings_itself_in(&self) -> bool {
        self.has("teje") || self.has("sintoniza")
    }

    /// The last moment at which it is still on the table.
    fn rest(&self) -> f64 {
        self.deeds.iter().find(|deed| deed.is_exit()).map_or(LATE, |deed| deed.span.start)
    }

    fn capital(&self) -> f32 {
        self.letters.iter().map(|letter| letter.cell.size.y).reduce(f32::min).unwrap_or(40.0)
    }

    fn offset_of(&self, letter: &str) -> Option<usize> {
        let wanted = fold(letter);
        self.text.char_indices().find(|(_, own)| fold(&own.to_string()) == wanted).map(|(offset, _)| offset)
    }

    /// How much of it has come in, from 0 to 1: an interruption holds it back until it goes on.
    fn shown(&self, at: f64) -> f32 {
        let mut limit = 1.0;
        for deed in &self.deeds {
            match &deed.kind {
                DeedKind::Interruption(words) => {
                    let (text, words) = (fold(&self.text), fold(words));
                    let kept = text
                        .find(&words)
                        .map_or(text.chars().count() / 2, |at| text[..at + words.len()].chars().count());
                    let end = self.text.char_indices().nth(kept).map_or(self.text.len(), |(offset, _)| offset);
                    let stop = self.letters.iter().filter(|letter| letter.offset < end).count() as f32;
                    // One that is stopped in the beat that brings it never gets any further.
                    let progress = if self.arrival == PAST { ease(deed.progress(at)) } else { 1.0 };
                    limit += (stop / self.letters.len().max(1) as f32 - limit) * progress;
                }
                DeedKind::Resumption => limit = 1.0 - (1.0 - limit) * (1.0 - deed.progress(at)),
                _ => {}
            }
        }
        if self.brings_itself_in() { limit.min(self.arrival.progress(at) as f32) } else { limit }
    }

    fn apply(&self, letters: &mut Vec<Letter>, index: usize, deed: &Deed, progress: f32) {
        if letters.is_empty() {
            return;
        }
        match &deed.kind {
            DeedKind::Verb(verb) => {
                let is_first = !self.deeds[..index].iter().any(|deed| matches!(deed.kind, DeedKind::Verb(_)));
                let dice = Dice::new(self.dice.clone().below(1 << 24) as u32 + index as u32);
                verbs::act(
                    letters,
                    verb,
                    &mut Play { progress, room: self.room, arrives: is_first && self.arrival != PAST, dice },
                );
            }
            DeedKind::Shape(shape) if progress > 0.0 => {
                verbs::form(letters, shapes::formed(&self.letters, shape, self.room), progress);
            }
            DeedKind::Slash => verbs::slash(letters, progress),
            DeedKind::Unfinished => verbs::leave_unfinished(letters, progress),
            _ => {}
        }
    }

    fn letters_at(&self, at: f64, with_swaps: bool) -> Vec<Letter> {
        let mut letters = self.letters.clone();
        for (index, deed) in self.deeds.iter().enumerate() {
            self.apply(&mut letters, index, deed, deed.progress(at));
        }
        let mut sizes: Vec<(Option<usize>, f32)> = Vec::new();
        for deed in self.deeds.iter().filter(|_| with_swaps) {
            let DeedKind::Swap { letter, way, .. } = &deed.kind else { continue };
            let (offset, turned) = (self.offset_of(letter), sprung(deed.progress(at)));
            if turned == 0.0 && sizes.iter().any(|(known, _)| *known == offset) {
                continue;
            }
            sizes.retain(|(known, _)| *known != offset);
            sizes.push((
                offset,
                if *way == Swap::ToLetter { turned } else { f32::from(*way != Swap::Is) * (1.0 - turned) },
            ));
        }
        for (offset, size) in sizes {
            for Letter { cell, .. } in letters.iter_mut().filter(|letter| Some(letter.offset) == offset) {
                cell.swing(cell.area().at(0.5, 1.0), Vec2::splat(size.max(0.0)), 0.0);
            }
        }
        letters
    }

    fn draw(&self, art: &mut Art, at: f64, view: Option<&Image>) {
        let (mut letters, shown) = (self.letters_at(at, true), self.shown(at));
        let (whole, capital) = (glyphs::bounds(&letters), self.capital());
        self.spell(art, &letters);
        if self.has("teje") {
            let cloth = Cloth::new(
                cloth::margin(whole, capital),
                [self.inks.plate(), self.inks.plate().mix(self.inks.face, 0.22)],
            );
            return cloth.after(&self.deeds, at, |_| 0.85).draw_with(art, &letters, self.inks.face, shown);
        }
        if self.has("sintoniza") {
            let dial = cloth::margin(whole, capital);
            return tuning::draw(art, &letters, dial, self.inks, shown, self.has("con la aguja del dial"), at);
        }
        if shown < 1.0 {
            let next = self.letters.get((shown * self.letters.len() as f32).round() as usize);
            letters.retain(|letter| next.is_none_or(|next| letter.offset < next.offset));
        }
        let Some((role, deed)) = self.role() else {
            if self.has_band && !letters.is_empty() {
                art.card(
                    Area { y: whole.y, height: whole.height, ..self.room }.grown(160.0, 12.0),
                    self.inks.plate(),
                    0.6,
                );
            }
            self.cut_out(art, &letters, self.inks);
            return self.dashes(art, at);
        };
        let leaving = self.deeds.iter().find(|deed| deed.is_exit()).map_or(0.0, |deed| deed.progress(at));
        let props =
            Props { room: self.room, inks: self.inks, progress: ease(deed.progress(at)) * (1.0 - leaving), view };
        art.with(placed(roles::thrust(role, self.room, deed.progress(at)), 0.0), |art| {
            if !roles::dress(art, &letters, role, &props) {
                let is_on_a_plate = matches!(role, "muro" | "suelo" | "cuchilla");
                let on_a_plate =
                    Inks { second: self.inks.plate().darker(0.4), can_swap: false, has_keyline: false, ..self.inks };
                self.cut_out(art, &letters, if is_on_a_plate { on_a_plate } else { self.inks });
            }
        });
        self.dashes(art, at);
    }

    /// Block letters: a face of one ink on a side of the other. Those that repeat the word swap the two.
    fn cut_out(&self, art: &mut Art, letters: &[Letter], inks: Inks) {
        let heights = letters.iter().map(|letter| letter.cell.size.min_element() * 2.0);
        let capital = (heights.sum::<f32>() / letters.len().max(1) as f32).min(self.capital());
        let is_fine = self.words.iter().any(|word| typeface(word).is_some_and(|font| font != Font::Gothic));
        let depth = inks.depth * capital * if is_fine { 0.6 } else { 1.0 };
        let slices = (depth.length() / 2.5).ceil().clamp(1.0, 5.0) as usize;
        for is_echo in [false, true] {
            let swaps = is_echo && inks.can_swap;
            let (face, side) = if swaps { (inks.second, inks.face) } else { (inks.face, inks.second) };
            let path = glyphs::path(letters.iter().filter(|letter| letter.is_echo == is_echo));
            let sunk = |slice: usize| path.clone()?.transform(placed(depth * slice as f32 / slices as f32, 0.0));
            let mut between = PathBuilder::new();
            (1..slices).filter_map(sunk).for_each(|slice| between.push_path(&slice));
            art.paper(sunk(slices), side, 0.6);
            art.paper(between.finish(), side, 0.0);
            if inks.has_keyline && !swaps {
                art.wire(path.clone(), side, capital * if is_fine { 0.04 } else { 0.065 });
            }
            art.lettering(path, face);
        }
    }

    /// The dash of each `la raya corta`, which flies through and stays in the cut.
    fn dashes(&self, art: &mut Art, at: f64) {
        for deed in self
            .deeds
            .iter()
            .filter(|deed| deed.kind == DeedKind::Slash && deed.progress(at) > 0.0 && at <= self.rest())
        {
            let whole = glyphs::bounds(&self.letters_at(deed.span.start - 0.001, false));
            let (reach, across) = (verbs::SLASH * whole.width * 0.54, verbs::SLASH.perp() * self.capital() * 0.035);
            let (from, flown) = (whole.center() - reach, (deed.progress(at) / 0.35).min(1.0));
            let tip = from + reach * 2.0 * flown * flown;
            let color = if self.inks.face.contrast(CANON.red) > 1.5 && self.inks.ground.contrast(CANON.red) > 1.5 {
                CANON.red
            } else {
                ink_on(self.inks.ground)
            };
            art.paper(outline([from - across, tip - across * 0.3, tip, from + across]), color, 0.8);
        }
    }

    /// Lets a mark find its words, as nearly as a box can say where they are.
    fn spell(&self, art: &mut Art, letters: &[Letter]) {
        let Some(writing) = &self.writing else { return };
        let cells = letters.iter().map(|letter| letter.cell.area()).reduce(Area::union);
        let (Some(set), Some(now)) = (writing.lines().reduce(Area::union), cells) else { return };
        let scale = now.size() / set.size().max(Vec2::splat(0.01));
        let shift = vec2(now.x, now.y) - vec2(set.x, set.y) * scale;
        art.with(Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y), |art| {
            art.spell(writing, Vec2::ZERO)
        });
    }
}

fn typeface(word: &str) -> Option<Font> {
    match word {
        "league gothic" => Some(Font::Gothic),
        "serifa" => Some(Font::SerifBold),
        "la serifa de pretexto" => Some(Font::SerifItalic),
        "letra de mano" => Some(Font::Hand),
        "maquina de escribir" => Some(Font::Typewriter),
        _ => None,
    }
}
