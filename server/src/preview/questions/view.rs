//! The picture, and what is wrong with it.

use retablo_base::{
    Cancel, CueKind, Diagnostic, FrameRequest, Lens, Picture, RunError, Severity, Size, Source, Still, Summary,
    TextSize,
};
use serde::{Deserialize, Serialize};

use super::film::{Film, frame_key};
use super::image::Image;
use super::lens::{self, Angle};
use super::options::{MOST_FUEL, Setting};
use super::repertoire::Repertoire;
use super::timeline::Timeline;
use super::{Answer, Subject};
use crate::film::materias::{Finish, Purpose};
use crate::live::{Outcome, Take};
use crate::preview::framing::{fit, moment};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// `None` asks for the moment that stands for the whole.
    at: Option<f64>,
    width: u32,
    height: u32,
    /// The frame will be gone in an instant, so it may be lossy.
    #[serde(default)]
    playing: bool,
    /// The edition whose outline the pane has.
    known: Option<u64>,
    /// The pane has this very frame of that edition too.
    #[serde(default)]
    has_frame: bool,
    /// The key of the frame that the pane has, which need not be drawn again for a new edition.
    held: Option<String>,
    /// A new outline may move the playhead, so it comes without a frame.
    #[serde(default)]
    outline_first: bool,
    #[serde(default)]
    lens: lens::Lens,
    /// Another pane of this document decides what the editor shows.
    #[serde(default)]
    aside: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    name: String,
    /// `None` if no text of this document has had a picture yet.
    edition: Option<u64>,
    /// The picture is of an earlier text or another seed.
    stale: bool,
    /// The text compiles, but these options stopped the program.
    trapped: bool,
    /// What the author should know first.
    notice: Option<Notice>,
    /// The edition of what a streamed document holds.
    inventory: Option<u64>,
    /// Those of a prop that compiles.
    controls: Option<Controls>,
    /// That of a move or a scene, left out if the pane has it.
    repertoire: Option<Repertoire>,
    /// Left out if the pane has it.
    outline: Option<Outline>,
    /// Left out if the pane has it.
    frame: Option<Frame>,
}

