//! The game on a full screen.
//!
//! Whatever the mouse or the cursor does to the game is put into the words that a player would
//! type, and given to the same [`Session`] as in line mode.

mod board;
mod controls;
mod layout;
mod panel;
mod thinker;
mod view;

use arcade_chess::{Bitboard, Square};
use arcade_core::Result;
use arcade_screen::{Event, Fit, Mouse, Screen};
use ratatui::layout::Rect;

use crate::session::{Reply, Session};
use crate::theme::Theme;
use layout::Layout;
use thinker::Thinker;

/// A longer reply may not fit under the board, and opens as a page.
const MAX_MESSAGE_LENGTH: usize = 180;

/// A session, and all that the screen shows besides.
struct ScreenState {
    session: Session,
    theme: Theme,
    /// The window, when it was last drawn.
    window: Rect,
    /// The column and row of the cursor, once an arrow key has been used.
    cursor: Option<(u8, u8)>,
    /// The square of the piece that has been picked up.
    held: Option<Square>,
    /// The place of the highlighted piece in the promotion chooser.
    choice: usize,
    /// How many rows the list of moves has been scrolled back.
    rows_back: usize,
    typed: String,
    message: String,
    page: Option<Page>,
    is_leaving: bool,
}

/// A long reply, shown over the board.
struct Page {
    lines: Vec<String>,
    scroll: usize,
}

/// Plays `session` on the whole terminal from its `opening`, until the player leaves.
pub fn run(session: Session, opening: Vec<Reply>, theme: Theme) -> Result {
    let mut screen = Screen::enter(Mouse::Captured)?;
    let mut thinker = Thinker::new(screen.waker());
    let mut state = ScreenState::new(session, theme);
    state.show(opening);
    while !state.is_leaving {
        thinker.follow(state.session.task());
        let fit = screen.draw(layout::MIN_WINDOW, |frame| {
            state.window = frame.area();
            view::draw(&state, frame);
        });
        match screen.next_event(None) {
            Some(Event::Quit) | None => break,
            Some(Event::Key(key)) if fit == Fit::Fits => state.press(key),
            Some(Event::Mouse(mouse)) if fit == Fit::Fits => state.point(mouse),
            Some(Event::Woken) => {
                if let Some(result) = thinker.take_result() {
                    let replies = state.session.finish_task(result);
                    state.show(replies);
                }
            }
            Some(_) => {}
        }
    }
    Ok(())
}

impl ScreenState {
    fn new(session: Session, theme: Theme) -> Self {
        Self {
            session,
            theme,
            window: Rect::default(),
            cursor: None,
            held: None,
            choice: 0,
            rows_back: 0,
            typed: String::new(),
            message: String::new(),
            page: None,
            is_leaving: false,
        }
    }

    fn layout(&self) -> Layout {
        Layout::new(self.window, self.session.game().position().rules().ranks())
    }

    /// Gives the session a `line`, as if it had been typed.
    fn submit(&mut self, line: &str) {
        (self.held, self.choice, self.page) = (None, 0, None);
        self.message.clear();
        let replies = self.session.respond(line);
        self.show(replies);
    }

    fn show(&mut self, replies: Vec<Reply>) {
        for reply in replies {
            match reply {
                Reply::Board => (self.held, self.rows_back) = (None, 0),
                Reply::Line(text) if text.len() <= MAX_MESSAGE_LENGTH => self.message = text,
                Reply::Line(text) | Reply::Page(text) => self.page = Some(Page::new(&text)),
                Reply::Quit => self.is_leaving = true,
            }
        }
    }

    /// Whether `square` has a piece that the player may move now.
    fn can_pick_up(&self, square: Square) -> bool {
        self.session.awaits_move() && self.session.holds_movers_piece(square)
    }

    /// The piece whose moves light up: the one whose square is being typed, or the one picked up.
    fn lit_piece(&self) -> Option<Square> {
        let typed = self.typed.trim_start().get(..2).and_then(Square::from_name);
        typed
            .filter(|&square| self.can_pick_up(square))
            .or(self.held)
    }

    /// The squares to which the piece on `from` can go.
    fn targets(&self, from: Option<Square>) -> Bitboard {
        let moves = self.session.game().position().legal_moves();
        let its_moves = moves
            .iter()
            .filter(|chess_move| Some(chess_move.from) == from);
        its_moves.fold(Bitboard::EMPTY, |all, chess_move| {
            all | Bitboard::of(chess_move.to)
        })
    }
}

impl Page {
    fn new(text: &str) -> Self {
        let lines = textwrap::wrap(text, usize::from(layout::PAGE_WIDTH))
            .into_iter()
            .map(Into::into)
            .collect();
        Self { lines, scroll: 0 }
    }
}
