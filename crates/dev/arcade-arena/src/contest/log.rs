//! The file of a match's games. Each pair goes in as it ends, so an interrupted match keeps its
//! games.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use arcade_core::{Error, Result};

use super::referee::Played;

/// An open log, which the threads of a match share.
pub struct Log<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Log<'a> {
    /// Opens the file at `path`, to add to whatever it holds.
    pub fn open(path: &'a Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.map_err(|cause| Error::bad_file(path, cause))?;
        Ok(Self { path, file })
    }

    /// Adds a line for each game, in one write, so that no other thread's comes between.
    pub fn add(&self, [one, other]: &[Played; 2]) -> Result {
        (&self.file)
            .write_all(format!("{one}\n{other}\n").as_bytes())
            .map_err(|cause| Error::bad_file(self.path, cause))
    }
}
