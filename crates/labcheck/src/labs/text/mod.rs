//! Grading a program by many runs: learn its wording, judge each run, and stop in time.

mod chance;
mod ending;
mod findings;
mod no_steps;
mod one_run;
mod plan;
mod prompts;
mod sighting;
pub mod statistics;
mod tally;
mod verdicts;

use std::ffi::OsString;
use std::rc::Rc;

use arcade_core::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use findings::{Certainty, Findings};
pub use plan::{Judge, Plan, RareCase, answer_from};
pub use prompts::has_prompt;

use crate::reading::Transcript;
use crate::report::Report;
use crate::runner::{Conditions, Runner, Subject, Summary};
use crate::sandbox::Program;
use one_run::judge_run;
use tally::Tally;

/// The wording is learned anew when this many different runs have been seen, and then no more.
const LEARNING_STEPS: [usize; 3] = [1, 4, 16];
/// It is not learned anew once the runs have printed this many bytes, since all are judged again.
const MAX_LEARNING_BYTES: usize = 4 << 20;

/// What is to be graded.
pub enum Submission<'a> {
    Command(&'a [OsString], &'a Conditions),
    File(&'a Program, &'a Conditions),
    Saved(Box<Transcript>),
}

/// Grades `submission` as `plan` says.
pub fn grade(plan: Plan, submission: Submission) -> Result<Report> {
    let mut grading = Grading::new(&plan);
    let summary = match submission {
        Submission::Command(words, conditions) => {
            Some(run_many(Subject::Command(words), conditions, &mut grading)?)
        }
        Submission::File(program, conditions) => Some(run_many(
            Subject::Program(program),
            conditions,
            &mut grading,
        )?),
        Submission::Saved(transcript) => {
            grading.add(*transcript);
            None
        }
    };
    if grading.is_learning && !LEARNING_STEPS.contains(&grading.different.len()) {
        grading.learn();
    }
    let Grading {
        tally, different, ..
    } = grading;
    Ok(verdicts::report(&plan, tally, &different, summary))
}

fn run_many(subject: Subject, conditions: &Conditions, grading: &mut Grading) -> Result<Summary> {
    let progress = if conditions.shows_progress {
        progress_bar()
    } else {
        ProgressBar::hidden()
    };
    let plan = grading.plan;
    let mut runner = Runner::new(subject, conditions, plan.answers)?;
    while let Some(transcript) = runner.next_run()? {
        let index = transcript.index();
        if grading.may_need_other_reply(&transcript) && runner.retry_with_next_choice(&transcript) {
            continue;
        }
        grading.add(transcript);
        let tally = &mut grading.tally;
        if tally.is_repeating && runner.vary_runs(index, tally.stale_runs) {
            tally.stale_runs = 0;
        }
        if tally.has_seen_enough(plan) {
            runner.stop();
        }
        progress.set_position(tally.percent_seen(plan));
        progress.set_message(format!("{} runs", tally.runs));
    }
    drop(progress);
    runner.finish()
}

/// A bar on stderr, which is drawn only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Grading [{bar:30}] {msg}, {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(100)
        .with_style(style.progress_chars("# "))
        .with_message("0 runs");
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    bar.with_finish(ProgressFinish::AndClear)
}

/// A grading that is under way.
struct Grading<'a, 'lab> {
    plan: &'a Plan<'lab>,
    judge: Judge<'lab>,
    tally: Tally,
    is_learning: bool,
    /// The runs that came while the wording was being learned, and the size of their output.
    kept: Vec<Rc<Transcript>>,
    kept_bytes: usize,
    /// Those of them that repeat no other.
    different: Vec<Rc<Transcript>>,
}

impl<'a, 'lab> Grading<'a, 'lab> {
    fn new(plan: &'a Plan<'lab>) -> Self {
        Self {
            plan,
            judge: (plan.learner)(&[]),
            tally: Tally::new(plan),
            is_learning: true,
            kept: Vec::new(),
            kept_bytes: 0,
            different: Vec::new(),
        }
    }

    /// Judges one more run.
    fn add(&mut self, transcript: Transcript) {
        let transcript = Rc::new(transcript);
        if self.is_learning && self.keep(&transcript) {
            self.learn();
        } else {
            self.count(&transcript);
        }
    }

    /// Keeps `transcript` to learn from, and says whether it is time to learn.
    fn keep(&mut self, transcript: &Rc<Transcript>) -> bool {
        self.kept.push(Rc::clone(transcript));
        self.kept_bytes += transcript.lines.iter().map(String::len).sum::<usize>();
        let is_same = |other: &Rc<Transcript>| {
            other.answer() == transcript.answer() && other.lines == transcript.lines
        };
        let is_new = !self.different.iter().any(is_same);
        self.different.extend(is_new.then(|| Rc::clone(transcript)));
        let count = self.different.len();
        self.is_learning =
            self.kept_bytes < MAX_LEARNING_BYTES && LEARNING_STEPS.last() > Some(&count);
        is_new && LEARNING_STEPS.contains(&count) || !self.is_learning
    }

    /// Learns the wording from the runs so far, and judges all of them again.
    fn learn(&mut self) {
        let runs: Vec<&Transcript> = self.different.iter().map(Rc::as_ref).collect();
        self.judge = (self.plan.learner)(&runs);
        self.tally = Tally::new(self.plan);
        for transcript in self.kept.clone() {
            self.count(&transcript);
        }
    }

    fn count(&mut self, transcript: &Rc<Transcript>) {
        let findings = judge_run(self.plan, &self.judge, transcript);
        self.tally.add(self.plan, transcript, findings);
    }

    /// Whether a reply ended the first run at once, as a no to "Pull again?" does.
    fn may_need_other_reply(&self, transcript: &Transcript) -> bool {
        self.tally.runs == 0 && transcript.typed().last_choice.is_some() && {
            let judge = (self.plan.learner)(&[transcript]);
            prompts::has_barely_begun(self.plan, &judge(transcript))
        }
    }
}
