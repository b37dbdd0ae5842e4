//! The fuzz targets still reach their parsers.

use std::fs;

use arcade_fuzz::TARGETS;
use arcade_testkit::fixture_path;

#[test]
fn every_target_accepts_its_examples() {
    // These two need a folder that an environment variable names, which a test cannot safely set.
    let can_run = |(name, _): &(&str, _)| !["scores", "keys"].contains(name);
    for (name, target) in TARGETS.into_iter().filter(can_run) {
        let examples: Vec<_> = fs::read_dir(fixture_path("fuzz").join(name))
            .unwrap()
            .collect();
        assert!(!examples.is_empty(), "{name}");
        for path in examples.into_iter().map(|entry| entry.unwrap().path()) {
            assert!(target(&fs::read(&path).unwrap()), "{}", path.display());
        }
    }
}
