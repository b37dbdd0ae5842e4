//! Who plays each side.

use arcade_chess::Color;
use arcade_engine::Level;

use crate::flags::Player;

/// The two players, and how well a computer among them plays.
pub struct Players {
    by_color: [Player; 2],
    pub level: Level,
}

impl Players {
    pub fn new(white: Player, black: Player, level: Level) -> Self {
        let by_color = [white, black];
        Self { by_color, level }
    }

    /// Whether the computer plays `color`.
    pub fn is_computer(&self, color: Color) -> bool {
        self.by_color[color as usize] == Player::Computer
    }

    /// Whether the computer plays both sides.
    pub fn are_both_computers(&self) -> bool {
        self.by_color == [Player::Computer; 2]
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
