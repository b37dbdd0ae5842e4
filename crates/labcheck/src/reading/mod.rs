//! What a program printed: its transcript, and the tokens of a line.

mod tokens;
mod transcript;

pub use tokens::{Kind, Line, MAX_TOKENS, Token, has, has_draw, is_at, is_before, shape, tokens};
pub use transcript::{MAX_OPENING_LINES, Reply, Transcript, Typed};
