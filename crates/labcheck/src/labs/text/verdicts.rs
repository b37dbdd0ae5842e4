//! What the findings of all runs come to: a verdict for each requirement, and notes.

use std::collections::BTreeMap;
use std::rc::Rc;

use arcade_core::list;

use super::chance;
use super::findings::{Certainty, Note};
use super::no_steps;
use super::plan::{Plan, RareCase};
use super::sighting::Sighting;
use super::tally::Tally;
use crate::labs::text::statistics::ENOUGH_DRAWS;
use crate::reading::Transcript;
use crate::report::{Entry, Evidence, Report, Verdict, counted};
use crate::rubric::{Requirement, Row};
use crate::runner::{Limits, Stop, Summary};

const SEED_NOTE: &str = "The program calls random.seed. A constant seed plays the same game every \
    time, so labcheck made that call do nothing. Python needs no seed.";

/// Gives each requirement its verdict. `summary` is that of a command's runs, and `different`
/// holds the first runs that repeat no other.
pub fn report(
    plan: &Plan,
    mut tally: Tally,
    different: &[Rc<Transcript>],
    summary: Option<Summary>,
) -> Report {
    let obstacle = summary.and_then(|_| no_steps::judge(plan, &mut tally, different));
    chance::judge(plan, &mut tally, summary);
    let verdicts = Verdicts::new(plan, tally, summary);
    let verdict = |row: &Row| match obstacle {
        Some(_) => Verdict::NotRun,
        None => verdicts.of(row),
    };
    let runs = counted(verdicts.tally.runs as u64, "run");
    let draws = counted(verdicts.tally.sample.size(), "draw");
    Report {
        lab: plan.rubric.lab.to_owned(),
        extent: format!("{runs}, {draws}"),
        entries: plan
            .rubric
            .rows
            .iter()
            .map(|row| Entry::new(row, verdict(row)))
            .collect(),
        notes: verdicts.notes(),
        unread: verdicts
            .tally
            .unread
            .filter(|_| obstacle.is_none())
            .as_ref()
            .map(Sighting::evidence),
        obstacle: obstacle.as_ref().map(Sighting::evidence),
    }
}

struct Verdicts<'a, 'lab> {
    plan: &'a Plan<'lab>,
    tally: Tally,
    summary: Option<Summary>,
    failures: BTreeMap<Requirement, Sighting>,
    doubts: BTreeMap<Requirement, Sighting>,
}

impl<'a, 'lab> Verdicts<'a, 'lab> {
    /// Sorts the problems into failures and doubts.
    fn new(plan: &'a Plan<'lab>, mut tally: Tally, summary: Option<Summary>) -> Self {
        let (mut failures, mut doubts) = (BTreeMap::new(), BTreeMap::new());
        for (requirement, certainty, evidence) in tally.standing_problems() {
            let problems = match certainty {
                Certainty::Sure | Certainty::Likely => &mut failures,
                Certainty::Unclear => &mut doubts,
            };
            problems.insert(requirement, evidence.clone());
        }
        let is_explained = tally.stopped_by.is_some();
        let unread = tally.unread.take().filter(|_| !is_explained);
        if tally.draws.is_empty() {
            let is_limited = summary.is_some_and(|summary| summary.stop != Stop::Enough);
            tally.unread = unread.map(|mut unread| {
                if let Some(summary) = summary.filter(|_| is_limited && unread.is_of_cut_run()) {
                    unread.message += &format!(" {}", why_stopped(summary));
                }
                unread
            });
        } else if let Some(unread) =
            unread.filter(|run| failures.is_empty() && !run.is_of_cut_run())
        {
            doubts.entry(plan.ending).or_insert(unread);
        }
        Self {
            plan,
            tally,
            summary,
            failures,
            doubts,
        }
    }

    /// A requirement passes if it has evidence and no problem. Otherwise a failure may hide it, or
    /// its own problem decides, or it has not been seen.
    fn of(&self, row: &Row) -> Verdict {
        let requirement = row.requirement;
        let failure = self.failures.get(&requirement);
        let doubt = self.doubts.get(&requirement);
        if failure.or(doubt).is_none() {
            if self.has_evidence(requirement) {
                return Verdict::Pass;
            }
            // One transcript has too few draws, whatever else is wrong.
            if self.summary.is_none() && requirement == self.plan.chance {
                return self.unseen(requirement);
            }
        }
        let broken_run = failure.filter(|evidence| evidence.is_of_broken_run());
        if let Some(cause) = self.hiding_failure(row) {
            return Verdict::hidden(cause, broken_run.map(Sighting::evidence));
        }
        match (failure, doubt, self.hiding_doubt(row)) {
            (Some(failure), _, Some(_)) if broken_run.is_none() => {
                Verdict::Human(failure.evidence())
            }
            (Some(failure), ..) => Verdict::Fail(failure.evidence()),
            (None, Some(doubt), _) => Verdict::Human(doubt.evidence()),
            (None, None, Some(cause)) => self.depending_on(cause),
            (None, None, None) => self.unseen(requirement),
        }
    }

