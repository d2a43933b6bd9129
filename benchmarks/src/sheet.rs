//! A sheet of seeds from the real command line, start and PNG included, held to one core and to two.

use std::process::Command;

use crate::Result;
use crate::measure::{Comparison, Target, compare};
use crate::process::{elapsed, in_repository, retablo};

/// From the root of the repository.
const PROPS: [(&str, &str); 2] =
    [("sky-island", "fixtures/ips/sky-island.ips"), ("clouds", "benchmarks/programs/clouds.ips")];
const ROUNDS: usize = 7;

pub fn run() -> Result<Vec<Comparison>> {
    let (retablo, [one, other]) = (retablo()?, two_cores()?);
    let folder = tempfile::tempdir()?;
    let compare_cores = |(name, path)| {
        let prop = in_repository(path);
        let render = |cores: String, sheet: &str| {
            let mut command = Command::new("taskset");
            command.args(["--cpu-list", &cores]).arg(&retablo).arg("render").arg(&prop);
            command.args(["--seeds", "0..256", "-o"]).arg(folder.path().join(sheet));
            elapsed(&mut command, "it is part of util-linux")
        };
        let (alone, together) = (|| render(one.to_string(), "1.png"), || render(format!("{one},{other}"), "2.png"));
        let comparison = compare(name, Target::AtLeast(1.7), ROUNDS, alone, together)?;
        if std::fs::read(folder.path().join("1.png"))? != std::fs::read(folder.path().join("2.png"))? {
            return Err(format!("the two sheets of {name} differ").into());
        }
        Ok(comparison)
    };
    PROPS.into_iter().map(compare_cores).collect()
}

/// The first and the last that this process may use, since neighbours are often two threads of one core.
fn two_cores() -> Result<[u32; 2]> {
    let status = std::fs::read_to_string("/proc/self/status").map_err(|_| "choosing cores needs Linux")?;
    let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap_or_default();
    match list.trim().split([',', '-']).map(str::parse).collect::<std::result::Result<Vec<u32>, _>>()?[..] {
        [first, .., last] => Ok([first, last]),
        _ => Err("this machine has only one core".into()),
    }
}
