//! The parameters of a function that plays alone: what they start as, and what a viewer sets them to.

use retablo_base::ParameterKind;
use rustc_hash::FxHashMap;

use super::spelling;
use super::surroundings::{clauses, first_call, presets};
use crate::body::{Side, Species};
use crate::grammar::{self, Parsed};
use crate::program::{Actor, Amount, Deed, Expr, Function, Kind, Name, Parameter, Program, StmtKind, Value};
use crate::report::{listed, quoted};
use crate::scope::{Context, Scope};
use crate::syntax;

/// A person's step in metres, for showing a default that is worked out from `natural`.
const NATURAL: f64 = 0.59;

pub fn parameters(program: &Program, actor: &Actor, function: &Function) -> Vec<retablo_base::Parameter> {
    let described = |(parameter, value): (&Parameter, Expr)| retablo_base::Parameter {
        name: parameter.name.to_string(),
        kind: match parameter.kind {
            Kind::Side => ParameterKind::Side,
            Kind::Number => ParameterKind::Number,
            Kind::Length => ParameterKind::Length,
            Kind::Word => ParameterKind::Word,
        },
        default: value.to_string(),
    };
    function.parameters.iter().zip(starting_values(program, actor, function)).map(described).collect()
}

/// The arguments of the call. A parameter that is not set keeps its default, which may follow from the others.
pub fn given(
    program: &Program,
    actor: &Actor,
    function: &Function,
    inputs: &[(String, String)],
) -> Result<Vec<Option<Expr>>, String> {
    let starting = function.parameters.iter().zip(starting_values(program, actor, function));
    let mut arguments: Vec<_> =
        starting.map(|(parameter, value)| parameter.default.is_none().then_some(value)).collect();
    for (name, text) in inputs {
        let Some(slot) = function.parameters.iter().position(|parameter| *parameter.name == spelling(name)) else {
            let names = listed(function.parameters.iter().map(|parameter| quoted(&parameter.name)), "and");
            let names = if names.is_empty() { "none" } else { &names };
            return Err(format!("{} has no parameter {}: it has {names}", quoted(&function.name), quoted(name)));
        };
        arguments[slot] = Some(read(&function.parameters[slot], text)?);
    }
    Ok(arguments)
}

fn read(parameter: &Parameter, text: &str) -> Result<Expr, String> {
    let tokens = syntax::tokens(&format!("value = {text}"), 0.into());
    match grammar::read(&tokens, &Scope::new(Context::solo(Species::Person))).result {
        Ok(Parsed::Assign(_, value, kind)) if kind == parameter.kind && is_constant(&value) => Ok(value),
        _ => {
            let takes = match parameter.kind {
                Kind::Side => "`left` or `right`",
                Kind::Number => "a number such as `2.5`, or `forever`",
                Kind::Length => "a length in cm, mm, m, in or ft, such as `20 cm`, or `natural`",
                Kind::Word => "one word, such as `ball` or `up`",
            };
            Err(format!("{} takes {takes}, not {}", quoted(&parameter.name), quoted(text)))
        }
    }
}

fn is_constant(value: &Expr) -> bool {
    value.evaluate(NATURAL, &|_| None).is_ok()
}

/// One constant for each parameter: its default, else what the file first calls it with, else a guess.
fn starting_values(program: &Program, actor: &Actor, function: &Function) -> Vec<Expr> {
    if function.parameters.is_empty() {
        return Vec::new();
    }
    let mut known: FxHashMap<Name, Expr> = FxHashMap::default();
    for preset in presets(program, actor, &function.name) {
        if let StmtKind::Assign { name, value } = preset.kind {
            let value = constant(&value, &known);
            known.extend(value.map(|value| (name, value)));
        }
    }
    let call = first_call(program, actor, &function.name).map(|call| call.arguments.as_slice()).unwrap_or_default();
    let called: Vec<_> = call.iter().map(|argument| constant(argument.as_ref()?, &known)).collect();
    let start = |(slot, parameter): (usize, &Parameter)| {
        let default = parameter.default.as_ref().and_then(|default| constant(default, &known));
        let value = default.or_else(|| called.get(slot)?.clone()).unwrap_or_else(|| guess(function, parameter));
        known.insert(parameter.name.clone(), value.clone());
        value
    };
    function.parameters.iter().enumerate().map(start).collect()
}

/// The same value with no variable and no sum in it. A plain one keeps its author's unit.
fn constant(value: &Expr, known: &FxHashMap<Name, Expr>) -> Option<Expr> {
    match value {
        Expr::Variable(name) => return known.get(name).cloned(),
        Expr::Natural => return Some(Expr::Natural),
        Expr::WithUnit(number, unit) => return Some(Expr::WithUnit(Box::new(constant(number, known)?), *unit)),
        _ => {}
    }
    let variable = |name: &str| known.get(name)?.evaluate(NATURAL, &|_| None).ok();
    let number = |number: f64| Expr::Constant(Value::Number((number * 1e9).round() / 1e9));
    Some(match value.evaluate(NATURAL, &variable).ok()? {
        Value::Number(amount) => number(amount),
        Value::Length(metres) => Expr::WithUnit(Box::new(number(metres * 100.0)), crate::body::Unit::Centimetres),
        other => Expr::Constant(other),
    })
}

/// An angle that shows, or a count or a time that is soon over.
fn guess(function: &Function, parameter: &Parameter) -> Expr {
    let itself = Expr::Variable(parameter.name.clone());
    let mut amounts = clauses(&function.body).filter_map(|clause| match &clause.deed {
        Deed::Joint(joint) => joint.amount.as_ref(),
        _ => None,
    });
    let is_angle = amounts.any(|(Amount::To(amount) | Amount::By(amount))| *amount == itself);
    Expr::Constant(match parameter.kind {
        Kind::Side => Value::Side(Side::Left),
        Kind::Number => Value::Number(if is_angle { 30.0 } else { 2.0 }),
        Kind::Length => Value::Length(0.2),
        Kind::Word => Value::Word("up".into()),
    })
}
