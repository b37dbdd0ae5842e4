//! The command line of `labcheck`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Parser};

use crate::labs::LabName;
use crate::report::Format;
use crate::running::Limits;

const AFTER_HELP: &str = "\
Examples:
  labcheck download -- python3 download.py
  labcheck slotmachine --format json -- ./slotmachine > results.json
  labcheck coinwar --transcript run.txt

Exit codes:
  0  nothing failed
  1  a requirement failed
  2  a bad flag, or the command could not be started
  3  a requirement needs a human

labcheck is no sandbox: the command runs with all of your rights.";

const USAGE: &str = "\
labcheck <LAB> [OPTIONS] -- <COMMAND>...
       labcheck <LAB> [OPTIONS] --transcript <FILE>";

/// Grades a student's own download, coinwar or slotmachine, in any language
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, override_usage = USAGE)]
#[command(group(ArgGroup::new("submission").required(true)))]
pub struct Flags {
    /// The lab that the program answers
    #[arg(ignore_case = true)]
    pub(crate) lab: LabName,
    /// The student's program and its arguments, after --
    #[arg(last = true, group = "submission")]
    pub(crate) command: Vec<OsString>,
    /// Check one saved run instead of a command; - is stdin
    #[arg(long, value_name = "FILE", group = "submission")]
    pub(crate) transcript: Option<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text", ignore_case = true)]
    pub(crate) format: Format,
    /// Save the transcripts that the report cites in this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) keep: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}
