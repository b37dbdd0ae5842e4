//! Reading a recording. All of it is checked before any is played.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use arcade_core::{Error, Lines, Result};

use super::header::{Checksum, END, FORMAT, Header, MOVES};
use super::source::{Fault, Line, MAX_LINES, next_line};
use crate::command::{Command, Repeat, parse_line};

/// Checked moves wait in memory up to this many bytes, and past that in a temporary file.
const SPOOL_BYTES: usize = 64 * 1024;

/// The moves of a recording that are still to be played.
pub struct Playback {
    lines: Lines<'static>,
    /// What is left of the line that [`next_command`](Self::next_command) is in.
    repeats: VecDeque<Repeat>,
}

impl Playback {
    pub fn open(path: &Path) -> Result<(Header, Self)> {
        let bad_file = |fault: Fault| Error::bad_file(path, fault);
        let no_spool = |cause| Error::Failed(format!("cannot write a temporary file: {cause}"));
        let mut reader = Reader::open(path).map_err(bad_file)?;
        let header = reader.header().map_err(bad_file)?;
        let mut spool = BufWriter::new(tempfile::spooled_tempfile(SPOOL_BYTES));
        while let Some(line) = reader.line_of_moves().map_err(bad_file)? {
            writeln!(spool, "{}", line.text).map_err(no_spool)?;
        }
        let spool = spool.into_inner().map_err(io::Error::from);
        let mut spool = spool.map_err(no_spool)?;
        spool.rewind().map_err(no_spool)?;
        let (lines, repeats) = (Lines::new(spool), VecDeque::new());
        Ok((header, Self { lines, repeats }))
    }

    /// The next line of words, for line mode.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        Ok(self
            .lines
            .next_line()?
            .map(|line| arcade_core::visible(&line)))
    }

    /// The next single move, for the screen.
    pub fn next_command(&mut self) -> Result<Option<Command>> {
        loop {
            match self.repeats.front_mut() {
                Some(Repeat { count: 0, .. }) => _ = self.repeats.pop_front(),
                Some(Repeat { command, count }) => {
                    *count -= 1;
                    return Ok(Some(*command));
                }
                None => match self.lines.next_line()? {
                    Some(line) => self.repeats.extend(parse_line(&line).into_iter().flatten()),
                    None => return Ok(None),
                },
            }
        }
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
        FORMAT.check(&first)?;
        self.checksum.add(&first.text);
        let mut lines = Vec::new();
        loop {
            let line = self.expect_line()?;
            self.checksum.add(&line.text);
            if line.text == MOVES || is_end(&line) || lines.len() == MAX_LINES {
                let header = Header::parse(&lines, &line)?;
                let no_moves = || line.fault(format!("expected \"{MOVES}\""));
                return (line.text == MOVES).then_some(header).ok_or_else(no_moves);
            }
            lines.push(line);
        }
    }

    /// Gives the next line of moves, or `None` at a correct `end` line.
    fn line_of_moves(&mut self) -> Result<Option<Line>, Fault> {
        let line = self.expect_line()?;
        if is_end(&line) {
            return self.check_end(&line).map(|()| None);
        }
        self.checksum.add(&line.text);
        let repeats = parse_line(&line.text)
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
