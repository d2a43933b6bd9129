//! Files of any length in each language, made of numbered copies of one ordinary item.

#[derive(Clone, Copy)]
pub struct Language {
    /// Its language id.
    pub name: &'static str,
    pub extension: &'static str,
    /// Each `000` in it becomes its number.
    item: &'static str,
    /// A line that uses the item, where the language has such a thing.
    call: &'static str,
    whole: fn(items: &str, calls: &str) -> String,
    /// A word of the item that a further letter turns into a mistake.
    word: &'static str,
}

pub const OURS: [Language; 3] = [
    Language {
        name: "ips",
        extension: "ips",
        item: include_str!("../../programs/item.ips"),
        call: "    window_000(000 % 56, #8f5a3a)\n",
        whole: |items, calls| {
            format!("asset Street {{\n  size 64x64\n  const color ink = #1a1325\n\n{items}  draw {{\n{calls}  }}\n}}\n")
        },
        word: "1 + shift",
    },
    Language {
        name: "motion",
        extension: "motion",
        item: include_str!("../../programs/item.motion"),
        call: "greet_000\n",
        whole: |items, calls| format!("on rose\n\n{items}{calls}"),
        word: "turn head",
    },
    Language {
        name: "mesa",
        extension: "mesa",
        item: include_str!("../../programs/scene.mesa"),
        call: "",
        whole: |items, _| format!("MESA v2 «Larga»\n\n{items}== FIN ===\n> silencio 2\n"),
        word: "pon: cartulina",
    },
];

pub const PYTHON: Language = Language {
    name: "python",
    extension: "py",
    item: include_str!("../../programs/item.py"),
    call: "",
    whole: |items, _| items.to_owned(),
    word: "1 + shift",
};

/// As LSP counts it.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

impl Position {
    pub fn after(words: &str, text: &str, from_line: usize) -> Option<Self> {
        text.lines().enumerate().skip(from_line).find_map(|(line, text)| {
            Some(Self { line, character: text[..text.find(words)? + words.len()].encode_utf16().count() })
        })
    }
}

impl Language {
    pub fn text(&self, lines: usize) -> String {
        self.text_from(1, lines)
    }

    pub fn text_from(&self, first_number: usize, lines: usize) -> String {
        let count = lines.div_ceil(self.item.lines().count() + self.call.lines().count());
        let numbered = |piece: &str| -> String {
            (first_number..).take(count).map(|number| piece.replace("000", &number.to_string())).collect()
        };
        (self.whole)(&numbered(self.item), &numbered(self.call))
    }

    /// The end of the first such word in the second half of the text.
    pub fn middle_word(&self, text: &str) -> Position {
        Position::after(self.word, text, text.lines().count() / 2).expect("every item has the word")
    }
}
