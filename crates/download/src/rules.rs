//! The rules of a download: how it grows, and how much of the bar it fills.

/// The sizes in which a chunk can arrive, in MB. All are equally likely.
pub const CHUNKS: [u64; 4] = [0, 20, 40, 60];

/// The number of hash marks in a full bar.
pub const BAR_WIDTH: u64 = 50;

/// Returns the MB that are there when `chunk_mb` joins `done_mb`, cut so as not
/// to pass `size_mb`.
pub fn add_chunk(done_mb: u64, chunk_mb: u64, size_mb: u64) -> u64 {
    (done_mb + chunk_mb).min(size_mb)
}

/// Returns the hash marks that show `done_mb` out of `size_mb` (at least 1),
/// rounded down.
pub fn hash_marks(done_mb: u64, size_mb: u64) -> u64 {
    // Multiplying first keeps the result exact, with no need for fractions.
    done_mb * BAR_WIDTH / size_mb
}
