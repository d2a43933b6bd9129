//! Which moment pictures a line that has no cue of its own, such as the head of a block.

use serde::Deserialize;

use super::places::{Places, Position};
use super::subject::fresh;
use super::{Answer, Subject};

#[derive(Deserialize)]
pub struct Request {
    cursor: Position,
}

/// That of the line's hover. `None` if the line never plays.
pub fn answer(subject: &Subject<'_>, &Request { cursor }: &Request) -> Answer<Option<f64>> {
    let take = fresh(&subject.play()?)?;
    let places = Places::new(subject.studio, subject.document, take.source.clone());
    let account = places.offsets(None, cursor).and_then(|[offset, _]| take.run.account(offset));
    Ok(account.and_then(|account| account.pose).map(|(at, _)| at))
}
