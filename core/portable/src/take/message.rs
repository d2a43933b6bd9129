//! What each kind of message holds.

use retablo_base::{Size, limits, say};
use serde::de::IgnoredAny;

use super::array::{self, Measure};
use super::fields::{Fields, Stop};
use super::sound::{self, Sound};
use super::summary::{Summary, glimpse};
use crate::findings::{Findings, TOO_LARGE, decimal};
use crate::wording::size;

const FIRST_VERSION: u32 = 0x8000_0001;
pub const SECOND_VERSION: u32 = 0x8000_0002;
pub const START: u8 = 14;
const KEY_BYTES: u64 = 8;
const LAST_CODING: u8 = 3;

/// retablo's own warnings, for what the standard gives no code.
pub const UNFINISHED: &str = "TAKE-001";
const UNPLAYABLE: &str = "TAKE-002";

const TEXT_BYTES: u64 = limits::SOURCE_BYTES as u64;
const MOST_MATERIALS: u64 = 4096;
/// Room for the largest texture.
const ARRAY_BYTES: u64 = 512 << 20;

#[derive(Clone, Copy)]
pub enum Kind {
    Start,
    /// Of a shape or a brush, with at least this many bytes.
    Upload(u64),
    /// A key of this many bytes, a size and an array.
    Image(u64),
    Frame,
    Note,
    Sound,
    Array,
    End,
    Post,
    Material,
}

/// The tables of §19.2 and §19.3.
pub fn named(opcode: u8, version: u32) -> Option<(&'static str, Kind)> {
    Some(match (opcode, version) {
        (1, _) => ("PATH", Kind::Upload(KEY_BYTES + 24 + 2 * KEY_BYTES)),
        (2, _) => ("POINTS", Kind::Upload(2 * KEY_BYTES)),
        (3, _) => ("MESH", Kind::Upload(KEY_BYTES + 8)),
        (4, _) => ("ROWS", Kind::Upload(2 * KEY_BYTES)),
        (5, _) => ("TEXTURE", Kind::Image(KEY_BYTES)),
        (6, _) => ("GROW", Kind::Upload(2 * KEY_BYTES + 1)),
        (8, _) => ("FRAME", Kind::Frame),
        (9, _) => ("NOTE", Kind::Note),
        (10, _) => ("SOUND", Kind::Sound),
        (11, _) => ("ARRAY", Kind::Array),
        (12, _) => ("END", Kind::End),
        (13, _) => ("ENVIRONMENT", Kind::Image(4)),
        (START, _) => ("START", Kind::Start),
        (15, SECOND_VERSION) => ("POST", Kind::Post),
        (15, FIRST_VERSION) | (16, SECOND_VERSION) => ("MATERIAL", Kind::Material),
        _ => return None,
    })
}

/// Which message is being read.
pub struct Place {
    pub name: &'static str,
    pub offset: u64,
    /// From 0.
    pub number: u64,
}

impl Place {
    pub fn describe(&self, findings: &Findings) -> String {
        let Self { name, offset, .. } = self;
        say!(findings.locale, "el {name} del byte {offset}", "the {name} at byte {offset}")
    }
}

pub struct Message<'a, 'b> {
    pub fields: Fields<'a>,
    pub place: &'b Place,
    pub findings: &'b mut Findings,
}

/// A finding that opens with the message's name and place.
macro_rules! blame {
    ($message:ident . $level:ident ($code:expr), $spanish:literal, $english:literal $(,)?) => {{
        let (it, fault) =
            ($message.place.describe($message.findings), say!($message.findings.locale, $spanish, $english));
        $message.findings.$level($code, format!("{it} {fault}"))
    }};
}

impl Message<'_, '_> {
    pub fn start(&mut self) -> Result<Summary, Stop> {
        let version = self.fields.u32()?;
        if !matches!(version, FIRST_VERSION | SECOND_VERSION) {
            blame!(
                self.error("T002"),
                "tiene la versión {version:#010x}, que no se conoce",
                "has version {version:#010x}, which is unknown"
            );
            return Err(Stop::Refused);
        }
        let (size, rate) = (self.size()?, f64::from_le_bytes(self.fields.array()?));
        let Size { width, height } = size;
        if width == 0 || height == 0 || !rate.is_finite() || rate <= 0.0 {
            let rate = decimal(rate, self.findings.locale);
            blame!(
                self.warning(UNPLAYABLE),
                "da {width} × {height} a {rate} fps, que no se puede proyectar",
                "gives {width} × {height} at {rate} fps, which cannot be played",
            );
        }
        Ok(Summary::new(version, size, rate))
    }

