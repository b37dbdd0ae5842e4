//! What one run shows about the requirements.

use std::collections::BTreeSet;

use crate::rubric::Requirement;

/// A case that mistakes hide in, by its number in the lab's plan.
pub type Case = usize;

/// How far a problem can be trusted, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The requirement is broken.
    Sure,
    /// Something is wrong, and this requirement is to blame unless a sure problem shows otherwise.
    Likely,
    /// The output was not understood.
    Unclear,
}

impl Certainty {
    /// A problem is sure if this `evidence` is there, and otherwise likely.
    pub fn sure_if(evidence: bool) -> Self {
        if evidence { Self::Sure } else { Self::Likely }
    }
}

/// What is wrong with a requirement, in words for the student.
#[derive(Clone, Debug)]
pub struct Problem {
    pub requirement: Requirement,
    pub certainty: Certainty,
    /// The index of the line to look at.
    pub line: Option<usize>,
    pub message: String,
}

/// A difference from the handout that costs nothing.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub text: &'static str,
    /// The requirement whose failure would show that the note has misread a mistake.
    pub unless_failed: Option<Requirement>,
}

/// The judgment of one run.
#[derive(Debug, Default)]
pub struct Findings {
    /// Whether any bar, round or pull was found.
    pub is_read: bool,
    /// The requirements that the run put to the test. They are met unless there is a problem.
    pub seen: BTreeSet<Requirement>,
    /// The first problem of each requirement and certainty.
    pub problems: Vec<Problem>,
    /// The requirement that is to blame if the run broke off, or never got going.
    pub stopped_by: Option<Requirement>,
    pub notes: BTreeSet<Note>,
    /// The cases that came up, of those that the plan waits for.
    pub cases: BTreeSet<Case>,
    /// The line by which the rules say that the game is over, if it got so far.
    pub over_at: Option<usize>,
    /// The draws in order, each as an index into the lab's outcomes.
    pub draws: Vec<usize>,
}

impl Findings {
    /// Starts the judgment of a run whose steps were found.
    pub fn of_read_run() -> Self {
        Self {
            is_read: true,
            ..Self::default()
        }
    }

    /// Records that `requirement` is surely broken at `line`.
    pub fn fail(&mut self, requirement: Requirement, line: usize, message: String) {
        self.add(requirement, Certainty::Sure, line, message);
    }

    /// Records that `requirement` cannot be judged, because of `line`.
    pub fn doubt(&mut self, requirement: Requirement, line: usize, message: &str) {
        self.add(requirement, Certainty::Unclear, line, message.to_owned());
    }

    pub fn add(
        &mut self,
        requirement: Requirement,
        certainty: Certainty,
        line: usize,
        message: String,
    ) {
        let is_alike = |old: &Problem| (old.requirement, old.certainty) == (requirement, certainty);
        if !self.problems.iter().any(is_alike) {
            self.problems.push(Problem {
                requirement,
                certainty,
                line: Some(line),
                message,
            });
        }
    }

    pub fn note(&mut self, text: &'static str) {
        let unless_failed = None;
        self.notes.insert(Note {
            text,
            unless_failed,
        });
    }

    /// Adds a note that is left out if any run breaks `requirement`.
    pub fn note_unless_failed(&mut self, requirement: Requirement, text: &'static str) {
        let unless_failed = Some(requirement);
        self.notes.insert(Note {
            text,
            unless_failed,
        });
    }

    pub fn has_problem(&self, requirement: Requirement) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.requirement == requirement)
    }
}
