//! Which statement painted a pixel.

use retablo_base::Lens;
use serde::{Deserialize, Serialize};

use super::places::Place;
use super::subject::{Inspected, fresh};
use super::{Answer, Subject, view};

#[derive(Deserialize)]
pub struct Request {
    x: u32,
    y: u32,
    /// Which of the strokes that show there, from the top. Past the last, it goes round.
    #[serde(default)]
    depth: usize,
}

#[derive(Serialize)]
pub struct Picked {
    color: String,
    painters: usize,
    depth: usize,
    /// `None` if nothing painted it.
    stroke: Option<usize>,
    chain: Vec<Place>,
}

pub fn answer(subject: &Subject<'_>, &Request { x, y, depth }: &Request) -> Answer<Picked> {
    let outcome = subject.play()?;
    let (_, picture) = view::draw(&*fresh(&outcome)?, Lens::default(), None, None);
    if x >= picture.size.width || y >= picture.size.height {
        return Err("That pixel is outside the picture.".into());
    }
    let pixel = picture.rgba.as_chunks::<4>().0[y as usize * picture.size.width as usize + x as usize];
    let Inspected { inspection, places, cancel } = subject.inspect(&outcome)?;
    let painters = inspection.painters(x, y, &cancel)?;
    let depth = depth % painters.len().max(1);
    let stroke = painters.get(depth).copied();
    Ok(Picked {
        color: format!("#{:08x}", u32::from_be_bytes(pixel)),
        painters: painters.len(),
        depth,
        stroke,
        chain: stroke.map(|stroke| places.chain(&inspection.chain(stroke))).unwrap_or_default(),
    })
}
