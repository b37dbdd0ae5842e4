//! The rules and the flags of `download`, for its `main` and for the tools that
//! share them.

#![warn(clippy::missing_docs_in_private_items)]

mod flags;
mod rules;

pub use flags::Flags;
pub use rules::{BAR_WIDTH, CHUNKS, add_chunk, hash_marks};
