//! How the bytes of a file become text.
//!
//! An encoding that is not Unicode can only be guessed. The guess is for reading and showing the
//! text: a program that writes the file again must write the bytes that it read.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Tells `chardetng` to choose Latin-1 when it is in doubt, as it would for a French web site.
///
/// Without this hint it reads `Loïc` as `Loīc`, and the chess sign `±` as `ą`.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// The text of a whole file. A byte-order mark overrules [`encoding_of`], and is left out.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// The encoding of a whole file that has no byte-order mark. Any other than UTF-8 is a guess.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny)
}

/// The bytes of a `file` that is too long to hold, in a form that can be cut into lines.
///
/// A byte-order mark is left out, and UTF-16 becomes UTF-8. Any other bytes stay as they are.
pub fn without_byte_order_mark(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, KOI8_U, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1255};

    use super::*;

    #[test]
    fn names_and_signs_in_latin_1_read_as_they_were_written() {
        let lines = "é|Loïc|Forlì|Hübner|Friðrik Ólafsson|\u{a0}400\u{a0}|1\u{a0}000|£10|\
                     1.\u{a0}e4 1…e5|Nf3±|e4×d5|0–0|½-½|[White “Tal”]";
        for line in lines.split('|') {
            assert_eq!(decode(&WINDOWS_1252.encode(line).0), line);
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
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let files: [&[u8]; 3] = [
            b"\xef\xbb\xbf\xc3\xa9",
            b"\xff\xfe\xe9\0",
            b"\xfe\xff\0\xe9",
        ];
        for file in files {
            assert_eq!(decode(file), "é");
        }
    }
}
