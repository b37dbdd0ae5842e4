//! Judging a run of `download`: its size, its chunks, its number and its end.

use arcade_core::list;
use download::add_chunk;

use super::bar::Step;
use super::reader::{Bar, Wording, whole_amounts};
use super::{ASKS, CHUNKS, Download, ENDING, HASH_MARKS, MEGABYTES};
use crate::labs::text::{Findings, has_prompt};
use crate::reading::Transcript;
use crate::reading::{answer_of, tokens};

/// The megabytes are looked for among this many numbers from each end of a line.
const MAX_NUMBERS: usize = 4;
/// A download of this many steps that fits another size does not do so by accident.
const CONVINCING_STEPS: usize = 5;
/// How many sizes are tried for a transcript that does not show its answer.
const MAX_GUESSES: usize = 500;

/// A run, as far as it has been read.
#[derive(Clone, Copy)]
struct Run<'a> {
    transcript: &'a Transcript,
    answer: Option<u64>,
    /// Whether it is known what the bar is drawn with, or that it is drawn with nothing.
    are_marks_read: bool,
}

impl Download {
    pub(super) fn judge(&self, wording: &Wording, transcript: &Transcript) -> Findings {
        let mut bars = wording.read(&transcript.lines);
        let Some(start) = bars.first().map(|first| first.line) else {
            return Findings::default();
        };
        let second_download = self.split_off_second(&mut bars, transcript);
        let run = Run {
            transcript,
            answer: answer_of(transcript, start),
            are_marks_read: wording.fill.is_some() || has_no_bar(&bars, transcript),
        };
        let readings = columns_of_numbers(&bars, transcript).into_iter();
        let readings = readings.map(|steps| self.judge_steps(&steps, run));
        let kindest =
            readings.min_by_key(|found| (found.has_problem(MEGABYTES), found.problems.len()));
        let mut findings = kindest.unwrap_or_else(|| without_megabytes(&bars));
        findings
            .seen
            .extend(has_prompt(transcript, start).then_some(ASKS));
        if wording.fill.is_some() {
            self.judge_alignment(&bars, &mut findings);
        }
        if wording.fill.is_some_and(|fill| fill != '#') {
            findings.note("The bar is not drawn with hash marks.");
        }
        if let Some(line) = second_download {
            let message = "The download was complete, but another one begins. It should run once.";
            findings.fail(ENDING, line, message.to_owned());
        }
        findings
    }

    /// Removes the bars from where a second download follows a full bar, and gives that line.
    fn split_off_second(&self, bars: &mut Vec<Bar>, transcript: &Transcript) -> Option<usize> {
        let question = transcript.typed().extra_number.map(|reply| reply.line);
        let starts_again = |&index: &usize| {
            let (last, next) = (&bars[index - 1], &bars[index]);
            let mut between = last.line + 1..next.line;
            let has_grown_and_shrunk = bars[0].marks < last.marks && next.marks < last.marks;
            last.marks == self.bar_width
                && between.any(|line| has_grown_and_shrunk || Some(line) == question)
        };
        let index = (1..bars.len()).find(starts_again)?;
        Some(bars.split_off(index)[0].line)
    }

    fn judge_steps(&self, steps: &[Step], run: Run) -> Findings {
        let mut findings = Findings::of_read_run();
        let last = steps[steps.len() - 1];
        let Some(size) = self.size_used(steps, run, &mut findings) else {
            let message = "The transcript does not show the answer, and no size fits these bars.";
            findings.doubt(HASH_MARKS, last.line, message);
            return findings;
        };
        if let Some(step) = self.wrong_number(steps, size, run.transcript) {
            let message = format!(
                "The bar has {} of {} hash marks, but the number is {}. It should be the megabytes that have arrived so far, from 0 up to {size}.",
                step.marks, self.bar_width, step.done
            );
            findings.fail(MEGABYTES, step.line, message);
            return findings;
        }
        if steps.iter().any(|step| step.done > 0) {
            findings.seen.extend([MEGABYTES, CHUNKS]);
        }
        if run.are_marks_read {
            self.judge_marks(steps, size, &mut findings);
        } else if steps.iter().any(|step| step.done > 0) {
            findings.doubt(
                HASH_MARKS,
                last.line,
                "No character was found that grows with the megabytes.",
            );
        }
        self.judge_chunks(steps, size, &mut findings);
        judge_end(steps, size, run.transcript, &mut findings);
        findings
    }

