//! Lines of text from a pipe, a terminal or a file, in bounded memory.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{Error, Result};
use crate::encoding::TextReader;

/// The most bytes that a line may hold, without its line end.
const MAX_LINE_BYTES: usize = 64 * 1024;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Reads lines that end in LF, CRLF or CR, in any encoding that [`TextReader`] knows.
pub struct Lines<'a> {
    source: TextReader<'a>,
    /// The last piece of text from the source. Its first `consumed` bytes have been given out.
    text: String,
    consumed: usize,
    number: u64,
    /// A CR ends a line at once, since waiting for an LF could block. One that follows is skipped.
    after_cr: bool,
}

impl<'a> Lines<'a> {
    /// Reads the lines of `source`.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: TextReader::new(source),
            text: String::new(),
            consumed: 0,
            number: 0,
            after_cr: false,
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
        let mut line = String::new();
        loop {
            let unread = self.unread();
            let line_end = unread.find(LINE_ENDS);
            let length = line_end.unwrap_or(unread.len());
            if line.len() + length > MAX_LINE_BYTES {
                return Err(Error::LineTooLong(self.number + 1));
            }
            line += &unread[..length];
            if line_end.is_some() {
                let rest = &unread[length..];
                let consumed = self.text.len() - rest.len() + 1;
                (self.after_cr, self.consumed) = (rest.starts_with('\r'), consumed);
                break;
            }
            // The LF can still come only if the CR was the last character of this piece.
            self.after_cr &= self.consumed == self.text.len();
            self.consumed = self.text.len();
            (self.text, self.consumed) = (self.source.next_text().map_err(Error::Read)?, 0);
            match (self.text.is_empty(), line.is_empty()) {
                (true, true) => return Ok(None),
                (true, false) => break,
                (false, _) => {}
            }
        }
        self.number += 1;
        Ok(Some(line))
    }

    /// Whether a whole line has arrived, so that [`next_line`](Self::next_line) cannot block.
    pub(crate) fn has_line_ready(&self) -> bool {
        self.unread().contains(LINE_ENDS)
    }

    /// The text that has arrived and is not given out, without the LF that completes a CRLF.
    fn unread(&self) -> &str {
        let unread = &self.text[self.consumed..];
        match unread.strip_prefix('\n') {
            Some(rest) if self.after_cr => rest,
            _ => unread,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io;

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
