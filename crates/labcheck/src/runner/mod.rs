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
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_core::{Error, Interruption, Result, quote};

use crate::reading::MAX_OPENING_LINES;
use crate::reading::Transcript;
use crate::sandbox::process::{Ending, TICK};
use keyboard::{Habits, Keyboard};
pub use limits::{Conditions, Limits};
use process::{Event, Process};
use prompt::Prompt;
use room::Room;
use starter::Starter;
pub use starter::Subject;

/// How long after the budget the runs that it cut short are still handed out.
const CUTTING_TIME: Duration = Duration::from_secs(1);
/// A seed that is taken from the clock has changed after this long.
const CLOCK_STEP: Duration = Duration::from_millis(1010);
/// If this many runs in a row repeat others although the clock has moved, the seed is a constant.
const MAX_PACED_REPEATS: usize = 3;

/// This many runs are searched for prompts before the lab's own. Any of them may end first.
const OPENING_RUNS: usize = 16;

/// The answer for the run with a given index, if the lab has one.
pub type Answers = fn(usize) -> Option<u64>;

/// Why no more runs were made.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// The caller had seen enough.
    Enough,
    Runs(u32),
    Budget(Duration),
}

/// What the runs showed together, beside their transcripts.
#[derive(Clone, Copy)]
pub struct Summary {
    pub stop: Stop,
    /// Whether a seed that the program set was kept from having an effect.
    pub has_ignored_seed: bool,
    /// Whether runs that are all the same prove that the program uses no chance.
    pub rules_out_seeds: bool,
    /// Whether the runs were started one second apart, because the clock is their seed.
    pub is_paced: bool,
}

/// The runs of one command. Dropping it ends them.
pub struct Runner<'a> {
    subject: Subject<'a>,
    limits: Limits,
    answers: Answers,
    deadline: Instant,
    // The runs come before the starter, so that they are ended before their files are removed.
    running: Vec<Process>,
    starter: Starter<'a>,
    interruption: &'a Interruption,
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
    stop: Option<Stop>,
}

impl<'a> Runner<'a> {
    /// Prepares to run `subject`. The budget counts from now.
    pub fn new(subject: Subject<'a>, conditions: &'a Conditions, answers: Answers) -> Result<Self> {
        let unprepared = |cause| Error::Usage(format!("cannot prepare the runs: {cause}"));
        let limits = conditions.limits;
        Ok(Self {
            subject,
            limits,
            answers,
            deadline: Instant::now() + limits.budget,
            running: Vec::new(),
            interruption: &conditions.interruption,
            starter: Starter::new(subject).map_err(unprepared)?,
            room: Room::new(limits.jobs, conditions.cores),
            habits: Habits::default(),
            has_unseen_prompts: false,
            ended: VecDeque::new(),
            to_repeat: BTreeSet::new(),
            next_index: 0,
            varied_from: 0,
            next_second: None,
            stop: None,
        })
    }

    /// Waits for a run to end and gives its record, or gives `None` when there will be no more.
    ///
    /// Once the runs are stopped, it gives those that were under way, as far as they got.
    pub fn next_run(&mut self) -> Result<Option<Transcript>> {
        while !self.interruption.has_come() {
            if Instant::now() >= self.deadline {
                self.stop_for(Stop::Budget(self.limits.budget));
            }
            if self.stop.is_none() {
                self.look();
                self.start_more()?;
            } else if Instant::now() > self.deadline + CUTTING_TIME {
                break;
            }
            match self.ended.pop_front() {
                Some((process, ending)) => {
                    let (index, habits) = (process.index, process.keyboard.habits.clone());
                    let transcript = process.finish(ending, self.limits.timeout)?;
                    self.learn_from_opening(&transcript);
                    if habits == self.habits {
                        return Ok(Some(transcript));
                    }
                    self.to_repeat.insert(index);
                }
                None if self.stop.is_some() => break,
                None if self.running.is_empty() && !self.has_runs_left() => {
                    self.stop_for(Stop::Runs(self.limits.runs));
                }
                None => thread::park_timeout(TICK),
            }
        }
        Ok(None)
    }

