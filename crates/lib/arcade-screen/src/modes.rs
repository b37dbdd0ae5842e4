//! Switching the terminal to a game's modes, and back to the shell's.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ratatui::crossterm::cursor::{Hide, Show};
use ratatui::crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture,
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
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

/// Whether a program wants to hear of keys that are let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Releases {
    Ignored,
    Reported,
}

/// What a program wants of the terminal.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub(crate) mouse: Mouse,
    pub(crate) releases: Releases,
}

impl Modes {
    /// Windows reports releases unasked, and crossterm refuses to send it the request.
    fn asks_for_releases(self) -> bool {
        self.releases == Releases::Reported && cfg!(unix)
    }
}

/// In the kitty keyboard protocol: every key as an escape code, with its repeats, its release and
/// the character that Shift makes of it. A terminal that does not know the request ignores it.
const EVERY_KEY_EVENT: KeyboardEnhancementFlags =
    KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        .union(KeyboardEnhancementFlags::REPORT_EVENT_TYPES)
        .union(KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS)
        .union(KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES);

/// How the terminal was taken, while it is. This is global because the panic hook needs it.
static TAKEN: Mutex<Option<Modes>> = Mutex::new(None);

fn taken() -> MutexGuard<'static, Option<Modes>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn is_taken() -> bool {
    taken().is_some()
}

pub(crate) fn take(modes: Modes) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    *taken() = Some(modes);
    execute!(io::stdout(), EnterAlternateScreen, Hide)?;
    if modes.mouse == Mouse::Captured {
        execute!(io::stdout(), EnableMouseCapture)?;
    }
    // The full screen has keyboard modes of its own, so they are set and undone while it is on.
    if modes.asks_for_releases() {
        let every_key_event = PushKeyboardEnhancementFlags(EVERY_KEY_EVENT);
        execute!(io::stdout(), every_key_event, EnableFocusChange)?;
    }
    Ok(())
}

/// Undoes [`take`], if it is in force. Each step is tried, even if the one before has failed.
pub(crate) fn give_back() {
    let Some(modes) = taken().take() else { return };
    if modes.asks_for_releases() {
        let _ = execute!(
            io::stdout(),
            DisableFocusChange,
            PopKeyboardEnhancementFlags
        );
    }
    if modes.mouse == Mouse::Captured {
        let _ = execute!(io::stdout(), DisableMouseCapture);
    }
    let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}
