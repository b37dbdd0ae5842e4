//! The findings of all runs together: what they are, and when there are enough.

mod verdicts;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::judging::{Certainty, Findings, Problem, fairness, judge};
use crate::reading::MOST_OPENING_LINES;
use crate::report::Evidence;
use crate::rubric::{Edge, Lab, Requirement};
use crate::statistics::{ENOUGH_DRAWS, Sample};
use crate::transcript::{Ending, Transcript};

/// After this many runs in a row without a new draw, more runs would show nothing new.
const MOST_STALE_RUNS: usize = 40;
/// Once a failure is known, rare cases are waited for up to this many runs. It may rule them out.
const MOST_FAILING_RUNS: usize = 250;
/// Odd counts are followed up to this many draws.
const MOST_DRAWS: u64 = 10 * ENOUGH_DRAWS;
/// Two runs that share this many draws have the same seed.
const LEAST_REPEATED_DRAWS: usize = 15;

/// What is known of a submission.
pub struct Grading {
    lab: Lab,
    runs: usize,
    /// The draws of each run that was read, with the run's index.
    draws: Vec<(usize, Vec<usize>)>,
    sample: Sample,
    seen: BTreeSet<Requirement>,
    edges: BTreeSet<Edge>,
    notes: BTreeSet<&'static str>,
    /// The earliest run with each kind of problem.
    problems: BTreeMap<(Requirement, Certainty), Evidence>,
    /// The earliest run in which no step was found.
    unread: Option<Evidence>,
    /// The lines of the longest run.
    most_lines: usize,
    stale_runs: usize,
    has_repeats: bool,
    /// Whether the draws were beyond luck after [`MOST_FAILING_RUNS`] runs.
    is_unfair: bool,
    /// The requirement that is charged with the first run that broke off.
    stopped_by: Option<Requirement>,
    is_endless: bool,
}

impl Grading {
    pub fn new(lab: Lab) -> Self {
        Self {
            lab,
            runs: 0,
            draws: Vec::new(),
            sample: fairness::empty_sample(lab),
            seen: BTreeSet::new(),
            edges: BTreeSet::new(),
            notes: BTreeSet::new(),
            problems: BTreeMap::new(),
            unread: None,
            most_lines: 0,
            stale_runs: 0,
            has_repeats: false,
            is_unfair: false,
            stopped_by: None,
            is_endless: false,
        }
    }

    pub fn lab(&self) -> Lab {
        self.lab
    }

    pub fn runs(&self) -> usize {
        self.runs
    }

    /// Whether some run would never have ended.
    pub fn is_endless(&self) -> bool {
        self.is_endless
    }

    /// Judges one more run.
    pub fn add(&mut self, transcript: Transcript) {
        let Findings {
            is_read,
            seen,
            problems,
            stopped_by,
            notes,
            edges,
            draws,
        } = judge(self.lab, &transcript);
        self.runs += 1;
        self.seen.extend(seen);
        self.notes.extend(notes);
        self.edges
            .extend(edges.iter().filter(|edge| self.lab.edges().contains(edge)));
        self.is_endless |= transcript.ending.is_endless();
        self.stopped_by = self.stopped_by.or(stopped_by);
        self.add_draws(&draws);

        let is_sure = |problem: &Problem| problem.certainty == Certainty::Sure;
        let transcript = Rc::new(transcript);
        if is_read {
            self.draws.push((transcript.index(), draws));
        } else if !problems.iter().any(is_sure)
            && (transcript.ending != Ending::Cut || self.draws.is_empty())
        {
            self.add_unread(&transcript);
        }
        if !self.may_be_only_greeting(&transcript) {
            for problem in problems {
                self.add_problem(problem, &transcript);
            }
        }
        self.most_lines = self.most_lines.max(transcript.lines.len());
    }

    /// Whether a run may have been cut in its greeting, whose examples would then pass for steps.
    fn may_be_only_greeting(&self, transcript: &Transcript) -> bool {
        transcript.ending == Ending::Cut
            && transcript.lines.len() < self.most_lines.min(MOST_OPENING_LINES)
    }

