//! The labs. Each folder holds one lab's requirements, its reader and its judge.

mod coinwar;
mod download;
mod slotmachine;

use arcade_core::Result;
use clap::ValueEnum;

use crate::grading::Submission;
use crate::report::Report;
use crate::rubric::Rubric;

/// An assignment that can be graded. A value holds the lab's numbers, such as its payouts.
pub trait Lab {
    fn rubric(&self) -> Rubric;

    /// Tries `submission` in the lab's own way, and gives each requirement its verdict.
    fn grade(&self, submission: Submission) -> Result<Report>;
}

/// A program of the handout.
#[derive(Clone, Copy, ValueEnum)]
pub enum LabName {
    Download,
    Coinwar,
    Slotmachine,
}

impl LabName {
    /// The lab of this name, with the handout's numbers.
    pub fn lab(self) -> Box<dyn Lab> {
        match self {
            Self::Download => Box::new(download::Download::default()),
            Self::Coinwar => Box::new(coinwar::CoinWar),
            Self::Slotmachine => Box::new(slotmachine::SlotMachine::default()),
        }
    }
}
