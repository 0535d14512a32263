//! Finds the processes that a solution left behind, and tells them from those that `nrooks`
//! inherited.
//!
//! In `nrooks stress a.py > >(tee log)`, the shell starts `tee` and then becomes `nrooks`. So `tee`
//! is our child, though we did not start it. We must not kill it, or count its memory.

pub use platform::{adopt, is_inherited, kill};

#[cfg(target_os = "linux")]
mod platform {
    use std::fs;
    use std::sync::OnceLock;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// What was there before we started any process.
    struct Inherited {
        children: Vec<Pid>,
        /// Our own process group, and the groups of those children. What the children start later
        /// is usually in one of these groups. A solution is not, since it gets a new group.
        groups: Vec<Pid>,
    }

    static INHERITED: OnceLock<Inherited> = OnceLock::new();

    /// Asks the kernel to make any of our descendants our own child when its parent dies. Call this
    /// before starting any process.
    pub fn adopt() {
        let children: Vec<Pid> = children().collect();
        let groups = children.iter().filter_map(|&child| group_of(child));
        let groups = groups.chain([process::getpgrp()]).collect();
        INHERITED.get_or_init(|| Inherited { children, groups });
        _ = process::set_child_subreaper(Some(process::getpid()));
    }

    pub fn is_inherited(pid: u32) -> bool {
        let Some((pid, Inherited { children, groups })) =
            Pid::from_raw(pid.cast_signed()).zip(INHERITED.get())
        else {
            return false;
        };
        children.contains(&pid) || group_of(pid).is_some_and(|group| groups.contains(&group))
    }

    fn group_of(pid: Pid) -> Option<Pid> {
        process::getpgid(Some(pid)).ok()
    }

    /// Kills the processes that left a solution's process group, as `setsid` and `timeout` do.
    pub fn kill() {
        // `wait` fails when we have no child. That is the usual case, and it saves searching
        // `/proc`.
        while process::wait(WaitOptions::NOHANG).is_ok() {
            let killed: Vec<Pid> = children()
                .filter(|child| !is_inherited(child.as_raw_pid().cast_unsigned()))
                .filter(|&child| process::kill_process(child, Signal::KILL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            for child in killed {
                _ = process::waitpid(Some(child), WaitOptions::empty());
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let ours = format!("\nPPid:\t{}\n", std::process::id());
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            fs::read_to_string(entry.path().join("status")).ok()?.contains(&ours).then_some(pid)
        })
    }
}

/// Elsewhere only the solution's own process group, or its tree on Windows, is killed.
#[cfg(not(target_os = "linux"))]
mod platform {
    pub fn adopt() {}

    pub fn is_inherited(_: u32) -> bool {
        false
    }

    pub fn kill() {}
}
