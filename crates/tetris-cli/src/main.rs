//! Tetris (CMU 15-112, Homework 6). The library holds the game: start with its `classic` module.

use std::process::ExitCode;

fn main() -> ExitCode {
    arcade_core::run(tetris_cli::run)
}
