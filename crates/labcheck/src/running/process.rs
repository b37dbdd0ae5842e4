//! One run of a command, from its start to its transcript.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use arcade_core::{Lines, Result};

use super::capture::{Capture, Keep};
use super::system;
use crate::transcript::{Ending, Run, Transcript};

/// A program that takes longer than these two allow for its output is taken to sleep between lines.
const BUSY_TIME: Duration = Duration::from_millis(50);
const BUSY_TIME_PER_BYTE: Duration = Duration::from_micros(40);
/// How long a silent program has to react to more input.
const REACTION_TIME: Duration = Duration::from_secs(1);
/// How long output is awaited after an exit, when a child that escaped holds the terminal open.
const DRAIN_TIME: Duration = Duration::from_secs(2);
/// How many lines of stderr a report shows.
const ERROR_LINES: usize = 6;

/// What becomes of a program's input after the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// It stays open, as a keyboard does, so that a second question shows as a wait.
    Open,
    /// It ends, for a program that reads all of its input before it starts.
    Closed,
}

/// Why a run is over.
pub enum Stop {
    Ended(Ending),
    /// The program goes on only when its input ends. It should be run again with [`Input::Closed`].
    NeedsClosedInput,
}

/// A silent program is tried with a second answer, then with the end of input, to learn its reason.
#[derive(Clone, Copy)]
enum Stage {
    Playing,
    AnsweredAgain { since: Instant, printed: usize },
    InputClosed { since: Instant, printed: usize },
    Draining { since: Instant, ending: Ending },
}

/// A running command. Dropping it ends the command and its children.
pub struct Process {
    child: Child,
    index: usize,
    answer: Option<u64>,
    keyboard: Option<PipeWriter>,
    /// The program's end of its input, kept to see what it has read.
    input: PipeReader,
    output: Capture,
    errors: Capture,
    stage: Stage,
    /// How much output there was when the program fell silent. The rest is no part of the run.
    printed_before_silence: Option<usize>,
    has_killed: bool,
}

