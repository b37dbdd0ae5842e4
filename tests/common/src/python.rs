//! Running a lab's model answer in Python, with draws that the test chooses.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::LazyLock;

use assert_cmd::Command;

use crate::program::{Program, TIMEOUT};
use crate::{python_answer, workspace};

/// More draws than a test's run needs, and few enough for a command line on Windows.
const MAX_DRAWS: usize = 4000;

/// The interpreter itself, since the command may be a wrapper that is slow to start.
pub static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    python.args(["-c", "import sys; print(sys.executable)"]);
    let output = python.output().expect("these tests need python3");
    String::from_utf8(output.stdout).unwrap().trim().into()
});

impl Program {
    /// The stdout of this lab's Python answer on `input`, when `draw` makes each of its draws.
    ///
    /// The run must succeed and leave stderr empty. Python does not echo a piped answer, so the
    /// Rust program prints the same only with `--no-echo`.
    pub fn python_stdout<T: Display>(self, mut draw: impl FnMut() -> T, input: &str) -> String {
        let draws: Vec<String> = (0..MAX_DRAWS).map(|_| draw().to_string()).collect();
        let run = Command::new(&*PYTHON)
            // The answers need no installed package, and looking for any slows each start.
            .arg("-S")
            .arg(workspace().join("tests/common/force_draws.py"))
            .arg(python_answer(self.name()))
            .arg(draws.join(","))
            .write_stdin(input)
            .timeout(TIMEOUT)
            .assert()
            .success()
            .stderr("");
        let stdout = String::from_utf8(run.get_output().stdout.clone()).unwrap();
        if cfg!(windows) {
            stdout.replace("\r\n", "\n")
        } else {
            stdout
        }
    }
}
