//! `ipc --describe-language`: schema 4 of the original's export, made from `spec/ips`.

use retablo_iprop::{Element, Instr, Scalar};
use serde_json::{Map, Value, json};

use super::LANGUAGE_VERSION;
use crate::spec::{self, Builtin, Lowering, Overload};
use crate::types::Type;

const SCALARS: [Scalar; 4] = [Scalar::I32, Scalar::F32, Scalar::Color, Scalar::Vec2];

pub fn description() -> Value {
    let mut spec: Value = toml::from_str(include_str!("../../../../spec/ips/rules.toml")).expect("rules.toml is valid");
    let effects = spec["builtin_effects"].take();
    let mut rules = spec["source_rules"].take();
    add_types(&mut rules);
    add_methods(&mut rules);
    let mut reserved: Vec<&str> =
        spec::words().map(|word| word.word.as_str()).filter(|word| spec::is_reserved(word)).collect();
    reserved.sort_unstable();
    rules["reserved_keywords"] = json!(reserved);
    // The schema requires these two, and retablo comes with no C library.
    let absent = json!({ "major": 0, "minor": 0 });
    let mut description = json!({
        "schema_version": 4,
        "product_version": env!("CARGO_PKG_VERSION"),
        "language_version": { "major": LANGUAGE_VERSION.0, "minor": LANGUAGE_VERSION.1 },
        "c_api_version": absent,
        "abi_version": absent,
        "source_rules": rules,
        "effect_rules": spec["effect_rules"],
        "call_rules": spec["call_rules"],
        "builtins": Vec::from_iter(spec::builtins().map(|builtin| describe_builtin(builtin, &effects))),
    });
    complete_effects(&mut description);
    description
}

fn elements() -> impl Iterator<Item = Element> {
    let described = [Element::Sampler, Element::Stepper].into_iter().flat_map(|kind| SCALARS.map(kind));
    SCALARS.map(Element::Scalar).into_iter().chain([Element::Distribution]).chain(described)
}

fn names(types: impl IntoIterator<Item = Type>) -> Value {
    types.into_iter().map(|ty| ty.to_string()).collect()
}

fn constant_types() -> impl Iterator<Item = Type> {
    elements().map(Type::from_stored).chain(elements().map(Type::List))
}

fn storable_types() -> Value {
    names(constant_types().chain([Type::Layer, Type::Mask]))
}

fn add_types(rules: &mut Value) {
    for set in ["storable", "helper_parameters", "helper_value_returns"] {
        rules["types"][set] = storable_types();
    }
    rules["asset_constants"]["types"] = names(constant_types());
    let scalars = names(SCALARS.map(Type::from_stored));
    let constructors =
        [("list", &names(elements().map(Type::from_stored))), ("sampler", &scalars), ("stepper", &scalars)];
    let parameterized = constructors.map(|(name, elements)| {
        json!({ "constructor": name, "element_types": elements, "nested": false, "representation": "immutable_arena_handle" })
    });
    rules["types"]["parameterized"] = json!(parameterized);
}

fn add_methods(rules: &mut Value) {
    let method = |name: &str, receiver: Type, parameter: Option<(&str, Type)>, result: Type, instr: Instr| {
        let traps = if parameter.is_some() || name == "pick" { &["numeric_range"][..] } else { &[] };
        json!({
            "name": name,
            "receiver": receiver.to_string(),
            "parameters": Vec::from_iter(parameter.map(|(name, ty)| json!({ "name": name, "type": ty.to_string() }))),
            "result": result.to_string(),
            "opcode": instr.mnemonic(),
            "constant_evaluable": matches!(receiver, Type::List(_)),
            "effects": {
                "rng": if matches!(receiver, Type::Sampler(_)) { "advance_current" } else { "none" },
                "may_trap": ([traps, &["unassigned_handle"]].concat()),
            },
        })
    };
    let on_list = |name, element, instr| method(name, Type::List(element), None, Type::List(element), instr);
    let distinct = elements().map(|element| on_list("distinct", element, Instr::ListDistinct(element)));
    let sort = SCALARS.map(Element::Scalar).map(|element| on_list("sort", element, Instr::ListSort(element)));
    rules["collections"]["methods"] = distinct.chain(sort).collect();

    let batch = |receiver, scalar, instr| {
        method("pick", receiver, Some(("n", Type::I32)), Type::List(Element::Scalar(scalar)), instr)
    };
    let picks = SCALARS.into_iter().flat_map(|scalar| {
        let sampler = Type::Sampler(scalar);
        let single = method("pick", sampler, None, Type::from_stored(scalar), Instr::SamplerPick(scalar));
        [single, batch(sampler, scalar, Instr::SamplerPickList(scalar))]
    });
    rules["samplers"]["methods"] = picks.collect();
    let steps = SCALARS.map(|scalar| batch(Type::Stepper(scalar), scalar, Instr::StepperPickList(scalar)));
    rules["steppers"]["methods"] = json!(steps);

    let blurs = [(Type::Layer, Instr::LayerBlur), (Type::Mask, Instr::MaskBlur)];
    rules["surfaces"]["methods"] =
        json!(blurs.map(|(ty, instr)| method("blur", ty, Some(("sigma", Type::F32)), ty, instr)));
}

