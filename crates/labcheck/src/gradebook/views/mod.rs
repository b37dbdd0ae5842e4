//! What staff and students read: the sheet of marks, the feedback, the page and the summary.

mod feedback;
mod grades;
mod page;

use std::collections::BTreeSet;
use std::{fs, io};

use arcade_core::{Result, list, quote, visible};
use serde::Serialize;

use super::Class;
use super::folder::{FEEDBACK, GRADES, PAGE, REVIEW, UPLOAD, attempt};
use super::mark::{Mark, Status};
use super::review::{Review, Sheet};
use super::roster::Upload;
use super::student::Student;
use super::table::{self, Encoded};
use crate::report::counted;

/// How many names of a list the terminal shows. The page has them all.
const SHOWN_NAMES: usize = 20;
const GUESSED_ENCODING: &str = "review.csv is not saved as UTF-8, so accents in its comments may \
    be wrong in the feedback. The file keeps its bytes. Save it as \"CSV UTF-8\" to be sure.";

/// A list that staff should see.
#[derive(Serialize)]
struct Notice {
    heading: &'static str,
    names: Vec<String>,
}

impl Class<'_> {
    /// Says whether there was one.
    pub(super) fn remove_upload(&self) -> Result<bool> {
        attempt(&self.folder.path(UPLOAD), |path| {
            match fs::remove_file(path) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
                removed => removed.map(|()| true),
            }
        })
    }

    /// Writes all the files but `review.csv`, and gives the lines to print.
    pub(super) fn write_views(
        &self,
        students: &[Student],
        review: &Review,
        sheet: &Sheet,
        had_upload: bool,
    ) -> Result<Vec<String>> {
        let path = |name: &str| self.folder.path(name);
        let shown = |name: &str| visible(&path(name).display().to_string());
        let upload = (self.roster).map(|(roster, column)| {
            (
                Upload::new(roster, column, students, feedback::as_comment),
                column,
            )
        });
        let notices = self.notices(students, review, upload.as_ref().map(|(it, _)| it));
        table::write(&path(GRADES), &grades::rows(students), Encoded::ForExcel)?;
        attempt(&path(FEEDBACK), |folder| feedback::write(folder, students))?;
        attempt(&path(PAGE), |path| {
            let page = page::render(&self.title, students, &notices);
            arcade_core::store(path, page.map_err(io::Error::other)?.as_bytes())
        })?;

        let mut lines = vec![self.heading(students)];
        lines.extend(notices.iter().flat_map(Notice::lines));
        let has_comments = || {
            (students.iter().flat_map(|it| &it.marks))
                .any(|mark| mark.typed.values().any(|typed| !typed.comment.is_ascii()))
        };
        if matches!(sheet.encoding, Encoded::Guessed(_)) && has_comments() {
            lines.push(GUESSED_ENCODING.to_owned());
        }
        let open = students.iter().filter(|it| !it.status().is_final());
        if let open @ 1.. = open.count() {
            let (students, review) = (counted(open as u64, "student"), shown(REVIEW));
            lines.push(format!(
                "The marks of {students} are not final. Fill in {review}, and run this again."
            ));
        }
        let name = shown(UPLOAD);
        if let Some((upload, column)) = upload {
            upload.write(&path(UPLOAD))?;
            let new = if column.place.is_none() { "new " } else { "" };
            lines.push(format!(
                "{name} has the final marks, out of {}, in the {new}column {}.",
                upload.out_of,
                quote(&column.heading)
            ));
        } else if had_upload {
            lines.push(format!(
                "{name} was from an earlier run, and is gone. Give --roster to write it again."
            ));
        }
        lines.push(format!("Open {} to see the class.", shown(PAGE)));
        Ok(lines)
    }

    fn heading(&self, students: &[Student]) -> String {
        let labs = list(self.assignments.iter().map(|it| it.name), "and");
        let students = counted(students.len() as u64, "student");
        let new = match self.grader.newly_graded() {
            1 => "1 file was".to_owned(),
            new => format!("{new} files were"),
        };
        format!("Graded {labs} for {students}. {new} new or changed.")
    }

    fn notices(
        &self,
        students: &[Student],
        review: &Review,
        upload: Option<&Upload>,
    ) -> Vec<Notice> {
        let those = |fits: fn(&Student) -> bool| -> Vec<String> {
            let fitting = students.iter().filter(|student| fits(student));
            fitting.map(Student::full_name).collect()
        };
        let marks = students.iter().flat_map(|student| &student.marks);
        let ungraded = marks.filter(|mark| mark.status() == Status::NotGraded);
        let reasons: BTreeSet<&str> = ungraded.filter_map(Mark::reason).collect();
        let strays = self.handins.strays.iter().map(|item| item.origin.clone());
        let lists = [
            ("Students with no submission", those(Student::has_nothing)),
            (
                "Submissions that fit no student of the roster, or several",
                those(|student| student.owner_question.is_some()),
            ),
            (
                "Marks that are held back, although the work may be graded",
                those(|student| student.marks.iter().any(|mark| mark.hold.is_some())),
            ),
            (
                "Students whose typed mark is no longer in review.csv, and no longer counts",
                those(|student| {
                    student
                        .marks
                        .iter()
                        .any(|mark| mark.has_lost_typed_mark && mark.hold.is_none())
                }),
            ),
            (
                "Why some files are not graded",
                reasons.into_iter().map(String::from).collect(),
            ),
            ("Files that fit no student", strays.collect()),
            (
                "Typed rows of review.csv that are not counted",
                review.uncounted(),
            ),
            (
                "Marks that upload.csv would replace",
                upload.map_or(Vec::new(), |it| it.changes.clone()),
            ),
        ];
        let notice = |(heading, names): (&'static str, Vec<String>)| {
            let names: Vec<String> = names.iter().map(|name| visible(name)).collect();
            (!names.is_empty()).then_some(Notice { heading, names })
        };
        lists.into_iter().filter_map(notice).collect()
    }
}

impl Notice {
    fn lines(&self) -> Vec<String> {
        let shown = self.names.iter().take(SHOWN_NAMES);
        let mut lines = vec![format!("{}:", self.heading)];
        lines.extend(shown.map(|name| format!("  {name}")));
        if let more @ 1.. = self.names.len().saturating_sub(SHOWN_NAMES) {
            lines.push(format!("  and {more} more, which the page lists"));
        }
        lines
    }
}
