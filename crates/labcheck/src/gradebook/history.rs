//! What the last run graded, so that a forgotten flag or a partial download does not go unnoticed.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::marks::Record;
use crate::labs::Course;
use crate::labs::LabName;

const FILE: &str = "last-run";

#[derive(Serialize, Deserialize)]
pub struct Run {
    /// Each lab's part of the rubric.
    labs: BTreeMap<String, String>,
    /// The name of each student who had a submission, by identity.
    students: BTreeMap<String, String>,
}

impl Run {
    pub fn new(course: &Course, labs: &[LabName], records: &[Record]) -> Self {
        let lab = |&lab: &LabName| (lab.to_string(), course.assignment(lab).settings.clone());
        let submitters = records
            .iter()
            .filter(|record| !record.student.items.is_empty());
        Self {
            labs: labs.iter().map(lab).collect(),
            students: submitters
                .map(|record| (record.identity.clone(), record.name.clone()))
                .collect(),
        }
    }

    /// How this differs from the run that is noted in `store`, other than by new work.
    pub fn changes(&self, store: &Path) -> Vec<String> {
        let bytes = fs::read(store.join(FILE)).unwrap_or_default();
        let Ok(last) = serde_json::from_slice::<Self>(&bytes) else {
            return Vec::new();
        };
        let added = self.labs.keys().filter(|lab| !last.labs.contains_key(*lab));
        let mut changes: Vec<String> = added.map(|lab| format!("{lab} now counts too")).collect();
        for (lab, settings) in &last.labs {
            match self.labs.get(lab) {
                None => changes.push(format!("{lab} no longer counts")),
                Some(now) if now != settings => changes.push(format!("{lab} has another rubric")),
                Some(_) => {}
            }
        }
        let gone = last
            .students
            .iter()
            .filter(|(identity, _)| !self.students.contains_key(*identity));
        changes.extend(gone.map(|(_, name)| format!("the work of {name} is not in this download")));
        changes
    }

    pub fn note(&self, store: &Path) -> io::Result<()> {
        arcade_core::store(&store.join(FILE), &serde_json::to_vec(self)?)
    }
}
