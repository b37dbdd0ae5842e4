//! Grades a student's own `download`, `coinwar` or `slotmachine`.

use std::process::ExitCode;

fn main() -> ExitCode {
    arcade_core::run(labcheck::run)
}
