//! The rules of a coin war: who wins a round, and what that does to the coins.

use std::fmt;

use arcade_core::Chance;

/// The side of a coin that lands on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Face {
    Heads,
    Tails,
}

/// The faces that a flip can give. Both are equally likely.
pub const FACES: [Face; 2] = [Face::Heads, Face::Tails];

/// Neither player makes a choice: the faces alone decide each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Wins a round when the faces differ.
    A,
    /// Wins a round when the faces are the same.
    B,
}

/// How many coins each player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coins {
    /// The game is over when this is 0, and B has won.
    pub a: u64,
    /// The game is over when this is 0, and A has won.
    pub b: u64,
}

/// Flips a coin for each player with `chance`, and returns the two faces.
pub fn flip(chance: &mut Chance) -> [Face; 2] {
    [chance.pick(&FACES), chance.pick(&FACES)]
}

/// Returns the player who wins a round with these `faces`.
pub fn round_winner(faces: [Face; 2]) -> Player {
    if faces[0] == faces[1] {
        Player::B
    } else {
        Player::A
    }
}

impl Coins {
    /// Returns the start of a game in which each player has `count` coins.
    pub fn each(count: u64) -> Self {
        Self { a: count, b: count }
    }

    /// Returns whether the game goes on, which it does while both players have
    /// a coin.
    pub fn both_can_play(self) -> bool {
        self.a > 0 && self.b > 0
    }

    /// Moves one coin to `winner` from the other player, who must have one.
    pub fn pay(&mut self, winner: Player) {
        match winner {
            Player::A => {
                self.a += 1;
                self.b -= 1;
            }
            Player::B => {
                self.a -= 1;
                self.b += 1;
            }
        }
    }

    /// Returns the player who has all the coins at the end of the game.
    pub fn game_winner(self) -> Player {
        if self.b == 0 { Player::A } else { Player::B }
    }
}

impl fmt::Display for Face {
    /// Writes the face's name to `formatter`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Face::Heads => "Heads",
            Face::Tails => "Tails",
        })
    }
}

impl fmt::Display for Player {
    /// Writes the player's letter to `formatter`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Player::A => "A",
            Player::B => "B",
        })
    }
}
