//! The Carnival Coin Game. Start reading at `lib.rs`.

use std::process::ExitCode;

fn main() -> ExitCode {
    arcade_core::run(coingame::run)
}