    pub fn read(&mut self, kind: Kind, summary: &mut Summary, allowance: u64) -> Result<(), Stop> {
        match kind {
            Kind::Start => {
                blame!(self.error("T005"), "es el segundo de la toma", "is the take's second");
                return Err(Stop::Refused);
            }
            // The standard does not give their whole layout, nor list this among what a reader rejects.
            Kind::Upload(least) if self.fields.left() < least => {
                blame!(self.warning(UNPLAYABLE), "es demasiado corto para sus campos", "is too short for its fields");
            }
            Kind::Upload(_) => {}
            Kind::Image(key_bytes) => {
                self.fields.skip(key_bytes)?;
                self.size()?;
                self.fields.skip(KEY_BYTES)?;
            }
            Kind::Frame => summary.frames = summary.frames.saturating_add(self.frame()?.into()),
            Kind::Note => {
                let text = self.text()?;
                if let Some(Err(error)) = text.as_deref().map(serde_json::from_str::<IgnoredAny>) {
                    blame!(self.error("T007"), "no es JSON: {error}", "is not JSON: {error}");
                }
                summary.notes.add((summary.frames, glimpse(&text.unwrap_or_default())));
            }
            Kind::Material if summary.materials.count == MOST_MATERIALS => {
                blame!(
                    self.error(TOO_LARGE),
                    "supera el límite de {MOST_MATERIALS} materiales",
                    "is over the limit of {MOST_MATERIALS} materials"
                );
                return Err(Stop::Refused);
            }
            Kind::Material => {
                let (id, source) = (self.fields.u32()?, self.text()?.unwrap_or_default());
                summary.materials.add((id, source.len() as u64, glimpse(&source)));
            }
            Kind::Post => {
                if self.place.number != 1 {
                    blame!(self.error("T006"), "no va justo después de START", "is not right after START");
                }
                summary.post = Some(glimpse(&String::from_utf8_lossy(&self.held()?)));
            }
            Kind::Sound => {
                let bytes = self.fields.length()?;
                summary.sounds.add(Sound::new(&self.fields.bytes(bytes.min(sound::HEAD_BYTES))?, bytes));
            }
            Kind::Array => summary.array_bytes += self.array(allowance, summary.array_bytes)?,
            Kind::End => {
                let failed = self.fields.array()? != [0];
                if failed {
                    blame!(self.warning(UNFINISHED), "dice que el motor falló", "says that the engine failed");
                }
                summary.failed = Some(failed);
            }
        }
        *summary.messages.entry(self.place.name).or_default() += 1;
        Ok(())
    }

    /// How many frames it is shown for.
    fn frame(&mut self) -> Result<u32, Stop> {
        let repeat = self.fields.u32()?;
        self.skip_view()?;
        for _camera in 0..self.fields.u32()? {
            self.fields.skip(KEY_BYTES)?;
            self.size()?;
            self.skip_view()?;
        }
        Ok(repeat)
    }

    /// And the key of its records.
    fn skip_view(&mut self) -> Result<(), Stop> {
        let bytes = self.fields.length()?;
        self.fields.skip(bytes + KEY_BYTES)
    }

    fn size(&mut self) -> Result<Size, Stop> {
        let (width, height) = (self.fields.u32()?, self.fields.u32()?);
        if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            let limit = limits::IMAGE_PIXELS / 1_000_000;
            blame!(
                self.error(TOO_LARGE),
                "pide {width} × {height} píxeles, y el límite es de {limit} megapíxeles",
                "asks for {width} × {height} pixels, and the limit is {limit} megapixels",
            );
        }
        Ok(Size { width, height })
    }

    /// A `bytes` field, whole.
    fn held(&mut self) -> Result<Vec<u8>, Stop> {
        let bytes = self.fields.length()?;
        if bytes > TEXT_BYTES {
            let limit = size(TEXT_BYTES, self.findings.locale);
            blame!(self.error(TOO_LARGE), "supera el límite de {limit}", "is over the limit of {limit}");
            return Err(Stop::Refused);
        }
        self.fields.bytes(bytes)
    }

    /// `None` if it is not UTF-8.
    fn text(&mut self) -> Result<Option<String>, Stop> {
        let text = String::from_utf8(self.held()?).ok();
        if text.is_none() {
            blame!(self.error("T007"), "no es UTF-8 válido", "is not valid UTF-8");
        }
        Ok(text)
    }

    /// What it expands to. All the arrays may take `allowance`, of which `spent` is gone.
    fn array(&mut self, allowance: u64, spent: u64) -> Result<u64, Stop> {
        self.fields.skip(2 * KEY_BYTES)?;
        let [_kind, coding] = self.fields.array()?;
        if coding > LAST_CODING {
            blame!(
                self.warning(UNPLAYABLE),
                "tiene la codificación {coding}, que no se conoce",
                "has coding {coding}, which is unknown"
            );
        }
        let (bytes, cancel, locale) = (self.fields.length()?, self.fields.cancel, self.findings.locale);
        let most = ARRAY_BYTES.min(allowance.saturating_sub(spent));
        match array::measure(self.fields.stream(bytes), most, cancel)? {
            Measure::Bytes(bytes) => return Ok(bytes),
            Measure::Unreadable(bytes) => {
                blame!(
                    self.warning(UNPLAYABLE),
                    "no se puede descomprimir con zstd",
                    "cannot be decompressed with zstd"
                );
                return Ok(bytes);
            }
            Measure::Belies(claimed) => blame!(
                self.error("T003"),
                "no se descomprime en los {claimed} bytes que dice",
                "does not expand to the {claimed} bytes that it claims",
            ),
            Measure::TooLarge => {
                let [one, all] = [ARRAY_BYTES, allowance].map(|bytes| size(bytes, locale));
                blame!(
                    self.error(TOO_LARGE),
                    "se descomprime más allá del límite: {one} un array, y {all} entre todos",
                    "expands past the limit: {one} for an array, and {all} for them all",
                );
            }
            Measure::WideWindow => {
                let limit = size(array::WINDOW_BYTES, locale);
                blame!(
                    self.error(TOO_LARGE),
                    "pide una ventana de zstd de más de {limit}",
                    "asks for a zstd window of over {limit}"
                );
            }
        }
        Err(Stop::Refused)
    }
}
