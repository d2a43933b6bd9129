//! The storyboard as one page, which loads nothing and runs nothing.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::{Cue, Picture, Size, Source};
use retablo_highlight::Grammar;
use retablo_highlight::html::{self, escaped};

use super::{Section, Storyboard, name, times};
use crate::film::{Error, Watch, jpeg};

const STYLESHEET: &str = include_str!("page.css");
const LONGER_SIDE: u32 = 800;

impl Storyboard<'_> {
    /// `cell` is the size of each frame.
    pub fn page(
        &self,
        source: &Source,
        cell: Option<Size>,
        mut out: impl Write,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        let (cell, sections) = (cell.unwrap_or_else(|| self.fitted(LONGER_SIDE)), self.sections());
        let coloured = html::coloured(Grammar::named("mesa").expect("it is built in"), source.text());
        let lines: Vec<&str> = coloured.lines().collect();
        out.write_all(self.head(&sections, cell).as_bytes())?;
        let encode = |picture: Picture| STANDARD.encode(jpeg(&picture));
        self.draw_frames(cell, watch, encode, |index, frame| {
            if let Ok(at) = sections.binary_search_by_key(&index, |section| section.cues.start) {
                let heading = sections[at].heading().map(|heading| format!("<h2>{}</h2>", escaped(&heading)));
                let closing = if at > 0 { "</div></section>\n" } else { "" };
                writeln!(
                    out,
                    "{closing}<section id=\"part-{at}\">{}<div class=\"panels\">",
                    heading.unwrap_or_default()
                )?;
            }
            Ok(out.write_all(
                self.panel(index, cell, &frame, &quoted(&self.timing.cues[index], source, &lines)).as_bytes(),
            )?)
        })?;
        let closing = if self.timing.cues.is_empty() { "" } else { "</div></section>\n" };
        writeln!(out, "{closing}</body>\n</html>")?;
        Ok(out.flush()?)
    }

    fn head(&self, sections: &[Section], cell: Size) -> String {
        let link = |(at, section): (usize, &Section)| {
            Some(format!("<a href=\"#part-{at}\">{}</a>", escaped(&section.heading()?)))
        };
        let links: String = sections.iter().enumerate().filter(|_| sections.len() > 1).filter_map(link).collect();
        let (language, title, facts) = (self.locale.pick("es", "en"), escaped(&self.title), self.facts());
        let (shape, colours) = (if cell.width > cell.height { "wide" } else { "tall" }, html::STYLESHEET);
        format!(
            "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{colours}{STYLESHEET}</style>\n</head>\n<body class=\"{shape}\">\n\
             <header><h1>{title}</h1><p>{facts}</p><nav>{links}</nav></header>\n"
        )
    }

    fn panel(&self, index: usize, Size { width, height }: Size, frame: &str, source: &str) -> String {
        let cue = &self.timing.cues[index];
        let scene = self.scene_opened_by(index).map(|scene| format!("<h3>{}</h3>", escaped(scene))).unwrap_or_default();
        let speech = |(speaker, text): (Option<&str>, String)| {
            let speaker = speaker.map(|speaker| format!("<b>{}</b> ", escaped(speaker))).unwrap_or_default();
            format!("<p>{speaker}{}</p>", escaped(&text))
        };
        let words: String = self.screenplay.speeches(index).into_iter().map(speech).collect();
        let (id, times, label) = (escaped(name(cue)), times(cue), escaped(&cue.label));
        format!(
            "<article>{scene}<img width=\"{width}\" height=\"{height}\" alt=\"{label}\" src=\"data:image/jpeg;base64,{frame}\">\n\
             <div><p class=\"slate\"><b>{id}</b> <span>{times}</span></p>{words}\n<pre>{source}</pre></div></article>\n"
        )
    }
}

/// A cue's lines out of the coloured text.
fn quoted(cue: &Cue, source: &Source, lines: &[&str]) -> String {
    let first = source.line_and_column(cue.range.start()).0 as usize - 1;
    let count =
        source.text().get(std::ops::Range::<usize>::from(cue.range)).unwrap_or_default().trim_end().lines().count();
    lines.iter().skip(first).take(count).copied().collect::<Vec<_>>().join("\n")
}
