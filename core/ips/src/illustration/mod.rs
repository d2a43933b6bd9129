//! The picture in a hover, and the same in words.

mod chart;
mod odds;
mod sheet;
mod strip;
mod subject;

use std::path::PathBuf;

use retablo_base::{Db, File, Illustration, Subject, TextSize};

use self::odds::Odds;
use self::strip::Strip;
pub use self::subject::sight;

/// What there is to see of a word.
pub enum Sight {
    Part(String, PathBuf),
    Colors(Strip),
    Odds(Odds),
}

pub fn illustration(db: &dyn Db, file: File, cursor: TextSize) -> Option<Illustration> {
    let (caption, subject) = match sight(db, file, cursor)?.1 {
        Sight::Part(alias, path) => (format!("The part {alias}"), Subject::Document(path)),
        Sight::Colors(strip) => (strip.caption(), Subject::Drawn(strip.picture())),
        Sight::Odds(odds) => ("How likely each value is".to_owned(), Subject::Drawn(chart::chart(&odds))),
    };
    Some(Illustration { caption, subject })
}

impl Sight {
    /// A part's hover has its size, inputs and outputs already.
    pub fn in_words(&self) -> Option<String> {
        match self {
            Self::Part(..) => None,
            Self::Colors(strip) => Some(strip.in_words()),
            Self::Odds(odds) => Some(odds.in_words()),
        }
    }

    /// As a literal, if it is one plain colour.
    pub fn color(&self) -> Option<String> {
        if let Self::Colors(strip) = self { strip.only() } else { None }
    }
}

/// To three significant digits, but with all of its whole part.
pub fn rounded(x: f64) -> String {
    let magnitude = if x == 0.0 { 0 } else { x.abs().log10().floor() as i32 };
    if !(-5..12).contains(&magnitude) {
        return format!("{x:.2e}");
    }
    let text = format!("{:.*}", (2 - magnitude).max(0) as usize, x + 0.0);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}
