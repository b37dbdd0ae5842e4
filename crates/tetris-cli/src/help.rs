//! What the game says about itself. Each text fits a panel on an 80x24 screen.

use arcade_tetris::bonus::{FIVE_CELL_LEVEL, ROWS_PER_LEVEL, RUBBLE_LEVEL};

/// The commands of the classic game.
pub const COMMANDS: &str = "\
Word              Key      What it does
left right down   arrows   Move the piece one cell
rotate, up        Up       Turn it counterclockwise
drop, space       Space    Drop it and place it
tick              (timer)  Move it down a row, or place it if it has landed
pause, p          p        Pause, or go on
step, s           s        While paused, do one tick
restart, r        r        Start a new game
bonus, b          b        Turn bonus mode on or off
help, ?           ?        Show this
quit, q           q        Leave

Full rows go, and score the square of how many go together.
In line mode, type any number of words; \"left 3\" moves three cells.";

/// Every bonus feature, as the homework asks: fully enough to use it and to grade it.
pub fn bonus_description() -> String {
    format!(
        "\
Bonus mode is on; b turns it off. Words are for line mode, (keys) for play.

Dual rotation  clockwise (x) turns clockwise; rotate (Up, z) the other way.
Wall kicks     A blocked turn nudges the piece sideways, down or up to fit.
Hold           hold (c) swaps the piece with a spare, once for each piece.
Preview        Next shows the three pieces to come.
Ghost piece    A shadow (: in line mode) shows where a drop would land.
Shuffled bag   All seven pieces come, in random order, before any repeats.
Levels         Every {ROWS_PER_LEVEL} rows the ticks get faster. Five-cell pieces come
               from level {FIVE_CELL_LEVEL}, and random gray cells (#) from level {RUBBLE_LEVEL}.
               --level N starts at level N.
Computer       hint (h) shows its move for this piece; auto (a) makes it.
Shaded cells   Pieces have light and shade; in line mode, with colour on.
Piece editor   --piece-set FILE plays your own pieces. For each, write a
               line such as \"A red\", then draw its rows with # and dots.
High scores    The top ten of each board size, with date and seed, from
               games on the screen that end in bonus mode and use no auto.
               \"tetris-cli scores\" lists them.
Splash screen  This text; help (?) shows it again."
    )
}
