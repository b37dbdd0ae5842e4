//! Timing one run of a program.

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use arcade_core::{Error, Result};

/// How often a running program's memory is looked at.
const SAMPLING: Duration = Duration::from_millis(1);

/// A program, with its arguments and its input, ready to be run many times.
pub struct Job {
    command: Command,
    input: fs::File,
}

impl Job {
    /// Our program `name`, from the folder that holds this benchmark.
    pub fn ours(name: &str, arguments: &[&str], input: &str) -> Result<Self> {
        let program = env::current_exe()
            .map_err(Error::Read)?
            .with_file_name(name);
        Self::new(program, arguments, input)
    }

    pub fn new(program: impl Into<PathBuf>, arguments: &[&str], text: &str) -> Result<Self> {
        let mut input = tempfile::tempfile().map_err(Error::Write)?;
        input.write_all(text.as_bytes()).map_err(Error::Write)?;
        let mut command = Command::new(program.into());
        command.args(arguments);
        Ok(Self { command, input })
    }

    /// The seconds that one run takes, with its output thrown away.
    pub fn seconds(&mut self) -> Result<f64> {
        let started = Instant::now();
        let child = self.start(Stdio::null())?;
        self.finish(child)?;
        Ok(started.elapsed().as_secs_f64())
    }

    pub fn output(&mut self) -> Result<String> {
        let child = self.start(Stdio::piped())?;
        self.finish(child)
    }

    /// The most memory that one run holds, in megabytes. Only Linux tells; elsewhere it is 0.
    pub fn peak_megabytes(&mut self) -> Result<f64> {
        let child = self.start(Stdio::null())?;
        let mut peak = 0.0;
        thread::sleep(SAMPLING);
        while let Some(kilobytes) = peak_kilobytes(&child) {
            peak = kilobytes / 1024.0;
            thread::sleep(SAMPLING);
        }
        self.finish(child).map(|_| peak)
    }

    fn start(&mut self, output: Stdio) -> Result<Child> {
        let input = self.input.rewind().and_then(|()| self.input.try_clone());
        let child = input.and_then(|input| self.command.stdin(input).stdout(output).spawn());
        child.map_err(|cause| self.failure(cause))
    }

    fn finish(&self, child: Child) -> Result<String> {
        match child.wait_with_output() {
            Ok(run) if run.status.success() => {
                Ok(String::from_utf8_lossy(&run.stdout).into_owned())
            }
            Ok(run) => Err(self.failure(io::Error::other(run.status.to_string()))),
            Err(cause) => Err(self.failure(cause)),
        }
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::Failed(format!("{}: {cause}", self.command.get_program().display()))
    }
}

/// The median seconds of each contender, over this many `rounds` in which they take turns.
///
/// Taking turns lets a change in the machine's speed fall on all of them alike.
pub fn medians<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| round()).collect::<Result<_>>()?;
    Ok(std::array::from_fn(|contender| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[contender]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

/// The high-water mark of a `child` that is still running.
fn peak_kilobytes(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
