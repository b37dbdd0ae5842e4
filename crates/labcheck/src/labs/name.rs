//! The labs by their names, and what their files are called.

use std::collections::BTreeSet;
use std::fmt;

use clap::ValueEnum;
use serde::de::DeserializeOwned;
use toml::Table;

use super::lab::Lab;
use super::{coinwar, download, slotmachine, tetris};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum LabName {
    Download,
    Coinwar,
    Slotmachine,
    Tetris,
}

impl LabName {
    /// The lab with the handout's numbers, except for those in `settings`.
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
        let is_new = |lab: &Self| seen.insert(*lab);
        labs.iter().copied().filter(is_new).collect()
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
