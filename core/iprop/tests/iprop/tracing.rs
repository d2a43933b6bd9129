//! A traced run against a plain one, and the laws of its record, on random drawings.

use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use retablo_iprop::*;

use crate::support::*;

static NEVER: AtomicBool = AtomicBool::new(false);

const SIDE: u32 = 6;

/// Code that paints, with `extra` among its statements. Locals 2 and 3 may be unassigned, so some of it traps.
fn drawing(extra: Vec<String>) -> impl Strategy<Value = String> {
    let color = || prop::sample::select(&["#ff0000ff", "#00ff40ff", "#0000ff80", "#20406001", "#ffffff00"][..]);
    let at = || (-1..5, -1..5);
    let layer = || 2..4;
    let leaf = prop_oneof![
        (at(), color()).prop_map(|((x, y), color)| format!("{x} {y} {color} pixel")),
        (at(), color()).prop_map(|((x, y), color)| format!("{x}.0 {y}.0 3.0 4.0 {color} rect")),
        (at(), color()).prop_map(|((x, y), color)| format!("{x}.0 {y}.0 2.0 1.5 {color} oval")),
        (at(), color()).prop_map(|((x, y), color)| format!("{x}.0 {y}.0 4.0 1.0 2 {color} line")),
        (at(), color()).prop_map(|((x, y), color)| format!("{x},{y} 5,0 4,4 1.5 {color} curve")),
        (layer(), 0..3).prop_map(|(layer, blend)| format!("local.get:{layer} surface.paint:{blend}")),
        layer().prop_map(|layer| format!("local.get:{layer} 0.7 layer.blur surface.paint:2")),
        color().prop_map(|color| format!("local.get:2 mask.from 1 mask.expand {color} surface.paint.mask")),
        Just("local.get:2 mask.from local.get:3 mask.from mask.union #808080c0 surface.paint.mask:2".to_owned()),
        prop::sample::select(
            extra
                .into_iter()
                .chain(["7 30 weather".into(), "rng.unit 1.0 out.list.point:0".into()])
                .collect::<Vec<_>>()
        ),
    ];
    let block = leaf.prop_recursive(3, 16, 4, move |inner| {
        let body = || prop::collection::vec(inner.clone(), 1..4).prop_map(|body| body.join(" "));
        prop_oneof![
            (layer(), 0..3, body()).prop_map(|(layer, blend, body)| format!("layer.begin:{layer}:{blend} {body} end")),
            (layer(), body()).prop_map(|(layer, body)| format!("local.get:{layer} mask.from clip.begin {body} end")),
            (body(), body()).prop_map(|(yes, no)| format!("2 rng.index if {yes} else {no} end")),
            body().prop_map(|body| format!("loop {body} 2 rng.index br_if:0 end")),
            body().prop_map(|body| format!("loop 2 rng.index if {body} br:1 end end")),
        ]
    });
    let opening = "layer.begin:2:2 1.0 1.0 3.0 3.0 #ffc000c0 rect end layer.begin:3 2 2 #00ffffff pixel end";
    (prop::bool::weighted(0.9), prop::collection::vec(block, 1..5))
        .prop_map(move |(opens, body)| format!("{} {}", if opens { opening } else { "" }, body.join(" ")))
}

