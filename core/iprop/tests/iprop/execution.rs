//! Invocations, calls, streams and the limits of a run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use proptest::prelude::*;
use retablo_iprop::*;

use crate::support::*;

fn with_helper(text: &str, helper: Function) -> Module {
    let mut module = module(4, 4, text);
    module.functions.push(helper);
    module
}

#[test]
fn an_empty_draw_costs_nothing_and_keeps_the_seed() {
    let rendering = attempt(module(2, 1, ""), &Invocation { seed: 26, ..Invocation::default() }).unwrap();
    assert_eq!((pixels(&rendering), rendering.fuel_used, rendering.stream), (vec![0, 0], 0, 26));
}

#[test]
fn an_endless_loop_runs_out_of_fuel() {
    let message = fault("loop br:0 end").to_string();
    assert_eq!(message, "fuel exhausted: the drawing needs more than its 5000000 units");
}

#[test]
fn a_file_cannot_grant_itself_endless_fuel() {
    let greedy = Module { fuel: u64::MAX, ..module(4, 4, "0.0 0.0 1e5 1e5 #ffffffff rect") };
    assert_eq!(trap(greedy).fault, Fault::Fuel { budget: limits::DECLARED_FUEL });
}

#[test]
fn cancelling_stops_an_endless_loop_and_an_instruction_that_would_take_minutes() {
    let layer = "layer.begin:2 end local.get:2";
    for (side, text) in [
        (1, "loop br:0 end"),
        (1, "-1e9 0.0 1e9 0.0 1 #ffffffff line"),
        (10_000, "0,0 1e4,0 0,1e4 1e4,1e4 1.0 #ffffffff curve.cubic"),
        (2_000, &format!("{layer} 64.0 layer.blur drop")),
        (1_000, &format!("{layer} mask.from 64 mask.expand drop")),
    ] {
        let (program, cancel) = (validate(module(side, side, text)).unwrap(), AtomicBool::new(false));
        let endless = Invocation { fuel: Some(u64::MAX), ..Invocation::default() };
        std::thread::scope(|scope| {
            let running = scope.spawn(|| run(&program, &endless, &cancel).map(drop));
            // So that the flag is raised in the middle of the work, not before it.
            std::thread::sleep(Duration::from_millis(20));
            cancel.store(true, Ordering::Relaxed);
            assert_eq!(running.join().unwrap(), Err(RunError::Cancelled), "{text}");
        });
    }
}

#[test]
fn inputs_take_their_defaults_or_the_hosts_values() {
    let mut module = module(1, 1, "local.get:0 i32.to.f32 local.get:1 out.list.point:0");
    let input = |name: &str, default| Input { name: name.into(), default };
    module.root.inputs = vec![input("count", Uniform::U32(3)), input("lean", Uniform::F32(Float(0.5)))];
    module.functions[0].params = vec![Type::I32, Type::F32];
    let given = |name: &str, value| {
        let invocation = Invocation { inputs: vec![(name.into(), value)], ..Invocation::default() };
        attempt(module.clone(), &invocation).map(|rendering| points(&rendering)).map_err(|error| error.to_string())
    };
    assert_eq!(given("count", Uniform::U32(u32::MAX)), Ok(vec![[-1.0, 0.5]]));
    assert_eq!(given("lean", Uniform::U32(1)), Err("the input `lean` takes f32, not i32".into()));
    assert_eq!(given("tint", Uniform::U32(1)), Err("this asset has no input `tint`".into()));
}

#[test]
fn impossible_sizes_are_refused_before_the_run() {
    for size in [(0, 1), (16_385, 1), (16_384, 16_384)] {
        let refused = attempt(module(1, 1, ""), &Invocation { size: Some(size), ..Invocation::default() });
        assert!(matches!(refused, Err(RunError::Invocation(_))), "{size:?}");
    }
}

