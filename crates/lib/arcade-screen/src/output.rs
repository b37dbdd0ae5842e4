//! Sending frames to the terminal.

use std::io::{self, Write};

use crate::events::Waker;
use crate::modes;

/// Gathers a frame and writes it in one piece, so that it does not flicker.
///
/// It never fails: a terminal that cannot be written to has gone, and the program is told to quit.
pub(crate) struct Output {
    frame: Vec<u8>,
    waker: Waker,
}

impl Output {
    pub(crate) fn new(waker: Waker) -> Self {
        let frame = Vec::new();
        Self { frame, waker }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = with_plain_colors(&String::from_utf8_lossy(&self.frame));
        self.frame.clear();
        if modes::is_taken() {
            let mut stdout = io::stdout().lock();
            let sent = stdout.write_all(frame.as_bytes());
            if sent.and_then(|()| stdout.flush()).is_err() {
                self.waker.quit();
            }
        }
        Ok(())
    }
}

/// Spells the sixteen named colours as a sixteen-colour terminal knows them.
///
/// crossterm writes even those as indexes into the 256: `38;5;1` where `31` is meant.
fn with_plain_colors(frame: &str) -> String {
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    let mut parts = frame.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(is_parameter);
        let parameters = &part[..part.len() - rest.len()];
        plain += "\x1b[";
        if rest.starts_with('m') {
            plain += &plain_parameters(parameters);
        } else {
            plain += parameters;
        }
        plain += rest;
    }
    plain
}

fn plain_parameters(parameters: &str) -> String {
    let numbers = parameters.split(';').map(|text| text.parse().unwrap_or(0));
    let numbers: Vec<u8> = numbers.collect();
    let mut plain = Vec::new();
    let mut rest = numbers.as_slice();
    while !rest.is_empty() {
        let (length, named) = match *rest {
            [layer @ (38 | 48), 5, dark @ 0..8, ..] => (3, Some(layer - 8 + dark)),
            [layer @ (38 | 48), 5, bright @ 8..16, ..] => (3, Some(layer + 44 + bright)),
            [38 | 48, 5, _, ..] => (3, None),
            [38 | 48, 2, _, _, _, ..] => (5, None),
            _ => (1, None),
        };
        match named {
            Some(code) => plain.push(code.to_string()),
            None => plain.extend(rest[..length].iter().map(u8::to_string)),
        }
        rest = &rest[length..];
    }
    plain.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_colours_are_respelled() {
        let named = "a\x1b[38;5;1;48;5;12mb\x1b[38;5;15;48;5;0m";
        assert_eq!(with_plain_colors(named), "a\x1b[31;104mb\x1b[97;40m");
        let others = "\x1b[38;5H38;5;1m\x1b[38;5;48;48;2;38;5;1m\x1b[0m\x1b[?25l";
        assert_eq!(with_plain_colors(others), others);
    }
}
