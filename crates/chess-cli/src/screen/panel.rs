//! Drawing what is beside the board: the players, what each has captured, and the moves.

use arcade_chess::{Color, Game};
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::ScreenState;
use super::board::padded;
use super::layout::Layout;
use crate::theme::captured;

/// Draws each player on their own side of the board, and the moves between them.
pub fn draw(state: &ScreenState, layout: &Layout, frame: &mut Frame) {
    let near = state.session.facing();
    let rule = || Line::from("─".repeat(layout.panel.width.into())).dim();
    let height = usize::from(layout.moves.height);
    let rows = move_rows(state.session.game());
    let first = rows.len().saturating_sub(height + state.rows_back);
    let moves = (first..first + height).map(|row| rows.get(row).map_or("", String::as_str));

    let mut lines = vec![name(state, !near), captured_pieces(state, !near), rule()];
    lines.extend(moves.map(Line::from));
    lines.extend([rule(), captured_pieces(state, near), name(state, near)]);
    frame.render_widget(Text::from(lines), layout.panel);
}

/// The side and its player, with a pointer when it is to move.
fn name(state: &ScreenState, color: Color) -> Line<'static> {
    let game = state.session.game();
    let name = match state.session.name(color) {
        Some(name) => format!("{color}: {name}"),
        None => color.to_string(),
    };
    if game.position().turn() == color && game.ending().is_none() {
        Line::from(format!("> {name}")).bold()
    } else {
        Line::from(format!("  {name}"))
    }
}

/// The pieces that the opponent of `color` has lost.
fn captured_pieces(state: &ScreenState, color: Color) -> Line<'static> {
    let theme = state.theme;
    let mut pieces = captured(state.session.game(), !color).peekable();
    let mut line = Line::from(" ");
    if pieces.peek().is_some() {
        line.extend(padded(theme, pieces, theme.captured_background()));
    }
    line
}

/// The moves of `game`, a numbered pair to each row.
pub fn move_rows(game: &Game) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (position, chess_move) in game.history() {
        let (number, san) = (position.move_number(), position.san(chess_move));
        match (position.turn(), rows.last_mut()) {
            (Color::White, _) => rows.push(format!("{number:4}. {san:9}")),
            (Color::Black, Some(row)) => *row += &san,
            (Color::Black, None) => rows.push(format!("{number:4}. {:9}{san}", "...")),
        }
    }
    rows
}
