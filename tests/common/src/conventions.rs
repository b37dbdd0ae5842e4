//! The conventions of input and of ending, checked on a real binary.

use std::io::{Seek, Write};
use std::process::Stdio;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::program::Program;

/// What a program does when its input ends at a prompt.
#[derive(Clone, Copy)]
pub enum AtEndOfInput {
    /// It needs the answer, as the coin programs do.
    Fails,
    /// It takes that for `quit`, as Tetris and chess do.
    Quits,
}

impl Program {
    /// Checks how a program reads. With `flags`, the lines of `input` must make a repeatable run.
    pub fn check_input_conventions(self, flags: &str, input: &str, at_end: AtEndOfInput) {
        let clean = self.stdout(flags, input);
        for (name, variant) in variants(input) {
            assert_eq!(self.stdout(flags, variant), clean, "{name}");
        }
        self.check_wrong_answer(flags, input, &clean);
        self.check_latin_1_answer(flags, input, &clean);
        self.check_dialogue(flags, input, &clean);

        let long_line = self.run(flags, "9".repeat(64 * 1024 + 1));
        long_line.code(1).stderr(one_line_with("64 KiB"));

        let ended = self.run(flags, "").stdout(predicate::str::ends_with(" \n"));
        match at_end {
            AtEndOfInput::Fails => ended.code(1).stderr(one_line_with("input ended")),
            AtEndOfInput::Quits => ended.success().stderr(""),
        };

        if cfg!(unix) {
            let folder = std::fs::File::open(crate::workspace()).unwrap();
            let run = self.process(flags).stdin(folder).output().unwrap();
            run.assert().code(1).stderr(one_line_with("directory"));
        }
    }

    /// Checks the shared flags, and how a program ends when it runs with `flags` and `input`.
    pub fn check_ending_conventions(self, flags: &str, input: &str) {
        self.run("--help", "").success().stdout(contains("Example"));
        let version = format!("{} {}\n", self.name(), env!("CARGO_PKG_VERSION"));
        assert_eq!(self.stdout("--version", ""), version);
        let bad_flag = self.run("--no-such-flag", "").code(2).stdout("");
        bad_flag.stderr(contains("--no-such-flag"));

        let (reader, closed_pipe) = std::io::pipe().unwrap();
        drop(reader);
        self.run_into(closed_pipe, flags, input)
            .success()
            .stderr("");

        if cfg!(target_os = "linux") {
            let full_disk = std::fs::File::create("/dev/full").unwrap();
            let run = self.run_into(full_disk, flags, input);
            run.code(1).stderr(one_line_with("No space left"));
        }
    }

    /// Checks that the seed which `--show-seed` prints repeats a run on `input`.
    pub fn check_shown_seed(self, input: &str) {
        let first = self.run("--show-seed", input).stderr(starts_with("seed: "));
        let first = first.get_output();
        let stderr = String::from_utf8_lossy(&first.stderr);
        let seed = stderr.split_whitespace().nth(1).unwrap();
        let again = self.run(&format!("--show-seed --seed {seed}"), input);
        assert_eq!(again.get_output(), first);
    }

    /// A wrong answer adds its echo and one reply, sends no escape code on, and changes nothing.
    fn check_wrong_answer(self, flags: &str, input: &str, clean: &str) {
        let output = self.stdout(flags, format!("\x1b[2Jzz\n{input}"));
        let (wrong, rest): (Vec<&str>, Vec<&str>) = output
            .split_inclusive('\n')
            .partition(|line| line.contains(r"\u{1b}[2Jzz"));
        assert_eq!(wrong.len(), 2, "{output}");
        assert_eq!(rest.concat(), clean);
    }

    /// An answer that is not UTF-8 adds its echo and a reply that says so. Later answers count.
    fn check_latin_1_answer(self, flags: &str, input: &str, clean: &str) {
        let output = self.stdout(flags, [b"caf\xe9\n", input.as_bytes()].concat());
        let mut lines: Vec<&str> = output.split_inclusive('\n').collect();
        let is_echo = |line: &&str| line.ends_with(" caf\u{fffd}\n");
        let echo = lines.iter().position(is_echo).unwrap();
        assert!(lines[echo + 1].contains("not in UTF-8"), "{output}");
        lines.drain(echo..=echo + 1);
        assert_eq!(lines.concat(), clean);
    }

    /// Each prompt arrives before its answer is sent, on pipes that stay open.
    fn check_dialogue(self, flags: &str, input: &str, clean: &str) {
        let mut dialogue = self.start(flags);
        let mut rest = clean;
        for answer in input.lines() {
            let prompt_end = rest.find(&format!(" {answer}\n")).unwrap() + 1;
            let asked;
            (asked, rest) = rest.split_at(prompt_end);
            assert_eq!(dialogue.expect(asked), asked);
            dialogue.send(format!("{answer}\n"));
        }
        // All but the newline that closes a last prompt comes while the input is still open.
        dialogue.expect(rest.trim_end_matches('\n'));
        assert_eq!(dialogue.finish().trim(), "");
    }

    fn run_into(self, stdout: impl Into<Stdio>, flags: &str, input: &str) -> Assert {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        stdin.rewind().unwrap();
        let mut process = self.process(flags);
        process.stdin(stdin).stdout(stdout).assert()
    }
}

/// `input` as people and their editors save it.
fn variants(input: &str) -> [(&'static str, Vec<u8>); 8] {
    let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let padded = |line: &str| format!(" \t\u{a0}{line}\u{a0}\t \n");
    [
        ("CRLF", input.replace('\n', "\r\n").into()),
        ("CR", input.replace('\n', "\r").into()),
        ("no final newline", input.trim_end().into()),
        ("UTF-8 mark", format!("\u{feff}{input}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        (
            "padding",
            input.lines().map(padded).collect::<String>().into(),
        ),
        (
            "blank lines",
            format!("\n{}", input.replace('\n', "\n \n\n")).into(),
        ),
    ]
}

fn one_line_with(text: &'static str) -> impl Predicate<str> {
    contains(text).and(predicate::function(|all: &str| all.lines().count() == 1))
}
