//! Judging a command in whose runs no step was found. It may never have got going.

use std::rc::Rc;

use super::findings::Certainty;
use super::plan::Plan;
use super::sighting::Sighting;
use super::tally::Tally;
use crate::reading::Transcript;
use crate::reading::{most_common, shape, tokens};
use crate::sandbox::process::Ending;

/// A line that comes this often in one run comes from a loop.
const LOOP_LINES: usize = 3;
/// A greeting, a prompt and a farewell have no more lines than this.
const MAX_LOOPLESS_LINES: usize = 40;
/// It takes this many runs, with their different answers, to be sure that there is no loop.
const MIN_RUNS: usize = 8;

/// Gives the one thing that keeps the whole program from being graded, if there is one.
///
/// `different` holds the first runs that repeat no other. A program that runs to its end without
/// any loop fails the requirement about chance instead.
pub fn judge(plan: &Plan, tally: &mut Tally, different: &[Rc<Transcript>]) -> Option<Sighting> {
    let may_be_misread = |run: &Rc<Transcript>| {
        let typed = run.typed();
        has_loop(run) || typed.last_choice.is_some() || typed.extra_number.is_some()
    };
    if !tally.draws.is_empty() || different.iter().any(may_be_misread) {
        return None;
    }
    let ended = || different.iter().filter(|run| run.ending != Ending::Cut);
    let first = ended().min_by_key(|run| run.index())?;
    let step = plan.step;
    if let Some(crash) = tally.problems.get(&(plan.ending, Certainty::Sure)) {
        let message = format!("{} That was before any {step}.", crash.message);
        let is_always = ended().all(|run| !run.is_whole() || !run.errors().is_empty());
        return is_always.then(|| Sighting::of_run(first, None, message));
    }
    if ended().all(|run| run.last_line().is_none() && run.is_whole()) {
        let message = "The program ended without printing anything. If it has a main function, check that the function is called.";
        return Some(Sighting::of_run(first, None, message.to_owned()));
    }
    if tally.runs >= MIN_RUNS && ended().all(|run| run.is_whole() && run.errors().is_empty()) {
        let message = format!(
            "The program ends without showing any {step}, in all {} runs.",
            tally.runs
        );
        let evidence = Sighting::of_run(first, None, message);
        tally
            .problems
            .insert((plan.chance, Certainty::Sure), evidence);
        tally.stopped_by = Some(plan.chance);
    }
    None
}

fn has_loop(run: &Transcript) -> bool {
    let filled = run.lines.iter().filter(|line| !line.is_empty());
    let shapes = filled
        .take(MAX_LOOPLESS_LINES + 1)
        .map(|line| shape(&tokens(line)));
    let shapes: Vec<String> = shapes.collect();
    let worded: Vec<&String> = shapes.iter().filter(|shape| !shape.is_empty()).collect();
    shapes.len() > MAX_LOOPLESS_LINES
        || run.ending == Ending::Flooded
        || most_common(&worded).is_some_and(|(_, times)| times >= LOOP_LINES)
}