/// A root that calls a helper and draws a part, at its own size or stretched, on any fuel.
fn scene() -> impl Strategy<Value = (Program, Invocation)> {
    let calls = (0..8).map(|turn| format!("3 1.0 0.0 part.draw:0:{turn}")).chain(vec!["call:2".to_owned(); 4]);
    let size = prop::option::weighted(0.3, Just((9, 7)));
    let fuel = prop::option::weighted(0.3, 1..900u64);
    (drawing(calls.collect()), drawing(Vec::new()), drawing(Vec::new()), size, fuel).prop_map(
        |(root, part, helper, size, fuel)| {
            let mut module = module(SIDE, SIDE, &root);
            add_part(&mut module, None, 4, 5, &part.replace("out.list.point:0", "out.point:1"));
            module.functions.push(function(&helper));
            (validate(module).unwrap(), Invocation { size, fuel, ..Invocation::default() })
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_traced_run_ends_as_a_plain_one_and_accounts_for_all_its_fuel((program, invocation) in scene()) {
        let (trace, outcome) = trace(&program, &invocation, &NEVER).unwrap();
        let spent: u64 = trace.spending.iter().map(|(_, fuel)| fuel).sum();
        match &outcome {
            Ok(rendering) => {
                prop_assert_eq!(spent, rendering.fuel_used);
                let last = after_stroke(&program, &invocation, trace.strokes.len(), &NEVER).unwrap();
                prop_assert_eq!(&last, &rendering.image);
            }
            Err(Trap { fault: Fault::Fuel { budget }, .. }) => prop_assert_eq!(spent, *budget),
            Err(_) => {}
        }
        prop_assert_eq!(outcome.map_err(RunError::Trap), run(&program, &invocation, &NEVER));
    }

    #[test]
    fn a_pixel_has_painters_if_it_can_be_seen_and_each_one_shows_there((program, invocation) in scene()) {
        let (trace, _) = trace(&program, &invocation, &NEVER).unwrap();
        let image = after_stroke(&program, &invocation, usize::MAX, &NEVER).unwrap();
        for (index, pixel) in (0..).zip(image.rgba.chunks(4)) {
            let painters = trace.painters(index % image.width, index / image.width, &NEVER).unwrap();
            prop_assert_eq!(painters.is_empty(), pixel[3] == 0);
            for painter in painters {
                let footprint = trace.footprint(|stroke| stroke == painter, &NEVER).unwrap();
                prop_assert_eq!(footprint[index as usize], Reach::Shows);
            }
        }
    }
}

fn traced(width: u32, height: u32, text: &str) -> Result<Trace, RunError> {
    let rich = Invocation { fuel: Some(u64::MAX), ..Invocation::default() };
    trace(&validate(module(width, height, text)).unwrap(), &rich, &NEVER).map(|(trace, _)| trace)
}

#[test]
fn fuel_goes_to_the_instruction_that_burnt_it() {
    let spending = traced(4, 4, "0 if nop else 0.0 0.0 2.0 2.0 #ffffffff rect end").unwrap().spending;
    let spending: Vec<_> = spending.iter().map(|(at, fuel)| (at.instruction, *fuel)).collect();
    assert_eq!(spending, [(0, 1), (1, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (8, 1), (9, 10), (10, 1)]);
}

#[test]
fn paint_under_many_glazes_fades_from_the_record() {
    let trace = traced(1, 1, &format!("0 0 #ff0000ff pixel {}", "0 0 #0000ff80 pixel ".repeat(20))).unwrap();
    assert_eq!(trace.painters(0, 0, &NEVER).unwrap(), [20, 19, 18, 17, 16, 15, 14, 13]);
    assert_eq!(trace.footprint(|stroke| stroke == 0, &NEVER).unwrap(), [Reach::Covered]);
}

#[test]
fn a_run_too_large_to_record_is_refused() {
    let refusal = |side, text| traced(side, side, text).err().unwrap().to_string();
    assert_eq!(refusal(4097, ""), "this drawing is too large to inspect: the limit is 16777216 pixels");
    assert!(refusal(1, "loop 9 9 #ffffffff pixel br:0 end").ends_with("8388608 strokes"));
}

#[test]
fn recording_and_asking_can_be_cancelled() {
    let (trace, cancel) = (traced(1, 1, "0 0 #ffffffff pixel").unwrap(), AtomicBool::new(false));
    cancel.store(true, Ordering::Relaxed);
    assert_eq!(trace.painters(0, 0, &cancel), Err(Cancelled));
    assert_eq!(trace.footprint(|_| true, &cancel), Err(Cancelled));
    let program = validate(module(1, 1, "loop br:0 end")).unwrap();
    assert!(matches!(retablo_iprop::trace(&program, &Invocation::default(), &cancel), Err(RunError::Cancelled)));
    assert_eq!(after_stroke(&program, &Invocation::default(), 0, &cancel), Err(RunError::Cancelled));
}
