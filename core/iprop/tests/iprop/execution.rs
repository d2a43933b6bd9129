//! Invocations, calls, streams and the limits of a run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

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
