//! The one place where bytes become text.
//!
//! `chardetng` names the encoding, and an `encoding_rs` decoder reads it. The decoder obeys a
//! byte-order mark, which is how UTF-16 is recognised. The encoding is named for each line, because
//! an answer cannot wait for the end of the input, and files that were joined often hold two.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Decoder, Encoding, UTF_8};

/// A line longer than this many bytes is decoded in parts, so that memory stays bounded.
const MAX_PART_BYTES: usize = 64 * 1024;

/// Tells `chardetng` to choose Latin-1 when it is in doubt, as it would for a French web site.
///
/// Without this hint it reads `Loïc` as `Loīc`, and the chess sign `±` as `ą`.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Reads text in UTF-8, in UTF-16 with a byte-order mark, or in an older encoding such as Latin-1.
pub struct TextReader<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// The bytes that have been taken from the source and are not yet decoded.
    bytes: Vec<u8>,
    /// It has seen every line so far that is not UTF-8, so its guess improves as the text goes on.
    detector: Box<EncodingDetector>,
    /// The decoder of the last line, or `None` before the first.
    decoder: Option<Decoder>,
    /// A terminal can be read again after Ctrl-D, but for a program the input has then ended.
    has_ended: bool,
}

impl<'a> TextReader<'a> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: BufReader::new(Box::new(source)),
            bytes: Vec::new(),
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            decoder: None,
            has_ended: false,
        }
    }

    /// Gives the next piece of the text, which is empty only when the source has ended.
    ///
    /// It never waits for more than the end of one line.
    pub fn next_text(&mut self) -> io::Result<String> {
        let mut text = String::new();
        while text.is_empty() && !self.has_ended {
            let bytes = self.next_bytes()?;
            self.decode_lines(&bytes, &mut text);
        }
        Ok(text)
    }

    /// Takes the whole lines that have arrived, or one part of a very long line.
    ///
    /// When the source ends, it gives only the unfinished last line.
    fn next_bytes(&mut self) -> io::Result<Vec<u8>> {
        // A line end in UTF-16 has two bytes, and its decoder can be given any number at a time.
        let is_utf16 = self.is_utf16();
        while self.bytes.len() <= MAX_PART_BYTES {
            let arrived = match self.source.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                arrived => arrived?,
            };
            self.has_ended = arrived.is_empty();
            let line_end = arrived.iter().rposition(|b| is_utf16 || is_line_end(b));
            let length = line_end.map_or(arrived.len(), |index| index + 1);
            self.bytes.extend(&arrived[..length]);
            self.source.consume(length);
            if self.has_ended || line_end.is_some() {
                return Ok(std::mem::take(&mut self.bytes));
            }
        }
        // A character that is cut in two belongs to the next part.
        let whole = match str::from_utf8(&self.bytes) {
            Err(cut) if cut.error_len().is_none() => cut.valid_up_to(),
            _ => self.bytes.len(),
        };
        Ok(self.bytes.drain(..whole).collect())
    }

    fn decode_lines(&mut self, bytes: &[u8], text: &mut String) {
        let is_utf8 = |line: &[u8]| str::from_utf8(line).is_ok();
        if self.is_utf16() || is_utf8(bytes) {
            return self.decode_as(UTF_8, bytes, text);
        }
        let lines = || bytes.split_inclusive(is_line_end);
        for line in lines().filter(|line| !is_utf8(line)) {
            self.detector.feed(line, self.has_ended);
        }
        let guessed = guess(&self.detector);
        for line in lines() {
            let encoding = if is_utf8(line) { UTF_8 } else { guessed };
            self.decode_as(encoding, line, text);
        }
    }

    /// Adds `bytes` to `text`. A byte-order mark at the start of the source overrules `encoding`.
    fn decode_as(&mut self, encoding: &'static Encoding, mut bytes: &[u8], text: &mut String) {
        let is_utf16 = self.is_utf16();
        let decoder = self.decoder.get_or_insert_with(|| encoding.new_decoder());
        if !is_utf16 && decoder.encoding() != encoding {
            *decoder = encoding.new_decoder_without_bom_handling();
        }
        loop {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(4));
            match decoder.decode_to_string(bytes, text, self.has_ended) {
                (CoderResult::InputEmpty, ..) => return,
                (CoderResult::OutputFull, read, _) => bytes = &bytes[read..],
            }
        }
    }

    fn is_utf16(&self) -> bool {
        let encoding = self.decoder.as_ref().map(Decoder::encoding);
        encoding.is_some_and(|encoding| !encoding.is_ascii_compatible())
    }
}

/// The text of a whole file, without its byte-order mark. See [`encoding_of`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// The encoding of a whole file that has no byte-order mark. Any other than UTF-8 is a guess.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    guess(&detector)
}

fn guess(detector: &EncodingDetector) -> &'static Encoding {
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, KOI8_U, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1255};

    use super::*;

    fn read(bytes: &[u8]) -> String {
        let mut reader = TextReader::new(bytes);
        let pieces = std::iter::repeat_with(|| reader.next_text().unwrap());
        pieces.take_while(|piece| !piece.is_empty()).collect()
    }

    #[test]
    fn names_and_signs_in_latin_1_read_as_they_were_written() {
        let lines = "é|Loïc|Forlì|Hübner|Friðrik Ólafsson|\u{a0}400\u{a0}|1\u{a0}000|£10|\
                     1.\u{a0}e4 1…e5|Nf3±|e4×d5|0–0|½-½|[White “Tal”]";
        for line in lines.split('|') {
            let bytes = WINDOWS_1252.encode(line).0;
            assert_eq!(read(&bytes), line);
            assert_eq!(decode(&bytes), line);
        }
    }

    #[test]
    fn other_scripts_are_recognised() {
        let texts = [
            (WINDOWS_1251, "Ли\nИванов\n"),
            (KOI8_U, "Каспаров\n"),
            (WINDOWS_1253, "Παπαδόπουλος\n"),
            (WINDOWS_1255, "גלפנד\n"),
            (GBK, "丁立人\n"),
        ];
        for (encoding, text) in texts {
            assert_eq!(read(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn joined_files_may_differ_in_encoding() {
        let joined = b"\xef\xbb\xbfR\xc3\xa9ti\nH\xfcbner\rGr\xc3\xbcnfeld\nSt\xe5hlberg";
        assert_eq!(read(joined), "Réti\nHübner\rGrünfeld\nStåhlberg");
    }

    #[test]
    fn a_very_long_line_is_never_cut_inside_a_character() {
        for start in ["", "x", "xx"] {
            let line = format!("{start}{}", "♘".repeat(MAX_PART_BYTES));
            assert!(read(line.as_bytes()) == line);
        }
    }

    #[test]
    fn a_line_is_given_without_waiting_for_more() {
        struct Blocks;
        impl Read for Blocks {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
        let answers: [&[u8]; 4] = [
            b"3\n",
            b"\xef\xbb\xbf3\n",
            b"\xff\xfe3\0\n\0",
            b"\xfe\xff\x003\0\n",
        ];
        for answer in answers {
            let mut reader = TextReader::new(answer.chain(Blocks));
            let mut text = String::new();
            while !text.ends_with('\n') {
                text += &reader.next_text().unwrap();
            }
            assert_eq!(text, "3\n");
        }
    }
}
