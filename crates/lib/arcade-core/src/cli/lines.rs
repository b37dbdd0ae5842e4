//! Lines of text from a pipe, a terminal or a file, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::path::Path;

use super::answers::Answers;
use super::error::{Error, Result};
use crate::encoding::{decode, without_byte_order_mark};

/// The most bytes that a line may hold, without its line end.
const MAX_LINE_BYTES: usize = 64 * 1024;

/// Reads lines that end in LF, CRLF or CR.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    number: u64,
    /// A CR ends a line at once, since waiting for an LF could block. One that follows is skipped.
    after_cr: bool,
}

impl<'a> Lines<'a> {
    /// Reads `answers` as they arrive, in UTF-8 or in whatever a byte-order mark names.
    ///
    /// Bytes that do not fit become U+FFFD, which [`NotUtf8`](crate::NotUtf8) looks for.
    pub fn new(answers: impl Read + Send + 'a) -> Self {
        Self::of_bytes(Answers::new(answers))
    }

    /// Reads the file at `path`, which may also be in an older encoding.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::Read)?;
        Ok(Self::of_bytes(without_byte_order_mark(file)))
    }

    fn of_bytes(source: impl Read + Send + 'a) -> Self {
        Self {
            source: BufReader::new(Box::new(source)),
            number: 0,
            after_cr: false,
        }
    }

    /// The number of the line that was read last, counting from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Gives the next line without its line end, or `None` when the input has ended.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        Ok(self.next_bytes()?.map(|line| decode(&line).into_owned()))
    }

    /// Like [`next_line`](Self::next_line), but with no guess at the line's encoding.
    pub fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let arrived = match self.source.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                arrived => arrived.map_err(Error::Read)?,
            };
            if arrived.is_empty() {
                if line.is_empty() {
                    return Ok(None);
                }
                break;
            }
            if mem::take(&mut self.after_cr) && arrived[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let line_end = arrived.iter().position(is_line_end);
            let length = line_end.unwrap_or(arrived.len());
            if line.len() + length > MAX_LINE_BYTES {
                return Err(Error::LineTooLong(self.number + 1));
            }
            line.extend(&arrived[..length]);
            if line_end.is_some() {
                self.after_cr = arrived[length] == b'\r';
                self.source.consume(length + 1);
                break;
            }
            self.source.consume(length);
        }
        self.number += 1;
        Ok(Some(line))
    }

    /// Whether a whole line has arrived, so that [`next_line`](Self::next_line) cannot block.
    pub(crate) fn has_line_ready(&self) -> bool {
        match self.source.buffer() {
            [b'\n', rest @ ..] if self.after_cr => rest.iter().any(is_line_end),
            arrived => arrived.iter().any(is_line_end),
        }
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
        let inputs: [&[u8]; 6] = [
            b"a\n\n\xc3\xa9\n",
            b"a\r\n\r\n\xc3\xa9\r\n",
            b"a\r\r\xc3\xa9",
            b"\xef\xbb\xbfa\n\n\xc3\xa9",
            b"\xff\xfea\0\r\0\n\0\r\0\n\0\xe9\0",
            b"\xfe\xff\0a\0\n\0\n\0\xe9\0\n",
        ];
        for input in inputs {
            assert_eq!(all_lines(Lines::new(input)), ["a", "", "é"]);
            assert_eq!(all_lines(Lines::new(Trickle(input))), ["a", "", "é"]);
        }
    }

    #[test]
    fn an_answer_is_given_without_waiting_for_more() {
        struct Blocks;
        impl Read for Blocks {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
        let answers: [(&[u8], &str); 5] = [
            (b"3\n", "3"),
            (b"\xef\xbb\xbf3\n", "3"),
            (b"\xff\xfe3\0\n\0", "3"),
            (b"\xfe\xff\x003\0\n", "3"),
            (b"\xef\n", "\u{fffd}"),
        ];
        for (bytes, answer) in answers {
            let mut lines = Lines::new(bytes.chain(Blocks));
            assert_eq!(lines.next_line().unwrap().unwrap(), answer);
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
