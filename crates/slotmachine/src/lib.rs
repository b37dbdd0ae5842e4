//! The rules and the flags of `slotmachine`, for its `main` and for the tools
//! that share them.

#![warn(clippy::missing_docs_in_private_items)]

mod flags;
mod rules;

pub use flags::{Flags, Part};
pub use rules::{
    GOAL, JACKPOT, PULL_COST, STARTING_MONEY, THREE_ALIKE, TWO_ALIKE,
};
pub use rules::{Reels, SYMBOLS, Symbol, can_play, pull, winnings};
