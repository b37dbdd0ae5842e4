//! Text that remembers the bytes from which it was decoded.
//!
//! Encoding the text again would not do: some encodings have two spellings for one character, and
//! some have characters that can be read but not written.

use std::ops::Range;

use encoding_rs::Encoding;

/// Room for all that a decoder can give for one more byte.
const MAX_STEP_BYTES: usize = 16;

#[derive(Default)]
pub struct DecodedText {
    pub text: String,
    pub bytes: Vec<u8>,
    /// For each byte of the text, how many of the `bytes` it stands for. In UTF-8 that is always 1.
    /// In an older encoding, the first byte of a character stands for them all.
    widths: Vec<u8>,
}

impl DecodedText {
    pub fn push_utf8(&mut self, text: &str) {
        self.text += text;
        self.bytes.extend(text.as_bytes());
        self.widths.resize(self.text.len(), 1);
    }

    /// Decodes `bytes` one at a time, to see where each character ends.
    pub fn push_encoded(&mut self, bytes: &[u8], encoding: &'static Encoding) {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut width = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            self.text.reserve(MAX_STEP_BYTES);
            let is_last = index + 1 == bytes.len();
            // With that much room the byte is always taken, so the result says nothing new.
            let _ = decoder.decode_to_string(&[byte], &mut self.text, is_last);
            width += 1;
            if self.text.len() > self.widths.len() {
                self.widths.push(std::mem::take(&mut width));
                self.widths.resize(self.text.len(), 0);
            }
        }
        self.bytes.extend(bytes);
    }

    /// How many bytes this `part` of the text was decoded from.
    pub fn width(&self, part: Range<usize>) -> usize {
        self.widths[part].iter().copied().map(usize::from).sum()
    }

    /// Drops the first `length` bytes of the text, and what they were decoded from.
    pub fn remove_start(&mut self, length: usize) {
        self.bytes.drain(..self.width(0..length));
        self.text.drain(..length);
        self.widths.drain(..length);
    }
}
