//! Pictures to paint with.

use std::fmt;
use std::sync::{Arc, OnceLock};

use retablo_base::{Picture, Size};
use tiny_skia::{Pixmap, Transform};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::Color;
use crate::raster::{pixmap, source};
use crate::rows::{self, Pixel};
use crate::sample::Mapping;

/// Pixels that are cheap to clone.
#[derive(Clone)]
pub struct Image(Arc<Level>);

type Fetch = Arc<dyn Fn(Size) -> Image + Send + Sync>;

enum Pixels {
    Here(Pixmap),
    Deferred(Size, Fetch, OnceLock<Image>),
}

struct Level {
    pixels: Pixels,
    digest: OnceLock<u128>,
    half: OnceLock<Image>,
}

impl Image {
    /// An image of at least 1×1 whose pixels come from their column and row.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let mut pixmap = pixmap(size);
        let width = pixmap.width();
        for (index, target) in (0..).zip(pixmap.pixels_mut()) {
            *target = pixel(index % width, index / width).to_skia().premultiply().to_color_u8();
        }
        Self::new(pixmap)
    }

    pub fn from_picture(picture: &Picture) -> Self {
        let mut pixmap = pixmap(picture.size);
        for (target, &[red, green, blue, alpha]) in
            pixmap.data_mut().as_chunks_mut().0.iter_mut().zip(picture.rgba.as_chunks().0)
        {
            *target = Color { red, green, blue, alpha }.premultiplied();
        }
        Self::new(pixmap)
    }

    /// An image whose pixels are fetched when they are drawn, and which `digest` stands for.
    /// `fetch` is given `size`, or that halved and rounded up any number of times.
    pub fn deferred(size: Size, digest: u128, fetch: impl Fn(Size) -> Self + Send + Sync + 'static) -> Self {
        Self::fetched_by(size, digest, Arc::new(fetch))
    }

    pub fn size(&self) -> Size {
        match &self.0.pixels {
            Pixels::Here(pixmap) => Size { width: pixmap.width(), height: pixmap.height() },
            Pixels::Deferred(size, ..) => *size,
        }
    }

    /// Halved until it fits in `size`.
    pub fn halved_to(&self, size: Size) -> Self {
        let fits = self.size().width <= size.width.max(1) && self.size().height <= size.height.max(1);
        if fits { self.clone() } else { self.half().halved_to(size) }
    }

    fn fetched_by(size: Size, digest: u128, fetch: Fetch) -> Self {
        let pixels = Pixels::Deferred(size, fetch, OnceLock::new());
        Self(Arc::new(Level { pixels, digest: digest.into(), half: OnceLock::new() }))
    }

    pub(crate) fn new(pixmap: Pixmap) -> Self {
        Self(Arc::new(Level { pixels: Pixels::Here(pixmap), digest: OnceLock::new(), half: OnceLock::new() }))
    }

    pub(crate) fn pixmap(&self) -> &Pixmap {
        match &self.0.pixels {
            Pixels::Here(pixmap) => pixmap,
            Pixels::Deferred(size, fetch, fetched) => fetched.get_or_init(|| fetch(*size)).pixmap(),
        }
    }

    pub(crate) fn digest(&self) -> u128 {
        *self.0.digest.get_or_init(|| xxh3_128_with_seed(self.pixmap().data(), self.pixmap().width().into()))
    }

    fn half(&self) -> &Self {
        self.0.half.get_or_init(|| {
            if let Pixels::Deferred(Size { width, height }, fetch, _) = &self.0.pixels {
                let half = Size { width: width.div_ceil(2), height: height.div_ceil(2) };
                return Self::fetched_by(half, self.digest().wrapping_add(1), fetch.clone());
            }
            let (whole, Size { width, height }) = (source(self.pixmap()), self.size());
            let mut half = pixmap(Size { width: width.div_ceil(2), height: height.div_ceil(2) });
            let halves = half.data_mut().as_chunks_mut().0.chunks_mut(whole.width.div_ceil(2));
            let mut line = vec![Pixel::default(); whole.width + 1];
            let middles = vec![128; whole.width];
            for (out, two) in halves.zip(whole.pixels.chunks(whole.width * 2)) {
                rows::lerp(&mut line, &two[..whole.width], &two[two.len() - whole.width..], 128);
                line[whole.width] = line[whole.width - 1];
                let pairs: Vec<u64> = (0..out.len()).map(|x| rows::pair(&line, x * 2)).collect();
                rows::lerp_pairs(out, &pairs, &middles);
            }
            Self::new(half)
        })
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.digest() == other.digest()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({:?}, {:x})", self.size(), self.digest())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    Smooth,
    /// Enlarged pixels stay square.
    Crisp,
}

/// One image, whose edge goes on beyond it.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub image: Image,
    /// Takes its pixels to the path's coordinates.
    pub transform: Transform,
    pub sampling: Sampling,
    /// A colour that it is taken towards, and how far.
    pub tint: (Color, f32),
    pub opacity: f32,
}

impl Texture {
    pub fn new(image: Image, transform: Transform) -> Self {
        Self { image, transform, sampling: Sampling::Smooth, tint: (Color::BLACK, 0.0), opacity: 1.0 }
    }

    /// What fills a run of pixels, given where it starts.
    pub(crate) fn shader(&self, view: Transform) -> Option<impl Fn(&mut [Pixel], usize, usize)> {
        let (mut image, mut to_target) = (&self.image, view.pre_concat(self.transform));
        let zoom = |to: Transform| to.sx.hypot(to.ky).max(to.kx.hypot(to.sy));
        let is_crisp = self.sampling == Sampling::Crisp && zoom(to_target) >= 1.0;
        while zoom(to_target) < 0.55 && image.size().width.max(image.size().height) > 1 {
            (image, to_target) = (image.half(), to_target.pre_scale(2.0, 2.0));
        }
        let (source, mapping) = (source(image.pixmap()), Mapping::new(to_target)?);
        let (tint, opacity) = (rows::weight(self.tint.1), rows::weight(self.opacity));
        let color = Color { alpha: 255, ..self.tint.0 }.premultiplied();
        Some(move |out: &mut [Pixel], x, y| {
            if is_crisp {
                source.nearest(out, mapping.at(x, y), mapping.across);
            } else {
                source.bilinear(out, mapping.at(x, y), mapping.across);
            }
            if tint > 0 {
                rows::tint(out, color, tint);
            }
            if opacity < rows::WHOLE {
                rows::fade(out, opacity);
            }
        })
    }
}
