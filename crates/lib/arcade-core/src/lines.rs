//! Lines of text from a pipe, a terminal or a file, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::encoding::{Decoded, decode};
use crate::error::{Error, Result};

/// The most bytes that a line may hold, without its line end.
const LINE_LIMIT: usize = 64 * 1024;

/// Reads lines that end in LF, CRLF or CR, in any encoding that [`Decoded`] knows.
pub struct Lines<'a> {
    source: BufReader<Decoded<'a>>,
    number: u64,
    /// A CR ends a line at once, since waiting for an LF could block. One that follows is skipped.
    after_cr: bool,
    /// A terminal can be read again after Ctrl-D, but for a program the input has then ended.
    ended: bool,
}

impl<'a> Lines<'a> {
    /// Reads the lines of `source`.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: BufReader::new(Decoded::new(source)),
            number: 0,
            after_cr: false,
            ended: false,
        }
    }

    /// Reads the lines of the file at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        File::open(path).map(Self::new).map_err(Error::Read)
    }

    /// The number of the line that was read last, counting from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Gives the next line without its line end, or `None` when the input has ended.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        while !self.ended {
            let buffer = match self.source.fill_buf() {
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(Error::Read(cause)),
            };
            self.ended = buffer.is_empty();
            if std::mem::take(&mut self.after_cr) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let line_end = buffer.iter().position(is_line_end);
            let length = line_end.unwrap_or(buffer.len());
            if line.len() + length > LINE_LIMIT {
                return Err(Error::LineTooLong(self.number + 1));
            }
            line.extend_from_slice(&buffer[..length]);
            if line_end.is_some() {
                self.after_cr = buffer[length] == b'\r';
                self.source.consume(length + 1);
                break;
            }
            self.source.consume(length);
        }
        if self.ended && line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        Ok(Some(decode(&line).into_owned()))
    }

    /// Whether a whole line has arrived, so that [`next_line`](Self::next_line) cannot block.
    pub(crate) fn has_line_ready(&self) -> bool {
        let waiting = match self.source.buffer() {
            [b'\n', rest @ ..] if self.after_cr => rest,
            all => all,
        };
        waiting.iter().any(is_line_end)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    fn all_lines(mut lines: Lines) -> Vec<String> {
        std::iter::from_fn(|| lines.next_line().unwrap()).collect()
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        let inputs: [&[u8]; 7] = [
            b"a\n\n\xc3\xa9\n",
            b"a\r\n\r\n\xc3\xa9\r\n",
            b"a\r\r\xc3\xa9",
            b"\xef\xbb\xbfa\n\n\xc3\xa9",
            b"a\n\n\xe9\n",
            b"\xff\xfea\0\r\0\n\0\r\0\n\0\xe9\0",
            b"\xfe\xff\0a\0\n\0\n\0\xe9\0\n",
        ];
        for input in inputs {
            assert_eq!(all_lines(Lines::new(input)), ["a", "", "é"]);
            assert_eq!(all_lines(Lines::new(Trickle(input))), ["a", "", "é"]);
        }
    }

    #[test]
    fn the_limit_is_exactly_64_kib() {
        let input = format!("{0}\r\n{0}x\n", "x".repeat(65_536));
        let mut lines = Lines::new(input.as_bytes());
        assert_eq!(lines.next_line().unwrap().unwrap().len(), 65_536);
        assert!(matches!(lines.next_line(), Err(Error::LineTooLong(2))));
    }

    #[test]
    fn the_lf_of_a_crlf_is_not_a_line_that_is_ready() {
        let mut lines = Lines::new(&b"a\r\nb\r\nc"[..]);
        lines.next_line().unwrap();
        assert!(lines.has_line_ready());
        lines.next_line().unwrap();
        assert!(!lines.has_line_ready());
    }
}
