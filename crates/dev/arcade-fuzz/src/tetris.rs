//! The targets for Tetris.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use arcade_core::{config_folder, data_folder};

use crate::{run, without_lines};

/// Moves that put a board or a piece set to work.
const MOVES: &[u8] = b"rotate left 3 clockwise drop hold auto hint tick 9 drop 9 restart";

/// The frame that `--final` prints is the last that the same words print without it.
///
/// The computer's moves are left out, since ten thousand of them are slow.
pub fn words(input: &[u8]) -> bool {
    let lines = without_lines(&["auto", "hint"], input);
    let output = |arguments| output_of(arguments, lines.as_bytes());
    let (all, Some(last)) = (output(&["--seed=1"]), output(&["--seed=1", "--final"])) else {
        return false;
    };
    let all = all.expect("a line that --final takes is taken without it");
    let last_score = all.rfind("Score:").expect("there is a frame");
    assert!(all[last_score..].starts_with(last.trim_start()), "{all}");
    true
}

pub fn board(input: &[u8]) -> bool {
    play_with_file("--board", input, &["--seed=1", "--bonus"])
}

pub fn piece_set(input: &[u8]) -> bool {
    play_with_file("--piece-set", input, &["--seed=1", "--bonus", "--level=8"])
}

/// Tries the input with a true checksum too, which a fuzzer could never guess.
pub fn recording(input: &[u8]) -> bool {
    let last_line = format!("end {:08x}\n", crc32fast::hash(input));
    let signed = [input, last_line.as_bytes()].concat();
    play_with_file("--replay", input, &[]) || play_with_file("--replay", &signed, &[])
}

pub fn scores(input: &[u8]) -> bool {
    replace_users_file(data_folder(), "tetris-scores.txt", input);
    output_of(&["scores"], b"").is_some()
}

/// The keys that are listed for a file can be saved as that file, and are then listed the same.
pub fn keys(input: &[u8]) -> bool {
    let listing_of = |file: &[u8]| {
        replace_users_file(config_folder(), "tetris-keys.toml", file);
        output_of(&["keys"], b"")
    };
    let Some(listing) = listing_of(input) else {
        return false;
    };
    assert_eq!(listing_of(listing.as_bytes()), Some(listing));
    true
}

/// To spare the user's own file, this refuses any `folder` that is not inside one named `fuzz-data`.
fn replace_users_file(folder: io::Result<PathBuf>, name: &str, contents: &[u8]) {
    let folder = folder.expect("there is a home folder");
    assert!(
        folder.iter().any(|part| part == "fuzz-data"),
        "{} is the user's own; use `just fuzz`",
        folder.display()
    );
    let written = fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), contents));
    written.expect("the folder can be written");
}

fn output_of(arguments: &[&str], input: &[u8]) -> Option<String> {
    run(tetris_cli::run, arguments, input).map(|((), output)| output)
}

fn play_with_file(flag: &str, contents: &[u8], arguments: &[&str]) -> bool {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(contents)
        .expect("a temporary file can be written");
    let path = file.path().to_string_lossy();
    output_of(&[&[flag, &path, "--final"], arguments].concat(), MOVES).is_some()
}
