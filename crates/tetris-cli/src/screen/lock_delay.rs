//! How long a piece that has landed may still be moved, in bonus mode.
//!
//! The rules know nothing of this. The screen holds back the tick that would place the piece, so a
//! recording needs no more than the ticks that did come.

use std::time::Duration;

use arcade_tetris::classic::FallingPiece;

const DELAY: Duration = Duration::from_millis(500);
/// How many moves and turns renew the delay, until the piece gets lower than it has been.
const MAX_RENEWALS: u32 = 15;

#[derive(Default)]
pub struct LockDelay {
    /// How long the piece has rested since the delay was last renewed.
    rested: Duration,
    renewals: u32,
    /// Whether the piece has landed since it got to its lowest.
    has_touched_down: bool,
    /// The row under the piece, at its lowest so far.
    lowest: isize,
}

impl LockDelay {
    /// Counts some time for which the piece has rested on something.
    pub fn rest(&mut self, time: Duration) {
        self.rested += time;
        self.has_touched_down = true;
    }

    /// Counts some time in the air. It is free until the renewals are used up, so that turns
    /// which lift the piece cannot keep it in play.
    pub fn float(&mut self, time: Duration) {
        if self.renewals == MAX_RENEWALS {
            self.rested += time;
        }
    }

    /// Takes in that the piece has fallen, moved or turned, and is now `piece`.
    pub fn on_move(&mut self, piece: &FallingPiece) {
        let lowest = piece.row + piece.shape.height as isize;
        if lowest > self.lowest {
            *self = Self {
                lowest,
                ..Self::default()
            };
        } else if self.has_touched_down && self.renewals < MAX_RENEWALS {
            self.rested = Duration::ZERO;
            self.renewals += 1;
        }
    }

    /// How much longer the piece may rest. A slow game keeps the whole `tick` that it would have had.
    pub fn left(&self, tick: Duration) -> Duration {
        DELAY.max(tick).saturating_sub(self.rested)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_tetris::classic::{Board, PIECES, Size};

    const FAST: Duration = Duration::from_millis(50);

    fn piece_in(row: isize) -> FallingPiece {
        let board = Board::empty(Size { rows: 15, cols: 10 });
        FallingPiece::at_top(PIECES[0], &board).moved(row, 0)
    }

    /// The milliseconds that a piece lasts in `row`, if it is moved every 100.
    fn lasts(delay: &mut LockDelay, row: isize) -> usize {
        let rests = |_: &u32| {
            delay.on_move(&piece_in(row));
            let may_rest = !delay.left(FAST).is_zero();
            delay.rest(Duration::from_millis(100));
            may_rest
        };
        100 * (0..).take_while(rests).count()
    }

    #[test]
    fn moves_renew_the_delay_fifteen_times_for_each_new_depth() {
        let mut delay = LockDelay::default();
        assert_eq!(lasts(&mut delay, 5), 15 * 100 + 500);
        assert_eq!(lasts(&mut delay, 4), 0);
        assert_eq!(lasts(&mut delay, 5), 0);
        assert_eq!(lasts(&mut delay, 6), 15 * 100 + 500);
    }

    #[test]
    fn moves_in_the_air_use_no_renewal() {
        let mut delay = LockDelay::default();
        (0..99).for_each(|_| delay.on_move(&piece_in(5)));
        assert_eq!(lasts(&mut delay, 5), 15 * 100 + 500);
    }

    #[test]
    fn turns_that_lift_the_piece_use_renewals_and_then_time() {
        let (mut delay, moment) = (LockDelay::default(), Duration::from_millis(100));
        let mut turns = 0;
        while !delay.left(FAST).is_zero() {
            if turns % 2 == 0 {
                delay.on_move(&piece_in(5));
                delay.rest(moment);
            } else {
                delay.on_move(&piece_in(4));
                delay.float(moment);
            }
            turns += 1;
        }
        assert_eq!(turns, 15 + 5);
    }

    #[test]
    fn the_delay_is_never_less_than_a_tick() {
        let slow = Duration::from_secs(2);
        assert_eq!(LockDelay::default().left(slow), slow);
        assert_eq!(LockDelay::default().left(FAST), DELAY);
    }
}
