//! Colours in sRGB, with straight alpha.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const TRANSPARENT: Self = Self { red: 0, green: 0, blue: 0, alpha: 0 };

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self { red: (rgb >> 16) as u8, green: (rgb >> 8) as u8, blue: rgb as u8, alpha: 255 }
    }

    /// Reads `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        u32::from_str_radix(digits, 16).ok().map(Self::hex)
    }

    /// This colour with an opacity from 0 to 1.
    pub fn with_alpha(self, alpha: f32) -> Self {
        Self { alpha: (alpha * 255.0).round() as u8, ..self }
    }

    /// This colour at 0 and `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| (f32::from(from) * (1.0 - amount) + f32::from(to) * amount).round() as u8;
        Self {
            red: mix(self.red, other.red),
            green: mix(self.green, other.green),
            blue: mix(self.blue, other.blue),
            alpha: mix(self.alpha, other.alpha),
        }
    }

    /// As it looks under a light of that colour.
    pub fn times(self, light: Self) -> Self {
        let times = |channel: u8, light: u8| ((u16::from(channel) * u16::from(light) + 127) / 255) as u8;
        let (red, green) = (times(self.red, light.red), times(self.green, light.green));
        Self { red, green, blue: times(self.blue, light.blue), ..self }
    }

    pub fn lighter(self, amount: f32) -> Self {
        self.mix(Self { alpha: self.alpha, ..Self::WHITE }, amount)
    }

    pub fn darker(self, amount: f32) -> Self {
        self.mix(Self { alpha: self.alpha, ..Self::BLACK }, amount)
    }

    /// Relative luminance, from 0 to 1.
    pub fn luminance(self) -> f32 {
        let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
        0.2126 * linear(self.red) + 0.7152 * linear(self.green) + 0.0722 * linear(self.blue)
    }

    /// The contrast ratio, from 1 to 21. Large text needs about 3.
    pub fn contrast(self, other: Self) -> f32 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let scaled = |channel: u8| ((u16::from(channel) * u16::from(self.alpha) + 127) / 255) as u8;
        [scaled(self.red), scaled(self.green), scaled(self.blue), self.alpha]
    }

    pub(crate) fn to_skia(self) -> tiny_skia::Color {
        tiny_skia::Color::from_rgba8(self.red, self.green, self.blue, self.alpha)
    }
}
