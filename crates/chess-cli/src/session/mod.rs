//! A sitting at the board: the game, and what each line that a player types does to it.
//!
//! Line mode and the screen are two front ends to this one [`Session`]. It prints nothing: it gives
//! [`Reply`]s, and they show them.

mod history;
mod pages;
mod questions;

use arcade_chess::{Color, Ending, Game, Move, MoveError, Position, Square, WrittenMove};
use arcade_core::quote;

use crate::command::{Command, Mistake};
use history::History;
use questions::Question;

/// Something for a front end to show or to do.
pub enum Reply {
    /// The board has changed, or was asked for.
    Board,
    /// A message of one line.
    Line(String),
    /// Text that may take many lines.
    Page(String),
    /// The player leaves.
    Quit,
}

/// The game, and all else that lasts from one typed line to the next.
pub struct Session {
    history: History,
    /// The side that is drawn at the bottom.
    facing: Color,
    question: Option<Question>,
}

impl Session {
    /// A session whose first game begins at `start`.
    pub fn new(start: Position) -> Self {
        Self {
            history: History::new(Game::new(start)),
            facing: Color::White,
            question: None,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    /// The side that is drawn at the bottom.
    pub fn facing(&self) -> Color {
        self.facing
    }

    /// What opens a game.
    pub fn greeting(&self) -> Vec<Reply> {
        let rules = self.position().rules();
        let greeting = format!("{}. {}", pages::title(rules), pages::advice(rules));
        vec![Reply::Line(greeting), Reply::Board]
    }

    /// The ending or the check that goes with the board.
    pub fn status(&self) -> Option<String> {
        let position = self.position();
        match self.game().ending() {
            Some(ending) => Some(format!("{ending}.")),
            None if position.in_check() => Some(format!("{} is in check.", position.turn())),
            None => None,
        }
    }

    /// What the next line answers.
    pub fn prompt(&self) -> String {
        match &self.question {
            Some(question) => question.prompt(),
            None if self.is_over() => "Game over: ".to_owned(),
            None => format!("{} to move: ", self.position().turn()),
        }
    }

    /// Does what the trimmed `line` says. While a question is open, a command or a move works too.
    pub fn respond(&mut self, line: &str) -> Vec<Reply> {
        if let Some(replies) = self.take_answer(line) {
            return replies;
        }
        match (Command::parse(line), &self.question) {
            (Ok(command), _) => self.obey(command),
            (Err(Mistake::Argument(sentence)), _) => say(sentence),
            (Err(Mistake::Unknown), Some(question)) => say(question.correction(line)),
            (Err(Mistake::Unknown), None) => refuse(format_args!(
                "{} is neither a move nor a command; type help for both",
                quote(line)
            )),
        }
    }

    fn obey(&mut self, command: Command) -> Vec<Reply> {
        let position = *self.position();
        match command {
            Command::Help => vec![Reply::Page(pages::help(position.rules()))],
            Command::Rules => vec![Reply::Page(pages::rules(position.rules()).to_owned())],
            Command::Board => vec![Reply::Board],
            Command::Flip => self.flip(),
            Command::Fen => say(position.to_string()),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::New(rules) => self.begin(Game::new(Position::start(
                rules.unwrap_or(position.rules()),
            ))),
            Command::Quit => vec![Reply::Quit],
            Command::Draw if !position.rules().has_draws() => {
                say(format!("There are no draws in {}.", position.rules()))
            }
            Command::Play(_) | Command::Square(..) if self.is_over() => {
                refuse("the game is over; type new, undo or quit")
            }
            _ if self.is_over() => say("The game is over. Type new, undo or quit."),
            Command::Square(square, _) if self.holds_movers_piece(square) => {
                say(pages::moves_from(&position, square))
            }
            Command::Play(written) | Command::Square(_, written) => self.try_move(written),
            Command::Moves(Some(square)) => say(pages::moves_from(&position, square)),
            Command::Moves(None) => say(pages::moves(&position)),
            Command::Resign => self.declare(Ending::Resignation(!position.turn())),
            Command::Draw => self.seek_draw(),
        }
    }

    fn position(&self) -> &Position {
        self.game().position()
    }

    fn is_over(&self) -> bool {
        self.game().ending().is_some()
    }

    fn holds_movers_piece(&self, square: Square) -> bool {
        let position = self.position();
        position.board().by_color(position.turn()).has(square)
    }

    fn begin(&mut self, game: Game) -> Vec<Reply> {
        self.history = History::new(game);
        self.question = None;
        self.greeting()
    }

    fn flip(&mut self) -> Vec<Reply> {
        self.facing = !self.facing;
        vec![Reply::Board]
    }

    fn try_move(&mut self, written: WrittenMove) -> Vec<Reply> {
        match self.position().find_move(written) {
            Ok(step) => self.play(step),
            Err(MoveError::WhichPromotion(moves)) => {
                self.question = Some(Question::Promotion(moves));
                Vec::new()
            }
            Err(MoveError::Illegal(reason)) => refuse(reason),
        }
    }

    fn play(&mut self, step: Move) -> Vec<Reply> {
        self.history.play(step);
        self.changed()
    }

    fn declare(&mut self, ending: Ending) -> Vec<Reply> {
        self.history.declare(ending);
        self.question = None;
        vec![Reply::Board]
    }

    fn seek_draw(&mut self) -> Vec<Reply> {
        if let Some(claim) = self.game().claimable_draw() {
            return self.declare(claim);
        }
        let offerer = self.position().turn();
        self.question = Some(Question::DrawOffer(!offerer));
        say(format!("{offerer} offers a draw."))
    }

    fn undo(&mut self) -> Vec<Reply> {
        if self.history.undo() {
            self.changed()
        } else {
            say("There is no move to undo.")
        }
    }

    fn redo(&mut self) -> Vec<Reply> {
        if self.history.redo() {
            self.changed()
        } else {
            say("There is no move to redo.")
        }
    }

    /// Drops what was asked about the game as it stood before.
    fn changed(&mut self) -> Vec<Reply> {
        self.question = None;
        vec![Reply::Board]
    }
}

fn say(line: impl Into<String>) -> Vec<Reply> {
    vec![Reply::Line(line.into())]
}

fn refuse(reason: impl std::fmt::Display) -> Vec<Reply> {
    say(format!("Illegal move: {reason}."))
}
