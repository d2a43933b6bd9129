//! What the frames of a beat depend on, as one number, so that an edit redraws only what it affects.
//!
//! Values are hashed as `Debug` prints them, so a new field counts without being named here.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use retablo_canvas::digest;
use retablo_mesa::ir::{self, Look, PieceId, Script, Verb};
use retablo_mesa::timeline::{Beat, Span};

use crate::film::Film;
use crate::listening;
use crate::montage::{self, format::Heritage};
use crate::page::typography;

/// The unit lines that look the same however long the scene has run.
const TIMELESS: [&str; 3] = ["paleta", "hervor", "rio tipografico"];

/// The unit lines that show other parts of the film.
const FAR_SIGHTED: [&str; 2] = ["simultaneo", "repite"];

/// `cue` is a beat, or the ending after the last.
pub fn of(film: &Film, cue: usize) -> Option<u64> {
    let (timeline, digests) = (&film.timeline, film.index(|| Digests::new(film)));
    let (reader, count) = (Reader { film, digests: &digests }, timeline.beats.len());
    let before = cue.checked_sub(1).filter(|_| cue <= count);
    let own = if cue < count {
        let is_joined = timeline.beats[cue].opens_with.is_some();
        let left = before.map(|before| {
            let closing = timeline.beats[before].closes_with.map(|closing| closing.name);
            (reader.look(before), closing, is_joined.then(|| (reader.shot(before), Heritage::of(film, before))))
        });
        let next = timeline.beats.get(cue + 1).map(|next| {
            let (now, then) = (timeline.direction(cue), timeline.direction(cue + 1));
            (then.cut, then.scene == now.scene, then.unit == now.unit, next.opens_with.map(|opening| opening.name))
        });
        digest((reader.shot(cue), left, next, Heritage::of(film, cue)))
    } else if cue == count {
        let script = &timeline.script;
        let drums: Vec<_> = script.units.iter().map(|unit| unit.drum.value).collect();
        let last = before.map(|before| (reader.shot(before), Heritage::of(film, before)));
        let made_of = ["materia", "bobina"].map(|keyword| script.look.words(keyword));
        digest((&script.colophon, made_of, drums, microseconds(timeline.ending), film.locale.pick(0, 1), last))
    } else {
        return None;
    };
    Some(digest((digests.header, own)) as u64)
}

struct Digests {
    /// All that holds for the whole film.
    header: u128,
    beats: Vec<OnceLock<u128>>,
}

impl Digests {
    fn new(film: &Film) -> Self {
        let script = &*film.timeline.script;
        let Script { title, format, room, print_run, bare_page, on_twos, arc, motifs, cast, declared, .. } = script;
        let header = ((title, format, room, print_run, bare_page, on_twos), arc, motifs, cast, declared);
        Self {
            header: digest((film.take, film.locale.pick(0, 1), placeless(script, &header))),
            beats: vec![OnceLock::new(); film.timeline.beats.len()],
        }
    }
}

struct Reader<'a> {
    film: &'a Film,
    digests: &'a Digests,
}

