//! Tests of `chess-cli`.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod line_mode;
mod uci;

use arcade_testkit::Program;

const CHESS: Program = Program(env!("CARGO_BIN_EXE_chess-cli"));
