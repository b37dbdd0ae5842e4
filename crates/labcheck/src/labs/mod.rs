//! The labs. Each folder holds one lab's requirements, its reader and its judge.

mod assignment;
mod coinwar;
mod course;
mod download;
mod slotmachine;
mod tetris;
mod text;

use std::collections::BTreeSet;
use std::fmt;

use arcade_core::Result;
use clap::ValueEnum;
use serde::de::DeserializeOwned;
use toml::Table;

use crate::report::{Report, Verdict};
use crate::rubric::{Row, Rubric};
use crate::style::{self, Code};
pub use assignment::Assignment;
pub use course::Course;
pub use tetris::{is_library, uses_graphics};
pub use text::Submission;

/// An assignment that can be graded. A value holds the lab's numbers, such as its payouts.
pub trait Lab: Sync {
    fn rubric(&self) -> Rubric;

    /// Tries `submission` in the lab's own way, and gives each requirement its verdict.
    fn grade(&self, submission: Submission) -> Result<Report>;

    /// The lab's numbers, as the commented lines of a rubric file.
    fn settings(&self) -> Option<String>;

    /// The handout's rules for code, which a Python file must follow as well.
    fn code_rows(&self) -> Vec<Row> {
        style::rows()
    }

    /// Gives each of [`Self::code_rows`] its verdict.
    fn judge_code(&self, code: &Code) -> Result<Vec<Verdict>> {
        Ok(code.verdicts())
    }
}

/// A program of the handouts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum LabName {
    Download,
    Coinwar,
    Slotmachine,
    Tetris,
}

impl LabName {
    /// The lab of this name. It has the handout's numbers, except for those in `settings`.
    pub fn lab(self, settings: Table) -> Result<Box<dyn Lab>, String> {
        Ok(match self {
            Self::Download => Box::new(parse::<download::Download>(settings)?.checked()?),
            Self::Coinwar => Box::new(parse::<coinwar::CoinWar>(settings)?),
            Self::Slotmachine => Box::new(parse::<slotmachine::SlotMachine>(settings)?.checked()?),
            Self::Tetris => Box::new(parse::<tetris::Tetris>(settings)?),
        })
    }

    /// The first of each of the `labs`, in their order.
    pub fn without_repeats(labs: &[Self]) -> Vec<Self> {
        let mut seen = BTreeSet::new();
        labs.iter()
            .copied()
            .filter(|&lab| seen.insert(lab))
            .collect()
    }

    /// A word in small letters that nearly every answer to the lab has.
    pub fn telltale(self) -> &'static str {
        match self {
            Self::Download => "download",
            Self::Coinwar => "coin",
            Self::Slotmachine => "cherry",
            Self::Tetris => "tetris",
        }
    }
}

impl fmt::Display for LabName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        formatter.write_str(value.get_name())
    }
}

fn parse<Settings: DeserializeOwned>(settings: Table) -> Result<Settings, String> {
    let one_line = |error: toml::de::Error| error.to_string().trim().replace('\n', " ");
    settings.try_into().map_err(one_line)
}
