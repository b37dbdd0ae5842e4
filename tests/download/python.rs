//! `download.py` prints what the Rust program prints, when it gets the same draws.

use arcade_core::Chance;
use arcade_testkit::fixture;
use download::CHUNKS;

use crate::DOWNLOAD;

fn python(seed: u64, input: &str) -> String {
    let mut chance = Chance::from_seed(seed);
    DOWNLOAD.python_stdout(|| chance.pick(&CHUNKS), input)
}

#[test]
fn prints_the_handouts_samples() {
    for (seed, size) in [(1010765705, 400), (33, 130)] {
        let typed = format!("{size}\n");
        let sample = fixture(&format!("handout/download-{size}.txt"));
        assert_eq!(python(seed, &typed), sample.replacen(&typed, "", 1));
    }
}

#[test]
fn prints_the_same_bytes_as_the_rust_program() {
    // At 580 of 1,000 MB, floating point would lose a hash mark. From 10,000 the number is wider.
    let sizes = [1, 19, 20, 21, 60, 130, 400, 1000, 9999, 10_000, 100_000];
    for (seed, size) in (0..44).zip(sizes.iter().cycle()) {
        let input = format!("{size}\n");
        let rust = DOWNLOAD.stdout(&format!("--no-echo --seed {seed}"), &input);
        assert_eq!(python(seed, &input), rust, "seed {seed}, size {size}");
    }
}

#[test]
fn asks_again_after_a_wrong_answer() {
    let refusal = "size of download in MB: Please type a whole number, 1 or more.\n";
    let output = python(1, "ten\n0\n-5\n2.5\n\n 130 \n");
    assert_eq!(output, refusal.repeat(5) + &python(1, "130\n"));
}
