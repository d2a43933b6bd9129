//! Makes every loop of an author's materia end. Nothing can stop a shader once it runs, and one
//! that never ends takes the device with it, or the whole desktop.

use crate::syntax;

/// For all the loops of one invocation. Mesa's software adapter silently leaves a loop at 65,535.
pub const MOST_TURNS: u32 = 20_000;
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
