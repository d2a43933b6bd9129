//! A small assembler, and ways to run what it makes.

use std::sync::atomic::AtomicBool;

use proptest::test_runner::{Config, RngSeed};
use retablo_iprop::*;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Words are mnemonics or literals: `3`, `3.0`, `NaN`, `#rrggbbaa`, `1,2` for a vector. An operand follows a colon.
pub fn code(text: &str) -> Vec<Instr> {
    text.split_whitespace().flat_map(word).collect()
}

fn word(word: &str) -> Vec<Instr> {
    let float = |text: &str| text.parse().ok().map(|value| Instr::ConstF32(Float(value)));
    if let Some((x, y)) = word.split_once(',') {
        return vec![float(x).unwrap(), float(y).unwrap(), Instr::Vec2Make];
    }
    let color = |hex| Instr::ConstColor(Color(u32::from_str_radix(hex, 16).unwrap().to_be_bytes()));
    let literal = word.parse().ok().map(Instr::ConstI32).or_else(|| float(word)).or(word.strip_prefix('#').map(color));
    vec![literal.unwrap_or_else(|| instruction(word))]
}

fn instruction(word: &str) -> Instr {
    use Instr::*;
    let mut fields = word.split(':');
    let mut instr = Instr::from_mnemonic(fields.next().unwrap()).unwrap_or_else(|| panic!("unknown: {word}"));
    let (Some(first), second) = (fields.next(), fields.next().unwrap_or("0")) else { return instr };
    let blend = |text: &str| [Blend::Inherit, Blend::Legacy, Blend::SourceOver][text.parse::<usize>().unwrap()];
    let scalar = |text: &str| match text {
        "i32" => Scalar::I32,
        "f32" => Scalar::F32,
        "color" => Scalar::Color,
        _ => Scalar::Vec2,
    };
    match &mut instr {
        Br(n) | BrIf(n) | Call(n) | Poly(n) | LocalGet(n) | LocalSet(n) | LocalTee(n) | OutPoint(n) | OutRect(n)
        | OutCircle(n) | OutListPoint(n) | PartGetPoint(n) | PartGetRect(n) | OutMask(n) | OutLayer(n)
        | PartGetMask(n) | PartGetLayer(n) | ConstList(n) | ConstSampler(n) | ConstStepper(n)
        | ConstDistribution(n) => *n = first.parse().unwrap(),
        ListBegin(t) | ListAppend(t) | ListEnd(t) | ListGet(t) | ListLen(t) | ListDistinct(t) | ListSort(t) => {
            *t = if first == "distribution" { Element::Distribution } else { Element::Scalar(scalar(first)) };
        }
        SamplerValue(t) | SamplerRange(t) | SamplerWith(t) | SamplerPick(t) | SamplerPickList(t) | StepperValue(t)
        | StepperRange(t) | StepperWith(t) | StepperPickList(t) => *t = scalar(first),
        DistributionBegin(family) => *family = Family::Density,
        DistributionAppend(key, value) => (*key, *value) = (first == "f32", second == "f32"),
        SurfacePaint(mode) | SurfacePaintMask(mode) => *mode = blend(first),
        LayerBegin(local, mode) => (*local, *mode) = (first.parse().unwrap(), blend(second)),
        PartDraw(part, turn) => {
            (*part, *turn) = (first.parse().unwrap(), Transform::ALL[second.parse::<usize>().unwrap()])
        }
        _ => panic!("takes no operand: {word}"),
    }
    instr
}

/// The locals of every function made here. Numbers 2 and 3 are layers, 4 is a mask, 5 a list.
const LOCALS: [Type; 6] =
    [Type::I32, Type::F32, Type::Layer, Type::Layer, Type::Mask, Type::List(Element::Scalar(Scalar::F32))];

pub fn function(text: &str) -> Function {
    Function { name: Some("draw".into()), locals: LOCALS.to_vec(), code: code(text), ..Function::default() }
}

