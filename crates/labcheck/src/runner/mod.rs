//! Running a student's command many times, within limits. Nothing here knows a lab.

mod hooks;
mod keyboard;
mod limits;
mod load;
mod process;
mod prompt;
mod room;
mod starter;

use std::collections::{BTreeSet, VecDeque};
use std::thread;
use std::time::{Duration, Instant};

use arcade_core::{Error, Result, quote};

use crate::reading::{MAX_OPENING_LINES, Transcript};
use crate::sandbox::process::{Ending, TICK};
use hooks::Hooks;
use keyboard::Habits;
pub use limits::{Conditions, Limit, Limits, progress_bar};
use process::{Event, Process};
use prompt::Prompt;
use room::Room;
pub use starter::Starter;

/// How long after the budget the runs that it cut short are still handed out.
const CUTTING_TIME: Duration = Duration::from_secs(1);
/// A seed that is taken from the clock has changed after this long.
const CLOCK_STEP: Duration = Duration::from_millis(1010);
/// If this many runs in a row repeat others although the clock has moved, the seed is a constant.
const MAX_PACED_REPEATS: usize = 3;
/// This many runs are searched for prompts before the lab's own. Any of them may end first.
const OPENING_RUNS: usize = 16;

/// The numbers that the runs are given: each of `first` once, then those of `later` in turn.
#[derive(Clone, Copy)]
pub struct Answers {
    pub first: &'static [u64],
    pub later: &'static [u64],
}

/// The runs of one command. Dropping it ends them.
pub struct Runner<'a> {
    conditions: &'a Conditions,
    answers: Option<Answers>,
    deadline: Instant,
    // The runs come before the starter, so that they are ended before their files are removed.
    running: Vec<Process>,
    starter: Starter<'a>,
    room: Room,
    habits: Habits,
    has_unseen_prompts: bool,
    /// The runs that are over and have not been handed out yet.
    ended: VecDeque<(Process, Ending)>,
    /// The indexes of runs that were given up, and are to be made again.
    to_repeat: BTreeSet<usize>,
    next_index: usize,
    /// The index of the first run after the last attempt to make the runs differ.
    varied_from: usize,
    /// When the next run may start, if runs wait for the clock.
    next_second: Option<Instant>,
    has_stopped: bool,
    /// The limit that has stopped the runs before the caller had seen enough.
    pub limit: Option<Limit>,
}

impl Answers {
    fn of_run(self, index: usize) -> Option<u64> {
        let later = self.later.get(index.checked_rem(self.later.len())?);
        self.first.get(index).or(later).copied()
    }
}

impl<'a> Runner<'a> {
    /// The budget counts from now.
    pub fn new(starter: Starter<'a>, conditions: &'a Conditions, answers: Option<Answers>) -> Self {
        Self {
            conditions,
            answers,
            deadline: Instant::now() + conditions.limits.budget,
            running: Vec::new(),
            starter,
            room: Room::new(conditions.limits.jobs, conditions.cores),
            habits: Habits::default(),
            has_unseen_prompts: false,
            ended: VecDeque::new(),
            to_repeat: BTreeSet::new(),
            next_index: 0,
            varied_from: 0,
            next_second: None,
            has_stopped: false,
            limit: None,
        }
    }

    /// Waits for a run to end and gives its record, or gives `None` when there will be no more.
    ///
    /// Once the runs are stopped, it gives those that were under way, as far as they got.
    pub fn next_run(&mut self) -> Result<Option<Transcript>> {
        let limits = self.conditions.limits;
        loop {
            self.conditions.check_interruption()?;
            if Instant::now() >= self.deadline {
                self.stop_for(Some(Limit::Budget(limits.budget)));
            }
            if !self.has_stopped {
                self.look();
                self.start_more()?;
            } else if Instant::now() > self.deadline + CUTTING_TIME {
                break;
            }
            match self.ended.pop_front() {
                Some((process, ending)) => {
                    let (index, habits) = (process.index, process.keyboard.habits.clone());
                    let transcript = process.finish(ending, limits.timeout())?;
                    self.learn_from_opening(&transcript);
                    if habits == self.habits {
                        return Ok(Some(transcript));
                    }
                    self.to_repeat.insert(index);
                }
                None if self.has_stopped => break,
                None if self.running.is_empty() && !self.has_runs_left() => {
                    self.stop_for(Some(Limit::Runs(limits.runs)));
                }
                None => thread::park_timeout(TICK),
            }
        }
        Ok(None)
    }

    /// Starts no more runs, and cuts short those that are under way.
    pub fn stop(&mut self) {
        self.stop_for(None);
    }

    /// Makes the run of `transcript` again with another last reply, if there is one left to try.
    pub fn retry_with_next_choice(&mut self, transcript: &Transcript) -> bool {
        let typed = &transcript.typed;
        let may_retry = !self.has_stopped && typed.extra_number.is_none();
        let Some(reply) = typed.last_choice.clone().filter(|_| may_retry) else {
            return false;
        };
        *self.habits.failed_choices.entry(reply.prompt).or_default() += 1;
        self.to_repeat.extend(transcript.index);
        true
    }

