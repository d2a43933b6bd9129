//! `textDocument/documentColor` and `textDocument/colorPresentation`.

use retablo_base::TextEdit;
use tower_lsp_server::ls_types::{Color, ColorInformation, ColorPresentation, Range};

use super::backend::Context;

pub fn swatches(context: &Context<'_>) -> Option<Vec<ColorInformation>> {
    let swatches = context.analysis.swatches(context.document).into_iter().map(|swatch| {
        let [red, green, blue, alpha] = swatch.rgba.map(|channel| f32::from(channel) / 255.0);
        ColorInformation { range: context.mapper.range(swatch.range), color: Color { red, green, blue, alpha } }
    });
    Some(swatches.collect())
}

pub fn presentations(context: &Context<'_>, range: Range, color: Color) -> Option<Vec<ColorPresentation>> {
    let rgba = [color.red, color.green, color.blue, color.alpha].map(|channel| (channel * 255.0).round() as u8);
    let range = context.mapper.span(range);
    let spellings = context.analysis.spell_color(context.document, range, rgba).into_iter();
    let presentations = spellings.map(|label| ColorPresentation {
        text_edit: Some(context.mapper.edit(&TextEdit::replace(range, &label))),
        additional_text_edits: None,
        label,
    });
    Some(presentations.collect())
}
