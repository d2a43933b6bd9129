//! What each thing takes of a run's 64 MiB, by the fixed accounting (§24.1, §25 to §35).

use retablo_iprop::*;

use crate::support::*;

/// The most bytes, in steps of 64, that a part of 8 by 8 holds at once beyond its canvas.
///
/// The root first fills all but 16,256 bytes with a layer, then takes more with a list until the part no longer fits.
fn peak(part: &str, change: impl Fn(&mut Module)) -> u64 {
    let fits = |&length: &u64| {
        let root = format!("layer.begin:2 end {length} list.begin:i32 drop 0 -9.0 -9.0 part.draw:0");
        let mut module = module(4096, 4095, &root);
        add_part(&mut module, None, 8, 8, part);
        change(&mut module);
        match attempt(module, &Invocation { fuel: Some(u64::MAX), ..Invocation::default() }) {
            Err(RunError::Trap(Trap { fault: Fault::Memory, .. })) => false,
            other => other.map(|_| true).unwrap(),
        }
    };
    let lengths: Vec<u64> = (0..=256).collect();
    let longest = lengths.partition_point(fits) as u64 - 1;
    16_256 - (128 + 64 * longest) - 4 * 64
}

#[test]
fn lists_and_descriptions_are_kept_until_the_end() {
    let peak = |part: &str| peak(part, |_| {});
    let list = |a, b| format!("2 list.begin:i32 {a} list.append:i32 {b} list.append:i32 list.end:i32");
    assert_eq!(peak(""), 0);
    assert_eq!(peak(&format!("{0} drop {0} dup drop drop", list(1, 2))), 2 * 256);
    assert_eq!(peak(&format!("{} list.sort:i32 list.distinct:i32 drop", list(1, 2))), 256);
    assert_eq!(peak(&format!("{} list.sort:i32 drop", list(2, 1))), 256 + 256);
    assert_eq!(peak(&format!("{} list.distinct:i32 drop", list(1, 1))), 256 + 192);
    assert_eq!(peak("1 sampler.value:i32 3 sampler.pick.list:i32 drop"), 256 + 320);
    assert_eq!(peak("1 2 stepper.range:i32 0 stepper.pick.list:i32 drop"), 256 + 128);
    assert_eq!(peak("0.0 1.0 distribution.gaussian drop"), 0);
    assert_eq!(peak(&format!("{} drop", table(Family::Density, &[(0.0, 1.0), (1.0, 1.0)]))), 128 + 64);
}

#[test]
fn surfaces_last_as_long_as_their_handles() {
    const LAYER: u64 = 128 + 4 * 64;
    const MASK: u64 = 128 + 64;
    let peak = |part: &str| peak(&format!("layer.begin:2 end {part}"), |_| {});
    assert_eq!(peak("local.get:2 mask.from 1 1 mask.offset 0.0 mask.blur local.set:4"), LAYER);
    assert_eq!(peak(&"layer.begin:2 end ".repeat(3)), 2 * LAYER);
    assert_eq!(peak(&format!("local.get:2 mask.from {} drop", "mask.invert ".repeat(4))), LAYER + 2 * MASK);
    assert_eq!(peak("local.get:2 mask.from 4 mask.expand drop"), LAYER + 128 + 16 * 16);
    assert_eq!(peak(&"local.get:2 1.0 layer.blur drop ".repeat(2)), 2 * LAYER + 8 * 8 * 7 * 4);
    assert_eq!(peak("local.get:2 mask.from 9.0 mask.blur drop"), LAYER + MASK + 8 * 8 * 8);
}

#[test]
fn an_export_slot_is_charged_even_if_it_is_never_written() {
    let export = |name: &str| Export { name: name.into(), kind: Resource::Mask, owner: Some(0) };
    assert_eq!(peak("", |module| module.exports = vec![export("a"), export("b")]), 2 * 64);
}
