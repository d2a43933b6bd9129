//! The canon's randomness (§16.3), bit for bit.

/// `semilla`: 32-bit FNV-1a over the UTF-8 bytes.
pub fn seed(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The seed of an identity in one take (§7.4). The take is hashed as its decimal digits.
pub fn seed_in_take(identity_seed: u32, take: u32) -> u32 {
    identity_seed ^ seed(&take.to_string())
}

/// `hash32`: one value in [0, 1) for an integer.
pub fn hash32(n: u32) -> f32 {
    let mut x = n.wrapping_mul(0x9E37_79B9) ^ 0x85EB_CA6B;
    x ^= x >> 13;
    x = x.wrapping_mul(0xC2B2_AE35);
    x ^= x >> 16;
    (x & 0xFF_FFFF) as f32 / 16_777_216.0
}

/// `serie`: Mulberry32.
#[derive(Clone, Debug)]
pub struct Series(u32);

impl Series {
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The next value before its division.
    pub fn next_bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x6D2B_79F5);
        let mut t = self.0;
        t = (t ^ (t >> 15)).wrapping_mul(t | 1);
        t ^= t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61));
        t ^ (t >> 14)
    }

    /// The next value, in [0, 1).
    pub fn next_unit(&mut self) -> f64 {
        f64::from(self.next_bits()) / 4_294_967_296.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values come from the formulas of §16.3 in unbounded integers.
    #[test]
    fn the_three_functions_follow_the_canon() {
        let bits = |n| (hash32(n) * 16_777_216.0) as u32;
        // A text, its seed, the first and eighth values of its series, and the hash of its seed.
        let vectors = [
            ("", 0x811C_9DC5, 0x9C7A_8434, 0x318F_C574, 0x0030_B6D5),
            ("a", 0xE40C_292C, 0x9F26_CAF6, 0xB0BC_1E9C, 0x00E1_D908),
            ("foobar", 0xBF9C_F968, 0xF0E6_4FD3, 0xFCD1_EC1E, 0x006B_0A4D),
            ("ilustración", 0x153C_5B1B, 0xDE6E_2FEF, 0x6765_D7FE, 0x0072_0F38),
            ("año", 0x415F_A051, 0xB2D4_B1DF, 0x6574_C71E, 0x0016_BC77),
            ("映画", 0x0B6C_A5B3, 0x649F_6397, 0xA616_2E27, 0x00BD_B5D1),
            ("𝄞", 0x3B79_D038, 0x8B09_B413, 0x78CA_4C7C, 0x0049_CEA3),
        ];
        for (text, expected_seed, first, eighth, hash) in vectors {
            let mut series = Series::new(seed(text));
            let values = [(); 8].map(|()| series.next_bits());
            assert_eq!((seed(text), values[0], values[7], bits(seed(text))), (expected_seed, first, eighth, hash));
            assert_eq!(Series::new(seed(text)).next_unit() * 4_294_967_296.0, f64::from(first));
        }
        assert_eq!([0, 1, u32::MAX].map(bits), [0x004E_28B7, 0x001B_CB78, 0x0051_897F]);
    }

    #[test]
    fn a_take_varies_every_seed_alike() {
        assert_eq!(seed_in_take(seed("año"), 3), 0x7753_0A13);
    }
}
