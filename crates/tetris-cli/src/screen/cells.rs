//! How one cell looks. A character is about twice as high as it is wide, so a square is 2x1.

use arcade_screen::{Colors, Ink};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{self, Style};

use crate::palette::{self, darker, lighter};
use crate::scene::CellView;
use arcade_tetris::bonus::Mode;
use arcade_tetris::classic::Color;

pub const CELL_WIDTH: u16 = 2;

/// The dots that mark the empty cells, to aim by.
const GRID: Color = Color(95, 95, 255);

/// A hollow cell: for each kind of row, its left, middle and right characters.
struct Outline {
    only: [char; 3],
    top: [char; 3],
    middle: [char; 3],
    bottom: [char; 3],
}

const GHOST: Outline = Outline {
    only: ['[', ' ', ']'],
    top: ['┌', '─', '┐'],
    middle: ['│', ' ', '│'],
    bottom: ['└', '─', '┘'],
};

const HINT: Outline = Outline {
    only: ['<', ' ', '>'],
    top: ['╔', '═', '╗'],
    middle: ['║', ' ', '║'],
    bottom: ['╚', '═', '╝'],
};

#[derive(Clone, Copy)]
pub struct Painter {
    pub colors: Colors,
    pub mode: Mode,
}

/// Where a character is in its cell.
#[derive(Clone, Copy)]
struct Part {
    is_left: bool,
    is_right: bool,
    is_top: bool,
    is_bottom: bool,
}

impl Painter {
    /// Fills `area` with one cell.
    pub fn paint(self, cell_view: CellView, area: Rect, buffer: &mut Buffer) {
        for position in area.intersection(buffer.area).positions() {
            let part = Part {
                is_left: position.x == area.left(),
                is_right: position.x + 1 == area.right(),
                is_top: position.y == area.top(),
                is_bottom: position.y + 1 == area.bottom(),
            };
            let (sign, style) = self.look(cell_view, part);
            buffer[position].set_char(sign).set_style(style);
        }
    }

    /// The style of the board's blue, with text in `color`.
    pub fn on_blue(self, color: Color) -> Style {
        self.style(color, Color::BLUE)
    }

    fn look(self, cell_view: CellView, part: Part) -> (char, Style) {
        match cell_view {
            CellView::Empty if part.is_right && part.is_bottom => ('·', self.on_blue(GRID)),
            CellView::Empty => (' ', self.on_blue(GRID)),
            CellView::Ghost(block) => (part.of(&GHOST), self.on_blue(lighter(block.color))),
            CellView::Cleared if self.colors == Colors::None => ('=', Style::new()),
            CellView::Cleared => (' ', self.style(Color::WHITE, Color::WHITE)),
            CellView::Hint => (part.of(&HINT), self.on_blue(Color::WHITE).bold()),
            CellView::Placed(block) | CellView::Falling(block) => match (self.colors, self.mode) {
                (Colors::None, mode) => (plain_block(cell_view, mode, part), Style::new()),
                (_, Mode::Classic) => (' ', self.style(block.color, block.color)),
                (_, Mode::Bonus) => self.shaded(block.color, part),
            },
        }
    }

    /// Light falls from the top left. With sixteen colours there are no shades, only a dark edge.
    fn shaded(self, color: Color, part: Part) -> (char, Style) {
        if self.colors == Colors::Full {
            let shade = |is_lit, is_dark| match (is_lit, is_dark) {
                (true, false) => lighter(color),
                (false, true) => darker(color),
                _ => color,
            };
            let upper = shade(part.is_left || part.is_top, part.is_right);
            let lower = shade(part.is_left, part.is_right || part.is_bottom);
            return ('▀', self.style(upper, lower));
        }
        let edge = if part.is_bottom { '▁' } else { ' ' };
        (edge, self.style(color, color).fg(indexed(palette::BLACK)))
    }

    fn style(self, front: Color, back: Color) -> Style {
        let ink = |color| palette::ink(color, self.colors).map(indexed);
        Style {
            fg: ink(front),
            bg: ink(back),
            ..Style::new()
        }
    }
}

impl Part {
    fn of(self, outline: &Outline) -> char {
        self.pick(match (self.is_top, self.is_bottom) {
            (true, true) => outline.only,
            (true, false) => outline.top,
            (false, false) => outline.middle,
            (false, true) => outline.bottom,
        })
    }

    fn pick(self, [left, middle, right]: [char; 3]) -> char {
        match (self.is_left, self.is_right) {
            (true, _) => left,
            (_, true) => right,
            _ => middle,
        }
    }
}

/// With no colour, the falling piece is solid and the placed cells are paler.
fn plain_block(cell_view: CellView, mode: Mode, part: Part) -> char {
    match (cell_view, mode) {
        (CellView::Falling(_), Mode::Classic) => '█',
        (CellView::Falling(_), Mode::Bonus) => part.pick(['█', '█', '▓']),
        (_, Mode::Classic) => '▒',
        (_, Mode::Bonus) => part.pick(['▓', '▓', '▒']),
    }
}

fn indexed(ink: Ink) -> style::Color {
    style::Color::Indexed(ink)
}
