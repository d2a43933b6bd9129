//! The pane's files, built into the program.

macro_rules! assets {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("pane/", $name)))),*] };
}

/// Each file's name and text.
pub const ASSETS: &[(&str, &str)] = assets![
    "browser-main.js",
    "dom.js",
    "download.js",
    "drag.js",
    "editor-main.js",
    "errand.js",
    "export-menu.js",
    "feed.js",
    "fields.js",
    "film/beats.js",
    "film/buses.js",
    "film/film.css",
    "film/film.js",
    "film/finish.js",
    "film/lane.js",
    "film/sound.js",
    "film/speaker.js",
    "film/storyboard.js",
    "film/strip.js",
    "gallery.js",
    "inventory.css",
    "inventory.js",
    "lab/caption.js",
    "lab/casting.js",
    "lab/chart.js",
    "lab/lab.css",
    "lab/lab.js",
    "lab/marker.js",
    "lab/parameters.js",
    "lab/score.js",
    "lab/timeline.js",
    "lab/viewpoint.js",
    "page.html",
    "pane.css",
    "pane.js",
    "picture.js",
    "playback.js",
    "spans.js",
    "switch.js",
    "transport.js",
    "workbench/dock.js",
    "workbench/edges.js",
    "workbench/exports.js",
    "workbench/fuel.js",
    "workbench/inputs.js",
    "workbench/light.js",
    "workbench/outputs.js",
    "workbench/places.js",
    "workbench/probe.js",
    "workbench/seed-picker.js",
    "workbench/sheet.js",
    "workbench/steps.js",
    "workbench/trail.js",
    "workbench/workbench.css",
    "workbench/workbench.js",
    "workbench/zoom.js",
];

/// A file's media type and text.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) = ASSETS.iter().find(|(asset, _)| *asset == name)?;
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Some((media_type, text))
}
