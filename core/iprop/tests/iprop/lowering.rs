//! The register code against a plain reading of the stack code, on random programs.

use proptest::prelude::*;
use retablo_iprop::*;

use crate::support::*;

/// What a run shows: the points written and the fuel used, or the fault and its instruction.
type Outcome = Result<(Vec<[u32; 2]>, u64), (Fault, usize)>;

/// The position of the `Else` (if wanted) or `End` that belongs to the label opened at `start`.
fn closer(code: &[Instr], start: usize, stop_at_else: bool) -> usize {
    let mut depth = 0;
    let closes = |&position: &usize| {
        match code[position] {
            Instr::Block | Instr::Loop | Instr::If => depth += 1,
            Instr::End => depth -= 1,
            _ => {}
        }
        depth == 0 || (depth == 1 && stop_at_else && code[position] == Instr::Else)
    };
    (start..).find(closes).unwrap()
}

/// One unit of fuel for each instruction, and every value on a real stack.
fn interpret(code: &[Instr], budget: u64) -> Outcome {
    let mut locals = [Value::I32(0), Value::F32(Float(0.0))];
    let (mut stack, mut labels, mut points) = (Vec::new(), Vec::<(usize, usize)>::new(), Vec::new());
    let (mut next, mut fuel, mut skipped) = (0, 0, false);
    while let Some(&instr) = code.get(next) {
        let here = next;
        (next, fuel) = (next + 1, fuel + 1);
        if fuel > budget {
            return Err((Fault::Fuel { budget }, here));
        }
        match instr {
            Instr::Block | Instr::Loop => labels.push((here, stack.len())),
            Instr::If => {
                if stack.pop() == Some(Value::I32(0)) {
                    next = closer(code, here, true);
                    skipped = code[next] == Instr::Else;
                }
                labels.push((here, stack.len()));
            }
            Instr::Else if std::mem::take(&mut skipped) => {}
            Instr::Else => next = closer(code, labels.last().unwrap().0, false),
            Instr::End => _ = labels.pop(),
            Instr::BrIf(_) if stack.pop() == Some(Value::I32(0)) => {}
            Instr::Br(depth) | Instr::BrIf(depth) => {
                labels.truncate(labels.len() - usize::from(depth));
                let (start, height) = *labels.last().unwrap();
                stack.truncate(height);
                next = if code[start] == Instr::Loop { labels.pop().unwrap().0 } else { closer(code, start, false) };
            }
            Instr::Return => break,
            Instr::ConstI32(value) => stack.push(Value::I32(value)),
            Instr::ConstF32(value) => stack.push(Value::F32(value)),
            Instr::ConstColor(value) => stack.push(Value::Color(value)),
            Instr::LocalGet(local) => stack.push(locals[usize::from(local)].clone()),
            Instr::LocalSet(local) => locals[usize::from(local)] = stack.pop().unwrap(),
            Instr::LocalTee(local) => locals[usize::from(local)] = stack.last().unwrap().clone(),
            Instr::Drop => _ = stack.pop(),
            Instr::Dup => stack.extend_from_within(stack.len() - 1..),
            Instr::OutListPoint(_) => {
                let [Value::F32(x), Value::F32(y)] = stack.split_off(stack.len() - 2)[..] else { panic!() };
                points.push([x.0, y.0].map(bits));
            }
            _ => {
                let operands = stack.split_off(stack.len() - instr.signature().map_or(2, |(pops, _)| pops.len()));
                stack.push(fold(instr, &operands).unwrap().map_err(|fault| (fault, here))?);
            }
        }
    }
    Ok((points, fuel))
}

/// A scalar NaN's payload is the processor's choice.
fn bits(value: f32) -> u32 {
    if value.is_nan() { u32::MAX } else { value.to_bits() }
}

fn execute(text: &str, budget: u64) -> Outcome {
    match attempt(module(1, 1, text), &Invocation { fuel: Some(budget), ..Invocation::default() }) {
        Ok(rendering) => Ok((points(&rendering).iter().map(|point| point.map(bits)).collect(), rendering.fuel_used)),
        Err(RunError::Trap(trap)) => Err((trap.fault, trap.stack[0].instruction)),
        Err(other) => panic!("{other}"),
    }
}

/// Expands a grammar, taking each decision from a list. When that runs out, it takes the first and shortest form.
struct Author<'a> {
    choices: std::slice::Iter<'a, u8>,
    labels: usize,
}