#[test]
fn a_helper_takes_and_returns_values_in_order_and_starts_with_clean_locals() {
    let helper = Function {
        params: vec![Type::F32, Type::F32],
        results: vec![Type::F32, Type::F32],
        ..function("local.get:0 local.get:1 f32.sub local.get:3 9.0 local.set:3")
    };
    let rendering = render(with_helper("5.0 3.0 call:1 out.list.point:0 1.0 4.0 call:1 out.list.point:0", helper));
    assert_eq!(points(&rendering), [[2.0, 0.0], [-3.0, 0.0]]);
}

#[test]
fn a_trap_names_every_call_that_led_to_it() {
    let mut module = module(4, 4, "nop 0 0.0 0.0 part.draw:0");
    add_part(&mut module, None, 2, 2, "call:2");
    module.functions.push(function("1 0 i32.div_s drop"));
    let stack: Vec<_> = trap(module).stack.iter().map(|at| (at.function, at.instruction)).collect();
    assert_eq!(stack, [(2, 2), (1, 0), (0, 4)]);
}

#[test]
fn recursion_stops_at_256_frames() {
    let trap = trap(with_helper("call:1", function("call:1")));
    assert_eq!((trap.fault, trap.stack.len()), (Fault::CallDepth, 256));
}

#[test]
fn a_helper_shares_the_stream_but_not_the_saved_ones() {
    assert_eq!(render(with_helper("call:1 call:1", function("rng.unit drop"))).stream, 0x3c6e_f372);
    assert_eq!(draw(1, 1, "7 stream.push rng.unit drop stream.pop").stream, 0);
    assert_eq!(trap(with_helper("call:1 stream.pop", function("7 stream.push"))).fault, Fault::StreamUnderflow);
    assert_eq!(trap(with_helper("7 stream.push call:1", function("stream.pop"))).fault, Fault::StreamUnderflow);
}

#[test]
fn scopes_are_counted_across_calls() {
    let trap = trap(with_helper("call:1", function("layer.begin:2 call:1 end")));
    assert_eq!((trap.fault, trap.stack.len()), (Fault::ScopeDepth, 34));
}

#[test]
fn surfaces_give_their_memory_back_and_lists_do_not() {
    // Each layer is just over a third of the 64 MiB.
    let outcome = |text| {
        let rich = Invocation { fuel: Some(u64::MAX), ..Invocation::default() };
        attempt(module(2400, 2400, text), &rich).map(drop).map_err(|error| error.to_string())
    };
    let full = Err(Fault::Memory.to_string());
    assert_eq!(outcome("layer.begin:2 end layer.begin:2 end layer.begin:2 end"), Ok(()));
    assert_eq!(outcome("layer.begin:2 end layer.begin:3 end layer.begin:2 end"), full);
    assert_eq!(outcome("layer.begin:2 end local.get:2 layer.begin:2 end layer.begin:2 end drop"), full);
    assert_eq!(outcome("layer.begin:2 end block local.get:2 br:0 end layer.begin:2 end layer.begin:2 end"), Ok(()));
    assert_eq!(outcome("loop 256 list.begin:f32 drop br:0 end"), full);
}

#[test]
fn a_helper_goes_on_where_it_was_after_any_pause() {
    // Its loop outlasts many looks at the cancel flag, and then it needs the stream and calls another.
    let count = "loop local.get:1 1 i32.add local.tee:1 local.get:0 i32.lt_s br_if:0 end";
    let plain = |text: &str| Function {
        params: vec![Type::I32],
        results: vec![Type::I32],
        locals: vec![Type::I32],
        ..function(text)
    };
    let text = "100000 call:1 i32.to.f32 3 call:1 i32.to.f32 out.list.point:0";
    let mut module = with_helper(text, plain(&format!("{count} 1 rng.index local.get:1 call:2 i32.add")));
    module.functions.push(plain("local.get:0 local.get:1 i32.add 2 i32.mul 7 local.set:1"));
    assert_eq!(points(&render(module)), [[200_000.0, 6.0]]);
}

