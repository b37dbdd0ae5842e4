//! A game that a person plays on the screen.

use std::time::{Duration, Instant};

use arcade_core::Result;

use super::keys::{BONUS_KEYS, CLASSIC_KEYS};
use super::scorer::Scorer;
use super::space_bar::SpaceBar;
use super::view::View;
use super::{Driver, Options};
use crate::command::Command;
use crate::help::{COMMANDS, bonus_description};
use crate::session::{Reply, Session};
use arcade_tetris::bonus::{Action, LEVELS, Mode};
use arcade_tetris::classic::{FallingPiece, Move, State};

const DROP: Command = Command::classic(Move::Drop);

pub struct Live<'a> {
    session: Session,
    options: &'a Options<'a>,
    scorer: Scorer,
    space_bar: SpaceBar,
    /// The text that is shown, with the game stopped, until a key is pressed.
    panel: Option<String>,
    hint: Option<FallingPiece>,
    /// A line under the board, until the next key.
    message: Option<String>,
    has_described_bonus: bool,
}

impl<'a> Live<'a> {
    pub fn new(session: Session, options: &'a Options) -> Self {
        let setup = options.setup;
        let mut live = Self {
            session,
            options,
            scorer: Scorer::new(setup),
            space_bar: SpaceBar::default(),
            panel: None,
            hint: None,
            message: None,
            has_described_bonus: false,
        };
        if setup.mode == Mode::Bonus {
            live.describe_bonus();
        } else if setup.piece_set.is_some() || setup.level != *LEVELS.start() {
            live.message = Some("Levels and piece sets are in bonus mode: press b.".to_owned());
        }
        live
    }

    pub fn has_described_bonus(&self) -> bool {
        self.has_described_bonus
    }

    /// Ends the game that is in progress, once the terminal is given back.
    pub fn leave(&mut self) {
        if self.space_bar.take_pending() {
            self.obey(DROP);
        }
        self.scorer.end_game(self.session.tetris());
        self.scorer.report_error();
    }

    fn obey(&mut self, command: Command) {
        let game = self.session.tetris().game();
        let (placed_before, state_before) = (game.pieces_placed, game.state);
        if command == Command::classic(Move::Restart) {
            self.scorer.end_game(self.session.tetris());
            self.scorer.start_game();
        }
        match self.session.obey(command) {
            Reply::Nothing | Reply::Quit => {}
            Reply::Help if self.session.tetris().mode() == Mode::Classic => {
                self.panel = Some(COMMANDS.to_owned());
            }
            Reply::Help | Reply::DescribeBonus => self.describe_bonus(),
            Reply::Hint(plan) => self.hint = Some(plan.landing),
            Reply::NeedsBonus(_) => {
                self.message = Some("That key works in bonus mode: press b.".to_owned());
            }
        }
        let game = self.session.tetris().game();
        let has_placed = game.pieces_placed != placed_before;
        if has_placed {
            // A Space that is still pending was meant for that piece, and not for the next.
            self.space_bar.take_pending();
        }
        if has_placed || outdates_hint(command) {
            self.hint = None;
        }
        if has_placed && command == Command::Auto {
            self.scorer.disqualify();
        }
        if game.state == State::Over && state_before != State::Over {
            self.scorer.end_game(self.session.tetris());
        }
    }

    fn describe_bonus(&mut self) {
        self.panel = Some(bonus_description());
        self.has_described_bonus = true;
        self.scorer.load();
    }
}

impl Driver for Live<'_> {
    fn view(&self) -> View<'_> {
        let tetris = self.session.tetris();
        let keys = match tetris.mode() {
            Mode::Classic => CLASSIC_KEYS,
            Mode::Bonus => BONUS_KEYS,
        };
        let advice = match tetris.game().state {
            State::Playing => None,
            State::Paused => Some("p goes on, and s does one tick."),
            State::Over => Some("r starts a new game, and q quits."),
        };
        let error = self
            .scorer
            .error()
            .filter(|_| tetris.game().state == State::Over);
        View {
            hint: self.hint,
            panel: self.panel.as_deref(),
            message: self
                .message
                .as_deref()
                .or(error)
                .or(advice)
                .unwrap_or_default(),
            ranking: self.scorer.ranking(),
            ..View::new(tetris, self.options, keys)
        }
    }

    fn interval(&self) -> Option<Duration> {
        let tetris = self.session.tetris();
        let runs = self.panel.is_none() && tetris.game().state == State::Playing;
        runs.then(|| self.options.tick_for(tetris))
    }

    fn on_timer(&mut self) -> Result {
        self.obey(Command::classic(Move::Tick));
        Ok(())
    }

    fn on_key(&mut self, command: Option<Command>, now: Instant) -> Result {
        let is_space = command == Some(DROP);
        let has_pending_press = if is_space {
            self.space_bar.proves_pressed(now)
        } else {
            self.space_bar.on_other_key()
        };
        if has_pending_press {
            self.obey(DROP);
        }
        let acts = !is_space || self.space_bar.on_space(now);
        let closes_panel = self.panel.take().is_some();
        if let Some(command) = command.filter(|_| acts && !closes_panel) {
            self.message = None;
            self.obey(command);
        }
        Ok(())
    }

    fn catch_up(&mut self, now: Instant) -> Option<Duration> {
        if self.space_bar.proves_pressed(now) {
            self.obey(DROP);
        }
        self.space_bar.wait_left(now)
    }
}

fn outdates_hint(command: Command) -> bool {
    use Action::{Classic, Hold, SwitchMode};
    matches!(
        command,
        Command::Act(Hold | SwitchMode | Classic(Move::Restart))
    )
}
