//! The flags that several programs share. A program flattens those it needs into its own.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};
use rand::TryRng;
use rand::rngs::SysRng;

use super::console::Console;
use super::error::{Error, Result};
use crate::chance::Chance;
use crate::text::quote;

/// `--seed` and `--show-seed`.
#[derive(Args, Clone, Copy, Debug)]
pub struct SeedFlags {
    /// Seed the draws: the same seed and input give the same run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the seed on stderr first, so that the run can be repeated
    #[arg(long)]
    show_seed: bool,
}

impl SeedFlags {
    /// Gives the seed that was asked for, or else a fresh one, and shows it if that was asked for.
    ///
    /// This is the only place that reads the system's entropy. Call it once.
    pub fn resolve(&self) -> Result<u64> {
        let seed = self
            .seed
            .map_or_else(|| SysRng.try_next_u64(), Ok)
            .map_err(|cause| Error::Failed(format!("cannot make a seed; use --seed: {cause}")))?;
        self.show(seed).map(|()| seed)
    }

    /// Obeys `--show-seed` for a `seed` that comes from elsewhere, such as a recording.
    pub fn show(&self, seed: u64) -> Result {
        if self.show_seed {
            writeln!(io::stderr(), "seed: {seed}").map_err(Error::Write)?;
        }
        Ok(())
    }
}

/// `--draws`, with the [`SeedFlags`] for the draws that follow.
#[derive(Args, Clone, Debug)]
pub struct DrawFlags {
    /// They give the draws that come after the forced ones.
    #[command(flatten)]
    pub seed: SeedFlags,
    /// Force the first draws, by name; the seeded ones follow
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    draws: Vec<String>,
}

impl DrawFlags {
    /// Gives the source of chance for a program that picks among `outcomes`.
    pub fn chance(&self, outcomes: &[impl Display]) -> Result<Chance> {
        let forced = self.forced(outcomes)?;
        Ok(Chance::from_seed(self.seed.resolve()?).forcing(forced))
    }

    /// Gives the index in `outcomes` of each forced draw. An outcome's name is how it prints.
    pub fn forced(&self, outcomes: &[impl Display]) -> Result<Vec<usize>> {
        let names: Vec<String> = outcomes.iter().map(ToString::to_string).collect();
        let index_of = |draw: &String| {
            let is_named = |name: &String| name.eq_ignore_ascii_case(draw.trim());
            names.iter().position(is_named).ok_or_else(|| {
                let (draw, known) = (quote(draw), names.join(", "));
                Error::Usage(format!("--draws: {draw} is not one of {known}"))
            })
        };
        self.draws.iter().map(index_of).collect()
    }
}

/// `--delay`, for a program whose output would otherwise appear all at once.
#[derive(Args, Clone, Copy, Debug)]
pub struct DelayFlag {
    /// Wait this many milliseconds between steps, for watching
    #[arg(long, value_name = "MS", default_value_t = 0)]
    delay: u64,
}

impl DelayFlag {
    /// Shows what `console` holds and waits, if a delay was asked for.
    pub fn wait(self, console: &mut Console) -> Result {
        if self.delay > 0 {
            console.flush()?;
            thread::sleep(Duration::from_millis(self.delay));
        }
        Ok(())
    }
}

/// `--color`, for a program that can write escape codes.
#[derive(Args, Clone, Copy, Debug)]
pub struct ColorFlag {
    /// When to use colour; auto means on a terminal, unless NO_COLOR is set or TERM is dumb
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    color: When,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

impl ColorFlag {
    /// Whether to write colour to `console`.
    ///
    /// `FORCE_COLOR` is ignored, because GitHub Classroom sets it while it compares bytes.
    pub fn is_on(self, console: &Console) -> bool {
        match self.color {
            When::Always => true,
            When::Never => false,
            When::Auto => {
                console.terminals().output
                    && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                    && env::var_os("TERM").is_none_or(|name| name != "dumb")
            }
        }
    }
}
