//! `upload.csv`: the marks as the roster's own system imports them.

use super::marks::Record;
use super::roster::Roster;
use super::table::{Table, number};

/// The columns by which each system knows its students. The upload repeats those that the roster has.
const CANVAS_COLUMNS: &str =
    "Student,LastName,FirstName,ID,SIS User ID,SIS Login ID,Root Account,Section";
const MOODLE_COLUMNS: &str = "First name,Last name,Surname,ID number,Username,Email address";
const POINTS_POSSIBLE: &str = "Points Possible";
/// Canvas's mark for a student who is excused.
const EXCUSED: &str = "EX";

pub struct Upload {
    pub table: Table,
    pub out_of: f64,
    /// Whether the gradebook has no such assignment yet.
    pub is_new: bool,
    /// The students whose mark in the gradebook this would replace, with both marks.
    pub changes: Vec<String>,
}

impl Upload {
    /// The marks for the assignment with this `title`.
    ///
    /// It has only those that are final, because an empty cell would erase an earlier mark.
    pub fn new(roster: &Roster, records: &[Record], title: &str, out_of: Option<f64>) -> Self {
        let book = &roster.table;
        let known = if roster.is_canvas {
            CANVAS_COLUMNS
        } else {
            MOODLE_COLUMNS
        };
        let kept: Vec<usize> = known
            .split(',')
            .filter_map(|heading| book.column(heading))
            .collect();
        let row_with = |row: &[String], last: String| -> Vec<String> {
            kept.iter()
                .map(|&place| row[place].clone())
                .chain([last])
                .collect()
        };
        let column = assignment(roster, title);
        let possible = book
            .rows
            .iter()
            .find(|row| row.iter().any(|cell| cell == POINTS_POSSIBLE));
        let possible = column
            .and_then(|column| number(&possible?[column]))
            .filter(|points| *points > 0.0);
        let most = records.iter().map(Record::out_of).fold(0.0, f64::max);
        let out_of = out_of.or(possible).unwrap_or(most);

        let (mut rows, mut changes) = (Vec::new(), Vec::new());
        if roster.is_canvas {
            let mut row = row_with(
                &vec![String::new(); book.headings.len()],
                out_of.to_string(),
            );
            row[0] = format!("    {POINTS_POSSIBLE}");
            rows.push(row);
        }
        for record in records {
            let is_ready = record.standing().is_final() && !record.has_nothing();
            let Some(place) = record.place.filter(|_| is_ready) else {
                continue;
            };
            let row = &book.rows[roster.people[place].row];
            let earlier = column.map_or("", |column| &row[column]);
            let share = if record.out_of() > 0.0 {
                record.total() / record.out_of()
            } else {
                0.0
            };
            let mark = (share * out_of * 100.0).round() / 100.0;
            if number(earlier).is_some_and(|earlier| earlier != mark) {
                changes.push(format!("{}: from {earlier} to {mark}", record.name));
            }
            if !earlier.eq_ignore_ascii_case(EXCUSED) {
                rows.push(row_with(row, mark.to_string()));
            }
        }
        let heading = column.map_or(title, |column| &book.headings[column]);
        let headings = row_with(&book.headings, heading.to_owned());
        Self {
            table: Table { headings, rows },
            out_of,
            is_new: column.is_none(),
            changes,
        }
    }
}

/// The column of the assignment with this `title`, after which Canvas puts its number in brackets.
fn assignment(
    Roster {
        table, is_canvas, ..
    }: &Roster,
    title: &str,
) -> Option<usize> {
    let has_title = |heading: &String| {
        let without_number = heading.rsplit_once(" (").filter(|_| *is_canvas);
        without_number.is_some_and(|(own, _)| own.eq_ignore_ascii_case(title))
    };
    table
        .column(title)
        .or(table.headings.iter().position(has_title))
}
