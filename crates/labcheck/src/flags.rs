//! The command line of `labcheck`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, value_parser};

use crate::report::Format;
use crate::rubric::Lab;

const AFTER_HELP: &str = "\
Examples:
  labcheck download -- python3 download.py
  labcheck slotmachine --format json -- ./slotmachine > results.json
  labcheck coinwar --transcript run.txt

Exit codes:
  0  nothing failed
  1  a requirement failed
  2  a bad flag, or the command could not be started
  3  needs a human

labcheck is no sandbox: the command runs with all of your rights.";

const USAGE: &str = "\
labcheck <LAB> [OPTIONS] -- <COMMAND>...
       labcheck <LAB> [OPTIONS] --transcript <FILE>";

/// A day, which keeps sums of times far from overflow.
const MOST_SECONDS: f64 = 86_400.0;

/// Grades a student's own download, coinwar or slotmachine, in any language
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, override_usage = USAGE)]
#[command(group(ArgGroup::new("submission").required(true)))]
pub struct Flags {
    /// The lab that the program answers
    #[arg(ignore_case = true)]
    pub(crate) lab: Lab,
    /// The student's program and its arguments, after --
    #[arg(last = true, group = "submission")]
    pub(crate) command: Vec<OsString>,
    /// Check one saved run instead of a command; - is stdin
    #[arg(long, value_name = "FILE", group = "submission")]
    pub(crate) transcript: Option<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text", ignore_case = true)]
    pub(crate) format: Format,
    /// Save the failing transcripts in this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) keep: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

/// How often and how long a command may run.
#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// Run the command at most this many times
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Fail a run that prints nothing for this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Stop all runs after this long, and check them as far as they got
    #[arg(long, value_name = "SECONDS", default_value = "55", value_parser = seconds)]
    pub budget: Duration,
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim_end_matches('s').parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MOST_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!(
            "expected a number of seconds above 0, up to {MOST_SECONDS}"
        )),
    }
}
