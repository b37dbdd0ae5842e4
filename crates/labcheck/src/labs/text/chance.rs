//! Judging the draws of all runs together.

use super::findings::Certainty;
use super::plan::Plan;
use super::sighting::Sighting;
use super::tally::Tally;
use crate::labs::text::statistics::{ENOUGH_DRAWS, SPARE_FALSE_FAILURE};
use crate::runner::Summary;

/// This many runs, which no seed can have made alike, are never all alike by luck.
const MIN_ALIKE_RUNS: usize = 30;

/// Adds to `tally` whether the draws are fair, if there are enough to tell.
pub fn judge(plan: &Plan, tally: &mut Tally, summary: Option<Summary>) {
    // Runs that end first are the short ones, so their draws must not be the ones that count.
    tally.draws.sort_by_key(|&(index, _)| index);
    tally.sample = plan.draws.empty_sample();
    for (_, draws) in &tally.draws {
        tally.sample.add(draws);
    }
    // Draws that could not be read would leave the others looking unfair.
    if tally
        .problems
        .contains_key(&(plan.chance, Certainty::Unclear))
    {
        return;
    }
    let message = if summary.is_some_and(|summary| uses_no_chance(plan, tally, summary)) {
        let step = plan.step;
        format!(
            "Every run has the same draws, so the program uses no chance. Each {step} should be drawn at random."
        )
    } else if let Some((event, count)) = tally.sample.unfair() {
        plan.draws.describe(event, count)
    } else {
        let has_enough = tally.sample.size() >= ENOUGH_DRAWS;
        return tally.seen.extend(has_enough.then_some(plan.chance));
    };
    let problem = tally.problems.entry((plan.chance, Certainty::Sure));
    problem.or_insert(Sighting::plain(message));
}

/// Whether all runs draw alike, and a constant seed is not the reason.
fn uses_no_chance(plan: &Plan, tally: &Tally, summary: Summary) -> bool {
    let runs = tally.draws.iter().map(|(_, draws)| draws);
    let runs: Vec<&Vec<usize>> = runs.filter(|draws| !draws.is_empty()).collect();
    let Some(longest) = runs.iter().max_by_key(|draws| draws.len()) else {
        return false;
    };
    let places = plan.draws.places.len();
    let later_draws = longest.get(places..).unwrap_or_default();
    let is_one_step_again = longest.starts_with(later_draws)
        && plan.draws.chance_of(later_draws.len()) < SPARE_FALSE_FAILURE / 2.0;
    runs.len() >= MIN_ALIKE_RUNS
        && runs.iter().all(|draws| longest.starts_with(draws))
        && (summary.rules_out_seeds || is_one_step_again)
}
