//! What a program on the screen waits for. Threads send it all down one channel.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};

use crate::modes::Releases;

/// The release that is reported when others may have been missed, as when the focus is lost.
pub const ALL_KEYS_UP: KeyEvent =
    KeyEvent::new_with_kind(KeyCode::Null, KeyModifiers::NONE, KeyEventKind::Release);

/// The start of Unicode's Greek block, which is the first after the Latin alphabets.
const FIRST_NON_LATIN: char = '\u{370}';

/// Something that a program on the screen must answer. It should draw again after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key was pressed, or repeats. Its release is reported only to a program that
    /// [asks](crate::Screen::enter_with_releases).
    Key(KeyEvent),
    /// The mouse was used, while [captured](crate::Mouse::Captured).
    Mouse(MouseEvent),
    /// The program must draw again, since the window has a new size.
    Resized,
    /// The program is back, after Ctrl-Z and `fg`.
    Resumed,
    /// Another thread called [`Waker::wake`].
    Woken,
    /// The program must end: Ctrl-C, a signal, or the terminal has gone.
    Quit,
}

/// What the threads tell the screen.
#[derive(Debug, PartialEq)]
pub(crate) enum Message {
    Event(Event),
    /// Restore the terminal and stop the process, as Ctrl-Z does.
    Suspend,
    /// The process was stopped, and runs again.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal sends it"))]
    Continued,
    /// Draw everything afresh, since something else has written on the screen.
    Repaint,
}

/// Lets another thread end the wait in [`Screen::next_event`](crate::Screen::next_event).
#[derive(Clone, Debug)]
pub struct Waker(pub(crate) Sender<Message>);

impl Waker {
    /// Sends [`Event::Woken`]. It never blocks, and does nothing once the screen is gone.
    pub fn wake(&self) {
        self.send(Message::Event(Event::Woken));
    }

    pub(crate) fn quit(&self) {
        self.send(Message::Event(Event::Quit));
    }

    pub(crate) fn send(&self, message: Message) {
        // This fails only when the screen has been dropped, and then nothing waits for the message.
        let _ = self.0.send(message);
    }
}

/// Starts the thread that reads the keyboard and the mouse.
pub(crate) fn watch_input(waker: Waker, releases: Releases) {
    // crossterm hears of a resize only after its first poll, so that must come before any frame.
    let _ = event::poll(Duration::ZERO);
    thread::spawn(move || {
        while let Ok(input) = event::read() {
            if let Some(message) = message_for(&input, releases) {
                waker.send(message);
            }
        }
        waker.quit();
    });
}

fn message_for(input: &event::Event, releases: Releases) -> Option<Message> {
    let release = |key| (releases == Releases::Reported).then_some(Message::Event(Event::Key(key)));
    match *input {
        // Shift, Ctrl and the like are reported only as part of another key.
        event::Event::Key(key) if matches!(key.code, KeyCode::Modifier(_)) => None,
        event::Event::Key(key) if key.kind == KeyEventKind::Release => release(key),
        event::Event::FocusLost => release(ALL_KEYS_UP),
        event::Event::Key(key) => Some(match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => Message::Event(Event::Quit),
            (KeyModifiers::CONTROL, KeyCode::Char('z' | 'я' | 'ζ')) => Message::Suspend,
            (KeyModifiers::CONTROL, KeyCode::Char('l')) => Message::Repaint,
            // The kitty protocol sends the layout's own letter, and crossterm drops the Latin one
            // that comes with it. So a letter of any other script may be the key of Ctrl-C.
            (KeyModifiers::CONTROL, KeyCode::Char(FIRST_NON_LATIN..)) => {
                Message::Event(Event::Quit)
            }
            _ => Message::Event(Event::Key(key)),
        }),
        event::Event::Mouse(mouse) => Some(Message::Event(Event::Mouse(mouse))),
        event::Event::Resize(..) if cfg!(not(unix)) => Some(Message::Repaint),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_and_a_repeat_act_and_a_release_only_if_it_was_asked_for() {
        let acts = |kind, releases| {
            let key = KeyEvent::new_with_kind(KeyCode::Left, KeyModifiers::NONE, kind);
            message_for(&event::Event::Key(key), releases).is_some()
        };
        assert!(acts(KeyEventKind::Press, Releases::Ignored));
        assert!(acts(KeyEventKind::Repeat, Releases::Ignored));
        assert!(!acts(KeyEventKind::Release, Releases::Ignored));
        assert!(acts(KeyEventKind::Release, Releases::Reported));
    }

    #[test]
    fn ctrl_c_quits_in_every_script() {
        let with_ctrl = |letter| {
            let key = KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
            message_for(&event::Event::Key(key), Releases::Reported).unwrap()
        };
        for letter in ['c', '\u{441}', 'ψ', 'ב', 'แ'] {
            assert_eq!(with_ctrl(letter), Message::Event(Event::Quit));
        }
        assert_eq!(with_ctrl('я'), Message::Suspend);
        assert!(matches!(with_ctrl('é'), Message::Event(Event::Key(_))));
    }
}
