//! The marks of a class: what labcheck found, what staff decided, and the sums of both.

use std::collections::BTreeMap;

use crate::handin::{Item, Student};
use crate::report::{Card, Entry, Status, sum};

/// A student, and a mark for each lab.
pub struct Record {
    pub student: Student,
    /// The name that is shown, which is the roster's if there is one.
    pub name: String,
    /// What tells this student from all others, in every run.
    pub identity: String,
    /// A short form of the name and the id that is fit to name a file.
    pub handle: String,
    /// The student's place in the roster.
    pub place: Option<usize>,
    pub marks: Vec<Mark>,
}

/// One student's mark for one lab.
pub struct Mark {
    pub state: State,
    /// If no file was graded, it has earned nothing.
    pub card: Card,
    /// The file that was graded.
    pub file: Option<Item>,
    /// The name and the lines of that file, or of those that may be meant.
    pub sources: Vec<(String, Vec<String>)>,
    /// This changes when the student hands in something else.
    pub version: String,
    /// This changes too when staff choose another file.
    pub graded_version: String,
    /// What staff have typed, by the key of a requirement or by [`WHOLE_LAB`].
    pub rulings: BTreeMap<String, Ruling>,
    /// Whether staff gave more points for an earlier version, and must look again.
    pub is_held: bool,
}

pub enum State {
    Graded,
    Missing,
    /// A human must say which file is meant, for this reason.
    Unclear(String),
    /// This machine could not grade the file, for this reason.
    NotGraded(String),
}

#[derive(Clone, Default)]
pub struct Ruling {
    pub points: Option<f64>,
    pub comment: String,
}

/// The key of a ruling on all the requirements of a lab together.
pub const WHOLE_LAB: &str = "";

/// How far a mark is, in the order in which staff should look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    NeedsHuman,
    NotGraded,
    Missing,
    Graded,
}

impl Standing {
    pub fn words(self) -> &'static str {
        match self {
            Self::NeedsHuman => "needs a human",
            Self::NotGraded => "not graded",
            Self::Missing => "missing",
            Self::Graded => "graded",
        }
    }

    pub fn is_final(self) -> bool {
        self >= Self::Missing
    }
}

impl Mark {
    /// The points that staff have given for the requirement with this `key`.
    pub fn ruled(&self, key: &str) -> Option<f64> {
        self.rulings.get(key)?.points
    }

    pub fn comment(&self, key: &str) -> &str {
        self.rulings.get(key).map_or("", |ruling| &ruling.comment)
    }

    pub fn points_of(&self, entry: &Entry) -> f64 {
        self.ruled(&entry.key).unwrap_or(entry.earned())
    }

    /// The points so far.
    pub fn points(&self) -> f64 {
        let entries = self.card.entries.iter();
        self.ruled(WHOLE_LAB)
            .unwrap_or(sum(entries.map(|entry| self.points_of(entry))))
    }

    /// Whether `entry` still waits for a human.
    pub fn is_open(&self, entry: &Entry) -> bool {
        entry.status == Status::Human && self.ruled(&entry.key).or(self.ruled(WHOLE_LAB)).is_none()
    }

    pub fn standing(&self) -> Standing {
        match self.state {
            _ if self.ruled(WHOLE_LAB).is_some() => Standing::Graded,
            _ if self.is_held => Standing::NeedsHuman,
            State::Missing => Standing::Missing,
            State::Unclear(_) => Standing::NeedsHuman,
            State::NotGraded(_) => Standing::NotGraded,
            State::Graded if self.card.entries.iter().any(|entry| self.is_open(entry)) => {
                Standing::NeedsHuman
            }
            State::Graded => Standing::Graded,
        }
    }

    /// Why no file was graded, in words for staff.
    pub fn reason(&self) -> Option<&str> {
        match &self.state {
            State::Graded => None,
            State::Missing => Some("No file was found for this lab."),
            State::Unclear(reason) | State::NotGraded(reason) => Some(reason),
        }
    }
}

impl Record {
    pub fn total(&self) -> f64 {
        sum(self.marks.iter().map(Mark::points))
    }

    pub fn out_of(&self) -> f64 {
        sum(self.marks.iter().map(|mark| mark.card.worth()))
    }

    pub fn standing(&self) -> Standing {
        self.marks
            .iter()
            .map(Mark::standing)
            .min()
            .unwrap_or(Standing::Graded)
    }

    pub fn has_nothing(&self) -> bool {
        self.marks
            .iter()
            .all(|mark| mark.standing() == Standing::Missing)
    }

    /// "graded", or what is amiss, as in "needs a human: coinwar; missing: download".
    pub fn status(&self) -> String {
        let mut labs: BTreeMap<Standing, Vec<&str>> = BTreeMap::new();
        for mark in self
            .marks
            .iter()
            .filter(|mark| mark.standing() != Standing::Graded)
        {
            labs.entry(mark.standing())
                .or_default()
                .push(&mark.card.lab);
        }
        if labs.is_empty() || self.has_nothing() {
            return self.standing().words().to_owned();
        }
        let part = |(standing, labs): (Standing, Vec<&str>)| {
            format!("{}: {}", standing.words(), labs.join(", "))
        };
        labs.into_iter().map(part).collect::<Vec<_>>().join("; ")
    }
}