#[test]
fn a_trap_inside_a_plain_helper_names_its_call() {
    let helper = Function { locals: Vec::new(), ..function("nop 1 0 i32.div_s drop") };
    let stack: Vec<_> =
        trap(with_helper("nop nop call:1", helper)).stack.iter().map(|at| (at.function, at.instruction)).collect();
    assert_eq!(stack, [(1, 3), (0, 2)]);
    let endless = trap(with_helper("call:1", Function { locals: Vec::new(), ..function("call:1") }));
    assert_eq!((endless.fault, endless.stack.len()), (Fault::CallDepth, 256));
}

#[test]
fn a_helper_starts_with_none_of_the_last_ones_handles() {
    let mut module = with_helper("call:1 call:2", function("layer.begin:2 end"));
    module.functions.push(function("local.get:2 surface.paint"));
    assert_eq!(trap(module).fault, Fault::UnassignedLayer);
}

/// Mostly on a canvas of 24 and often on a pixel's centre or edge, but sometimes far off.
fn coordinate() -> impl Strategy<Value = f32> {
    prop_oneof![4 => -4.0..28.0f32, 3 => (-4..56).prop_map(|halves| halves as f32 / 2.0), 1 => -900.0..900.0f32]
}

/// Whether each pixel is painted, row by row, and whether the specification's own test says so.
fn coverage(width: u32, height: u32, text: &str, inside: impl Fn(f32, f32) -> bool) -> [Vec<bool>; 2] {
    let rich = Invocation { fuel: Some(u64::MAX), ..Invocation::default() };
    let drawn = pixels(&attempt(module(width, height, text), &rich).unwrap());
    let expected = (0..width * height).map(|index| inside((index % width) as f32, (index / width) as f32));
    [drawn.into_iter().map(|pixel| pixel != 0).collect(), expected.collect()]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_shortcuts_of_a_curve_change_no_pixel(
        controls in prop::collection::vec((coordinate(), coordinate()), 3..=4),
        thickness in prop_oneof![0.0..4.0f32, (1..9).prop_map(|whole| whole as f32), 0.0..300.0f32],
    ) {
        let (paint, distance) = [("curve", Instr::DistBezier), ("curve.cubic", Instr::DistBezierCubic)][controls.len() - 3];
        let text: String = controls.iter().map(|(x, y)| format!("{x:?},{y:?} ")).collect();
        let [drawn, expected] = coverage(24, 24, &format!("{text} {thickness:?} #ffffffff {paint}"), |x, y| {
            let points: Vec<_> = [(x, y)].iter().chain(&controls).map(|&(x, y)| Value::Vec2(Vec2::new(x, y))).collect();
            matches!(fold(distance, &points), Some(Ok(Value::F32(Float(found)))) if found <= thickness * 0.5)
        });
        prop_assert_eq!(drawn, expected);
    }

    #[test]
    fn the_shortcuts_of_a_tall_polygon_change_no_pixel(
        vertices in prop::collection::vec((coordinate(), coordinate().prop_map(|y| y * 23.0)), 3..8),
    ) {
        let text: String = vertices.iter().map(|(x, y)| format!("{x:?} {y:?} ")).collect();
        let [drawn, expected] = coverage(8, 530, &format!("{text} #ffffffff poly:{}", vertices.len()), |x, y| {
            let (cx, cy) = (x + 0.5, y + 0.5);
            let edges = vertices.iter().zip(vertices.iter().cycle().skip(vertices.len() - 1));
            let crossed = edges.filter(|(a, d)| (a.1 > cy) != (d.1 > cy) && cx < (d.0 - a.0) * (cy - a.1) / (d.1 - a.1) + a.0);
            crossed.count() % 2 == 1
        });
        prop_assert_eq!(drawn, expected);
    }
}
