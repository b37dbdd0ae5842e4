//! The result of a game, as a file gives it.

use std::fmt;

use arcade_chess::{Color, Ending, Game};

/// Each spelling of a result. None is the start of a later one.
const SPELLINGS: [(&str, Outcome); 20] = {
    let (white, black) = (Outcome::Win(Color::White), Outcome::Win(Color::Black));
    [
        ("1-0", white),
        ("1–0", white),
        ("1:0", white),
        ("1 - 0", white),
        ("0-1", black),
        ("0–1", black),
        ("0:1", black),
        ("0 - 1", black),
        ("1/2-1/2", Outcome::Draw),
        ("1/2–1/2", Outcome::Draw),
        ("1/2 - 1/2", Outcome::Draw),
        ("1/2:1/2", Outcome::Draw),
        ("1/2", Outcome::Draw),
        ("½-½", Outcome::Draw),
        ("½–½", Outcome::Draw),
        ("½:½", Outcome::Draw),
        ("½ - ½", Outcome::Draw),
        ("½", Outcome::Draw),
        ("0.5-0.5", Outcome::Draw),
        ("*", Outcome::Unknown),
    ]
};

/// A game's result. It prints as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// The game was drawn.
    Draw,
    /// The game goes on, or its result was not written down.
    Unknown,
}

impl Outcome {
    /// The result of `game` as it stands.
    pub(crate) fn of(game: &Game) -> Self {
        match game.ending().map(Ending::winner) {
            Some(Some(winner)) => Self::Win(winner),
            Some(None) => Self::Draw,
            None => Self::Unknown,
        }
    }

    /// The result with which `text` starts, and the length of its spelling.
    pub(crate) fn starting(text: &str) -> Option<(Self, usize)> {
        let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
        SPELLINGS.into_iter().find_map(|(spelling, outcome)| {
            is_whole(text.strip_prefix(spelling)?).then_some((outcome, spelling.len()))
        })
    }

    /// Makes this the result of `game`, if its moves do not. A game without draws is left
    /// unfinished.
    pub(crate) fn settle(self, game: &mut Game) {
        let ending = match self {
            Self::Unknown => return,
            _ if self == Self::of(game) => return,
            Self::Win(winner) => Ending::Recorded(Some(winner)),
            Self::Draw if !game.position().rules().has_draws() => return,
            Self::Draw => game.claimable_draw().unwrap_or(Ending::Recorded(None)),
        };
        game.declare(ending);
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}
