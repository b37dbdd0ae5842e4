//! The requirements of `coinwar`, and its rule in words.

use coinwar::{Face, Player, round_winner};

use crate::rubric::Requirement;

pub const ROUND_NUMBERS: Requirement = Requirement("round_numbers");
pub const ROUND_WINNER: Requirement = Requirement("round_winner");
pub const COUNTS: Requirement = Requirement("counts");
pub const GAME_WINNER: Requirement = Requirement("game_winner");

/// The players, in the order of the lab's rare cases.
pub const PLAYERS: [Player; 2] = [Player::A, Player::B];

pub fn opponent(player: Player) -> Player {
    match player {
        Player::A => Player::B,
        Player::B => Player::A,
    }
}

/// The rule for these `faces`, as a sentence without its full stop.
pub fn rule(faces @ [first, second]: [Face; 2]) -> String {
    let (likeness, winner) = (likeness(first == second), round_winner(faces));
    format!("{first} and {second} are {likeness}, so {winner} wins the round")
}

pub fn likeness(are_same: bool) -> &'static str {
    if are_same { "the same" } else { "different" }
}
