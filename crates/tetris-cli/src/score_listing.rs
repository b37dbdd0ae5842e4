//! The high scores as text, for `tetris-cli scores`.

use arcade_core::{Console, Result};

use crate::clock::format_tenths;
use crate::files::{Entry, HighScores, List, Progress};
use arcade_tetris::bonus::Goal;

const HEADINGS: &str = "      Score  Date        Seed                   Rows  Level      Time";

pub fn print(scores: &HighScores, console: &mut Console) -> Result {
    if scores.tables().is_empty() {
        return writeln!(
            console,
            "No high scores yet. Play on the screen, in bonus mode."
        );
    }
    for (index, (&list, table)) in scores.tables().iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(console, "{gap}{}\n{HEADINGS}", title(list))?;
        for (place, entry) in (1..).zip(table) {
            let (score, date, seed) = (entry.score, entry.date, entry.seed);
            let [rows, level, time] = progress_text(entry);
            write!(console, "{place:>2}. {score:>7}  {date}  {seed:<20}")?;
            writeln!(console, "  {rows:>5}  {level:>5}  {time:>8}")?;
        }
    }
    Ok(())
}

/// The rows, the level and the time of a game. What is not known is a dash.
pub fn progress_text(entry: &Entry) -> [String; 3] {
    match entry.progress {
        Some(Progress { rows, level, time }) => {
            [rows.to_string(), level.to_string(), format_tenths(time)]
        }
        None => ["-"; 3].map(String::from),
    }
}

fn title(List { size, goal }: List) -> String {
    let board = format!("{} rows, {} columns", size.rows, size.cols);
    match goal {
        Goal::Endless => board,
        Goal::Sprint | Goal::Timed => format!("{board}, {}", goal.name()),
    }
}
