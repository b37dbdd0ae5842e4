//! Saved transcripts: the handout's, reworded ones, and damaged ones.

use std::fs;
use std::process::ExitCode;

use arcade_core::{Console, Terminals};
use arcade_testkit::{fixture, fixture_path, seeded};
use clap::Parser;
use proptest::prelude::*;

use crate::failures;

const LABS: [&str; 3] = ["download", "coinwar", "slotmachine"];

/// Grades `transcript` in memory, and gives the exit code and the report.
fn check(lab: &str, transcript: impl AsRef<[u8]>) -> (ExitCode, String) {
    let flags = labcheck::Flags::parse_from(["labcheck", lab, "--transcript", "-"]);
    let mut report = Vec::new();
    let mut console = Console::new(transcript.as_ref(), &mut report, Terminals::default());
    let code = labcheck::run(flags, &mut console).unwrap();
    drop(console);
    (code, String::from_utf8(report).unwrap())
}

/// The cases in a lab's file. Each follows a line `@@ VERDICT: what it shows`.
fn cases(lab: &str) -> Vec<(String, String)> {
    let file = fs::read_to_string(fixture_path(&format!("labcheck/{lab}.txt"))).unwrap();
    let case = |case: &str| {
        case.split_once('\n')
            .map(|(heading, text)| (heading.to_owned(), text.to_owned()))
    };
    file.split("@@ ").skip(1).filter_map(case).collect()
}

#[test]
fn each_case_gets_its_verdict() {
    let mut wrong = String::new();
    for lab in LABS {
        for (heading, transcript) in cases(lab) {
            let (code, report) = check(lab, transcript);
            let is_right = match heading.split_once(':').unwrap().0 {
                // All but chance, and payouts that did not come up, must be seen.
                "pass" => {
                    code == ExitCode::SUCCESS
                        && report.matches("\npass").count()
                            >= if lab == "slotmachine" { 5 } else { 6 }
                }
                "human" => code == ExitCode::from(3) && failures(&report).is_empty(),
                title => {
                    code == ExitCode::FAILURE
                        && matches!(failures(&report)[..], [only] if only.starts_with(title))
                }
            };
            if !is_right {
                wrong += &format!("{heading}\n{report}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_handouts_whole_runs_pass_however_they_are_saved() {
    for (lab, name) in [("download", "130"), ("download", "400"), ("coinwar", "3")] {
        let sample = fixture(&format!("handout/{lab}-{name}.txt"));
        let (code, report) = check(lab, &sample);
        assert_eq!(
            (code, report.matches("\npass").count()),
            (ExitCode::SUCCESS, 6),
            "{report}"
        );
        assert!(!report.contains("note"), "{report}");
        let windows = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(check(lab, utf16).1, report);
        assert_eq!(
            check(lab, sample.replace(&format!(" {name}\n\n"), " ")).1,
            report
        );
    }
}

#[test]
fn the_handouts_excerpt_fails_only_for_stopping() {
    let (_, report) = check("slotmachine", fixture("handout/slotmachine.txt"));
    assert_eq!(
        failures(&report),
        ["Goes on while the player has $2 to $99, and no longer"]
    );
}

#[test]
fn a_row_of_a_table_is_not_blamed_for_a_wrong_start() {
    let table = "heart heart heart  $50\nbell bell bell  $5\n";
    let game =
        "Cash: $6\nbar bell heart\nCash: $4\nbar bar bar\nCash: $7\nbar bell heart\nCash: $5\n";
    let (_, report) = check("slotmachine", format!("{table}{game}"));
    assert!(report.contains("The player starts with $6,"), "{report}");
}

#[test]
fn another_labs_output_needs_a_human() {
    let samples = [
        "download-400",
        "coinwar-3",
        "slotmachine",
        "slotmachine-part-a",
        "slotmachine-part-b",
    ];
    for lab in LABS {
        for name in samples
            .iter()
            .filter(|name| !name.starts_with(lab) || name.contains("part"))
        {
            let (code, report) = check(lab, fixture(&format!("handout/{name}.txt")));
            assert_eq!(
                (code, failures(&report).len()),
                (ExitCode::from(3), 0),
                "{name}: {report}"
            );
        }
    }
}

#[test]
fn a_line_that_is_too_long_needs_a_human() {
    let transcript = fixture("handout/download-130.txt") + &"x".repeat(70_000);
    assert_eq!(check("download", transcript).0, ExitCode::from(3));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_transcript_gets_a_report_in_plain_text(
        lab in proptest::sample::select(&LABS[..]),
        case: prop::sample::Index,
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 1..6),
    ) {
        let odd = ["", "\n", "0", "-1", "999999999999", "#", "$", "?", "\x1b[", "\u{9b}", "é"];
        let transcript = case.get(&cases(lab)).1.clone();
        let mut words: Vec<&str> = transcript.split_inclusive([' ', '\n', '=', '$', '(']).collect();
        for (place, other, kind) in edits {
            let place = place.index(words.len());
            match kind % 4 {
                0 => words.truncate(place + 1),
                1 => words[place] = other.get::<&str>(&words),
                _ => words[place] = other.get::<&str>(&odd),
            }
        }
        let (_, report) = check(lab, words.concat());
        prop_assert!(report.starts_with(lab) && !report.contains(|c: char| c.is_control() && c != '\n'));
    }
}