    fn add_draws(&mut self, draws: &[usize]) {
        let is_new = self.sample.add(draws) > 0;
        self.stale_runs = if is_new { 0 } else { self.stale_runs + 1 };
        self.has_repeats |= !is_new && draws.len() >= LEAST_REPEATED_DRAWS;
        if self.runs == MOST_FAILING_RUNS {
            self.is_unfair = self.sample.unfair().is_some();
        }
    }

    fn add_problem(&mut self, problem: Problem, transcript: &Rc<Transcript>) {
        let kind = (problem.requirement, problem.certainty);
        let evidence = Evidence {
            message: problem.message,
            line: problem.line,
            transcript: Some(Rc::clone(transcript)),
        };
        let earlier = self.problems.remove(&kind);
        self.problems.insert(kind, earliest(earlier, evidence));
    }

    fn add_unread(&mut self, transcript: &Rc<Transcript>) {
        let step = match self.lab {
            Lab::Download => "progress bar",
            Lab::Coinwar => "round with two faces",
            Lab::Slotmachine => "pull of three symbols",
        };
        let message = match (transcript.ending, transcript.last_line()) {
            (Ending::Cut, _) => format!("The time ran out before any {step} was printed."),
            (Ending::Exited(_), None) => "There is no output.".to_owned(),
            _ => format!("No {step} was found in the output."),
        };
        let evidence = Evidence {
            message,
            line: None,
            transcript: Some(Rc::clone(transcript)),
        };
        self.unread = Some(earliest(self.unread.take(), evidence));
    }

    /// Whether more runs are not worth their time.
    pub fn has_seen_enough(&self) -> bool {
        if self.is_endless || self.stale_runs >= MOST_STALE_RUNS {
            return true;
        }
        if self.is_unfair || !self.problems.is_empty() && self.runs >= MOST_FAILING_RUNS {
            return true;
        }
        let is_settled = |requirement: &Requirement| {
            self.seen.contains(requirement)
                || *requirement == self.lab.fairness()
                || self.is_in_question(*requirement)
        };
        self.sample.size() >= ENOUGH_DRAWS
            && self.lab.rubric().iter().all(is_settled)
            && (self.edges.len() == self.lab.edges().len()
                || self.is_in_question(self.lab.ending()))
            && (self.sample.size() >= MOST_DRAWS || !self.sample.is_undecided())
    }

    /// Whether `requirement`, or one that it depends on, has a problem.
    fn is_in_question(&self, requirement: Requirement) -> bool {
        let is_cause =
            |cause: &Requirement| *cause == requirement || requirement.depends_on().contains(cause);
        self.problems.keys().any(|(cause, _)| is_cause(cause))
    }

    /// How much of the draws and edges that a grading needs has been seen.
    pub fn percent_seen(&self) -> u64 {
        let draws = 100 * self.sample.size().min(ENOUGH_DRAWS) / ENOUGH_DRAWS;
        let (seen, wanted) = (self.edges.len() as u64, self.lab.edges().len() as u64);
        (draws + 100 * seen) / (1 + wanted)
    }
}

/// The evidence from the earlier run, which has the simpler answer. A run that was cut comes last.
fn earliest(old: Option<Evidence>, new: Evidence) -> Evidence {
    let rank = |evidence: &Evidence| {
        evidence.transcript.as_ref().map(|run| {
            (
                run.ending == Ending::Cut,
                !run.ending.is_endless(),
                run.index(),
            )
        })
    };
    old.filter(|old| rank(old) <= rank(&new)).unwrap_or(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_is_cut_in_its_greeting_fails_nothing() {
        let table = "heart heart heart $50|bar bar bar $5|bell bell bell $5";
        let game = "Cash: $10|heart heart heart|Cash: $58|heart heart heart|Cash: $106";
        let mut grading = Grading::new(Lab::Slotmachine);
        for (text, ending) in [
            (format!("{table}|{game}"), Ending::Exited(0)),
            (table.to_owned(), Ending::Cut),
        ] {
            grading.add(Transcript {
                lines: text.split('|').map(String::from).collect(),
                ending,
                run: None,
            });
        }
        assert!(grading.problems.is_empty() && grading.unread.is_none());
    }
}
