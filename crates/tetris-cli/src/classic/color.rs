//! The colours of the game.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    /// The colour of an empty cell.
    pub const BLUE: Self = Self(0, 0, 175);

    pub const RED: Self = Self(255, 0, 0);
    pub const YELLOW: Self = Self(255, 255, 0);
    pub const MAGENTA: Self = Self(255, 0, 255);
    pub const PINK: Self = Self(255, 175, 215);
    pub const CYAN: Self = Self(0, 255, 255);
    pub const GREEN: Self = Self(0, 175, 0);
    pub const ORANGE: Self = Self(255, 135, 0);

    // The tutorial has none of these. Bonus pieces and files use them.
    pub const BROWN: Self = Self(175, 95, 0);
    pub const GRAY: Self = Self(175, 175, 175);
    pub const LIME: Self = Self(175, 255, 0);
    pub const PURPLE: Self = Self(175, 95, 255);
    pub const SKY: Self = Self(95, 175, 255);
    pub const TEAL: Self = Self(0, 175, 175);
    pub const WHITE: Self = Self(255, 255, 255);
}
