//! The squares that a piece attacks.
//!
//! Sliding pieces use "kindergarten" bitboards. Only the six inner squares of a line can block a
//! slider, and one multiplication gathers those into six adjacent bits. That number and the slider's
//! place on the line look the attacks up. The compiler builds the tables, so they cost no start-up.

use crate::bitboard::Bitboard;
use crate::piece::{Color, Role};
use crate::square::Square;

/// A step, in files and ranks.
type Step = (i8, i8);

const RANK_STEPS: [Step; 2] = [(1, 0), (-1, 0)];
const FILE_STEPS: [Step; 2] = [(0, 1), (0, -1)];
const RISING_STEPS: [Step; 2] = [(1, 1), (-1, -1)];
const FALLING_STEPS: [Step; 2] = [(1, -1), (-1, 1)];
const KING_STEPS: [Step; 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];
const KNIGHT_STEPS: [Step; 8] = [
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
    (-2, 1),
    (-1, 2),
];

const A_FILE: u64 = Bitboard::file(0).0;
/// Multiplying by this moves files b to g of a rank or a diagonal into the top six bits.
const GATHER_FILES: u64 = Bitboard::file(1).0;
/// Multiplying by this moves a2 to a7 into the top six bits, a2 lowest.
const GATHER_RANKS: u64 = 0x0004_0810_2040_8000;

/// Builds an array at compile time, where `std::array::from_fn` cannot be used.
macro_rules! table {
    ($length:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

// On a full board a walk ends after one step, and on an empty one at the edge.
static KING: [u64; 64] = table!(64, 0, |from| walk(from, &KING_STEPS, !0));
static KNIGHT: [u64; 64] = table!(64, 0, |from| walk(from, &KNIGHT_STEPS, !0));
static RISING: [u64; 64] = table!(64, 0, |from| walk(from, &RISING_STEPS, 0));
static FALLING: [u64; 64] = table!(64, 0, |from| walk(from, &FALLING_STEPS, 0));

/// By file and blockers: the files that a slider reaches, filled in on every rank.
static ACROSS_FILES: [[u64; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |blockers| walk(
        file,
        &RANK_STEPS,
        (blockers as u64) << 1
    ) * A_FILE)
});

/// By rank and blockers: the squares that a slider reaches on the a-file.
static ALONG_A_FILE: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |blockers| walk(
        rank * 8,
        &FILE_STEPS,
        on_a_file(blockers)
    ))
});

/// By two squares: the whole line through them, or nothing.
static LINES: [[u64; 64]; 64] = table!(64, [0; 64], |from| lines_from(from));

/// The squares that a piece of `role` on `from` attacks, when the `occupied` squares block it.
///
/// A pawn's attacks depend on its colour, so it has none here: see [`pawn_attacks`].
#[inline(always)]
pub fn attacks(role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(match role {
        Role::Pawn => 0,
        Role::Knight => KNIGHT[from.index()],
        Role::Bishop => diagonal_attacks(from, occupied),
        Role::Rook => straight_attacks(from, occupied),
        Role::Queen => diagonal_attacks(from, occupied) | straight_attacks(from, occupied),
        Role::King => KING[from.index()],
    })
}

/// The squares diagonally ahead of the `pawns` of `color`, whether or not a piece stands there.
#[inline]
pub fn pawn_attacks(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

/// The squares that a bishop on `from` attacks on an empty board.
#[inline]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    Bitboard(RISING[from.index()] | FALLING[from.index()])
}

/// The squares that a rook on `from` attacks on an empty board.
#[inline]
pub(crate) fn straights(from: Square) -> Bitboard {
    Bitboard::file(from.file()) ^ Bitboard::rank(from.rank())
}

/// The rank, file or diagonal through two squares, from edge to edge; empty if there is none.
#[inline]
pub(crate) fn line(one: Square, other: Square) -> Bitboard {
    Bitboard(LINES[one.index()][other.index()])
}

/// The squares strictly between two squares on a line; empty if there is no line.
#[inline]
pub(crate) fn between(one: Square, other: Square) -> Bitboard {
    let from_lower_until_higher = (!0 << one.index()) ^ (!0 << other.index());
    let squares = line(one, other).0 & from_lower_until_higher;
    Bitboard(squares & squares.wrapping_sub(1))
}

#[inline(always)]
fn diagonal_attacks(from: Square, occupied: Bitboard) -> u64 {
    across_files(from, RISING[from.index()], occupied)
        | across_files(from, FALLING[from.index()], occupied)
}

#[inline(always)]
fn straight_attacks(from: Square, occupied: Bitboard) -> u64 {
    let blockers = ((occupied.0 >> from.file()) & A_FILE).wrapping_mul(GATHER_RANKS) >> 58;
    let along_file = ALONG_A_FILE[usize::from(from.rank())][blockers as usize] << from.file();
    along_file | across_files(from, Bitboard::rank(from.rank()).0, occupied)
}

/// The attacks along a `line` that has at most one square on each file.
#[inline(always)]
fn across_files(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let blockers = (occupied.0 & line).wrapping_mul(GATHER_FILES) >> 58;
    ACROSS_FILES[usize::from(from.file())][blockers as usize] & line
}

/// The squares reached by repeating each of `steps`, up to the edge or the first `occupied` square.
const fn walk(from: usize, steps: &[Step], occupied: u64) -> u64 {
    let [(file_step, rank_step), other_steps @ ..] = steps else {
        return 0;
    };
    let mut reached = 0;
    let (mut file, mut rank) = (from as i8 % 8, from as i8 / 8);
    while reached & occupied == 0 {
        (file, rank) = (file + *file_step, rank + *rank_step);
        if !matches!((file, rank), (0..8, 0..8)) {
            break;
        }
        reached |= 1 << (rank * 8 + file);
    }
    reached | walk(from, other_steps, occupied)
}

/// Puts six `blockers` back on a2 to a7.
const fn on_a_file(blockers: usize) -> u64 {
    u64::from_le_bytes(table!(8, 0, |rank| (blockers << 1 >> rank & 1) as u8))
}

/// For each square, the line through it and `from`.
const fn lines_from(from: usize) -> [u64; 64] {
    let directions = [RANK_STEPS, FILE_STEPS, RISING_STEPS, FALLING_STEPS];
    let lines = table!(4, 0, |direction| walk(from, &directions[direction], 0));
    table!(64, 0, |to| {
        let mut direction = 0;
        while direction < 4 && lines[direction] >> to & 1 == 0 {
            direction += 1;
        }
        if direction < 4 {
            lines[direction] | 1 << from
        } else {
            0
        }
    })
}
