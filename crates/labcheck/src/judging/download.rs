//! Judging a run of `download`: its size, its chunks, its number and its end.

use download::{BAR_WIDTH, CHUNKS, add_chunk};

use super::download_bar::{Step, judge_alignment, judge_marks, marks_fit};
use super::findings::Findings;
use super::judge_prompt;
use crate::reading::download::{Bar, read};
use crate::reading::echoed_answer;
use crate::rubric::Lab;
use crate::rubric::Requirement::{AsksSize, Chunks, EndsAtSize, HashMarks, Megabytes};
use crate::transcript::Transcript;

const LARGEST_CHUNK: u64 = CHUNKS[CHUNKS.len() - 1];
/// The megabytes are looked for among this many numbers from each end of a line.
const MOST_NUMBERS: usize = 4;
/// A download of this many steps that fits another size does not do so by accident.
const CONVINCING_STEPS: usize = 5;
/// How many sizes are tried for a transcript that does not show its answer.
const MOST_GUESSES: usize = 500;

pub fn judge(transcript: &Transcript) -> Findings {
    let download = read(&transcript.lines);
    let Some(first) = download.bars.first() else {
        return Findings::default();
    };
    let echo = || u64::try_from(echoed_answer(&transcript.lines[..first.line])?).ok();
    let answer = transcript.answer().or_else(echo);
    let readings =
        columns_of_numbers(&download.bars).map(|steps| judge_steps(&steps, answer, transcript));
    let kindest =
        readings.min_by_key(|findings| (findings.has_problem(Megabytes), findings.problems.len()));
    let mut findings = kindest.unwrap_or_else(|| without_megabytes(&download.bars, transcript));
    judge_prompt(Lab::Download, transcript, first.line, &mut findings);
    judge_alignment(&download.bars, &mut findings);
    if !download.has_hash_marks {
        findings
            .notes
            .insert("The bar is not drawn with hash marks.");
    }
    findings
}

/// Each way to take one number from every line. One that never changes is the size, if others do.
fn columns_of_numbers(bars: &[Bar]) -> impl Iterator<Item = Vec<Step>> {
    let column = |pick: &dyn Fn(&[i64]) -> Option<&i64>| -> Option<Vec<Step>> {
        let step = |bar: &Bar| {
            Some(Step {
                line: bar.line,
                marks: bar.marks as u64,
                done: *pick(&bar.numbers)?,
            })
        };
        bars.iter().map(step).collect()
    };
    let mut columns: Vec<Vec<Step>> = Vec::new();
    for place in 0..MOST_NUMBERS {
        columns.extend(column(&|numbers| numbers.get(place)));
        columns.extend(column(&|numbers| numbers.iter().nth_back(place)));
        columns.dedup();
    }
    let changes = |steps: &Vec<Step>| steps.iter().any(|step| step.done != steps[0].done);
    if bars.iter().any(|bar| bar.marks != bars[0].marks) && columns.iter().any(changes) {
        columns.retain(changes);
    }
    if bars.iter().any(|bar| bar.has_odd_number) {
        columns.retain(changes);
    }
    columns.into_iter()
}

fn without_megabytes(bars: &[Bar], transcript: &Transcript) -> Findings {
    let mut findings = Findings::of_read_run();
    let (first, last) = (bars[0].line, bars[bars.len() - 1].line);
    let has_digit = |line: &&String| line.contains(|c: char| c.is_ascii_digit());
    let numbered_lines = transcript.lines[first..=last]
        .iter()
        .filter(has_digit)
        .count();
    let is_bare = |bar: &Bar| bar.is_labelled && bar.numbers.is_empty() && !bar.has_odd_number;
    if bars.len() > 1 && bars.iter().all(is_bare) && numbered_lines == bars.len() {
        let message = "The megabytes so far should follow the bar, as in \"100% (  60MB)\".";
        findings.fail(Megabytes, first, message.to_owned());
    } else if bars.len() > 1 {
        findings.doubt(
            Megabytes,
            first,
            "The megabytes could not be found as a whole number beside each bar.",
        );
    } else {
        findings.is_read = false;
    }
    findings
}

fn judge_steps(steps: &[Step], answer: Option<u64>, transcript: &Transcript) -> Findings {
    let mut findings = Findings::of_read_run();
    let last = steps[steps.len() - 1];
    let Some(size) = size_used(steps, answer, transcript, &mut findings) else {
        findings.doubt(
            HashMarks,
            last.line,
            "The transcript does not show the answer, and no size fits these bars.",
        );
        return findings;
    };
    if let Some(step) = wrong_number(steps, size, transcript) {
        let message = format!(
            "The bar has {} of {BAR_WIDTH} hash marks, but the number is {}. It should be the megabytes that have arrived so far, from 0 up to {size}.",
            step.marks, step.done
        );
        findings.fail(Megabytes, step.line, message);
        return findings;
    }
    findings.seen.insert(Megabytes);
    judge_marks(steps, size, &mut findings);
    judge_chunks(steps, size, &mut findings);
    judge_end(steps, size, transcript, &mut findings);
    findings
}

