//! What a session asks when a line leaves something open.

use std::path::PathBuf;

use arcade_chess::{Color, Ending, Move, Role};
use arcade_core::{list, quote};

use super::{Reply, Session, say};

const CANCELLED: &str = "Cancelled.";

/// A question that the next line may answer.
pub enum Question {
    /// Which of these moves of one pawn?
    Promotion(Vec<Move>),
    /// Does this side accept a draw?
    DrawOffer(Color),
    /// Which game of this file?
    Game(PathBuf),
}

impl Question {
    pub fn prompt(&self) -> String {
        match self {
            Self::Promotion(moves) => format!("Promote to {}: ", choices(moves)),
            Self::DrawOffer(color) => format!("{color}, do you accept? (yes or no): "),
            Self::Game(_) => "Game to load: ".to_owned(),
        }
    }

    /// The reply to a `line` that does not answer it.
    pub fn correction(&self, line: &str) -> String {
        let allowed = match self {
            Self::Promotion(moves) => choices(moves),
            Self::DrawOffer(_) => "yes or no".to_owned(),
            Self::Game(_) => "a game's number".to_owned(),
        };
        format!(
            "{} is not a choice. Type {allowed}, or cancel.",
            quote(line)
        )
    }
}

impl Session {
    /// Whether a question is open, which `cancel` would drop.
    pub fn has_question(&self) -> bool {
        self.question.is_some()
    }

    /// The moves among which the player must choose, while a promotion waits for its piece.
    pub fn promotions(&self) -> &[Move] {
        match &self.question {
            Some(Question::Promotion(moves)) => moves,
            _ => &[],
        }
    }

    /// Acts on `line` if it answers the open question.
    pub(super) fn take_answer(&mut self, line: &str) -> Option<Vec<Reply>> {
        let answer = line.to_ascii_lowercase();
        match (self.question.as_ref()?, answer.as_str()) {
            (Question::Game(_), "cancel") => {
                // After `--load`, the list of games has stood in for the first board.
                let mut replies = self.drop_question(CANCELLED.to_owned());
                replies.push(Reply::Board);
                Some(replies)
            }
            (_, "cancel") => Some(self.drop_question(CANCELLED.to_owned())),
            (Question::Promotion(moves), _) => {
                let role = read_role(answer.trim_start_matches('='))?;
                let chess_move = *moves
                    .iter()
                    .find(|chess_move| chess_move.promotion == Some(role))?;
                Some(self.play(chess_move))
            }
            (Question::DrawOffer(_), "yes" | "y" | "accept" | "draw") => {
                Some(self.declare(Ending::Agreement))
            }
            (&Question::DrawOffer(color), "no" | "n" | "decline") => {
                Some(self.drop_question(format!("{color} declines the draw.")))
            }
            (Question::DrawOffer(_), _) => None,
            (Question::Game(path), _) => {
                let number = answer.trim_end_matches('.').parse().ok()?;
                Some(self.load_chosen(&path.clone(), number))
            }
        }
    }

    fn drop_question(&mut self, reply: String) -> Vec<Reply> {
        self.question = None;
        say(reply)
    }
}

/// `queen (q) or knight (n)`.
fn choices(moves: &[Move]) -> String {
    let roles = moves.iter().filter_map(|chess_move| chess_move.promotion);
    let choice = |role: Role| format!("{role} ({})", role.letter().to_ascii_lowercase());
    list(roles.map(choice), "or")
}

/// Reads a piece's name or its letter, in lower case.
fn read_role(answer: &str) -> Option<Role> {
    let letter = answer.parse().ok().and_then(Role::from_letter);
    letter.or_else(|| {
        Role::ALL
            .into_iter()
            .find(|role| role.to_string() == answer)
    })
}
