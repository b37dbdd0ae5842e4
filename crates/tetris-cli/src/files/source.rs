//! What the readers of all the files share: numbered lines, versions, and faults.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use arcade_core::{Error, Lines, list, quote};

/// The most lines that are held in memory.
pub const MAX_LINES: usize = 100_000;
/// The most bytes in a line. The game itself writes no line over 300.
const MAX_LINE_BYTES: usize = 1000;

/// What is wrong with a file, and where.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("line {0}: {1}")]
    At(u64, String),
    #[error("{0}")]
    Whole(&'static str),
    #[error(transparent)]
    Unreadable(#[from] Error),
}

/// A line that is neither blank nor a comment, with one space between its words and none around
/// them.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
    /// How many blanks stood before the text.
    pub indent: usize,
}

impl Line {
    /// The line `raw`, which has this `number`, unless it is blank or a comment.
    pub fn parse(raw: &str, number: u64) -> Result<Option<Self>, Fault> {
        let text = raw.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() || is_comment(&text) {
            return Ok(None);
        }
        if text.len() > MAX_LINE_BYTES {
            return Err(Fault::At(number, "the line is too long".to_owned()));
        }
        let indent = raw.chars().take_while(|sign| sign.is_whitespace()).count();
        Ok(Some(Self {
            number,
            text,
            indent,
        }))
    }

    pub fn fault(&self, reason: impl Display) -> Fault {
        Fault::At(self.number, reason.to_string())
    }

    /// Reads `text`, a part of this line, as a number in `range`.
    pub fn number_in<T>(&self, text: &str, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (text, min, max) = (quote(text), range.start(), range.end());
            self.fault(format!("{text} is not a number from {min} to {max}"))
        })
    }

    /// Reads `text`, a part of this line, as the `name` of one of the `choices`.
    pub fn one_of<T: Copy>(
        &self,
        text: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Fault> {
        let mut choices = choices.iter().copied();
        let names = choices.clone().map(name);
        let choice = choices.find(|&choice| name(choice) == text);
        choice.ok_or_else(|| self.fault(format!("{} is not {}", quote(text), list(names, "or"))))
    }
}

/// One of the game's own formats. Its first line is `tetris-cli NAME VERSION`.
pub struct Format {
    pub name: &'static str,
    /// Every version from 1 up to this one is read.
    pub latest: u32,
}

impl Format {
    pub fn first_line(&self, version: u32) -> String {
        format!("tetris-cli {} {version}", self.name)
    }

    /// The version that a file's first `line` gives.
    pub fn version(&self, line: &Line) -> Result<u32, Fault> {
        let is_given = |&version: &u32| line.text.eq_ignore_ascii_case(&self.first_line(version));
        (1..=self.latest).find(is_given).ok_or_else(|| {
            let name = format!("tetris-cli {} ", self.name);
            line.fault(match line.text.strip_prefix(&name) {
                Some(version) => format!(
                    "the file has version {}, and this program reads version {}",
                    quote(version),
                    list(1..=self.latest, "or")
                ),
                None => format!(
                    "expected \"{}\", found {}",
                    self.first_line(self.latest),
                    quote(&line.text)
                ),
            })
        })
    }
}

/// Gives the next line that is neither blank nor a comment.
pub fn next_line(lines: &mut Lines) -> Result<Option<Line>, Fault> {
    while let Some(raw) = lines.next_line()? {
        if let Some(line) = Line::parse(&raw, lines.number())? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Reads a small file whole.
pub fn read_all(path: &Path) -> Result<Vec<Line>, Fault> {
    let mut lines = Lines::open(path)?;
    let mut all = Vec::new();
    while let Some(line) = next_line(&mut lines)? {
        if all.len() == MAX_LINES {
            return Err(line.fault("the file is too long"));
        }
        all.push(line);
    }
    Ok(all)
}

/// `#` also draws a cell, so a comment is `#`, a space, and some words.
fn is_comment(text: &str) -> bool {
    text.starts_with("# ") && text.contains(char::is_alphanumeric)
}
