//! What a game's PGN says besides its moves, and which files hold the game.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use arcade_chess::{Color, Ending, Game};
use arcade_pgn::{Record, Tags};

use super::Settings;
use crate::clock::TimeControl;
use crate::players::Players;

/// The tags that stop being true when a loaded game changes.
const TAGS_OF_THE_ENDING: [&str; 3] = ["Termination", "PlyCount", "CurrentPosition"];

/// The PGN tags of a game, and what its files are known to hold.
#[derive(Clone)]
pub struct SavedGameInfo {
    tags: Tags,
    /// The players when the names in the tags were last brought up to date.
    named: Players,
    /// The game's PGN as it was last saved to each file, or loaded from it.
    copies: HashMap<PathBuf, Vec<u8>>,
    /// An earlier run may have saved a resumed game to files that this one has not heard of.
    is_resumed: bool,
}

impl SavedGameInfo {
    /// The `tags` of a game that these `players` take over.
    pub fn new(tags: Tags, players: Players) -> Self {
        Self {
            tags,
            named: players,
            copies: HashMap::new(),
            is_resumed: false,
        }
    }

    /// The tags of a game that starts in this session.
    pub fn for_new_game(settings: &Settings) -> Self {
        let mut tags = Tags::default();
        if let Some(date) = &settings.date {
            tags.set("Date", date);
        }
        let mut info = Self::new(tags, Players::default());
        info.rename(settings.players);
        info
    }

    /// The `tags` of a game that these `players` left unfinished.
    pub fn for_resumed_game(tags: Tags, players: Players) -> Self {
        Self {
            is_resumed: true,
            ..Self::new(tags, players)
        }
    }

    /// The name that the tags give the player of `color`.
    pub fn name(&self, color: Color) -> Option<&str> {
        self.tags
            .get(&color.to_string())
            .filter(|&name| name != "?")
    }

    /// Names these `players` in the tags. A name that a file gave is kept.
    pub fn rename(&mut self, players: Players) {
        for color in Color::ALL {
            if self.name(color) == self.named.name(color).as_deref() {
                let name = players.name(color).unwrap_or("?".to_owned());
                self.tags.set(&color.to_string(), name);
            }
        }
        self.named = players;
    }

    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        match control {
            Some(control) => self.tags.set("TimeControl", control.tag()),
            None => self.tags.remove("TimeControl"),
        }
    }

    /// Drops what a file said about how the game ended.
    pub fn forget_the_ending(&mut self) {
        for name in TAGS_OF_THE_ENDING {
            self.tags.remove(name);
        }
    }

    /// The `game` with these tags.
    pub fn record(&self, game: &Game) -> Record {
        let (mut tags, game) = (self.tags.clone(), game.clone());
        if let Some(Ending::Timeout(_) | Ending::DrawnTimeout(_)) = game.ending() {
            tags.set("Termination", "time forfeit");
        }
        Record { tags, game }
    }

    /// Remembers that the file at `path` holds this game, as `pgn`.
    pub fn note_copy(&mut self, path: &Path, pgn: Vec<u8>) {
        self.copies.insert(canonical_path(path), pgn);
    }

    /// Whether the file at `path`, which reads as `pgn`, is known to hold this game.
    pub fn has_copy(&self, path: &Path, pgn: &[u8]) -> bool {
        let copy = self.copies.get(&canonical_path(path));
        copy.is_some_and(|copy| copy == pgn)
    }

    pub fn was_resumed_with_tags_of(&self, record: &Record) -> bool {
        self.is_resumed && self.record(&record.game).to_bytes(&[]) == record.to_bytes(&[])
    }
}

/// A path that is the same for every spelling of one file's name.
fn canonical_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