    /// The size that the program works with, which should be the answer.
    fn size_used(&self, steps: &[Step], run: Run, findings: &mut Findings) -> Option<u64> {
        let last = steps[steps.len() - 1];
        let is_unread = run.transcript.typed().is_answer_unread;
        let Some(answer) = run.answer.filter(|_| !is_unread) else {
            return self.guess_size(steps).or(run.answer);
        };
        let moves = steps
            .windows(2)
            .filter(|pair| pair[0].done != pair[1].done)
            .count();
        let own = u64::try_from(last.done).ok().filter(|&own| {
            own.abs_diff(answer) > self.largest_chunk()
                && moves >= CONVINCING_STEPS
                && self.marks_fit(steps, own)
                && !self.marks_fit(steps, answer)
                && self.first_wrong_chunk(steps, own).is_none()
        });
        if let Some(own) = own {
            let message = format!(
                "The answer was {answer}, but the program downloaded {own} MB. It should use the size that is typed."
            );
            findings.fail(ASKS, last.line, message);
        }
        own.or(Some(answer))
    }

    /// A size that explains the hash marks: the last number if that does, as it should.
    fn guess_size(&self, steps: &[Step]) -> Option<u64> {
        let last = steps[steps.len() - 1];
        let done = u64::try_from(last.done).ok()?;
        let scaled = done * self.bar_width;
        let fitting = scaled / (last.marks + 1)..=scaled / last.marks.max(1);
        let others = fitting
            .rev()
            .take(MAX_GUESSES.min(MAX_GUESSES * MAX_GUESSES / steps.len()));
        let is_full = last.marks == self.bar_width && done > 0;
        let mut sizes = [done].into_iter().chain(others);
        sizes
            .find(|&size| self.marks_fit(steps, size))
            .or(is_full.then_some(done))
    }

    /// Where marks and numbers disagree, the step that shows it, if the numbers are at fault.
    fn wrong_number(&self, steps: &[Step], size: u64, transcript: &Transcript) -> Option<Step> {
        let last = steps[steps.len() - 1];
        let marks_make_sense = steps.is_sorted_by_key(|step| step.marks)
            && (last.marks == self.bar_width
                || !transcript.is_whole() && last.marks > steps[0].marks);
        let falls_short = transcript.is_whole() && last.done < size as i64;
        let numbers_make_sense = self.first_wrong_chunk(steps, size).is_none() && !falls_short;
        let disagrees = steps.iter().find(|&&step| !self.marks_fit(&[step], size));
        disagrees
            .copied()
            .filter(|_| marks_make_sense && !numbers_make_sense)
    }

    /// The first step that no chunk explains, whether cut or not.
    fn first_wrong_chunk(&self, steps: &[Step], size: u64) -> Option<(i64, Step)> {
        // A first bar that has no marks, and shares the prompt's line, may not have been found.
        let is_two_chunks = |&one: &u64| {
            self.chunks
                .iter()
                .any(|two| (one + two).min(size) as i64 == steps[0].done)
        };
        let first = usize::from(self.chunks.iter().any(is_two_chunks));
        moves(steps).skip(first).find(|&(before, step)| {
            let (Ok(before), Ok(after)) = (u64::try_from(before), u64::try_from(step.done)) else {
                return true;
            };
            let explains =
                |&chunk: &u64| [add_chunk(before, chunk, size), before + chunk].contains(&after);
            after > 0 && !self.chunks.iter().any(explains) || after < before.min(size)
        })
    }

    fn judge_chunks(&self, steps: &[Step], size: u64, findings: &mut Findings) {
        if let Some((before, Step { line, done, .. })) = self.first_wrong_chunk(steps, size) {
            let message = format!(
                "The download went from {before} MB to {done} MB, a chunk of {} MB. A chunk is {} MB, and only the last may be cut.",
                done - before,
                list(&self.chunks, "or")
            );
            return findings.fail(CHUNKS, line, message);
        }
        let overshoot = moves(steps).find(|(_, step)| step.done > size as i64);
        if let Some((before, Step { line, done, .. })) = overshoot {
            let left = size as i64 - before;
            let message = format!(
                "The download went from {before} MB to {done} MB, past its size of {size} MB. The last chunk should be cut to the {left} MB that remained."
            );
            findings.fail(if left > 0 { CHUNKS } else { ENDING }, line, message);
        }
        // The first line may or may not follow a chunk, and the last chunks may be cut.
        for (before, step) in moves(steps).skip(1) {
            if before as u64 + self.largest_chunk() <= size {
                let chunk = before.abs_diff(step.done);
                findings
                    .draws
                    .extend(self.chunks.iter().position(|&other| other == chunk));
            }
        }
    }
}

