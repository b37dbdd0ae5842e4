//! The key that ties a row of `review.csv` to a student's work.

use std::fmt;

use crate::gradebook::digest::short;
use crate::gradebook::mark::{Mark, Source, WHOLE_LAB};

/// The start of every key, which is the version of the file's format.
const FORMAT: &str = "v1";
/// The stake of a row that was typed with no key, for work that was gone by the next run.
pub const ANY_STAKE: &str = "0000";
pub const WHOLE_LAB_TITLE: &str = "The whole lab";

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
    /// The key of a row about `requirement` in the `mark` of the student with this `alias`.
    pub fn new(alias: &str, mark: &Mark, requirement: &str) -> Self {
        Self {
            subject: subject(alias, &mark.report.lab, requirement),
            work: mark.version.whole.clone(),
            stake: stakes(mark, requirement).swap_remove(0),
        }
    }

    pub fn parse(cell: &str) -> Option<Self> {
        let [FORMAT, subject, work, stake] = cell.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_digest = |text: &str, length| {
            text.len() == length && text.chars().all(|it| it.is_ascii_hexdigit())
        };
        (is_digest(subject, 12) && is_digest(work, 8) && is_digest(stake, 4)).then(|| Self {
            subject: subject.to_owned(),
            work: work.to_owned(),
            stake: stake.to_owned(),
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            subject,
            work,
            stake,
        } = self;
        write!(formatter, "{FORMAT}-{subject}-{work}-{stake}")
    }
}

pub fn subject(alias: &str, lab: &str, requirement: &str) -> String {
    short([alias, lab, requirement], 12)
}

/// The title and the points of `requirement`, if `mark` has it.
pub fn title_and_worth<'a>(mark: &'a Mark, requirement: &str) -> Option<(&'a str, f64)> {
    if requirement == WHOLE_LAB {
        return Some((WHOLE_LAB_TITLE, mark.report.worth()));
    }
    let entry = mark.entries().iter().find(|it| it.key == requirement)?;
    Some((&entry.title, entry.worth))
}

/// The stakes that a typed mark for `requirement` may have. A new key gets the first.
pub fn stakes(mark: &Mark, requirement: &str) -> Vec<String> {
    let files = match &mark.source {
        Source::File { digest, .. } if requirement != WHOLE_LAB => vec![&**digest],
        // Staff may choose the file and type the mark at one sitting.
        Source::File {
            digest,
            is_chosen: true,
            ..
        } => vec![digest, ""],
        _ => vec![""],
    };
    let (title, worth) = title_and_worth(mark, requirement).unwrap_or_default();
    let stake = |file: &str| short([format!("{title} {worth} {file}")], 4);
    files.into_iter().map(stake).collect()
}
