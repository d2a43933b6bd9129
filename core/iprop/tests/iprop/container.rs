//! Files: their exact layout, round trips, and damaged bytes (§2 to §7, §16).

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::sample::Index;
use retablo_iprop::*;

use crate::support::*;

const PLAIN: WriteOptions = WriteOptions { debug: false, compress: false };
const FULL: WriteOptions = WriteOptions { debug: true, compress: true };

fn bytes(module: Module, options: WriteOptions) -> Vec<u8> {
    write(&validate(module).unwrap(), options)
}

/// A module with every section, which draws with most of the machine.
fn rich() -> Module {
    let root = "5 1.0 2.0 part.draw:0:1 part.get.point:1 out.list.point:0
        part.get.mask:0 1 mask.expand 0.6 mask.blur local.tee:4 #80c0ffff surface.paint.mask:2
        block loop local.get:0 4 i32.ge_s br_if:1
            layer.begin:2:2 local.get:4 mask.invert clip.begin
                const.list:0 1 list.get:vec2 3,1 6,6 1.5 const.sampler:0 sampler.pick:color curve
                4.0 4.0 1.0 3.0 2.0 5.0 1.0 3.0 distribution.beta rng.float.with 2.0 #ff000080 oval
            end end local.get:2 0.5 layer.blur surface.paint
            local.get:0 1 i32.add local.set:0 br:0 end end
        const.list:0 list.sort:vec2 list.distinct:vec2 #20406080 poly.list
        const.stepper:0 3 stepper.pick.list:f32 call:2 0.0 7.0 7.0 2 #ffffffff line
        0 3 2 distribution.begin 1 0.5 distribution.append:i32:f32 2 2.0 distribution.append:i32:f32 distribution.end
        rng.int.with 9 weather";
    let mut module = module(8, 8, root);
    let part = "layer.begin:2 0.0 0.0 2.0 3.0 #ffffffff rect end local.get:2 mask.from out.mask:0 1.0 1.0 out.point:1";
    add_part(&mut module, None, 3, 4, part);
    let params = vec![Type::List(Element::Scalar(Scalar::F32))];
    module.functions.push(Function {
        name: None,
        params,
        results: vec![Type::F32],
        ..function("local.get:0 1 list.get:f32")
    });
    module.exports.push(Export { name: "shape".into(), kind: Resource::Mask, owner: Some(0) });
    module.emission = Some(Emission { color: Color([1, 2, 3, 4]), centre: Vec2::new(1.0, -0.0), radius: Float(2.0) });

    let float = |value| Value::F32(Float(value));
    let list = |element, items| Value::List(Arc::new(List { element, items }));
    let points = [0, 1].map(|key| Point { key: Number::I32(key), value: Number::F32(Float(0.5)) }).into();
    let density = Distribution::Points(Arc::new(Points { family: Family::Density, points }));
    let tent = Distribution::Triangular([0.0, 1.0, 4.0].map(Float));
    let [dark, light] = [9, 200].map(|level| Value::Color(Color([level; 4])));
    let stepper = Value::Stepper(Arc::new(Description::With(float(0.0), float(3.0), tent.clone())));
    let mut pools = PoolBuilder::default();
    for value in [
        list(
            Element::Scalar(Scalar::Vec2),
            [(7.0, 0.0), (0.0, 3.0), (5.0, 7.0)].map(|(x, y)| Value::Vec2(Vec2::new(x, y))).into(),
        ),
        Value::Sampler(Arc::new(Description::With(dark, light, density.clone()))),
        Value::Sampler(Arc::new(Description::Constant(Value::I32(-4)))),
        list(Element::Stepper(Scalar::F32), vec![stepper.clone(), stepper]),
        list(Element::Distribution, vec![Value::Distribution(density), Value::Distribution(tent)]),
    ] {
        pools.load(&value);
    }
    module.pools = pools.finish();
    module.files.push("props/árbol.ips".into());
    module.digests.push(u64::MAX - 1);
    module.lines.push(vec![0, 4, 20]);
    module.functions[2].spans = vec![Some(Span { file: 0, start: 4, end: 9 }), None, None];
    module
}

/// The smallest useful file, field by field as the specification lays it out.
#[test]
fn the_layout_is_the_specifications() {
    let mut module = module(2, 1, "1 0 #112233ff pixel");
    module.root.outputs.clear();
    module.functions[0].locals.clear();
    let longs = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let expected = [
        b"IPRP".to_vec(),
        longs(&[0, 0, 3, 0]),
        longs(&[1, 56, 36, 2, 92, 36, 3, 128, 42]),
        longs(&[2, 1, 0, 0, 5_000_000, 0, 0, 0, 0]),
        [longs(&[1, 4]), b"draw".to_vec(), longs(&[2, 1, 0, 0, 1]), vec![0x11, 0x22, 0x33, 0xff]].concat(),
        [longs(&[1, 0, 0, 16]), vec![0; 6]].concat(),
        vec![0x10, 0, 0, 0, 0x10, 0, 1, 0, 0x12, 0, 0, 0, 0x80, 0, 0, 0],
        longs(&[0]),
    ];
    assert_eq!(bytes(module, PLAIN), expected.concat());
}

#[test]
fn every_section_survives_and_stripping_changes_no_result() {
    assert_eq!(read(&bytes(rich(), FULL)), Ok(rich()));
    assert!(bytes(rich(), FULL).len() < bytes(rich(), PLAIN).len());
    let stripped = read(&bytes(rich(), PLAIN)).unwrap();
    assert!(stripped.files.is_empty());
    assert_eq!(render(stripped), render(rich()));
}

