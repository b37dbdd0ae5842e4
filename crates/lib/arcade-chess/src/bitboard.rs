//! A set of squares, held in one word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::piece::Color;
use crate::square::Square;

/// A set of squares: bit `i` is the square with index `i`. Iterating gives them from a1 up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub(crate) u64);

impl Bitboard {
    /// The set with no bit on.
    pub const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(!0);
    /// The dark squares, a1 among them.
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);

    /// The set that holds `square` and nothing else.
    #[inline]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// The squares of `file`, 0 to 7.
    #[inline]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// The squares of `rank`, 0 to 7.
    #[inline]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// Whether `square` is in the set.
    #[inline]
    pub const fn has(self, square: Square) -> bool {
        self.0 & Self::of(square).0 != 0
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline]
    pub const fn many(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// A number of this many `bits`, 1 to 32, that is likely to differ for different sets.
    #[inline]
    pub const fn hash(self, bits: u32) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        ((self.0 ^ (self.0 >> 29)).wrapping_mul(GOLDEN_RATIO) >> (64 - bits)) as usize
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index(self.0.trailing_zeros() as usize))
        }
    }

    /// Every square moved one rank forward, as `color` sees it.
    #[inline]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// These squares and all those in front of them, as `color` sees it.
    #[inline]
    pub fn filled_forward(self, color: Color) -> Self {
        let spread = |squares: u64, shift: u32| match color {
            Color::White => squares | squares << shift,
            Color::Black => squares | squares >> shift,
        };
        Self([8, 16, 32].into_iter().fold(self.0, spread))
    }

    /// The squares next to these on the same rank.
    #[inline]
    pub const fn beside(self) -> Self {
        Self(self.west().0 | self.east().0)
    }

    /// Every square moved one file towards the a-file.
    #[inline]
    pub(crate) const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }

    /// Every square moved one file towards the h-file.
    #[inline]
    pub(crate) const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }
}

/// The squares of a [`Bitboard`] that have not been given yet.
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Gives bitboards an operator of `u64`, and its assigning form.
macro_rules! operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
