//! The first step of reading a move: from text to what it says, without looking at a position.

use crate::bitboard::Bitboard;
use crate::piece::Role;
use crate::square::Square;

/// The signs with which players comment on a move or a position: `+`, `!?`, `+/=`, `±`.
/// A full stop ends a sentence or `e.p.`.
const SIGNS: &str = ".+#!?=/-~†‡‼⁇⁈⁉±∓⩲⩱∞□–−";
const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];
const CAPTURE_MARKS: [char; 4] = ['x', 'X', '×', ':'];
const PROMOTION_MARKS: [char; 3] = ['=', '/', '('];
const EN_PASSANT_NOTES: [&str; 2] = ["e.p", "ep"];

/// A move as somebody wrote it. [`Position::find_move`](crate::Position::find_move) says which
/// move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove(pub(crate) Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Castle(Wing),
    Plain(Pattern),
    /// A `b` can be a file or a bishop. The reading that its letter case suggests comes first.
    Either(Pattern, Pattern),
    /// `B1d3` is two squares, unless it is just how SAN tells two bishops on one file apart.
    RankedBishop {
        bishop: Pattern,
        squares: Pattern,
    },
}

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wing {
    Kingside,
    Queenside,
}

/// What the text says about a move. `None` is what it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub role: Option<Role>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub is_capture: bool,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl WrittenMove {
    /// Reads a move in any usual spelling: `e2e4`, `E2-E4`, `Nf3`, `♘f3`, `12. exd8=Q+!`, `0-0`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = without_comment(without_number(text.trim()));
        let form = read_castle(text).or_else(|| read_piece_move(text))?;
        Some(Self(form))
    }

    /// Whether `word` only comments on a move, as `!?`, `+/=` and `e.p.` do.
    pub fn is_comment(word: &str) -> bool {
        without_comment(word).is_empty()
    }
}

impl Pattern {
    /// The square that the piece leaves, if the text gives all of it.
    pub fn from(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The squares that the piece may leave.
    pub fn origins(&self) -> Bitboard {
        let files = match self.file {
            Some(file) => Bitboard::file(file),
            None if self.role == Some(Role::Pawn) && !self.is_capture => {
                Bitboard::file(self.to.file())
            }
            None => Bitboard::ALL,
        };
        files & self.rank.map_or(Bitboard::ALL, Bitboard::rank)
    }

    /// This pattern for a `role` whose file, rank or square is the `origin`.
    fn with_piece(self, role: Option<Role>, origin: &str) -> Option<Self> {
        let (file, rank) = match *origin.as_bytes() {
            [] => (None, None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            [file] => (Some(read_file(file)?), None),
            [file, rank @ b'1'..=b'8'] => (Some(read_file(file)?), Some(rank - b'1')),
            _ => return None,
        };
        Some(Self {
            role,
            file,
            rank,
            ..self
        })
    }

    /// This pattern where no piece is named: two squares, or a pawn's move.
    fn without_piece(self, origin: &str) -> Option<Self> {
        let pattern = self.with_piece(None, origin)?;
        match (pattern.file, pattern.rank) {
            (Some(_), Some(_)) => Some(pattern),
            (file, None) if file != Some(self.to.file()) => Some(Self {
                role: Some(Role::Pawn),
                ..pattern
            }),
            _ => None,
        }
    }
}

/// Drops a move number: `12.`, `12...` or `12 `.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let is_gap = |character: char| matches!(character, '.' | '…') || character.is_whitespace();
    if rest.starts_with(is_gap) && !text.starts_with('0') {
        rest.trim_start_matches(is_gap)
    } else {
        text
    }
}

/// Drops the signs, and a note of en passant, that follow a move.
fn without_comment(text: &str) -> &str {
    let is_sign = |character: char| {
        !character.is_ascii_alphanumeric()
            && (character.is_whitespace() || SIGNS.contains(character))
    };
    let text = text.trim_end_matches(is_sign);
    let mut bare = EN_PASSANT_NOTES.iter().map(|note| text.strip_suffix(note));
    bare.find_map(|bare| bare)
        .map_or(text, |bare| bare.trim_end_matches(is_sign))
}

fn read_castle(text: &str) -> Option<Form> {
    let mut rings = 0;
    for character in text.chars().filter(|&character| !is_separator(character)) {
        match character {
            'O' | 'o' | '0' => rings += 1,
            _ => return None,
        }
    }
    match rings {
        2 => Some(Form::Castle(Wing::Kingside)),
        3 => Some(Form::Castle(Wing::Queenside)),
        _ => None,
    }
}

/// Reads from the end, where the square is that every spelling has.
fn read_piece_move(text: &str) -> Option<Form> {
    let (text, promotion) = split_promotion(text);
    let (head, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let pattern = Pattern {
        role: None,
        file: None,
        rank: None,
        is_capture: head.contains(CAPTURE_MARKS),
        to: Square::from_name(target)?,
        promotion,
    };
    let head = head.trim_end_matches(|mark| is_separator(mark) || CAPTURE_MARKS.contains(&mark));
    let unnamed = pattern.without_piece(head);
    let named = split_piece(head).and_then(|(role, origin)| pattern.with_piece(Some(role), origin));
    let (Some(unnamed), Some(bishop)) = (unnamed, named) else {
        return unnamed.or(named).map(Form::Plain);
    };
    let has_capital = head.starts_with('B');
    Some(match unnamed.from() {
        None if has_capital => Form::Either(bishop, unnamed),
        None => Form::Either(unnamed, bishop),
        Some(_) if has_capital && target.starts_with(char::is_lowercase) => Form::RankedBishop {
            bishop,
            squares: unnamed,
        },
        Some(_) => Form::Plain(unnamed),
    })
}

fn split_promotion(text: &str) -> (&str, Option<Role>) {
    let mut characters = text.strip_suffix(')').unwrap_or(text).chars();
    let Some(role) = characters.next_back().and_then(read_role) else {
        return (text, None);
    };
    let is_mark = |mark: char| mark.is_whitespace() || PROMOTION_MARKS.contains(&mark);
    (characters.as_str().trim_end_matches(is_mark), Some(role))
}

fn split_piece(head: &str) -> Option<(Role, &str)> {
    let mut characters = head.chars();
    let role = read_role(characters.next()?)?;
    // A figurine may be followed by a Unicode variation selector, which says how to draw it.
    let origin = characters
        .as_str()
        .trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    Some((role, origin.trim_start()))
}

/// Reads a piece's letter or its figurine, of either colour.
fn read_role(character: char) -> Option<Role> {
    let mut figurines = ('♔'..='♟').zip("KQRBNPKQRBNP".chars());
    let figurine = figurines.find(|&(figurine, _)| figurine == character);
    Role::from_letter(figurine.map_or(character, |(_, letter)| letter))
}

fn read_file(letter: u8) -> Option<u8> {
    let file = letter.to_ascii_lowercase().checked_sub(b'a')?;
    (file < 8).then_some(file)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || DASHES.contains(&character)
}
