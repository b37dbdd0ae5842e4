//! Judging how `download` draws its bar: the hash marks, and the columns.

use download::{BAR_WIDTH, hash_marks};

use super::findings::Findings;
use crate::reading::download::{Bar, Columns};
use crate::rubric::Requirement::{HashMarks, LinesUp};

/// A bar, with the number that is taken for its megabytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub line: usize,
    pub marks: u64,
    pub done: i64,
}

/// Whether the hash marks of all `steps` show their share of `size`, rounded in one allowed way.
pub fn marks_fit(steps: &[Step], size: u64) -> bool {
    size > 0
        && [is_rounded_down, is_rounded_to_nearest]
            .iter()
            .any(|is_rounded| {
                steps
                    .iter()
                    .all(|&step| shows_share(step, size, *is_rounded))
            })
}

/// A download that has passed its size, which is another fault, may fill its bar or overfill it.
fn shows_share(step: Step, size: u64, is_rounded: fn(u64, u64, u64) -> bool) -> bool {
    u64::try_from(step.done).is_ok_and(|done| {
        is_rounded(step.marks, done, size) || done > size && step.marks == BAR_WIDTH
    })
}

/// Floating point can fall just short of a whole number, and then gives one mark fewer.
fn is_rounded_down(marks: u64, done: u64, size: u64) -> bool {
    marks == hash_marks(done, size) || (marks + 1) * size == done * BAR_WIDTH
}

/// A half may go either way.
fn is_rounded_to_nearest(marks: u64, done: u64, size: u64) -> bool {
    2 * (marks * size).abs_diff(done * BAR_WIDTH) <= size
}

pub fn judge_marks(steps: &[Step], size: u64, findings: &mut Findings) {
    findings.seen.insert(HashMarks);
    let mut wrong = steps
        .iter()
        .filter(|&&step| !shows_share(step, size, is_rounded_down));
    let Some(first) = wrong.clone().next() else {
        return;
    };
    if marks_fit(steps, size) {
        findings
            .notes
            .insert("The hash marks are rounded to the nearest. The handout rounds down.");
        return;
    }
    let Step { line, marks, done } = *wrong
        .find(|&&step| !marks_fit(&[step], size))
        .unwrap_or(first);
    let expected = hash_marks(done.max(0) as u64, size);
    let message = format!(
        "The bar has {marks} hash marks, but {done} MB of {size} MB needs {expected}: {done} * {BAR_WIDTH} / {size}, rounded down."
    );
    findings.fail(HashMarks, line, message);
}

pub fn judge_alignment(bars: &[Bar], findings: &mut Findings) {
    // An overfull bar pushes the rest of its line aside, and is another requirement's fault.
    let fitting = bars.iter().filter(|bar| bar.marks as u64 <= BAR_WIDTH);
    let placed: Vec<(usize, &Columns)> = fitting
        .filter_map(|bar| Some((bar.line, bar.columns.as_ref()?)))
        .collect();
    if placed.len() < 2 {
        return;
    }
    findings.seen.insert(LinesUp);
    if let Some(line) = first_out_of_line(&placed, |columns| columns.bar) {
        let message = format!(
            "The bar ends in another column than the bars above it. Follow the hash marks with spaces, so that together they always take {BAR_WIDTH} places."
        );
        findings.fail(LinesUp, line, message);
    } else if let Some(line) = first_out_of_line(&placed, |columns| columns.number) {
        if bars
            .iter()
            .all(|bar| bar.is_labelled && bar.numbers.len() == 1)
        {
            let message = "The megabytes do not line up with those above. Right-align them in 4 places, as in \"(  60MB)\".";
            findings.fail(LinesUp, line, message.to_owned());
        } else {
            findings
                .notes
                .insert("The bars line up, but the numbers after them do not.");
        }
    }
}

/// The line by which every one of the columns that `pick` gives has moved.
fn first_out_of_line(
    placed: &[(usize, &Columns)],
    pick: fn(&Columns) -> [Option<usize>; 3],
) -> Option<usize> {
    let first_move = |(which, usual): (usize, Option<usize>)| {
        let has_moved =
            |columns: &Columns| pick(columns)[which].is_some_and(|column| Some(column) != usual);
        placed
            .iter()
            .find(|(_, columns)| has_moved(columns))
            .map(|&(line, _)| line)
    };
    let columns = pick(placed[0].1).into_iter().enumerate();
    let moves: Option<Vec<usize>> = columns
        .filter(|(_, usual)| usual.is_some())
        .map(first_move)
        .collect();
    moves?.into_iter().max()
}
