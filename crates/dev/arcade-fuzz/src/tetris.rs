//! The targets for Tetris.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use crate::{run, without_lines};

/// Moves that put a board or a piece set to work.
const MOVES: &[u8] = b"rotate left 3 clockwise drop hold auto hint tick 9 drop 9 restart";

/// The computer's moves are left out, since ten thousand of them are slow.
pub fn words(input: &[u8]) -> bool {
    run(
        tetris_cli::run,
        &["--seed=1"],
        without_lines(&["auto", "hint"], input).as_bytes(),
    )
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

/// This replaces the file of high scores, so it does nothing outside a data folder named
/// `fuzz-data`.
pub fn scores(input: &[u8]) -> bool {
    let data = env::var_os("XDG_DATA_HOME").map(PathBuf::from);
    let Some(folder) = data
        .filter(|data| data.ends_with("fuzz-data"))
        .map(|data| data.join("classroom-arcade"))
    else {
        return false;
    };
    let written = fs::create_dir_all(&folder)
        .and_then(|()| fs::write(folder.join("tetris-scores.txt"), input));
    written.expect("the data folder can be written");
    run(tetris_cli::run, &["scores"], b"")
}

fn play_with_file(flag: &str, contents: &[u8], arguments: &[&str]) -> bool {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(contents)
        .expect("a temporary file can be written");
    let path = file.path().to_string_lossy();
    run(
        tetris_cli::run,
        &[&[flag, &path, "--final"], arguments].concat(),
        MOVES,
    )
}
