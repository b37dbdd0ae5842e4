//! A window of text that slides over a file, however long its lines are.

use std::io::{self, Read};
use std::mem;
use std::ops::Range;

use crate::chunks::Chunks;
use crate::decoded_text::DecodedText;

/// How many bytes of a long line are always in view. Every token fits.
pub const WINDOW: usize = 16 * 1024;

/// The text of a file, with LF for every line end. A failure to read looks like the end.
pub struct Source<'a> {
    /// `None` once the file has ended.
    file: Option<Chunks<'a>>,
    window: DecodedText,
    /// How much of the window's text has been passed, and how many of the file's bytes that was.
    consumed: usize,
    consumed_bytes: usize,
    /// How much of the window's text comes after its last line end.
    open_line: usize,
    line: u64,
    starts_line: bool,
    failure: Option<io::Error>,
}

impl<'a> Source<'a> {
    pub fn new(file: impl Read + Send + 'a) -> Self {
        Self {
            file: Some(Chunks::new(file)),
            window: DecodedText::default(),
            consumed: 0,
            consumed_bytes: 0,
            open_line: 0,
            line: 1,
            starts_line: true,
            failure: None,
        }
    }

    /// The text that comes next, to the end of its line or of the window. It is empty only at the
    /// end.
    ///
    /// It waits for no more than that, so a game on an open pipe is read as soon as it has come.
    pub fn ahead(&mut self) -> &str {
        while self.in_view() <= self.open_line && self.has_room() {
            self.read_chunk();
        }
        &self.window.text[self.consumed..]
    }

    /// The text that comes next, to the end of the window.
    pub fn far_ahead(&mut self) -> &str {
        while self.has_room() {
            self.read_chunk();
        }
        &self.window.text[self.consumed..]
    }

    /// The bytes of the file from which this `part` of the text [`ahead`](Self::ahead) was decoded.
    pub fn bytes(&self, part: Range<usize>) -> &[u8] {
        &self.window.bytes[self.consumed_bytes..][self.width(part.start)..self.width(part.end)]
    }

    /// Moves past `length` bytes of the text [`ahead`](Self::ahead).
    pub fn advance(&mut self, length: usize) {
        for byte in self.window.text[self.consumed..][..length].bytes() {
            self.line += u64::from(byte == b'\n');
            self.starts_line = byte == b'\n' || (self.starts_line && byte.is_ascii_whitespace());
        }
        self.consumed_bytes += self.width(length);
        self.consumed += length;
    }

    /// Moves on to the first character that `is_stop`, and gives it. It holds no text meanwhile.
    pub fn skip_until(&mut self, is_stop: impl Fn(char) -> bool) -> Option<char> {
        loop {
            let ahead = self.ahead();
            let stop = ahead.char_indices().find(|&(_, next)| is_stop(next));
            let length = stop.map_or(ahead.len(), |(index, _)| index);
            self.advance(length);
            if stop.is_some() || length == 0 {
                return stop.map(|(_, character)| character);
            }
        }
    }

    /// The number of the line that comes next, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether only white space has been passed on this line.
    pub fn starts_line(&self) -> bool {
        self.starts_line
    }

    /// Why the text ended early, once all of it has been passed.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        let is_passed = self.in_view() == 0;
        self.failure.take_if(|_| is_passed)
    }

    /// How many of the file's bytes the next `length` bytes of text were decoded from.
    fn width(&self, length: usize) -> usize {
        self.window.width(self.consumed..self.consumed + length)
    }

    fn in_view(&self) -> usize {
        self.window.text.len() - self.consumed
    }

    fn has_room(&self) -> bool {
        self.in_view() < WINDOW && self.file.is_some()
    }

    fn read_chunk(&mut self) {
        let Some(file) = &mut self.file else { return };
        self.window.remove_start(mem::take(&mut self.consumed));
        self.consumed_bytes = 0;
        let old_length = self.window.text.len();
        match file.read_into(&mut self.window) {
            Ok(true) => {}
            Ok(false) => self.file = None,
            Err(cause) => (self.file, self.failure) = (None, Some(cause)),
        }
        let new = &self.window.text[old_length..];
        self.open_line = match new.rsplit_once('\n') {
            Some((_, open)) => open.len(),
            None => self.open_line.saturating_add(new.len()),
        };
    }
}
