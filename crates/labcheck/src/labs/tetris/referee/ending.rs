//! The end of a game, and the start of the next.

use std::collections::BTreeSet;

use arcade_tetris::classic::Board;

use super::{Referee, placing};
use crate::labs::tetris::cells::{self, Cell, Cells, ODD};
use crate::labs::tetris::diagram::{Change, Scene};
use crate::labs::tetris::games::Case;
use crate::labs::tetris::grid::Colours;
use crate::labs::tetris::rules::{ENDING, RESTART};
use crate::labs::tetris::stop::Stop;
use crate::labs::tetris::window::{DOWN, Event, LEFT, RIGHT, SPACE, UP};
use crate::report::Evidence;

/// A game may notice its end only after the time of this many falls.
const SETTLING_FALLS: usize = 2;
/// It is then watched for the time of this many.
const WATCHED_FALLS: usize = 4;
/// A new piece lies in this many top rows, and within this many columns of the middle.
const ENTRY_ROWS: isize = 3;
const ENTRY_REACH: isize = 3;
/// What changes within this many top rows is a piece that still moves, and no animation.
const PIECE_ROWS: isize = 6;

const RESTART_KEY: Event = Event::Key("r");

impl Referee<'_> {
    /// Whether `drawn` can be the picture of a game that has ended. It may show a blocked piece.
    pub(super) fn may_be_over(&self, drawn: Option<&Cells>) -> bool {
        let placed = cells::of_board(&self.board);
        let is_stack = |drawn: &Cells| (drawn ^ &placed).iter().all(|&cell| self.is_in_entry(cell));
        let is_announced = self.screen.words() != self.first_words;
        self.is_crowded() && (is_announced || drawn.is_none_or(|it| it.is_empty() || is_stack(it)))
    }

    /// Whether `drawn` can be the start of an animation for the end, such as a board that fills up.
    pub(super) fn may_celebrate_end(&self, drawn: &Cells) -> bool {
        let changed = drawn ^ &cells::of_board(&self.board);
        let is_harmless = |&cell: &Cell| self.is_in_entry(cell) || cell.0 >= PIECE_ROWS;
        self.is_crowded() && changed.iter().all(is_harmless)
    }

    fn is_in_entry(&self, (row, col): Cell) -> bool {
        let middle = self.board.size().cols as isize / 2;
        row < ENTRY_ROWS && (middle - ENTRY_REACH..middle + ENTRY_REACH).contains(&col)
    }

    /// Gives a game that is over the time to notice it.
    pub fn settle(&mut self) -> Result<(), Stop> {
        let steps = SETTLING_FALLS * self.screen.steps_per_fall;
        (0..steps).try_for_each(|_| self.screen.send(Event::Step))
    }

    /// Checks that neither the timer nor the keys of play change a game that is over.
    pub fn check_stillness(&mut self) -> Result<(), Stop> {
        let steps = vec![Event::Step; WATCHED_FALLS * self.screen.steps_per_fall];
        let mut keys = vec![LEFT, RIGHT, UP, DOWN];
        keys.extend(self.has_hard_drop().then_some(SPACE));
        keys.retain(|key| !self.games.broken.contains(key));
        for event in [&steps[..], &keys, &steps].concat() {
            let before = self.screen.colours.clone();
            self.screen.send(event)?;
            if event != Event::Step && self.shows_new_game() {
                let note = format!("After the end, the key {} starts a new game.", event.name());
                self.games.findings.note(&note);
                break;
            }
            // An end screen has no cells to compare.
            if let Some((before, after)) = before.zip(self.screen.colours.clone()) {
                self.check_unchanged(event, &before, &after)?;
            }
        }
        self.games.see(Case::Ended);
        Ok(())
    }

    /// Whether the picture shows an empty board with one of the seven pieces.
    fn shows_new_game(&self) -> bool {
        let (empty, drawn) = (Board::empty(self.board.size()), self.screen.cells());
        let piece = drawn.and_then(|drawn| cells::piece_over(&empty, &drawn));
        piece.is_some_and(|piece| cells::letter(piece) != ODD)
    }

    fn check_unchanged(
        &mut self,
        event: Event,
        before: &Colours,
        after: &Colours,
    ) -> Result<(), Stop> {
        let differs = |cell: &&Cell| match (before.get(cell), after.get(cell)) {
            (Some(old), Some(new)) => old != new && !self.has_flickered,
            _ => true,
        };
        let changed: BTreeSet<&Cell> = before.keys().chain(after.keys()).filter(differs).collect();
        let Some(&&(lowest, _)) = changed.last() else {
            return Ok(());
        };
        let scene = Scene {
            board: self.board.clone(),
            cells: before.keys().copied().collect(),
        };
        let drawn: Cells = after.keys().copied().collect();
        let message = match event {
            Event::Step if drawn == scene.cells => {
                "A new piece was blocked, but more keep coming: the cells at the top change colour."
            }
            Event::Step => "A new piece was blocked, but the timer plays on.",
            _ => "A new piece was blocked, but a key still moves a piece.",
        };
        let change = Change {
            event: event.name(),
            before: scene.clone(),
            expected: scene,
        };
        let is_stack_kept = drawn.is_superset(&cells::of_board(&self.board));
        if lowest < PIECE_ROWS || is_stack_kept && event == SPACE {
            self.games.fail(ENDING, change.evidence(message, &drawn));
            return Err(Stop::Wrong);
        }
        let message = "The board changes after the end, perhaps on purpose.";
        Err(Stop::Unclear(change.evidence(message, &drawn)))
    }

    /// Presses r, which must bring an empty board, a new piece and a score of 0.
    pub fn restart(&mut self) -> Result<(), Stop> {
        let empty = Board::empty(self.board.size());
        let change = Change {
            event: RESTART_KEY.name(),
            before: Scene {
                cells: self.screen.cells().unwrap_or_default(),
                board: self.board.clone(),
            },
            expected: Scene::of(&empty, None),
        };
        (self.suspect, self.squares, self.rows_removed) = (Some(RESTART), 0, 0);
        self.screen.send(RESTART_KEY)?;
        // The board and the piece may each wait for a step of the timer.
        for _ in 0..=SETTLING_FALLS {
            self.screen.look_again();
            let drawn = self.screen.cells().unwrap_or_default();
            self.board = cells::starting_board(empty.size(), &drawn);
            if let Some(piece) = placing::new_piece(&self.board, &drawn, self.games) {
                self.piece = piece;
                return self.check_score(0, &change, &drawn);
            }
            self.screen.wait_for_change()?;
        }
        self.board = empty;
        let message = "After the end, r should bring an empty board and a new piece.";
        let Some(drawn) = self.screen.cells() else {
            let evidence = Evidence::plain(format!("{message} No board is drawn."));
            self.games.hinder(RESTART, evidence);
            return Err(Stop::Wrong);
        };
        Err(self.reject_drawn(RESTART, message, &change, &drawn))
    }
}
