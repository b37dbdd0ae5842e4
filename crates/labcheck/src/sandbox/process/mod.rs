//! Starting and ending one process, and collecting what it prints.

mod capture;
mod child;
mod conversation;
mod forks;
mod once;
pub mod system;

use std::time::Duration;

pub use capture::{Capture, Keep};
pub use child::{Child, Streams};
pub use conversation::{Conversation, Silence};
pub use forks::ForkServer;
pub use once::{Output, run_once};

/// The most output that is read from one run. The longest game that is asked for stays below both.
pub const MAX_BYTES: usize = 8 << 20;
pub const MAX_LINES: usize = 200_000;
/// How often a running process is looked at.
pub const TICK: Duration = Duration::from_millis(1);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ended by itself, with this exit code. A saved transcript counts as code 0.
    Exited(i32),
    /// The system ended it with this signal.
    Signalled(i32),
    /// It printed nothing for this long, and was not reading.
    Silent(Duration),
    /// It passed the limit on output.
    Flooded,
    /// It went on asking questions that the lab does not have.
    Waiting,
    /// It was stopped through no fault of its own.
    Cut,
    /// A line, or a saved transcript, is too long to be read to its end.
    TooLong,
}

impl Ending {
    /// Whether the program would never have ended. The grading stops after one such run.
    pub fn is_endless(self) -> bool {
        matches!(self, Self::Silent(_) | Self::Flooded | Self::Waiting)
    }
}
