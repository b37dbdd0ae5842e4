//! Plays a recording on the screen. A recording holds no times, so its ticks come at the game's
//! pace and the other moves are spaced between them.

use std::time::{Duration, Instant};

use arcade_core::Result;

use super::keys::REPLAY_KEYS;
use super::view::View;
use super::{Driver, Options};
use crate::command::Command;
use crate::files::Playback;
use crate::session::Session;
use arcade_tetris::classic::Move;

/// A move is shown after this share of a tick, or after the longest pause if that is less.
const MOVES_PER_TICK: u32 = 5;
const MAX_PAUSE: Duration = Duration::from_millis(80);

const TICK: Command = Command::classic(Move::Tick);

pub struct Replay<'a> {
    session: Session,
    options: &'a Options<'a>,
    playback: Playback,
    next: Option<Command>,
    /// How much of this tick's time its moves have taken.
    spent: Duration,
    is_paused: bool,
}

impl<'a> Replay<'a> {
    pub fn new(session: Session, mut playback: Playback, options: &'a Options) -> Result<Self> {
        Ok(Self {
            session,
            options,
            next: playback.next_command()?,
            playback,
            spent: Duration::ZERO,
            is_paused: false,
        })
    }

    fn pause_before(&self, command: Command) -> Duration {
        let tick = self.options.tick_for(self.session.tetris());
        match command {
            TICK => tick.saturating_sub(self.spent),
            _ => MAX_PAUSE.min(tick / MOVES_PER_TICK),
        }
    }
}

impl Driver for Replay<'_> {
    fn view(&self) -> View<'_> {
        let message = match self.next {
            None => "The replay has ended. q quits.",
            Some(_) if self.is_paused => "The replay is held. p goes on, and s makes one move.",
            Some(_) => "Replay",
        };
        let view = View::new(self.session.tetris(), self.options, REPLAY_KEYS);
        View { message, ..view }
    }

    fn interval(&self) -> Option<Duration> {
        let next = self.next.filter(|_| !self.is_paused);
        next.map(|command| self.pause_before(command))
    }

    fn on_timer(&mut self) -> Result {
        if let Some(command) = self.next {
            self.spent = match command {
                TICK => Duration::ZERO,
                _ => self.spent + self.pause_before(command),
            };
            self.session.obey(command);
            self.next = self.playback.next_command()?;
        }
        Ok(())
    }

    fn on_key(&mut self, command: Option<Command>, _: Instant) -> Result {
        if command == Some(Command::classic(Move::Pause)) {
            self.is_paused = !self.is_paused;
        } else if command == Some(Command::classic(Move::Step)) && self.is_paused {
            self.on_timer()?;
        }
        Ok(())
    }
}
