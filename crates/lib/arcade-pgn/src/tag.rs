//! What a tag looks like, and the one that shows where a game begins.

use std::ops::Range;

use arcade_core::visible;

use crate::source::{Source, WINDOW};
use crate::tags::Tag;

/// The limit for a tag's value, in bytes. With every character escaped, it still fits the window.
pub const MAX_VALUE_BYTES: usize = WINDOW / 4;
const QUOTES: [char; 3] = ['"', '“', '”'];
/// The text with which a game begins. It shows where the game before it was cut off.
const NEXT_GAME: &str = "[Event \"";
/// The tags that cannot be passed over when their quotes are missing. The first begins a game.
const ESSENTIAL_TAGS: [&str; 4] = ["Event", "Variant", "FEN", "Result"];
/// The tags without which the moves would be played on the wrong board.
const TAGS_OF_THE_BOARD: [&str; 2] = ["Variant", "FEN"];

/// A tag, as it stands in the text.
pub struct WrittenTag {
    pub name: String,
    pub value: String,
    /// How many bytes it takes, with its brackets.
    pub length: usize,
    name_place: Range<usize>,
    /// What stands between the quotes, with its escapes.
    value_place: Range<usize>,
}

impl WrittenTag {
    /// This tag, which comes next in `source`, with its own bytes where its text is no true copy.
    ///
    /// That is so where the encoding was guessed, and where a control character is spelled out.
    pub fn into_tag(self, source: &mut Source) -> Tag {
        let mut original = |place: Range<usize>| {
            let shown = visible(&source.ahead()[place.clone()]);
            let bytes = source.bytes(place);
            (bytes != shown.as_bytes()).then(|| bytes.to_vec())
        };
        Tag {
            original_name: original(self.name_place),
            original_value: original(self.value_place),
            name: self.name,
            value: self.value,
        }
    }
}

/// The tag with which `text` starts.
pub fn read_tag(text: &str) -> Option<WrittenTag> {
    let inside = text.strip_prefix('[')?;
    let end = inside.find(|next| matches!(next, '[' | ']') || QUOTES.contains(&next))?;
    let written_name = inside[..end].trim();
    let name = read_name(written_name)?;
    let name_start = text.len() - inside.trim_start().len();
    let mut characters = inside[end..].strip_prefix(QUOTES)?.chars();
    let value_start = text.len() - characters.as_str().len();
    // People leave quotes unescaped, so only one that a bracket follows ends the value.
    let mut value = String::new();
    loop {
        let character = characters.next().filter(|&next| next != '\n')?;
        let rest = characters.as_str();
        if QUOTES.contains(&character)
            && let Some(after) = rest.trim_start_matches([' ', '\t']).strip_prefix(']')
        {
            return Some(WrittenTag {
                name,
                value: visible(&value),
                length: text.len() - after.len(),
                name_place: name_start..name_start + written_name.len(),
                value_place: value_start..text.len() - rest.len() - character.len_utf8(),
            });
        }
        // A Windows path may end the line with a backslash that escapes nothing.
        let is_escape = character == '\\' && rest.starts_with(['"', '\\']);
        if is_escape && !rest.starts_with("\"]\n") {
            value.extend(characters.next());
        } else {
            value.push(character);
        }
    }
}

/// The name that is `written`, with `_` for each character that the standard does not allow.
///
/// An odd name such as `Start FEN` may be meant to set up the board, so it is not read at all.
fn read_name(written: &str) -> Option<String> {
    let is_odd = |next: char| !next.is_alphanumeric() && !"_+#=:-".contains(next);
    let is_about_board = |word: &str| {
        let mut tags = TAGS_OF_THE_BOARD.iter();
        tags.any(|tag| tag.eq_ignore_ascii_case(word))
    };
    let mut words = written.split(|next: char| !next.is_alphanumeric());
    let is_doubtful = written.contains(is_odd) && words.any(is_about_board);
    let is_name = !written.is_empty() && !written.contains('\n');
    (is_name && !is_doubtful).then(|| written.replace(is_odd, "_"))
}

/// The length of the square brackets with which `text` starts, if they cannot be meant as a tag.
pub fn non_tag_length(text: &str) -> Option<usize> {
    let text = text.strip_prefix('[')?;
    let end = text.find(|next| matches!(next, '[' | ']' | '\n') || QUOTES.contains(&next))?;
    let (inside, rest) = text.split_at(end);
    let name = inside
        .trim_start()
        .split(|next: char| !next.is_alphabetic())
        .next()?;
    let is_essential = ESSENTIAL_TAGS
        .iter()
        .any(|tag| tag.eq_ignore_ascii_case(name));
    (rest.starts_with(']') && end <= MAX_VALUE_BYTES && !is_essential).then_some(end + "[]".len())
}

/// Whether `text` starts with the first tag of a game.
pub fn starts_game(text: &str) -> bool {
    // In `[Site "[Event "]`, the quote closes a value and opens none.
    let value = text.strip_prefix(NEXT_GAME);
    value.is_some_and(|value| !value.starts_with(']'))
}

/// The place after the first character of `text` at which a game begins.
pub fn find_next_game(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('[').map(|(place, _)| place);
    brackets.find(|&place| place > 0 && starts_game(&text[place..]))
}
