//! What is valid, but probably not what the author wants. `spec/ips/hints.toml` explains each code.
//!
//! Nearly all is found item by item, in a query keyed like `check`. No fix here is `certain`: the
//! code is valid, and may be work in progress.

mod allow;
mod builtin_name;
mod chance_chain;
mod channel_draws;
mod code;
mod discarded_result;
mod edit;
mod effects;
mod fixed_style;
mod grouping;
mod hand_built_draw;
mod integer_literal;
mod invisible_paint;
mod no_mass;
mod palette_index;
mod pixel_loop;
mod reversed_range;
mod stale_output;
mod unbalanced_stream;
mod units;
mod unreachable;
mod unset_handle;
mod unused_declaration;
mod unused_local;
mod view;

use retablo_base::{Db, Diagnostic, File, Severity, TextRange};

use self::view::View;
use crate::items::{Item, Placed, items};

/// Every hint that one item shows by itself.
const FINDERS: [fn(&View<'_>, &mut Vec<Diagnostic>); 19] = [
    builtin_name::find,
    chance_chain::find,
    channel_draws::find,
    discarded_result::find,
    grouping::find,
    hand_built_draw::find,
    integer_literal::find_misread,
    integer_literal::find_zero_fraction,
    no_mass::find,
    palette_index::find_drawn,
    palette_index::find_written,
    pixel_loop::find,
    reversed_range::find,
    stale_output::find,
    unbalanced_stream::find,
    units::find,
    unreachable::find,
    unset_handle::find,
    unused_local::find,
];

/// An item's own hints, and what the pass across items needs of it.
#[derive(Debug, Default, PartialEq)]
struct Findings {
    /// False if it has an error, or uses a part that has: then nothing is known of it.
    is_sound: bool,
    hints: Vec<Diagnostic>,
    uses: Vec<unused_declaration::Use>,
    glazes: invisible_paint::Glazes,
    styles: fixed_style::Styles,
}

/// In the order of the text.
pub fn all(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    of_file(db, file).clone()
}

/// A query, since salsa keeps for good the arguments of a [`hint_item`] that is called from outside one.
#[salsa::tracked]
fn of_file(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let found: Vec<(Placed<'_>, &Findings)> =
        items(db, file).placed.iter().map(|&placed| (placed, hint_item(db, file, placed.item))).collect();
    let mut hints = Vec::new();
    for (placed, findings) in &found {
        hints.extend(findings.hints.iter().map(|hint| hint.clone().shifted(placed.range.start())));
    }
    // Broken or misspelt code may have been meant to use any name.
    let are_sound = found.iter().all(|(_, findings)| findings.is_sound);
    if are_sound && !crate::diagnostics::own(db, file).iter().any(Diagnostic::is_error) {
        unused_declaration::find(db, file, &found, &mut hints);
        hints.extend(invisible_paint::in_helpers(db, &found));
        hints.extend(fixed_style::find(db, file, &found));
    }
    allow::apply(db, file, &mut hints);
    hints.sort_by_key(|hint| hint.range.start());
    hints
}

#[salsa::tracked]
fn hint_item<'db>(db: &'db dyn Db, file: File, item: Item<'db>) -> Findings {
    db.unwind_if_revision_cancelled();
    let Some(view) = View::of_sound(db, file, item) else { return Findings::default() };
    let mut hints = Vec::new();
    for find in FINDERS {
        find(&view, &mut hints);
    }

    let glazes = invisible_paint::find(&view, &mut hints);
    Findings {
        is_sound: true,
        hints,
        uses: unused_declaration::uses(&view),
        glazes,
        styles: fixed_style::styles(&view),
    }
}

fn hint(code: &'static str, range: TextRange, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Severity::Hint, code, range, message).with_help(help)
}

/// An editor fades what it covers.
fn faded(hint: Diagnostic) -> Diagnostic {
    Diagnostic { unneeded: true, ..hint }
}
