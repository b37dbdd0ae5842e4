//! The move generator against published counts.

use std::ops::Range;

use arcade_testkit::fixture;

use crate::position;

const DEEP: u64 = 6_000_000;

fn check_counts(sizes: Range<u64>) {
    let table = fixture("chess/perft.txt");
    let rows = table.lines().filter(|line| line.starts_with('s'));
    assert_eq!(rows.clone().count(), 11);
    for row in rows {
        let fields: Vec<&str> = row.split("; ").collect();
        for (depth, count) in (1..).zip(fields[2].split(' ')) {
            let count = count.parse().unwrap();
            if sizes.contains(&count) {
                assert_eq!(position(fields[1]).perft(depth), count, "{row} at {depth}");
            }
        }
    }
}

#[test]
fn shallow_counts() {
    check_counts(0..DEEP);
}

#[test]
#[ignore = "counts six billion positions; run `just perft`"]
fn deep_counts() {
    check_counts(DEEP..u64::MAX);
}

#[test]
fn depth_0_counts_the_position_itself() {
    assert_eq!(position("k7/8/8/8/8/8/8/K7 w").perft(0), 1);
}
