//! The transposition table: what earlier searches learned about positions that come up again.

use std::collections::TryReserveError;

use arcade_chess::Move;

use crate::score::{Score, Window, is_decisive};

/// A search this much shallower than the one in its slot does not replace it.
const REPLACEMENT_MARGIN: i32 = 3;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    AtLeast,
    Exact,
    AtMost,
}

/// The result of one search of one position.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The evaluation, which is kept because it is slow to compute.
    pub evaluation: Score,
}

/// An [`Entry`] packed into 16 bytes.
#[derive(Clone, Copy)]
struct Slot {
    /// The low half of the key. The high half chose the slot.
    check: u32,
    best_move: Option<Move>,
    score: i16,
    evaluation: i16,
    bound: Bound,
    depth: u8,
    generation: u8,
}

/// A fixed number of slots, one for each position that hashes there.
pub(crate) struct Table {
    slots: Vec<Option<Slot>>,
    /// Counts searches, so that entries from earlier moves give way.
    generation: u8,
}

impl Bound {
    /// The bound of a `score` that was found by searching `window`.
    pub fn of(score: Score, window: Window) -> Self {
        if score >= window.beta {
            Self::AtLeast
        } else if score > window.alpha {
            Self::Exact
        } else {
            Self::AtMost
        }
    }

    /// Whether a `score` with this bound shows on which side of `threshold` the true one lies.
    pub fn settles(self, score: Score, threshold: Score) -> bool {
        match self {
            Self::AtLeast => score >= threshold,
            Self::Exact => true,
            Self::AtMost => score < threshold,
        }
    }
}

impl Entry {
    /// The score, if it makes a search of `depth` and `window` needless.
    ///
    /// The principal variation is always searched, so that its line is whole.
    pub fn answer(self, depth: i32, window: Window) -> Option<Score> {
        let answers =
            !window.is_open() && self.depth >= depth && self.bound.settles(self.score, window.beta);
        answers.then_some(self.score)
    }
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        Self {
            slots: vec![None; slots_in(megabytes)],
            generation: 0,
        }
    }

    /// Empties the table and gives it a new size. If memory is short, it stays as it is.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(slots_in(megabytes))?;
        slots.resize(slots_in(megabytes), None);
        self.slots = slots;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.slots.fill(None);
    }

    pub fn start_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Starts to fetch the slot of `key` from memory, which makes a search about a tenth faster.
    #[cfg(target_arch = "x86_64")]
    pub fn prefetch(&self, key: u64) {
        safe_arch::prefetch_t0(&self.slots[self.index(key)]);
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn prefetch(&self, _key: u64) {}

    /// The entry for the position with `key`, met `ply` plies from the root.
    pub fn find(&self, key: u64, ply: usize) -> Option<Entry> {
        let slot = self.slots[self.index(key)].filter(|slot| slot.check == key as u32)?;
        Some(Entry {
            best_move: slot.best_move,
            score: nearer_by(slot.score.into(), -(ply as i32)),
            bound: slot.bound,
            depth: slot.depth.into(),
            evaluation: slot.evaluation.into(),
        })
    }

    /// Keeps `entry`, unless its slot holds something much more valuable.
    pub fn store(&mut self, key: u64, ply: usize, mut entry: Entry) {
        let index = self.index(key);
        if let Some(old) = self.slots[index] {
            let is_deeper = i32::from(old.depth) > entry.depth + REPLACEMENT_MARGIN;
            let is_principal = entry.bound == Bound::Exact && entry.depth > 0;
            if is_deeper && old.generation == self.generation && !is_principal {
                return;
            }
            if old.check == key as u32 {
                entry.best_move = entry.best_move.or(old.best_move);
            }
        }
        self.slots[index] = Some(Slot {
            check: key as u32,
            best_move: entry.best_move,
            score: nearer_by(entry.score, ply as i32) as i16,
            evaluation: entry.evaluation as i16,
            bound: entry.bound,
            depth: entry.depth as u8,
            generation: self.generation,
        });
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.slots.len() as u64) >> 32) as usize
    }
}

fn slots_in(megabytes: usize) -> usize {
    // A fixed size for a slot keeps a seeded game the same on every platform.
    const SLOTS_IN_A_MEGABYTE: usize = (1 << 20) / 16;
    megabytes.saturating_mul(SLOTS_IN_A_MEGABYTE).max(1)
}

/// A search counts the distance to a win from its root, but the table counts it from the position.
fn nearer_by(score: Score, plies: i32) -> Score {
    if is_decisive(score) {
        score + score.signum() * plies
    } else {
        score
    }
}
