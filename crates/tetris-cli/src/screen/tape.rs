//! A recording as a tape that can be wound to any time.
//!
//! Where the screen recorded its waits, each move comes when it was made. Elsewhere a recording
//! holds no times, so its ticks come at the game's pace and the other moves are spaced between them.

use std::time::Duration;

use arcade_core::Result;

use crate::clock::Clock;
use crate::command::{Command, Repeat};
use crate::files::Playback;
use crate::session::Session;
use arcade_tetris::bonus::{Mode, Tetris};
use arcade_tetris::classic::State;

/// A move with no time of its own comes after this share of a tick, or the longest pause if less.
const MOVES_PER_TICK: u32 = 5;
const MAX_PAUSE: Duration = Duration::from_millis(80);

/// A copy of the game is kept after each run of this many moves and waits. Winding back goes to one
/// of those and plays on from there.
const MOVES_PER_MARK: u64 = 20_000;

/// A point on the tape, with the game as it is there.
#[derive(Clone)]
struct Head {
    session: Session,
    /// When the last move was made.
    time: Duration,
    /// How much of this tick's time its moves have taken.
    time_in_tick: Duration,
    /// The index of the next word, and how many of its count have been done.
    word: usize,
    repeats_done: u32,
    moves_made: u64,
}

pub struct Tape {
    playback: Playback,
    clock: Clock,
    /// The words that have been read. They include the head's next, unless there is none.
    words: Vec<Repeat>,
    head: Head,
    /// The first is the start.
    marks: Vec<Head>,
}

impl Tape {
    pub fn new(session: Session, mut playback: Playback, clock: Clock) -> Result<Self> {
        let head = Head {
            session,
            time: Duration::ZERO,
            time_in_tick: Duration::ZERO,
            word: 0,
            repeats_done: 0,
            moves_made: 0,
        };
        Ok(Self {
            words: playback.next_word()?.into_iter().collect(),
            playback,
            clock,
            marks: vec![head.clone()],
            head,
        })
    }

    pub fn tetris(&self) -> &Tetris {
        self.head.session.tetris()
    }

    /// When the last move was made.
    pub fn time(&self) -> Duration {
        self.head.time
    }

    /// When the next move is made, unless the tape has ended.
    pub fn next_time(&self) -> Option<Duration> {
        Some(self.head.time + self.pause_before(self.next()?))
    }

    /// Makes the game what it was at `time`.
    pub fn wind_to(&mut self, time: Duration) -> Result {
        if time < self.head.time {
            let earlier = self.marks.partition_point(|mark| mark.time <= time);
            self.head = self.marks[earlier - 1].clone();
        }
        while self.next_time().is_some_and(|next| next <= time) {
            self.advance()?;
        }
        Ok(())
    }

    /// Makes the next move, after any wait before it.
    pub fn step(&mut self) -> Result {
        while self.next() == Some(Command::WAIT) {
            self.advance()?;
        }
        self.advance()
    }

    fn next(&self) -> Option<Command> {
        self.words.get(self.head.word).map(|word| word.command)
    }

    fn pause_before(&self, command: Command) -> Duration {
        let (tetris, tick) = (self.tetris(), self.head.session.tick());
        let was_timed = self.clock == Clock::Real
            && tetris.mode() == Mode::Bonus
            && tetris.game().state == State::Playing;
        match command {
            Command::WAIT => Duration::from_millis(1),
            _ if was_timed => Duration::ZERO,
            Command::TICK => tick.saturating_sub(self.head.time_in_tick),
            _ => MAX_PAUSE.min(tick / MOVES_PER_TICK),
        }
    }

    fn advance(&mut self) -> Result {
        let Some(&Repeat { command, count }) = self.words.get(self.head.word) else {
            return Ok(());
        };
        let pause = self.pause_before(command);
        let head = &mut self.head;
        head.time += pause;
        head.time_in_tick = match command {
            Command::TICK => Duration::ZERO,
            _ => head.time_in_tick + pause,
        };
        head.session.obey(command);
        head.moves_made += 1;
        head.repeats_done += 1;
        if head.repeats_done == count {
            (head.word, head.repeats_done) = (head.word + 1, 0);
        }
        if head.word == self.words.len() {
            self.words.extend(self.playback.next_word()?);
        }
        if head.moves_made == self.marks.len() as u64 * MOVES_PER_MARK {
            self.marks.push(head.clone());
        }
        Ok(())
    }
}
