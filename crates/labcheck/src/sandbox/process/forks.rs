//! Starting Python once for a submission, and having it fork for each run.
//!
//! Most of a short run's time would otherwise be Python's start. `fork_server.py` is the other end.

pub use imp::{Fork, ForkServer};

#[cfg(unix)]
mod imp {
    use std::io::{self, IoSlice, Read};
    use std::mem::MaybeUninit;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, ExitStatus, Stdio};
    use std::time::Duration;

    use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
    use rustix::process::Signal;

    use crate::sandbox::process::child::{Child, Streams};

    /// How long the server may take to fork. The first time, it also has to start.
    const PATIENCE: Duration = Duration::from_secs(20);

    /// A Python that has compiled the student's file. It ends its forks if labcheck is killed.
    pub struct ForkServer {
        socket: UnixStream,
        _python: Child,
    }

    /// One run. The server writes its process id to `news`, and later its exit status.
    pub struct Fork {
        id: u32,
        news: UnixStream,
        status: Option<ExitStatus>,
    }

    impl ForkServer {
        /// Starts `command`, which runs the server. Gives `None` on a system that cannot fork.
        pub fn start(mut command: Command) -> io::Result<Option<Self>> {
            let (socket, far_end) = UnixStream::pair()?;
            command.stdin(OwnedFd::from(far_end));
            // Python notes at its start that these cannot seek, which will hold for each run's too.
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
            let _python = Child::spawn(command)?;
            Ok(Some(Self { socket, _python }))
        }

        pub fn fork(&self, streams: &Streams) -> io::Result<Child> {
            let (mut news, far_end) = UnixStream::pair()?;
            news.set_read_timeout(Some(PATIENCE))?;
            let files = [
                streams.stdin.as_fd(),
                streams.stdout.as_fd(),
                streams.stderr.as_fd(),
                far_end.as_fd(),
            ];
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
            let mut message = SendAncillaryBuffer::new(&mut space);
            message.push(SendAncillaryMessage::ScmRights(&files));
            let request = [IoSlice::new(b"f")];
            rustix::net::sendmsg(&self.socket, &request, &mut message, SendFlags::empty())?;
            drop(far_end);
            let id = read_number(&mut news)?.unsigned_abs();
            news.set_nonblocking(true)?;
            let status = None;
            Ok(Child::of_fork(Fork { id, news, status }))
        }
    }

    impl Fork {
        pub fn id(&self) -> u32 {
            self.id
        }

        /// The exit status, once there is one. A run whose server is gone counts as killed.
        pub fn status(&mut self) -> Option<ExitStatus> {
            self.status = self.status.or_else(|| match read_number(&mut self.news) {
                Ok(status) => Some(ExitStatus::from_raw(status)),
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => None,
                Err(_) => Some(ExitStatus::from_raw(Signal::KILL.as_raw())),
            });
            self.status
        }
    }

    fn read_number(news: &mut UnixStream) -> io::Result<i32> {
        let mut bytes = [0; 4];
        news.read_exact(&mut bytes)?;
        Ok(i32::from_le_bytes(bytes))
    }
}

/// Elsewhere there is no fork, so neither type has a value.
#[cfg(not(unix))]
mod imp {
    use std::io;
    use std::process::{Command, ExitStatus};

    use crate::sandbox::process::child::{Child, Streams};

    pub enum ForkServer {}
    pub enum Fork {}

    impl ForkServer {
        pub fn start(_: Command) -> io::Result<Option<Self>> {
            Ok(None)
        }

        pub fn fork(&self, _: &Streams) -> io::Result<Child> {
            match *self {}
        }
    }

    impl Fork {
        pub fn id(&self) -> u32 {
            match *self {}
        }

        pub fn status(&mut self) -> Option<ExitStatus> {
            match *self {}
        }
    }
}
