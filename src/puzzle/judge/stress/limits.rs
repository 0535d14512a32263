//! The time and the memory that a solution may take, and the watch that is kept on its memory.
//!
//! A limit on address space would not do: sanitizers and virtual machines reserve far more than they use.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub const MEGABYTE: u64 = 1 << 20;

/// In this time a program can fill some tens of megabytes.
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Limits {
    /// For one board.
    pub time: Duration,
    /// In bytes, for a solution and all that it starts.
    pub memory: u64,
}

impl Limits {
    pub fn at_most(self, time: Duration) -> Self {
        Self { time: self.time.min(time), ..self }
    }
}

pub struct MemoryWatch {
    due: Instant,
    /// The most bytes that were seen in use.
    pub peak: u64,
}

impl MemoryWatch {
    pub fn start() -> Self {
        Self { due: Instant::now() + PAUSE, peak: 0 }
    }

    pub fn look_if_due(&mut self) {
        if Instant::now() >= self.due {
            self.look();
        }
    }

    pub fn look(&mut self) {
        let started = Instant::now();
        self.peak = self.peak.max(used_by_descendants());
        // Among many processes a look is slow, and must not take a core from the solution.
        self.due = Instant::now() + PAUSE.max(4 * started.elapsed());
    }
}

fn used_by_descendants() -> u64 {
    let (mut system, wanted) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted.with_memory());
    let ours = Pid::from_u32(std::process::id());
    let (mut parents, mut bytes) = (HashSet::from([ours]), 0);
    // On Windows an old process keeps its dead parent's id, which one of ours may have got since.
    let since = system.process(ours).map_or(0, Process::start_time);
    let mut others: Vec<_> =
        system.processes().values().filter(|own| own.start_time() >= since).collect();
    while !parents.is_empty() {
        let children: Vec<_> = others
            .extract_if(.., |own| own.parent().is_some_and(|pid| parents.contains(&pid)))
            .collect();
        bytes += children.iter().map(|child| child.memory()).sum::<u64>();
        parents = children.iter().map(|child| child.pid()).collect();
    }
    bytes
}
