//! The same per-pixel loops in `.ips` and in Lua 5.4. Neither side's start or compilation is timed.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cpu_time::ThreadTime;
use retablo_base::testing::Project;
use retablo_iprop::{Invocation, Program};
use retablo_ips::Optimization;

use crate::Result;
use crate::measure::{Comparison, Target, compare};
use crate::process::output;

/// Each has an `.ips` and a `.lua` file in `programs/`.
const PROGRAMS: [&str; 4] = ["mixed", "integer", "float", "helper"];
const ROUNDS: usize = 15;
/// Pictures drawn in each round.
const DRAWS: u32 = 20;

pub fn run() -> Result<Vec<Comparison>> {
    PROGRAMS.into_iter().map(compare_with_lua).collect()
}

fn compare_with_lua(name: &'static str) -> Result<Comparison> {
    let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name);
    let program = compile(&std::fs::read_to_string(stem.with_extension("ips"))?)?;
    let draw = || retablo_iprop::run(&program, &Invocation::default(), &AtomicBool::new(false));
    let picture = draw()?.image.rgba;
    let vm = || {
        let start = ThreadTime::now();
        (0..DRAWS).try_for_each(|_| std::hint::black_box(draw()).map(drop))?;
        Ok(start.elapsed() / DRAWS)
    };
    compare(name, Target::AtMost(0.7), ROUNDS, vm, || lua(&stem.with_extension("lua"), &picture))
}

fn compile(text: &str) -> Result<Program> {
    let mut project = Project::default();
    let file = project.write("main.ips", text);
    let compiled = project.ask(|db| retablo_ips::compile(db, file, Optimization::On));
    Ok(compiled.and_then(|prop| prop.ok()).ok_or("the program has errors, which `retablo check` will show")?.program)
}

/// The time of one picture, which must be the same as the VM's.
fn lua(script: &Path, picture: &[u8]) -> Result<Duration> {
    let mut command = Command::new("lua5.4");
    command.arg(script.with_file_name("harness.lua")).arg(script).arg(DRAWS.to_string());
    let printed = output(&mut command, "install it with `apt-get install lua5.4` or `brew install lua@5.4`")?;
    let printed = String::from_utf8(printed)?;
    let (seconds, pixels) = printed.split_once('\n').ok_or("Lua printed no time")?;
    let expected = picture.as_chunks().0.iter().map(|&rgba| Ok(u32::from_le_bytes(rgba)));
    if !pixels.lines().map(str::parse).eq(expected) {
        return Err(format!("{} does not draw the same picture as the VM", script.display()).into());
    }
    Ok(Duration::from_secs_f64(seconds.trim().parse()?) / DRAWS)
}
