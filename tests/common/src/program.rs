//! Running a real binary to its end.

use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

/// How long a test waits before it calls a program hung.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

/// A built binary: `Program(env!("CARGO_BIN_EXE_download"))`.
#[derive(Clone, Copy)]
pub struct Program(pub &'static str);

impl Program {
    /// The command that runs the program with `flags`, which are split at spaces.
    pub fn command(self, flags: &str) -> Command {
        let mut command = Command::from_std(self.process(flags));
        command.timeout(TIMEOUT);
        command
    }

    /// Runs the program with `flags`, and pipes `input` into it.
    pub fn run(self, flags: &str, input: impl AsRef<[u8]>) -> Assert {
        self.command(flags).write_stdin(input.as_ref()).assert()
    }

    /// The stdout of a run, which must succeed and leave stderr empty.
    pub fn stdout(self, flags: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.run(flags, input).success().stderr("");
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    /// All of a run, for a snapshot.
    ///
    /// insta trims a snapshot and changes its line ends, so the ends are marked and CR is shown.
    pub fn transcript(self, flags: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.run(flags, input);
        let output = run.get_output();
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        let code = output.status.code().unwrap();
        format!("[stdout]\n{stdout}[stderr]\n{stderr}[exit {code}]").replace('\r', "\\r")
    }

    /// Like [`command`](Self::command), for a test that starts the process and signals it.
    ///
    /// The program does not inherit the signals that the tests were told to ignore.
    pub fn process(self, flags: &str) -> std::process::Command {
        #[cfg(unix)]
        crate::signals::pass_on_default_signals();
        let mut process = std::process::Command::new(self.0);
        process.args(flags.split_whitespace());
        process
    }

    pub(crate) fn name(self) -> &'static str {
        let stem = std::path::Path::new(self.0).file_stem();
        stem.unwrap().to_str().unwrap()
    }
}
