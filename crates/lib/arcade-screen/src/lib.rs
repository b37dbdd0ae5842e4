//! Switches the terminal to a full screen for a game, and always restores it.
//!
//! A program enters the [`Screen`], then draws with ratatui and waits for an [`Event`] in turn.
//! Ctrl-C, an ending signal and a terminal that vanishes all arrive as [`Event::Quit`], so the
//! program saves its files and ends in the usual way. Dropping the screen gives the terminal
//! back, and so does a panic, before its message is printed. Ctrl-Z lends it to the shell.
//!
//! ```no_run
//! use arcade_screen::{Event, Mouse, Screen};
//! use ratatui::layout::Size;
//!
//! let mut screen = Screen::enter(Mouse::Ignored)?;
//! loop {
//!     screen.draw(Size::new(5, 1), |frame| frame.render_widget("Hello", frame.area()));
//!     if screen.next_event(None) == Some(Event::Quit) {
//!         break;
//!     }
//! }
//! # Ok::<(), arcade_core::Error>(())
//! ```

mod colors;
mod events;
mod layout;
mod modes;
mod output;
mod screen;
#[cfg_attr(not(unix), path = "no_signals.rs")]
mod signals;

pub use colors::{Colors, Ink, ansi};
pub use events::{ALL_KEYS_UP, Event, Waker};
pub use layout::centered;
pub use modes::Mouse;
pub use screen::{Fit, Screen};