/// Each way to take one number for every bar, from its own line or else from a line beside it.
fn columns_of_numbers(bars: &[Bar], transcript: &Transcript) -> Vec<Vec<Step>> {
    let own: Vec<Vec<i64>> = bars.iter().map(|bar| bar.numbers.clone()).collect();
    let mut columns = columns_of(bars, &own);
    let changes = |steps: &Vec<Step>| steps.iter().any(|step| step.done != steps[0].done);
    let has_mb = |bar: &Bar| transcript.lines[bar.line].to_lowercase().contains("mb");
    if !bars.iter().all(has_mb) || !columns.iter().any(changes) {
        for side in [1, -1] {
            let beside = |bar: &Bar| {
                let lines = (1..3).filter_map(|far| bar.line.checked_add_signed(side * far));
                let mut lines = lines.filter_map(|line| Some((line, transcript.lines.get(line)?)));
                let (line, text) = lines.find(|(_, text)| !text.is_empty())?;
                let is_bar = bars.binary_search_by_key(&line, |bar| bar.line).is_ok();
                (!is_bar).then(|| whole_amounts(&tokens(text)))
            };
            let numbers: Option<Vec<Vec<i64>>> = bars.iter().map(beside).collect();
            columns.extend(numbers.iter().flat_map(|numbers| columns_of(bars, numbers)));
        }
    }
    // A number that never changes is the size, if others do change.
    let grows = bars.iter().any(|bar| bar.marks != bars[0].marks);
    if grows && columns.iter().any(changes) || bars.iter().any(|bar| bar.has_odd_number) {
        columns.retain(changes);
    }
    columns
}

/// The columns of `numbers`, which has a row for each of the `bars`, counted from either end.
fn columns_of(bars: &[Bar], numbers: &[Vec<i64>]) -> Vec<Vec<Step>> {
    let column = |pick: &dyn Fn(&[i64]) -> Option<&i64>| -> Option<Vec<Step>> {
        let step = |(bar, row): (&Bar, &Vec<i64>)| {
            let (line, marks) = (bar.line, bar.marks);
            pick(row).map(|&done| Step { line, marks, done })
        };
        bars.iter().zip(numbers).map(step).collect()
    };
    let mut columns = Vec::new();
    for place in 0..MAX_NUMBERS {
        columns.extend(column(&|row| row.get(place)));
        columns.extend(column(&|row| row.iter().nth_back(place)));
        columns.dedup();
    }
    columns
}

/// Whether the lines of `bars` surely draw nothing: they are all alike but for their numbers.
fn has_no_bar(bars: &[Bar], transcript: &Transcript) -> bool {
    let drawn = |text: &String| text.replace(|c: char| c.is_ascii_digit() || c == ' ', "");
    let lines = transcript.lines[bars[0].line..=bars[bars.len() - 1].line]
        .iter()
        .skip(1);
    let drawings: Vec<String> = lines.filter(|line| !line.is_empty()).map(drawn).collect();
    !transcript.has_colours
        && drawings.len() > 1
        && drawings.iter().all(|line| *line == drawings[0])
}

fn without_megabytes(bars: &[Bar]) -> Findings {
    let mut findings = Findings::of_read_run();
    let (first, last) = (&bars[0], &bars[bars.len() - 1]);
    let is_bare = |bar: &Bar| bar.numbers.is_empty() && !bar.has_odd_number;
    let follow_one_another = last.line - first.line + 1 == bars.len();
    if bars.len() < 2 {
        findings.is_read = false;
    } else if bars.iter().all(is_bare) && follow_one_another {
        let message = "No line shows the megabytes so far. They should follow the bar, as in \"100% (  60MB)\".";
        findings.fail(MEGABYTES, first.line, message.to_owned());
    } else {
        let message = "The megabytes could not be found as a whole number beside each bar.";
        findings.doubt(MEGABYTES, first.line, message);
    }
    findings
}

/// Each step with the megabytes before it. The line at 0 MB may be left out.
fn moves(steps: &[Step]) -> impl Iterator<Item = (i64, Step)> {
    let befores = [0].into_iter().chain(steps.iter().map(|step| step.done));
    befores.zip(steps.iter().copied())
}

fn judge_end(steps: &[Step], size: u64, transcript: &Transcript, findings: &mut Findings) {
    let last = steps[steps.len() - 1];
    let complete = steps.iter().position(|step| step.done >= size as i64);
    findings.over_at = complete.map(|index| steps[index].line);
    match complete.map(|index| &steps[index + 1..]) {
        Some([again]) if again.done == size as i64 => {
            findings.note("The full bar is printed twice.")
        }
        Some([next, ..]) => {
            let message = format!(
                "The download of {size} MB was complete on the line before, but the program went on."
            );
            findings.fail(ENDING, next.line, message);
        }
        _ => {}
    }
    if transcript.is_whole() {
        findings.seen.insert(ENDING);
        if last.done != size as i64 {
            let message = format!(
                "The last bar shows {} MB. The download should end with a bar at exactly its size, {size} MB.",
                last.done
            );
            findings.fail(ENDING, last.line, message);
        }
    }
}
