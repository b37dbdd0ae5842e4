//! The requirements of `download`, and the numbers that a course may choose.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::rubric::Requirement;

pub const CHUNKS: Requirement = Requirement("chunks");
pub const HASH_MARKS: Requirement = Requirement("hash_marks");
pub const MEGABYTES: Requirement = Requirement("megabytes");
pub const LINES_UP: Requirement = Requirement("lines_up");

const CHUNK_COUNTS: RangeInclusive<usize> = 2..=12;
/// Larger chunks would leave the sizes that are asked for with too few draws.
const MAX_CHUNK: u64 = 500;
const BAR_WIDTHS: RangeInclusive<u64> = 5..=100;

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
        let (count, width) = (self.chunks.len(), self.bar_width);
        if !are_different || !CHUNK_COUNTS.contains(&count) || self.largest_chunk() > MAX_CHUNK {
            let (least, most) = CHUNK_COUNTS.into_inner();
            return Err(format!(
                "chunks must be {least} to {most} different sizes, of up to {MAX_CHUNK} MB"
            ));
        }
        if !BAR_WIDTHS.contains(&width) {
            let (least, most) = BAR_WIDTHS.into_inner();
            return Err(format!("bar_width is {width}; expected {least} to {most}"));
        }
        Ok(self)
    }

    pub fn largest_chunk(&self) -> u64 {
        self.chunks.iter().copied().max().unwrap_or(0)
    }
}
