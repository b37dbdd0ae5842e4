//! The handout's rules for code. Python's own parser reads the file, in `survey.py`.

use std::io;
use std::time::Duration;

use arcade_core::{Error, Interruption, Result, list};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::report::{Evidence, Verdict, listing};
use crate::rubric::{Requirement, Row};
use crate::sandbox::Program;
use crate::sandbox::process::run_once;

const TOP_COMMENT: Requirement = Requirement("top_comment");
const MAIN: Requirement = Requirement("main");
const WHILE_LOOP: Requirement = Requirement("while_loop");
const LINE_LENGTH: Requirement = Requirement("line_length");
const FUNCTION_COMMENTS: Requirement = Requirement("function_comments");

const MAX_COLUMNS: usize = 80;
/// How many lines at fault a verdict shows.
const SHOWN_LINES: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// From this Python on, an f-string may hold any expression, even one with its own quotes.
const FREE_F_STRINGS: (u32, u32) = (3, 12);

/// The requirements, in the order of [`Code::verdicts`].
pub fn rows() -> Vec<Row> {
    vec![
        TOP_COMMENT.row("The file starts with a comment", &[]),
        MAIN.row("Has a main function", &[]),
        WHILE_LOOP.row("Uses a while loop", &[]),
        LINE_LENGTH.row(format!("No line is over {MAX_COLUMNS} characters"), &[]),
        FUNCTION_COMMENTS.row("Every function other than main has a comment", &[]),
    ]
}

/// A student's Python file, as Python reads it.
pub struct Code<'a> {
    program: &'a Program,
    interruption: &'a Interruption,
    survey: Survey,
}

/// What `survey.py` prints. Line numbers count from 1.
#[derive(Deserialize)]
struct Survey {
    python: (u32, u32),
    /// There are none if Python cannot decode the file.
    #[serde(default)]
    lines: Vec<String>,
    top_comment: Option<usize>,
    error: Option<SyntaxError>,
    structure: Option<Structure>,
}

#[derive(Deserialize)]
struct SyntaxError {
    line: usize,
    message: String,
}

#[derive(Deserialize)]
struct Structure {
    first_statement: Option<usize>,
    comment_after_imports: Option<usize>,
    first_while: Option<usize>,
    functions: Vec<Function>,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    line: usize,
    is_commented: bool,
}

impl<'a> Code<'a> {
    /// Parses the main file of `program`. This must come before any run, which could change it.
    pub fn read(program: &'a Program, interruption: &'a Interruption) -> Result<Self> {
        let flags = ["-I", "-S", "-c", include_str!("survey.py")];
        let survey = ask_python(program, &flags, &[], interruption);
        let survey =
            survey.map_err(|cause| Error::Usage(format!("cannot parse the code: {cause}")))?;
        Ok(Self {
            program,
            interruption,
            survey,
        })
    }

    /// Runs `script` with the student's file and `arguments`, and reads the JSON that it prints.
    pub fn ask<Answer: DeserializeOwned>(
        &self,
        script: &str,
        arguments: &[String],
    ) -> io::Result<Answer> {
        ask_python(self.program, &["-c", script], arguments, self.interruption)
    }

    /// Why the file cannot be run, if it cannot.
    pub fn obstacle(&self) -> Option<Evidence> {
        let message = match (&self.survey.error, &self.survey.structure) {
            (Some(SyntaxError { line, message }), _) => {
                let (major, minor) = self.survey.python;
                let message = format!("Python {major}.{minor} cannot read this. {message}");
                return Some(self.evidence(&[*line], &message));
            }
            (None, None) => "Python cannot read the file, because it is not saved as UTF-8 text.",
            (None, Some(_)) if self.structure().is_none() => "The file has no code in it.",
            (None, Some(_)) => return None,
        };
        Some(Evidence::plain(message.to_owned()))
    }

    /// Whether the student's own Python may well read what this machine's cannot.
    pub fn may_need_newer_python(&self) -> bool {
        let is_in_f_string = |error: &SyntaxError| {
            let line = self.survey.lines.get(error.line.saturating_sub(1));
            let has_f_string = line.is_some_and(|line| line.contains("f\"") || line.contains("f'"));
            error.message.contains("f-string")
                || has_f_string && error.message.contains("invalid syntax")
        };
        self.survey.python < FREE_F_STRINGS
            && self.survey.error.as_ref().is_some_and(is_in_f_string)
    }

    /// The line on which the function with this `name` is defined for the last time.
    pub fn line_of(&self, name: &str) -> Option<usize> {
        let mut functions = self.structure()?.functions.iter();
        Some(functions.rfind(|function| function.name == name)?.line)
    }

    /// The first line that has `word` in it, or else the first of all.
    pub fn first_mention(&self, word: &str) -> usize {
        let mut lines = self.survey.lines.iter();
        lines.position(|line| line.contains(word)).unwrap_or(0) + 1
    }

