//! Items of version 1.0 that have been replaced. They stay so that its users' programs still build.

#![allow(deprecated, reason = "these are the deprecated items themselves")]

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::encoding::TextReader;

/// A reader that gives the text of its source as UTF-8.
#[deprecated(note = "use `TextReader`, which gives text and not bytes")]
pub struct Decoded<'a> {
    reader: TextReader<'a>,
    unread: VecDeque<u8>,
}

impl<'a> Decoded<'a> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            reader: TextReader::new(source),
            unread: VecDeque::new(),
        }
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.reader.next_text()?.into_bytes().into();
        }
        self.unread.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoded_still_gives_utf_8() {
        let text = io::read_to_string(Decoded::new(&b"\xff\xfe\xe9\0\n\0a\0"[..]));
        assert_eq!(text.unwrap(), "é\na");
    }
}
