//! Running a helper once and to its end, such as a compiler.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_core::{Interruption, decode};

use super::capture::{Capture, Keep, TICK, whole_characters};
use super::child::Child;
use super::ending::Ending;

/// What a helper printed, and how it ended.
pub struct Output {
    /// It is `Silent` if the time ran out.
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` with no input, for no longer than `limit`. A signal ends it, and gives an error.
pub fn run_once(
    mut command: Command,
    limit: Duration,
    interruption: &Interruption,
) -> io::Result<Output> {
    let ((output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?);
    command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
    let streams = [
        Capture::start(output, Keep::Start)?,
        Capture::start(errors, Keep::Start)?,
    ];
    let mut child = Child::spawn(command)?;
    let deadline = Instant::now() + limit;
    let ending = loop {
        if interruption.has_come() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(ending) = child.ending() {
            // Its children may be holding the streams open.
            child.kill();
            if streams.iter().all(|stream| stream.so_far().is_closed) {
                break ending;
            }
        }
        if Instant::now() > deadline {
            break Ending::Silent(limit);
        }
        thread::park_timeout(TICK);
    };
    let text = |stream: Capture| decode(whole_characters(&stream.so_far().bytes)).into_owned();
    let [stdout, stderr] = streams.map(text);
    Ok(Output {
        ending,
        stdout,
        stderr,
    })
}
