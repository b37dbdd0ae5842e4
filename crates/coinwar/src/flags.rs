//! The command line of `coinwar`.

use arcade_core::{DelayFlag, DrawFlags, EchoFlag};
use clap::Parser;

/// The end of the help.
const EXAMPLES: &str = "\
Examples:
  coinwar --delay 500
  echo 3 | coinwar --seed 1668
  echo 1 | coinwar --draws heads,tails";

/// Simulates two players who flip coins until one has them all
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    /// Where the faces come from.
    #[command(flatten)]
    pub draws: DrawFlags,
    /// Whether a piped answer is repeated.
    #[command(flatten)]
    pub echo: EchoFlag,
    /// The wait after each round.
    #[command(flatten)]
    pub delay: DelayFlag,
}
