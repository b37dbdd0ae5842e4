//! What running a command needs from the operating system.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::fs::File;
    use std::io::{self, PipeReader, Read};
    use std::os::fd::OwnedFd;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus, Stdio};

    use rustix::fs::{Mode, OFlags};
    use rustix::io::FdFlags;
    use rustix::process::{Pid, Signal};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, OptionalActions, OutputModes, Winsize};

    /// Wide enough for any line of the labs, should a program ask.
    const WINDOW: Winsize = Winsize {
        ws_row: 40,
        ws_col: 120,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };

    /// A copy of the program's end of a pseudo-terminal. macOS can drop the output that is unread
    /// when the last copy is closed.
    pub struct ScreenHold(OwnedFd);

    impl ScreenHold {
        /// Waits until the output has been read, where the system needs that, and closes the copy.
        pub fn release_when_read(self) {
            // If this fails, nothing is left to wait for.
            let _ = termios::tcdrain(&self.0);
        }
    }

    /// Opens a pseudo-terminal, and gives our end, the program's stdout, and a hold on the latter.
    ///
    /// Python and C hold back what they write to a pipe, and lose it when they are stopped.
    pub fn open_screen() -> io::Result<(impl Read + Send + 'static, Stdio, ScreenHold)> {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
        let mut settings = termios::tcgetattr(&theirs)?;
        settings.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
        termios::tcsetwinsize(&theirs, WINDOW)?;
        let hold = ScreenHold(theirs.try_clone()?);
        Ok((File::from(ours), theirs.into(), hold))
    }

    /// Starts `command` in a process group of its own, which its children will share.
    pub fn spawn(mut command: Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// Ends all that is left of the group which `child` leads.
    pub fn kill_children(child: &Child) {
        // This fails only when the group is already empty.
        let _ = rustix::process::kill_process_group(Pid::from_child(child), Signal::KILL);
    }

    /// Whether bytes are known to wait in `pipe`.
    pub fn has_unread(pipe: &PipeReader) -> bool {
        rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
    }

    /// The signal that ended a process.
    pub fn signal_of(status: ExitStatus) -> Option<i32> {
        status.signal()
    }
}

/// Elsewhere the output is a pipe, and only the command itself is ended.
#[cfg(not(unix))]
mod imp {
    use std::io::{self, PipeReader, Read};
    use std::process::{Child, Command, ExitStatus, Stdio};

    /// A pipe keeps its bytes until they are read.
    pub struct ScreenHold;

    impl ScreenHold {
        pub fn release_when_read(self) {}
    }

    pub fn open_screen() -> io::Result<(impl Read + Send + 'static, Stdio, ScreenHold)> {
        io::pipe().map(|(ours, theirs)| (ours, theirs.into(), ScreenHold))
    }

    pub fn spawn(mut command: Command) -> io::Result<Child> {
        command.env("PYTHONUNBUFFERED", "1").spawn()
    }

    pub fn kill_children(_: &Child) {}

    pub fn has_unread(_: &PipeReader) -> bool {
        false
    }

    pub fn signal_of(_: ExitStatus) -> Option<i32> {
        None
    }
}
