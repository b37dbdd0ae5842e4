//! What the findings of all runs come to: a verdict for each requirement, and notes.

use std::collections::BTreeMap;

use super::Grading;
use crate::judging::{Certainty, fairness};
use crate::report::{Evidence, Report, Verdict};
use crate::rubric::Requirement;
use crate::statistics::ENOUGH_DRAWS;
use crate::transcript::Ending;

const REPEATS_NOTE: &str = "Runs repeat one another's draws, as when the seed is a constant or the \
    clock. Those count once, which leaves too few to test chance.";

type Problems = BTreeMap<Requirement, Evidence>;

impl Grading {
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
            notes.push(REPEATS_NOTE.to_owned());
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
            let problems = match certainty {
                Certainty::Likely if is_any_sure => continue,
                Certainty::Sure | Certainty::Likely => &mut failures,
                Certainty::Unclear => &mut doubts,
            };
            problems.insert(requirement, evidence);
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
            (None, None, None) => self
                .stopped_by
                .map_or(Verdict::NotSeen, |cause| Verdict::Hidden(cause, None)),
        }
    }
}