    /// Tries to make runs differ, since the one with this `index` repeated the draws of another.
    ///
    /// First each run gets a clock of its own. If that fails, runs start one second apart.
    /// `repeats` counts the runs in a row without a new draw. Gives whether anything has changed.
    pub fn vary_runs(&mut self, index: Option<usize>, repeats: usize) -> bool {
        if index < Some(self.varied_from) || self.hooks().is_python() {
            return false;
        }
        if self.next_second.is_some() {
            if repeats >= MAX_PACED_REPEATS {
                self.stop();
            }
            return false;
        }
        if !self.starter.hooks.add_c_hook() {
            self.next_second = Some(Instant::now() + CLOCK_STEP);
        }
        self.varied_from = self.next_index;
        self.give_up_running();
        true
    }

    /// Why there were no more runs, in a sentence that names the flag to raise.
    pub fn why_stopped(&self) -> String {
        match (self.limit, self.next_second) {
            (Some(limit @ Limit::Budget(_)), Some(_)) => format!(
                "The runs ended at the limit {limit}, at one run a second, since the clock is the seed."
            ),
            (Some(limit), _) => format!("The runs ended at the limit {limit}."),
            (None, Some(_)) => "Every run repeats the draws of another, as when the seed is a \
                constant or is never set."
                .to_owned(),
            (None, None) => "More runs showed nothing new.".to_owned(),
        }
    }

    pub fn hooks(&self) -> &Hooks<'_> {
        &self.starter.hooks
    }

    fn stop_for(&mut self, limit: Option<Limit>) {
        if !self.has_stopped {
            (self.has_stopped, self.limit) = (true, limit);
            self.deadline = self.deadline.min(Instant::now());
            self.running.iter_mut().for_each(Process::kill);
            let cut = self.running.drain(..).map(|run| (run, Ending::Cut));
            self.ended.extend(cut);
        }
    }

    fn has_runs_left(&self) -> bool {
        !self.to_repeat.is_empty() || self.next_index < self.conditions.limits.runs as usize
    }

    fn start_more(&mut self) -> Result {
        while self.has_runs_left()
            && self.room.fits_one_more(&self.running)
            && self.ended.len() <= self.running.len() + 1
            && self.next_second.is_none_or(|next| Instant::now() >= next)
        {
            let index = self.to_repeat.first().copied().unwrap_or(self.next_index);
            let answer = self.answers.and_then(|answers| answers.of_run(index));
            match Process::start(&mut self.starter, index, answer, self.habits.clone()) {
                Ok(process) => {
                    self.running.push(process);
                    self.to_repeat.remove(&index);
                    self.next_index = self.next_index.max(index + 1);
                    self.next_second = self.next_second.map(|_| Instant::now() + CLOCK_STEP);
                }
                // The command did start before, so the system is short of processes or terminals.
                Err(_) if !self.running.is_empty() => self.room.limit_jobs(self.running.len()),
                Err(cause) => {
                    let name = quote(&self.starter.name);
                    return Err(Error::Usage(format!("cannot start {name}: {cause}")));
                }
            }
        }
        Ok(())
    }

    /// Looks at each run once, and sets aside those that are over.
    fn look(&mut self) {
        self.room.watch(&mut self.running);
        if self.room.is_overfull(&self.running) {
            let youngest = self.running.pop();
            self.to_repeat.extend(youngest.map(|run| run.index));
        }
        let patience = self
            .conditions
            .limits
            .timeout()
            .max(self.room.unusual_silence());
        let mut must_restart = false;
        for mut process in std::mem::take(&mut self.running) {
            match process.poll(patience, self.has_unseen_prompts) {
                Some(Event::Ended(ending)) => {
                    process.kill();
                    self.ended.push_back((process, ending));
                    self.room.end_trial();
                    continue;
                }
                Some(Event::ReadToTheEnd) => {
                    self.habits.reads_to_the_end = true;
                    must_restart = true;
                }
                // With the hook, a C program shows the prompt that it held back.
                Some(Event::ReadWithoutPrompt) if self.starter.hooks.add_c_hook() => {
                    must_restart = true
                }
                Some(Event::ReadWithoutPrompt) => self.has_unseen_prompts |= !must_restart,
                None => {}
            }
            self.running.push(process);
        }
        if must_restart {
            self.give_up_running();
        }
    }

    fn give_up_running(&mut self) {
        let indexes = self.running.drain(..).map(|run| run.index);
        self.to_repeat.extend(indexes);
    }

    /// Notices a prompt near the start of `transcript` that may have swallowed the answer.
    fn learn_from_opening(&mut self, transcript: &Transcript) {
        let mut opening = transcript.lines.iter().take(MAX_OPENING_LINES);
        self.habits.asks_other_things_first |= transcript.index < Some(OPENING_RUNS)
            && self.answers.is_some()
            && !self.has_stopped
            && opening.any(|line| Prompt::may_swallow_answer(line));
    }
}
