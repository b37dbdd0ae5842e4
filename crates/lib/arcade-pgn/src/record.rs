//! A game with its tags, and how it is written.

use std::fmt;

use arcade_chess::{Game, Position, Rules};

use crate::movetext::{Annotation, movetext};
use crate::outcome::Outcome;
use crate::tags::{Tag, Tags};

/// The tags that come before `Result` in every game, with the value that means "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The values of the `Variant` tag. The first for each game is the one that is written.
const VARIANTS: [(&str, Rules); 8] = [
    ("", Rules::Standard),
    ("Standard", Rules::Standard),
    ("Chess", Rules::Standard),
    ("Normal", Rules::Standard),
    ("Classical", Rules::Standard),
    ("From Position", Rules::Standard),
    ("Simplified", Rules::Simplified),
    ("Simplified Chess", Rules::Simplified),
];

/// A game and its tags. It prints as PGN, in the standard's export format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// All but `Result`, `Variant`, `SetUp` and `FEN`, which follow from the game.
    pub tags: Tags,
    /// The moves, and how the game ended.
    pub game: Game,
}

impl Record {
    /// This record as PGN for a file. Each move has the annotation at its place in `annotations`.
    ///
    /// A tag that was read from a file keeps its bytes, whatever their encoding.
    pub fn to_bytes(&self, annotations: &[Option<Annotation>]) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.all_tags().iter().flat_map(Tag::to_bytes).collect();
        bytes.extend(movetext(&self.game, annotations).bytes());
        bytes
    }

    /// Like [`to_bytes`](Self::to_bytes), but for a person: all is UTF-8, with no control codes.
    pub fn to_text(&self, annotations: &[Option<Annotation>]) -> String {
        let tags: String = self.all_tags().iter().map(Tag::to_text).collect();
        tags + &movetext(&self.game, annotations)
    }

    /// The tags in the order in which they are written, with those that follow from the game.
    fn all_tags(&self) -> Vec<Tag> {
        let given_or_unknown = |(name, unknown)| match self.tags.find(name) {
            Some(tag) => tag.clone(),
            None => Tag::new(name, unknown),
        };
        let mut tags = Vec::from(ROSTER.map(given_or_unknown));
        tags.push(Tag::new("Result", Outcome::of(&self.game).to_string()));
        let start = self.game.positions()[0];
        let variant = VARIANTS.iter().find(|(_, rules)| *rules == start.rules());
        if let Some((name, _)) = variant.filter(|(name, _)| !name.is_empty()) {
            tags.push(Tag::new("Variant", *name));
        }
        if start != Position::start(start.rules()) {
            tags.extend([Tag::new("SetUp", "1"), Tag::new("FEN", start.to_string())]);
        }
        let is_in_roster = |tag: &Tag| ROSTER.iter().any(|(name, _)| *name == tag.name);
        tags.extend(self.tags.0.iter().filter(|tag| !is_in_roster(tag)).cloned());
        tags
    }
}

impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_text(&[]))
    }
}

/// The game that a `Variant` tag names, if it is one of ours.
pub(crate) fn rules_of_variant(value: &str) -> Option<Rules> {
    let is_named = |(name, _): &(&str, Rules)| name.eq_ignore_ascii_case(value.trim());
    VARIANTS.into_iter().find(is_named).map(|(_, rules)| rules)
}
