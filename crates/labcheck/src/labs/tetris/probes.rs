//! Questions that get a game of their own, which is not judged.

use std::io;

use super::cells::Cells;
use super::screen::Screen;
use super::stop::Stop;
use super::window::{Event, IDLE_KEY, LEFT, Launcher, RIGHT};
use crate::report::clipped;

/// How many lines of what the key b prints are shown.
const BONUS_LINES: usize = 40;

/// When a game shows what has happened.
#[derive(PartialEq)]
pub enum Redrawing {
    Prompt,
    /// The timer draws first and then moves the piece, but any key draws the game anew.
    LateUntilAnyKey,
    /// Likewise, but only the keys of play draw it anew.
    Late,
    /// The keys move the piece, but that is drawn only on the next step of the timer.
    OnlyByTimer,
}

/// Finds out when the game is drawn.
pub fn redrawing(launcher: &Launcher) -> io::Result<Redrawing> {
    let ask = |question: fn(Screen) -> Result<bool, Stop>| -> io::Result<bool> {
        let answer = Screen::open(launcher.launch()?).and_then(question);
        Ok(answer.unwrap_or(false))
    };
    Ok(if ask(timer_shows_a_move)? {
        Redrawing::OnlyByTimer
    } else if !ask(|screen| keys_show_a_fall(screen, &[LEFT, RIGHT]))? {
        Redrawing::Prompt
    } else if ask(|screen| keys_show_a_fall(screen, &[IDLE_KEY]))? {
        Redrawing::LateUntilAnyKey
    } else {
        Redrawing::Late
    })
}

/// Whether Left changes nothing in the picture, and the timer then shows the piece further left.
fn timer_shows_a_move(mut screen: Screen) -> Result<bool, Stop> {
    let left_edge = |screen: &Screen| screen.cells()?.into_iter().map(|(_, col)| col).min();
    screen.wait_for_change()?;
    let before = left_edge(&screen);
    screen.send(LEFT)?;
    let has_stayed = left_edge(&screen) == before;
    Ok(has_stayed && screen.wait_for_change()? && left_edge(&screen) == before.map(|col| col - 1))
}

/// Whether `keys`, which should leave the piece where it is, show it one row lower after a step of
/// the timer, and no lower when they are pressed again.
fn keys_show_a_fall(mut screen: Screen, keys: &[Event]) -> Result<bool, Stop> {
    screen.wait_for_change()?;
    let before = screen.cells().unwrap_or_default();
    let mut press_keys = || {
        keys.iter().try_for_each(|&key| screen.send(key))?;
        Ok(screen.cells().unwrap_or_default())
    };
    let (once, twice) = (press_keys()?, press_keys()?);
    let lower: Cells = before.iter().map(|&(row, col)| (row + 1, col)).collect();
    Ok(once != before && once == lower && twice == lower)
}

/// What a new game prints when b is pressed, for whoever marks the bonus.
pub fn bonus_note(launcher: &Launcher) -> io::Result<Option<String>> {
    let printed = Screen::open(launcher.launch()?).and_then(|mut screen| {
        screen.send(Event::Key("b"))?;
        Ok(screen.picture().printed.replace('\t', "    "))
    });
    let printed = printed.unwrap_or_default();
    let lines = printed.lines().filter(|line| !line.trim().is_empty());
    let shown = lines.take(BONUS_LINES).map(|line| clipped(line.trim_end()));
    let lines: Vec<String> = shown.collect();
    let heading = "The key b printed this, for whoever marks the bonus:";
    Ok((!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n"))))
}
