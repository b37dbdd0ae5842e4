//! The colours of the game.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    /// The colour of an empty cell.
    pub const BLUE: Self = Self(0, 0, 175);

    /// The colour of the I piece.
    pub const RED: Self = Self(255, 0, 0);
    /// The colour of the J piece.
    pub const YELLOW: Self = Self(255, 255, 0);
    /// The colour of the L piece.
    pub const MAGENTA: Self = Self(255, 0, 255);
    /// The colour of the O piece.
    pub const PINK: Self = Self(255, 175, 215);
    /// The colour of the S piece.
    pub const CYAN: Self = Self(0, 255, 255);
    /// The colour of the T piece.
    pub const GREEN: Self = Self(0, 175, 0);
    /// The colour of the Z piece.
    pub const ORANGE: Self = Self(255, 135, 0);

    /// The colour of the five-cell V piece.
    pub const BROWN: Self = Self(175, 95, 0);
    /// The colour of rubble.
    pub const GRAY: Self = Self(175, 175, 175);
    /// The colour of the five-cell P piece.
    pub const LIME: Self = Self(175, 255, 0);
    /// The colour of the five-cell F and Y pieces.
    pub const PURPLE: Self = Self(175, 95, 255);
    /// The colour of the five-cell U piece.
    pub const SKY: Self = Self(95, 175, 255);
    /// The colour of the five-cell N piece.
    pub const TEAL: Self = Self(0, 175, 175);
    /// The colour of the five-cell W piece.
    pub const WHITE: Self = Self(255, 255, 255);
}
