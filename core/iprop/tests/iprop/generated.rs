//! Random modules that are valid by construction, and between them use every instruction and type.

use std::sync::Arc;

use retablo_iprop::Instr::*;
use retablo_iprop::*;

use crate::support::output;
use crate::wire::plain_opcodes;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let x = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((x ^ (x >> 31)) % count as u64) as usize
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }
}

const SCALARS: [Scalar; 4] = [Scalar::I32, Scalar::F32, Scalar::Color, Scalar::Vec2];
const BLENDS: [Blend; 3] = [Blend::Inherit, Blend::Legacy, Blend::SourceOver];
const KINDS: [OutputKind; 3] = [OutputKind::Point, OutputKind::Rect, OutputKind::Circle];
const AWKWARD: [f32; 14] = [
    -0.0,
    -1.0,
    1e-45,
    1e-20,
    64.0,
    257.0,
    16_384.0,
    2e9,
    -2.2e9,
    1e20,
    f32::MAX,
    f32::INFINITY,
    -f32::INFINITY,
    f32::NAN,
];

/// The root, its part, and that part's part. Each has a `draw` and a helper, six outputs, a layer and a mask.
const ASSETS: u16 = 3;

/// An instruction without an operand, what it pops and what it pushes.
type Operator = (Instr, Vec<Type>, Option<Type>);

pub struct Generator {
    dice: Dice,
    operators: Vec<Operator>,
    elements: Vec<Element>,
    types: Vec<Type>,
    /// The chance, in percent, of a choice that is likely to trap.
    daring: usize,
    pools: PoolBuilder,
    asset: u16,
    /// The signature of the asset's helper.
    helper: Function,
    function: Function,
    assigned: Vec<Type>,
    labels: usize,
}

impl Generator {
    pub fn new() -> Generator {
        let ty = |letter| {
            let types = [Type::I32, Type::F32, Type::Color, Type::Vec2, Type::Distribution, Type::Layer, Type::Mask];
            types["ifcvdlm".find(letter).unwrap()]
        };
        let operators = plain_opcodes().into_iter().filter(|opcode| opcode.mnemonic != "stream.pop").map(|opcode| {
            let instr = Instr::from_mnemonic(opcode.mnemonic).unwrap();
            (instr, opcode.pops.chars().map(ty).collect(), opcode.pushes.chars().next().map(ty))
        });
        let holders = [Element::Scalar, Element::Sampler, Element::Stepper];
        let elements: Vec<_> =
            holders.into_iter().flat_map(|holder| SCALARS.map(holder)).chain([Element::Distribution]).collect();
        let types = elements.iter().flat_map(|&element| [element.into(), Type::List(element)]);
        Generator {
            dice: Dice(0),
            operators: operators.collect(),
            types: types.chain([Type::Layer, Type::Mask]).collect(),
            elements,
            daring: 0,
            pools: PoolBuilder::default(),
            asset: 0,
            helper: Function::default(),
            function: Function::default(),
            assigned: Vec::new(),
            labels: 0,
        }
    }

    pub fn module(&mut self, seed: u64) -> Module {
        self.dice = Dice(seed);
        self.daring = self.dice.one_of(&[0, 0, 1, 10]);
        let mut module = Module { fuel: 60_000, ..Module::default() };
        for index in 0..ASSETS {
            let owner = index.checked_sub(1);
            let asset = self.declarations();
            match owner {
                None => module.root = asset,
                Some(part) => {
                    let instance = Some(Instance { name: format!("part{part}"), parent: part.checked_sub(1) });
                    module.parts.push(Part { asset, function: 2 * index, instance });
                }
            }
            let export = |kind| Export { name: format!("{kind:?}"), kind, owner };
            module.exports.extend([Resource::Layer, Resource::Mask].map(export));
            self.asset = index;
            let (params, results) = (self.some_types(), self.some_types());
            self.helper = Function { owner, params, results, ..Function::default() };
            let draw = Function { name: Some("draw".into()), owner, params: vec![Type::I32], ..Function::default() };
            module.functions.extend([self.body(draw), self.body(self.helper.clone())]);
        }
        Module { pools: std::mem::take(&mut self.pools).finish(), ..module }
    }

    fn declarations(&mut self) -> Asset {
        let outputs = (0..6).map(|slot| output(&format!("output{slot}"), KINDS[slot % 3], slot >= 3)).collect();
        let inputs = vec![Input { name: "input".into(), default: Uniform::U32(1) }];
        let [width, height] = [(); 2].map(|()| 1 + self.dice.below(7) as u32);
        Asset { width, height, origin: Vec2::new(self.float(), self.float()), inputs, outputs }
    }

