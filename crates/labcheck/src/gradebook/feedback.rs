//! The folder `feedback`, with one text file for each student, fit to send as it is.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use arcade_core::visible;

use super::marks::{Mark, Record, State, WHOLE_LAB};
use crate::report::{Status, labelled, labelled_note};

const HEADING: &str = "Feedback for ";
const ABOUT_RUNS: &str =
    "Each program was run many times. The numbered lines of a run are what it printed.";

/// Writes each student's file in `folder`, and removes those of students who are gone.
pub fn write(folder: &Path, records: &[Record]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut written = BTreeSet::new();
    for record in records {
        let (path, text) = (folder.join(file_name(record)), letter(record));
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            arcade_core::store(&path, text.as_bytes())?;
        }
        written.insert(file_name(record).to_lowercase());
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_ours =
            || fs::read(entry.path()).is_ok_and(|text| text.starts_with(HEADING.as_bytes()));
        if name.ends_with(".txt") && !written.contains(&name) && is_ours() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

pub fn file_name(record: &Record) -> String {
    format!("{}.txt", record.handle)
}

fn letter(record: &Record) -> String {
    let so_far = if record.standing().is_final() {
        ""
    } else {
        " so far"
    };
    let mut lines = vec![
        format!("{HEADING}{}", visible(&record.name)),
        format!("Total{so_far}: {} of {}", record.total(), record.out_of()),
    ];
    for mark in &record.marks {
        let so_far = if mark.standing().is_final() {
            ""
        } else {
            " so far"
        };
        let file = mark
            .file
            .as_ref()
            .map(|item| format!(" ({})", visible(&item.name)));
        let (lab, file) = (&mark.card.lab, file.unwrap_or_default());
        let heading = format!(
            "{lab}{file}: {} of {}{so_far}",
            mark.points(),
            mark.card.worth()
        );
        let rule = "-".repeat(heading.chars().count());
        lines.extend([String::new(), String::new(), heading, rule]);
        lines.extend(section(mark));
    }
    if lines
        .iter()
        .any(|line| line.trim_start().starts_with("In run "))
    {
        lines.extend([String::new(), ABOUT_RUNS.to_owned()]);
    }
    lines.join("\n") + "\n"
}

fn section(mark: &Mark) -> Vec<String> {
    let is_ruled = mark.ruled(WHOLE_LAB).is_some();
    let opening = match mark.state {
        State::Graded if is_ruled => {
            Some("Staff have given this mark. The automatic checks are below.")
        }
        _ if is_ruled => Some("Staff have given this mark."),
        State::Graded => None,
        State::Missing => mark.reason(),
        State::Unclear(_) => {
            Some("Staff will look at your files, because it is not clear which one to run.")
        }
        State::NotGraded(_) => Some("This is not graded yet, through no fault of yours."),
    };
    let mut lines: Vec<String> = opening
        .map(String::from)
        .into_iter()
        .chain(comment(mark, WHOLE_LAB))
        .collect();
    if mark.reason().is_some() {
        return lines;
    }
    let card = &mark.card;
    if !card.obstacle.is_empty() {
        lines.extend(labelled(
            "FAIL",
            "The program as a whole",
            &card
                .obstacle
                .iter()
                .map(|line| without_flags(line))
                .collect::<Vec<_>>(),
        ));
    }
    for entry in &card.entries {
        let score = format!("{} of {}", mark.points_of(entry), entry.worth);
        let (label, score, details) = match mark.ruled(&entry.key) {
            Some(_) => ("staff", score, &[][..]),
            None if mark.is_open(entry) => ("open", "staff will look at this".to_owned(), &[][..]),
            None if entry.status == Status::Human => continue,
            None if entry.status == Status::NotRun => (entry.status.label(), score, &[][..]),
            None => (entry.status.label(), score, &entry.details[..]),
        };
        let details: Vec<String> = details
            .iter()
            .map(|line| without_flags(line))
            .chain(comment(mark, &entry.key))
            .collect();
        lines.extend(labelled(
            label,
            &format!("{}: {score}", entry.heading()),
            &details,
        ));
    }
    lines.extend(card.notes.iter().flat_map(|note| labelled_note(note)));
    lines
}

fn comment<'a>(mark: &'a Mark, key: &str) -> impl Iterator<Item = String> + use<'a> {
    mark.comment(key)
        .lines()
        .map(|line| format!("Staff: {}", visible(line)))
}

/// Takes out what a verdict says of labcheck's flags, which only staff can change.
fn without_flags(line: &str) -> String {
    let line = line.split(", so --timeout").next().unwrap_or(line);
    line.replace("longer than --timeout", "too long")
}
