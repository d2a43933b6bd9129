//! The colour of each drum and ink, and the words nearest to a colour. A pliego has no other colours.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use retablo_base::{Db, File, Swatch, TextRange};
use serde::Deserialize;

use crate::spec::vocabulary;
use crate::syntax::{Kind, Line, Part, Placed, Role, outline, parse};

const MOST_OFFERED: usize = 4;

static INKS: LazyLock<BTreeMap<String, [u8; 4]>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Canon {
        escritorio: BTreeMap<String, String>,
        tambores: BTreeMap<String, String>,
        cartel: BTreeMap<String, String>,
    }
    let canon: Canon =
        toml::from_str(include_str!("../../../../spec/mesa/canon.toml")).expect("canon.toml has the palette");
    let azurite = ("azurita".to_owned(), canon.escritorio["azul"].clone());
    let rgba = |hex: &str| (u32::from_str_radix(&hex[1..], 16).expect("#RRGGBB") << 8 | 0xFF).to_be_bytes();
    canon.tambores.into_iter().chain(canon.cartel).chain([azurite]).map(|(name, hex)| (name, rgba(&hex))).collect()
});

pub(super) fn swatches(db: &dyn Db, file: File) -> Vec<Swatch> {
    let inks = outline(db, file).items.iter().flat_map(|placed| inks(db, placed));
    inks.filter_map(|(range, part, _)| Some(Swatch { range, rgba: *INKS.get(&part.key())? })).collect()
}

pub(super) fn spell_color(db: &dyn Db, file: File, range: TextRange, rgba: [u8; 4]) -> Vec<String> {
    let outline = outline(db, file);
    let found = inks(db, &outline.items[outline.index_at(range.start())]).find(|(at, ..)| *at == range);
    let words = found.into_iter().flat_map(|(.., lists)| lists).flat_map(|list| &vocabulary(list).words);
    let mut near: Vec<_> =
        words.filter_map(|word| Some((distance(*INKS.get(&word.key)?, rgba), &word.spelling))).collect();
    near.sort();
    near.dedup();
    near.into_iter().take(MOST_OFFERED).map(|(_, spelling)| spelling.clone()).collect()
}

/// Each colour word of an item, with the vocabularies that its place takes.
fn inks<'db>(
    db: &'db dyn Db,
    placed: &Placed<'db>,
) -> impl Iterator<Item = (TextRange, &'db Part, &'static [&'static str])> + use<'db> {
    let start = placed.start;
    let of_line = move |line: &'db Line| {
        line.parts().filter_map(move |part| Some((part.range + start, part, lists(line, part)?)))
    };
    parse(db, placed.item).lines.iter().flat_map(of_line)
}

fn lists(line: &Line, part: &Part) -> Option<&'static [&'static str]> {
    let takes_a_drum = || line.body.has("florece") || line.body.has("la tinta lo cubre todo");
    Some(match part.role {
        Role::Word("TAMBOR" | "COLOR_CARTEL") if line.kind() == Kind::Cast => &["TAMBOR", "COLOR_CARTEL"],
        Role::Word("TAMBOR") => &["TAMBOR"],
        Role::Word("COLOR_CARTEL") => &["COLOR_CARTEL"],
        Role::Word("TAMBOR_RISO") => &["TAMBOR_RISO"],
        Role::Argument if takes_a_drum() && vocabulary("TAMBOR_RISO").contains(&part.value) => &["TAMBOR_RISO"],
        _ => return None,
    })
}

/// The "redmean" approximation of how different two colours look.
fn distance(a: [u8; 4], b: [u8; 4]) -> u32 {
    let [red, green, blue] = [0, 1, 2].map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2));
    let mean = u32::from(a[0].midpoint(b[0]));
    (512 + mean) * red + 1024 * green + (767 - mean) * blue
}
