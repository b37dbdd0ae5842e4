//! `review.csv`: the questions for staff, and what they have typed there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use arcade_core::{Error, Result, list, quote, visible};

use super::marks::{Record, Ruling, WHOLE_LAB};
use super::subjects::{Key, Subject, WHOLE_LAB_TITLE, subjects};
use super::table::{Table, number};

const HEADINGS: &str = "student id lab requirement why out_of mark comment file key";
const STUDENT: usize = 0;
const ID: usize = 1;
const LAB: usize = 2;
const REQUIREMENT: usize = 3;
const WHY: usize = 4;
const MARK: usize = 6;
const COMMENT: usize = 7;
const FILE: usize = 8;
const KEY: usize = 9;

const OUTDATED: &str =
    "Not counted, because the work or the rubric has changed. Empty the key, or delete the row.";

/// The rows that staff have typed in.
pub struct Review {
    path: PathBuf,
    /// Staff's own columns come after labcheck's.
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Row {
    /// Its number in a spreadsheet.
    number: usize,
    cells: Vec<String>,
}

impl Review {
    /// Reads the file at `path`, which need not exist.
    pub fn read(path: &Path) -> Result<Self> {
        let table = if path.exists() {
            Table::read(path)?
        } else {
            Table::default()
        };
        let mut headings: Vec<String> = HEADINGS.split(' ').map(String::from).collect();
        let mut columns: Vec<Option<usize>> = headings
            .iter()
            .map(|heading| table.column(heading))
            .collect();
        let lost = [MARK, KEY].into_iter().find(|&at| columns[at].is_none());
        if let Some(lost) = lost.filter(|_| !table.headings.is_empty()) {
            let problem = format!("the first row has no column {}", quote(&headings[lost]));
            return Err(Error::bad_file(path, problem));
        }
        for (place, heading) in table.headings.iter().enumerate() {
            if !columns.contains(&Some(place)) {
                columns.push(Some(place));
                headings.push(heading.clone());
            }
        }
        let row = |(number, cells): (usize, &Vec<String>)| {
            let cell =
                |column: &Option<usize>| column.map_or(String::new(), |at| cells[at].clone());
            let cells = columns.iter().map(cell).collect();
            Row { number, cells }
        };
        let rows = (2..).zip(&table.rows).map(row).filter(Row::is_typed_in);
        Ok(Self {
            path: path.to_owned(),
            headings,
            rows: rows.collect(),
        })
    }

    /// What staff have typed as the file to grade for `lab`, since the work got this `version`.
    pub fn chosen_file(&self, record: &Record, lab: &str, version: &str) -> &str {
        let own = Key::new(record, lab, WHOLE_LAB, version, "");
        let fits = |row: &&Row| match Key::parse(&row.cells[KEY]) {
            Some(key) => key.subject == own.subject && key.work == own.work,
            None => (STUDENT..=LAB).all(|column| row.is(column, names(column, record, lab))),
        };
        let mut choices = self.rows.iter().filter(|row| !row.cells[FILE].is_empty());
        choices.find(fits).map_or("", |row| &row.cells[FILE])
    }

    /// Puts the typed marks into `records`. Gives the next file, and the rows that are not counted.
    pub fn apply(&self, records: &mut [Record]) -> Result<(Table, Vec<String>)> {
        let subjects = subjects(records);
        let keys = subjects.iter().map(|subject| subject.key().subject);
        let places: BTreeMap<String, usize> = keys.zip(0..).collect();
        let (mut typed, mut rulings, mut aside) = (BTreeMap::new(), Vec::new(), Vec::new());
        // The subjects for which staff once gave more than the work earns now.
        let mut generous = Vec::new();
        for row in &self.rows {
            let bad = |problem: String| {
                Error::bad_file(&self.path, format!("row {}: {problem}", row.number))
            };
            let Some(place) = row.place(&subjects, &places).map_err(bad)? else {
                aside.push(row.clone());
                continue;
            };
            let subject = &subjects[place];
            if row.is_outdated(subject) {
                if number(&row.cells[MARK]).is_some_and(|earlier| earlier > subject.points()) {
                    generous.push(place);
                }
                let mut row = row.clone();
                row.cells[WHY] = OUTDATED.to_owned();
                aside.push(row);
            } else if typed.insert(place, row.cells.clone()).is_none() {
                let ruling = row.ruling(subject).map_err(bad)?;
                rulings.push((subject.places, subject.requirement.to_owned(), ruling));
            } else {
                return Err(bad(
                    "an earlier row is about the same student and requirement".to_owned(),
                ));
            }
        }
        generous.retain(|place| {
            typed
                .get(place)
                .is_none_or(|cells: &Vec<String>| cells[MARK].is_empty())
        });
        let held: Vec<(usize, usize)> = generous
            .iter()
            .map(|&place| subjects[place].places)
            .collect();
        let row = |(place, subject): (usize, &Subject)| {
            let blank = || {
                subject
                    .question
                    .as_ref()
                    .map(|_| vec![String::new(); self.headings.len()])
            };
            typed
                .remove(&place)
                .or_else(blank)
                .map(|cells| fill_in(cells, subject))
        };
        let mut rows: Vec<Vec<String>> = subjects.iter().enumerate().filter_map(row).collect();
        for ((record, mark), requirement, ruling) in rulings {
            records[record].marks[mark]
                .rulings
                .insert(requirement, ruling);
        }
        for (record, mark) in held {
            records[record].marks[mark].is_held = true;
        }
        let uncounted = aside.iter().filter(|row| row.decides());
        let mut uncounted: Vec<String> = uncounted
            .map(|row| format!("{}, {}", row.cells[STUDENT], row.cells[LAB]))
            .collect();
        uncounted.dedup();
        rows.extend(aside.into_iter().map(|row| row.cells));
        let headings = self.headings.clone();
        Ok((Table { headings, rows }, uncounted))
    }
}

impl Row {
    /// Whether staff have written any of it. All of a row with no key is theirs.
    fn is_typed_in(&self) -> bool {
        let first = if self.cells[KEY].is_empty() {
            STUDENT
        } else {
            MARK
        };
        let mut theirs = self.cells[first..KEY].iter().chain(&self.cells[KEY + 1..]);
        theirs.any(|cell| !cell.is_empty())
    }

