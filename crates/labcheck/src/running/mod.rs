//! Running a student's command many times, within limits. Nothing here reads its output.

mod capture;
mod process;
mod system;

use std::ffi::OsString;
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_core::{Error, Result, quote};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::flags::Limits;
use crate::grading::Grading;
use crate::transcript::Ending;
use process::{Input, Process, Stop};
use system::Interruption;

/// How many runs of a sleeping program may be under way together.
const MOST_AT_ONCE: usize = 96;
/// How long is spent on judging the runs that were cut short.
const CUTTING_TIME: Duration = Duration::from_secs(2);
/// How often the runs are looked at.
const TICK: Duration = Duration::from_millis(1);
/// A silence longer than this, and than the program's usual pauses, may be an endless loop.
const WORRYING_SILENCE: Duration = Duration::from_millis(250);
/// A silence is unusual at this many times the longest pause after which the program went on.
const UNUSUAL_PAUSES: u32 = 2;

/// Runs `command` and adds each run to `grading`, until it has seen enough or a limit is reached.
pub fn run_many(command: &[OsString], limits: Limits, grading: &mut Grading) -> Result {
    let cannot_watch = |cause: io::Error| Error::Usage(format!("cannot handle signals: {cause}"));
    let interruption = Interruption::watch().map_err(cannot_watch)?;
    let deadline = Instant::now() + limits.budget;
    let progress = progress_bar();
    let mut pool = Pool::new(command, limits);
    while !pool.is_spent() && Instant::now() < deadline && !interruption.has_come() {
        pool.start_more(grading)?;
        thread::sleep(TICK);
        if pool.collect(grading)? > 0 {
            if grading.has_seen_enough() {
                break;
            }
            progress.set_position(grading.percent_seen());
        }
        progress.set_message(format!("{} runs", pool.started));
    }
    pool.cut(grading)?;
    drop(progress);
    interruption.obey().map_err(cannot_watch)
}

/// A bar on stderr, which is drawn only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Grading [{bar:30}] {msg}, {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(100).with_style(style.progress_chars("# "));
    bar.with_finish(ProgressFinish::AndClear)
}

/// The runs that are under way.
struct Pool<'a> {
    command: &'a [OsString],
    limits: Limits,
    cores: usize,
    most_at_once: usize,
    input: Input,
    running: Vec<Process>,
    started: usize,
    longest_pause: Duration,
}

impl<'a> Pool<'a> {
    fn new(command: &'a [OsString], limits: Limits) -> Self {
        Self {
            command,
            limits,
            cores: thread::available_parallelism().map_or(1, usize::from),
            most_at_once: MOST_AT_ONCE,
            input: Input::Open,
            running: Vec::new(),
            started: 0,
            longest_pause: Duration::ZERO,
        }
    }

    fn has_runs_left(&self) -> bool {
        self.started < self.limits.runs as usize
    }

    fn is_spent(&self) -> bool {
        self.running.is_empty() && !self.has_runs_left()
    }

    /// Whether a core is free. Runs that sleep leave theirs; runs that may hang get no company.
    fn has_room(&self) -> bool {
        let busy = self.running.iter().filter(|run| run.is_busy()).count();
        let worrying = WORRYING_SILENCE.max(self.longest_pause * UNUSUAL_PAUSES);
        busy < self.cores
            && self.running.len() < self.most_at_once
            && self.running.iter().all(|run| run.silence() < worrying)
    }

    fn start_more(&mut self, grading: &Grading) -> Result {
        while self.has_runs_left() && self.has_room() {
            let answer = grading.lab().answer(self.started);
            match Process::start(self.command, self.started, answer, self.input) {
                Ok(process) => {
                    self.running.push(process);
                    self.started += 1;
                }
                // The command did start before, so the system is short of processes or terminals.
                Err(_) if !self.running.is_empty() => self.most_at_once = self.running.len(),
                Err(cause) => {
                    let name = self.command.first().map(|name| name.to_string_lossy());
                    let name = quote(&name.unwrap_or_default());
                    return Err(Error::Usage(format!("cannot start {name}: {cause}")));
                }
            }
        }
        Ok(())
    }

    /// Ends all runs, and adds them to `grading` as far as they got.
    fn cut(mut self, grading: &mut Grading) -> Result {
        let deadline = Instant::now() + CUTTING_TIME;
        self.running.iter_mut().for_each(Process::kill);
        for process in self.running {
            if Instant::now() < deadline && !(grading.is_endless() && process.is_busy()) {
                grading.add(process.finish(Ending::Cut)?);
            }
        }
        Ok(())
    }

    /// Adds the runs that are over to `grading`, and gives their number.
    fn collect(&mut self, grading: &mut Grading) -> Result<usize> {
        let pauses = self.running.iter().map(Process::longest_pause);
        self.longest_pause = pauses.fold(self.longest_pause, Duration::max);
        // On a crowded machine all pauses grow, which is not the student's fault.
        let patience = self.limits.timeout.max(self.longest_pause * UNUSUAL_PAUSES);
        let mut collected = 0;
        for mut process in std::mem::take(&mut self.running) {
            match process.poll(patience) {
                None => self.running.push(process),
                // Judging a flood takes time, and one is proof enough.
                Some(Stop::Ended(Ending::Flooded)) if grading.is_endless() => {}
                Some(Stop::Ended(ending)) => {
                    grading.add(process.finish(ending)?);
                    collected += 1;
                }
                Some(Stop::NeedsClosedInput) => {
                    self.input = Input::Closed;
                    self.running.clear();
                    self.started = grading.runs();
                    break;
                }
            }
        }
        Ok(collected)
    }
}
