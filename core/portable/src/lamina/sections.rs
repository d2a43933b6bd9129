//! What a lámina holds, for a person to read.

use retablo_base::{Locale, Section, Size, say};
use retablo_canvas::Color;

use super::envelope::Envelope;
use super::manifest::{BOIL_FPS, Layer, Manifest};
use crate::findings::decimal;
use crate::wording::{quoted, size};

pub fn of(manifest: &Manifest, envelope: &Envelope, locale: Locale) -> Vec<Section> {
    let (Size { width, height }, Color { red, green, blue, .. }) = (manifest.size, manifest.paper);
    let (poses, fps) = (manifest.boil.poses, decimal(BOIL_FPS, locale));
    let words = |text: &str| if text.is_empty() { String::new() } else { quoted(text) };
    let envelope = match envelope {
        Envelope::Folder(_) => locale.pick("carpeta", "folder"),
        Envelope::Packed { .. } => locale.pick("empaquetada", "packed"),
    };
    let boil = match poses {
        0 => String::new(),
        1 => say!(locale, "no hierve", "none"),
        _ => say!(locale, "{poses} poses, {fps} por segundo", "{poses} poses, {fps} a second"),
    };
    let facts = [
        (locale.pick("título", "title"), words(&manifest.title)),
        (locale.pick("descripción", "description"), words(&manifest.description)),
        (locale.pick("lengua", "language"), words(&manifest.language)),
        ("id", words(&manifest.id)),
        (locale.pick("envoltorio", "envelope"), envelope.to_owned()),
        (locale.pick("tamaño", "size"), format!("{width} × {height}")),
        (locale.pick("se dibuja en", "drawn in"), format!("{} s", decimal(manifest.duration, locale))),
        (locale.pick("hervor", "boil"), boil),
        (locale.pick("papel", "paper"), format!("#{red:02X}{green:02X}{blue:02X}")),
        (locale.pick("geometría", "geometry"), manifest.geometry.as_deref().map(quoted).unwrap_or_default()),
        (locale.pick("texturas", "textures"), size(manifest.memory(), locale)),
    ];
    let row = |layer: &Layer| {
        let blend = if layer.multiplies { locale.pick("multiplicar", "multiply") } else { "normal" };
        let motion = if layer.boils { locale.pick("hierve", "boils") } else { locale.pick("quieta", "still") };
        let (count, plural) = (layer.strokes, if layer.strokes == 1 { "" } else { "s" });
        let strokes = say!(locale, "{count} trazo{plural}", "{count} stroke{plural}");
        [layer.name.to_owned(), blend.to_owned(), motion.to_owned(), strokes]
    };
    let columns = [("capa", "layer"), ("mezcla", "blend"), ("en reposo", "at rest"), ("trazos", "strokes")];
    let layers = Section::table(
        locale.pick("Capas", "Layers"),
        columns.map(|(spanish, english)| locale.pick(spanish, english)),
        manifest.layers.iter().map(row),
    );
    let facts = Section::facts("Lámina", facts.into_iter().filter(|(_, value)| !value.is_empty()));
    [facts, layers].into_iter().filter(|section| !section.rows.is_empty()).collect()
}
