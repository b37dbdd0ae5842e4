//! Switching the terminal to a game's modes, and back to the shell's.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ratatui::crossterm::cursor::{Hide, Show};
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};

/// Whether a program wants the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    /// The terminal keeps it, for selecting text.
    Ignored,
    /// The program gets [`Event::Mouse`](crate::Event::Mouse).
    Captured,
}

/// How the terminal was taken, while it is. This is global because the panic hook needs it.
static TAKEN: Mutex<Option<Mouse>> = Mutex::new(None);

fn taken() -> MutexGuard<'static, Option<Mouse>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn is_taken() -> bool {
    taken().is_some()
}

pub(crate) fn take(mouse: Mouse) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    *taken() = Some(mouse);
    execute!(io::stdout(), EnterAlternateScreen, Hide)?;
    if mouse == Mouse::Captured {
        execute!(io::stdout(), EnableMouseCapture)?;
    }
    Ok(())
}

/// Undoes [`take`], if it is in force. Each step is tried, even if the one before has failed.
pub(crate) fn give_back() {
    let Some(mouse) = taken().take() else { return };
    if mouse == Mouse::Captured {
        let _ = execute!(io::stdout(), DisableMouseCapture);
    }
    let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}
