//! `review.csv`: the questions for staff, and what they have typed there.
//!
//! A typed row counts only for the work that it was typed for. One that no longer counts is never
//! dropped, and holds back the mark of everyone whom it may have been meant for.

mod key;
mod owners;
mod rewriting;
mod sheet;
mod subject;

use std::collections::BTreeSet;

use arcade_core::{Result, quote};

pub use sheet::Sheet;

use super::digest::Version;
use super::mark::{Mark, Source, Typed, WHOLE_LAB};
use super::number::readings;
use super::student::Student;
use super::table::Row;
use crate::report::Report;
use key::WHOLE_LAB_TITLE;
use sheet::{COMMENT, FILE, MARK, REQUIREMENT, STUDENT};
use subject::{Subject, Subjects};

const PARTNERS_DIFFER: &str =
    "Two partners in the group have different typed marks. Type one for this student too.";

/// The typed rows of a sheet, with what each is about.
pub struct Review<'a> {
    sheet: &'a Sheet,
    rows: Vec<TypedRow<'a>>,
}

struct TypedRow<'a> {
    row: &'a Row,
    subject: Option<Subject>,
    /// The lab's place, which may be known without the rest of the subject.
    lab: Option<usize>,
    /// The digest of the work that staff had before them. With none, that is the work of today.
    work: Option<String>,
    /// What it gives, if it counts.
    typed: Option<Typed>,
}

impl<'a> Review<'a> {
    /// Finds the subject of each row. `labs` has a report for each lab, with all its requirements.
    pub fn new(sheet: &'a Sheet, students: &[Student], labs: &[Report]) -> Result<Self> {
        // A class that has no typed row need not pay for the digests of all its subjects.
        let subjects = Subjects::new(if sheet.rows.is_empty() { &[] } else { students }, labs);
        let typed_row = |row: &'a Row| {
            let subject = match row.is_about_owner() {
                true => None,
                false => subjects.of(row).map_err(|it| sheet.error(row, it))?,
            };
            // A row with no key was typed since the last run, and so for the work of that run.
            let last_work = || {
                let Subject { student, lab, .. } = subject.as_ref()?;
                let past = students[*student].past.labs.get(&labs[*lab].lab)?;
                Some(past.versions.last()?.whole.clone())
            };
            Ok(TypedRow {
                row,
                lab: subject.as_ref().map(|it| it.lab).or(subjects.lab_of(row)),
                work: row.key().map(|key| key.work).or_else(last_work),
                subject,
                typed: None,
            })
        };
        let rows = sheet.rows.iter().map(typed_row).collect::<Result<_>>()?;
        Ok(Self { sheet, rows })
    }

    /// What staff have typed as the file to grade, for this `version` of the student's `lab`.
    pub fn chosen_file(
        &self,
        students: &[Student],
        student: &Student,
        lab: usize,
        version: &Version,
    ) -> &str {
        let is_choice = |it: &&TypedRow| {
            !it.row.cell(FILE).is_empty() && it.is_for(students, student, lab) && it.is_of(version)
        };
        let is_anothers = |it: &&TypedRow| !it.is_own(students, student);
        let choice = self.rows.iter().filter(is_choice).min_by_key(is_anothers);
        choice.map_or("", |it| it.row.cell(FILE))
    }

    /// Puts what staff have typed into the marks of the `students`.
    pub fn count(&mut self, students: &mut [Student]) -> Result {
        let mut seen = BTreeSet::new();
        for it in &mut self.rows {
            let bad = |problem| self.sheet.error(it.row, problem);
            it.typed = it.read(students).map_err(bad)?;
            if it.typed.is_some() && !seen.insert(it.subject.clone()) {
                let problem = "an earlier row is about the same student and requirement";
                return Err(bad(problem.to_owned()));
            }
        }
        for place in 0..students.len() {
            for lab in 0..students[place].marks.len() {
                self.count_lab(students, place, lab);
            }
        }
        Ok(())
    }

    /// Each student's own rows come first. A mark that was typed for a partner fills in the rest.
    fn count_lab(&self, students: &mut [Student], place: usize, lab: usize) {
        let student = &students[place];
        let rows = self.rows.iter().filter(|it| it.lab == Some(lab));
        let (counted, others): (Vec<_>, Vec<_>) =
            rows.partition(|it| it.typed.is_some() && it.is_for(students, student, lab));
        let (own, partners): (Vec<_>, Vec<_>) = counted
            .into_iter()
            .partition(|it| it.is_own(students, student));
        let lapsed = others
            .into_iter()
            .filter(|it| it.may_be_for(students, student, lab));
        let lapsed: Vec<&TypedRow> = lapsed.filter(|it| it.row.bears_on_points()).collect();

        let mark = &mut students[place].marks[lab];
        let giving = |it: &TypedRow| Some((it.subject.clone()?.requirement, it.typed.clone()?));
        mark.typed.extend(own.into_iter().filter_map(giving));
        let own = mark.typed.clone();
        for (requirement, given) in partners.into_iter().filter_map(giving) {
            let has_own = own.get(&requirement).is_some_and(|it| it.points.is_some());
            if let Some(points) = given.points.filter(|_| !has_own) {
                let typed = mark.typed.entry(requirement).or_insert(given);
                if *typed.points.get_or_insert(points) != points {
                    mark.hold = Some(PARTNERS_DIFFER.to_owned());
                }
            }
        }
        if let Some(it) = lapsed.into_iter().find(|it| !it.is_replaced_in(mark)) {
            mark.hold = Some(format!(
                "A row for {} is not counted, because the work, the group or the rubric has \
                 changed. Without it the lab earns {}. Type a mark here, or empty that row's key, \
                 or delete that row.",
                it.row.cell(STUDENT),
                mark.points()
            ));
        }
    }
}

