//! Drawing what is beside the board: the players, what each has captured, and the moves.

use arcade_chess::{Color, Game};
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::Desk;
use super::board::padded;
use super::layout::Layout;
use crate::look::captured;

/// Draws each player on their own side of the board, and the moves between them.
pub fn draw(desk: &Desk, layout: &Layout, frame: &mut Frame) {
    let near = desk.session.facing();
    let rule = || Line::from("─".repeat(layout.panel.width.into())).dim();
    let height = usize::from(layout.moves.height);
    let rows = move_rows(desk.session.game());
    let first = rows.len().saturating_sub(height + desk.rows_back);
    let moves = (first..first + height).map(|row| rows.get(row).map_or("", String::as_str));

    let mut lines = vec![name(desk, !near), prizes(desk, !near), rule()];
    lines.extend(moves.map(Line::from));
    lines.extend([rule(), prizes(desk, near), name(desk, near)]);
    frame.render_widget(Text::from(lines), layout.panel);
}

/// The side and its player, with a pointer when it is to move.
fn name(desk: &Desk, color: Color) -> Line<'static> {
    let game = desk.session.game();
    let name = match desk.session.name(color) {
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
fn prizes(desk: &Desk, color: Color) -> Line<'static> {
    let look = desk.look;
    let mut pieces = captured(desk.session.game(), !color).peekable();
    let mut line = Line::from(" ");
    if pieces.peek().is_some() {
        line.extend(padded(look, pieces, look.tray()));
    }
    line
}

/// The moves of `game`, a numbered pair to each row.
pub fn move_rows(game: &Game) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (position, step) in game.history() {
        let (number, san) = (position.move_number(), position.san(step));
        match (position.turn(), rows.last_mut()) {
            (Color::White, _) => rows.push(format!("{number:4}. {san:9}")),
            (Color::Black, Some(row)) => *row += &san,
            (Color::Black, None) => rows.push(format!("{number:4}. {:9}{san}", "...")),
        }
    }
    rows
}
