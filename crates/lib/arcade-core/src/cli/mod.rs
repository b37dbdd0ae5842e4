//! What a command-line program needs: its flags, its dialogue and its exit code.

pub mod answers;
pub mod console;
pub mod echo;
pub mod error;
pub mod flags;
pub mod lines;
pub mod program;
pub mod quantity;
