//! A film on paper: each beat's frame and words, by chapter and scene.

mod page;
mod sheet;

use std::ops::Range;

use retablo_base::wording::clock;
use retablo_base::{Cue, Lens, Locale, Picture, Run, Screenplay, Size, Timing};

use super::{Error, FPS, Reel, Watch, with_longer_side};

pub struct Storyboard<'a> {
    run: &'a dyn Run,
    lens: Lens,
    timing: &'a Timing,
    screenplay: Screenplay,
    title: String,
    locale: Locale,
}

/// A chapter, or what lies outside any.
struct Section {
    number: Option<usize>,
    title: Option<String>,
    cues: Range<usize>,
}

impl<'a> Storyboard<'a> {
    /// `name` stands in for a title.
    pub fn new(run: &'a dyn Run, lens: Lens, timing: &'a Timing, name: &str, locale: Locale) -> Self {
        let screenplay = run.screenplay();
        let title = screenplay.title.clone().unwrap_or_else(|| name.to_owned());
        Self { run, lens, timing, screenplay, title, locale }
    }

    /// The ending joins the last chapter, rather than take a row to itself.
    fn sections(&self) -> Vec<Section> {
        let (chapters, count) = (&self.screenplay.chapters, self.timing.cues.len());
        if chapters.is_empty() {
            return vec![Section { number: None, title: None, cues: 0..count }];
        }
        let section = |index: usize| Section {
            number: (chapters.len() > 1).then_some(index + 1),
            title: chapters[index].title.clone(),
            cues: chapters[index].cues.start..chapters.get(index + 1).map_or(count, |next| next.cues.start),
        };
        (0..chapters.len()).map(section).collect()
    }

    /// The title of the scene that starts with a cue.
    fn scene_opened_by(&self, cue: usize) -> Option<&str> {
        let scenes = &self.screenplay.scenes;
        scenes[scenes.binary_search_by_key(&cue, |scene| scene.cues.start).ok()?].title.as_deref()
    }

    fn facts(&self) -> String {
        let beats = self.timing.cues.iter().filter(|cue| cue.id.is_some()).count();
        let (noun, plural) = (self.locale.pick("clip", "beat"), if beats == 1 { "" } else { "s" });
        format!(
            "{} · {beats} {noun}{plural} · {}",
            self.locale.pick("Guion gráfico", "Storyboard"),
            clock(self.timing.length, Locale::English)
        )
    }

    /// The film's own shape, with that longer side.
    fn fitted(&self, longer_side: u32) -> Size {
        with_longer_side(self.timing.size, longer_side)
    }

    fn draw_frames<T: Send>(
        &self,
        size: Size,
        watch: Watch<'_>,
        prepare: impl Fn(Picture) -> T + Sync,
        take: impl FnMut(usize, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (cues, seconds) = (&self.timing.cues, self.timing.length);
        let reel = Reel { run: self.run, lens: self.lens, size, fps: FPS, seconds };
        reel.play_moments(cues.len(), |index| cues[index].poster, watch, prepare, take)
    }
}

impl Section {
    fn heading(&self) -> Option<String> {
        match (self.number, &self.title) {
            (Some(number), Some(title)) => Some(format!("{number}  {title}")),
            (Some(number), None) => Some(number.to_string()),
            (None, title) => title.clone(),
        }
    }
}

fn name(cue: &Cue) -> &str {
    cue.id.as_deref().unwrap_or(&cue.label)
}

/// When it starts, and for how long.
fn times(cue: &Cue) -> String {
    format!("{} · {:.1} s", clock(cue.start, Locale::English), cue.end - cue.start)
}
