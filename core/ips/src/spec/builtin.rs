//! The builtins, with their typed parameters and how each is lowered.

use std::sync::LazyLock;

use retablo_base::Explanation;
use retablo_iprop::{Element, Instr, Scalar};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Place;
use crate::items::Parameter;
use crate::types::Type;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Builtin {
    pub name: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "it heads the reference page, which a test writes"))]
    pub group: String,
    signatures: Vec<String>,
    #[serde(skip)]
    pub overloads: Vec<Overload>,
    effect: Option<Effect>,
    pub says: String,
    #[serde(default)]
    pub place: Place,
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    Paints,
    Random,
    Surface,
}

#[derive(Debug)]
pub struct Overload {
    /// A parameter of no single type has `Type::Unknown`, and so may the result.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub lowering: Lowering,
    /// As hover shows it.
    pub written: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    Instr(Instr),
    /// The argument itself, once it has the parameter's type.
    Same,
    Round,
    Rgb,
    Chance,
    Roll,
    UnitBeta,
    Length,
    Ramp,
    Pick,
    Choose,
    Polygon,
    Paint,
}

#[derive(Deserialize)]
struct Builtins {
    builtin: Vec<Builtin>,
}

static BUILTINS: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let mut all: Builtins =
        toml::from_str(include_str!("../../../../spec/ips/builtins.toml")).expect("builtins.toml is valid");
    for builtin in &mut all.builtin {
        builtin.overloads = builtin
            .signatures
            .iter()
            .map(|signature| Overload::parse(&builtin.name, signature).expect("a signature is valid"))
            .collect();
    }
    all.builtin
});
static BY_NAME: LazyLock<FxHashMap<&str, &Builtin>> =
    LazyLock::new(|| builtins().map(|builtin| (builtin.name.as_str(), builtin)).collect());

pub fn builtins() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter()
}

pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BY_NAME.get(name).copied()
}

/// Whether a call of this name goes to a builtin even if a helper has it. Only a distribution's constructor yields.
pub fn outranks_helper(name: &str) -> bool {
    builtin(name).is_some_and(|builtin| builtin.overloads[0].result != Type::Distribution)
}

/// Whether some builtin's name goes on from this one after a dot.
pub fn is_namespace(path: &str) -> bool {
    builtins().any(|builtin| builtin.name.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')))
}

pub fn starts_builtin(path: &str) -> bool {
    builtin(path).is_some() || is_namespace(path)
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Builtin {
    /// Whether a constant may call it.
    pub fn is_pure(&self) -> bool {
        self.effect.is_none()
    }

    pub fn explanation(&self) -> Explanation {
        let signatures: Vec<&str> = self.overloads.iter().map(|overload| overload.written.as_str()).collect();
        let purity = if self.is_pure() { " A constant may call it." } else { "" };
        let explanation = Explanation::new(signatures.join("\n")).prose(format!("{}{purity}", self.says));
        explanation.prose(self.place.lead_in()).example(&self.example)
    }
}

impl Overload {
    fn parse(name: &str, signature: &str) -> Option<Self> {
        let (head, lowering) = signature.split_once(" = ")?;
        let (list, result) = head.strip_prefix('(')?.split_once(')')?;
        let pieces = list.split(", ").filter(|piece| !piece.is_empty());
        let typed: Vec<String> = pieces
            .map(|piece| if piece.contains([':', '…']) { piece.to_owned() } else { format!("{piece}: f32") })
            .collect();
        let ty =
            |text| if text == "list<vec2>" { Type::List(Element::Scalar(Scalar::Vec2)) } else { Type::named(text) };
        let parameters = typed
            .iter()
            .filter_map(|piece| piece.split_once(": "))
            .map(|(name, text)| Parameter { name: name.to_owned(), ty: ty(text) });
        Some(Self {
            parameters: parameters.collect(),
            result: result.strip_prefix(" -> ").map_or(Type::Void, Type::named),
            lowering: Lowering::named(lowering)?,
            written: format!("{name}({}){result}", typed.join(", ")),
        })
    }
}

impl Lowering {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "@same" => Self::Same,
            "@round" => Self::Round,
            "@rgb" => Self::Rgb,
            "@chance" => Self::Chance,
            "@roll" => Self::Roll,
            "@unit_beta" => Self::UnitBeta,
            "@length" => Self::Length,
            "@ramp" => Self::Ramp,
            "@pick" => Self::Pick,
            "@choose" => Self::Choose,
            "@polygon" => Self::Polygon,
            "@paint" => Self::Paint,
            _ => Self::Instr(Instr::from_mnemonic(name)?),
        })
    }
}