/// The size that the program works with, which should be the `answer`.
fn size_used(
    steps: &[Step],
    answer: Option<u64>,
    transcript: &Transcript,
    findings: &mut Findings,
) -> Option<u64> {
    let last = steps[steps.len() - 1];
    let Some(answer) = answer else {
        return guess_size(steps);
    };
    let is_unread = transcript.run.as_ref().is_some_and(|run| run.left_answer);
    let own = u64::try_from(last.done).ok().filter(|&own| {
        let moves = steps
            .windows(2)
            .filter(|pair| pair[0].done != pair[1].done)
            .count();
        own.abs_diff(answer) > LARGEST_CHUNK
            && moves >= CONVINCING_STEPS
            && marks_fit(steps, own)
            && first_wrong_chunk(steps, own).is_none()
    });
    if is_unread {
        let message = "The program began the download without reading the answer. It should ask for the size first.";
        findings.fail(AsksSize, steps[0].line, message.to_owned());
        return guess_size(steps).or(Some(answer));
    }
    if let Some(own) = own {
        let message = format!(
            "The answer was {answer}, but the program downloaded {own} MB. It should use the size that is typed."
        );
        findings.fail(AsksSize, last.line, message);
    }
    own.or(Some(answer))
}

/// A size that explains the hash marks: the last number if that does, as it should.
fn guess_size(steps: &[Step]) -> Option<u64> {
    let last = steps[steps.len() - 1];
    let done = u64::try_from(last.done).ok()?;
    let fitting = done * BAR_WIDTH / (last.marks + 1)..=done * BAR_WIDTH / last.marks.max(1);
    let others = fitting
        .rev()
        .take(MOST_GUESSES.min(MOST_GUESSES * MOST_GUESSES / steps.len()));
    let fits = |&size: &u64| marks_fit(steps, size);
    let is_full = last.marks == BAR_WIDTH && done > 0;
    [done]
        .into_iter()
        .chain(others)
        .find(fits)
        .or(is_full.then_some(done))
}

/// Where marks and numbers disagree, the step that shows it, if the numbers are the ones at fault.
fn wrong_number(steps: &[Step], size: u64, transcript: &Transcript) -> Option<Step> {
    let last = steps[steps.len() - 1];
    let marks_make_sense = steps.is_sorted_by_key(|step| step.marks)
        && (last.marks == BAR_WIDTH || !transcript.is_whole() && last.marks > steps[0].marks);
    let falls_short = transcript.is_whole() && last.done < size as i64;
    let numbers_make_sense = first_wrong_chunk(steps, size).is_none() && !falls_short;
    let disagrees = steps.iter().find(|&&step| !marks_fit(&[step], size));
    disagrees
        .copied()
        .filter(|_| marks_make_sense && !numbers_make_sense)
}

/// Each step with the megabytes before it. The line at 0 MB may be left out.
fn moves(steps: &[Step]) -> impl Iterator<Item = (i64, Step)> {
    let befores = [0].into_iter().chain(steps.iter().map(|step| step.done));
    befores.zip(steps.iter().copied())
}

/// The first step that no chunk explains, whether cut or not.
fn first_wrong_chunk(steps: &[Step], size: u64) -> Option<(i64, Step)> {
    moves(steps).find(|&(before, step)| {
        let (Ok(before), Ok(after)) = (u64::try_from(before), u64::try_from(step.done)) else {
            return true;
        };
        !CHUNKS
            .iter()
            .any(|&chunk| after == add_chunk(before, chunk, size) || after == before + chunk)
    })
}

fn judge_chunks(steps: &[Step], size: u64, findings: &mut Findings) {
    findings.seen.insert(Chunks);
    if let Some((before, Step { line, done, .. })) = first_wrong_chunk(steps, size) {
        let message = format!(
            "The download went from {before} MB to {done} MB, a chunk of {} MB. A chunk is 0, 20, 40 or 60 MB, and only the last may be cut.",
            done - before
        );
        findings.fail(Chunks, line, message);
        return;
    }
    if let Some((before, Step { line, done, .. })) =
        moves(steps).find(|(_, step)| step.done > size as i64)
    {
        let message = format!(
            "The download went from {before} MB to {done} MB, past its size of {size} MB. The last chunk should be cut to the {} MB that remained.",
            size as i64 - before
        );
        findings.fail(
            if before < size as i64 {
                Chunks
            } else {
                EndsAtSize
            },
            line,
            message,
        );
    }
    // The first line may or may not follow a chunk, and the last chunks may be cut.
    for (before, step) in moves(steps).skip(1) {
        if before as u64 + LARGEST_CHUNK <= size {
            findings.draw(before.abs_diff(step.done), &CHUNKS);
        }
    }
}

fn judge_end(steps: &[Step], size: u64, transcript: &Transcript, findings: &mut Findings) {
    let last = steps[steps.len() - 1];
    let complete = steps.iter().position(|step| step.done >= size as i64);
    match complete.map(|index| &steps[index + 1..]) {
        Some([again]) if again.done == size as i64 => {
            findings.notes.insert("The full bar is printed twice.");
        }
        Some([next, ..]) => {
            let message = format!(
                "The download of {size} MB was complete on the line before, but the program went on."
            );
            findings.fail(EndsAtSize, next.line, message);
        }
        _ => {}
    }
    if transcript.is_whole() {
        findings.seen.insert(EndsAtSize);
        if last.done != size as i64 {
            let message = format!(
                "The last bar shows {} MB. The download should end with a bar at exactly its size, {size} MB.",
                last.done
            );
            findings.fail(EndsAtSize, last.line, message);
        }
    }
}
