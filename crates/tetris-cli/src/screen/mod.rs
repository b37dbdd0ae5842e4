//! Screen mode: the same commands, from keys and a timer, or from a recording.

mod cells;
mod keys;
mod layout;
mod live;
mod panels;
mod replay;
mod scorer;
mod space_bar;
mod timer;
mod view;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use arcade_core::{Console, Result};
use arcade_screen::{Colors, Event, Fit, Mouse, Screen};

use crate::command::Command;
use crate::files::Playback;
use crate::help::bonus_description;
use crate::line_mode::frame;
use crate::session::Session;
use arcade_tetris::bonus::{Mode, Setup, Tetris, tick_at};
use live::Live;
use replay::Replay;
use timer::Timer;
use view::View;

pub struct Options<'a> {
    pub setup: &'a Setup,
    /// The time between ticks, before any level shortens it.
    pub tick: Duration,
    pub colors: Colors,
}

impl Options<'_> {
    fn tick_for(&self, tetris: &Tetris) -> Duration {
        match tetris.mode() {
            Mode::Classic => self.tick,
            Mode::Bonus => tick_at(tetris.level(), self.tick),
        }
    }
}

/// What makes the moves on the screen: a player, or a recording.
trait Driver {
    fn view(&self) -> View<'_>;
    /// How long after the last timed step the next is due, or `None` while the game is stopped.
    fn interval(&self) -> Option<Duration>;
    fn on_timer(&mut self) -> Result;
    /// Answers any key but `q`. A key may stand for no command.
    fn on_key(&mut self, command: Option<Command>, now: Instant) -> Result;
    /// Answers any key that had to wait, and gives the time after which to ask again.
    fn catch_up(&mut self, _now: Instant) -> Option<Duration> {
        None
    }
}

/// Plays until the player quits, and leaves the last frame in the scrollback.
pub fn run(
    session: Session,
    playback: Option<Playback>,
    options: &Options,
    console: &mut Console,
) -> Result {
    if let Some(playback) = playback {
        let mut replay = Replay::new(session, playback, options)?;
        drive(&mut replay)?;
        return write!(console, "{}", frame(replay.view().tetris, options.colors));
    }
    let mut live = Live::new(session, options);
    drive(&mut live)?;
    live.leave();
    if live.has_described_bonus() {
        writeln!(console, "{}\n", bonus_description())?;
    }
    write!(console, "{}", frame(live.view().tetris, options.colors))
}

/// Draws, waits for a key or the timer, and answers both, so that neither can starve the other.
fn drive(driver: &mut impl Driver) -> Result {
    let mut screen = Screen::enter(Mouse::Ignored)?;
    let mut timer = Timer::default();
    loop {
        let key_wait = driver.catch_up(Instant::now());
        let view = driver.view();
        let fit = screen.draw(view.needs(), |frame| view.render(frame));
        let interval = driver.interval().filter(|_| fit == Fit::Fits);
        let tick_wait = timer.wait(interval, Instant::now());
        let event = screen.next_event(tick_wait.into_iter().chain(key_wait).min());
        if event == Some(Event::Resumed) {
            timer = Timer::default();
        }
        if answer(driver, event, fit)?.is_break() {
            return Ok(());
        }
        if timer.fires(driver.interval(), Instant::now()) {
            driver.on_timer()?;
        }
    }
}

fn answer(driver: &mut impl Driver, event: Option<Event>, fit: Fit) -> Result<ControlFlow<()>> {
    match event {
        Some(Event::Quit) => return Ok(ControlFlow::Break(())),
        Some(Event::Key(key)) => match keys::command_for(key) {
            Some(Command::Quit) => return Ok(ControlFlow::Break(())),
            command if fit == Fit::Fits => driver.on_key(command, Instant::now())?,
            _ => {}
        },
        _ => {}
    }
    Ok(ControlFlow::Continue(()))
}
