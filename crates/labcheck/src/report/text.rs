//! The report for people.

use arcade_core::{Console, Result};

use super::{Report, UNREAD_TITLE};

/// The column in which the requirements and their details start.
const INDENT: usize = 10;

pub fn write(report: &Report, console: &mut Console) -> Result {
    writeln!(console, "{}\n", report.heading())?;
    if let Some(obstacle) = &report.obstacle {
        write_entry(console, "FAIL", "The program as a whole", &obstacle.lines())?;
    } else {
        for (title, verdict) in report.rows() {
            write_entry(console, verdict.label(), title, &report.details(verdict))?;
        }
    }
    if let Some(unread) = &report.unread {
        write_entry(console, "needs a human", UNREAD_TITLE, &unread.lines())?;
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