fn describe_builtin(builtin: &Builtin, effects: &Value) -> Value {
    let lists_it = |names: &Value| names.as_array().into_iter().flatten().any(|name| *name == builtin.name);
    let kinds = |table: &str| -> Vec<&String> {
        let entries = effects[table].as_object().into_iter().flatten();
        entries.filter(|(_, names)| lists_it(names)).map(|(kind, _)| kind).collect()
    };
    let effects = json!({
        "rng": kinds("rng").first().map_or("none", |kind| kind.as_str()),
        "writes_canvas": lists_it(&effects["writes_canvas"]),
        "may_trap": kinds("may_trap"),
    });
    let mut described = json!({ "name": builtin.name, "overloads": [] });
    let mut overloads = Vec::new();
    for overload in &builtin.overloads {
        for (parameters, result) in shapes(overload) {
            let mut order: Vec<&str> = parameters.iter().map(|&(name, _)| name).collect();
            order.rotate_left(usize::from(overload.lowering == Lowering::Polygon));
            let mut signature = json!({
                "parameters": Vec::from_iter(parameters.iter().map(|(name, ty)| json!({ "name": name, "type": ty }))),
                "result": result,
                "evaluation_order": order,
                "effects": effects,
                "constant_evaluable": builtin.is_pure(),
            });
            if let Lowering::Instr(instr) = overload.lowering {
                signature["opcode"] = json!(instr.mnemonic());
            }
            match overload.lowering {
                Lowering::Pick | Lowering::Choose => {
                    signature["repeat"] = json!("choices");
                    signature["choice_types"] = storable_types();
                    signature["choice_evaluation"] = json!("eager_once_before_selection_rng");
                }
                Lowering::Polygon => signature["repeat"] = json!("coordinate_pairs"),
                _ => {
                    overloads.push(signature);
                    continue;
                }
            }
            signature["minimum_arguments"] = json!(parameters.len());
            described["variadic"] = signature;
        }
    }
    described["overloads"] = json!(overloads);
    described
}

/// The parameters and the result of each signature that an overload stands for. The export spells
/// out a generic or optional parameter, unless it is a choice.
fn shapes(overload: &Overload) -> Vec<(Vec<(&str, String)>, String)> {
    let shape = |generic: &str, result: &str| {
        let name = |ty: Type, generic: &str| match ty {
            Type::Unknown => generic.to_owned(),
            Type::Void => "void".to_owned(),
            _ => ty.to_string(),
        };
        let parameters =
            overload.parameters.iter().map(|parameter| (parameter.name.as_str(), name(parameter.ty, generic)));
        (parameters.collect::<Vec<_>>(), name(overload.result, result))
    };
    match overload.lowering {
        Lowering::Length => elements().map(|element| shape(&Type::List(element).to_string(), "")).collect(),
        Lowering::Ramp => ["color", "f32"].map(|element| shape(&format!("palette<{element}>"), element)).into(),
        Lowering::Paint => {
            let mut without_blend = shape("i32", "");
            without_blend.0.pop();
            vec![without_blend, shape("i32", "")]
        }
        _ => vec![shape("T", "T")],
    }
}

/// An object with an `rng` is a set of effects, and lists only those that it has.
fn complete_effects(value: &mut Value) {
    match value {
        Value::Object(effects) if effects.contains_key("rng") => {
            let none = [
                ("writes_canvas", json!(false)),
                ("writes_outputs", json!(false)),
                ("summary", json!("intrinsic")),
                ("may_trap", json!([])),
            ];
            for (key, default) in none {
                Map::entry(effects, key).or_insert(default);
            }
        }
        Value::Object(fields) => fields.values_mut().for_each(complete_effects),
        Value::Array(elements) => elements.iter_mut().for_each(complete_effects),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_are_given_only_to_builtins_and_no_pure_one_draws_or_paints() {
        let spec: Value = toml::from_str(include_str!("../../../../spec/ips/rules.toml")).unwrap();
        let effects = &spec["builtin_effects"];
        let lists = ["rng", "may_trap"].into_iter().flat_map(|table| effects[table].as_object().unwrap().values());
        for name in lists.chain([&effects["writes_canvas"]]).flat_map(|list| list.as_array().unwrap()) {
            assert!(spec::builtin(name.as_str().unwrap()).is_some(), "{name}");
        }
        for builtin in description()["builtins"].as_array().unwrap() {
            let name = builtin["name"].as_str().unwrap();
            for signature in builtin["overloads"].as_array().unwrap().iter().chain(builtin.get("variadic")) {
                let effects = &signature["effects"];
                let is_quiet = effects["writes_canvas"] == false
                    && (effects["rng"] == "none" || effects["rng"] == "seeded_computation");
                assert_eq!(signature["constant_evaluable"], is_quiet && !name.starts_with("mask."), "{name}");
            }
        }
    }
}
