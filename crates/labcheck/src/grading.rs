//! The findings of all runs together: when there are enough, and what they come to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::judging::{Certainty, Findings, Problem, fairness, judge};
use crate::report::{Evidence, Report, Verdict};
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
    stale_runs: usize,
    has_repeats: bool,
    has_crashed: bool,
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
            stale_runs: 0,
            has_repeats: false,
            has_crashed: false,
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
        let is_sure = |problem: &Problem| problem.certainty == Certainty::Sure;
        self.has_crashed |= (!transcript.is_whole() || !is_read)
            && transcript.ending != Ending::Cut
            && problems.iter().any(is_sure);

        let is_new = self.sample.add(&draws) > 0;
        self.stale_runs = if is_new { 0 } else { self.stale_runs + 1 };
        self.has_repeats |= !is_new && draws.len() >= LEAST_REPEATED_DRAWS;
        let transcript = Rc::new(transcript);
        if is_read {
            self.draws.push((transcript.index(), draws));
        } else if !problems.iter().any(is_sure)
            && (transcript.ending != Ending::Cut || self.draws.is_empty())
        {
            self.add_unread(&transcript);
        }
        for Problem {
            requirement,
            certainty,
            line,
            message,
        } in problems
        {
            let evidence = Evidence {
                message,
                line,
                transcript: Some(Rc::clone(&transcript)),
            };
            let earlier = self.problems.remove(&(requirement, certainty));
            self.problems
                .insert((requirement, certainty), earliest(earlier, evidence));
        }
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
        if !self.problems.is_empty() && self.runs >= MOST_FAILING_RUNS {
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

    /// Tests chance, and gives each requirement its verdict.
    pub fn report(mut self) -> Report {
        self.judge_fairness();
        let notes = self.all_notes();
        let (failures, doubts) = self.failures_and_doubts();
        let verdict = |&requirement: &Requirement| {
            (requirement, self.verdict(requirement, &failures, &doubts))
        };
        let verdicts = self.lab.rubric().iter().map(verdict).collect();
        let unread = self.unread.take().filter(|unread| {
            let is_cut = unread
                .transcript
                .as_ref()
                .is_some_and(|run| run.ending == Ending::Cut);
            failures.is_empty() && (self.draws.is_empty() || !is_cut)
        });
        Report {
            lab: self.lab,
            runs: self.runs,
            draws: self.sample.size(),
            verdicts,
            unread,
            notes,
        }
    }

    fn judge_fairness(&mut self) {
        // Runs that end first are the short ones, so their draws must not be the ones that count.
        self.draws.sort_by_key(|&(index, _)| index);
        self.sample = fairness::empty_sample(self.lab);
        for (_, draws) in &self.draws {
            self.sample.add(draws);
        }
        if let Some((event, count)) = self.sample.unfair() {
            let evidence = Evidence {
                message: fairness::describe(self.lab, event, count),
                line: None,
                transcript: None,
            };
            // A draw that is made once, before the loop, can both be unfair and never end.
            let certainty = if self.is_endless {
                Certainty::Likely
            } else {
                Certainty::Sure
            };
            self.problems
                .entry((self.lab.fairness(), certainty))
                .or_insert(evidence);
        } else if self.sample.size() >= ENOUGH_DRAWS {
            self.seen.insert(self.lab.fairness());
        }
    }

    fn all_notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = self.notes.iter().map(ToString::to_string).collect();
        if self.has_repeats && self.sample.size() < ENOUGH_DRAWS {
            notes.push("Runs repeat one another's draws, as when the seed is a constant or the clock. Those count once, which leaves too few to test chance.".to_owned());
        }
        let missed = self
            .lab
            .edges()
            .iter()
            .filter(|edge| !self.edges.contains(edge));
        let missed: Vec<String> = missed.map(ToString::to_string).collect();
        if self.runs > 1 && self.problems.is_empty() && !self.draws.is_empty() && !missed.is_empty()
        {
            notes.push(format!("No run had {}.", missed.join(", or ")));
        }
        notes
    }

    /// Sorts the problems. A likely one fails only where none is sure.
    fn failures_and_doubts(&mut self) -> (Problems, Problems) {
        let is_any_sure = self
            .problems
            .keys()
            .any(|&(_, certainty)| certainty == Certainty::Sure);
        let (mut failures, mut doubts) = (Problems::new(), Problems::new());
        for ((requirement, certainty), evidence) in std::mem::take(&mut self.problems) {
            match certainty {
                Certainty::Likely if is_any_sure => None,
                Certainty::Sure | Certainty::Likely => failures.insert(requirement, evidence),
                Certainty::Unclear => doubts.insert(requirement, evidence),
            };
        }
        (failures, doubts)
    }

    fn verdict(&self, requirement: Requirement, failures: &Problems, doubts: &Problems) -> Verdict {
        let (failure, doubt) = (failures.get(&requirement), doubts.get(&requirement));
        let cause = requirement
            .depends_on()
            .iter()
            .find(|cause| failures.contains_key(cause));
        // One transcript, or one seed, has too few draws whatever else is wrong.
        let lacks_draws = requirement == self.lab.fairness()
            && (self.runs == 1 && !self.is_endless || self.has_repeats);
        match (failure, doubt, cause) {
            (Some(evidence), _, None) => Verdict::Fail(evidence.clone()),
            (None, Some(evidence), None) => Verdict::Human(evidence.clone()),
            (None, None, _) if self.seen.contains(&requirement) => Verdict::Pass,
            (None, None, _) if lacks_draws => Verdict::NotSeen,
            (_, _, Some(&cause)) => Verdict::Hidden(
                cause,
                failure
                    .filter(|evidence| evidence.is_of_broken_run())
                    .cloned(),
            ),
            (None, None, None) if self.has_crashed => Verdict::Hidden(self.lab.ending(), None),
            (None, None, None) => Verdict::NotSeen,
        }
    }
}

type Problems = BTreeMap<Requirement, Evidence>;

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
