//! Decoded photographs, which outlive the film that asked for them so that an edit decodes nothing.

use std::sync::{Arc, LazyLock};

use retablo_base::{Cancel, Size};
use retablo_canvas::{Image, digest};
use retablo_media::{Cache, Fault, Silhouette, Version, photo};

use super::waiting::wait;
use crate::canon::CANON;

/// Sixty photographs of any size, each with its smaller copies.
const BUDGET: usize = 512 << 20;

static PIXELS: LazyLock<Cache<Version, Result<Decoded, Fault>>> = LazyLock::new(|| {
    Cache::new(BUDGET, |decoded| decoded.as_ref().map_or(0, |decoded| bytes(&decoded.image) * 4 / 3).max(BUDGET / 4096))
});
static SILHOUETTES: LazyLock<Cache<Version, Option<Arc<Silhouette>>>> = LazyLock::new(|| Cache::new(1024, |_| 1));

#[cfg(test)]
pub static DECODED: parking_lot::Mutex<Vec<std::path::PathBuf>> = parking_lot::Mutex::new(Vec::new());

#[derive(Clone)]
struct Decoded {
    image: Image,
    silhouette: Option<Arc<Silhouette>>,
}

/// Only its header is read, until it is drawn.
pub fn image(file: &Version) -> Result<Image, Fault> {
    let (size, file) = (photo::header(file)?.size, file.clone());
    Ok(Image::deferred(size, digest(&file), move |size| match decoded(&file) {
        Ok(decoded) => decoded.image.halved_to(size),
        Err(_) => spoilt(size),
    }))
}

/// The figure of a photograph with a transparent background, which takes its pixels to find.
pub fn silhouette(file: &Version) -> Option<Arc<Silhouette>> {
    photo::header(file).ok().filter(|header| header.has_alpha)?;
    SILHOUETTES.get(file, || decoded(file).ok()?.silhouette)
}

/// What its header shows to be wrong, or else its pixels, if they have been read.
pub fn fault(file: &Version) -> Option<Fault> {
    photo::header(file).err().or_else(|| PIXELS.peek(file)?.err())
}

/// Stripes, for pixels that turn out to be damaged once their place is drawn.
pub fn spoilt(size: Size) -> Image {
    let stripe = (size.width.max(size.height) / 16).max(1);
    Image::from_fn(size, |x, y| if ((x + y) / stripe).is_multiple_of(2) { CANON.pencil } else { CANON.sunken })
}

fn decoded(file: &Version) -> Result<Decoded, Fault> {
    PIXELS.get(file, || {
        wait(Cancel::check);
        #[cfg(test)]
        DECODED.lock().push(file.path.clone());
        let picture = photo::decode(file)?;
        Ok(Decoded { image: Image::from_picture(&picture), silhouette: Silhouette::of(&picture).map(Arc::new) })
    })
}

pub fn bytes(image: &Image) -> usize {
    image.size().width as usize * image.size().height as usize * 4
}
