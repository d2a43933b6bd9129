//! From shots to the finished frame, in the order of §8.1's chain.
//!
//! Every step takes a [`Print`] and returns it untouched unless it has something to do, so a plain
//! frame costs one shot. The same steps run without pixels to find the line behind a click.

mod bands;
mod celluloid;
mod cuts;
pub mod format;
mod lab;
mod mirror;
mod orders;
mod paper;
mod peek;
mod simultaneous;
mod split;
mod subjects;
mod track;
mod transitions;
mod viewer;

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use retablo_base::{Cancel, Cancelled, Size, TextRange};
use retablo_canvas::{DisplayList, Group, Memo, Surface};
use retablo_mesa::ir::Event;
use retablo_mesa::timeline::Span;

use self::format::Gate;
use self::lab::{Cutting, Lab, Print, View};
use self::orders::Orders;
use self::transitions::Join;
use crate::film::Film;
use crate::geometry::{Area, carried};
use crate::moment::Moment;
use crate::scenery::backdrop::Backdrop;
use crate::{camera, listening, materias, page};

/// How long the last beat takes to give way to the colophon.
const CLOSING_SECONDS: f64 = 1.0;

/// A beat's last frame is this long before its end, at which its pieces' windows have closed.
const LAST_INSTANT: f64 = 1e-3;

/// Enough for the transitions that the threads of an export are in at once.
const STILLS: usize = 4;

pub fn frame(film: &Film, at: f64, size: Size, cancel: &Cancel) -> Result<Surface, Cancelled> {
    let lab = Lab::new(film, size, cancel);
    let print = finished(&lab, at)?;
    Ok(lab.deliver(print))
}

/// The line behind what a frame shows at a pixel.
pub fn source_at(film: &Film, at: f64, size: Size, pixel: Vec2) -> Option<TextRange> {
    let cancel = Cancel::default();
    let lab = Lab::new(film, size, &cancel).without_pixels();
    lab.source_at(&finished(&lab, at).ok()?, pixel)
}

/// Whether an event puts another beat in the frame.
pub fn shows_other_beats(event: &Event) -> bool {
    matches!(event.name, "asoma" | "se rasga el papel" | "a la vez") || event.name.starts_with("simultaneo")
}

fn finished(lab: &Lab, at: f64) -> Result<Print, Cancelled> {
    let timeline = &lab.film.timeline;
    let Some(index) = lab.film.beat_at(at) else {
        let mut print = ending(lab, at - timeline.ending.start)?;
        return print.draw(listening::on_the_print(lab.film, at, lab.whole, 0.0)).map(|()| print);
    };
    let moment = Moment::new(lab.film, index, at - timeline.beats[index].span.start);
    let bench = Bench::new(lab, &materias::held(&moment));
    let mut print = bench.picture()?;
    if let Some(opening) =
        moment.beat.opens_with.filter(|it| moment.at < it.span.end && !transitions::is_a_fade(it.name))
    {
        print = bench.join(opening.name, opening.span, print)?;
    }
    let faded = transitions::fade(&moment, &mut print);
    lab.bathe(&mut print, || materias::grain(&moment))?;
    viewer::draw(&bench, &mut print)?;
    print.draw(listening::on_the_print(lab.film, at, lab.whole, faded))?;
    subtitle(lab, &moment, faded, &mut print)?;
    Ok(print)
}

/// One instant of a beat, with all that the steps of the chain read.
struct Bench<'a> {
    lab: &'a Lab<'a>,
    /// What the shot shows, which a cut may have set a little ahead of the clock.
    moment: Moment<'a>,
    /// In seconds from the beat's start.
    at: f64,
    orders: Orders,
    gate: Gate,
    /// A still holds no still of the beat before it, so that a frame never reaches further back.
    is_a_still: bool,
}

impl<'a> Bench<'a> {
    fn new(lab: &'a Lab<'a>, moment: &Moment<'a>) -> Self {
        let orders = Orders::at(moment);
        Self {
            lab,
            gate: Gate::new(moment, &orders, lab.whole),
            orders,
            at: moment.at,
            moment: cuts::enter(moment),
            is_a_still: false,
        }
    }

    /// The chain up to the format.
    fn picture(&self) -> Result<Print, Cancelled> {
        let print = match split::draw(self)? {
            Some(halves) => halves,
            None => self.shot(self.lab.whole, cuts::follow_through(self))?,
        };
        let print = mirror::draw(self, print)?;
        let mut print = simultaneous::draw(self, print)?;
        track::draw(self, &mut print)?;
        let mut overlay = DisplayList::new();
        page::overlay(&self.moment, &mut overlay);
        print.draw_through(overlay, self.view())?;
        let print = simultaneous::meanwhile(self, print)?;
        let mut print = celluloid::draw(self, print)?;
        bands::draw(self, &mut print)?;
        print.retouch(|surface| listening::retouch(&self.moment.when(self.at), surface));
        self.lab.bathe(&mut print, || materias::newsreel(&self.moment))?;
        Ok(print)
    }

