//! The key that ties a row of `review.csv` to a student's work.

use std::fmt;

use crate::gradebook::digest::short;
use crate::gradebook::mark::Mark;

/// The start of every key, which is the version of the file's format.
const FORMAT: &str = "v1";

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
            stake: mark.stakes(requirement).swap_remove(0),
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
