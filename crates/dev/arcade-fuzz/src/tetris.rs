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

pub fn scores(input: &[u8]) -> bool {
    replace_users_file("XDG_DATA_HOME", "tetris-scores.txt", input)
        && run(tetris_cli::run, &["scores"], b"")
}

pub fn keys(input: &[u8]) -> bool {
    replace_users_file("XDG_CONFIG_HOME", "tetris-keys.toml", input)
        && run(tetris_cli::run, &["keys"], b"")
}

/// To spare the user's own file, this does nothing unless `variable` names a folder `fuzz-data`.
fn replace_users_file(variable: &str, name: &str, contents: &[u8]) -> bool {
    let home = env::var_os(variable).map(PathBuf::from);
    let Some(home) = home.filter(|home| home.ends_with("fuzz-data")) else {
        return false;
    };
    let folder = home.join("classroom-arcade");
    let written = fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), contents));
    written.expect("the folder can be written");
    true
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
