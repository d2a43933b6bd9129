//! `spec/mesa/pieces.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::spec::Bilingual;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub words: Words,
    pub keys: BTreeMap<String, Key>,
    pub codes: BTreeMap<String, Bilingual>,
    pub unchecked: BTreeMap<String, Bilingual>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub levels: Vec<String>,
    pub facings: Vec<String>,
    pub registers: Vec<String>,
    pub essentials: Vec<String>,
    pub views: Vec<String>,
    pub mouths: Vec<String>,
    pub cycles: Vec<(String, usize)>,
    pub extras: Vec<String>,
    pub character_extras: Vec<String>,
    pub legacy_inks: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub about: Bilingual,
    pub example: String,
}

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../spec/mesa/pieces.toml"))
        .expect("the files of spec/mesa are well formed")
});

/// The names of the canon's colours (§16.2), and of their groups.
pub static INKS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let canon: toml::Table = toml::from_str(include_str!("../../../../../spec/mesa/canon.toml"))
        .expect("the files of spec/mesa are well formed");
    let groups = canon.iter().filter_map(|(name, group)| Some((name, group.as_table()?)));
    let colours = groups.filter(|(_, group)| group.values().all(toml::Value::is_str));
    let names = colours.flat_map(|(name, group)| group.keys().chain(group.contains_key("base").then_some(name)));
    names.map(String::as_str).chain(crate::spec::vocabulary("TAMBOR_RISO").spellings()).map(str::to_owned).collect()
});

pub fn strs(words: &[String]) -> impl Iterator<Item = &str> + Clone {
    words.iter().map(String::as_str)
}
