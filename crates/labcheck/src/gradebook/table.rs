//! Tables in CSV files, as spreadsheets and learning systems read and write them.

use std::path::Path;

use arcade_core::{Error, Result};

use crate::text_file;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// Spreadsheets use the first three, by their language and format. Moodle offers the colon too.
const SEPARATORS: [u8; 4] = *b",;\t:";
/// Without this at its start, Excel does not read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Headings, and rows that have a cell for each.
#[derive(Default)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text_file::read(path)?;
        let mut text = text.trim_start_matches('\n');
        if let Some((_, rest)) = text.split_once('\n').filter(|_| text.starts_with("sep=")) {
            text = rest;
        }
        let records = |separator: u8| {
            let mut reader = csv::ReaderBuilder::new();
            reader
                .delimiter(separator)
                .has_headers(false)
                .flexible(true);
            reader.from_reader(text.as_bytes()).into_records()
        };
        let columns =
            |&separator: &u8| records(separator).flatten().next().map(|first| first.len());
        let separator = SEPARATORS
            .into_iter()
            .rev()
            .max_by_key(columns)
            .unwrap_or(b',');
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in records(separator) {
            let record = record.map_err(|cause| Error::bad_file(path, cause))?;
            rows.push(record.iter().map(|cell| unguard(cell.trim())).collect());
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut()
            .for_each(|row| row.resize(width, String::new()));
        let mut rows = rows.into_iter();
        Ok(Self {
            headings: rows.next().unwrap_or_default(),
            rows: rows.collect(),
        })
    }

    /// The place of the column with this `heading`, in any letter case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings
            .iter()
            .position(|other| other.eq_ignore_ascii_case(heading))
    }

    /// Writes the table to `path`, with no cell that a spreadsheet would take for a formula.
    pub fn write(&self, path: &Path) -> Result {
        let write = || {
            let mut writer = csv::WriterBuilder::new();
            writer.terminator(csv::Terminator::CRLF);
            let mut writer = writer.from_writer(Vec::from(BYTE_ORDER_MARK));
            for row in [&self.headings].into_iter().chain(&self.rows) {
                writer.write_record(row.iter().map(|cell| guard(cell)))?;
            }
            writer.flush()?;
            arcade_core::store(path, writer.get_ref())
        };
        write().map_err(|cause| Error::bad_file(path, cause))
    }
}

/// Reads a number that has a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    let number = cell.replace(',', ".").parse().ok();
    number.filter(|number: &f64| number.is_finite())
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '\t', '\r', '\n', '"'])
        .starts_with(FORMULA_STARTS)
}

/// In many languages, a spreadsheet starts a new cell at each semicolon.
fn guard(cell: &str) -> String {
    let guarded = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    cell.split_inclusive(';').map(guarded).collect()
}

/// Takes off what [`guard`] and Moodle add, and Canvas's `="..."`.
fn unguard(cell: &str) -> String {
    let quoted = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let parts = quoted.unwrap_or(cell).split_inclusive(';');
    parts
        .map(|part| {
            part.strip_prefix('\'')
                .filter(|rest| is_formula(rest))
                .unwrap_or(part)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_written_as_text_and_read_back_as_it_was() {
        let cells = [
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("a;-1", "a;'-1"),
            ("a-1", "a-1"),
            ("'a", "'a"),
        ];
        for (cell, written) in cells {
            assert_eq!((&*guard(cell), &*unguard(written)), (written, cell));
        }
    }
}
