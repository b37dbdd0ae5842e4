//! What `download` asks and prints.

use arcade_core::{Console, Quantity, Result};
use download::{BAR_WIDTH, hash_marks};

/// The sizes that the user may ask for.
const SIZES: Quantity = Quantity {
    range: 1..=1_000_000_000,
    units: &["MB", "megabytes", "megabyte"],
};

/// The handout right-aligns the megabytes in this many places.
const MIN_PLACES: usize = 4;

/// Asks on `console` for the size of the download, and returns it in MB.
pub fn ask_size(console: &mut Console) -> Result<u64> {
    let size_mb = console.ask_number("size of download in MB: ", &SIZES)?;
    writeln!(console)?;
    Ok(size_mb)
}

/// Prints on `console` the bar for `done_mb` out of `size_mb`.
pub fn show_bar(console: &mut Console, done_mb: u64, size_mb: u64) -> Result {
    let marks = hash_marks(done_mb, size_mb);
    let filled = "#".repeat(marks as usize);
    let empty = " ".repeat((BAR_WIDTH - marks) as usize);
    let places = size_mb.to_string().len().max(MIN_PLACES);
    writeln!(console, "0% {filled}{empty} 100% ({done_mb:places$}MB)")
}