impl TypedRow<'_> {
    /// Whether it is about the `lab` of `student`, or of a partner.
    fn is_for(&self, students: &[Student], student: &Student, lab: usize) -> bool {
        let fits = |it: &Subject| it.lab == lab && students[it.student].shares_work_with(student);
        self.subject.as_ref().is_some_and(fits)
    }

    fn is_own(&self, students: &[Student], student: &Student) -> bool {
        let fits = |it: &Subject| std::ptr::eq(&students[it.student], student);
        self.subject.as_ref().is_some_and(fits)
    }

    fn is_of(&self, version: &Version) -> bool {
        self.work.as_ref().is_none_or(|work| version.is(work))
    }

    /// Whether it may have been meant for the `lab` of `student`, in this download or an earlier one.
    fn may_be_for(&self, students: &[Student], student: &Student, lab: usize) -> bool {
        self.is_for(students, student, lab)
            || self.subject.is_none() && subject::is_named(student, self.row)
            || self.was_shared_with(students, student, &student.marks[lab])
    }

    /// Whether it was typed for a former partner or name of `student`, and for work that `mark` had.
    fn was_shared_with(&self, students: &[Student], student: &Student, mark: &Mark) -> bool {
        let (past, lab) = (&student.past, &mark.report.lab);
        let is_its_alias = |alias: &String| match (&self.subject, self.row.key()) {
            (Some(subject), _) => students[subject.student].aliases.contains(alias),
            (None, Some(key)) => subject::requirements(&mark.report)
                .any(|requirement| key::subject(alias, lab, requirement) == key.subject),
            (None, None) => false,
        };
        let has_had = |work: &String| {
            mark.version.is(work) || past.labs.get(lab).is_some_and(|it| it.has_had(work))
        };
        self.work.as_ref().is_some_and(has_had) && past.other_aliases.iter().any(is_its_alias)
    }

    /// Whether staff have since decided what this row decided, or there is nothing to decide yet.
    fn is_replaced_in(&self, mark: &Mark) -> bool {
        let requirement = self
            .subject
            .as_ref()
            .map_or(WHOLE_LAB, |it| &it.requirement);
        let is_chosen = matches!(
            mark.source,
            Source::File {
                is_chosen: true,
                ..
            }
        );
        mark.typed_points(WHOLE_LAB)
            .or(mark.typed_points(requirement))
            .is_some()
            || is_chosen && self.row.cell(MARK).is_empty()
            || matches!(mark.source, Source::NotGraded(_))
    }

    /// What it gives, if it is about the work of today.
    fn read(&self, students: &[Student]) -> Result<Option<Typed>, String> {
        let Some(Subject {
            student,
            lab,
            requirement,
        }) = &self.subject
        else {
            return Ok(None);
        };
        let (mark, text) = (&students[*student].marks[*lab], self.row.cell(MARK));
        let has_same_stake = |key: key::Key| {
            key.stake == key::ANY_STAKE || key::stakes(mark, requirement).contains(&key.stake)
        };
        if !self.is_of(&mark.version)
            || !text.is_empty() && !self.row.key().is_none_or(has_same_stake)
        {
            return Ok(None);
        }
        let Some((_, worth)) = key::title_and_worth(mark, requirement) else {
            let unknown = subject::unknown(self.row, REQUIREMENT);
            return self.row.key().map(|_| None).ok_or(unknown);
        };
        if !self.row.cell(FILE).is_empty() && requirement != WHOLE_LAB {
            return Err(format!(
                "a file can be chosen only in a row for \"{WHOLE_LAB_TITLE}\""
            ));
        }
        let mut readings = readings(text);
        readings.retain(|&points| points <= worth);
        if readings.len() != 1 && !text.is_empty() {
            let mark = quote(text);
            return Err(format!(
                "the mark is {mark}; expected a number from 0 to {worth}"
            ));
        }
        Ok(Some(Typed {
            points: readings.pop(),
            comment: self.row.cell(COMMENT).to_owned(),
        }))
    }
}
