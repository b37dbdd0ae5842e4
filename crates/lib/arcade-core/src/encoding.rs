//! Text as people save it: UTF-8, UTF-16 with a byte-order mark, or Latin-1.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes with which a byte-order mark can begin.
const MARK_STARTS: [u8; 3] = [0xEF, 0xFE, 0xFF];

/// A reader that drops a byte-order mark and turns UTF-16 into UTF-8.
///
/// All other bytes pass unchanged; [`decode`] makes text of them.
pub struct Decoded<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    looked_for_mark: bool,
}

impl<'a> Decoded<'a> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: Box::new(BufReader::new(source)),
            looked_for_mark: false,
        }
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.looked_for_mark {
            // The decoder waits for three bytes, and an answer such as "3\n" has only two.
            let Some(&first_byte) = self.source.fill_buf()?.first() else {
                return Ok(0);
            };
            self.looked_for_mark = true;
            if MARK_STARTS.contains(&first_byte) {
                let raw = std::mem::replace(&mut self.source, Box::new(io::empty()));
                let decoder = DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(raw);
                self.source = Box::new(BufReader::new(decoder));
            }
        }
        self.source.read(buffer)
    }
}

/// Reads `bytes` as UTF-8 if they are valid, and otherwise as Windows' Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
