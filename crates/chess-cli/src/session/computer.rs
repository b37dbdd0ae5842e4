//! The computer's part in a session.
//!
//! A session never thinks. It hands out a [`Task`], and takes back a [`Thought`], so that the screen
//! can do the thinking on another thread, and drop it if the game changes meanwhile.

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
    Verdict,
}

/// A request, with copies of all that is needed to meet it.
#[derive(Clone)]
pub struct Task {
    request: Request,
    game: Game,
    level: Level,
    chance: Chance,
}

/// What came of a [`Task`].
pub enum Thought {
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
    pub fn think(mut self, stop: &AtomicBool) -> Thought {
        let mut choose = |level: Level| {
            let step = level.choose(&self.game, &mut self.chance, stop);
            step.expect("a game that is not over has a legal move")
        };
        match self.request {
            Request::Move => Thought::Move(choose(self.level), Box::new(self.chance)),
            Request::Hint => Thought::Hint(choose(Level::HINT)),
            Request::Verdict => {
                if self
                    .level
                    .accepts_draw(&self.game, !self.game.position().turn())
                {
                    Thought::AcceptsDraw
                } else {
                    Thought::DeclinesDraw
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

    /// Acts on the `thought` that came of the present [`task`](Self::task).
    pub fn conclude(&mut self, thought: Thought) -> Vec<Reply> {
        self.request = None;
        let position = *self.position();
        let mover = position.turn();
        match thought {
            Thought::Move(step, chance) => {
                self.chance = *chance;
                let mut replies = say(format!("{mover} plays {}.", position.san(step)));
                replies.extend(self.play(step));
                replies
            }
            Thought::Hint(step) => say(format!("Hint: {step} ({})", position.san(step))),
            Thought::AcceptsDraw => self.declare(Ending::Agreement),
            Thought::DeclinesDraw => say(format!("{} declines the draw.", !mover)),
        }
    }

    /// Asks the computer for something. The reply comes with its [`Thought`].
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
