//! The rules and the flags of `coinwar`, for its `main` and for the tools that
//! share them.

#![warn(clippy::missing_docs_in_private_items)]

mod flags;
mod rules;

pub use flags::Flags;
pub use rules::{Coins, FACES, Face, Player, flip, round_winner};
