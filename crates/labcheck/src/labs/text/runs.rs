//! What all runs show together, and when there are enough.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::lab::{CHANCE, ENDING, TextLab};
use super::reading::Reading;
use super::statistics::{Counts, ENOUGH_DRAWS};
use crate::labs::findings::Findings;
use crate::labs::problem::Problem;
use crate::reading::{MAX_OPENING_LINES, Transcript};
use crate::rubric::Row;

/// After this many runs in a row without a new draw, more runs would show nothing new.
const MAX_STALE_RUNS: usize = 40;
/// Once a failure is known, which may make the rare cases impossible, they get this many runs.
const MAX_FAILING_RUNS: usize = 250;
/// Odd counts are followed up to this many draws.
const MAX_DRAWS: u64 = 10 * ENOUGH_DRAWS;
/// Two runs have the same seed if they share draws that luck gives less often than this.
const SAME_SEED_CHANCE: f64 = 1e-9;

#[derive(Default)]
pub struct Runs {
    pub count: usize,
    /// Each problem is that of the plainest run which shows it.
    pub findings: Findings,
    /// The draws of each run that was read, by the run's index.
    pub draws: BTreeMap<Option<usize>, Vec<usize>>,
    pub counts: Counts,
    pub cases: BTreeSet<usize>,
    /// The plainest run in which no step was found.
    pub unread: Option<Rc<Transcript>>,
    /// The runs in a row without a new draw.
    pub stale: usize,
    /// Whether the last run had the draws of an earlier one, beyond luck.
    pub is_repeating: bool,
    /// Whether some endless run had not reached the end of its game.
    pub is_stuck: bool,
    is_endless: bool,
    /// Whether some run was not cut short.
    has_ended_run: bool,
    most_lines: usize,
}

/// How poor an example of a problem a run is. The fields count in this order.
#[derive(PartialEq, PartialOrd)]
struct ExampleRank {
    is_cut: bool,
    /// An endless run has ended the grading, so it is the one to show.
    has_end: bool,
    /// An earlier run has a simpler answer.
    index: Option<usize>,
}

impl Runs {
    pub fn new(lab: &TextLab) -> Self {
        Self {
            counts: lab.draws.no_counts(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, lab: &TextLab, run: &Rc<Transcript>, reading: Reading) {
        self.count += 1;
        self.is_endless |= run.ending.is_endless();
        self.is_stuck |= run.ending.is_endless() && reading.over_at.is_none();
        let is_new = self.counts.add(&reading.draws) > 0;
        self.stale = if is_new { 0 } else { self.stale + 1 };
        let is_beyond_luck = lab.draws.chance_of(reading.draws.len()) < SAME_SEED_CHANCE;
        let is_stale = !reading.draws.is_empty() && self.stale >= MAX_STALE_RUNS / 2;
        self.is_repeating = !is_new && is_beyond_luck || is_stale;
        if !reading.is_unread {
            self.draws.insert(run.index, reading.draws);
        } else if is_plainer(run, self.unread.as_deref()) {
            self.unread = Some(Rc::clone(run));
        }
        // The examples in a greeting pass for steps if the run is cut before the real ones.
        let may_be_only_greeting =
            run.is_cut() && run.lines.len() < self.most_lines.min(MAX_OPENING_LINES);
        if !may_be_only_greeting || reading.findings.stopped_by.is_some() {
            self.cases.extend(reading.cases);
            self.add_findings(run, reading.findings);
        }
        self.has_ended_run |= !run.is_cut();
        self.most_lines = self.most_lines.max(run.lines.len());
    }

    fn add_findings(&mut self, run: &Rc<Transcript>, more: Findings) {
        let all = &mut self.findings;
        all.seen.extend(more.seen);
        all.notes.extend(more.notes);
        all.stopped_by = all.stopped_by.or(more.stopped_by);
        // A run that was cut in the middle of a step may be unclear for that reason alone.
        let counts = |it: &Problem| !(it.is_doubt() && run.is_cut() && self.has_ended_run);
        for mut problem in more.problems.into_iter().filter(counts) {
            problem.run = Some(Rc::clone(run));
            match all.place(problem.requirement, problem.certainty) {
                Some(old) if is_plainer(run, all.problems[old].run.as_deref()) => {
                    all.problems[old] = problem;
                }
                _ => all.add(problem),
            }
        }
    }

    /// Whether more runs are not worth their time.
    pub fn are_enough(&self, lab: &TextLab) -> bool {
        if self.is_endless || self.stale >= MAX_STALE_RUNS {
            return true;
        }
        let (findings, counts, mut rows) = (&self.findings, &self.counts, lab.rubric.rows.iter());
        let is_moot = |row: &Row| {
            let mut causes = row.hidden_by.iter().chain([&row.requirement]);
            causes.any(|&cause| findings.is_in_question(cause))
        };
        let has_waited = self.count >= MAX_FAILING_RUNS;
        if counts.size() < ENOUGH_DRAWS {
            // Runs that break off early may never give enough draws.
            let is_hopeless = findings.stopped_by.is_some()
                || rows.any(|row| row.requirement == CHANCE && is_moot(row));
            return has_waited && (is_hopeless || counts.unfair().is_some());
        }
        let is_seen = |row: &Row| match row.requirement {
            CHANCE => true,
            ENDING if self.cases.len() < lab.cases.len() => false,
            other => findings.seen.contains(&other),
        };
        if rows.all(|row| is_seen(row) || is_moot(row)) {
            return counts.size() >= MAX_DRAWS || !counts.is_undecided();
        }
        // A test of chance after every run would cost time.
        let is_time_to_test = self.count.is_multiple_of(MAX_FAILING_RUNS);
        has_waited && !findings.problems.is_empty() || is_time_to_test && counts.unfair().is_some()
    }

    /// How much of the draws and cases that a grading needs has been seen.
    pub fn percent_seen(&self, lab: &TextLab) -> u64 {
        let draws = 100 * self.counts.size().min(ENOUGH_DRAWS) / ENOUGH_DRAWS;
        (draws + 100 * self.cases.len() as u64) / (1 + lab.cases.len() as u64)
    }
}

fn is_plainer(run: &Transcript, other: Option<&Transcript>) -> bool {
    let rank = |run: &Transcript| ExampleRank {
        is_cut: run.is_cut(),
        has_end: !run.ending.is_endless(),
        index: run.index,
    };
    other.is_none_or(|other| rank(run) < rank(other))
}
