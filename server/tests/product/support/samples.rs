//! One small work in each language, and what can go wrong with it.

pub struct Sample {
    pub name: &'static str,
    /// Canonical, and with no diagnostics.
    pub clean: &'static str,
    /// A word of `clean`, and a slip of the fingers for it.
    pub typo: (&'static str, &'static str),
    /// A piece of `clean`, and the same with untidy spacing.
    pub untidy: (&'static str, &'static str),
    /// A piece of `clean`, and a replacement that changes the picture.
    pub redrawn: (&'static str, &'static str),
}

pub const PROP: Sample = Sample {
    name: "pea.ips",
    clean: "// ñ, ¿e\u{301} 😀\nasset Pea {\n  size 8x8\n  draw {\n    /* 😀 */ oval(4, 4, 3, 2, #3c8c2e)\n  }\n}\n",
    typo: ("oval", "ovla"),
    untidy: ("(4, 4, 3", "( 4,4,   3"),
    redrawn: ("#3c8c2e", "#c0392b"),
};

pub const MOVE: Sample = Sample {
    name: "greeting.motion",
    clean: "# ñ, ¿e\u{301} 😀\nbend left elbow 90 over 0.5 s\nwait 1\n",
    typo: ("elbow", "elbwo"),
    untidy: ("bend left", "BEND   left"),
    redrawn: ("bend left elbow 90", "raise both arms up"),
};

pub const FILM: Sample = Sample {
    name: "faro.mesa",
    clean: "MESA v2 «El faro 😀»\n\n== LA NOCHE ==============\n\n* apertura · contenido\ndi: Un faro, ¿quién lo \
            enciende?\npon: cartulina «EL FARO»\n\n== FIN ===\n> silencio 2\n",
    typo: ("contenido", "contenjdo"),
    untidy: ("pon: cartulina", "pon:   cartulina"),
    redrawn: ("«EL FARO»", "«LA LUZ»"),
};

pub const ALL: [Sample; 3] = [PROP, MOVE, FILM];

/// Traps on line 6, unless it is given some `steps`.
pub const TRAPPING_PROP: &str = "asset Rung {\n  size 4x4\n  input i32 steps = 0\n  output point top\n  draw {\n    y = 4 / steps\n    top = {1, y}\n  }\n}\n";

/// It draws [`PROP`], from the file beside it.
pub const POD: &str =
    "import pea from \"pea.ips\"\nasset Pod {\n  size 8x8\n  draw { pea.draw(seed, at = {0, 0}) }\n}\n";

/// It runs until its fuel is spent.
pub const ENDLESS_PROP: &str =
    "asset A {\n  size 1x1\n  draw {\n    while (true) {\n      pixel(0, 0, #fff)\n    }\n  }\n}\n";

/// One sample. A file that cannot be played is an error too.
pub const WAV: &[u8] =
    b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data\x02\0\0\0\0\0";

impl Sample {
    pub fn with(&self, (piece, replacement): (&str, &str)) -> String {
        assert!(self.clean.contains(piece));
        self.clean.replacen(piece, replacement, 1)
    }
}
