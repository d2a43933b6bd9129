//! The bar of an export, and its being interrupted.

use indicatif::{ProgressBar, ProgressStyle};
use retablo_base::Locale;

use super::interrupt;
use crate::film::Watch;

pub fn watching<T>(locale: Locale, export: impl FnOnce(Watch<'_>) -> T) -> T {
    let template =
        locale.pick("{wide_bar} {pos}/{len} fotogramas, faltan {eta}", "{wide_bar} {pos}/{len} frames, {eta} left");
    // It draws itself only on a terminal, and not before it is first moved.
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template(template).expect("the template is valid"));
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
        if done == all {
            bar.finish_and_clear();
        }
    };
    let result = export(Watch { cancel: &interrupt::cancel_on_signal(), progress: &progress });
    bar.finish_and_clear();
    result
}