    /// A problem on the `lines` with these numbers.
    pub fn evidence(&self, lines: &[usize], message: &str) -> Evidence {
        let listing = listing(&self.survey.lines);
        let shown = &lines[..lines.len().min(SHOWN_LINES)];
        let exhibit = shown
            .iter()
            .filter_map(|line| listing.get(line.checked_sub(1)?));
        let place = match lines.len() - shown.len() {
            _ if lines.len() == 1 => format!("Line {}", lines[0]),
            0 => format!("Lines {}", list(shown, "and")),
            more => format!(
                "Lines {} and {more} more",
                list(shown, "and").replace(" and", ",")
            ),
        };
        Evidence::showing(
            format!("{place} of the code: {message}"),
            exhibit.cloned().collect(),
        )
    }

    /// The verdicts on [`rows`]. Two of them need no parser, and so a syntax error leaves them.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let has_text = self.structure().is_some() || self.survey.error.is_some();
        let of_text = |judge: fn(&Self) -> Verdict| {
            if has_text {
                judge(self)
            } else {
                Verdict::NotRun
            }
        };
        let of_structure = |judge: fn(&Self, &Structure) -> Verdict| {
            self.structure()
                .map_or(Verdict::NotRun, |structure| judge(self, structure))
        };
        vec![
            of_text(Self::judge_top_comment),
            of_structure(|code, _| {
                found(
                    code.line_of("main"),
                    "There is no \"def main():\" in the file.",
                )
            }),
            of_structure(|_, structure| {
                found(structure.first_while, "There is no while loop in the file.")
            }),
            of_text(Self::judge_line_length),
            of_structure(Self::judge_function_comments),
        ]
    }

    /// The structure of a file that can be run, and that has more than comments.
    fn structure(&self) -> Option<&Structure> {
        let structure = self.survey.structure.as_ref();
        structure.filter(|structure| structure.first_statement.is_some())
    }

    fn judge_top_comment(&self) -> Verdict {
        let structure = self.structure();
        let late_comment = structure.and_then(|structure| structure.comment_after_imports);
        match (self.survey.top_comment, late_comment) {
            (Some(line), _) => Verdict::PassAt(line),
            (None, Some(line)) => {
                let message = "The first comment comes after the imports. It may be meant for the whole file.";
                Verdict::Human(self.evidence(&[line], message))
            }
            (None, None) => {
                let line = structure.and_then(|structure| structure.first_statement);
                let message =
                    "The code starts with no comment above it that says what the program does.";
                Verdict::Fail(self.evidence(&[line.unwrap_or(1)], message))
            }
        }
    }

    /// A tab counts as one character, and spaces at the end of a line as none.
    fn judge_line_length(&self) -> Verdict {
        let lengths = self
            .survey
            .lines
            .iter()
            .map(|line| line.trim_end().chars().count());
        let long = (1..)
            .zip(lengths)
            .filter(|&(_, length)| length > MAX_COLUMNS);
        let (lines, lengths): (Vec<usize>, Vec<usize>) = long.unzip();
        let Some(longest) = lengths.iter().max() else {
            return Verdict::Pass;
        };
        let which = if lines.len() == 1 {
            "This line"
        } else {
            "The longest"
        };
        Verdict::Fail(self.evidence(&lines, &format!("{which} has {longest} characters.")))
    }

    fn judge_function_comments(&self, structure: &Structure) -> Verdict {
        let functions = structure.functions.iter();
        let bare = functions.filter(|function| !function.is_commented && function.name != "main");
        let lines: Vec<usize> = bare.map(|function| function.line).collect();
        if lines.is_empty() {
            return Verdict::Pass;
        }
        let message = "A function needs a docstring, or a comment above it or first in it.";
        Verdict::Fail(self.evidence(&lines, message))
    }
}

fn found(line: Option<usize>, otherwise: &str) -> Verdict {
    let missing = || Verdict::Fail(Evidence::plain(otherwise.to_owned()));
    line.map_or_else(missing, Verdict::PassAt)
}

fn ask_python<Answer: DeserializeOwned>(
    program: &Program,
    flags: &[&str],
    arguments: &[String],
    interruption: &Interruption,
) -> io::Result<Answer> {
    let mut python = program.interpreter();
    // The order of a set must not decide a mark by luck.
    python.env("PYTHONHASHSEED", "0");
    python.args(flags).arg(program.script()).args(arguments);
    let output = run_once(python, TIME_LIMIT, interruption)?;
    let complaint = output
        .stderr
        .lines()
        .last()
        .unwrap_or("Python gave no answer");
    serde_json::from_str(&output.stdout).map_err(|_| io::Error::other(complaint))
}
