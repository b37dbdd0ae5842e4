//! Reads and writes chess games in Portable Game Notation.
//!
//! A [`Record`] is a game with its tags, and prints as PGN. A [`Reader`] takes files as sites,
//! databases and people write them, and holds one game at a time. Its bytes become text, the text
//! becomes tokens, the tokens are cut into games, and each game's moves are played.
//!
//! What a record prints is for showing. [`Record::to_bytes`] is for saving, and gives each tag the
//! bytes that it was read from.
//!
//! ```
//! use arcade_chess::Rules;
//! use arcade_pgn::Reader;
//!
//! let file = "1.f3 e5 2.g4?? {Oh dear.} Qh4";
//! let entry = Reader::new(file.as_bytes(), Rules::Standard).next().unwrap()?;
//! assert!(entry.record.to_string().ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
//! # Ok::<(), arcade_pgn::PgnError>(())
//! ```

mod chunks;
mod decoded_text;
mod error;
mod main_line;
mod movetext;
mod outcome;
mod reader;
mod record;
mod source;
mod tag;
mod tags;
mod tokens;
mod words;

pub use error::PgnError;
pub use movetext::Annotation;
pub use outcome::Outcome;
pub use reader::{Entry, Reader};
pub use record::Record;
pub use tags::Tags;