#[derive(Serialize)]
struct Notice {
    severity: &'static str,
    message: String,
    line: Option<u32>,
    /// How many other errors and warnings there are.
    more: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Controls {
    /// Each with its default.
    inputs: Vec<Setting>,
    size: [u32; 2],
    fuel: u64,
    most_fuel: u64,
    has_source: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Outline {
    Still { width: u32, height: u32, units: [u32; 2], origin: [f32; 2], fuel: u64 },
    Film(Film),
    Staged(Timeline),
}

#[derive(Serialize)]
struct Frame {
    at: f64,
    /// That of an exact frame of a film.
    key: Option<String>,
    /// It lacks its materias, which are slow and must be asked for apart.
    unfinished: bool,
    /// Where the work's own camera is.
    camera: Option<Angle>,
    #[serde(flatten)]
    image: Image,
}

pub(super) fn answer(subject: &Subject<'_>, request: &Request) -> Answer<View> {
    let Subject { document, player, .. } = subject;
    if !request.aside {
        subject.show();
    }
    let outcome = subject.play()?;
    let fresh = outcome.take();
    let take = fresh.clone().or_else(|| player.last_good());
    let is_known = |take: &&Take| request.known == Some(take.edition);
    let wants_frame = |take: &&Take| if is_known(take) { !request.has_frame } else { !request.outline_first };
    let is_news = fresh.as_deref().filter(is_known).is_none();
    let frame = take.as_deref().filter(wants_frame).and_then(|take| frame(take, request));
    // The lines of a source inside a package are in no editor.
    let placed = |notice: Notice| Notice { line: notice.line.filter(|_| !document.is_binary()), ..notice };
    let locale = subject.studio.workspace.locale();
    let mishap = take.as_deref().and_then(|take| Finish::of(&*take.run, Purpose::Still, None).mishap(locale));
    Ok(View {
        name: document.path().file_name().unwrap_or_default().display().to_string(),
        edition: take.as_ref().map(|take| take.edition),
        stale: take.is_some() && fresh.is_none(),
        trapped: outcome.trapped(),
        notice: with_mishap(notice(&outcome).map(placed), mishap),
        inventory: player.opened(&subject.studio.workspace).map(|opened| opened.edition),
        controls: subject.controls.as_ref().map(|controls| Controls {
            inputs: controls.inputs.iter().map(Setting::from).collect(),
            size: [controls.size.width, controls.size.height],
            fuel: controls.fuel,
            most_fuel: MOST_FUEL,
            has_source: !document.is_binary(),
        }),
        repertoire: is_news.then(|| repertoire(&outcome)).flatten(),
        outline: take.as_deref().filter(|take| !is_known(take)).map(outline),
        frame,
    })
}

/// The frame at a moment, at `size` or else the work's own.
pub fn draw(take: &Take, lens: Lens, at: Option<f64>, size: Option<Size>) -> (f64, Picture) {
    let request = match &take.summary {
        Summary::Still(still) => FrameRequest { at: 0.0, size: still.size },
        Summary::Timed(timing) => FrameRequest { at: moment(timing, at), size: size.unwrap_or(timing.size) },
    };
    (request.at, take.run.frame_through(lens, request, &Cancel::default()).expect("nothing holds the flag"))
}

/// Why a text has no picture, in one line.
pub fn obstacle(outcome: &Outcome) -> String {
    match notice(outcome) {
        Some(Notice { line: Some(line), message, .. }) => format!("line {line}: {message}"),
        Some(Notice { message, .. }) => message,
        None => "there is nothing to draw".to_owned(),
    }
}

fn notice(outcome: &Outcome) -> Option<Notice> {
    let error =
        |message: &str| Notice { severity: Severity::Error.name(), message: message.to_owned(), line: None, more: 0 };
    let checked = match (&outcome.checked, &outcome.run) {
        (Err(unreadable), _) => return Some(error(&unreadable.sentence(None))),
        (_, Some(Err(RunError::Usage(reason)))) => return Some(error(reason)),
        (Ok(checked), _) => checked,
    };
    let from_running = outcome.run_diagnostics();
    // A hint is not worth covering the picture for.
    let all = || from_running.iter().chain(checked.diagnostics.iter()).filter(|one| one.severity != Severity::Hint);
    let first: &Diagnostic = all().min_by_key(|diagnostic| diagnostic.severity)?;
    Some(Notice {
        severity: if outcome.trapped() { Severity::Error } else { first.severity }.name(),
        message: first.message.clone(),
        // A compiled file has no text, and so no lines.
        line: (!checked.source.text().is_empty()).then(|| line(&checked.source, first.range.start())),
        more: all().count() - 1,
    })
}

/// Why the materias are missing goes before any warning, since nothing else tells it.
fn with_mishap(notice: Option<Notice>, mishap: Option<String>) -> Option<Notice> {
    let has_error = notice.as_ref().is_some_and(|notice| notice.severity == Severity::Error.name());
    let Some(message) = mishap.filter(|_| !has_error) else { return notice };
    let more = notice.map_or(0, |notice| notice.more + 1);
    Some(Notice { severity: Severity::Warning.name(), message, line: None, more })
}

fn repertoire(outcome: &Outcome) -> Option<Repertoire> {
    Some(Repertoire::new(outcome.work()?.repertoire()?, &outcome.checked.as_ref().ok()?.source))
}

fn outline(take: &Take) -> Outline {
    match &take.summary {
        &Summary::Still(Still { size: Size { width, height }, units, origin, fuel }) => {
            Outline::Still { width, height, units: [units.width, units.height], origin, fuel }
        }
        Summary::Timed(timing) if timing.cue_kind != CueKind::Beat => {
            Outline::Staged(Timeline::new(timing, &take.source, &take.run.diagnostics()))
        }
        Summary::Timed(timing) => Outline::Film(Film::new(take, timing)),
    }
}

/// `None` if it is the one that the pane holds.
fn frame(take: &Take, request: &Request) -> Option<Frame> {
    let (size, key) = match &take.summary {
        Summary::Timed(timing) => {
            let size = fit(timing, Size { width: request.width, height: request.height });
            let key = || frame_key(take, timing, FrameRequest { at: moment(timing, request.at), size });
            (Some(size), (!request.playing).then(key).flatten())
        }
        Summary::Still(_) => (None, None),
    };
    if key.is_some() && key == request.held {
        return None;
    }
    let finish = Finish::of(&*take.run, if request.playing { Purpose::Motion } else { Purpose::Still }, None);
    let unfinished = !request.playing && finish.is_slow();
    let lens = if unfinished { request.lens.into() } else { finish.lens(request.lens.into()) };
    let (at, picture) = draw(take, lens, request.at, size);
    let is_fleeting = size.is_some() && request.playing;
    let image = if is_fleeting { Image::lossy(&picture) } else { Image::exact(&picture) };
    Some(Frame { at, key, unfinished, camera: take.run.view_at(at).map(Angle::from), image })
}

fn line(source: &Source, at: TextSize) -> u32 {
    source.line_and_column(at).0
}
