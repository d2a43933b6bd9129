//! Damaged and hostile files are refused or trap. They never panic, hang or exhaust memory.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use retablo_iprop::*;

use crate::generated::{Dice, Generator};
use crate::support::*;
use crate::wire::*;

const PLAIN: WriteOptions = WriteOptions { debug: true, compress: false };
const CASES: u64 = 400;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Unread,
    Invalid,
    Trapped,
    Finished,
}

/// Whatever is accepted must write back as it is, and must need exactly the fuel that it reports.
fn fate(module: Module, dice: &mut Dice) -> Fate {
    let Ok(program) = validate(module) else { return Fate::Invalid };
    let module = program.module();
    assert_eq!(read(&write(&program, PLAIN)).as_ref(), Ok(module));
    let size = (1 + dice.below(12) as u32, 1 + dice.below(12) as u32);
    let seed = dice.below(100) as u32;
    let run_on = |fuel| {
        let invocation = Invocation { seed, size: Some(size), fuel: Some(fuel), ..Invocation::default() };
        run(&program, &invocation, &AtomicBool::new(false))
    };
    match run_on(60_000) {
        Ok(rendering) => {
            let again = run_on(rendering.fuel_used).unwrap();
            assert_eq!((again.image, again.stream), (rendering.image, rendering.stream));
            if let Some(budget) = rendering.fuel_used.checked_sub(1) {
                assert!(matches!(run_on(budget), Err(RunError::Trap(trap)) if trap.fault == Fault::Fuel { budget }));
            }
            Fate::Finished
        }
        Err(RunError::Trap(trap)) => {
            assert!(trap.stack.iter().all(|at| at.instruction <= module.functions[at.function].code.len()));
            Fate::Trapped
        }
        Err(other) => panic!("{other}"),
    }
}

/// A test that seldom got past the reader would prove little. The shares are in percent.
#[track_caller]
fn check_shares(fates: &[Fate], least: &[(Fate, usize)]) {
    for (index, &(fate, percent)) in least.iter().enumerate() {
        let share = 100 * fates.iter().filter(|&&other| other == fate).count() / fates.len();
        assert!(share >= percent, "fate {index} has only {share}%");
    }
}

#[test]
fn random_valid_modules_finish_or_trap() {
    let (mut generator, mut opcodes, mut fates) = (Generator::new(), BTreeSet::new(), Vec::new());
    for seed in 0..2 * CASES {
        let module = generator.module(seed);
        assert_eq!(validate(module.clone()).err(), None, "seed {seed}");
        fates.push(fate(module.clone(), &mut Dice(seed)));
        if fates.last() == Some(&Fate::Finished) {
            opcodes.extend(module.functions[0].code.iter().map(|instr| instr.opcode()));
        }
    }
    assert_eq!(opcodes.len(), 193);
    check_shares(&fates, &[(Fate::Trapped, 10), (Fate::Finished, 50)]);
}

#[test]
fn modules_with_instructions_moved_about_are_refused_or_run() {
    let (mut generator, mut fates) = (Generator::new(), Vec::new());
    for seed in 0..CASES {
        let (original, mut dice) = (generator.module(seed), Dice(!seed));
        for _ in 0..8 {
            let mut module = original.clone();
            let code = &mut module.functions[dice.one_of(&[0, 0, 1, 2])].code;
            let (here, there) = (dice.below(code.len()), dice.below(code.len()));
            let end = code.len().min(here + 1 + dice.below(4));
            match dice.below(6) {
                0 => code.swap(here, there),
                1 => code[here] = code[there],
                2 => _ = code.drain(here..end),
                3 => _ = code.splice(there..there, code[here..end].to_vec()),
                4 => code.insert(here, dice.one_of(&[Instr::Return, Instr::Br(0), Instr::Br(1)])),
                _ => _ = code.splice(here..here, [Instr::ConstI32(1), Instr::BrIf(dice.below(2) as u16)]),
            }
            fates.push(fate(module, &mut dice));
        }
    }
    check_shares(&fates, &[(Fate::Invalid, 30), (Fate::Trapped, 2), (Fate::Finished, 8)]);
}

