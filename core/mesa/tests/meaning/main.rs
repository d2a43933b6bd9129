//! What a pliego means: its checks, its IR and its timeline.

mod film;
mod invariants;
mod ir;
mod laws;
mod project;
mod reuse;
mod script;
mod telling;
mod timing;

use retablo_mesa::Mesa;

#[test]
fn conformance() {
    retablo_conformance::run("mesa-meaning", &Mesa, None);
}
