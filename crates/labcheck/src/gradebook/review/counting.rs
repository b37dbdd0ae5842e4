//! Putting what staff have typed into the students' marks.

use std::collections::BTreeMap;

use arcade_core::Result;

use super::sheet::STUDENT;
use super::{Review, TypedRow};
use crate::gradebook::mark::{Mark, Typed, WHOLE_LAB};
use crate::gradebook::student::Student;

const PARTNERS_DIFFER: &str =
    "Two partners in the group have different typed marks. Type one for this student too.";

/// The rows that bear on one lab of one student.
#[derive(Default)]
struct Rows<'a> {
    own: Vec<&'a TypedRow<'a>>,
    partners: Vec<&'a TypedRow<'a>>,
    /// Those that may have been meant for the student, and do not count for them now.
    doubtful: Vec<&'a TypedRow<'a>>,
}

impl Review<'_> {
    pub fn count(&mut self, students: &mut [Student]) -> Result {
        let mut numbers = BTreeMap::new();
        for it in &mut self.rows {
            let bad = |problem| self.sheet.error(it.row, problem);
            it.typed = it.read(students).map_err(bad)?;
            if it.typed.is_some()
                && let Some(earlier) = numbers.insert(it.subject.clone(), it.row.number)
            {
                return Err(bad(format!(
                    "an earlier row is about the same student and requirement; keep either this \
                     one or row {earlier}"
                )));
            }
        }
        for place in 0..students.len() {
            for lab in 0..students[place].marks.len() {
                let rows = self.rows_for(students, &students[place], lab);
                rows.count(&mut students[place].marks[lab]);
            }
        }
        Ok(())
    }

    fn rows_for(&self, students: &[Student], student: &Student, lab: usize) -> Rows<'_> {
        let mut rows = Rows::default();
        for it in self.rows.iter().filter(|it| it.lab == Some(lab)) {
            let is_current = it.typed.is_some() && it.is_for_version(&student.marks[lab].version);
            let counts = is_current && it.is_for_group_of(students, student, lab);
            if counts && it.is_own(students, student) {
                rows.own.push(it);
            } else if counts && !it.predates_group_with(students, student) {
                rows.partners.push(it);
            } else if it.row.bears_on_points() && it.may_concern(students, student, lab) {
                rows.doubtful.push(it);
            }
        }
        rows
    }
}

impl Rows<'_> {
    /// The student's own rows come first. A mark that was typed for a partner fills in the rest.
    fn count(self, mark: &mut Mark) {
        let giving = |it: &TypedRow| Some((it.subject.clone()?.requirement, it.typed.clone()?));
        let own: BTreeMap<String, Typed> = self.own.into_iter().filter_map(giving).collect();
        mark.typed = own.clone();
        for (requirement, given) in self.partners.into_iter().filter_map(giving) {
            let is_given = |key: &str| own.get(key).is_some_and(|it| it.points.is_some());
            let has_own = is_given(&requirement) || is_given(WHOLE_LAB);
            if let Some(points) = given.points.filter(|_| !has_own) {
                let typed = mark.typed.entry(requirement).or_insert(given);
                if *typed.points.get_or_insert(points) != points {
                    mark.hold = Some(PARTNERS_DIFFER.to_owned());
                }
            }
        }
        let Some(it) = self.doubtful.iter().find(|it| !it.is_replaced_in(mark)) else {
            return;
        };
        let (name, points) = (it.row.cell(STUDENT), mark.points());
        mark.hold = Some(match it.typed {
            Some(_) => format!(
                "A row for {name} may be meant for this student too, but they have not always been \
                 in one group. Without it the lab earns {points}. Type a mark here."
            ),
            None => format!(
                "A row for {name} is not counted, because the work, its owner or the rubric has \
                 changed. Without it the lab earns {points}. Type a mark here, or empty that \
                 row's key, or delete that row."
            ),
        });
    }
}
