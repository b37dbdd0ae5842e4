//! The report for people.

use arcade_core::{Console, Result};

use super::Report;

/// The column in which the requirements and their details start.
const INDENT: usize = 10;

pub fn write(report: &Report, console: &mut Console) -> Result {
    writeln!(console, "{}\n", report.heading())?;
    for (requirement, verdict) in &report.verdicts {
        let details = report.details(*requirement, verdict);
        write_entry(console, verdict.label(), requirement.title(), &details)?;
    }
    if let Some(unread) = &report.unread {
        write_entry(
            console,
            "needs a human",
            "The output as a whole",
            &unread.lines(),
        )?;
    }
    for note in &report.notes {
        write_entry(console, "note", note, &[])?;
    }
    writeln!(console, "\n{}", report.conclusion())
}

fn write_entry(console: &mut Console, label: &str, title: &str, details: &[String]) -> Result {
    writeln!(console, "{:INDENT$}{title}", format!("{label}  "))?;
    details
        .iter()
        .try_for_each(|line| writeln!(console, "{:INDENT$}  {line}", ""))
}
