//! What every Classroom Arcade program shares.
//!
//! A program's `main` calls [`run`], which parses the flags, builds a [`Console`] on the real
//! input and output, and turns the outcome into an exit code. The program asks and tells through
//! the console, and hands a [`Chance`] to the rules that need one.

mod chance;
mod console;
mod encoding;
mod error;
mod flags;
mod lines;
mod program;
mod quantity;
#[cfg(feature = "store")]
mod store;
mod text;

pub use chance::Chance;
pub use console::{Console, Terminals};
pub use encoding::{Decoded, decode};
pub use error::{Error, Result};
pub use flags::{ColorFlag, DelayFlag, DrawFlags, EchoFlag, SeedFlags};
pub use lines::Lines;
pub use program::{report, run};
pub use quantity::Quantity;
#[cfg(feature = "store")]
pub use store::{Draft, store};
pub use text::{list, quote, visible};
