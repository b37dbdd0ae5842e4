//! `grades.csv`: a row of marks for each student.

use arcade_core::visible;

use crate::gradebook::mark::Mark;
use crate::gradebook::student::Student;

/// The headings and the rows. A lab's cell is empty until a file or a human has settled a part of it.
pub fn rows(students: &[Student]) -> Vec<Vec<String>> {
    let cell = |mark: &Mark| match mark.reason() {
        Some(_) if !mark.status().is_final() => String::new(),
        _ => mark.points().to_string(),
    };
    let row = |student: &Student| {
        let late = if student.handin.is_late { "yes" } else { "" };
        let mut row = vec![visible(&student.name), visible(&student.id)];
        row.extend(student.marks.iter().map(cell));
        row.extend([student.total(), student.out_of()].map(|points| points.to_string()));
        row.extend([late.to_owned(), student.status_in_words()]);
        row
    };
    let marks = students.iter().take(1).flat_map(|student| &student.marks);
    let mut headings = vec!["student", "id"];
    headings.extend(marks.map(|mark| &*mark.report.lab));
    headings.extend(["total", "out_of", "late", "status"]);
    let headings = headings.into_iter().map(String::from).collect();
    [headings]
        .into_iter()
        .chain(students.iter().map(row))
        .collect()
}
