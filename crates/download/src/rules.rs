//! The rules of a download: how it grows, and how much of the bar it fills.

/// The sizes in which a chunk can arrive, in MB. All are equally likely.
pub const CHUNKS: [u64; 4] = [0, 20, 40, 60];

/// The number of hash marks in a full bar.
pub const BAR_WIDTH: u64 = 50;

/// Returns the MB that are there when `chunk` joins `done`, cut so as not to pass `size`.
pub fn add_chunk(done: u64, chunk: u64, size: u64) -> u64 {
    (done + chunk).min(size)
}

/// Returns the hash marks that show `done` MB out of `size` (at least 1), rounded down.
pub fn hash_marks(done: u64, size: u64) -> u64 {
    // Multiplying first keeps the result exact, with no need for fractions.
    done * BAR_WIDTH / size
}
