//! `review.csv`: the questions for staff, and what they have typed there.
//!
//! A typed row counts only for the work that it was typed for. One that no longer counts is never
//! dropped, and holds back the mark of everyone whom it may have been meant for.

mod counting;
mod key;
mod owners;
mod rewriting;
mod sheet;
mod subject;
mod typed_row;

use arcade_core::Result;

pub use sheet::Sheet;

use super::digest::Version;
use super::student::Student;
use super::table::Row;
use crate::report::Report;
use sheet::FILE;
use subject::Subjects;
use typed_row::TypedRow;

/// The typed rows of a sheet, with what each is about.
pub struct Review<'a> {
    sheet: &'a Sheet,
    rows: Vec<TypedRow<'a>>,
}

impl<'a> Review<'a> {
    /// Finds the subject of each row. `labs` has a report for each lab, with all its requirements.
    pub fn new(sheet: &'a Sheet, students: &[Student], labs: &[Report]) -> Result<Self> {
        // A class that has no typed row need not pay for the digests of all its subjects.
        let subjects = Subjects::new(if sheet.rows.is_empty() { &[] } else { students }, labs);
        let typed_row = |row: &'a Row| {
            let subject = match row.is_about_owner() {
                true => None,
                false => subjects.of(row).map_err(|it| sheet.error(row, it))?,
            };
            // A row with no key was typed since the last run, and so for that run's work and rubric.
            let last = subject.as_ref().and_then(|it| {
                let past = students[it.student].past.labs.get(&labs[it.lab].lab)?;
                Some((past.versions.last()?, past.stakes.get(&it.requirement)))
            });
            let (work, stake) = match (row.key(), last) {
                (Some(key), _) => (Some(key.work), Some(key.stake)),
                (None, Some((version, stake))) => (Some(version.whole.clone()), stake.cloned()),
                (None, None) => (None, None),
            };
            Ok(TypedRow {
                row,
                lab: subject.as_ref().map(|it| it.lab).or(subjects.lab_of(row)),
                work,
                stake,
                subject,
                typed: None,
            })
        };
        let rows = sheet.rows.iter().map(typed_row).collect::<Result<_>>()?;
        Ok(Self { sheet, rows })
    }

    /// What staff have typed as the file to grade, for this `version` of the student's `lab`.
    pub fn chosen_file(
        &self,
        students: &[Student],
        student: &Student,
        lab: usize,
        version: &Version,
    ) -> &str {
        let is_choice = |it: &&TypedRow| {
            !it.row.cell(FILE).is_empty()
                && it.is_for_group_of(students, student, lab)
                && it.is_for_version(version)
        };
        let is_anothers = |it: &&TypedRow| !it.is_own(students, student);
        let choice = self.rows.iter().filter(is_choice).min_by_key(is_anothers);
        choice.map_or("", |it| it.row.cell(FILE))
    }
}
