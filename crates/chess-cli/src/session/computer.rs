//! The computer's part in a session.
//!
//! A session never searches. It hands out a [`Task`], and takes back a [`TaskResult`], so that the
//! screen can do the thinking on another thread, and drop it if the game changes meanwhile.

use std::sync::atomic::AtomicBool;

use arcade_chess::{Ending, Game, Move};
use arcade_core::Chance;
use arcade_engine::Level;

use super::{Reply, Session, say};

/// What the computer can be asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Move,
    Hint,
    /// Its answer to the mover's offer of a draw.
    DrawAnswer,
}

/// A request, with copies of all that is needed to meet it.
#[derive(Clone)]
pub struct Task {
    request: Request,
    game: Game,
    level: Level,
    chance: Chance,
}

/// The result of a [`Task`].
pub enum TaskResult {
    /// The move, and the stream of chance after the draws that it took.
    Move(Move, Box<Chance>),
    Hint(Move),
    AcceptsDraw,
    DeclinesDraw,
}

impl Task {
    /// Whether `other` asks the same about the same game.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.request == other.request && self.game == other.game
    }

    /// Thinks until it is done, or `stop` is set.
    pub fn think(mut self, stop: &AtomicBool) -> TaskResult {
        let mut choose = |level: Level| {
            let chess_move = level.choose(&self.game, &mut self.chance, stop);
            chess_move.expect("a game that is not over has a legal move")
        };
        match self.request {
            Request::Move => TaskResult::Move(choose(self.level), Box::new(self.chance)),
            Request::Hint => TaskResult::Hint(choose(Level::HINT)),
            Request::DrawAnswer => {
                if self
                    .level
                    .accepts_draw(&self.game, !self.game.position().turn())
                {
                    TaskResult::AcceptsDraw
                } else {
                    TaskResult::DeclinesDraw
                }
            }
        }
    }
}

impl Session {
    /// What the computer must think about before the game can go on.
    pub fn task(&self) -> Option<Task> {
        self.open_request().map(|request| Task {
            request,
            game: self.game().clone(),
            level: self.players().level,
            chance: self.chance.clone(),
        })
    }

    /// Whether there is a [`task`](Self::task).
    pub fn is_thinking(&self) -> bool {
        self.open_request().is_some()
    }

    /// Acts on the `result` of the present [`task`](Self::task).
    pub fn finish_task(&mut self, result: TaskResult) -> Vec<Reply> {
        self.request = None;
        let position = *self.position();
        let mover = position.turn();
        match result {
            TaskResult::Move(chess_move, chance) => {
                self.chance = *chance;
                let mut replies = say(format!("{mover} plays {}.", position.san(chess_move)));
                replies.extend(self.play(chess_move));
                replies
            }
            TaskResult::Hint(chess_move) => {
                say(format!("Hint: {chess_move} ({})", position.san(chess_move)))
            }
            TaskResult::AcceptsDraw => self.declare(Ending::Agreement),
            TaskResult::DeclinesDraw => say(format!("{} declines the draw.", !mover)),
        }
    }

    /// Asks the computer for something. The reply comes with its [`TaskResult`].
    pub(super) fn request(&mut self, request: Request) -> Vec<Reply> {
        self.request = Some(request);
        Vec::new()
    }

    /// Whether the computer is to move against a person.
    pub(super) fn is_turn_of_opposing_computer(&self) -> bool {
        self.players().lone_human() == Some(!self.position().turn())
    }

    /// Whether two computers have made all the moves that they may.
    pub(super) fn is_out_of_moves(&self) -> bool {
        let plies = self.game().moves().len().saturating_sub(self.first_ply);
        self.players().are_both_computers() && plies / 2 >= self.settings.max_moves
    }

    /// Two computers wait while a person steps back through their game.
    pub(super) fn is_paused(&self) -> bool {
        self.players().are_both_computers() && self.history.can_redo()
    }

    fn open_request(&self) -> Option<Request> {
        let is_held = self.is_over() || self.is_paused() || self.question.is_some();
        let must_move = !is_held && self.players().is_computer(self.position().turn());
        self.request.or(must_move.then_some(Request::Move))
    }
}
