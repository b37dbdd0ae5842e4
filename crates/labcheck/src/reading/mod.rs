//! What a program printed: its transcript, the tokens of a line, numbers with their labels, and learning from many runs.

mod numbers;
mod opening;
mod tokens;
mod transcript;
mod vocabulary;

pub use numbers::{Number, numbers};
pub use opening::{MAX_OPENING_LINES, answer_of, possible_prompts};
pub use tokens::{Kind, MAX_TOKENS, Token, has, is_at, is_before, shape, tokens};
pub use transcript::{Reply, Run, Transcript, Typed};
pub use vocabulary::{FixedLines, Line, alternatives, most_common, sample_lines};

/// Something that a line shows, with the line's index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown<T> {
    pub line: usize,
    pub value: T,
}
