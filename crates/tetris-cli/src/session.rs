//! Carries out each command, whether it comes from a word, a key, the timer or a recording.

use crate::command::Command;
use crate::files::Recorder;
use arcade_tetris::bonus::{Action, Mode, Setup, Tetris};
use arcade_tetris::classic::State;
use arcade_tetris::computer::{self, Plan};

/// What a front end must do after a command, besides showing the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Nothing,
    /// Bonus mode has come on: describe it.
    DescribeBonus,
    Help,
    Hint(Plan),
    /// This command did nothing, because bonus mode is off.
    NeedsBonus(Command),
    Quit,
}

/// A run of games, and its recording if one was asked for.
pub struct Session {
    tetris: Tetris,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn new(setup: &Setup, recorder: Option<Recorder>) -> Self {
        let tetris = Tetris::new(setup);
        Self { tetris, recorder }
    }

    pub fn tetris(&self) -> &Tetris {
        &self.tetris
    }

    pub fn obey(&mut self, command: Command) -> Reply {
        if command.needs_bonus_mode() && self.tetris.mode() == Mode::Classic {
            return Reply::NeedsBonus(command);
        }
        match command {
            Command::Act(action) => {
                self.act(action);
                if action == Action::SwitchMode && self.tetris.mode() == Mode::Bonus {
                    return Reply::DescribeBonus;
                }
                Reply::Nothing
            }
            Command::Auto => {
                self.make_computers_move();
                Reply::Nothing
            }
            Command::Hint => computer::plan(self.tetris.game()).map_or(Reply::Nothing, Reply::Hint),
            Command::Help => Reply::Help,
            Command::Quit => Reply::Quit,
        }
    }

    /// Makes the computer's move. The recording stores the single moves and not the word `auto`,
    /// so it replays the same after the computer player has changed.
    fn make_computers_move(&mut self) {
        let game = self.tetris.game();
        if game.state == State::Playing
            && let Some(plan) = computer::plan(game)
        {
            for piece_move in plan.moves {
                self.act(Action::Classic(piece_move));
            }
        }
    }

    /// Records first, so that an action which brings out a bug is in the recording.
    fn act(&mut self, action: Action) {
        if let Some(recorder) = &self.recorder {
            recorder.record(action);
        }
        let placed_before = self.tetris.game().pieces_placed;
        self.tetris.act(action);
        if let Some(recorder) = &self.recorder
            && self.tetris.game().pieces_placed != placed_before
        {
            recorder.end_line();
        }
    }
}
