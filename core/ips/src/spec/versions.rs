//! What earlier and later versions of the language write.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Versions {
    pub reserved: Vec<String>,
    /// A removed declaration, and the name of the value that it gave.
    pub selectors: [[String; 2]; 2],
    pub point_overloads: Vec<String>,
    pub later: Vec<Later>,
}

/// `spec/ips/versions.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Later {
    pub version: String,
    pub what: Option<String>,
    #[serde(default)]
    pub calls: Vec<String>,
    pub written: Vec<String>,
    #[serde(default)]
    pub also: Vec<String>,
    pub instead: Option<String>,
    #[serde(default)]
    pub whole: bool,
    pub help: Option<String>,
}

pub fn versions() -> &'static Versions {
    static VERSIONS: LazyLock<Versions> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../spec/ips/versions.toml")).expect("versions.toml is valid")
    });
    &VERSIONS
}

/// The message for anything that came after the version that is read.
pub fn too_new(what: &str, version: &str) -> String {
    format!("{what} is from Infinite Props {version}, and retablo reads 0.7.1")
}
