//! Grades a student's own `download`, `coinwar` or `slotmachine`, in any language.
//!
//! The programs are random, so no fixed transcript can grade them. `labcheck` reads the draws from
//! what a program printed, and checks all that follows from them with the labs' own rules.
//!
//! ```text
//! running ──> transcript ──> labs ─────────────> grading ──> report
//! a command   one run's      read the lines,     all runs,   text or
//! in a pty    lines          and judge them      statistics  JSON
//! ```
//!
//! A false failure is the worst fault. Where output can be read in several ways, the way that is
//! kindest to the student counts, and output that cannot be read goes to a human.

mod flags;
mod grading;
mod labs;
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
use grading::Submission;
use report::Report;
use transcript::Transcript;

/// Grades what `flags` name, writes the report to `console`, and gives the exit code.
///
/// `--transcript -` reads the console's input. The exit code holds even if nobody reads the report.
pub fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    let lab = flags.lab.lab();
    let report = match submission(&flags, console).and_then(|work| lab.grade(work)) {
        Ok(report) => report,
        Err(error) => {
            report::write_ungraded(&lab.rubric(), &error, flags.format, console)
                .or_else(Error::unless_closed_pipe)?;
            return Err(error);
        }
    };
    let written = report.write(flags.format, console);
    written.or_else(Error::unless_closed_pipe)?;
    if let Some(folder) = &flags.keep {
        keep(&report, folder)?;
    }
    Ok(report.outcome().exit_code())
}

fn submission<'a>(flags: &'a Flags, console: &mut Console) -> Result<Submission<'a>> {
    match &flags.transcript {
        Some(path) => read_saved(path, console).map(Submission::Saved),
        None => Ok(Submission::Command(&flags.command, flags.limits)),
    }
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
        let path = folder.join(transcript.file_name(report.rubric.lab));
        std::fs::create_dir_all(folder)
            .and_then(|()| arcade_core::store(&path, transcript.text().as_bytes()))
            .map_err(|cause| Error::bad_file(&path, cause))
    })
}
