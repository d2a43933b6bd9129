//! Which moment and what size a request for a frame means.

use retablo_base::{CueKind, Size, Timing, View, limits};

/// No pane is larger, on any screen.
const LARGEST_SIDE: f64 = 4096.0;
pub const LONGEST_ASKED_SIDE: u32 = 65_535;

pub fn parse_size(text: &str) -> Result<Size, String> {
    let side = |side: &str| side.trim().parse::<u32>().ok().filter(|&pixels| pixels > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.ok_or("write a size as WIDTHxHEIGHT, such as 640x360")?;
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(format!("that is over the limit of {} megapixels", limits::IMAGE_PIXELS / 1_000_000));
    }
    if width.max(height) > LONGEST_ASKED_SIDE {
        return Err(format!("that is over the limit of {LONGEST_ASKED_SIDE} pixels a side"));
    }
    Ok(Size { width, height })
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or_else(|| "write a time as seconds from the start, such as 1.5".to_owned())
}

pub fn parse_view(text: &str) -> Result<View, String> {
    let degrees = |text: &str, least, most| text.trim().parse().ok().filter(|angle| (least..=most).contains(angle));
    let named = View::NAMED.iter().find(|(name, _)| text.trim().eq_ignore_ascii_case(name));
    let (around, above) = text.split_once(',').unwrap_or((text, "5"));
    let angles = degrees(around, -360.0, 360.0).zip(degrees(above, 0.0, 90.0));
    named.map(|&(_, view)| view).or(angles.map(|(around, above)| View::from(around, above))).ok_or_else(|| {
        let names = View::NAMED.map(|(name, _)| name).join(", ");
        format!("a view is {names}, or degrees around (-360 to 360) and above (0 to 90), such as -45,20")
    })
}

/// Past its end, a work holds its last frame and an endless one goes round again.
pub fn moment(timing: &Timing, asked: Option<f64>) -> f64 {
    match asked.unwrap_or(timing.poster).max(0.0) {
        at if at > timing.length && timing.duration.is_none() && timing.length > 0.0 => at % timing.length,
        at => at.min(timing.length),
    }
}

/// The largest frame that `room` holds. A film keeps its format; a stage may be as narrow as a
/// square, which suits a pane beside an editor.
pub fn fit(timing: &Timing, room: Size) -> Size {
    let [width, height] = [room.width, room.height].map(|side| f64::from(side).clamp(1.0, LARGEST_SIDE));
    let own = f64::from(timing.size.width) / f64::from(timing.size.height);
    let aspect = match timing.cue_kind {
        CueKind::Beat | CueKind::Pass => own,
        CueKind::Line => (width / height).clamp(own.min(1.0), own),
    };
    let width = width.min(height * aspect);
    Size { width: width.round().max(1.0) as u32, height: (width / aspect).round().max(1.0) as u32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(cue_kind: CueKind, duration: Option<f64>) -> Timing {
        let size = Size { width: 1600, height: 900 };
        Timing { size, duration, length: 4.0, poster: 1.0, cue_kind, cues: Vec::new() }
    }

    #[test]
    fn a_moment_past_the_end_holds_or_loops() {
        assert_eq!(moment(&timing(CueKind::Line, Some(4.0)), None), 1.0);
        assert_eq!(moment(&timing(CueKind::Line, Some(4.0)), Some(9.0)), 4.0);
        assert_eq!(moment(&timing(CueKind::Line, None), Some(9.5)), 1.5);
    }

    #[test]
    fn a_film_keeps_its_format_and_a_stage_fills_a_square() {
        let room = Size { width: 640, height: 900 };
        assert_eq!(fit(&timing(CueKind::Beat, None), room), Size { width: 640, height: 360 });
        assert_eq!(fit(&timing(CueKind::Line, None), room), Size { width: 640, height: 640 });
    }

    #[test]
    fn sizes_are_read_as_people_write_them_and_bounded() {
        assert_eq!(parse_size("64 × 32"), Ok(Size { width: 64, height: 32 }));
        assert!(parse_size("0x4").is_err());
        assert!(parse_size("100000000x1").unwrap_err().contains("65535 pixels a side"));
        assert!(parse_size("20000x20000").unwrap_err().contains("100 megapixels"));
    }
}
