//! Simplified Chess and standard chess (CMU 15-112, Homework 6).

use std::process::ExitCode;

fn main() -> ExitCode {
    arcade_core::run(chess_cli::run)
}