    fn some_types(&mut self) -> Vec<Type> {
        (0..self.dice.below(3)).map(|_| self.dice.one_of(&self.types)).collect()
    }

    fn body(&mut self, signature: Function) -> Function {
        self.function = Function { locals: self.types.clone(), ..signature };
        self.assigned.clear();
        if self.function.name.is_some() {
            (0..3).for_each(|kind| self.write_output(kind));
            self.export();
        }
        self.statements(5, 3);
        self.values(&self.function.results.clone(), 2);
        std::mem::take(&mut self.function)
    }

    fn emit(&mut self, code: impl IntoIterator<Item = Instr>) {
        self.function.code.extend(code);
    }

    fn dares(&mut self) -> bool {
        self.dice.percent(self.daring)
    }

    fn float(&mut self) -> f32 {
        if self.dares() { self.dice.one_of(&AWKWARD) } else { (1 + self.dice.below(16)) as f32 / 4.0 }
    }

    fn local(&self, ty: Type) -> u16 {
        (self.function.params.len() + self.types.iter().position(|&other| other == ty).unwrap()) as u16
    }

    fn statements(&mut self, most: usize, depth: usize) {
        (0..=self.dice.below(most)).for_each(|_| self.statement(depth));
    }

    /// The inside and the end of a label that has just been opened.
    fn label(&mut self, depth: usize) {
        let assigned = self.assigned.len();
        self.labels += 1;
        self.statements(3, depth);
        self.labels -= 1;
        self.assigned.truncate(assigned);
        self.emit([End]);
    }

    fn statement(&mut self, depth: usize) {
        let (ty, inner) = (self.dice.one_of(&self.types), depth.saturating_sub(1));
        match self.dice.below(if depth == 0 { 6 } else { 16 }) {
            0 | 1 => self.operator(None, depth),
            2 => {
                self.value(ty, depth);
                self.emit([LocalSet(self.local(ty))]);
                self.assigned.push(ty);
            }
            3 => {
                let slot = self.dice.below(6);
                self.write_output(slot);
            }
            4 => self.paint(depth),
            5 => self.leave(depth),
            6 | 7 => {
                // The value waits on the stack while the label runs.
                self.value(ty, inner);
                let blend = self.dice.one_of(&BLENDS);
                let opener = self.dice.one_of(&[Block, ClipBegin, LayerBegin(self.local(Type::Layer), blend)]);
                self.values(if opener == ClipBegin { &[Type::Mask] } else { &[] }, inner);
                self.emit([opener]);
                self.label(inner);
                self.emit([Dup, LocalTee(self.local(ty)), Drop, Drop]);
            }
            8 => {
                self.value(Type::I32, inner);
                self.emit([If]);
                self.label(inner);
                if self.dice.percent(50) {
                    *self.function.code.last_mut().unwrap() = Else;
                    self.label(inner);
                }
            }
            9 => {
                self.emit([Block, Loop, ConstI32(3), RngIndex, ConstI32(0), I32Eq, BrIf(1)]);
                let outside = std::mem::replace(&mut self.labels, 0);
                self.statements(2, inner);
                self.labels = outside;
                self.emit([Br(0), End, End]);
            }
            10 => {
                self.emit([ConstI32(7), StreamPush]);
                self.statement(inner);
                self.emit([StreamPop]);
            }
            11 | 12 if self.function.name.is_some() || self.dares() => {
                self.values(&self.helper.params.clone(), inner);
                self.emit([Call(2 * self.asset + 1)]);
                self.emit(vec![Drop; self.helper.results.len()]);
            }
            13.. if self.asset + 1 < ASSETS => self.draw_part(),
            _ => self.export(),
        }
    }

    /// Branches or returns, over a value that is left on the stack.
    fn leave(&mut self, depth: usize) {
        let (ty, label) = (self.dice.one_of(&self.types), self.dice.below(self.labels + 1));
        self.value(Type::I32, depth);
        self.emit([If]);
        self.value(ty, 0);
        if self.dice.percent(20) {
            self.values(&self.function.results.clone(), 0);
            self.emit([Return]);
        } else {
            self.emit([ConstI32(2), RngIndex, BrIf(label as u16), Br(0)]);
        }
        self.emit([Drop, End]);
    }

