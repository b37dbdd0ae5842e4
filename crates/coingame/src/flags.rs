//! The command line of `coingame`.

use arcade_core::{EchoFlag, SeedFlags};
use clap::{Parser, value_parser};

use crate::rules::{MAX_COINS, Player, Strategy};

const EXAMPLES: &str = "\
Examples:
  coingame --explain
  coingame --role booth
  printf '1\\n2\\n2\\n' | coingame --coins 10
  coingame prove --max-take 5";

/// The Carnival Coin Game, which the booth always wins
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    #[command(subcommand)]
    pub(crate) subcommand: Option<Subcommand>,
    /// The most coins that a turn may take, 2 to 1000
    #[arg(long, global = true, value_name = "K", default_value_t = 2, value_parser = value_parser!(u64).range(2..=1000))]
    pub(crate) max_take: u64,
    /// The side that you play
    #[arg(long, default_value = "customer", ignore_case = true)]
    pub(crate) role: Player,
    /// How the program plays as the booth [default: best]
    #[arg(long, global = true, ignore_case = true)]
    pub(crate) strategy: Option<Strategy>,
    /// The coins on the table, 1 to 1000000000 [default: the booth chooses]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_COINS))]
    pub(crate) coins: Option<u64>,
    /// Show the precondition, the invariant and the exit as the game goes
    #[arg(long)]
    pub(crate) explain: bool,
    #[command(flatten)]
    pub(crate) seed: SeedFlags,
    #[command(flatten)]
    pub(crate) echo: EchoFlag,
}

/// What the program can do in place of a game.
#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Print the exercise's answer, and check the strategy against every move of the customer
    #[command(after_help = "Example:\n  coingame prove --max-take 3 --strategy same")]
    Prove,
}
