//! The traps of many seeds, told once for each place and kind.

use retablo_base::Diagnostic;

/// Those of seeds that were tried in order, from 0.
#[derive(Default)]
pub struct Traps {
    groups: Vec<SeedTrap>,
    tried: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedTrap {
    /// The trap as the first seed met it.
    pub trap: Diagnostic,
    /// In order, and never empty.
    pub seeds: Vec<u32>,
    /// How many seeds were tried.
    pub among: u32,
}

impl Traps {
    pub fn note(&mut self, seed: u32, trap: Option<&Diagnostic>) {
        self.tried += 1;
        let Some(trap) = trap else { return };
        let is_here = |group: &SeedTrap| is_anywhere(trap) || group.trap.range == trap.range;
        match self.groups.iter_mut().find(|group| is_here(group) && is_same_trap(&group.trap, trap)) {
            Some(group) => group.seeds.push(seed),
            None => self.groups.push(SeedTrap { trap: trap.clone(), seeds: vec![seed], among: 0 }),
        }
    }

    pub fn into_groups(self) -> Vec<SeedTrap> {
        self.groups.into_iter().map(|group| SeedTrap { among: self.tried, ..group }).collect()
    }
}

impl SeedTrap {
    /// A trap names its own seed. This adds how many others share it.
    pub fn warning(&self) -> Diagnostic {
        let (message, last) = (&self.trap.message, self.among - 1);
        let message = match self.seeds.len() - 1 {
            0 => message.clone(),
            1 => format!("{message}, and with 1 other of seeds 0 to {last}"),
            others => format!("{message}, and with {others} others of seeds 0 to {last}"),
        };
        Diagnostic { message, ..self.trap.clone() }
    }
}

/// Whether two traps differ only in their seeds and in values such as an index. Their ranges need
/// only overlap, since one may have been carried across an edit.
pub fn is_same_trap(one: &Diagnostic, other: &Diagnostic) -> bool {
    one.code == other.code && one.trap == other.trap && (is_anywhere(one) || one.range.intersect(other.range).is_some())
}

fn is_anywhere(trap: &Diagnostic) -> bool {
    trap.trap.is_some_and(|facts| facts.is_anywhere)
}
