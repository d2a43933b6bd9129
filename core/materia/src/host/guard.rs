//! Makes every loop of an author's materia end. Nothing can stop a shader once it runs, and one
//! that never ends takes the device with it, or the whole desktop.

use naga::{Block, Function, Module, Statement};

use crate::syntax;

/// For all the loops of one invocation. Mesa's software adapter silently leaves a loop at 65,535.
pub const MOST_TURNS: u32 = 20_000;
/// A driver inlines every call, so forty short functions that each call the next twice never finish compiling.
pub const MOST_EXPRESSIONS: usize = 200_000;
/// No materia may bind it, so it is free for the alarm.
pub const GROUP: u32 = 3;

/// Each turn of a loop is counted. The first invocation to run out raises an alarm, at which the
/// rest give up too.
pub fn guarded(wgsl: &str) -> String {
    let (mut text, mut copied, mut is_in_head) = (String::new(), 0, false);
    for token in syntax::tokens(wgsl) {
        is_in_head |= matches!(token.text, "loop" | "for" | "while");
        // An expression has no braces, so the first is the body's.
        if token.text == "{" && std::mem::take(&mut is_in_head) {
            text.extend([&wgsl[copied..token.end()], " if retablo_is_spent() { break; }"]);
            copied = token.end();
        }
    }
    format!(
        "{text}{}
        @group({GROUP}) @binding(0) var<storage, read_write> retablo_alarm: atomic<u32>;
        var<private> retablo_turns: u32;
        fn retablo_is_spent() -> bool {{
            retablo_turns++;
            if retablo_turns == 256u && atomicLoad(&retablo_alarm) != 0u {{ retablo_turns += {MOST_TURNS}u; }}
            if retablo_turns <= {MOST_TURNS}u {{ return false; }}
            atomicStore(&retablo_alarm, 1u);
            return true;
        }}",
        &wgsl[copied..]
    )
}

/// The expressions of the largest entry point, with those of each function counted once for each call.
pub fn inlined_size(module: &Module) -> usize {
    let size = |function: &Function, sizes: &[usize]| {
        called(&function.body, sizes).saturating_add(function.expressions.len() + 1)
    };
    // A function comes after all that it calls.
    let mut sizes = Vec::new();
    for (_, function) in module.functions.iter() {
        sizes.push(size(function, &sizes));
    }
    module.entry_points.iter().map(|entry| size(&entry.function, &sizes)).max().unwrap_or(0)
}

fn called(block: &Block, sizes: &[usize]) -> usize {
    let sum = |blocks: Vec<&Block>| blocks.iter().map(|block| called(block, sizes)).fold(0, usize::saturating_add);
    let size = |statement: &Statement| match statement {
        Statement::Call { function, .. } => sizes[function.index()],
        Statement::Block(block) => called(block, sizes),
        Statement::If { accept, reject, .. } => sum(vec![accept, reject]),
        Statement::Loop { body, continuing, .. } => sum(vec![body, continuing]),
        Statement::Switch { cases, .. } => sum(cases.iter().map(|case| &case.body).collect()),
        _ => 0,
    };
    block.iter().map(size).fold(0, usize::saturating_add)
}
