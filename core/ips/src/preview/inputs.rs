//! A prop's inputs, to and from the text in which people give them.

use retablo_base::{Control, ControlKind, suggest};
use retablo_iprop::assembly::Name;
use retablo_iprop::{Color, Float, Input, Uniform};
use serde_json::{Map, Value};

use super::Prop;
use crate::types::InputType;
use crate::{nearest, syntax};

impl Prop {
    fn inputs(&self) -> impl Iterator<Item = (&Input, InputType)> {
        self.program.module().root.inputs.iter().zip(self.input_types.iter().copied())
    }

    pub(super) fn input_controls(&self) -> Vec<Control> {
        let controls = self.inputs().map(|(input, ty)| {
            let (kind, default) = spelling(ty, input.default);
            Control { name: input.name.clone(), kind, default }
        });
        controls.collect()
    }

    /// Every input, with the last value that is `given` for it or else its default.
    pub(super) fn input_values(&self, given: &[(String, Uniform)]) -> Map<String, Value> {
        let values = self.inputs().map(|(input, ty)| {
            let value = given.iter().rfind(|(name, _)| *name == input.name).map_or(input.default, |&(_, value)| value);
            let value = match spelling(ty, value) {
                (ControlKind::Color, text) => text.into(),
                (_, number) => serde_json::from_str(&number).unwrap_or(Value::Null),
            };
            (input.name.clone(), value)
        });
        values.collect()
    }

    pub(super) fn input(&self, name: &str, text: &str) -> Result<Uniform, String> {
        let (_, ty) = self.inputs().find(|(input, _)| input.name == name).ok_or_else(|| self.no_such_input(name))?;
        parse_input(ty, text.trim()).ok_or_else(|| {
            let form = match ty {
                InputType::I32 if self.file.is_some() => "a whole number from -2147483648 to 4294967295",
                InputType::I32 => "a whole number from -2147483648 to 2147483647",
                InputType::U32 => "a whole number from 0 to 4294967295",
                InputType::F32 => "a finite number, such as 0.5",
                InputType::Color => "a color, such as #9dc or #99ddcc80",
            };
            format!("input `{name}` takes {form}, not `{text}`")
        })
    }

    fn no_such_input(&self, name: &str) -> String {
        let declared: Vec<String> = self.inputs().map(|(input, _)| Name::brief(&input.name).to_string()).collect();
        let names = || declared.iter().map(String::as_str);
        let advice = match suggest::nearest(name, names(), 2).first() {
            Some(near) => format!("did you mean `{}`?", near.word),
            None if declared.is_empty() => "the asset declares none".to_owned(),
            None => format!("choose {}", nearest::one_of(names())),
        };
        format!("there is no input `{name}`; {advice}")
    }
}

fn spelling(ty: InputType, value: Uniform) -> (ControlKind, String) {
    match value {
        Uniform::U32(bits) if ty == InputType::I32 => (ControlKind::Signed, (bits as i32).to_string()),
        Uniform::U32(bits) => (ControlKind::Unsigned, bits.to_string()),
        Uniform::F32(Float(value)) => (ControlKind::Number, value.to_string()),
        Uniform::Color(color) => (ControlKind::Color, color.to_string()),
    }
}

fn parse_input(ty: InputType, text: &str) -> Option<Uniform> {
    let whole = || match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(i64::from),
        None => text.parse().ok(),
    };
    Some(match ty {
        InputType::U32 => Uniform::U32(whole()?.try_into().ok()?),
        // The original's tools spell a negative value as its unsigned bits, so both are taken.
        InputType::I32 => {
            Uniform::U32(whole().filter(|value| (i32::MIN.into()..=u32::MAX.into()).contains(value))? as u32)
        }
        InputType::F32 => Uniform::F32(Float(text.parse().ok().filter(|value: &f32| value.is_finite())?)),
        // A shell reads `#` as a comment, so it may be left out.
        InputType::Color => {
            Uniform::Color(Color(syntax::parse_color(&format!("#{}", text.strip_prefix('#').unwrap_or(text)))?))
        }
    })
}
