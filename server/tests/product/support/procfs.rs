//! What a process takes of the machine, as Linux tells it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::Process;

/// Linux's `USER_HZ` is 100.
const TICK: Duration = Duration::from_millis(10);

impl Process {
    pub fn resident_mib(&self) -> u64 {
        number(&self.read("status"), "VmRSS:") >> 10
    }

    pub fn threads(&self) -> u64 {
        number(&self.read("status"), "Threads:")
    }

    pub fn cpu_time(&self) -> Duration {
        let stat = self.read("stat");
        let in_user_and_kernel = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        TICK * in_user_and_kernel.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
    }

    /// How often its threads have gone to sleep.
    pub fn naps(&self) -> u64 {
        let statuses = self.entries("task").flat_map(|task| fs::read_to_string(task.join("status")));
        statuses.map(|status| number(&status, "\nvoluntary_ctxt_switches:")).sum()
    }

    pub fn watches(&self) -> usize {
        self.entries("fdinfo").flat_map(fs::read_to_string).map(|info| info.matches("inotify wd").count()).sum()
    }

    pub fn listening_sockets(&self) -> usize {
        const LISTEN: &str = "0A";
        let own: Vec<_> = self.entries("fd").flat_map(fs::read_link).collect();
        let table = self.read("net/tcp");
        let rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        rows.filter(|row| row[3] == LISTEN && own.contains(&format!("socket:[{}]", row[9]).into())).count()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).unwrap()
    }

    fn entries(&self, folder: &str) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(format!("/proc/{}/{folder}", self.0.id())).unwrap().flatten().map(|entry| entry.path())
    }
}

fn number(status: &str, label: &str) -> u64 {
    status.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}
