//! A problem with the run that shows it, and the lines of that run which a report cites.

use std::ops::Range;
use std::rc::Rc;

use crate::reading::Transcript;
use crate::report::{CitedRun, Evidence, clipped};
use crate::sandbox::process::Ending;

/// How many lines that are not blank stand before and after the one at fault.
const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
/// How many lines of output that was not understood are shown.
const FIRST_LINES: usize = 8;

#[derive(Clone)]
pub struct Sighting {
    pub message: String,
    /// The index of the line at fault.
    pub line: Option<usize>,
    pub transcript: Option<Rc<Transcript>>,
}

impl Sighting {
    /// A problem that can be seen in `transcript`, on the line with this index if there is one.
    pub fn of_run(transcript: &Rc<Transcript>, line: Option<usize>, message: String) -> Self {
        Self {
            message,
            line,
            transcript: Some(Rc::clone(transcript)),
        }
    }

    /// A problem that belongs to no single run.
    pub fn plain(message: String) -> Self {
        Self {
            message,
            line: None,
            transcript: None,
        }
    }

    /// Whether the run was cut short, through no fault of its own.
    pub fn is_of_cut_run(&self) -> bool {
        let run = self.transcript.as_ref();
        run.is_some_and(|run| run.ending == Ending::Cut)
    }

    /// Whether the run crashed or would not end.
    pub fn is_of_broken_run(&self) -> bool {
        self.transcript
            .as_ref()
            .is_some_and(|run| !run.is_whole() && run.ending != Ending::Cut)
    }

    /// The message, the lines around the fault, and the end of stderr.
    pub fn evidence(&self) -> Evidence {
        let place = self
            .line
            .map_or(String::new(), |line| format!("Line {}: ", line + 1));
        let mut evidence = Evidence::plain(format!("{place}{}", self.message));
        let Some(transcript) = &self.transcript else {
            return evidence;
        };
        let is_blank = transcript.last_line().is_none() && transcript.errors().is_empty();
        if let Some(run) = transcript.run.as_ref().filter(|_| !is_blank) {
            let answer = run.typed.answer.map_or(String::new(), |answer| {
                format!(", with the answer {answer}")
            });
            evidence
                .exhibit
                .push(format!("In run {}{answer}:", run.index + 1));
        }
        let shown = self.shown_lines(&transcript.lines);
        let width = shown.last().map_or(0, |last| (last + 1).to_string().len());
        for index in shown {
            let pointer = if Some(index) == self.line { '>' } else { ' ' };
            let line = clipped(&transcript.lines[index]);
            evidence
                .exhibit
                .push(format!("{pointer} {:width$} | {line}", index + 1));
        }
        evidence.is_timeout = matches!(transcript.ending, Ending::Silent(_));
        evidence.run = Some(CitedRun {
            number: transcript.run.as_ref().map(|run| run.index + 1),
            errors: transcript.errors().to_vec(),
            output: transcript.text(),
        });
        evidence
    }

    fn shown_lines(&self, lines: &[String]) -> Vec<usize> {
        let filled = |range: Range<usize>| range.filter(|&index| !lines[index].is_empty());
        let Some(line) = self.line else {
            return filled(0..lines.len()).take(FIRST_LINES).collect();
        };
        let mut shown: Vec<usize> = filled(0..line).rev().take(LINES_BEFORE).collect();
        shown.reverse();
        shown.extend(filled(line..lines.len()).take(1 + LINES_AFTER));
        shown
    }
}
