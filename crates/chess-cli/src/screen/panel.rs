//! Drawing what is beside the board: the players, what each has captured, and the moves.

use arcade_chess::{Color, Game};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders};

use super::Desk;
use super::board::piece_style;
use crate::look::captured;

/// Draws each player on their own side of the board, and the moves between them.
pub fn draw(desk: &Desk, area: Rect, frame: &mut Frame) {
    let rows = [
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(2),
    ];
    let [top, middle, bottom] = Layout::vertical(rows).areas(area);
    let near = desk.session.facing();
    frame.render_widget(
        Text::from(vec![name(desk, !near), prizes(desk, !near)]),
        top,
    );
    frame.render_widget(
        Text::from(vec![prizes(desk, near), name(desk, near)]),
        bottom,
    );

    let rules = Block::new()
        .borders(Borders::TOP | Borders::BOTTOM)
        .border_style(Style::new().dim());
    let list = rules.inner(middle);
    frame.render_widget(rules, middle);
    frame.render_widget(last_moves(desk.session.game(), list.height.into()), list);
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
    let pieces = captured(desk.session.game(), !color);
    let symbols: String = pieces.map(|piece| look.symbol(piece) + " ").collect();
    if symbols.is_empty() {
        return Line::default();
    }
    let style = piece_style(look, !color, look.tray());
    Line::from(vec![" ".into(), Span::styled(format!(" {symbols}"), style)])
}

/// The last moves of `game` that fit in so many `rows`, a numbered pair to each.
fn last_moves(game: &Game, rows: usize) -> Text<'static> {
    let mut lines: Vec<String> = Vec::new();
    let older = game.moves().len().saturating_sub(2 * rows + 1);
    for (position, step) in game.history().skip(older) {
        let (number, san) = (position.move_number(), position.san(step));
        match (position.turn(), lines.last_mut()) {
            (Color::White, _) => lines.push(format!("{number:4}. {san:9}")),
            (Color::Black, Some(line)) => *line += &san,
            (Color::Black, None) => lines.push(format!("{number:4}. {:9}{san}", "...")),
        }
    }
    lines
        .split_off(lines.len().saturating_sub(rows))
        .into_iter()
        .collect()
}
