//! A course's own numbers and points for the labs, and the TOML file that holds them.

use std::collections::BTreeMap;
use std::path::Path;

use arcade_core::{Error, Result, list, quote};
use clap::ValueEnum;
use toml::{Table, Value};

use super::assignment::Assignment;
use super::name::LabName;
use crate::rubric::{Points, Row};
use crate::text_file;

/// The version of the file's format.
const VERSION: i64 = 1;
const MAX_POINTS: f64 = 1000.0;

const INTRODUCTION: &str = "\
# A rubric for labcheck, with the handouts' numbers. Give it to --rubric.
# Any line may be left out. A requirement with 0 points is turned off.";

/// The labs as one course sets them.
pub struct Course {
    /// The text of the rubric file.
    pub text: String,
    assignments: Vec<Assignment>,
}

impl Course {
    /// Reads the rubric file at `path`. With no file, the labs are the handouts'.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Self::parse(String::new()).map_err(Error::Usage);
        };
        let text = text_file::read(path)?;
        Self::parse(text).map_err(|problem| Error::bad_file(path, problem))
    }

    fn parse(text: String) -> Result<Self, String> {
        let mut file: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = text.get(..error.span().unwrap_or_default().start);
            let line = before.unwrap_or_default().matches('\n').count() + 1;
            format!("line {line}: {}", error.message())
        })?;
        match file.remove("version") {
            None | Some(Value::Integer(VERSION)) => {}
            Some(Value::Integer(other)) => {
                return Err(format!(
                    "the version is {other}, and this labcheck reads version {VERSION}"
                ));
            }
            Some(other) => {
                return Err(format!(
                    "the version is {other}; expected a whole number with no quotes"
                ));
            }
        }
        let mut assignments = Vec::new();
        for &name in LabName::value_variants() {
            let section = take_table(&mut file, &name.to_string())?;
            let assignment = assignment(name, section);
            assignments.push(assignment.map_err(|problem| format!("in [{name}]: {problem}"))?);
        }
        let Some(key) = file.keys().next().map(|key| quote(key)) else {
            return Ok(Self { text, assignments });
        };
        let sections = assignments.iter().map(|known| format!("[{}]", known.name));
        let sections = list(sections, "or");
        Err(format!("unknown key {key}; expected version, {sections}"))
    }

    pub fn assignment(&self, name: LabName) -> &Assignment {
        &self.assignments[name as usize]
    }

    /// The whole rubric, as a file with comments.
    pub fn template(&self) -> String {
        let mut lines = vec![INTRODUCTION.to_owned(), format!("version = {VERSION}")];
        for assignment in &self.assignments {
            let (name, lab) = (assignment.name, &assignment.lab);
            let points = |row: &Row| {
                let key = row.requirement.0;
                let setting = format!("{key} = {}", assignment.points.of(key));
                format!("{setting:22} # {}", row.title)
            };
            if let Some(settings) = lab.settings() {
                lines.push(format!("\n[{name}]\n{settings}"));
            }
            lines.push(format!("\n[{name}.points]"));
            lines.extend(lab.rubric().rows.iter().map(points));
            if !lab.code_rows().is_empty() {
                lines.push("# These count only for a Python file.".to_owned());
                lines.extend(lab.code_rows().iter().map(points));
            }
        }
        lines.join("\n")
    }
}

fn assignment(name: LabName, mut section: Table) -> Result<Assignment, String> {
    let settings = section.to_string();
    let given = take_table(&mut section, "points")?;
    let lab = name.lab(section)?;
    let rows = [lab.rubric().rows, lab.code_rows()].concat();
    let keys: Vec<&str> = rows.iter().map(|row| row.requirement.0).collect();
    let mut points = BTreeMap::new();
    for (key, value) in given {
        if !keys.contains(&&*key) {
            let (key, known) = (quote(&key), list(&keys, "or"));
            return Err(format!("unknown key {key} in the points; expected {known}"));
        }
        let number = value.clone().try_into::<f64>().ok();
        let number = number.filter(|number| (0.0..=MAX_POINTS).contains(number));
        let wrong =
            format!("the points of {key} are {value}; expected a number from 0 to {MAX_POINTS}");
        points.insert(key, number.ok_or(wrong)?);
    }
    Ok(Assignment {
        name,
        lab,
        points: Points(points),
        settings,
    })
}

fn take_table(parent: &mut Table, key: &str) -> Result<Table, String> {
    match parent.remove(key) {
        Some(Value::Table(table)) => Ok(table),
        Some(other) => Err(format!(
            "{key} is {other}; expected a section in square brackets"
        )),
        None => Ok(Table::new()),
    }
}
