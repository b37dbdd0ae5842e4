//! The rows of the next `review.csv`: all that staff have typed, and a row for each open question.

use std::collections::BTreeMap;

use arcade_core::{Result, visible};

use super::key::Key;
use super::owners::{OWNER_TITLE, owner_key};
use super::sheet::{ID, KEY, LAB, OUT_OF, REQUIREMENT, STUDENT, WHY};
use super::subject::{Subject, requirements};
use super::{Review, TypedRow};
use crate::gradebook::mark::{Basis, Mark, WHOLE_LAB};
use crate::gradebook::roster::OWNERLESS;
use crate::gradebook::student::Student;
use crate::gradebook::table::Encoded;
use crate::report::{Entry, Verdict};

const OUTDATED: &str =
    "Not counted, because the work or the rubric has changed. Empty the key, or delete the row.";
/// In a typed row, this stands between what labcheck asks now and what the cell `why` held.
const DIVIDER: &str = " // ";

impl Review<'_> {
    /// Writes the file, with the questions about the `students`. Rows that do not count come last.
    pub fn write(&self, students: &[Student]) -> Result {
        let (counted, mut others): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|it| it.typed.is_some());
        let counted = counted
            .into_iter()
            .filter_map(|it| Some((it.subject.clone()?, it)));
        let counted: BTreeMap<Subject, &TypedRow> = counted.collect();
        let mut rows = Vec::new();
        for (place, student) in students.iter().enumerate() {
            if let Some(reason) = &student.owner_question {
                let typed = others
                    .iter()
                    .position(|it| it.row.is_about_owner_of(student));
                let question = format!(
                    "{reason} Under \"file\", type the student's login, email address or ID, one \
                     for each member of a group, or \"{OWNERLESS}\"."
                );
                let mut cells =
                    self.cells(typed.map(|it| others.remove(it)), student, Some(question));
                (cells[REQUIREMENT], cells[KEY]) =
                    (OWNER_TITLE.into(), owner_key(student).to_string());
                rows.push(cells);
            }
            for (lab, mark) in student.marks.iter().enumerate() {
                for requirement in requirements(&mark.report) {
                    let subject = Subject {
                        student: place,
                        lab,
                        requirement: requirement.to_owned(),
                    };
                    rows.extend(self.row(
                        counted.get(&subject).copied(),
                        student,
                        mark,
                        requirement,
                    ));
                }
            }
        }
        rows.extend(
            others
                .into_iter()
                .map(|it| self.uncounted_row(it, students)),
        );
        self.sheet.write(rows)
    }

    /// The student and the lab of each row that has something typed in it, and is not counted.
    pub fn uncounted(&self) -> Vec<String> {
        let rows = self.rows.iter().filter(|it| it.typed.is_none());
        let rows = rows.filter(|it| it.row.has_decision() && !it.row.is_about_owner());
        let describe = |it: &TypedRow| format!("{}, {}", it.row.cell(STUDENT), it.row.cell(LAB));
        let mut described: Vec<String> = rows.map(describe).collect();
        described.dedup();
        described
    }

    /// The row about `requirement`, if staff have `typed` in it or there is a question.
    fn row(
        &self,
        typed: Option<&TypedRow>,
        student: &Student,
        mark: &Mark,
        requirement: &str,
    ) -> Option<Vec<String>> {
        let (title, worth) = mark.title_and_worth(requirement)?;
        let question = question(mark, requirement);
        if typed.is_none() && question.is_none() {
            return None;
        }
        let mut cells = self.cells(typed, student, question);
        cells[LAB].clone_from(&mark.report.lab);
        (cells[REQUIREMENT], cells[OUT_OF]) = (title.to_owned(), worth.to_string());
        cells[KEY] = Key::new(&student.aliases[0], mark, requirement).to_string();
        Some(cells)
    }

    /// The row stays tied to the work that it was typed for, which may come back.
    fn uncounted_row(&self, typed: &TypedRow, students: &[Student]) -> Vec<String> {
        let Some(subject) = &typed.subject else {
            return typed.row.cells.clone();
        };
        let student = &students[subject.student];
        let mut cells = self.cells(Some(typed), student, Some(OUTDATED.to_owned()));
        let mut key = Key::new(
            &student.aliases[0],
            &student.marks[subject.lab],
            &subject.requirement,
        );
        key.work = typed.work.clone().unwrap_or(key.work);
        key.stake = typed.stake.clone().unwrap_or(key.stake);
        cells[KEY] = key.to_string();
        cells
    }

    /// The cells that staff have `typed`, or blank ones, with the student and the `question`.
    fn cells(
        &self,
        typed: Option<&TypedRow>,
        student: &Student,
        question: Option<String>,
    ) -> Vec<String> {
        let mut cells = typed.map_or(self.sheet.blank_row(), |it| it.row.cells.clone());
        // In an encoding that is only guessed, the name that is there may be the one spelt right.
        if cells[STUDENT].is_empty() || !matches!(self.sheet.encoding, Encoded::Guessed(_)) {
            cells[STUDENT] = visible(&student.name);
        }
        cells[ID] = visible(&student.id);
        let why = &cells[WHY];
        let own = why.split_once(DIVIDER).map_or(&**why, |(_, own)| own);
        let own = if own == OUTDATED { "" } else { own };
        cells[WHY] = match question.map(|it| visible(&it)) {
            Some(question) if typed.is_none() || question == own => question,
            Some(question) if question == OUTDATED && own.is_empty() => question,
            Some(question) => format!("{}{DIVIDER}{own}", question.replace(DIVIDER, " ")),
            None => own.to_owned(),
        };
        cells
    }
}

/// What labcheck asks about `requirement`, if anything.
fn question(mark: &Mark, requirement: &str) -> Option<String> {
    // If nothing could be judged, one row asks for all the requirements.
    let is_unread = |entry: &Entry| matches!(entry.verdict, Verdict::Unread);
    let has_typed_points = mark.typed.values().any(|typed| typed.points.is_some());
    let is_all_unread = mark.entries().iter().all(is_unread) && !has_typed_points;
    if requirement != WHOLE_LAB {
        let entry = mark.report.entry(requirement).filter(|_| !is_all_unread)?;
        return mark.question(entry);
    }
    match &mark.basis {
        _ if mark.hold.is_some() => mark.hold.clone(),
        _ if mark.status().is_final() => None,
        Basis::Unclear(reason) => Some(format!("{reason} Type a mark, or the file to grade.")),
        Basis::NotGraded(reason) => Some(format!("Not graded: {reason}")),
        _ => mark.question(mark.entries().first().filter(|_| is_all_unread)?),
    }
}
