//! The full screen: drawing on it, and waiting for what happens next.

use std::io;
use std::panic;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use arcade_core::{Error, Result};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::crossterm::{style, terminal};
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};

use crate::events::{self, Event, Message, Waker};
use crate::modes::{self, Modes, Mouse, Releases};
use crate::output::Output;
use crate::signals::{self, Signals};

/// The window of a terminal that does not know its own size, such as a serial line.
const DEFAULT_WINDOW: Rect = Rect::new(0, 0, 80, 24);

type Canvas = Terminal<CrosstermBackend<Output>>;

/// Whether the window had room for what a program wanted to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It was drawn.
    Fits,
    /// A notice was drawn in its place. The game should wait.
    TooSmall,
}

/// The whole terminal, until this is dropped.
///
/// A process enters it once, as its last dialogue: the keyboard is read, and the ending signals
/// are caught, until the process ends.
pub struct Screen {
    canvas: Canvas,
    modes: Modes,
    messages: Receiver<Message>,
    waker: Waker,
    signals: Signals,
}

impl Screen {
    /// Takes the terminal, which must be both stdin and stdout.
    pub fn enter(mouse: Mouse) -> Result<Self> {
        let releases = Releases::Ignored;
        Self::enter_in(Modes { mouse, releases })
    }

    /// Takes the terminal as [`enter`](Self::enter) does, and asks it to report keys that are let go.
    ///
    /// Many terminals cannot, and the only proof that one can is the first release. When the window
    /// loses the focus, releases may be missed, and the program gets
    /// [`ALL_KEYS_UP`](crate::ALL_KEYS_UP).
    pub fn enter_with_releases(mouse: Mouse) -> Result<Self> {
        let releases = Releases::Reported;
        Self::enter_in(Modes { mouse, releases })
    }

    fn enter_in(modes: Modes) -> Result<Self> {
        Self::try_enter(modes)
            .map_err(|cause| Error::Failed(format!("cannot use the terminal: {cause}")))
    }

    fn try_enter(modes: Modes) -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        let waker = Waker(sender);
        // `Colors` has already chosen between NO_COLOR and `--color`, so crossterm must not do it
        // again.
        style::force_color_output(true);
        give_back_on_panic(waker.clone());
        let mut screen = Self {
            canvas: new_canvas(&waker)?,
            signals: Signals::watch(&waker)?,
            modes,
            messages,
            waker,
        };
        modes::take(modes)?;
        screen.clear()?;
        events::watch_input(screen.waker(), modes.releases);
        Ok(screen)
    }

    /// Draws a frame with `render`, or says that the window is smaller than it `needs` to be.
    ///
    /// Only the cells that have changed are sent.
    pub fn draw(&mut self, needs: Size, render: impl FnOnce(&mut Frame)) -> Fit {
        let mut fit = Fit::Fits;
        let follows_window = self.canvas.get_frame().area() == window() || self.clear().is_ok();
        let drawn = self.canvas.draw(|frame| {
            if frame.area().width >= needs.width && frame.area().height >= needs.height {
                render(frame);
            } else {
                fit = Fit::TooSmall;
                say_too_small(frame, needs);
            }
        });
        if !follows_window || drawn.is_err() {
            self.waker.quit();
        }
        fit
    }

    /// Sleeps until the next event. Gives `None` if the `timeout` passes first.
    pub fn next_event(&mut self, timeout: Option<Duration>) -> Option<Event> {
        if self.signals.told_to_end() {
            return Some(Event::Quit);
        }
        let message = match timeout {
            Some(timeout) => self.messages.recv_timeout(timeout).ok()?,
            None => self.messages.recv().ok()?,
        };
        let event = match message {
            Message::Event(event) => Ok(event),
            Message::Suspend => self.suspend(),
            // SIGSTOP gives no warning, and a shell may have set its own modes since.
            Message::Continued if self.signals.take_continued() => self.resume(),
            Message::Continued => Ok(Event::Resumed),
            Message::Repaint => self.clear().map(|()| Event::Resized),
        };
        Some(event.unwrap_or(Event::Quit))
    }

    /// Gives a handle with which another thread can end the wait for an event.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    fn suspend(&mut self) -> io::Result<Event> {
        if !signals::can_stop() {
            return Ok(Event::Resumed);
        }
        modes::give_back();
        self.signals.stop();
        self.resume()
    }

    /// Takes the terminal afresh, whatever was done to it while the process was stopped.
    fn resume(&mut self) -> io::Result<Event> {
        // `kill %1` continues a job in the background, where taking the terminal would stop it.
        if self.signals.told_to_end() {
            return Ok(Event::Quit);
        }
        modes::give_back();
        modes::take(self.modes)?;
        self.clear()?;
        Ok(Event::Resumed)
    }

    /// Starts again from an empty window of the present size.
    fn clear(&mut self) -> io::Result<()> {
        self.canvas = new_canvas(&self.waker)?;
        self.canvas.backend_mut().clear()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        modes::give_back();
    }
}

fn window() -> Rect {
    match terminal::size() {
        Ok((width @ 1.., height @ 1..)) => Rect::new(0, 0, width, height),
        _ => DEFAULT_WINDOW,
    }
}

fn new_canvas(waker: &Waker) -> io::Result<Canvas> {
    let backend = CrosstermBackend::new(Output::new(waker.clone()));
    let viewport = Viewport::Fixed(window());
    Terminal::with_options(backend, TerminalOptions { viewport })
}

/// A panic's message would vanish with the full screen, so the terminal goes back first.
fn give_back_on_panic(waker: Waker) {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        modes::give_back();
        print_message(panic);
        waker.quit();
    }));
}

fn say_too_small(frame: &mut Frame, needs: Size) {
    let mut area = frame.area();
    let notice = format!(
        "The window is too small.\nIt is {}x{}, and the game needs {}x{}.\nCtrl-C quits.",
        area.width, area.height, needs.width, needs.height
    );
    area.y = area.height / 3;
    area.height -= area.y;
    let notice = Paragraph::new(notice).centered().wrap(Wrap { trim: true });
    frame.render_widget(notice, area);
}
