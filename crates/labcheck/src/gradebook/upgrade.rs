//! Opening a folder of results that has only `last-run`, and neither settings nor pasts.

use std::collections::BTreeMap;
use std::path::Path;

use arcade_core::Result;
use serde::Deserialize;

use super::past::{EarlierMark, Past};
use super::student::Student;
use super::table::{Row, Table};
use crate::handin::{Id, Owner};

pub const LAST_RUN: &str = "last-run";

#[derive(Deserialize)]
pub struct LastRun {
    /// Each lab that counted, with its part of the rubric.
    pub labs: BTreeMap<String, String>,
    /// The name that each student was shown under, by the lines of their name, id and address.
    students: BTreeMap<String, String>,
}

impl LastRun {
    /// The rubric's text, unless it was the handouts'.
    pub fn rubric(&self) -> Option<String> {
        let section = |(lab, text): (&String, &String)| {
            Some((lab.clone(), toml::Value::Table(text.parse().ok()?)))
        };
        let sections = self.labs.iter().filter(|(_, text)| !text.is_empty());
        let rubric: toml::Table = sections.filter_map(section).collect();
        (!rubric.is_empty()).then(|| rubric.to_string())
    }

    /// The students' pasts, with the marks that the sheet of `grades` still has.
    pub fn pasts(&self, grades: &Path) -> Result<Vec<Past>> {
        let table = grades
            .exists()
            .then(|| Table::read(grades, |row| row.has("status")));
        let Some(table) = table.transpose()?.flatten() else {
            return Ok(Vec::new());
        };
        let past = |(identity, shown): (&String, &String)| {
            let [name, id, email] = identity.splitn(3, '\n').collect::<Vec<_>>()[..] else {
                return None;
            };
            let is_own = |row: &&Row| [row.cell(0), row.cell(1)] == [shown, id];
            let row = table.rows.iter().find(is_own)?;
            // The file does not say which system the id is from.
            let owners = [Id::Canvas, Id::Participant, Id::School].map(|system| Owner {
                name: name.to_owned(),
                id: system(id.to_owned()),
                email: email.to_owned(),
            });
            let mut past = Past {
                owner: owners[0].clone(),
                aliases: owners
                    .into_iter()
                    .flat_map(|it| Student::absent(it).aliases)
                    .collect(),
                ..Past::default()
            };
            for lab in self.labs.keys() {
                let points = table.cell(row, &[lab]).parse().ok();
                let is_missing =
                    points == Some(0.0) && table.cell(row, &["status"]).contains("missing");
                past.labs.entry(lab.clone()).or_default().earlier =
                    (!is_missing).then_some(EarlierMark {
                        points,
                        language: None,
                    });
            }
            Some(past)
        };
        Ok(self.students.iter().filter_map(past).collect())
    }
}
