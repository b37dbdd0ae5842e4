//! All that staff can give a mark for, and the keys that tie a row of `review.csv` to it.

use std::fmt;

use super::digest::digest;
use super::marks::{Mark, Record, State, WHOLE_LAB};
use crate::report::Status;

/// The start of every key, which is the version of the file's format.
const FORMAT: &str = "v1";
pub const WHOLE_LAB_TITLE: &str = "The whole lab";

/// A requirement, or a whole lab, of one student.
pub struct Subject<'a> {
    pub record: &'a Record,
    pub mark: &'a Mark,
    /// The places of the record in the class, and of the mark in the record.
    pub places: (usize, usize),
    pub requirement: &'a str,
    pub title: &'a str,
    pub worth: f64,
    /// What labcheck asks about it, if anything.
    pub question: Option<String>,
}

/// What a row is about, in letters and digits that no spreadsheet changes.
pub struct Key {
    /// This stands for the student, the lab and the requirement.
    pub subject: String,
    /// This stands for what was handed in, so that nothing typed counts for other work.
    pub work: String,
    /// This stands for the requirement's title and points, and for the file that it was judged on.
    pub stake: String,
}

impl Key {
    pub fn new(record: &Record, lab: &str, requirement: &str, version: &str, stake: &str) -> Self {
        let short = |parts: &[&str], length: usize| digest(parts)[..length].to_owned();
        Self {
            subject: short(&[&record.identity, lab, requirement], 12),
            work: short(&[version], 8),
            stake: short(&[stake], 4),
        }
    }

    pub fn parse(cell: &str) -> Option<Self> {
        let [FORMAT, subject, work, stake] = cell.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [subject, work, stake] = [subject, work, stake].map(String::from);
        Some(Self {
            subject,
            work,
            stake,
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{FORMAT}-{}-{}-{}",
            self.subject, self.work, self.stake
        )
    }
}

impl Subject<'_> {
    /// The points that it has so far.
    pub fn points(&self) -> f64 {
        let mut entries = self.mark.card.entries.iter();
        let entry = entries.find(|entry| entry.key == self.requirement);
        entry.map_or(self.mark.points(), |entry| self.mark.points_of(entry))
    }

    pub fn key(&self) -> Key {
        let Self {
            record,
            mark,
            requirement,
            title,
            worth,
            ..
        } = *self;
        let graded = if requirement == WHOLE_LAB {
            ""
        } else {
            &mark.graded_version
        };
        let stake = format!("{title} {worth} {graded}");
        Key::new(record, &mark.card.lab, requirement, &mark.version, &stake)
    }
}

/// The subjects of all the `records`, in the order of the sheet.
pub fn subjects(records: &[Record]) -> Vec<Subject<'_>> {
    let mut subjects = Vec::new();
    for (row, record) in records.iter().enumerate() {
        for (column, mark) in record.marks.iter().enumerate() {
            let places = (row, column);
            let mut add = |requirement, title, worth, question| {
                subjects.push(Subject {
                    record,
                    mark,
                    places,
                    requirement,
                    title,
                    worth,
                    question,
                });
            };
            let question = match &mark.state {
                State::Unclear(reason) => {
                    Some(format!("{reason} Type a mark, or the file to grade."))
                }
                State::NotGraded(reason) => Some(format!("Not graded: {reason}")),
                State::Graded | State::Missing => None,
            };
            add(WHOLE_LAB, WHOLE_LAB_TITLE, mark.card.worth(), question);
            for entry in mark.card.entries.iter().filter(|_| mark.reason().is_none()) {
                let lines = if entry.points_to_unread() {
                    &mark.card.unread
                } else {
                    &entry.details
                };
                let question = lines.first().filter(|_| entry.status == Status::Human);
                add(&entry.key, &entry.title, entry.worth, question.cloned());
            }
        }
    }
    subjects
}
