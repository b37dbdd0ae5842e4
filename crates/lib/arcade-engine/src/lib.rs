//! The computer player. One search serves both games, with an evaluation fitted to each.
//!
//! There is no I/O, clock or entropy here. A [`Level`] plays as a person of some skill would. It
//! counts nodes, and so repeats on every machine. An [`Engine`] plays at full strength, remembers
//! what it learns, and leaves the clock to its [`Observer`].

mod corrections;
mod engine;
mod eval;
mod exchange;
mod history;
mod level;
mod picker;
mod running_score;
mod score;
mod search;
mod table;

pub use engine::Engine;
pub use level::Level;
pub use score::Verdict;
pub use search::{Limits, Observer, Report};

/// The parts of the evaluation that the tuner needs. The number and the order of its weights may
/// change.
pub mod tuning {
    pub use crate::eval::{Features, Weights};
}
