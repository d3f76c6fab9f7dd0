//! A bot's process group, which ends with its owner even if that gets no chance to clean up.
//!
//! The `process-wrap` crate can do that only on Linux, and only for the bot and not its children.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// Nothing is written to this script, so `read` returns only when the pipe is closed. The system
/// does that however we end, even by a signal that cannot be caught.
const GUARD: &str = r#"trap '' HUP INT TERM; read -r line; kill -s KILL -- "-$1""#;

pub(super) struct Group {
    leader: Pid,
    /// `None` on a system with no shell, where only [`Group::kill`] ends the group.
    guard: Option<Child>,
}

impl Group {
    pub(super) fn led_by(leader: &Child) -> Group {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD, "yomi-bot-guard", &leader.id().to_string()]).env_clear();
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it is spared by whatever is sent to ours or to the bot's.
        Group { leader: Pid::from_child(leader), guard: guard.process_group(0).spawn().ok() }
    }

    pub(super) fn kill(&mut self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
        if let Some(mut guard) = self.guard.take() {
            let _ = guard.kill().and_then(|()| guard.wait());
        }
    }
}