#[test]
fn there_are_193_opcodes() {
    let mut file = bytes(module(1, 1, "nop"), PLAIN);
    let code_entry = 20 + 2 * 12;
    let field = |file: &[u8], at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let opcode_at = field(&file, code_entry + 4) + field(&file, code_entry + 8) - 8;
    let known = (0..=255).filter(|&opcode| {
        file[opcode_at] = opcode;
        read(&file).err().is_none_or(|error| !error.message.contains("opcode"))
    });
    assert_eq!(known.count(), 193);
}

#[test]
fn damage_is_named() {
    let damaged = |options, change: fn(&mut Vec<u8>)| {
        let mut file = bytes(rich(), options);
        change(&mut file);
        read(&file).unwrap_err().message
    };
    assert_eq!(damaged(PLAIN, Vec::clear), "this is not an .iprop file");
    assert_eq!(
        damaged(PLAIN, |file| file[6] = 6),
        "this .iprop is from before 0.7, and must be rebuilt from its source"
    );
    assert_eq!(damaged(PLAIN, |file| file[8] = 1), "the debug flag and the sections disagree");
    assert_eq!(damaged(PLAIN, |file| file[20] = 12), "a section is of an unknown kind");
    assert_eq!(damaged(PLAIN, |file| file[20] = 2), "a section comes twice");
    assert_eq!(damaged(PLAIN, |file| file[28] += 8), "two sections overlap");
    assert_eq!(damaged(PLAIN, |file| _ = file.pop()), "a section lies outside the file");
    assert_eq!(damaged(FULL, |file| file[8] = 2), "the two headers disagree");
    assert_eq!(damaged(FULL, |file| file[23] = 5), "a compressed file is over 64 MiB");
    assert_eq!(damaged(FULL, |file| file[20] ^= 1), "the compressed data is damaged");
    assert_eq!(damaged(FULL, |file| file.push(0)), "the compressed data is damaged");
    assert_eq!(damaged(FULL, |file| *file.last_mut().unwrap() ^= 1), "the compressed data is damaged");
}

#[test]
fn another_compilers_debug_section_is_ignored() {
    let mut file = bytes(rich(), WriteOptions { debug: true, compress: false });
    let signature = file.windows(7).position(|window| window == b"retablo").unwrap();
    file[signature] = b'x';
    assert_eq!(read(&file), read(&bytes(rich(), PLAIN)));
}

/// Whatever the reader and the validator accept must write back, and run to an end.
fn exercise(module: Module) -> Result<(), TestCaseError> {
    let Ok(program) = validate(module) else { return Ok(()) };
    let again = validate(read(&write(&program, FULL)).unwrap()).unwrap();
    prop_assert_eq!(&again, &program);
    let invocation = Invocation { size: Some((12, 9)), fuel: Some(40_000), ..Invocation::default() };
    let outcome = |program| format!("{:?}", run(program, &invocation, &AtomicBool::new(false)));
    prop_assert_eq!(outcome(&again), outcome(&program));
    Ok(())
}

fn awkward_float() -> impl Strategy<Value = f32> {
    let edges = [0.0, -0.0, 0.5, -1.0, 1e-45, 1e-20, 64.0, 2e9, -2.1e9, 1e20, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![prop::sample::select(edges.to_vec()), any::<u32>().prop_map(f32::from_bits), -9f32..20.0]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn mutated_bytes_are_refused_or_run(
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), 0..6u8]), 1..4),
        compress in prop::bool::weighted(0.05),
    ) {
        let mut file = bytes(rich(), WriteOptions { debug: true, compress });
        for (index, byte) in changes {
            *index.get_mut(&mut file) = byte;
        }
        read(&file).map_or(Ok(()), exercise)?;
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_constants_survive_a_round_trip_and_a_run(
        changes in prop::collection::vec((any::<Index>(), awkward_float()), 1..5),
    ) {
        let mut module = rich();
        let code = module.functions.iter_mut().flat_map(|function| &mut function.code);
        let mut constants: Vec<_> = code.filter(|instr| matches!(instr, Instr::ConstI32(_) | Instr::ConstF32(_))).collect();
        for (index, value) in changes {
            match index.get_mut(&mut constants) {
                Instr::ConstI32(constant) => *constant = value as i32,
                constant => **constant = Instr::ConstF32(Float(value)),
            }
        }
        exercise(module)?;
    }

    #[test]
    fn every_instruction_with_scalar_operands_takes_any_values(
        opcode in any::<Index>(),
        values in prop::collection::vec(awkward_float(), 12),
    ) {
        let mnemonics = "rect oval line curve curve.cubic weather pixel noise fault noise.fbm noise.cell noise.ridge warp
            cell.jitter f32.sin f32.pow f32.exp f32.atan2 gain lerp remap color.hsv color.mix.rgba vec2.fold vec2.mix
            dist.bezier.cubic rng.int rng.float rng.index rng.int.with rng.float.with";
        let instr = *opcode.get(&code(mnemonics));
        let (pops, pushes) = instr.signature().unwrap();
        let mut values = values.into_iter();
        let mut next = || values.next().unwrap();
        let operand = |ty: &Type| match ty {
            Type::I32 => format!("{} ", next() as i32),
            Type::F32 => format!("{:?} ", next()),
            Type::Vec2 => format!("{:?},{:?} ", next(), next()),
            Type::Color => format!("#{:08x} ", next().to_bits()),
            _ => format!("{:?} {:?} -1.0 1e9 distribution.beta ", next().abs(), next().abs()),
        };
        let operands: String = pops.iter().map(operand).collect();
        exercise(module(4, 4, &format!("{operands} {} {}", instr.mnemonic(), "drop ".repeat(pushes.len()))))?;
    }
}
