//! Reading a recording. All of it is checked before any is played.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use arcade_core::{Error, Lines, Result};

use super::header::{Checksum, END, FORMAT, Header, MOVES};
use super::source::{Fault, Line, MAX_LINES, next_line};
use crate::command::{Command, Repeat, Vocabulary, parse_line};

/// Checked moves wait in memory up to this many bytes, and past that in a temporary file.
const SPOOL_BYTES: usize = 64 * 1024;

/// The moves of a recording that are still to be played.
pub struct Playback {
    lines: Lines<'static>,
    pub vocabulary: Vocabulary,
    /// What is left of the line that [`next_word`](Self::next_word) is in.
    repeats: VecDeque<Repeat>,
}

impl Playback {
    pub fn open(path: &Path) -> Result<(Header, Self)> {
        let bad_file = |fault: Fault| Error::bad_file(path, fault);
        let no_spool = |cause| Error::Failed(format!("cannot write a temporary file: {cause}"));
        let mut reader = Reader::open(path).map_err(bad_file)?;
        let header = reader.header().map_err(bad_file)?;
        let vocabulary = header.vocabulary();
        let mut spool = BufWriter::new(tempfile::spooled_tempfile(SPOOL_BYTES));
        while let Some(line) = reader.line_of_moves(vocabulary).map_err(bad_file)? {
            writeln!(spool, "{}", line.text).map_err(no_spool)?;
        }
        let spool = spool.into_inner().map_err(io::Error::from);
        let mut spool = spool.map_err(no_spool)?;
        spool.rewind().map_err(no_spool)?;
        let (lines, repeats) = (Lines::new(spool), VecDeque::new());
        Ok((
            header,
            Self {
                lines,
                vocabulary,
                repeats,
            },
        ))
    }

    /// The next line of words, for line mode.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        Ok(self
            .lines
            .next_line()?
            .map(|line| arcade_core::visible(&line)))
    }

    /// The next word, with its count, for the screen.
    pub fn next_word(&mut self) -> Result<Option<Repeat>> {
        while self.repeats.is_empty()
            && let Some(line) = self.lines.next_line()?
        {
            let words = parse_line(&line, self.vocabulary);
            self.repeats.extend(words.into_iter().flatten());
        }
        Ok(self.repeats.pop_front())
    }
}

/// Goes through a recording once, and computes its checksum on the way.
struct Reader {
    lines: Lines<'static>,
    checksum: Checksum,
}

impl Reader {
    fn open(path: &Path) -> Result<Self, Fault> {
        let (lines, checksum) = (Lines::open(path)?, Checksum::default());
        Ok(Self { lines, checksum })
    }

    fn header(&mut self) -> Result<Header, Fault> {
        let first = self.expect_line()?;
        let version = FORMAT.version(&first)?;
        self.checksum.add(&first.text);
        let mut lines = Vec::new();
        loop {
            let line = self.expect_line()?;
            self.checksum.add(&line.text);
            if line.text == MOVES || is_end(&line) || lines.len() == MAX_LINES {
                let header = Header::parse(version, &lines, &line)?;
                let no_moves = || line.fault(format!("expected \"{MOVES}\""));
                return (line.text == MOVES).then_some(header).ok_or_else(no_moves);
            }
            lines.push(line);
        }
    }

    /// Gives the next line of moves, or `None` at a correct `end` line.
    fn line_of_moves(&mut self, vocabulary: Vocabulary) -> Result<Option<Line>, Fault> {
        let line = self.expect_line()?;
        if is_end(&line) {
            return self.check_end(&line).map(|()| None);
        }
        self.checksum.add(&line.text);
        let repeats = parse_line(&line.text, vocabulary)
            .map_err(|refusal| line.fault(format!("the recording was cut or edited: {refusal}")))?;
        match repeats
            .iter()
            .find(|word| !matches!(word.command, Command::Act(_)))
        {
            Some(word) => Err(line.fault(format!("\"{}\" is not a move", word.command))),
            None => Ok(Some(line)),
        }
    }

    fn check_end(&mut self, end: &Line) -> Result<(), Fault> {
        if end.text != self.checksum.last_line() {
            return Err(end.fault("the checksum is wrong: the recording was cut or edited"));
        }
        match next_line(&mut self.lines)? {
            Some(extra) => Err(extra.fault("there is more after the end of the recording")),
            None => Ok(()),
        }
    }

    fn expect_line(&mut self) -> Result<Line, Fault> {
        next_line(&mut self.lines)?.ok_or_else(|| match self.lines.number() {
            0 => Fault::Whole("the file is empty"),
            last => Fault::At(
                last,
                format!("the recording is cut short: it has no \"{END}\" line"),
            ),
        })
    }
}

fn is_end(line: &Line) -> bool {
    line.text.split(' ').next() == Some(END)
}
