//! Formatting, the canonical form, optimizing and a trip through a file change nothing that a run shows.

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use retablo_base::Language;
use retablo_base::testing::Project;
use retablo_iprop::{self as iprop, Fault, Image, Instr, Invocation, Program, RunError, WriteOptions};
use retablo_ips::{Ips, Optimization, compile};

use crate::{faults, generator};

/// Set `PROGRAMS` to try more.
const PROGRAMS: u64 = 64;

/// The pixels, the outputs and the state of the random stream, or the trap.
type Outcome = Result<(Image, String, u32), Fault>;

struct Case {
    text: String,
    part: String,
    program: Program,
    outcomes: Vec<Outcome>,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let count = std::env::var("PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let case = |(text, part): (String, String)| {
        let program = compiled(&text, &part, Optimization::On);
        Case { outcomes: outcomes(&program), text, part, program }
    };
    (0..count).map(generator::program).map(case).collect()
});

fn compiled(text: &str, part: &str, optimization: Optimization) -> Program {
    let mut project = Project::default();
    let [_, file] = [("leaf.ips", part), ("main.ips", text)].map(|(name, text)| {
        let file = project.write(name, text);
        if let Some(fault) = faults(&mut project, file).first() {
            let (before, after) = text.split_at(fault.range.start().into());
            panic!("{}: {before}⟦HERE⟧{after}", fault.message);
        }
        file
    });
    project
        .ask(|db| compile(db, file, optimization))
        .unwrap()
        .unwrap_or_else(|fault| panic!("{fault:?}\n{text}"))
        .program
}

fn outcomes(program: &Program) -> Vec<Outcome> {
    let outcome = |(seed, size)| match iprop::run(
        program,
        &Invocation { seed, size, ..Invocation::default() },
        &AtomicBool::new(false),
    ) {
        Ok(drawn) => Ok((drawn.image, format!("{:?}", drawn.outputs), drawn.stream)),
        Err(RunError::Trap(trap)) => Err(trap.fault),
        Err(other) => panic!("{other:?}"),
    };
    [(0, None), (0x9e37_79b9, Some((18, 15)))].into_iter().map(outcome).collect()
}

impl Case {
    fn assert_same(&self, other: &Program, how: &str) {
        assert!(outcomes(other) == self.outcomes, "{}\nwith the part\n{}\ndiffers from\n{how}", self.text, self.part);
    }

    /// Holds both files to `rewrite`, which must change most of them.
    fn assert_all_survive(rewrite: impl Fn(&mut Project, retablo_base::File) -> Option<String>) {
        let mut changed = 0;
        for case in CASES.iter() {
            let mut project = Project::default();
            let [part, text] = [("leaf.ips", &case.part), ("main.ips", &case.text)].map(|(name, text)| {
                let file = project.write(name, text);
                rewrite(&mut project, file).unwrap_or_else(|| text.clone())
            });
            changed += usize::from(text != case.text);
            case.assert_same(&compiled(&text, &part, Optimization::On), &format!("{text}\nwith the part\n{part}"));
        }
        assert!(2 * changed > CASES.len(), "only {changed} were rewritten");
    }
}

#[test]
fn most_programs_draw_and_some_trap() {
    let draws = |image: &Image| image.rgba.chunks(4).filter(|pixel| pixel[3] > 0).count() >= 8;
    let drawn = CASES.iter().filter(|case| case.outcomes[0].as_ref().is_ok_and(|(image, ..)| draws(image))).count();
    let trapped = CASES.iter().filter(|case| case.outcomes.iter().any(Result::is_err)).count();
    assert!(3 * drawn > 2 * CASES.len() && trapped > 0, "of {}, {drawn} draw and {trapped} trap", CASES.len());
}

#[test]
fn the_programs_call_every_builtin() {
    let builtins =
        include_str!("../../../../spec/ips/builtins.toml").lines().filter_map(|line| line.strip_prefix("name = "));
    let all: String =
        CASES.iter().flat_map(|case| case.text.split_whitespace().chain(case.part.split_whitespace())).collect();
    let missing: Vec<_> = builtins.filter(|name| !all.contains(&format!("{}(", name.trim_matches('"')))).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn formatting_changes_nothing() {
    Case::assert_all_survive(|project, file| Some(project.ask(|db| Ips.format(db, file))));
}

#[test]
fn the_canonical_form_changes_nothing() {
    Case::assert_all_survive(|project, file| Some(project.ask(|db| Ips.rewrites(db, file)).pop()?.text));
}

#[test]
fn optimizing_changes_nothing() {
    for case in CASES.iter() {
        case.assert_same(&compiled(&case.text, &case.part, Optimization::Off), "itself as written");
    }
}

#[test]
fn a_write_and_a_read_change_nothing() {
    for case in CASES.iter() {
        for (debug, compress) in [(false, false), (false, true), (true, false), (true, true)] {
            let module = iprop::read(&iprop::write(&case.program, WriteOptions { debug, compress })).unwrap();
            case.assert_same(
                &iprop::validate(module).unwrap(),
                &format!("its file, debug {debug}, compress {compress}"),
            );
        }
    }
}

/// The mnemonics of each function of `draw { body }`.
fn code(declarations: &str, body: &str, optimization: Optimization) -> Vec<String> {
    let text = format!("asset A {{ size 8x8 {declarations} draw {{ {body} }} }}");
    let program = compiled(&text, crate::LEAF, optimization);
    let listing = |code: &[Instr]| code.iter().map(|instr| instr.mnemonic()).collect::<Vec<_>>().join(" ");
    program.module().functions.iter().map(|function| listing(&function.code)).collect()
}

#[test]
fn without_optimizing_all_but_constants_stay_as_written() {
    let listed = code("const i32 two = 1 + 1 spare() { return }", "if (0) { x = two * 3 }", Optimization::Off);
    assert_eq!(listed, ["const.i32 if const.i32 const.i32 i32.mul local.set end", "return"]);
}

#[test]
fn optimizing_leaves_only_what_shows() {
    let pixel = "const.i32 const.i32 const.color pixel";
    for (body, expected) in [
        ("half = 8 / 2 pixel(half - 1, half, color.shade(#123, half))", pixel),
        ("big = 0 if (big) { spare() } else { pixel(0, 0, #fff) } while (big) { spare() }", pixel),
        ("unused = sin(seed) abs(seed)", ""),
        ("return; spare()", "return"),
        ("unused = unit()", "rng.unit local.set"),
        ("zero = 0 unused = 1 / zero", "const.i32 const.i32 i32.div_s local.set"),
        ("if (seed) { one = 1 } stream_push(one)", "stream.state if const.i32 local.set end local.get stream.push"),
        ("x = seed stream_push(x)", "stream.state local.tee stream.push"),
    ] {
        assert_eq!(code("spare() {}", body, Optimization::On), [expected], "{body}");
    }
}
