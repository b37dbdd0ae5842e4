//! How many colours a program may use.

use std::env;

use arcade_core::{ColorFlag, Console};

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
