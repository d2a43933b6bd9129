//! The house's palette (§16.2).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use retablo_canvas::Color;
use serde::Deserialize;

pub static CANON: LazyLock<Canon> = LazyLock::new(|| {
    let file: CanonFile = toml::from_str(include_str!("../../../spec/mesa/canon.toml")).expect("the canon is valid");
    let parse = |hex: &String| Color::parse(hex).expect("the canon's colours are #RRGGBB");
    Canon {
        paper: parse(&file.papel["base"]),
        sunken: parse(&file.papel["hundido"]),
        leaf: parse(&file.papel["hoja"]),
        rule: parse(&file.papel["filete"]),
        kraft: parse(&file.papel["filete_hondo"]),
        night: parse(&file.papel["noche"]),
        ink: parse(&file.tinta["base"]),
        soft_ink: parse(&file.tinta["segunda"]),
        faded_ink: parse(&file.tinta["apagada"]),
        pencil: parse(&file.tinta["lapiz"]),
        red: parse(&file.escritorio["rojo"]),
        blue: parse(&file.escritorio["azul"]),
        yellow: parse(&file.escritorio["amarillo"]),
        gold: parse(&file.escritorio["oro"]),
        named: file.tambores.iter().chain(&file.cartel).map(|(name, hex)| (name.clone(), parse(hex))).collect(),
    }
});

pub struct Canon {
    pub paper: Color,
    pub sunken: Color,
    pub leaf: Color,
    pub rule: Color,
    pub kraft: Color,
    pub night: Color,
    pub ink: Color,
    pub soft_ink: Color,
    pub faded_ink: Color,
    pub pencil: Color,
    pub red: Color,
    pub blue: Color,
    pub yellow: Color,
    pub gold: Color,
    named: BTreeMap<String, Color>,
}

#[derive(Deserialize)]
struct CanonFile {
    papel: BTreeMap<String, String>,
    tinta: BTreeMap<String, String>,
    escritorio: BTreeMap<String, String>,
    tambores: BTreeMap<String, String>,
    cartel: BTreeMap<String, String>,
}

/// A drum or a poster ink. Any other word is plain ink.
pub fn named(word: &str) -> Color {
    CANON.named.get(word).copied().unwrap_or(CANON.ink)
}

/// A drum of the risograph. Its `azurita` is the desk's blue.
pub fn drum(word: &str) -> Color {
    if word == "azurita" { CANON.blue } else { named(word) }
}

/// Dark or light ink, whichever reads on `ground`.
pub fn ink_on(ground: Color) -> Color {
    if ground.contrast(CANON.leaf) >= 3.4 { CANON.leaf } else { CANON.ink }
}

/// `color`, taken towards the ink that suits `ground` only as far as reading needs.
pub fn legible(color: Color, ground: Color) -> Color {
    let ink = ink_on(ground);
    let steps = (0..10).map(|step| color.mix(ink, step as f32 / 10.0));
    steps.into_iter().find(|mixed| mixed.contrast(ground) >= 3.2).unwrap_or(ink)
}
