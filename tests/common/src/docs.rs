//! Running the transcripts that the docs show, so that they cannot go stale.
//!
//! A transcript is a `console` code block. A line that starts with `$ ` is a shell command, and the
//! lines after it are its stdout and stderr. There a line `...` stands for any lines, `[..]` for
//! any text in a line, and spaces at the end of a line are not compared.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;

use crate::program::{Program, TIMEOUT};
use crate::workspace;

/// A block belongs to the first of these that its commands name.
const PROGRAMS: [&str; 7] = [
    "labcheck",
    "chess-cli",
    "tetris-cli",
    "coingame",
    "slotmachine",
    "coinwar",
    "download",
];

/// A command of a transcript, and what it prints.
struct Step {
    command: String,
    output: String,
}

impl Program {
    /// Runs this program's transcripts in the README and in `docs/`. There must be at least one.
    ///
    /// Each block runs in a new folder that holds only links to `crates`, `fixtures` and `tests`.
    /// Without a Unix shell, none runs.
    pub fn check_docs(self) {
        let blocks: Vec<Vec<Step>> = pages()
            .flat_map(|page| transcripts(&fs::read_to_string(page).unwrap()))
            .filter(|steps| owner(steps) == self.name())
            .collect();
        assert!(!blocks.is_empty(), "the docs never show {}", self.name());
        for steps in blocks.into_iter().filter(|_| cfg!(unix)) {
            let folder = tempfile::tempdir().unwrap();
            #[cfg(unix)]
            for name in ["crates", "fixtures", "tests"] {
                std::os::unix::fs::symlink(workspace().join(name), folder.path().join(name))
                    .unwrap();
            }
            for step in steps {
                self.check_step(&step, folder.path());
            }
        }
    }

    fn check_step(self, step: &Step, folder: &Path) {
        let name = self.name();
        let command = step
            .command
            .replace(&format!("cargo run -q -p {name} --"), name)
            // A test must not start the browser.
            .replace(" --open", "");
        let binaries = Path::new(self.0).parent().unwrap().display();
        let run = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", format!("{binaries}:{}", env::var("PATH").unwrap()))
            .env("HOME", folder)
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME")
            .current_dir(folder)
            .timeout(TIMEOUT)
            .output();
        let printed = String::from_utf8(run.unwrap().stdout).unwrap();
        let shown = |output: &str| {
            let lines = output.lines().map(|line| format!("{}\n", line.trim_end()));
            format!("$ {command}\n{}", lines.collect::<String>())
        };
        let comparison = snapbox::Assert::new().normalize_paths(false);
        comparison.eq(shown(&printed), shown(&step.output));
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    ["", "docs", "docs/labcheck"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(workspace().join(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

fn transcripts(page: &str) -> Vec<Vec<Step>> {
    let steps = |block: &str| {
        let mut steps = Vec::new();
        for line in block.lines().skip(1).take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => steps.push(Step {
                    command: command.to_owned(),
                    output: String::new(),
                }),
                None => steps.last_mut().unwrap().output += &format!("{line}\n"),
            }
        }
        steps
    };
    page.split("```console").skip(1).map(steps).collect()
}

fn owner(steps: &[Step]) -> &'static str {
    let is_named = |name: &&str| steps.iter().any(|step| step.command.contains(name));
    let owner = PROGRAMS.into_iter().find(is_named);
    owner.expect("a console block must run one of the programs")
}
