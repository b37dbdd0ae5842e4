//! Tetris (CMU 15-112, Homework 6). The rules are in the `classic` module of `arcade-tetris`.

use std::process::ExitCode;

fn main() -> ExitCode {
    arcade_core::run(tetris_cli::run)
}
