//! Who plays each side.

use std::fmt;

use arcade_chess::Color;
use arcade_engine::Level;

/// The two players, and how well a computer among them plays. It prints as a sentence.
#[derive(Clone, Copy)]
pub struct Players {
    /// The sides that people play. The computer has the others.
    pub people: Sides,
    pub level: Level,
}

/// The sides that people play. It prints as it is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    White,
    Black,
    Both,
    None,
}

impl Default for Players {
    fn default() -> Self {
        Self {
            people: Sides::Both,
            level: Level::default(),
        }
    }
}

impl Players {
    pub fn is_computer(&self, color: Color) -> bool {
        !self.people.has(color)
    }

    pub fn are_both_computers(&self) -> bool {
        self.people == Sides::None
    }

    /// The side of the person who plays against the computer.
    pub fn lone_human(&self) -> Option<Color> {
        let is_lone = |&color: &Color| !self.is_computer(color) && self.is_computer(!color);
        Color::ALL.into_iter().find(is_lone)
    }

    /// The computer's name, if it plays `color`.
    pub fn name(&self, color: Color) -> Option<String> {
        (self.is_computer(color)).then(|| format!("Computer, level {}", self.level))
    }
}

impl fmt::Display for Players {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let level = self.level;
        formatter.write_str(&match self.lone_human() {
            Some(color) => format!("You play {color} against the computer at level {level}."),
            None if self.are_both_computers() => {
                format!("The computer plays both sides at level {level}.")
            }
            None => "Two people play.".to_owned(),
        })
    }
}

impl Sides {
    pub const ALL: [Self; 4] = [Self::White, Self::Black, Self::Both, Self::None];

    /// The sides for which `is_chosen` holds.
    pub fn from_fn(is_chosen: impl Fn(Color) -> bool) -> Self {
        match Color::ALL.map(is_chosen) {
            [true, true] => Self::Both,
            [true, false] => Self::White,
            [false, true] => Self::Black,
            [false, false] => Self::None,
        }
    }

    /// Reads the name of the sides, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|sides| sides.to_string().eq_ignore_ascii_case(text))
    }

    pub fn has(self, color: Color) -> bool {
        matches!(
            (self, color),
            (Self::Both, _) | (Self::White, Color::White) | (Self::Black, Color::Black)
        )
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::White => "white",
            Self::Black => "black",
            Self::Both => "both",
            Self::None => "none",
        })
    }
}
