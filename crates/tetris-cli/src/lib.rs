//! Tetris (CMU 15-112, Homework 6), in real time or a line at a time.
//!
//! The modules, from the inside out:
//!
//! | Module | Job |
//! |---|---|
//! | `classic` | The tutorial's game. Read this first |
//! | `bonus` | The rules that `b` adds, around the classic ones |
//! | `computer` | Chooses a place for the falling piece, and the moves that lead there |
//! | `command`, `session` | The words of the game, and the one path that every command takes |
//! | `line_mode`, `screen`, `autoplay` | The front ends |
//! | `files` | Starting boards, piece sets, recordings and high scores |
//!
//! The first three know no clock, no keyboard and no file.

mod autoplay;
mod bonus;
mod classic;
mod command;
mod computer;
mod files;
mod flags;
mod help;
mod line_mode;
mod palette;
mod scene;
mod screen;
mod session;
mod start;

pub use flags::Flags;
pub use start::run;