    /// The beat's own shot, and what peeks through it.
    fn shot(&self, area: Area, view: View) -> Result<Print, Cancelled> {
        let mut print = self.lab.shot(&self.moment, area, view)?;
        peek::draw(self, view, &mut print)?;
        Ok(print)
    }

    /// Fits the beat's sheet in the window, but never so small that the set's edges show.
    fn view(&self) -> View {
        let sheet = self.moment.layout.page.sheet;
        let fitted = |window: Area| {
            let least = (window.size() / camera::reach(sheet).size()).max_element();
            carried(sheet.center(), window.center(), window.scale_for(sheet.size()).max(least), 0.0)
        };
        View { now: fitted(self.gate.window), rest: fitted(self.gate.settled) }
    }

    fn join(&self, name: &str, span: Span, incoming: Print) -> Result<Print, Cancelled> {
        let outgoing = match self.moment.index.checked_sub(1) {
            Some(before) => Some(still(self.lab, before, last_instant(self.lab.film, before), false)?),
            None => None,
        };
        let subject = subjects::eye(&self.moment, self.view().now);
        let progress = span.progress(self.at) as f32;
        Join::new(self.lab, outgoing, subject, self.moment.layout.page.accent, progress)?.play(name, incoming)
    }
}

/// One frame of a beat, without its subtitle.
#[derive(Clone)]
struct Still {
    picture: Cutting,
    /// Where the eye was.
    subject: Vec2,
}

struct Stills(Memo);

/// It is kept, so that a transition costs one shot a frame.
fn still(lab: &Lab, index: usize, at: f64, has_viewer: bool) -> Result<Still, Cancelled> {
    let take = || {
        let moment = Moment::new(lab.film, index, at);
        let bench = Bench { is_a_still: true, ..Bench::new(lab, &moment) };
        let mut print = bench.picture()?;
        transitions::fade(&moment, &mut print);
        if has_viewer {
            viewer::draw(&bench, &mut print)?;
        }
        Ok(Still { picture: print.into_cutting(), subject: subjects::eye(&moment, bench.view().now) })
    };
    let Some(size) = lab.pixels() else { return take() };
    let (stills, key) = (lab.film.index(|| Stills(Memo::new(STILLS))), (index, at.to_bits(), has_viewer, size));
    let slot = stills.0.keep(key, || Arc::new(OnceLock::<Still>::new()));
    match slot.get() {
        Some(known) => Ok(known.clone()),
        None => take().map(|taken| slot.get_or_init(|| taken).clone()),
    }
}

fn last_instant(film: &Film, index: usize) -> f64 {
    film.timeline.beats[index].span.length() - LAST_INSTANT
}

/// The colophon is the page after the last, unless the film has faded out, and then it fades in.
fn ending(lab: &Lab, at: f64) -> Result<Print, Cancelled> {
    let (film, mut backdrop) = (lab.film, Backdrop::plain(&lab.film.timeline.script));
    backdrop.page.is_bathed = film.press.is_some();
    let mut list = backdrop.draw(film.take);
    page::closing(film, &backdrop.page, at, &mut list);
    let mut print = lab.blank(lab.whole, backdrop.page.ground);
    print.draw_through(list, View::still(lab.whole.framing(backdrop.page.sheet)))?;
    lab.bathe(&mut print, || materias::of_ending(film, at))?;
    let span = Span { start: 0.0, end: CLOSING_SECONDS.min(film.timeline.ending.length() / 3.0) };
    let Some(last) = film.timeline.beats.len().checked_sub(1).filter(|_| at < span.end) else { return Ok(print) };
    let name = if film.timeline.beats[last].closes_with.is_some() { "encadena" } else { "pasa pagina" };
    let outgoing = still(lab, last, last_instant(film, last), true)?;
    Join::new(lab, Some(outgoing), lab.whole.center(), backdrop.page.accent, span.progress(at) as f32)?
        .play(name, print)
}

/// It is set for the film's own sheet and lies over everything, so that no format shrinks it and nothing hides it.
fn subtitle(lab: &Lab, moment: &Moment, faded: f32, print: &mut Print) -> Result<(), Cancelled> {
    let (mut page, mut slip) = (moment.layout.page.clone(), DisplayList::new());
    page.sheet = page::sheet(moment.script().format);
    page::subtitle(moment, &page, &mut slip);
    let silent_for = moment.beat.subtitles.last().map_or(0.0, |last| moment.at - last.span.end);
    let mut list = DisplayList::new();
    list.group(Group::new(slip).opacity(1.0 - faded * (silent_for as f32 * 5.0).clamp(0.0, 1.0)));
    print.draw_through(list, View::still(lab.whole.framing(page.sheet)))
}