    fn paint(&mut self, depth: usize) {
        let blend = self.dice.one_of(&BLENDS);
        let (operands, instr): (&[Type], _) = match self.dice.below(4) {
            0 => (&[Type::Layer], SurfacePaint(blend)),
            1 => (&[Type::Mask, Type::Color], SurfacePaintMask(blend)),
            2 => (&[Type::List(Element::Scalar(Scalar::Vec2)), Type::Color], PolyList),
            _ => (&[Type::F32, Type::F32, Type::F32, Type::F32, Type::F32, Type::F32, Type::Color], Poly(3)),
        };
        self.values(operands, depth);
        self.emit([instr]);
    }

    fn write_output(&mut self, slot: usize) {
        self.values(&[Type::F32; 4][..[2, 4, 3][slot % 3]], 1);
        let write = [OutPoint, OutRect, OutCircle, OutListPoint, OutListRect, OutListCircle][slot];
        self.emit([write(6 * self.asset + slot as u16)]);
    }

    fn export(&mut self) {
        self.values(&[Type::Layer, Type::Mask], 1);
        self.emit([OutMask(2 * self.asset + 1), OutLayer(2 * self.asset)]);
    }

    fn draw_part(&mut self) {
        let (transform, child) = (self.dice.one_of(&Transform::ALL), self.asset + 1);
        self.values(&[Type::I32, Type::I32, Type::F32, Type::F32], 1);
        self.emit([PartDraw(self.asset, transform)]);
        let (layer, mask) = (self.local(Type::Layer), self.local(Type::Mask));
        self.emit([PartGetLayer(2 * child), LocalSet(layer), PartGetMask(2 * child + 1), LocalSet(mask)]);
        self.assigned.extend([Type::Layer, Type::Mask]);
        let kind = self.dice.below(3);
        let (read, write) = ([PartGetPoint, PartGetRect, PartGetCircle][kind], [OutPoint, OutRect, OutCircle][kind]);
        self.emit([read(6 * child + kind as u16), write(6 * self.asset + kind as u16)]);
    }

    fn operator(&mut self, result: Option<Type>, depth: usize) {
        let fitting: Vec<_> = (0..self.operators.len()).filter(|&index| self.operators[index].2 == result).collect();
        let (instr, pops, _) = self.operators[self.dice.one_of(&fitting)].clone();
        let depth = depth.saturating_sub(1);
        match instr {
            _ if self.dares() => self.values(&pops, depth),
            RngInt | RngFloat | RngIntWith | RngFloatWith => {
                self.bounds(pops[0]);
                self.values(&pops[2..], 0);
            }
            MaskExpand | MaskShrink | MaskBlur | LayerBlur | I32DivS | I32DivU | I32RemS | I32RemU => {
                self.value(pops[0], depth);
                self.value(pops[1], 0);
            }
            Line => self.values(&pops, 0),
            _ => self.values(&pops, depth),
        }
        self.emit([instr]);
    }

    fn bounds(&mut self, ty: Type) {
        match ty {
            Type::I32 if !self.dares() => self.emit([ConstI32(0), ConstI32(3)]),
            Type::F32 if !self.dares() => self.emit([0.0, 3.5].map(|bound| ConstF32(Float(bound)))),
            _ => self.values(&[ty, ty], 0),
        }
    }

    fn values(&mut self, types: &[Type], depth: usize) {
        types.iter().for_each(|&ty| self.value(ty, depth));
    }

