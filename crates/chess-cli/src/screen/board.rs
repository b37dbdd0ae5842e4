//! Drawing the board.

use arcade_chess::{Bitboard, Color, Piece, Square};
use arcade_screen::Ink;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{self, Style};
use ratatui::text::{Line, Span};

use super::Desk;
use super::layout::Layout;
use crate::look::{Look, Mark, file_letter};

/// Draws the squares, the pieces and the labels.
pub fn draw(desk: &Desk, layout: &Layout, buffer: &mut Buffer) {
    let targets = desk.targets(desk.lit_piece());
    for row in 0..=desk.last_row() {
        for column in 0..8 {
            let (square, area) = (desk.square((column, row)), layout.square(column, row));
            draw_square(desk, square, targets, area, buffer);
            let (x, y) = middle(area);
            if column == 0 {
                let rank = (square.rank() + 1).to_string();
                buffer.set_string(area.x - 2, y, rank, Style::new());
            }
            if row == desk.last_row() {
                let file = file_letter(square).to_string();
                buffer.set_string(x, area.bottom(), file, Style::new());
            }
        }
    }
}

/// The `pieces` side by side on `ground`, each between two spaces.
pub fn padded(look: Look, pieces: impl IntoIterator<Item = Piece>, ground: Ink) -> Line<'static> {
    let space = Span::styled(" ", ground_style(look, ground));
    let mut line = Line::from(space.clone());
    for piece in pieces {
        let style = piece_style(look, piece.color, ground);
        line.extend([Span::styled(look.symbol(piece), style), space.clone()]);
    }
    line
}

fn ground_style(look: Look, ground: Ink) -> Style {
    if look.has_color() {
        Style::new().bg(style::Color::Indexed(ground))
    } else {
        Style::new()
    }
}

fn piece_style(look: Look, color: Color, ground: Ink) -> Style {
    if look.has_color() {
        ground_style(look, ground).fg(style::Color::Indexed(look.ink(color)))
    } else {
        Style::new()
    }
}

fn draw_square(desk: &Desk, square: Square, targets: Bitboard, area: Rect, buffer: &mut Buffer) {
    let (look, game) = (desk.look, desk.session.game());
    let piece = game.position().board().piece_at(square);
    let mark = if desk.lit_piece() == Some(square) || targets.has(square) {
        Mark::Chosen
    } else {
        Mark::of(square, game)
    };
    let ground = look.ground(square, mark);
    let signs = piece_style(look, Color::White, ground);
    buffer.set_style(area, ground_style(look, ground));
    if !look.has_color() {
        draw_without_color(square, mark, area, buffer);
    }
    let (x, y) = middle(area);
    match piece {
        Some(piece) => {
            buffer.set_line(x - 1, y, &padded(look, [piece], ground), area.width);
        }
        None if targets.has(square) => buffer.set_string(x - 1, y, " • ", signs),
        None => {}
    }
    if desk.cursor_square() == Some(square) {
        draw_cursor(area, signs.bold(), buffer);
    }
}

/// Shades a dark square, and puts a sign in the corner of a marked one.
fn draw_without_color(square: Square, mark: Mark, area: Rect, buffer: &mut Buffer) {
    if Bitboard::DARK.has(square) {
        for cell in area.positions() {
            buffer[cell].set_char('░');
        }
    }
    let sign = match mark {
        Mark::Plain => return,
        Mark::LastMove => '~',
        Mark::Check => '!',
        Mark::Chosen => '*',
    };
    buffer[(middle(area).0, area.y)].set_char(sign);
}

fn draw_cursor(area: Rect, style: Style, buffer: &mut Buffer) {
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    let corners = [
        (area.x, area.y, "┏"),
        (right, area.y, "┓"),
        (area.x, bottom, "┗"),
        (right, bottom, "┛"),
    ];
    for (x, y, corner) in corners {
        buffer.set_string(x, y, corner, style);
    }
}

fn middle(area: Rect) -> (u16, u16) {
    (area.x + area.width / 2, area.y + area.height / 2)
}
