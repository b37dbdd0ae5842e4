//! Measures the programs that were built beside it. Every figure is a ratio from this one run.

mod measure;
mod perft;
mod scaling;
mod startup;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

/// Measures the programs against their peers
#[derive(Parser)]
struct Flags {
    /// What to measure
    #[arg(default_values = ["perft", "startup", "scaling"])]
    topics: Vec<Topic>,
    /// The Stockfish to compare with
    #[arg(long, value_name = "FILE", default_value = "/usr/games/stockfish")]
    stockfish: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Topic {
    Perft,
    Startup,
    Scaling,
}

fn main() -> ExitCode {
    arcade_core::run(|flags: Flags, console| {
        for topic in flags.topics {
            match topic {
                Topic::Perft => perft::run(&flags.stockfish, console)?,
                Topic::Startup => startup::run(console)?,
                Topic::Scaling => scaling::run(console)?,
            }
            writeln!(console)?;
            console.flush()?;
        }
        Ok(())
    })
}
