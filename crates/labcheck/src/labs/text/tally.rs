//! The findings of all runs together: what they are, and when there are enough.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::findings::{Case, Certainty, Findings, Note, Problem};
use super::plan::Plan;
use super::sighting::Sighting;
use crate::labs::text::statistics::{ENOUGH_DRAWS, Sample};
use crate::reading::MAX_OPENING_LINES;
use crate::reading::Transcript;
use crate::rubric::{Requirement, Row};
use crate::sandbox::process::Ending;

/// After this many runs in a row without a new draw, more runs would show nothing new.
const MAX_STALE_RUNS: usize = 40;
/// Once a failure is known, which may make the rare cases impossible, they get this many runs.
const MAX_FAILING_RUNS: usize = 250;
/// Odd counts are followed up to this many draws.
const MAX_DRAWS: u64 = 10 * ENOUGH_DRAWS;
/// Two runs have the same seed if they share draws that luck gives less often than this.
const SAME_SEED_CHANCE: f64 = 1e-9;

/// What is known of a submission.
pub struct Tally {
    pub runs: usize,
    /// The draws of each run that was read, with the run's index.
    pub draws: Vec<(usize, Vec<usize>)>,
    pub sample: Sample,
    pub seen: BTreeSet<Requirement>,
    pub cases: BTreeSet<Case>,
    pub notes: BTreeSet<Note>,
    /// The earliest run with each kind of problem.
    pub problems: BTreeMap<(Requirement, Certainty), Sighting>,
    /// The earliest run in which no step was found.
    pub unread: Option<Sighting>,
    /// Whether some run was not cut short.
    has_ended_run: bool,
    /// The lines of the longest run.
    most_lines: usize,
    /// The runs in a row without a new draw.
    pub stale_runs: usize,
    /// Whether the last run had the draws of an earlier one, beyond luck.
    pub is_repeating: bool,
    /// The requirement that is charged with the first run that broke off.
    pub stopped_by: Option<Requirement>,
    pub is_endless: bool,
    /// Whether some endless run had not reached the end of its game.
    pub is_stuck: bool,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        Self {
            runs: 0,
            draws: Vec::new(),
            sample: plan.draws.empty_sample(),
            seen: BTreeSet::new(),
            cases: BTreeSet::new(),
            notes: BTreeSet::new(),
            problems: BTreeMap::new(),
            unread: None,
            has_ended_run: false,
            most_lines: 0,
            stale_runs: 0,
            is_repeating: false,
            stopped_by: None,
            is_endless: false,
            is_stuck: false,
        }
    }

    /// Adds the `findings` of one more run.
    pub fn add(&mut self, plan: &Plan, transcript: &Rc<Transcript>, findings: Findings) {
        self.runs += 1;
        self.is_endless |= transcript.ending.is_endless();
        self.is_stuck |= transcript.ending.is_endless() && findings.over_at.is_none();
        let is_new = self.sample.add(&findings.draws) > 0;
        self.stale_runs = if is_new { 0 } else { self.stale_runs + 1 };
        let is_beyond_luck = plan.draws.chance_of(findings.draws.len()) < SAME_SEED_CHANCE;
        let is_stale = !findings.draws.is_empty() && self.stale_runs >= MAX_STALE_RUNS / 2;
        self.is_repeating = !is_new && is_beyond_luck || is_stale;
        if findings.is_read {
            self.draws.push((transcript.index(), findings.draws));
        } else {
            let message = format!("No {} was found in the output.", plan.step);
            let evidence = Sighting::of_run(transcript, None, message);
            self.unread = Some(earliest(self.unread.take(), evidence));
        }
        if !self.may_be_only_greeting(transcript) || findings.stopped_by.is_some() {
            self.seen.extend(findings.seen);
            self.notes.extend(findings.notes);
            self.cases.extend(findings.cases);
            self.stopped_by = self.stopped_by.or(findings.stopped_by);
            // A run that was cut in the middle of a step may be unclear for that reason alone.
            let may_doubt = transcript.ending != Ending::Cut || !self.has_ended_run;
            let counts = |problem: &Problem| may_doubt || problem.certainty != Certainty::Unclear;
            for problem in findings.problems.into_iter().filter(counts) {
                self.add_problem(problem, transcript);
            }
        }
        self.has_ended_run |= transcript.ending != Ending::Cut;
        self.most_lines = self.most_lines.max(transcript.lines.len());
    }

    /// Whether a run may have been cut in its greeting, whose examples would then pass for steps.
    fn may_be_only_greeting(&self, transcript: &Transcript) -> bool {
        transcript.ending == Ending::Cut
            && transcript.lines.len() < self.most_lines.min(MAX_OPENING_LINES)
    }

    fn add_problem(&mut self, problem: Problem, transcript: &Rc<Transcript>) {
        let kind = (problem.requirement, problem.certainty);
        let evidence = Sighting::of_run(transcript, problem.line, problem.message);
        let earlier = self.problems.remove(&kind);
        self.problems.insert(kind, earliest(earlier, evidence));
    }

    /// Whether more runs are not worth their time.
    pub fn has_seen_enough(&self, plan: &Plan) -> bool {
        if self.is_endless || self.stale_runs >= MAX_STALE_RUNS {
            return true;
        }
        let has_waited = self.runs >= MAX_FAILING_RUNS;
        if self.sample.size() < ENOUGH_DRAWS {
            let mut rows = plan.rubric.rows.iter();
            let is_moot = |row: &Row| row.requirement == plan.chance && self.is_in_question(row);
            // Runs that break off early may never give enough draws.
            let is_hopeless = self.stopped_by.is_some() || rows.any(is_moot);
            return has_waited && (is_hopeless || self.sample.unfair().is_some());
        }
        let is_settled = |row: &Row| {
            let lacks_cases = row.requirement == plan.ending && self.cases.len() < plan.cases.len();
            let is_seen = self.seen.contains(&row.requirement) || row.requirement == plan.chance;
            is_seen && !lacks_cases || self.is_in_question(row)
        };
        if plan.rubric.rows.iter().all(is_settled) {
            self.sample.size() >= MAX_DRAWS || !self.sample.is_undecided()
        } else {
            // The test of chance takes time, so it is not made after every run.
            let is_time_to_test = self.runs.is_multiple_of(MAX_FAILING_RUNS);
            has_waited && !self.problems.is_empty()
                || is_time_to_test && self.sample.unfair().is_some()
        }
    }

    /// Whether the requirement of `row`, or one that can hide it, has a problem.
    fn is_in_question(&self, row: &Row) -> bool {
        let mut causes = self.standing_problems().map(|(cause, ..)| cause);
        causes.any(|cause| cause == row.requirement || row.hidden_by.contains(&cause))
    }

    /// The problems that count. A likely one counts only where none is sure.
    pub fn standing_problems(&self) -> impl Iterator<Item = (Requirement, Certainty, &Sighting)> {
        let is_any_sure = self.problems.keys().any(|key| key.1 == Certainty::Sure);
        let problems = self.problems.iter();
        problems
            .filter(move |(key, _)| !(is_any_sure && key.1 == Certainty::Likely))
            .map(|(&(requirement, certainty), evidence)| (requirement, certainty, evidence))
    }

    /// How much of the draws and cases that a grading needs has been seen.
    pub fn percent_seen(&self, plan: &Plan) -> u64 {
        let draws = 100 * self.sample.size().min(ENOUGH_DRAWS) / ENOUGH_DRAWS;
        (draws + 100 * self.cases.len() as u64) / (1 + plan.cases.len() as u64)
    }
}

/// The evidence from the earlier run, which has the simpler answer. A run that was cut comes last.
fn earliest(old: Option<Sighting>, new: Sighting) -> Sighting {
    let rank = |evidence: &Sighting| {
        let run = evidence.transcript.as_ref()?;
        Some((
            evidence.is_of_cut_run(),
            !run.ending.is_endless(),
            run.index(),
        ))
    };
    old.filter(|old| rank(old) <= rank(&new)).unwrap_or(new)
}
