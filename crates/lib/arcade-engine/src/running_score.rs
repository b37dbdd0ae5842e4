//! How an entry of the move history or of the correction history takes in a new result.

/// No entry leaves this range, on either side of zero.
const MAX_ENTRY: i32 = 16_384;

/// Adds `bonus`, which may be negative, to `entry`.
///
/// An entry gains less as it nears its limit, so old results fade and nothing overflows.
pub(crate) fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_ENTRY) as i16;
}
