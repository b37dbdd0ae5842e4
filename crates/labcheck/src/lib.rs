//! Grades a student's own `download`, `coinwar` or `slotmachine`, in any language.
//!
//! The programs are random, so no fixed transcript can grade them. `labcheck` reads the draws from
//! what a program printed, and checks all that follows from them with the labs' own rules.
//!
//! ```text
//! running ──> transcript ──> reading ──> judging ──> grading ──> report
//! a command   one run's      what the    against     all runs,   text or
//! in a pty    lines          lines show  the rules   statistics  JSON
//! ```
//!
//! A false failure is the worst fault. Where output can be read in several ways, the way that is
//! kindest to the student counts, and output that cannot be read goes to a human.

mod flags;
mod grading;
mod judging;
mod reading;
mod report;
mod rubric;
mod running;
mod statistics;
mod transcript;

use std::path::Path;
use std::process::ExitCode;

use arcade_core::{Console, Error, Lines, Result};

pub use flags::Flags;
use grading::Grading;
use report::Report;
use transcript::Transcript;

/// Grades what `flags` name, writes the report to `console`, and gives the exit code.
///
/// `--transcript -` reads the console's input.
pub fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    let report = match grade(&flags, console) {
        Ok(grading) => grading.report(),
        Err(error) => {
            report::write_ungraded(flags.lab, &error, flags.format, console)?;
            return Err(error);
        }
    };
    report.write(flags.format, console)?;
    if let Some(folder) = &flags.keep {
        keep(&report, folder)?;
    }
    Ok(report.outcome().exit_code())
}

fn grade(flags: &Flags, console: &mut Console) -> Result<Grading> {
    let mut grading = Grading::new(flags.lab);
    match &flags.transcript {
        Some(path) => grading.add(read_saved(path, console)?),
        None => running::run_many(&flags.command, flags.limits, &mut grading)?,
    }
    Ok(grading)
}

fn read_saved(path: &Path, console: &mut Console) -> Result<Transcript> {
    if path == Path::new("-") {
        return Transcript::read(|| console.next_line());
    }
    Lines::open(path)
        .and_then(|mut lines| Transcript::read(|| lines.next_line()))
        .map_err(|error| Error::bad_file(path, error))
}

/// Saves in `folder` the transcripts that `report` cites.
fn keep(report: &Report, folder: &Path) -> Result {
    report.cited().try_for_each(|transcript| {
        let path = folder.join(transcript.file_name(report.lab));
        std::fs::create_dir_all(folder)
            .and_then(|()| arcade_core::store(&path, transcript.text().as_bytes()))
            .map_err(|cause| Error::bad_file(&path, cause))
    })
}
