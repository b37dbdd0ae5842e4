//! The command line of `download`.

use arcade_core::{DelayFlag, DrawFlags, EchoFlag};
use clap::Parser;

/// The end of the help.
const EXAMPLES: &str = "\
Examples:
  download --delay 200
  echo 400 | download --seed 1010765705
  echo 100 | download --draws 0,20,40,60";

/// Simulates a download, with a progress bar
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    /// Where the chunks come from.
    #[command(flatten)]
    pub draws: DrawFlags,
    /// Whether a piped answer is repeated.
    #[command(flatten)]
    pub echo: EchoFlag,
    /// The wait before each chunk.
    #[command(flatten)]
    pub delay: DelayFlag,
}
