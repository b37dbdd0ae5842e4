//! The flags that limit the runs.

use std::time::Duration;

use clap::{Args, value_parser};

/// A day, which keeps sums of times far from overflow.
const MAX_SECONDS: f64 = 86_400.0;

/// How often and how long a command may run.
#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// Run the command at most this many times
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT_RUNS, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Fail a run that prints nothing for this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Stop all runs after this long, and check them as far as they got
    #[arg(long, value_name = "SECONDS", default_value = "55", value_parser = seconds)]
    pub budget: Duration,
    /// Have at most this many runs under way at once [default: one a core, more if they sleep]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub jobs: Option<u32>,
}

impl Limits {
    pub const DEFAULT_RUNS: u32 = 1000;
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim_end_matches('s').parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!(
            "expected a number of seconds above 0, up to {MAX_SECONDS}"
        )),
    }
}
