//! The embedded faces and their outlines, measured in ems with y pointing down.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Serif,
    SerifItalic,
    SerifBold,
    /// Bold, for labels, subtitles and speech.
    Sans,
    /// Heavy and narrow.
    Poster,
    /// Lighter and narrower than `Poster`.
    Gothic,
    Typewriter,
    Hand,
    /// Arrows and mathematical signs, for what the others lack.
    Symbols,
}

/// In the order of [`Font`].
static FILES: [&[u8]; 9] = [
    include_bytes!("../../fonts/Alegreya-Medium.ttf"),
    include_bytes!("../../fonts/Alegreya-MediumItalic.ttf"),
    include_bytes!("../../fonts/Alegreya-ExtraBold.ttf"),
    include_bytes!("../../fonts/AlegreyaSans-Bold.ttf"),
    include_bytes!("../../fonts/Anton-Regular.ttf"),
    include_bytes!("../../fonts/LeagueGothic-Regular.ttf"),
    include_bytes!("../../fonts/CourierPrime-Bold.ttf"),
    include_bytes!("../../fonts/Caveat-Bold.ttf"),
    include_bytes!("../../fonts/DejaVuSans-Symbols.ttf"),
];

static FACES: LazyLock<[Face; 9]> =
    LazyLock::new(|| FILES.map(|file| Face::load(file, 0).expect("an embedded font is valid")));

impl Font {
    /// The height of its capitals, in ems.
    pub fn cap_height(self) -> f32 {
        self.face().cap_height
    }

    /// This font if it has `character`, or else the first embedded fallback that does.
    pub(super) fn covering(self, character: char) -> Option<&'static Face> {
        [self, Self::Sans, Self::Symbols].into_iter().map(Self::face).find(|face| face.has(character))
    }

    pub(super) fn face(self) -> &'static Face {
        &FACES[self as usize]
    }
}

pub(super) struct Face {
    pub(super) shaper: harfrust::Font,
    pub(super) units_per_em: f32,
    cap_height: f32,
    file: FontRef<'static>,
    charmap: skrifa::charmap::Charmap<'static>,
    outlines: Vec<OnceLock<Option<Path>>>,
}

impl Face {
    /// `index` picks one face of a collection.
    pub(super) fn load(bytes: &'static [u8], index: u32) -> Option<Self> {
        let file = FontRef::from_index(bytes, index).ok()?;
        let metrics = file.metrics(Size::unscaled(), LocationRef::default());
        let units_per_em = f32::from(metrics.units_per_em);
        Some(Self {
            shaper: harfrust::Font::new(bytes, index)?,
            units_per_em,
            cap_height: metrics.cap_height.map_or(0.73, |height| height / units_per_em),
            charmap: file.charmap(),
            outlines: vec![OnceLock::new(); metrics.glyph_count as usize],
            file,
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.charmap.map(character).is_some()
    }

    /// A font of coloured emoji has them with no outline.
    pub(super) fn draws(&self, character: char) -> bool {
        self.charmap.map(character).is_some_and(|glyph| self.outline(glyph.to_u32()).is_some())
    }

    pub(super) fn outline(&self, glyph: u32) -> Option<&Path> {
        let draw = || {
            let mut pen = Pen(PathBuilder::new());
            let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
            self.file.outline_glyphs().get(GlyphId::new(glyph))?.draw(settings, &mut pen).ok()?;
            pen.0.finish()?.transform(Transform::from_scale(1.0 / self.units_per_em, -1.0 / self.units_per_em))
        };
        self.outlines.get(glyph as usize)?.get_or_init(draw).as_ref()
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Face({} glyphs)", self.outlines.len())
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, handle_x: f32, handle_y: f32, x: f32, y: f32) {
        self.0.quad_to(handle_x, handle_y, x, y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.cubic_to(first_x, first_y, second_x, second_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
