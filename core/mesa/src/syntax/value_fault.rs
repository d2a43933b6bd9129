//! The faults of what an author writes freely: a number, a time, a name or a drawing's arguments.

use retablo_base::{Diagnostic, Fix, range};

use super::fault::Teacher;
use super::shape::Shape;
use super::suggest::{change, shown};
use super::token::unquote;
use super::wording::{describe, help, purpose};
use super::{Kind, Role};
use crate::text::say;

impl Teacher<'_> {
    pub(super) fn wrong_value(&self, role: Role, shape: Shape) -> Diagnostic {
        let (locale, written) = (self.locale, self.written());
        let (found, wanted) = (shown(written), describe(role, shape, locale));
        let figure: String = written.chars().take_while(|c| c.is_ascii_digit() || ",.:".contains(*c)).collect();
        let mended = match shape {
            Shape::Number | Shape::Time => Some(figure.replace(',', ".")).filter(|figure| {
                let parses = |piece: &str| piece.parse::<f64>().is_ok() && !piece.ends_with('.');
                figure != written && figure.splitn(if shape == Shape::Time { 2 } else { 1 }, ':').all(parses)
            }),
            _ => Some(unquote(written).trim().to_owned()).filter(|bare| bare != written && !bare.is_empty()),
        };
        let (message, why) = match (&mended, shape) {
            (_, Shape::Number | Shape::Time) | (None, _) => (
                say!(locale, "{found} no es {wanted}", "{found} is not {wanted}"),
                mended.is_some().then(|| {
                    say!(
                        locale,
                        "Los números van sin unidad y con punto decimal.",
                        "Numbers take a decimal point and no unit."
                    )
                }),
            ),
            _ => (
                say!(locale, "{found} va sin comillas", "{found} takes no quotes"),
                Some(say!(
                    locale,
                    "Las comillas son para lo que sale en pantalla; esto es un nombre.",
                    "Quotes are for what goes on screen, and this is a name."
                )),
            ),
        };
        let fix = mended.map(|text| change(self.range(), &text, locale));
        let code = if self.kind == Kind::Drawing { "E052" } else { "E090" };
        Diagnostic::error(code, self.range(), message)
            .with_help(help(self.kind, locale, [why.or_else(|| purpose(self.kind, locale))]))
            .with_fixes(fix)
    }

    /// `python: radio(3, alto=2)`
    pub(super) fn call(&self) -> Diagnostic {
        let locale = self.locale;
        let message = say!(locale, "un dibujo se llama sin paréntesis", "a drawing is called without brackets");
        let why = say!(
            locale,
            "Sus argumentos van tras el nombre, separados por espacios.",
            "Its arguments follow its name, with spaces between them."
        );
        let spaced = self.written().replace(['(', ')', ','], " ");
        let arguments: String = spaced.split_whitespace().map(|argument| format!(" {argument}")).collect();
        let whole = range(self.previous_end(), self.range().end().into());
        let fix = Fix::replace(say!(locale, "Quitar los paréntesis", "Remove the brackets"), whole, arguments);
        let is_call =
            self.written().starts_with('(') && self.fault.after.is_some_and(|after| after.role() == Role::Name);
        Diagnostic::error("E052", self.range(), message)
            .with_help(help(self.kind, locale, [Some(why)]))
            .with_fixes(is_call.then_some(fix))
    }
}
