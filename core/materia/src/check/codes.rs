//! The diagnostic codes, which `spec/wgsl/diagnostics.toml` explains.

use std::sync::LazyLock;

use retablo_base::Explanation;
use serde::Deserialize;

pub const NO_CONVENTION: &str = "M001";
pub const GROUP_ZERO: &str = "M002";
pub const PLANO: &str = "M003";
pub const ENTRY_POINT: &str = "M004";
pub const OWN_RESOURCE: &str = "M005";
pub const CLOCK: &str = "M006";
pub const WGSL: &str = "WGSL-001";
pub const IMPORT: &str = "WGSL-002";
pub const HEADER: &str = "WGSL-003";
pub const NOT_DRAWN: &str = "WGSL-004";
pub const NO_DEVICE: &str = "WGSL-005";

#[derive(Deserialize)]
struct CodeFile {
    code: Vec<Code>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
    title: String,
    about: String,
    wrong: Option<String>,
    right: Option<String>,
}

static CODES: LazyLock<Vec<Code>> = LazyLock::new(|| {
    let file: CodeFile = toml::from_str(include_str!("../../../../spec/wgsl/diagnostics.toml")).expect("it is valid");
    file.code
});

pub fn all() -> impl Iterator<Item = &'static str> {
    CODES.iter().map(|code| &*code.code)
}

pub fn explain(name: &str) -> Option<Explanation> {
    let Code { code, title, about, wrong, right } = CODES.iter().find(|one| one.code.eq_ignore_ascii_case(name))?;
    let explanation = Explanation::new(format!("{code}: {title}")).prose(about);
    Some(match wrong.as_ref().zip(right.as_ref()) {
        Some((wrong, right)) => explanation.prose("Wrong:").example(wrong).prose("Right:").example(right),
        None => explanation,
    })
}
