//! The computer player. One search serves both games, with an evaluation fitted to each.
//!
//! There is no I/O, clock or entropy here. [`Engine::choose`] plays at a [`Level`], which counts
//! nodes and so repeats on every machine. [`Engine::search`] plays at full strength, and leaves the
//! clock to its [`Observer`].

mod engine;
mod eval;
mod exchange;
mod history;
mod level;
mod picker;
mod score;
mod search;
mod table;

pub use engine::Engine;
pub use eval::{Features, Weights};
pub use level::Level;
pub use score::Verdict;
pub use search::{Limits, Observer, Report};
