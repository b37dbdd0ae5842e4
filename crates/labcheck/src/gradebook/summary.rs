//! The class in brief: `grades.csv`, and the lists of what staff should know.

use std::collections::{BTreeMap, BTreeSet};

use arcade_core::visible;
use serde::Serialize;

use super::marks::{Mark, Record, Standing};
use super::table::Table;
use crate::labs::LabName;

/// How many names of a list the terminal shows. The page has them all.
const SHOWN_NAMES: usize = 20;

/// A list that staff should see.
#[derive(Serialize)]
pub struct Notice {
    heading: &'static str,
    names: Vec<String>,
}

impl Notice {
    /// Gives none if there are no `names`.
    pub fn new((heading, names): (&'static str, Vec<String>)) -> Option<Self> {
        let names: Vec<String> = names.iter().map(|name| visible(name)).collect();
        (!names.is_empty()).then_some(Self { heading, names })
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}:", self.heading)];
        lines.extend(
            self.names
                .iter()
                .take(SHOWN_NAMES)
                .map(|name| format!("  {name}")),
        );
        if let more @ 1.. = self.names.len().saturating_sub(SHOWN_NAMES) {
            lines.push(format!("  and {more} more, which the page lists"));
        }
        lines
    }
}

/// What staff should know of the `records`, as headings with names.
pub fn lists(records: &[Record], has_roster: bool) -> Vec<(&'static str, Vec<String>)> {
    let name = |record: &Record| match record.student.id.text() {
        "" => record.name.clone(),
        id => format!("{} ({id})", record.name),
    };
    let those = |fits: &dyn Fn(&Record) -> bool| -> Vec<String> {
        records
            .iter()
            .filter(|record| fits(record))
            .map(name)
            .collect()
    };
    let marks = records.iter().flat_map(|record| &record.marks);
    let ungraded = marks.filter(|mark| mark.standing() == Standing::NotGraded);
    let reasons: BTreeSet<String> = ungraded
        .filter_map(Mark::reason)
        .map(String::from)
        .collect();
    vec![
        (
            "Labs that count although most students lack them (--labs names those to grade)",
            rare_labs(records),
        ),
        ("Students with no submission", those(&Record::has_nothing)),
        (
            "Submissions that fit no student of the roster, or several",
            those(&|record| has_roster && record.place.is_none() && !record.has_nothing()),
        ),
        (
            "Why some files are not graded",
            reasons.into_iter().collect(),
        ),
    ]
}

/// One stray file would otherwise cost all the others a whole lab, unnoticed.
fn rare_labs(records: &[Record]) -> Vec<String> {
    let mut missing: BTreeMap<&str, usize> = BTreeMap::new();
    let submitters: Vec<&Record> = records
        .iter()
        .filter(|record| !record.has_nothing())
        .collect();
    for mark in submitters.iter().flat_map(|record| &record.marks) {
        *missing.entry(&mark.card.lab).or_default() +=
            usize::from(mark.standing() == Standing::Missing);
    }
    missing.retain(|_, missing| 2 * *missing > submitters.len());
    missing.into_keys().map(String::from).collect()
}

/// The sheet of marks. A lab's cell is empty until some file or some human has settled a part of it.
pub fn grades(labs: &[LabName], records: &[Record]) -> Table {
    let row = |record: &Record| {
        let cell = |mark: &Mark| match mark.reason() {
            Some(_) if !mark.standing().is_final() => String::new(),
            _ => mark.points().to_string(),
        };
        let mut row = vec![visible(&record.name), visible(record.student.id.text())];
        row.extend(record.marks.iter().map(cell));
        row.extend([record.total(), record.out_of()].map(|points| points.to_string()));
        row.extend([
            if record.student.is_late { "yes" } else { "" }.to_owned(),
            record.status(),
        ]);
        row
    };
    let mut headings = ["student", "id"].map(String::from).to_vec();
    headings.extend(labs.iter().map(LabName::to_string));
    headings.extend(["total", "out_of", "late", "status"].map(String::from));
    Table {
        headings,
        rows: records.iter().map(row).collect(),
    }
}