    /// At depth 0, a number is a small, positive constant.
    fn value(&mut self, ty: Type, depth: usize) {
        let (inner, count) = (depth.saturating_sub(1), 3 + self.dice.below(3) as i32);
        let count = if self.dares() { self.dice.one_of(&[-1, 0, 1, 256, 257]) } else { count };
        let choice = if depth == 0 { 0 } else { self.dice.below(10) };
        let param = self.function.params.iter().position(|&param| param == ty);
        match (choice, ty, ty.element(), ty.scalar()) {
            (1, ..) if param.is_some() => self.emit(param.map(|param| LocalGet(param as u16))),
            (1..=3, ..) if self.assigned.contains(&ty) || self.dares() => self.emit([LocalGet(self.local(ty))]),
            (2, _, Some(element), _) => {
                self.values(&[Type::List(element)], inner);
                self.emit([ConstI32(0), ListGet(element)]);
            }
            (3, _, _, Some(scalar)) => {
                self.value(Type::Sampler(scalar), inner);
                self.emit([SamplerPick(scalar)]);
            }
            (4, Type::I32, ..) => {
                let element = self.dice.one_of(&self.elements);
                self.value(Type::List(element), inner);
                self.emit([ListLen(element)]);
            }
            (1.., Type::Sampler(scalar), ..) => self.capture(scalar, [SamplerValue, SamplerRange, SamplerWith]),
            (1.., Type::Stepper(scalar), ..) => self.capture(scalar, [StepperValue, StepperRange, StepperWith]),
            (4..=6, Type::List(Element::Scalar(scalar)), ..) => {
                let (source, pick) = self.dice.one_of(&[
                    (Type::Sampler(scalar), SamplerPickList(scalar)),
                    (Type::Stepper(scalar), StepperPickList(scalar)),
                ]);
                self.value(source, depth);
                self.emit([ConstI32(count), pick, ListSort(Element::Scalar(scalar))]);
            }
            (1.., Type::List(element), ..) => {
                self.emit([ConstI32(count), ListBegin(element)]);
                for _ in 0..count.min(5) {
                    self.value(element.into(), inner);
                    self.emit([ListAppend(element)]);
                }
                self.emit([ListEnd(element)].into_iter().chain((choice > 7).then_some(ListDistinct(element))));
            }
            (1.., Type::Distribution, ..) if !self.dares() => {
                let family = self.dice.one_of(&[Family::Weighted, Family::Density]);
                self.emit([ConstI32(count), DistributionBegin(family)]);
                for key in 0..count.min(5) {
                    self.emit([ConstI32(key)]);
                    self.value(Type::F32, 0);
                    self.emit([DistributionAppend(false, true)]);
                }
                self.emit([DistributionEnd]);
            }
            (0..=4, Type::Layer, ..) => {
                let (local, blend) = (self.local(ty), self.dice.one_of(&BLENDS));
                self.emit([LayerBegin(local, blend)]);
                self.values(&[Type::F32, Type::F32, Type::F32, Type::F32, Type::Color], 0);
                self.emit([Oval, End, LocalGet(local)]);
            }
            (0, Type::Mask, ..) => {
                self.value(Type::Layer, 0);
                self.emit([MaskFrom]);
            }
            (0, ..) => {
                let constant = self.constant(ty);
                let code = self.pools.load(&constant);
                self.emit(code);
            }
            _ => self.operator(Some(ty), depth),
        }
    }

    fn capture(&mut self, scalar: Scalar, makers: [fn(Scalar) -> Instr; 3]) {
        let mode = self.dice.below(3);
        match mode {
            0 => self.value(scalar.into(), 0),
            _ => self.bounds(scalar.into()),
        }
        let depth = self.dice.below(2);
        self.values(if mode == 2 { &[Type::Distribution] } else { &[] }, depth);
        self.emit([makers[mode](scalar)]);
    }

    fn constant(&mut self, ty: Type) -> Value {
        match ty {
            Type::I32 => Value::I32(self.float().ceil() as i32),
            Type::F32 => Value::F32(Float(self.float())),
            Type::Color => Value::Color(Color([(); 4].map(|()| self.dice.one_of(&[0, 1, 90, 128, 240, 255, 255])))),
            Type::Vec2 => Value::Vec2(Vec2::new(self.float(), self.float())),
            Type::Sampler(scalar) => Value::Sampler(self.description(scalar)),
            Type::Stepper(scalar) => Value::Stepper(self.description(scalar)),
            Type::List(element) => {
                Value::List(Arc::new(List { element, items: (0..3).map(|_| self.constant(element.into())).collect() }))
            }
            _ => Value::Distribution(self.distribution()),
        }
    }

    /// The validator checks a constant's, so it must be sound.
    fn description(&mut self, scalar: Scalar) -> Arc<Description> {
        loop {
            let lower = match scalar {
                Scalar::I32 => Value::I32(0),
                Scalar::F32 => Value::F32(Float(0.0)),
                _ => self.constant(scalar.into()),
            };
            let upper = self.constant(scalar.into());
            let description = match self.dice.below(3) {
                0 => Description::Constant(upper),
                1 => Description::Range(lower, upper),
                _ => Description::With(lower, upper, self.distribution()),
            };
            if description.check().is_ok() {
                return Arc::new(description);
            }
        }
    }

    fn distribution(&mut self) -> Distribution {
        loop {
            let (a, b) = (Float(self.float()), Float(self.float()));
            let point = |key, value| Point { key: Number::I32(key), value: Number::F32(value) };
            let table =
                |family| Distribution::Points(Arc::new(Points { family, points: vec![point(0, a), point(2, b)] }));
            let distribution = match self.dice.below(5) {
                0 => Distribution::Gaussian([a, b]),
                1 => Distribution::Triangular([Float(0.0), a, b]),
                2 => Distribution::Beta([a, b, Float(0.0), Float(4.0)]),
                3 => table(Family::Weighted),
                _ => table(Family::Density),
            };
            if distribution.check().is_ok() {
                return distribution;
            }
        }
    }
}
