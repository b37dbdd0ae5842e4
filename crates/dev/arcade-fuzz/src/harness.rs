//! The entry point for libFuzzer. The variable `FUZZ_TARGET` names the target.

#![no_main]

use std::sync::LazyLock;

use arcade_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.into_iter().find(|(name, _)| *name == wanted);
    target
        .expect("FUZZ_TARGET must name a folder of fixtures/fuzz")
        .1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    TARGET(input);
});
