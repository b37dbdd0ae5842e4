//! Tools for working on the chess engine. They are not installed with the programs.

mod contest;
mod openings;
mod tune;

use std::process::ExitCode;

use arcade_chess::Rules;
use clap::{Parser, ValueEnum};

/// Plays chess engines against each other, and tunes ours
#[derive(Parser)]
struct Flags {
    /// The game to play
    #[arg(long, global = true, default_value = "simplified")]
    rules: RulesFlag,
    /// The seed of the openings
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    #[command(subcommand)]
    subcommand: Subcommand,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulesFlag {
    Simplified,
    Standard,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Play a match between two UCI engines
    Match(contest::Flags),
    /// Fit the evaluation's weights to self-play games, starting from nothing but material and
    /// mobility
    Tune(tune::Flags),
}

fn main() -> ExitCode {
    arcade_core::run(|flags: Flags, console| {
        let rules = match flags.rules {
            RulesFlag::Simplified => Rules::Simplified,
            RulesFlag::Standard => Rules::Standard,
        };
        match flags.subcommand {
            Subcommand::Match(contest) => contest::run(&contest, rules, flags.seed, console),
            Subcommand::Tune(tune) => tune::run(&tune, rules, flags.seed, console),
        }
    })
}
