//! The colours that a program may use.

use std::env;

use anstyle::Ansi256Color;
use arcade_core::{ColorFlag, Console};

/// A colour, by its index among a terminal's 256. The first sixteen are the named ones.
pub type Ink = u8;

/// `ink` for a style in line mode. A sixteen-colour terminal knows its colours only by name.
pub fn ansi(ink: Ink) -> anstyle::Color {
    let indexed = Ansi256Color(ink);
    indexed.into_ansi().map_or(indexed.into(), Into::into)
}

/// The colours that the terminal shows and the user wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// No colour. Bold, dim and reversed text still work.
    None,
    /// The sixteen named colours, whose shades the terminal's theme chooses.
    Sixteen,
    /// At least the 256 indexed colours.
    Full,
}

impl Colors {
    /// Gives the colours to use on `console`, by `--color` and the environment.
    pub fn detect(flag: ColorFlag, console: &Console) -> Self {
        let says_full = |variable: &str| {
            let value = env::var(variable).unwrap_or_default();
            let signs = ["256", "truecolor", "24bit", "direct"];
            signs.iter().any(|sign| value.contains(sign))
        };
        if !flag.is_on(console) {
            Self::None
        } else if cfg!(windows) || says_full("TERM") || says_full("COLORTERM") {
            Self::Full
        } else {
            Self::Sixteen
        }
    }
}
