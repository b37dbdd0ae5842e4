//! A gradebook that Canvas or Moodle has exported, and which of its students a submission is from.

use std::collections::BTreeSet;
use std::path::Path;

use arcade_core::{Error, Result};

use super::marks::Record;
use super::table::Table;
use crate::handin::{Id, Student, squeeze};

const LOGIN_COLUMNS: [&str; 5] = [
    "SIS User ID",
    "SIS Login ID",
    "ID number",
    "Username",
    "Email address",
];
/// The student as whom a teacher can view a Canvas course.
const TEST_STUDENT: &str = "teststudent";

pub struct Roster {
    pub table: Table,
    pub is_canvas: bool,
    pub people: Vec<Person>,
}

pub struct Person {
    pub name: String,
    pub id: Id,
    pub row: usize,
    /// The name, squeezed, with the first name first and with it last.
    spellings: [String; 2],
    logins: Vec<String>,
    has_school_id: bool,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let table = Table::read(path)?;
        let has = |headings: &[&str]| {
            headings
                .iter()
                .any(|heading| table.column(heading).is_some())
        };
        let is_canvas = has(&["Student", "LastName"]) && has(&["ID"]) && has(&["Section"]);
        let is_moodle = has(&["First name"]) && has(&LOGIN_COLUMNS);
        if !is_canvas && !is_moodle {
            let expected = "expected the gradebook of Canvas, with the columns Student, ID and Section, \
                or of Moodle in English, with First name and Email address";
            return Err(Error::bad_file(path, expected));
        }
        let people = (0..table.rows.len())
            .filter_map(|row| Person::read(&table, row, is_canvas))
            .collect();
        Ok(Self {
            table,
            is_canvas,
            people,
        })
    }

    /// The people who may be `student`. A number or a login counts before a name.
    pub fn candidates(&self, student: &Student) -> Vec<usize> {
        let those = |fits: &dyn Fn(&Person) -> bool| -> Vec<usize> {
            (0..self.people.len())
                .filter(|&place| fits(&self.people[place]))
                .collect()
        };
        let login = match &student.id {
            Id::Canvas(_) if self.is_canvas => return those(&|person| person.id == student.id),
            Id::School(id) => id,
            _ => &student.name,
        };
        let logins = [login, &student.email].map(|login| login.to_lowercase());
        let by_login = those(&|person| logins.iter().any(|login| person.logins.contains(login)));
        let name = squeeze(&student.name);
        // No number or address of the student's fits, so one that both sides have tells them apart.
        let differs = |person: &Person| {
            let has_email = person.logins.iter().any(|login| login.contains('@'));
            has_email && !student.email.is_empty()
                || person.has_school_id && matches!(&student.id, Id::School(id) if !id.is_empty())
        };
        if by_login.is_empty() {
            those(&|person| person.spellings.contains(&name) && !differs(person))
        } else {
            by_login
        }
    }

    /// Gives each record its person, where both sides are sure. Gives those whom no record may be.
    pub fn identify(&self, records: &mut [Record]) -> BTreeSet<usize> {
        let candidates: Vec<Vec<usize>> = records
            .iter()
            .map(|record| self.candidates(&record.student))
            .collect();
        let claims = |place: &usize| {
            candidates
                .iter()
                .filter(|others| others.contains(place))
                .count()
        };
        for (record, places) in records.iter_mut().zip(&candidates) {
            if let [place] = places[..]
                && claims(&place) == 1
            {
                record.place = Some(place);
                record.name.clone_from(&self.people[place].name);
            }
        }
        (0..self.people.len())
            .filter(|place| claims(place) == 0)
            .collect()
    }
}

impl Person {
    fn read(table: &Table, row: usize, is_canvas: bool) -> Option<Self> {
        let cell = |heading: &str| table.column(heading).map(|place| &*table.rows[row][place]);
        let first_of = |headings: &[&str]| {
            headings
                .iter()
                .find_map(|heading| cell(heading))
                .unwrap_or_default()
        };
        let (last, first) = match cell("Student") {
            Some(name) => name.split_once(',').unwrap_or((name, "")),
            None => (
                first_of(&["LastName", "Last name", "Surname"]),
                first_of(&["FirstName", "First name"]),
            ),
        };
        let spellings = [[first, last], [last, first]].map(|parts| squeeze(&parts.concat()));
        let mut logins: Vec<String> = LOGIN_COLUMNS
            .into_iter()
            .filter_map(cell)
            .map(str::to_lowercase)
            .collect();
        let accounts: Vec<String> = logins
            .iter()
            .filter_map(|login| Some(login.split_once('@')?.0.to_owned()))
            .collect();
        logins.extend(accounts);
        logins.retain(|login| !login.is_empty());
        let id = first_of(&["ID", "ID number"]).to_owned();
        // Canvas's rows about the assignments have no number.
        let is_person = !spellings[0].is_empty()
            && !(is_canvas && (id.is_empty() || spellings[0] == TEST_STUDENT));
        is_person.then(|| Self {
            name: cell("Student").map_or(format!("{first} {last}"), String::from),
            id: if is_canvas {
                Id::Canvas(id)
            } else {
                Id::School(id)
            },
            row,
            spellings,
            logins,
            has_school_id: !first_of(&["SIS User ID", "ID number"]).is_empty(),
        })
    }
}
