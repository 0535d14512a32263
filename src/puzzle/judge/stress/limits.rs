//! The limits on a solution's time and memory, and the polling that measures its memory.
//!
//! Limiting the address space would not work, because sanitizers and virtual machines reserve far
//! more memory than they use.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::orphans;

pub const MEGABYTE: u64 = 1 << 20;

/// The shortest pause between two measurements of memory. In this time a program can fill some tens
/// of megabytes.
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Limits {
    /// The time that a solution may take to answer one board.
    pub time: Duration,
    /// The memory in bytes allowed for a solution and all the processes that it starts, together.
    pub memory: u64,
}

impl Limits {
    pub fn at_most(self, time: Duration) -> Self {
        Self { time: self.time.min(time), ..self }
    }
}

pub struct MemoryWatch {
    due: Instant,
    /// The most memory, in bytes, that the solution's processes were seen to use together.
    pub peak: u64,
}

impl MemoryWatch {
    pub fn start() -> Self {
        Self { due: Instant::now() + PAUSE, peak: 0 }
    }

    pub fn is_within(&self, limits: Limits) -> bool {
        self.peak <= limits.memory
    }

    pub fn look_if_due(&mut self) {
        if Instant::now() >= self.due {
            self.look();
        }
    }

    pub fn look(&mut self) {
        let started = Instant::now();
        self.peak = self.peak.max(used_by_descendants());
        // Measuring is slow on a machine with many processes. Pause for longer there, so as not to
        // take a core away from the solution.
        self.due = Instant::now() + PAUSE.max(4 * started.elapsed());
    }
}

fn used_by_descendants() -> u64 {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted.with_memory());
    let ours = Pid::from_u32(std::process::id());
    let mut parents = HashSet::from([ours]);
    let mut bytes = 0;
    // Skip processes that are older than we are. On Windows a process keeps the id of its dead
    // parent, and one of our processes may since have been given that id.
    let since = system.process(ours).map_or(0, Process::start_time);
    let mut others: Vec<_> =
        system.processes().values().filter(|process| process.start_time() >= since).collect();
    while !parents.is_empty() {
        let children: Vec<_> = others
            .extract_if(.., |process| process.parent().is_some_and(|pid| parents.contains(&pid)))
            .filter(|child| !orphans::is_inherited(child.pid().as_u32()))
            .collect();
        bytes += children.iter().map(|child| child.memory()).sum::<u64>();
        parents = children.iter().map(|child| child.pid()).collect();
    }
    bytes
}
