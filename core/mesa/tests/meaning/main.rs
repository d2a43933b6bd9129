//! What a pliego means: its checks, its IR and its timeline.

mod film;
mod laws;
mod reuse;
mod script;
mod timing;

use retablo_mesa::Mesa;

#[test]
fn conformance() {
    retablo_conformance::run("mesa-meaning", &Mesa, None);
}
