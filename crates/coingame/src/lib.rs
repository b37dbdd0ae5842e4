//! All of `coingame` but its loop, which is in `main.rs`. Start reading there.

mod dialogue;
mod flags;
mod proof;
mod rules;
mod user_as_booth;

pub use dialogue::Dialogue;
pub use flags::{Flags, Role, Subcommand};
pub use proof::prove;
pub use rules::{Booth, Strategy};
pub use user_as_booth::play_as_booth;
