//! The lab `download`: a progress bar that grows by random chunks.

mod bar;
mod judge;
mod reader;

use std::ops::RangeInclusive;

use arcade_core::{Result, list};
use serde::Deserialize;

use super::Lab;
use crate::labs::text::statistics::Draws;
use crate::labs::text::{self, Plan, Submission, answer_from};
use crate::report::Report;
use crate::rubric::{Requirement, Rubric};
use reader::Wording;

const ASKS: Requirement = Requirement("asks");
const CHUNKS: Requirement = Requirement("chunks");
const CHANCE: Requirement = Requirement("chance");
const HASH_MARKS: Requirement = Requirement("hash_marks");
const MEGABYTES: Requirement = Requirement("megabytes");
const LINES_UP: Requirement = Requirement("lines_up");
const ENDING: Requirement = Requirement("ending");

/// The handout's sizes, a large one that even an uncut chunk leaves under 10,000, then sizes around
/// one chunk and around each width of the number.
const FIRST_SIZES: [u64; 12] = [400, 130, 9901, 1, 20, 50, 60, 61, 75, 100, 999, 1000];
/// Each of these gives between one and two hundred draws.
const LATER_SIZES: [u64; 7] = [3000, 5345, 4321, 5750, 3999, 4048, 5520];

/// What a course may choose. Larger chunks would leave the sizes above with too few draws.
const CHUNK_COUNTS: RangeInclusive<usize> = 2..=12;
const MAX_CHUNK: u64 = 500;
const BAR_WIDTHS: RangeInclusive<u64> = 5..=100;

/// The numbers of the lab.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Download {
    /// The sizes in which a chunk can arrive, in MB.
    pub chunks: Vec<u64>,
    /// The number of hash marks in a full bar.
    pub bar_width: u64,
}

impl Default for Download {
    fn default() -> Self {
        Self {
            chunks: download::CHUNKS.into(),
            bar_width: download::BAR_WIDTH,
        }
    }
}

impl Download {
    /// Gives the lab back, ready to grade, or says what is wrong with its numbers.
    pub fn checked(mut self) -> Result<Self, String> {
        self.chunks.sort_unstable();
        let are_different = self.chunks.is_sorted_by(|smaller, larger| smaller < larger);
        if !are_different
            || !CHUNK_COUNTS.contains(&self.chunks.len())
            || self.largest_chunk() > MAX_CHUNK
        {
            let (least, most) = CHUNK_COUNTS.into_inner();
            return Err(format!(
                "chunks must be {least} to {most} different sizes, of up to {MAX_CHUNK} MB"
            ));
        }
        if !BAR_WIDTHS.contains(&self.bar_width) {
            let (least, most) = BAR_WIDTHS.into_inner();
            return Err(format!(
                "bar_width is {}; expected {least} to {most}",
                self.bar_width
            ));
        }
        Ok(self)
    }

    fn largest_chunk(&self) -> u64 {
        self.chunks.iter().copied().max().unwrap_or(0)
    }
}

impl Lab for Download {
    fn rubric(&self) -> Rubric {
        let (chunks, width) = (list(&self.chunks, "or"), self.bar_width);
        let chunks = format!("Chunks are {chunks} MB, the last cut to what remains");
        let hash_marks = format!("Hash marks show the share done, of {width}");
        let rows = vec![
            ASKS.row("Asks for the size", &[]),
            CHUNKS.row(chunks, &[ASKS, MEGABYTES]),
            CHANCE.row(
                "Every chunk size occurs, equally often",
                &[ASKS, MEGABYTES, CHUNKS],
            ),
            HASH_MARKS.row(hash_marks, &[ASKS, MEGABYTES]),
            MEGABYTES.row("The number shows the megabytes so far", &[ASKS]),
            LINES_UP.row("The lines line up", &[HASH_MARKS, MEGABYTES]),
            ENDING.row("Ends at exactly the size", &[ASKS, MEGABYTES, CHUNKS]),
        ];
        Rubric {
            lab: "download",
            rows,
        }
    }

    fn settings(&self) -> Option<String> {
        let Self { chunks, bar_width } = self;
        Some(format!(
            "# The sizes of a chunk in MB, which are equally likely.\n\
             chunks = {chunks:?}\n\
             # The hash marks in a full bar.\n\
             bar_width = {bar_width}"
        ))
    }

    fn grade(&self, submission: Submission) -> Result<Report> {
        let outcomes = self.chunks.iter().map(|mb| format!("A chunk of {mb} MB"));
        let plan = Plan {
            rubric: self.rubric(),
            asking: Some(ASKS),
            chance: CHANCE,
            ending: ENDING,
            step: "progress bar",
            handout_phrases: &["0% ", " 100% (", "MB)"],
            answers: |index| answer_from(&FIRST_SIZES, &LATER_SIZES, index),
            draws: Draws {
                outcomes: outcomes.collect(),
                places: &["The chunk"],
            },
            cases: Vec::new(),
            learner: Box::new(|runs| {
                let wording = Wording::learn(runs);
                Box::new(move |run| self.judge(&wording, run))
            }),
        };
        text::grade(plan, submission)
    }
}