    /// Starts no more runs, and cuts short those that are under way.
    pub fn stop(&mut self) {
        self.stop_for(Stop::Enough);
    }

    /// Makes the run of `transcript` again with another last reply, if there is one left to try.
    pub fn retry_with_next_choice(&mut self, transcript: &Transcript) -> bool {
        let typed = transcript.typed();
        let may_retry = self.stop.is_none() && typed.extra_number.is_none();
        let Some(reply) = typed.last_choice.filter(|_| may_retry) else {
            return false;
        };
        *self.habits.failed_choices.entry(reply.prompt).or_default() += 1;
        self.to_repeat.insert(transcript.index());
        true
    }

    /// Tries to make runs differ, since the one with this `index` repeated the draws of another.
    ///
    /// First each run gets a clock of its own. If that fails, runs start one second apart.
    /// `repeats` counts the runs in a row without a new draw. Gives whether anything has changed.
    pub fn vary_runs(&mut self, index: usize, repeats: usize) -> bool {
        if index < self.varied_from || self.starter.hooks.is_python() {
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

    /// Ends all runs and sums them up. If a signal has cut them short, that is an error.
    pub fn finish(self) -> Result<Summary> {
        if self.interruption.has_come() {
            return Err(Error::Usage("interrupted".to_owned()));
        }
        Ok(Summary {
            stop: self.stop.unwrap_or(Stop::Enough),
            has_ignored_seed: self.starter.hooks.was_seeded(),
            rules_out_seeds: self.starter.hooks.rules_out_seeds(),
            is_paced: self.next_second.is_some(),
        })
    }

    fn stop_for(&mut self, reason: Stop) {
        if self.stop.is_none() {
            self.stop = Some(reason);
            self.deadline = self.deadline.min(Instant::now());
            self.running.iter_mut().for_each(Process::kill);
            let cut = self.running.drain(..).map(|run| (run, Ending::Cut));
            self.ended.extend(cut);
        }
    }

    fn has_runs_left(&self) -> bool {
        !self.to_repeat.is_empty() || self.next_index < self.limits.runs as usize
    }

    fn start_more(&mut self) -> Result {
        while self.has_runs_left()
            && self.room.fits_one_more(&self.running)
            && self.ended.len() <= self.running.len() + 1
            && self.next_second.is_none_or(|next| Instant::now() >= next)
        {
            let index = self.to_repeat.first().copied().unwrap_or(self.next_index);
            match self.start(index) {
                Ok(process) => {
                    self.running.push(process);
                    self.to_repeat.remove(&index);
                    self.next_index = self.next_index.max(index + 1);
                    self.next_second = self.next_second.map(|_| Instant::now() + CLOCK_STEP);
                }
                // The command did start before, so the system is short of processes or terminals.
                Err(_) if !self.running.is_empty() => self.room.limit_jobs(self.running.len()),
                Err(cause) => {
                    let name = quote(&self.subject.name());
                    return Err(Error::Usage(format!("cannot start {name}: {cause}")));
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, index: usize) -> io::Result<Process> {
        let keyboard = Keyboard::new((self.answers)(index), self.habits.clone())?;
        Process::start(&mut self.starter, keyboard, index)
    }

    /// Looks at each run once, and sets aside those that are over.
    fn look(&mut self) {
        self.room.watch(&mut self.running);
        if self.room.is_overfull(&self.running) {
            let youngest = self.running.pop();
            self.to_repeat.extend(youngest.map(|run| run.index));
        }
        let patience = self.limits.timeout.max(self.room.unusual_silence());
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
        self.habits.asks_other_things_first |= transcript.index() < OPENING_RUNS
            && transcript.answer().is_some()
            && self.stop.is_none()
            && opening.any(|line| Prompt::may_swallow_answer(line));
    }
}
