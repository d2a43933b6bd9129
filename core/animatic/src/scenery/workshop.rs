//! The fields of `#TALLER`, which the script holds as text: `grano: 0.4 · fibra: larga`.

use retablo_mesa::ir::Look;

pub fn field<'a>(look: &'a Look, family: &str, key: &str) -> Option<&'a str> {
    let mut fields = look.workshop.get(family)?.split(" · ").filter_map(|field| field.split_once(": "));
    fields.find_map(|(name, value)| (name == key).then_some(value))
}

pub fn number(look: &Look, family: &str, key: &str) -> Option<f32> {
    field(look, family, key)?.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}
