//! Evenly spaced moments on one page, each with its time and the line or beat that plays.

use retablo_base::{Cancel, Cancelled, Cue, CueKind, Picture, Size, Summary, Timing, limits};
use retablo_canvas::{Color, DisplayList, Font, ShapedText, Surface, TextStyle, Transform};

use super::{Error, Reel, Watch, paste, with_longer_side};

const PAPER: Color = Color::hex(0xffffff);
const INK: Color = Color::hex(0x22242a);
const FAINT_INK: Color = Color::hex(0x5d626e);
const GAP: u32 = 8;

/// A size at which a pose can be judged: square for one body, and of the work's own shape for more.
pub fn cell_size(timing: &Timing) -> Size {
    if is_of_one_body(timing) {
        return Size { width: 400, height: 400 };
    }
    with_longer_side(timing.size, 640)
}

/// `count` pictures of the reel's size, from its start to its end. Its rate is not used.
pub fn draw(reel: &Reel<'_>, count: u32, columns: Option<u32>, watch: Watch<'_>) -> Result<Picture, Error> {
    let Summary::Timed(timing) = reel.run.summary() else { return Err(Error::Failed("nothing moves".to_owned())) };
    let cell = reel.size;
    let caption = Size { width: cell.width, height: (cell.width.min(cell.height) / 14).clamp(18, 60) };
    let columns = columns.unwrap_or_else(|| pleasing_columns(count, cell)).min(count);
    let pitch = [cell.width + GAP, cell.height + caption.height + GAP];
    let [width, height] = [(columns, pitch[0]), (count.div_ceil(columns), pitch[1])]
        .map(|(cells, pitch)| u64::from(cells) * u64::from(pitch) + u64::from(GAP));
    if width * height > limits::IMAGE_PIXELS {
        let limit = limits::IMAGE_PIXELS / 1_000_000;
        return Err(Error::Failed(format!(
            "the sheet would be {width}x{height}, over the limit of {limit} megapixels"
        )));
    }
    let paper = if reel.lens.transparent { Color::TRANSPARENT } else { PAPER };
    let mut sheet = Surface::new(Size { width: width as u32, height: height as u32 }, paper).into_picture();

    // The end of a loop is its start again.
    let steps = if timing.duration.is_some() { (count - 1).max(1) } else { count };
    // The last is a hair early, while the last words are still up.
    let moment = |index: usize| (reel.seconds * index as f64 / f64::from(steps)).min(reel.seconds * (1.0 - 1e-6));
    let place = |index: usize, picture: Picture| {
        let (left, top) = (GAP + index as u32 % columns * pitch[0], GAP + index as u32 / columns * pitch[1]);
        paste(&mut sheet, &picture, left, top);
        let caption = write_caption(moment(index), &label(&timing, moment(index)), caption, watch.cancel)?;
        paste(&mut sheet, &caption, left, top + cell.height);
        Ok(())
    };
    reel.play_moments(count as usize, moment, watch, |picture| picture, place)?;
    Ok(sheet)
}

/// As near as can be to a page a little wider than tall, with few empty places.
fn pleasing_columns(count: u32, cell: Size) -> u32 {
    let fault = |columns: u32| {
        let rows = count.div_ceil(columns);
        let shape = f64::from(columns) * f64::from(cell.width) / (f64::from(rows) * f64::from(cell.height));
        (shape / 1.4).ln().abs() + 2.0 * f64::from(columns * rows - count) / f64::from(count)
    };
    (1..=count).min_by(|&a, &b| fault(a).total_cmp(&fault(b))).unwrap_or(1)
}

/// What each character plays at a moment: its own latest line, or else a track's.
fn label(timing: &Timing, at: f64) -> String {
    let at = at.min(timing.length - 1e-3).max(0.0);
    let mut playing: Vec<&Cue> = timing.cues.iter().rev().filter(|cue| cue.start <= at && at < cue.end).collect();
    playing.sort_by_key(|cue| (&cue.group, cue.track.is_some()));
    playing.dedup_by_key(|cue| &cue.group);
    let is_named = timing.cue_kind == CueKind::Line && !is_of_one_body(timing);
    let words = playing.iter().map(|Cue { label, group, .. }| match group {
        Some(name) if is_named && !label.to_lowercase().starts_with(&format!("{name}:")) => format!("{name}: {label}"),
        _ => label.clone(),
    });
    words.collect::<Vec<_>>().join(" · ")
}

fn is_of_one_body(timing: &Timing) -> bool {
    let mut characters = timing.cues.iter().filter_map(|cue| cue.group.as_ref());
    let first = characters.next();
    timing.cue_kind == CueKind::Line && characters.all(|character| Some(character) == first)
}

fn write_caption(at: f64, label: &str, size: Size, cancel: &Cancel) -> Result<Picture, Cancelled> {
    let em = 0.68 * size.height as f32;
    let set = |text: &str| ShapedText::new(text, TextStyle::new(Font::Sans)).unwrapped(em);
    let time = set(&format!("{at:.2} s"));
    let (left, top) = (time.width + 0.7 * em, (size.height as f32 - time.height) / 2.0);
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
    let fitting = |text: &str| Some(set(text)).filter(|text| left + text.width <= size.width as f32);
    let cut_at = |cut: usize| fitting(&format!("{}…", label[..cut].trim_end()));
    let shortened = || {
        let cuts: Vec<usize> = label.char_indices().map(|(cut, _)| cut).collect();
        cut_at(*cuts[..cuts.partition_point(|&cut| cut_at(cut).is_some())].last()?)
    };
    let mut list = DisplayList::new();
    list.fill(time.path(0.0, top), INK);
    list.fill(fitting(&label).or_else(shortened).and_then(|text| text.path(left, top)), FAINT_INK);
    retablo_canvas::rasterize(&list, size, Transform::identity(), PAPER, cancel)
}
