//! Drawing a whole frame.

use arcade_chess::Piece;
use arcade_core::visible;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders, Clear, Paragraph, Wrap};

use super::board::padded;
use super::layout::Layout;
use super::{Page, ScreenState, board, panel};
use crate::session::title;

const BOARD_KEYS: &str =
    "Click, use the arrows and Enter, or type a move, undo, hint, help or quit.";
const CHOOSER_KEYS: &str =
    "Click a piece, use the arrows and Enter, or press its letter. Esc cancels.";
const QUESTION_KEYS: &str = "Type the answer and press Enter. Esc cancels.";
const ENDING_KEYS: &str = "Type new, undo, save FILE, help or quit.";
const PAGE_KEYS: &str = "The arrows scroll. Esc goes back to the board.";

/// Draws all of `state`.
pub fn draw(state: &ScreenState, frame: &mut Frame) {
    let layout = state.layout();
    match &state.page {
        Some(page) => draw_page(page, &layout, frame),
        None => draw_game(state, &layout, frame),
    }
    draw_prompt(state, layout.prompt, frame);
    frame.render_widget(keys(state).dim(), layout.keys);
}

/// What the player can do now.
fn keys(state: &ScreenState) -> &'static str {
    if state.page.is_some() {
        PAGE_KEYS
    } else if !state.session.promotions().is_empty() {
        CHOOSER_KEYS
    } else if state.session.has_question() {
        QUESTION_KEYS
    } else if state.session.is_over() {
        ENDING_KEYS
    } else {
        BOARD_KEYS
    }
}

fn draw_game(state: &ScreenState, layout: &Layout, frame: &mut Frame) {
    let rules = state.session.game().position().rules();
    frame.render_widget(title(rules).bold(), layout.title);
    board::draw(state, layout, frame.buffer_mut());
    panel::draw(state, layout, frame);
    let status = state.session.status().map(Stylize::bold);
    let thinking = (state.session.is_thinking()).then(|| "The computer is thinking...".into());
    let words = status.into_iter().chain(thinking);
    let status: Line = words.flat_map(|words: Span| [words, " ".into()]).collect();
    frame.render_widget(status, layout.status);
    let message = Paragraph::new(state.message.as_str()).wrap(Wrap { trim: true });
    frame.render_widget(message, layout.message);
    if !state.session.promotions().is_empty() {
        draw_chooser(state, layout, frame);
    }
}

/// The prompt and what has been typed. A long line shows its end.
fn draw_prompt(state: &ScreenState, area: Rect, frame: &mut Frame) {
    let line = Line::from(vec![
        state.session.prompt().bold(),
        visible(&state.typed).into(),
    ]);
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = width.saturating_sub(area.width - 1);
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position((area.x + (width - hidden), area.y));
}

fn draw_page(page: &Page, layout: &Layout, frame: &mut Frame) {
    let below = page
        .lines
        .len()
        .saturating_sub(page.scroll + layout.page_lines());
    let more = if below > 0 { " more below " } else { "" };
    let rules = Block::new().borders(Borders::TOP | Borders::BOTTOM);
    let rules = rules.title_bottom(Line::from(more).centered());
    let seen = page
        .lines
        .iter()
        .skip(page.scroll)
        .take(layout.page_lines());
    let text: Text = seen.map(String::as_str).collect();
    frame.render_widget(Paragraph::new(text).block(rules), layout.page);
}

fn draw_chooser(state: &ScreenState, layout: &Layout, frame: &mut Frame) {
    let (theme, color) = (state.theme, state.session.game().position().turn());
    let promotions = state.session.promotions();
    let row = |(index, role)| {
        let name = Span::from(format!(" {role:8}"));
        let (pointer, name) = if index == state.choice {
            (" > ", name.reversed())
        } else {
            ("   ", name)
        };
        let mut line = Line::from(pointer);
        line.extend(padded(
            theme,
            [Piece { color, role }],
            theme.captured_background(),
        ));
        line + name
    };
    let roles = promotions
        .iter()
        .filter_map(|chess_move| chess_move.promotion);
    let rows: Text = roles.enumerate().map(row).collect();
    let area = layout.chooser(promotions.len());
    frame.render_widget(Clear, area);
    let border = Block::bordered().title(" Promote to ");
    frame.render_widget(Paragraph::new(rows).block(border), area);
}
