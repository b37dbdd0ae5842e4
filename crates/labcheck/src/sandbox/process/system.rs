//! What running a command needs from the operating system.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::fs::File;
    use std::io::{self, PipeReader, Read};
    use std::os::fd::OwnedFd;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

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

    /// The program's stdout.
    pub type Screen = OwnedFd;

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
    pub fn open_screen() -> io::Result<(impl Read + Send + 'static, Screen, ScreenHold)> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
        // Otherwise a program that another thread starts just now would inherit our end.
        #[cfg(target_os = "linux")]
        let flags = flags | OpenptFlags::CLOEXEC;
        let ours = pty::openpt(flags)?;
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
        Ok((File::from(ours), theirs, hold))
    }

    /// Starts `command` in a process group of its own, which its children will share.
    pub fn spawn(mut command: Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// Ends all that is left of the group which the process with the id `leader` leads.
    pub fn kill_group(leader: u32) {
        if let Some(leader) = leader.try_into().ok().and_then(Pid::from_raw) {
            // This fails only when the group is already empty.
            let _ = rustix::process::kill_process_group(leader, Signal::KILL);
        }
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
    use std::io::{self, PipeReader, PipeWriter, Read};
    use std::process::{Child, Command, ExitStatus};

    pub type Screen = PipeWriter;

    /// A pipe keeps its bytes until they are read.
    pub struct ScreenHold;

    impl ScreenHold {
        pub fn release_when_read(self) {}
    }

    pub fn open_screen() -> io::Result<(impl Read + Send + 'static, Screen, ScreenHold)> {
        io::pipe().map(|(ours, theirs)| (ours, theirs, ScreenHold))
    }

    pub fn spawn(mut command: Command) -> io::Result<Child> {
        command.env("PYTHONUNBUFFERED", "1").spawn()
    }

    pub fn kill_group(_: u32) {}

    pub fn has_unread(_: &PipeReader) -> bool {
        false
    }

    pub fn signal_of(_: ExitStatus) -> Option<i32> {
        None
    }
}
