//! A piece set: for each piece, a line with its letter and colour, and then its drawing.
//!
//! ```text
//! tetris-cli pieces 1
//!
//! C orange
//! ##
//! #.
//! ```

use std::path::Path;

use arcade_core::{Error, Result, quote};

use super::source::{Fault, Format, Line, read_all};
use arcade_tetris::classic::{Color, PIECES, Piece, Shape, Size};

const FORMAT: Format = Format {
    name: "pieces",
    latest: 1,
};

/// A piece's "blue" is light, so that it shows against the board.
const COLORS: [(&str, Color); 15] = [
    ("red", Color::RED),
    ("yellow", Color::YELLOW),
    ("magenta", Color::MAGENTA),
    ("pink", Color::PINK),
    ("cyan", Color::CYAN),
    ("green", Color::GREEN),
    ("orange", Color::ORANGE),
    ("blue", Color::SKY),
    ("brown", Color::BROWN),
    ("gray", Color::GRAY),
    ("grey", Color::GRAY),
    ("lime", Color::LIME),
    ("purple", Color::PURPLE),
    ("teal", Color::TEAL),
    ("white", Color::WHITE),
];

pub fn load_piece_set(path: &Path, size: Size) -> Result<Vec<Piece>> {
    let pieces = read_all(path).and_then(|lines| parse_piece_set(&lines, size));
    pieces.map_err(|fault| Error::bad_file(path, fault))
}

/// The pieces that a forced draw may name: those of the set, and the seven whose letters are free.
pub fn known_pieces(piece_set: Option<&[Piece]>) -> Vec<Piece> {
    let own = piece_set.unwrap_or_default();
    let is_free = |piece: &&Piece| !has_letter(own, piece.block.letter);
    own.iter()
        .chain(PIECES.iter().filter(is_free))
        .copied()
        .collect()
}

/// Reads at least one piece, each of which can enter a board of `size`.
pub fn parse_piece_set(mut lines: &[Line], size: Size) -> Result<Vec<Piece>, Fault> {
    // People write these files, so the first line is optional. Without it the version is 1.
    if let Some(first) = lines.split_first().filter(|(line, _)| is_version(line)) {
        FORMAT.version(first.0)?;
        lines = first.1;
    }
    let mut pieces = Vec::new();
    for group in lines.chunk_by(|_, next| !next.text.starts_with(char::is_alphanumeric)) {
        let (heading, rows) = (&group[0], &group[1..]);
        let (letter, color) = parse_heading(heading)?;
        if has_letter(&pieces, letter) {
            return Err(heading.fault(format!("there is already a piece {letter}")));
        }
        let drawing = parse_drawing(rows)?;
        check_size(&drawing, size).map_err(|why| heading.fault(format!("piece {letter} {why}")))?;
        let drawing: Vec<&str> = drawing.iter().map(String::as_str).collect();
        pieces.push(Piece::new(letter, color, &drawing));
    }
    if pieces.is_empty() {
        return Err(Fault::Whole("there is no piece in the file"));
    }
    Ok(pieces)
}

/// The lines that [`parse_piece_set`] reads as `pieces`.
pub fn write_piece_set(pieces: &[Piece]) -> Vec<String> {
    let mut lines = Vec::new();
    for Piece { block, shape } in pieces {
        let Color(red, green, blue) = block.color;
        lines.push(format!("{} #{red:02x}{green:02x}{blue:02x}", block.letter));
        for row in 0..shape.height {
            let sign = |col| if shape.is_filled(row, col) { '#' } else { '.' };
            lines.push((0..shape.width).map(sign).collect());
        }
    }
    lines
}

fn is_version(line: &Line) -> bool {
    line.text.to_lowercase().starts_with("tetris-cli")
}

fn has_letter(pieces: &[Piece], letter: char) -> bool {
    pieces.iter().any(|piece| piece.block.letter == letter)
}

fn parse_heading(line: &Line) -> Result<(char, Color), Fault> {
    let words = line
        .text
        .split([' ', ':', ','])
        .filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>()[..] {
        [name, color] if name.len() == 1 && name.as_bytes()[0].is_ascii_alphabetic() => {
            let letter = char::from(name.as_bytes()[0].to_ascii_uppercase());
            Ok((letter, parse_color(color).map_err(|why| line.fault(why))?))
        }
        _ => Err(line.fault(format!(
            "a piece starts with one letter and a colour, as in \"A red\", not with {}",
            quote(&line.text)
        ))),
    }
}

fn parse_color(word: &str) -> Result<Color, String> {
    let named = COLORS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
    let hex = word.strip_prefix('#').filter(is_hex);
    match (
        named,
        hex.and_then(|digits| u32::from_str_radix(digits, 16).ok()),
    ) {
        (Some(&(_, color)), _) => Ok(color),
        (_, Some(number)) => {
            let [_, red, green, blue] = number.to_be_bytes();
            Ok(Color(red, green, blue))
        }
        _ => {
            let names = COLORS.map(|(name, _)| name).join(", ");
            Err(format!(
                "{} is not a colour: use #rrggbb, or one of {names}",
                quote(word)
            ))
        }
    }
}

/// Refuses rows that are not plainly one drawing.
fn check_rows(rows: &[Line]) -> Result<(), Fault> {
    if let Some(row) = rows
        .iter()
        .find(|row| row.text.contains(|sign| !matches!(sign, '#' | '.')))
    {
        return Err(row.fault(format!("{} is not a row of # and dots", quote(&row.text))));
    }
    if let Some(pair) = rows
        .windows(2)
        .find(|pair| pair[1].number > pair[0].number + 1)
    {
        return Err(pair[1].fault("after a gap, a new piece must start with its letter and colour"));
    }
    // Spaces could be empty cells or a typing mistake, and the two give different pieces.
    if let Some(row) = rows.iter().find(|row| row.indent != rows[0].indent) {
        return Err(row.fault("the rows of a piece must line up: write a dot for an empty cell"));
    }
    Ok(())
}

/// Gives the smallest rectangle that holds the filled cells. Short rows end in empty cells.
fn parse_drawing(rows: &[Line]) -> Result<Vec<String>, Fault> {
    check_rows(rows)?;
    let is_filled = |row: &Line| row.text.contains('#');
    let top = rows.iter().position(is_filled).unwrap_or(0);
    let bottom = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let left = rows
        .iter()
        .filter_map(|row| row.text.find('#'))
        .min()
        .unwrap_or(0);
    let right = rows
        .iter()
        .filter_map(|row| row.text.rfind('#'))
        .max()
        .unwrap_or(0);
    let cut = |row: &Line| {
        let padded = row.text.chars().chain(std::iter::repeat('.'));
        // One column too many is enough to have the piece refused.
        padded
            .take(right + 1)
            .skip(left)
            .take(Shape::MAX_CELLS_ACROSS + 1)
            .collect()
    };
    Ok(rows[top..bottom].iter().map(cut).collect())
}

fn check_size(drawing: &[String], board: Size) -> Result<(), String> {
    let max = Shape::MAX_CELLS_ACROSS;
    let (height, width) = (drawing.len(), drawing.first().map_or(0, String::len));
    if height == 0 {
        Err("has no cell: draw it with # on the lines below".to_owned())
    } else if height.max(width) > max {
        Err(format!("is more than {max} cells across"))
    } else if height > board.rows || width > board.cols {
        Err(format!(
            "does not fit a board of {} rows and {} columns",
            board.rows, board.cols
        ))
    } else {
        Ok(())
    }
}