impl Process {
    /// Starts `words` as the run with this `index`, and types `answer`.
    pub fn start(
        words: &[OsString],
        index: usize,
        answer: Option<u64>,
        after: Input,
    ) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let (input, mut keyboard) = io::pipe()?;
        if let Some(answer) = answer {
            writeln!(keyboard, "{answer}")?;
        }
        let (screen, stdout) = system::open_screen()?;
        let (error_pipe, stderr) = io::pipe()?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(input.try_clone()?)
            .stdout(stdout)
            .stderr(stderr);
        Ok(Self {
            output: Capture::start(screen, Keep::Start)?,
            errors: Capture::start(error_pipe, Keep::Tail)?,
            child: system::spawn(command)?,
            index,
            answer,
            keyboard: (after == Input::Open).then_some(keyboard),
            input,
            stage: Stage::Playing,
            printed_before_silence: None,
            has_killed: false,
        })
    }

    /// Whether the run is likely to be using a core.
    pub fn is_busy(&self) -> bool {
        let Some(first_at) = self.output.so_far().first_at else {
            return true;
        };
        let printing_time = BUSY_TIME + BUSY_TIME_PER_BYTE * self.printed() as u32;
        matches!(self.stage, Stage::Playing) && first_at.elapsed() < printing_time
    }

    /// How long the program has printed nothing, while it should have.
    pub fn silence(&self) -> Duration {
        match self.stage {
            Stage::Draining { .. } => Duration::ZERO,
            _ => self.output.so_far().last_at.elapsed(),
        }
    }

    /// The longest silence after which the program printed again.
    pub fn longest_pause(&self) -> Duration {
        match self.printed_before_silence {
            Some(_) => Duration::ZERO,
            None => self.output.so_far().longest_pause,
        }
    }

    /// Looks at the run without waiting. It may be silent for as long as `patience`.
    pub fn poll(&mut self, patience: Duration) -> Option<Stop> {
        let exit = self.exit();
        if self.output.so_far().is_flooded() || self.errors.so_far().is_flooded() {
            return Some(Stop::Ended(Ending::Flooded));
        }
        let has_reacted = |printed: usize| exit.is_some() || self.printed() > printed;
        let silent = Stop::Ended(Ending::Silent(patience));
        match (self.stage, exit) {
            (Stage::Playing, Some(ending)) => {
                self.kill();
                self.stage = Stage::Draining {
                    since: Instant::now(),
                    ending,
                };
            }
            (Stage::Playing, None) if self.silence() > patience => {
                return self.answer_again().is_none().then_some(silent);
            }
            (Stage::AnsweredAgain { since, printed }, _) => {
                let is_late = since.elapsed() > REACTION_TIME;
                if system::has_unread(&self.input) {
                    return is_late.then_some(silent);
                } else if has_reacted(printed) {
                    return Some(Stop::Ended(Ending::Waiting));
                } else if is_late {
                    self.keyboard = None;
                    self.stage = Stage::InputClosed {
                        since: Instant::now(),
                        printed,
                    };
                }
            }
            (Stage::InputClosed { since, printed }, _) => {
                if has_reacted(printed) {
                    return Some(Stop::NeedsClosedInput);
                }
                return (since.elapsed() > REACTION_TIME).then_some(silent);
            }
            (Stage::Draining { since, ending }, _) => {
                let is_drained = self.output.so_far().is_closed && self.errors.so_far().is_closed;
                return (is_drained || since.elapsed() > DRAIN_TIME).then_some(Stop::Ended(ending));
            }
            (Stage::Playing, None) => {}
        }
        None
    }

    /// Ends the run, for the reason `ending`, and gives its record.
    pub fn finish(mut self, ending: Ending) -> Result<Transcript> {
        let mut output = std::mem::take(&mut self.output.so_far().bytes);
        let errors = std::mem::take(&mut self.errors.so_far().bytes);
        self.kill();
        output.truncate(self.printed_before_silence.unwrap_or(usize::MAX));
        if !matches!(ending, Ending::Exited(_) | Ending::Waiting) {
            // Half a line could be misread: "$10" may be the start of "$104".
            let last_end = output.iter().rposition(|byte| b"\r\n".contains(byte));
            output.truncate(last_end.map_or(0, |end| end + 1));
        }
        let mut transcript = read(&output)?;
        if transcript.ending != Ending::TooLong || ending.is_endless() {
            transcript.ending = ending;
        }
        let mut errors = read(&errors)?.lines;
        errors.retain(|line| !line.is_empty());
        errors.drain(..errors.len().saturating_sub(ERROR_LINES));
        transcript.run = Some(Run {
            index: self.index,
            answer: self.answer,
            left_answer: self.printed_before_silence.is_none() && system::has_unread(&self.input),
            errors,
        });
        Ok(transcript)
    }

    fn exit(&mut self) -> Option<Ending> {
        let status = self.child.try_wait().ok()??;
        let signalled = || system::signal_of(status).map(Ending::Signalled);
        status.code().map(Ending::Exited).or_else(signalled)
    }

    fn printed(&self) -> usize {
        self.output.so_far().total + self.errors.so_far().total
    }

    /// Types a second answer, if the input is still open.
    fn answer_again(&mut self) -> Option<()> {
        let printed = self.printed();
        self.printed_before_silence = Some(self.output.so_far().total);
        writeln!(self.keyboard.as_ref()?, "{}", self.answer.unwrap_or(1)).ok()?;
        self.stage = Stage::AnsweredAgain {
            since: Instant::now(),
            printed,
        };
        Some(())
    }

    /// Ends the command and its children. It does so once, as their number may then be reused.
    pub fn kill(&mut self) {
        if !std::mem::replace(&mut self.has_killed, true) {
            system::kill_children(&self.child);
            // These fail only for a process that has ended already.
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn read(bytes: &[u8]) -> Result<Transcript> {
    let mut lines = Lines::new(bytes);
    Transcript::read(|| lines.next_line())
}
