//! What the grading of many runs needs to know of a lab.

use super::findings::Findings;
use crate::labs::text::statistics::Draws;
use crate::reading::Transcript;
use crate::rubric::{Requirement, Rubric};
use crate::runner::Answers;

/// Judges the steps of one run, in the wording of the program that it was made for.
pub type Judge<'a> = Box<dyn Fn(&Transcript) -> Findings + 'a>;

/// Learns a program's wording from some of its runs, and makes the judge for all of them.
pub type Learner<'a> = Box<dyn Fn(&[&Transcript]) -> Judge<'a> + 'a>;

/// How a lab of prompts, draws and printed lines is graded.
pub struct Plan<'a> {
    pub rubric: Rubric,
    /// The requirement that the program asks for a number, if the lab has one.
    pub asking: Option<Requirement>,
    /// The requirement that the draws are fair.
    pub chance: Requirement,
    /// The requirement that a crash or an endless loop breaks.
    pub ending: Requirement,
    /// What one step looks like, as in "No progress bar was found".
    pub step: &'static str,
    /// Pieces that every whole run has, if it is worded like the handout.
    pub handout_phrases: &'static [&'static str],
    pub answers: Answers,
    pub draws: Draws,
    /// The cases that mistakes hide in. Runs go on until each has come up.
    pub cases: Vec<RareCase>,
    pub learner: Learner<'a>,
}

/// A case that a grading waits for.
pub struct RareCase {
    /// It completes "No run had ...".
    pub description: String,
    /// The requirement that has no evidence without it.
    pub needed_for: Requirement,
}

/// The answer for the run with this `index`: each of `first` once, then those of `later` in turn.
pub fn answer_from(first: &[u64], later: &[u64], index: usize) -> Option<u64> {
    first.get(index).or(later.get(index % later.len())).copied()
}