pub fn output(name: &str, kind: OutputKind, is_list: bool) -> Output {
    Output { name: name.into(), kind, is_list }
}

fn asset(width: u32, height: u32, outputs: Vec<Output>) -> Asset {
    Asset { width, height, origin: Vec2::default(), inputs: Vec::new(), outputs }
}

/// Its output 0 is a list of points.
pub fn module(width: u32, height: u32, text: &str) -> Module {
    Module {
        root: asset(width, height, vec![output("points", OutputKind::Point, true)]),
        functions: vec![function(text)],
        fuel: limits::DEFAULT_FUEL,
        ..Module::default()
    }
}

/// Adds a part with two outputs, a point and then a rect.
pub fn add_part(module: &mut Module, parent: Option<u16>, width: u32, height: u32, text: &str) {
    let index = module.parts.len() as u16;
    module.parts.push(Part {
        asset: asset(
            width,
            height,
            vec![output("at", OutputKind::Point, false), output("box", OutputKind::Rect, false)],
        ),
        function: module.functions.len() as u16,
        instance: Some(Instance { name: format!("part{index}"), parent }),
    });
    module.functions.push(Function { owner: Some(index), ..function(text) });
}

pub fn attempt(module: Module, invocation: &Invocation) -> Result<Rendering, RunError> {
    run(&validate(module).unwrap(), invocation, &AtomicBool::new(false))
}

pub fn render(module: Module) -> Rendering {
    attempt(module, &Invocation::default()).unwrap()
}

pub fn draw(width: u32, height: u32, text: &str) -> Rendering {
    render(module(width, height, text))
}

pub fn draw_scaled(module: Module, width: u32, height: u32) -> Rendering {
    attempt(module, &Invocation { size: Some((width, height)), ..Invocation::default() }).unwrap()
}

pub fn trap(module: Module) -> Trap {
    match attempt(module, &Invocation::default()) {
        Err(RunError::Trap(trap)) => trap,
        other => panic!("no trap: {:?}", other.map(|rendering| rendering.fuel_used)),
    }
}

pub fn fault(text: &str) -> Fault {
    trap(module(4, 4, text)).fault
}

pub fn points(rendering: &Rendering) -> Vec<[f32; 2]> {
    rendering.outputs[0].shapes.iter().map(|shape| shape.components().try_into().unwrap()).collect()
}

pub fn pixels(rendering: &Rendering) -> Vec<u32> {
    rendering.image.rgba.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel)).collect()
}

/// Rows of `#` for opaque, `+` for translucent and `.` for clear, joined by spaces.
pub fn picture(rendering: &Rendering) -> String {
    let symbol = |pixel: &u32| match pixel & 255 {
        0 => '.',
        255 => '#',
        _ => '+',
    };
    let pixels = pixels(rendering);
    let rows = pixels.chunks(rendering.image.width as usize).map(|row| row.iter().map(symbol).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}

/// Folds straight code into the one value that it leaves.
pub fn evaluate(text: &str) -> Result<Value, Fault> {
    let mut stack = Vec::new();
    for instr in code(text) {
        let value = match instr {
            Instr::ConstI32(value) => Value::I32(value),
            Instr::ConstF32(value) => Value::F32(value),
            Instr::ConstColor(value) => Value::Color(value),
            _ => {
                let operands = stack.split_off(instr.signature().map_or(0, |(pops, _)| stack.len() - pops.len()));
                fold(instr, &operands).unwrap_or_else(|| panic!("does not fold: {text}"))?
            }
        };
        stack.push(value);
    }
    Ok(stack.remove(0))
}

/// A `weighted` or `density` table of floats, built on the stack.
pub fn table(family: Family, points: &[(f32, f32)]) -> String {
    let begin = if family == Family::Density { "distribution.begin:density" } else { "distribution.begin" };
    let appends: String =
        points.iter().map(|(key, value)| format!("{key:?} {value:?} distribution.append:f32:f32 ")).collect();
    format!("{} {begin} {appends} distribution.end", points.len())
}
