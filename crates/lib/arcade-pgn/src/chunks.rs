//! Decoding a file a few lines at a time, since it may be huge, or a pipe that stays open.
//!
//! Files that were joined often differ in encoding. So each line that is valid UTF-8 is read as
//! that, and only the other lines have their encoding guessed.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use arcade_core::{encoding_of, without_byte_order_mark};

use crate::decoded_text::DecodedText;

/// A line longer than this many bytes is decoded in parts, so that memory stays bounded.
const MAX_PART_BYTES: usize = 64 * 1024;
/// One name is little to guess from, so this many bytes of earlier lines are kept to help.
const MAX_SAMPLE_BYTES: usize = 4 * 1024;

pub struct Chunks<'a> {
    file: BufReader<Box<dyn Read + Send + 'a>>,
    /// The bytes that have been read and are not yet decoded, with LF for every line end.
    unread: Vec<u8>,
    /// The last byte was a CR, so an LF that comes next ends no line.
    after_cr: bool,
    /// The first lines that were not UTF-8.
    sample: Vec<u8>,
}

impl<'a> Chunks<'a> {
    pub fn new(file: impl Read + Send + 'a) -> Self {
        Self {
            file: BufReader::new(Box::new(without_byte_order_mark(file))),
            unread: Vec::new(),
            after_cr: false,
            sample: Vec::new(),
        }
    }

    /// Reads once, and adds the lines that this completes to `text`. Says whether more may come.
    pub fn read_into(&mut self, text: &mut DecodedText) -> io::Result<bool> {
        let old_length = self.unread.len();
        let has_more = self.read_some();
        let length = match has_more {
            Ok(true) => self.decodable_length(old_length),
            _ => self.unread.len(),
        };
        let chunk: Vec<u8> = self.unread.drain(..length).collect();
        self.decode(&chunk, text);
        has_more
    }

    fn read_some(&mut self) -> io::Result<bool> {
        let arrived = match self.file.fill_buf() {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => return Ok(true),
            arrived => arrived?,
        };
        for &byte in arrived {
            let after_cr = mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                0 => {
                    return Err(io::Error::other(
                        "not a text file, or UTF-16 without its mark",
                    ));
                }
                b'\n' if after_cr => {}
                b'\r' => self.unread.push(b'\n'),
                _ => self.unread.push(byte),
            }
        }
        let length = arrived.len();
        self.file.consume(length);
        Ok(length > 0)
    }

    /// The length of the whole lines that are unread, or of one part of a very long line.
    ///
    /// The first `searched` bytes are known to hold no line end.
    fn decodable_length(&self, searched: usize) -> usize {
        match self.unread[searched..].iter().rposition(is_line_end) {
            Some(place) => searched + place + 1,
            None if self.unread.len() <= MAX_PART_BYTES => 0,
            None => match str::from_utf8(&self.unread) {
                // A character that is cut in two belongs to the next part.
                Err(cut) if cut.error_len().is_none() => cut.valid_up_to(),
                _ => self.unread.len(),
            },
        }
    }

    fn decode(&mut self, chunk: &[u8], text: &mut DecodedText) {
        if let Ok(utf8) = str::from_utf8(chunk) {
            return text.push_utf8(utf8);
        }
        let lines = || chunk.split_inclusive(is_line_end);
        let mut sample = self.sample.clone();
        sample.extend(
            lines()
                .filter(|line| str::from_utf8(line).is_err())
                .flatten(),
        );
        let guess = encoding_of(&sample);
        if sample.len() <= MAX_SAMPLE_BYTES {
            self.sample = sample;
        }
        for line in lines() {
            match str::from_utf8(line) {
                Ok(utf8) => text.push_utf8(utf8),
                Err(_) => text.push_encoded(line, guess),
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    *byte == b'\n'
}