#[test]
fn files_with_mutated_sections_are_refused_or_run() {
    let (mut generator, mut fates) = (Generator::new(), Vec::new());
    for seed in 0..CASES {
        let original = sections_of(&write(&validate(generator.module(seed)).unwrap(), PLAIN));
        let mut dice = Dice(!seed);
        for _ in 0..8 {
            let mut sections = original.clone();
            for _ in 0..=dice.below(2) {
                let (any, byte) = (dice.below(sections.len()), dice.below(256) as u8);
                let (_, contents) = &mut sections[dice.one_of(&[any, any, 1, 2])];
                let at = dice.below(contents.len());
                match dice.below(10) {
                    0 => _ = contents.remove(at),
                    1 => contents.insert(at, byte),
                    2..=4 => contents[at] ^= 1 << (byte % 8),
                    5..=7 => contents[at] = dice.one_of(&[0, 1, 2, 0x7f, 0x80, 0xff]),
                    _ => contents[at] = byte,
                }
            }
            let file = if dice.percent(10) { compressed(&plain(&sections)) } else { plain(&sections) };
            fates.push(read(&file).map_or(Fate::Unread, |module| fate(module, &mut dice)));
        }
    }
    check_shares(&fates, &[(Fate::Unread, 20), (Fate::Invalid, 5), (Fate::Trapped, 5), (Fate::Finished, 12)]);
}

fn refusal(id: u32, contents: Vec<u8>) -> &'static str {
    let mut sections = sections_of(&write(&validate(module(1, 1, "")).unwrap(), PLAIN));
    sections.retain(|(other, _)| *other != id);
    sections.push((id, contents));
    read(&plain(&sections)).unwrap_err().message
}

#[test]
fn a_count_is_not_believed_without_its_entries() {
    for id in [2, 3, 6, 7, 8, 9, 10, 11] {
        assert_eq!(refusal(id, fields![u32::MAX]), "a table has more entries than its limit");
        assert_eq!(refusal(id, fields![1024]), "the data is cut short");
    }
    assert_eq!(refusal(2, fields![1, u32::MAX]), "the data is cut short");
    assert_eq!(refusal(3, fields![1, 0, 0, u32::MAX - 3, [0u16; 3], 0]), "there are more than 4194304 instructions");
}

#[test]
fn a_small_file_cannot_unfold_into_a_huge_module() {
    let meta = fields![1, 1, 0.0, 0.0, 1u64, [0u8; 8], 0u16, 100u16, [0u64; 100]];
    let constants = fields![1, "n".repeat(1 << 20).as_str(), 0, 0, 0];
    let file = plain(&vec![(1, meta), (2, constants), (3, fields![0, 0])]);
    assert_eq!(read(&file).unwrap_err().message, "the names are over 64 MiB");

    let mut bomb = fields![*b"IPRP", 0, 2, 3, 0, 1000];
    bomb.extend(miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 1 << 24], 1));
    assert_eq!(read(&bomb).unwrap_err().message, "the compressed data is damaged");
}

#[test]
fn deep_nesting_takes_no_native_stack() {
    let nested = |depth| module(1, 1, &("block ".repeat(depth) + &"end ".repeat(depth)));
    assert_eq!(render(nested(limits::BLOCK_DEPTH)).fuel_used, 2 * limits::BLOCK_DEPTH as u64);
    assert!(validate(nested(limits::BLOCK_DEPTH + 1)).unwrap_err().exceeds_limit);

    let mut chain = module(1, 1, "0 0.0 0.0 part.draw:0");
    for part in 1..limits::PARTS as u16 {
        add_part(&mut chain, part.checked_sub(2), 1, 1, &format!("0 0.0 0.0 part.draw:{part}"));
    }
    add_part(&mut chain, Some(limits::PARTS as u16 - 2), 1, 1, "");
    assert_eq!(trap(chain).fault, Fault::CallDepth);
}

#[test]
fn a_stack_kept_full_is_refused_before_it_takes_long() {
    let mut module = module(1, 1, &"0 ".repeat(limits::OPERAND_STACK));
    module.functions[0].code.extend(vec![Instr::Nop; limits::STACK_HEIGHTS / limits::OPERAND_STACK]);
    let message = validate(module).unwrap_err().message;
    assert!(message.starts_with("too many values waiting, over all instructions"), "{message}");
}

#[test]
fn canvases_are_paid_for_before_they_are_made() {
    let with_fuel = |module, fuel| match attempt(module, &Invocation { fuel: Some(fuel), ..Invocation::default() }) {
        Err(RunError::Trap(trap)) => trap.fault,
        _ => panic!("no trap"),
    };
    let mut vast_part = module(1, 1, "0 0.0 0.0 part.draw:0");
    add_part(&mut vast_part, None, limits::CANVAS_SIDE, limits::CANVAS_SIDE, "");
    let spread = "layer.begin:2 end local.get:2 mask.from dup 40000 40000 mask.offset mask.union drop";
    for module in [vast_part, module(1, 1, spread)] {
        assert_eq!(with_fuel(module.clone(), 1000), Fault::Fuel { budget: 1000 });
        assert_eq!(with_fuel(module, u64::MAX), Fault::Memory);
    }
}
