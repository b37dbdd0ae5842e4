//! The layout of a recording: its header, and the lines that frame its moves.
//!
//! ```text
//! tetris-cli recording 1
//! seed 42
//! rows 15
//! cols 10
//! tick 400
//! mode classic
//! level 1
//! moves
//! tick 2 left 3 drop
//! end 5d1c2f0a
//! ```
//!
//! Before `moves` there may also be `draws`, `board` and `piece` lines.

use std::ops::RangeInclusive;
use std::str::FromStr;

use arcade_core::quote;

use super::board::{parse_board, write_board};
use super::piece_set::{known_pieces, parse_piece_set, write_piece_set};
use super::source::{Fault, Format, Line};
use arcade_tetris::bonus::{LEVELS, Mode, Setup};
use arcade_tetris::classic::{Piece, Size};

pub const FORMAT: Format = Format {
    name: "recording",
    version: 1,
};

/// The milliseconds between ticks that may be asked for.
pub const TICKS: RangeInclusive<u64> = 1..=3_600_000;

/// The line between the header and the moves.
pub const MOVES: &str = "moves";
/// The first word of the last line.
pub const END: &str = "end";

const KEYS: [&str; 9] = [
    "seed", "rows", "cols", "tick", "mode", "level", "draws", "board", "piece",
];
const DRAWS_PER_LINE: usize = 35;

/// What a recording says before its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// The milliseconds between ticks at level 1.
    pub tick: u64,
}

impl Header {
    /// The lines between the first and [`MOVES`].
    pub(super) fn lines(&self) -> Vec<String> {
        let setup = &self.setup;
        let size = setup.board.size();
        let mut lines = vec![
            format!("seed {}", setup.seed),
            format!("rows {}", size.rows),
            format!("cols {}", size.cols),
            format!("tick {}", self.tick),
            format!("mode {}", mode_name(setup.mode)),
            format!("level {}", setup.level),
        ];
        for draws in setup.draws.chunks(DRAWS_PER_LINE) {
            let letters: Vec<String> = draws
                .iter()
                .map(|piece| piece.block.letter.into())
                .collect();
            lines.push(format!("draws {}", letters.join(",")));
        }
        lines.extend(write_board(&setup.board).map(|row| format!("board {row}")));
        let pieces = write_piece_set(setup.piece_set.as_deref().unwrap_or_default());
        lines.extend(pieces.iter().map(|line| format!("piece {line}")));
        lines
    }

    /// Reads what [`lines`](Self::lines) writes. `moves` is the line that follows them.
    pub(super) fn parse(lines: &[Line], moves: &Line) -> Result<Self, Fault> {
        let fields = Fields::new(lines, moves)?;
        let size = Size {
            rows: fields.number("rows", Size::LIMITS)?,
            cols: fields.number("cols", Size::LIMITS)?,
        };
        let piece_set = match fields.values("piece").as_slice() {
            [] => None,
            lines => Some(parse_piece_set(lines, size)?),
        };
        let setup = Setup {
            seed: fields.number("seed", 0..=u64::MAX)?,
            board: parse_board(&fields.values("board"), size)?,
            mode: parse_mode(&fields.value("mode")?)?,
            level: fields.number("level", LEVELS)?,
            draws: parse_draws(&fields.values("draws"), &known_pieces(piece_set.as_deref()))?,
            piece_set,
        };
        let tick = fields.number("tick", TICKS)?;
        Ok(Self { setup, tick })
    }
}

/// The CRC-32 of a recording's lines. Spacing, line ends and encoding do not change it.
#[derive(Default)]
pub struct Checksum(crc32fast::Hasher);

impl Checksum {
    pub fn add(&mut self, line: &str) {
        self.0.update(line.as_bytes());
        self.0.update(b"\n");
    }

    /// The line that ends a recording with this sum.
    pub fn last_line(&self) -> String {
        format!("{END} {:08x}", self.0.clone().finalize())
    }
}

/// The lines of a header, each as a key and a value.
struct Fields<'a> {
    pairs: Vec<(&'a str, Line)>,
    moves: &'a Line,
}

impl<'a> Fields<'a> {
    fn new(lines: &'a [Line], moves: &'a Line) -> Result<Self, Fault> {
        let split = |line: &'a Line| match line.text.split_once(' ') {
            Some((key, value)) if KEYS.contains(&key) => {
                let (number, text) = (line.number, value.to_owned());
                Ok((
                    key,
                    Line {
                        number,
                        text,
                        indent: 0,
                    },
                ))
            }
            _ => Err(line.fault(format!("{} has no place in the header", quote(&line.text)))),
        };
        let pairs = lines.iter().map(split).collect::<Result<_, _>>()?;
        Ok(Self { pairs, moves })
    }

    fn values(&self, wanted: &str) -> Vec<Line> {
        let pairs = self.pairs.iter().filter(|(key, _)| *key == wanted);
        pairs.map(|(_, value)| value.clone()).collect()
    }

    fn value(&self, key: &str) -> Result<Line, Fault> {
        match self.values(key).as_slice() {
            [value] => Ok(value.clone()),
            [] => Err(self
                .moves
                .fault(format!("the header has no \"{key}\" line"))),
            [_, again, ..] => Err(again.fault(format!("\"{key}\" is given twice"))),
        }
    }

    fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let value = self.value(key)?;
        value.number_in(&value.text, range)
    }
}

fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Classic => "classic",
        Mode::Bonus => "bonus",
    }
}

fn parse_mode(value: &Line) -> Result<Mode, Fault> {
    let mut modes = [Mode::Classic, Mode::Bonus].into_iter();
    let mode = modes.find(|&mode| mode_name(mode) == value.text);
    mode.ok_or_else(|| value.fault(format!("{} is not classic or bonus", quote(&value.text))))
}

fn parse_draws(lines: &[Line], known: &[Piece]) -> Result<Vec<Piece>, Fault> {
    let mut draws = Vec::new();
    for line in lines {
        for name in line.text.split(',') {
            let piece = known
                .iter()
                .find(|piece| name.chars().eq([piece.block.letter]));
            draws.push(*piece.ok_or_else(|| line.fault(format!("{} is no piece", quote(name))))?);
        }
    }
    Ok(draws)
}
