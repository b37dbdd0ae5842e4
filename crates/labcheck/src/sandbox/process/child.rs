//! A process that labcheck has started, by itself or through a fork server.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, ExitStatus};

use super::forks::Fork;
use super::system::{self, Screen};
use crate::sandbox::process::Ending;

/// The program's ends of its three streams.
pub struct Streams {
    pub stdin: PipeReader,
    pub stdout: Screen,
    pub stderr: PipeWriter,
}

/// A process that leads a group of its own. Dropping it ends the group.
pub struct Child {
    origin: Origin,
    has_killed: bool,
}

enum Origin {
    Spawned(std::process::Child),
    Forked(Fork),
}

impl Streams {
    /// Makes these the streams of `command`.
    pub fn attach(self, command: &mut Command) {
        command.stdin(self.stdin).stdout(self.stdout);
        command.stderr(self.stderr);
    }
}

impl Child {
    pub fn spawn(command: Command) -> io::Result<Self> {
        system::spawn(command).map(|child| Self::new(Origin::Spawned(child)))
    }

    pub fn of_fork(fork: Fork) -> Self {
        Self::new(Origin::Forked(fork))
    }

    fn new(origin: Origin) -> Self {
        Self {
            origin,
            has_killed: false,
        }
    }

    pub fn id(&self) -> u32 {
        match &self.origin {
            Origin::Spawned(child) => child.id(),
            Origin::Forked(fork) => fork.id(),
        }
    }

    /// How the process has ended, if it has.
    pub fn ending(&mut self) -> Option<Ending> {
        let status: ExitStatus = match &mut self.origin {
            Origin::Spawned(child) => child.try_wait().ok()??,
            Origin::Forked(fork) => fork.status()?,
        };
        let signalled = || system::signal_of(status).map(Ending::Signalled);
        status.code().map(Ending::Exited).or_else(signalled)
    }

    /// Ends the process and its children. It does so once, as their number may then be reused.
    pub fn kill(&mut self) {
        if std::mem::replace(&mut self.has_killed, true) {
            return;
        }
        system::kill_group(self.id());
        if let Origin::Spawned(child) = &mut self.origin {
            // These fail only for a process that has ended already.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
