//! The text files that the game reads and writes.

mod board;
mod header;
mod keys;
mod piece_set;
mod playback;
mod recorder;
mod scores;
mod source;

pub use board::load_board;
pub use header::{Header, TICKS};
pub use keys::{keys_file_text, load_keys};
pub use piece_set::{known_pieces, load_piece_set};
pub use playback::Playback;
pub use recorder::Recorder;
pub use scores::{Entry, HighScores, List, Progress};