    fn has_evidence(&self, requirement: Requirement) -> bool {
        let has_all_cases = self.summary.is_none() || self.missed_for(requirement).is_empty();
        self.tally.seen.contains(&requirement) && has_all_cases
    }

    /// The doubt that may have made the requirement of `row` look broken, if any.
    fn hiding_doubt(&self, row: &Row) -> Option<Requirement> {
        let mut causes = row.hidden_by.iter().copied();
        causes.find(|cause| self.doubts.contains_key(cause) && Some(*cause) != self.plan.asking)
    }

    /// The failure that may have made the requirement of `row` look broken, if any.
    fn hiding_failure(&self, row: &Row) -> Option<Requirement> {
        // Draws that never vary can keep a game from ending.
        let is_stuck = row.requirement == self.plan.ending && self.tally.is_stuck;
        let causes = row.hidden_by.iter().copied();
        let mut causes = causes.chain(is_stuck.then_some(self.plan.chance));
        causes.find(|cause| self.failures.contains_key(cause))
    }

    /// The verdict on a requirement that has no problem, and too little evidence.
    fn unseen(&self, requirement: Requirement) -> Verdict {
        let is_chance = requirement == self.plan.chance;
        let draws_needed = format!("It takes {ENOUGH_DRAWS} draws to tell.");
        if self.tally.unread.is_some() {
            return Verdict::Unread;
        }
        let Some(summary) = self.summary else {
            return Verdict::NotSeen(
                (is_chance && self.tally.sample.size() > 0).then_some(draws_needed),
            );
        };
        // If the runs were not cut short, it is a failure that has ruled the missing case out.
        let is_limited =
            summary.stop != Stop::Enough && self.tally.runs < Limits::DEFAULT_RUNS as usize;
        let mut causes = [self.plan.ending]
            .into_iter()
            .chain(self.failures.keys().copied());
        let cause = causes.find(|cause| !is_limited && self.failures.contains_key(cause));
        if let Some(cause) = self.tally.stopped_by.or(cause) {
            // A wrong payout can put $99 out of reach, and that must not cost a second point.
            let has_held =
                self.tally.stopped_by.is_none() && self.tally.seen.contains(&requirement);
            return if has_held && !is_chance {
                Verdict::Pass
            } else {
                Verdict::hidden(cause, None)
            };
        }
        if let Some(&cause) = self.doubts.keys().next().filter(|_| !is_limited) {
            return self.depending_on(cause);
        }
        let missed = self.missed_for(requirement);
        let lack = match &missed[..] {
            _ if is_chance => draws_needed,
            [] => "It never came up.".to_owned(),
            _ => format!("No run had {}.", list(missed, "or")),
        };
        human(format!("{lack} {}", why_stopped(summary)))
    }

    fn depending_on(&self, cause: Requirement) -> Verdict {
        let title = self.plan.rubric.title(cause);
        human(format!("This depends on \"{title}\". See the lines there."))
    }

    /// The cases that never came up, of those that are needed for `requirement`.
    fn missed_for(&self, requirement: Requirement) -> Vec<&str> {
        let is_missed = |&(index, case): &(usize, &RareCase)| {
            case.needed_for == requirement && !self.tally.cases.contains(&index)
        };
        let missed = self.plan.cases.iter().enumerate().filter(is_missed);
        missed.map(|(_, case)| &*case.description).collect()
    }

    fn notes(&self) -> Vec<String> {
        let holds =
            |note: &&Note| !(note.unless_failed).is_some_and(|r| self.failures.contains_key(&r));
        let notes = self.tally.notes.iter().filter(holds);
        let mut notes: Vec<String> = notes.map(|note| note.text.to_owned()).collect();
        let has_ignored_seed = self.summary.is_some_and(|summary| summary.has_ignored_seed);
        notes.extend(has_ignored_seed.then(|| SEED_NOTE.to_owned()));
        notes
    }
}

fn human(message: String) -> Verdict {
    Verdict::Human(Evidence::plain(message))
}

/// Why there were no more runs, in a sentence that names the flag to raise.
fn why_stopped(summary: Summary) -> String {
    match summary.stop {
        Stop::Runs(runs) => format!("The runs ended at the limit --runs {runs}."),
        Stop::Budget(time) => {
            let pace = if summary.is_paced { ", at one run a second, since the clock is the seed" } else { "" };
            format!("The runs ended at the limit --budget {}{pace}.", time.as_secs_f64())
        }
        Stop::Enough if summary.is_paced => {
            "Every run repeats the draws of another, as when the seed is a constant or is never set.".to_owned()
        }
        Stop::Enough => "More runs showed nothing new.".to_owned(),
    }
}
