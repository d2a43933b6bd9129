//! The canon's colours, by the names that a chain may give them.

use std::sync::LazyLock;

/// In the order in which a bare name is sought, so that a drum wins.
const GROUPS: [&str; 5] = ["tambores", "cartel", "escritorio", "tinta", "papel"];
const ALIASES: [(&str, &str); 2] = [("azurita", "escritorio_azul"), ("papel", "papel_base")];

static COLORS: LazyLock<Vec<(String, u32)>> = LazyLock::new(|| {
    let canon: toml::Table = include_str!("../../../spec/mesa/canon.toml").parse().expect("the canon is valid");
    let mut colors = Vec::new();
    for group in GROUPS {
        for (name, value) in canon[group].as_table().into_iter().flatten() {
            colors.extend(value.as_str().and_then(hex).map(|rgb| (format!("{group}_{name}"), rgb)));
        }
    }
    colors
});

/// `#RRGGBB`, a bare name such as `rosa`, or a whole one such as `papel_hundido`.
pub fn color(name: &str) -> Option<u32> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, whole)| whole);
    let is_it = |whole: &str| whole == name || whole.split_once('_').is_some_and(|(_, bare)| bare == name);
    hex(name).or_else(|| COLORS.iter().find(|(whole, _)| is_it(whole)).map(|&(_, rgb)| rgb))
}

pub fn drums() -> impl Iterator<Item = &'static str> + Clone {
    COLORS.iter().filter_map(|(whole, _)| whole.strip_prefix("tambores_"))
}

fn hex(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    u32::from_str_radix(digits, 16).ok()
}
