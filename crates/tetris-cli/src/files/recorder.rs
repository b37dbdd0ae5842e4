//! Writing a recording as the game goes, in constant memory.

use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcade_core::{Draft, Error, Interruption, Lines, Result, report};

use super::header::{Checksum, FORMAT, Header, MOVES};
use super::source::next_line;
use crate::command::{Command, CommandList};
use arcade_tetris::bonus::Action;

/// A line holds the moves of one piece, unless they take more words than this.
const WORDS_PER_LINE: usize = 16;

/// A recording in progress. Its clones share it, so that a signal's thread can finish it.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Recording>>);

struct Recording {
    path: PathBuf,
    /// `None` once it is finished. A failure waits here until then, so that the game can go on.
    draft: Option<io::Result<Draft>>,
    line: CommandList,
    checksum: Checksum,
}

impl Recorder {
    /// Starts a recording, which takes the place of the file at `path` only when it is finished.
    pub fn start(path: &Path, header: &Header) -> Result<Self> {
        let draft =
            Draft::create(path).map_err(|cause| Error::bad_file(path, Error::Write(cause)))?;
        if !is_replaceable(path) {
            return Err(Error::bad_file(
                path,
                "this is not a recording, so it is not replaced",
            ));
        }
        let mut recording = Recording {
            path: path.to_owned(),
            draft: Some(Ok(draft)),
            line: CommandList::default(),
            checksum: Checksum::default(),
        };
        header
            .lines()
            .iter()
            .for_each(|line| recording.write_line(line));
        recording.write_line(MOVES);
        recording.check_disk_space()?;
        Ok(Self(Arc::new(Mutex::new(recording))))
    }

    pub fn record(&self, action: Action) {
        let mut recording = self.recording();
        if recording.line.words() == WORDS_PER_LINE {
            recording.end_line();
        }
        recording.line.push(Command::Act(action));
    }

    pub fn end_line(&self) {
        self.recording().end_line();
    }

    /// Puts the recording in its place.
    pub fn finish(&self) -> Result {
        self.recording().finish()
    }

    /// Lets a signal end the program as usual, but only after the recording is in its place.
    ///
    /// This is for line mode, which may be blocked in a read. The screen catches its own signals.
    pub fn finish_on_signal(&self) -> Result {
        let recording = Arc::downgrade(&self.0);
        let finish_and_end = move |interruption: &Interruption| {
            if let Some(Err(error)) = recording
                .upgrade()
                .map(|recording| Self(recording).finish())
            {
                report(format_args!("tetris-cli: {error}"));
            }
            // This fails only for a signal that the system does not know.
            let _ = interruption.obey();
        };
        Interruption::watch()
            .and_then(|interruption| interruption.on_signal(finish_and_end))
            .map_err(|cause| Error::Failed(format!("cannot catch signals: {cause}")))
    }

    fn recording(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    fn write_line(&mut self, line: &str) {
        self.checksum.add(line);
        if let Some(Ok(draft)) = &mut self.draft
            && let Err(cause) = writeln!(draft, "{line}")
        {
            self.draft = Some(Err(cause));
        }
    }

    fn end_line(&mut self) {
        let line = mem::take(&mut self.line);
        if line.words() > 0 {
            self.write_line(&line.to_string());
        }
    }

    fn finish(&mut self) -> Result {
        self.end_line();
        self.write_line(&self.checksum.last_line());
        let stored = self.draft.take().map_or(Ok(()), |draft| draft?.commit());
        stored.map_err(|cause| self.failure(cause))
    }

    /// Writes out what there is, so that a full disk is known before a game is played in vain.
    fn check_disk_space(&mut self) -> Result {
        if let Some(draft) = self.draft.take() {
            let flushed = draft.and_then(|mut draft| draft.flush().map(|()| draft));
            self.draft = Some(Ok(flushed.map_err(|cause| self.failure(cause))?));
        }
        Ok(())
    }

    fn failure(&self, cause: io::Error) -> Error {
        let path = self.path.display();
        Error::Failed(format!("{path}: cannot write the recording: {cause}"))
    }
}

impl Drop for Recording {
    /// Saves the recording even after a panic, so that it can be replayed to show the bug.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

/// Only an empty file, or another recording, may be replaced.
fn is_replaceable(path: &Path) -> bool {
    let Ok(mut lines) = Lines::open(path) else {
        return !path.exists();
    };
    match next_line(&mut lines) {
        Ok(Some(first)) => FORMAT.version(&first).is_ok(),
        Ok(None) => lines.number() == 0,
        Err(_) => false,
    }
}