impl Reader<'_> {
    /// A beat, and all that its scene has left in force.
    fn shot(&self, index: usize) -> u128 {
        let timeline = &self.film.timeline;
        let earlier = timeline.script.scenes[timeline.direction(index).scene].beats.start..index;
        let so_far = || (earlier.start..=index).map(|beat| (timeline.direction(beat), &timeline.beats[beat]));
        if so_far().any(|(direction, _)| shows_other_scenes(direction)) {
            return digest((index, (0..timeline.beats.len()).map(|beat| self.alone(beat)).collect::<Vec<_>>()));
        }
        let last_cut = earlier.clone().chain([index]).rfind(|&beat| timeline.direction(beat).cut).unwrap_or(0);
        let is_still = so_far().all(|(direction, beat)| is_timeless(direction) && !has_lasting_cues(beat));
        let trace = |beat: usize| {
            let (direction, played) = (timeline.direction(beat), &timeline.beats[beat]);
            let is_framed = direction.look.setting("montaje").is_some() || direction.shot.is_some() && beat >= last_cut;
            let staged = (is_framed || has_lasting_cues(played)).then(|| self.staged(beat));
            (microseconds(played.span), self.look(beat), direction.cut, staged)
        };
        let traces: Vec<_> = earlier.clone().filter(|_| !is_still).map(trace).collect();
        let slid_from = (index > 0 && !timeline.direction(index).cut).then(|| self.staged(index - 1));
        // Cuts inside a beat are paced towards the scene's end.
        let is_cut_up = |direction: &ir::Beat| {
            direction.look.setting("montaje").is_some() || direction.events().any(|it| it.name.contains("montaje"))
        };
        let scene = timeline.scenes[timeline.direction(index).scene];
        let pace = so_far().any(|(direction, _)| is_cut_up(direction)).then(|| microseconds(scene));
        digest((
            self.staged(index),
            crate::cast::inherited(self.film, index),
            slid_from,
            traces,
            pace,
            crate::materias::awaited(self.film, index).map(f64::to_bits),
            crate::scenery::inherited(self.film, index),
        ))
    }

    /// A beat with those that its layout reads: what was moved stays where they left it.
    fn staged(&self, index: usize) -> u128 {
        let timeline = &self.film.timeline;
        let first = timeline.script.scenes[timeline.direction(index).scene].beats.start;
        let pieces = |beat: usize| timeline.beats[beat].pieces.iter();
        let inherits = |beat| pieces(beat).any(|presence| presence.has_moved && presence.enters.is_none());
        let from = (first..=index).rfind(|&beat| timeline.direction(beat).cut || !inherits(beat)).unwrap_or(first);
        // The hand tires as the scene goes on.
        let moves = pieces(index).flat_map(|presence| &presence.cues).any(|cue| matches!(cue.verb, Verb::Move(_)));
        let place = (moves || from < index).then_some(index - first);
        digest((place, (from..=index).map(|beat| self.alone(beat)).collect::<Vec<_>>()))
    }

    fn alone(&self, index: usize) -> u128 {
        *self.digests.beats[index].get_or_init(|| {
            let (timeline, script) = (&self.film.timeline, &self.film.timeline.script);
            let (direction, played) = (timeline.direction(index), &timeline.beats[index]);
            let (unit, scene) = (&script.units[direction.unit], &script.scenes[direction.scene]);
            let heads = (unit.number, &unit.title, unit.drum.value, unit.tension, &unit.giant, &scene.title);
            let opens = (index == unit.beats.start, index == scene.beats.start);
            let (id, look) = (String::new(), Arc::default());
            let direction = ir::Beat { id, unit: 0, scene: 0, look, digressions: Vec::new(), ..direction.clone() };
            let (length, played) = (microseconds(played.span), Beat { span: Span::default(), ..played.clone() });
            let files: Vec<_> = played.pieces.iter().map(|presence| self.film.media.version(&presence.piece)).collect();
            let heard = (listening::inherited(self.film, index), typography::marks(self.film, index));
            digest((placeless(script, &(heads, direction, played, heard)), length, opens, files, self.look(index)))
        })
    }

    fn look(&self, index: usize) -> u128 {
        let (script, look) = (&self.film.timeline.script, &self.film.timeline.direction(index).look);
        // The film holds every look, so an address names one.
        *self.film.keep(("look", Arc::as_ptr(look)), || {
            let seen = Look { music: None, ambience: Vec::new(), ..Look::clone(look) };
            digest(placeless(script, &seen))
        })
    }
}

fn is_timeless(direction: &ir::Beat) -> bool {
    let look = &direction.look;
    let has_world = !(look.backdrop.is_empty() && look.proscenium.is_empty()) || look.world_order.is_some();
    !has_world && direction.shot.is_none() && look.settings.iter().all(|line| TIMELESS.contains(&line.keyword))
}

/// Whether it tells the camera, the light or the frame something that later beats may still show.
fn has_lasting_cues(beat: &Beat) -> bool {
    beat.cues.iter().any(|cue| match &cue.verb {
        Verb::Event(event) => !matches!(event.name, "dura" | "silencio" | "pausa"),
        verb => matches!(verb, Verb::Camera { .. } | Verb::Focus { .. } | Verb::Phrase(_)),
    })
}

fn shows_other_scenes(direction: &ir::Beat) -> bool {
    let names_scenes = |line: &ir::Setting| line.keyword == "montaje" && !line.texts.is_empty();
    direction.look.settings.iter().any(|line| FAR_SIGHTED.contains(&line.keyword) || names_scenes(line))
        || direction.actions.iter().any(|action| match &action.verb {
            Verb::Event(event) => montage::shows_other_beats(event),
            Verb::Phrase(phrase) => phrase.form == "papel de signo" && !phrase.texts.is_empty(),
            _ => false,
        })
}

/// A length is the difference of two times of the film, whose last bits change with what came before.
fn microseconds(span: Span) -> i64 {
    (span.length() * 1e6).round() as i64
}

/// As `Debug` prints it, without its ranges, and with each piece's identity in place of its number.
fn placeless(script: &Script, value: &impl Debug) -> Vec<u8> {
    let printed = format!("{value:?}").into_bytes();
    let (mut rest, mut kept) = (&printed[..], Vec::with_capacity(printed.len()));
    let digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    while let Some(&first) = rest.first() {
        let length = match first {
            b'"' => quoted(rest),
            b'0'..=b'9' => digits(rest),
            _ => 1,
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        if let (b'0'..=b'9', Some(end)) = (first, after.strip_prefix(b"..")) {
            rest = &end[digits(end)..];
        } else if kept.ends_with(b"PieceId(")
            && let Some(id) = str::from_utf8(token).ok().and_then(|number| number.parse().ok())
        {
            kept.extend(script.piece(PieceId(id)).identity.bytes());
        } else {
            kept.extend(token);
        }
    }
    kept
}

/// The length of the string literal that starts `bytes`.
fn quoted(bytes: &[u8]) -> usize {
    let mut end = 1;
    while end < bytes.len() && bytes[end] != b'"' {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(end + 1)
}