    fn decides(&self) -> bool {
        self.cells[MARK..KEY].iter().any(|cell| !cell.is_empty())
    }

    fn is(&self, column: usize, names: [&str; 2]) -> bool {
        let cell = self.cells[column].to_lowercase();
        let has_only_id = column == STUDENT && cell.is_empty() && !self.cells[ID].is_empty();
        has_only_id || names.iter().any(|name| name.to_lowercase() == cell)
    }

    fn names(&self, column: usize, subject: &Subject) -> bool {
        match column {
            REQUIREMENT => self.is(column, [subject.title, subject.requirement]),
            _ => self.is(
                column,
                names(column, subject.record, &subject.mark.card.lab),
            ),
        }
    }

    /// The place of its subject. A mere note has none, and neither has a row about what is not here.
    fn place(
        &self,
        subjects: &[Subject],
        places: &BTreeMap<String, usize>,
    ) -> Result<Option<usize>, String> {
        if self.cells[KEY].is_empty() {
            return self.decides().then(|| self.find(subjects)).transpose();
        }
        let key =
            Key::parse(&self.cells[KEY]).ok_or("the key is not one of labcheck's; empty it")?;
        let Some(&place) = places.get(&key.subject) else {
            return Ok(None);
        };
        // A spreadsheet may garble a name, but it does not turn one into another's.
        let names_another = |&column: &usize| {
            !self.names(column, &subjects[place])
                && subjects.iter().any(|other| self.names(column, other))
        };
        match (STUDENT..=REQUIREMENT).find(names_another) {
            Some(column) => Err(format!(
                "the key is for another {}; empty it",
                heading(column)
            )),
            None => Ok(Some(place)),
        }
    }

    /// The place of the subject that its first cells name.
    fn find(&self, subjects: &[Subject]) -> Result<usize, String> {
        let mut fitting: Vec<usize> = (0..subjects.len()).collect();
        for column in STUDENT..=REQUIREMENT {
            let before = fitting.clone();
            fitting.retain(|&place| self.names(column, &subjects[place]));
            if fitting.is_empty() {
                let keys = before
                    .iter()
                    .map(|&place| subjects[place].requirement)
                    .filter(|key| *key != WHOLE_LAB);
                let expected = match column {
                    REQUIREMENT => format!("; expected {}", list(keys.chain(["nothing"]), "or")),
                    _ => String::new(),
                };
                let (heading, cell) = (heading(column), quote(&self.cells[column]));
                return Err(format!(
                    "the {heading} {cell} is not among those graded{expected}"
                ));
            }
        }
        match fitting[..] {
            [place] => Ok(place),
            _ => Err("several students have this name; give the id too".to_owned()),
        }
    }

    fn is_outdated(&self, subject: &Subject) -> bool {
        let (now, has_mark) = (subject.key(), !self.cells[MARK].is_empty());
        Key::parse(&self.cells[KEY])
            .is_some_and(|then| then.work != now.work || has_mark && then.stake != now.stake)
    }

    fn ruling(&self, subject: &Subject) -> Result<Ruling, String> {
        let (mark, worth) = (&self.cells[MARK], subject.worth);
        let points = number(mark).filter(|points| (0.0..=worth).contains(points));
        if points.is_none() && !mark.is_empty() {
            return Err(format!(
                "the mark is {}; expected a number from 0 to {worth}",
                quote(mark)
            ));
        } else if !self.cells[FILE].is_empty() && subject.requirement != WHOLE_LAB {
            return Err(format!(
                "a file can be chosen only in a row for \"{WHOLE_LAB_TITLE}\""
            ));
        }
        let comment = self.cells[COMMENT].clone();
        Ok(Ruling { points, comment })
    }
}

fn heading(column: usize) -> &'static str {
    HEADINGS.split(' ').nth(column).unwrap_or_default()
}

/// What may stand in one of the first three columns, in a row about this student and `lab`.
fn names<'a>(column: usize, record: &'a Record, lab: &'a str) -> [&'a str; 2] {
    match column {
        STUDENT => [&record.name, &record.student.name],
        ID => [record.student.id.text(), ""],
        _ => [lab; 2],
    }
}

/// Fills in those of the `cells` that are labcheck's.
fn fill_in(mut cells: Vec<String>, subject: &Subject) -> Vec<String> {
    let own = [
        &subject.record.name,
        subject.record.student.id.text(),
        &subject.mark.card.lab,
        subject.title,
        subject.question.as_deref().unwrap_or(&cells[WHY]),
        &subject.worth.to_string(),
    ];
    let mut own = own.map(visible);
    if own[WHY] == OUTDATED {
        own[WHY].clear();
    }
    cells.splice(..MARK, own);
    cells[KEY] = subject.key().to_string();
    cells
}