impl Author<'_> {
    const INTS: &'static str = "local.get:0|3|-1|0|I I +|I I +|I I +|I dup +|I local.tee:0|F F ?|F f32.to.i32|I S\
        |I i32.neg|I { block drop I }|I { loop S }|I I { if S else drop I }|I I i32.mul I i32.add|I I I i32.mul i32.add\
        |I I I i32.shr_u i32.xor|I I i32.mul dup i32.add|F F f32.mul f32.to.i32|C color.r|C color.g|C color.b";
    const COLORS: &'static str = "#80ff40c0|#00ffffff N|#ff00ffff N|C #ffff00ff N color.mul|C #ff00ffff N color.mul\
        |#00ffffff N C color.mul|C N|C C color.mul|#00ffffff I I i32.max color.shade";
    const FLOATS: &'static str = "local.get:1|0.5|NaN|-2.0|F F *|F F *|I i32.to.f32|F local.tee:1|F S|F f32.abs\
        |F f32.sqrt|F f32.neg|F F vec2.make vec2.y|F F vec2.make F vec2.mul vec2.x|F F F lerp\
        |F F f32.mul F f32.add|F F F f32.mul f32.add|F F F F f32.mul drop f32.add";
    const STATEMENTS: &'static str = "|S S|S S S|I local.set:0|F local.set:1|I i32.to.f32 F out.list.point:0\
        |I i32.to.f32 F out.list.point:0|I drop|{ block S S }|{ loop S S }|I { if S }|I { if S else S }\
        |I br_if:|F I br_if: drop|I { if F br: }|I { if return }\
        |{ loop local.get:0 I i32.lt_s { if S local.get:0 1 i32.add local.set:0 br:1 } }\
        |{ loop local.get:0 9 i32.lt_s { if S local.get:0 I i32.add local.set:0 br:1 } }";

    fn choose<'t>(&mut self, options: &'t str) -> &'t str {
        let choice = self.choices.next().map_or(0, |&choice| usize::from(choice));
        options.split('|').cycle().nth(choice).unwrap()
    }

    fn expand(&mut self, form: &str) -> String {
        let expand_word = |word: &str| {
            let options = match word {
                "I" => Self::INTS,
                "F" => Self::FLOATS,
                "C" => Self::COLORS,
                "N" => "I 0 i32.max color.shade|77 0 i32.max color.shade|300 0 i32.max color.shade",
                "S" => Self::STATEMENTS,
                "+" => {
                    "i32.add|i32.sub|i32.mul|i32.div_s|i32.rem_s|i32.and|i32.or|i32.xor|i32.shl|i32.shr_u\
                    |i32.eq|i32.ne|i32.lt_s|i32.gt_s|i32.le_s|i32.ge_s|i32.lt_u|i32.max|i32.min"
                }
                "*" => "f32.add|f32.sub|f32.mul|f32.div|f32.min",
                "?" => "f32.eq|f32.ne|f32.lt|f32.gt|f32.le|f32.ge",
                "br:" | "br_if:" => {
                    return format!("{word}{}", self.choices.next().map_or(0, |&n| usize::from(n) % self.labels));
                }
                "{" => {
                    self.labels += 1;
                    return String::new();
                }
                "}" => {
                    self.labels -= 1;
                    return "end".into();
                }
                _ => return word.into(),
            };
            let form = self.choose(options);
            self.expand(form)
        };
        form.split_whitespace().map(expand_word).collect::<Vec<_>>().join(" ")
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn results_fuel_and_traps_are_those_of_the_stack_code(
        choices in prop::collection::vec(any::<u8>(), 0..70),
        budget in 1..300u64,
    ) {
        let form = "{ block S S S } local.get:0 i32.to.f32 local.get:1 out.list.point:0";
        let text = Author { choices: choices.iter(), labels: 0 }.expand(form);
        // A branch out of an expression that has replaced its block's own operand by another type is invalid.
        prop_assume!(validate(module(1, 1, &text)).is_ok());
        prop_assert_eq!(execute(&text, budget), interpret(&code(&text), budget), "{}", text);
    }
}

#[test]
fn a_straight_run_longer_than_one_op_can_pay_for_is_counted_exactly() {
    let sums: String = (0..3000).map(|n| format!("{n} i32.add ").repeat(12)).collect();
    let text = format!("0 {sums} i32.to.f32 0.0 out.list.point:0");
    for budget in [65_534, 65_535, 65_536, 70_000, 100_000] {
        assert_eq!(execute(&text, budget), interpret(&code(&text), budget));
    }
}
