//! A window of text that slides over a file, however long its lines are.

use std::io::{self, Read};

use arcade_core::TextReader;

/// How many bytes of a long line are always in view. Every token fits.
pub const WINDOW: usize = 16 * 1024;

/// The text of a file, with LF for every line end. A failure to read looks like the end.
pub struct Source<'a> {
    /// `None` once the file has ended.
    file: Option<TextReader<'a>>,
    /// The last chunk ended in a CR, so an LF at the start of the next one ends no line.
    after_cr: bool,
    text: String,
    consumed: usize,
    /// How many bytes of `text` come after its last line end.
    open_line: usize,
    line: u64,
    starts_line: bool,
    failure: Option<io::Error>,
}

impl<'a> Source<'a> {
    pub fn new(file: impl Read + Send + 'a) -> Self {
        Self {
            file: Some(TextReader::new(file)),
            after_cr: false,
            text: String::new(),
            consumed: 0,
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
        &self.text[self.consumed..]
    }

    /// The text that comes next, to the end of the window.
    pub fn far_ahead(&mut self) -> &str {
        while self.has_room() {
            self.read_chunk();
        }
        &self.text[self.consumed..]
    }

    /// Moves past `length` bytes of the text [`ahead`](Self::ahead).
    pub fn advance(&mut self, length: usize) {
        for byte in self.text[self.consumed..][..length].bytes() {
            self.line += u64::from(byte == b'\n');
            self.starts_line = byte == b'\n' || (self.starts_line && byte.is_ascii_whitespace());
        }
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

    fn in_view(&self) -> usize {
        self.text.len() - self.consumed
    }

    fn has_room(&self) -> bool {
        self.in_view() < WINDOW && self.file.is_some()
    }

    fn read_chunk(&mut self) {
        let Some(file) = &mut self.file else { return };
        let mut chunk = file.next_text().unwrap_or_else(|cause| {
            self.failure = Some(cause);
            String::new()
        });
        if let Some(nul) = chunk.find('\0') {
            chunk.truncate(nul);
            let problem = "not a text file, or UTF-16 without its mark";
            self.failure = Some(io::Error::other(problem));
        }
        if chunk.is_empty() || self.failure.is_some() {
            self.file = None;
        }
        let completes_crlf = self.after_cr && chunk.starts_with('\n');
        self.after_cr = chunk.ends_with('\r');
        let new = &chunk[usize::from(completes_crlf)..];
        let new = new.replace("\r\n", "\n").replace('\r', "\n");
        self.text.drain(..std::mem::take(&mut self.consumed));
        self.open_line = match new.rsplit_once('\n') {
            Some((_, open)) => open.len(),
            None => self.open_line.saturating_add(new.len()),
        };
        self.text += &new;
    }
}
