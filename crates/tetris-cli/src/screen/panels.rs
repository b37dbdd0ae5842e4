//! The panels beside the board, and the panel of text that is shown in place of the board.

use arcade_screen::centered;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget};

use super::cells::CELL_WIDTH;
use super::keys::BONUS_KEYS;
use super::scorer::Ranking;
use super::view::View;
use crate::scene::CellView;
use arcade_tetris::bonus::Mode;
use arcade_tetris::classic::{Color, Piece, Shape, State};

pub const SIDE_WIDTH: u16 = Shape::MAX_CELLS_ACROSS as u16 * CELL_WIDTH;
pub const KEYS_WIDTH: u16 = 22;

/// In bonus mode: the score, the best score, the level and the rows, and a blank line.
const FIGURES_HEIGHT: u16 = 5;

/// The rows that the tallest of the panels beside the board takes.
pub fn height(view: &View) -> u16 {
    let keys = match view.tetris.mode() {
        Mode::Classic => return view.keys.len() as u16 + 1,
        Mode::Bonus => BONUS_KEYS.len() as u16 + 1,
    };
    keys.max(piece_box_height(view, view.tetris.preview().count()))
}

/// The score. Bonus mode adds its other figures, and the held piece. Gives the room under them.
pub fn score(view: &View, area: Rect, buffer: &mut Buffer) -> Rect {
    let (tetris, game) = (view.tetris, view.tetris.game());
    let mut lines = vec![figure("Score", game.score).bold()];
    let mut rows_used = 1;
    if tetris.mode() == Mode::Bonus {
        rows_used = FIGURES_HEIGHT + piece_box_height(view, 1);
        let best = view.ranking.table.first().map_or(0, |entry| entry.score);
        lines.push(figure("Best", best));
        lines.push(figure("Level", tetris.level()));
        lines.push(figure("Rows", game.rows_removed));
        piece_box(
            view,
            "Hold",
            &[tetris.held()],
            below(area, FIGURES_HEIGHT),
            buffer,
        );
    }
    Text::from(lines).render(area, buffer);
    below(area, rows_used + 1)
}

pub fn preview(view: &View, area: Rect, buffer: &mut Buffer) {
    let pieces: Vec<_> = view.tetris.preview().map(Some).collect();
    piece_box(view, "Next", &pieces, area, buffer);
}

/// The keys, which give way to the high scores when a game in bonus mode is over.
pub fn keys_or_scores(view: &View, area: Rect, buffer: &mut Buffer) {
    let has_ended = view.tetris.mode() == Mode::Bonus && view.tetris.game().state == State::Over;
    let Ranking { table, place } = view.ranking;
    let mut lines = Vec::new();
    if has_ended && !table.is_empty() {
        lines.push(Line::from("High scores").bold());
        for (index, entry) in table.iter().enumerate() {
            let line = Line::from(format!(
                "{:>2}. {:>6}  {}",
                index + 1,
                entry.score,
                entry.date
            ));
            lines.push(if place == Some(index) {
                line.reversed()
            } else {
                line
            });
        }
    } else {
        lines.push(Line::from("Keys").bold());
        for (key, meaning) in view.keys {
            lines.push(Line::from(vec![
                format!("{key:<7}").bold(),
                (*meaning).into(),
            ]));
        }
    }
    Text::from(lines).render(area, buffer);
}

/// `text` in a box in the middle of the `window`.
pub fn text_panel(text: &str, window: Rect, buffer: &mut Buffer) {
    let text = Text::from(text);
    let size = Size::new(text.width() as u16 + 4, text.height() as u16 + 2);
    let area = centered(size, window);
    let footer = if area.as_size() == size {
        " Any key plays; q quits "
    } else {
        " Enlarge to read all; any key plays "
    };
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title_top(Line::from(" T E T R I S ").bold().centered())
        .title_bottom(Line::from(footer).bold().centered());
    Paragraph::new(text).block(border).render(area, buffer);
}

fn figure(name: &str, value: u64) -> Line<'static> {
    Line::from(format!("{name}: {value}"))
}

/// A title, and for each piece its rows with a blank one above.
fn piece_box_height(view: &View, pieces: usize) -> u16 {
    1 + (view.tallest + 1) * pieces as u16 + 1
}

/// A `title` over a blue box, with room for each of `pieces`.
fn piece_box(view: &View, title: &str, pieces: &[Option<&Piece>], area: Rect, buffer: &mut Buffer) {
    let area = Rect {
        height: piece_box_height(view, pieces.len()),
        ..area
    }
    .intersection(area);
    Line::from(title).bold().render(area, buffer);
    buffer.set_style(below(area, 1), view.painter().on_blue(Color::WHITE));
    for (slot, piece) in (0..).zip(pieces) {
        let Some(Piece { block, shape }) = piece else {
            continue;
        };
        let x = area.x + (SIDE_WIDTH - shape.width as u16 * CELL_WIDTH) / 2;
        let y = area.y + 2 + slot * (view.tallest + 1) + (view.tallest - shape.height as u16) / 2;
        for (row, col) in shape.cells() {
            let cell = Rect::new(x + col as u16 * CELL_WIDTH, y + row as u16, CELL_WIDTH, 1);
            view.painter()
                .paint(CellView::Falling(*block), cell, buffer);
        }
    }
}

/// `area` without its first `rows`.
fn below(area: Rect, rows: u16) -> Rect {
    Rect {
        y: area.y + rows,
        height: area.height.saturating_sub(rows),
        ..area
    }
}
