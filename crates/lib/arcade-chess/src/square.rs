//! A square of the board.

use std::fmt;

/// One of the 64 squares, numbered along the ranks from a1 (0) to h8 (63).
///
/// Files and ranks count from 0. Simplified Chess leaves the eighth rank unused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, each 0 to 7.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    /// The square with this `index`, 0 to 63.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    /// The square with a `name` such as `e4`, in either letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else {
            return None;
        };
        match (file.to_ascii_lowercase(), rank) {
            (file @ b'a'..=b'h', b'1'..=b'8') => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The square's place in a table of 64.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but lets the compiler drop the table's bounds check.
        (self.0 & 63) as usize
    }

    /// The file, from 0 (a) to 7 (h).
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 (the first) to 7 (the eighth).
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The number of king moves between this square and `other`.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        files.max(self.rank().abs_diff(other.rank()))
    }

    /// The square whose index is `step` greater. It must be on the board.
    #[inline]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}{}",
            char::from(b'a' + self.file()),
            self.rank() + 1
        )
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
