//! Where each thing is in the window. Drawing and the mouse both go by this.

use arcade_screen::centered;
use ratatui::layout::{Margin, Position, Rect, Size};

/// The window that holds the small board and all that goes with it.
pub const MIN_WINDOW: Size = Size::new(80, 24);
/// The columns of a page's text, which are as many as a line of PGN has.
pub const PAGE_WIDTH: u16 = 79;

/// The sizes of a square, from the largest. A character is about twice as high as it is wide.
pub const SQUARES: [Size; 4] = [
    Size::new(11, 5),
    Size::new(9, 4),
    Size::new(7, 3),
    SMALL_SQUARE,
];
const SMALL_SQUARE: Size = Size::new(5, 2);
/// The columns for the rank's number, and those between the board and the panel.
const MARGIN: u16 = 3;
const PANEL_WIDTH: u16 = 32;
/// A player's name, their captures, and a rule.
const PLAYER_ROWS: u16 = 3;
const MESSAGE_HEIGHT: u16 = 3;
/// The title, the files' letters, the status, the message, the prompt and the keys.
const OTHER_ROWS: u16 = 5 + MESSAGE_HEIGHT;
const CHOOSER_WIDTH: u16 = 20;
const MAX_GRAPH_HEIGHT: u16 = 11;

pub struct Layout {
    square: Size,
    pub title: Rect,
    pub board: Rect,
    pub panel: Rect,
    /// The part of the panel between the two players.
    pub moves: Rect,
    pub status: Rect,
    pub message: Rect,
    pub prompt: Rect,
    pub keys: Rect,
    /// All that is above the prompt.
    pub page: Rect,
}

impl Layout {
    /// Centres a board of `ranks` in `window`, which is no smaller than [`MIN_WINDOW`].
    pub fn new(window: Rect, ranks: u8) -> Self {
        let whole = |square: Size| {
            let width = MARGIN + 8 * square.width + MARGIN + PANEL_WIDTH;
            Size::new(width, u16::from(ranks) * square.height + OTHER_ROWS)
        };
        let fits = |&square: &Size| {
            whole(square).width <= window.width && whole(square).height <= window.height
        };
        let square = SQUARES.into_iter().find(fits).unwrap_or(SMALL_SQUARE);
        let all = centered(whole(square), window);
        let height = all.height - OTHER_ROWS;
        let board = Rect::new(all.x + MARGIN, all.y + 1, 8 * square.width, height);
        let rows = |y, height| Rect::new(all.x + 1, y, all.width - 1, height);
        let panel = Rect::new(board.right() + MARGIN, board.y, PANEL_WIDTH, height);
        let message = rows(board.bottom() + 2, MESSAGE_HEIGHT);
        Self {
            square,
            title: rows(all.y, 1),
            board,
            panel,
            moves: panel.inner(Margin::new(0, PLAYER_ROWS)),
            status: rows(board.bottom() + 1, 1),
            message,
            prompt: rows(message.bottom(), 1),
            keys: rows(message.bottom() + 1, 1),
            page: Rect::new(all.x, all.y, PAGE_WIDTH, message.bottom() - all.y),
        }
    }

    /// The cells of the square in a `column` and `row` of the board.
    pub fn square(&self, column: u8, row: u8) -> Rect {
        let Size { width, height } = self.square;
        let x = self.board.x + u16::from(column) * width;
        Rect::new(x, self.board.y + u16::from(row) * height, width, height)
    }

    /// The column and row of the board that hold `cell`.
    pub fn place_at(&self, cell: Position) -> Option<(u8, u8)> {
        self.board.contains(cell).then(|| {
            let column = (cell.x - self.board.x) / self.square.width;
            let row = (cell.y - self.board.y) / self.square.height;
            (column as u8, row as u8)
        })
    }

    /// The two parts into which a review divides the place of the moves.
    pub fn graph_and_moves(&self) -> (Rect, Rect) {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.moves;
        let graph = Rect::new(x, y, width, (height / 2 + 1).min(MAX_GRAPH_HEIGHT));
        (
            graph,
            Rect::new(x, graph.bottom(), width, height - graph.height),
        )
    }

    /// The promotion chooser, with a row for each of its `choices` inside a border.
    pub fn chooser(&self, choices: usize) -> Rect {
        centered(Size::new(CHOOSER_WIDTH, choices as u16 + 2), self.board)
    }

    /// How many lines of a page are seen at once, between its two rules.
    pub fn page_lines(&self) -> usize {
        usize::from(self.page.height - 2)
    }
}
