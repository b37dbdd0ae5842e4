//! The list of the class: a record for each submission, and for each student of the roster who has none.

use std::collections::BTreeMap;

use super::digest::digest;
use super::marks::Record;
use super::roster::Roster;
use crate::handin::Student;

/// The most characters of a name that go into a handle.
const MAX_HANDLE: usize = 50;

/// The records, in the order of their names, and with no marks yet.
pub fn records(students: Vec<Student>, roster: Option<&Roster>) -> Vec<Record> {
    let record = |student: Student, place| Record {
        name: student.name.clone(),
        identity: [&student.name, student.id.text(), &student.email].join("\n"),
        handle: handle(&student),
        student,
        place,
        marks: Vec::new(),
    };
    let mut records: Vec<Record> = students
        .into_iter()
        .map(|student| record(student, None))
        .collect();
    if let Some(roster) = roster {
        for place in roster.identify(&mut records) {
            let (name, id) = (
                roster.people[place].name.clone(),
                roster.people[place].id.clone(),
            );
            records.push(record(
                Student {
                    name,
                    id,
                    ..Student::default()
                },
                Some(place),
            ));
        }
    }
    for place in repeated(&records, |record| record.identity.clone()) {
        let first_file = records[place]
            .student
            .items
            .first()
            .map(|item| item.origin.clone());
        records[place].identity += &first_file.unwrap_or(place.to_string());
    }
    // Some systems take two file names for one if only their letter case differs.
    for place in repeated(&records, |record| record.handle.to_lowercase()) {
        let record = &mut records[place];
        record.handle = format!("{}-{}", record.handle, &digest([&record.identity])[..8]);
    }
    records.sort_by_cached_key(|record| natural_order(&record.name));
    records
}

/// The places of the records whose `key` is also another's.
fn repeated(records: &[Record], key: fn(&Record) -> String) -> Vec<usize> {
    let mut places: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (place, record) in records.iter().enumerate() {
        places.entry(key(record)).or_default().push(place);
    }
    places
        .into_values()
        .filter(|places| places.len() > 1)
        .flatten()
        .collect()
}

fn handle(student: &Student) -> String {
    let words = |text: &str| -> String {
        let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        words.join("-").chars().take(MAX_HANDLE).collect()
    };
    match (words(&student.name), words(student.id.text())) {
        (name, id) if name.is_empty() && id.is_empty() => "student".to_owned(),
        (name, id) if name.is_empty() || id.is_empty() => name + &id,
        (name, id) => format!(
            "{name}-{}",
            id.chars().take(MAX_HANDLE / 4).collect::<String>()
        ),
    }
}

/// Puts `student-2` before `student-10`.
fn natural_order(name: &str) -> (String, usize, String) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem.to_lowercase(), name.len(), name.to_owned())
}
