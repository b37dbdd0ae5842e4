//! Comparing the names of people and of files, and knowing those that editors and tools leave.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Folders and files that tools make, beside those whose names start with a dot.
const CLUTTER: [&str; 6] = [
    "__macosx",
    "__pycache__",
    "node_modules",
    "site-packages",
    "thumbs.db",
    "desktop.ini",
];
const BACKUP_ENDINGS: [&str; 7] = ["~", "#", ".bak", ".orig", ".swp", ".save", ".pyc"];
/// The length of a UUID, which Canvas adds to a file's name once a few numbers are used up.
const UUID_LENGTH: usize = 36;

/// Whether the file or folder at `path` is hidden, or was made by a tool.
pub fn is_clutter(path: &str) -> bool {
    let path = path.to_lowercase();
    // iCloud leaves `.coinwar.py.icloud` in place of a file that it has taken off the disk.
    let is_hidden = |name: &str| name.starts_with('.') && !name.ends_with(".icloud");
    // Beginners do save their programs at the top of a virtual environment.
    let in_venv = format!("/{path}")
        .split_once("/venv/")
        .map(|(_, rest)| rest.to_owned());
    let is_of_venv = in_venv.is_some_and(|rest| rest.contains('/') || !rest.ends_with(".py"));
    is_of_venv
        || path
            .split('/')
            .any(|name| is_hidden(name) || CLUTTER.contains(&name))
}

pub fn is_backup(name: &str) -> bool {
    BACKUP_ENDINGS
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending))
}

/// Joins each letter with its accents. macOS stores them apart, and most other systems joined.
pub fn normalised(text: &str) -> String {
    text.nfc().collect()
}

/// Keeps only the letters, accents and digits of `text`, in small letters.
pub fn squeeze(text: &str) -> String {
    let is_kept = |&character: &char| character.is_alphanumeric() || is_combining_mark(character);
    text.to_lowercase().nfc().filter(is_kept).collect()
}

pub fn without_accents(text: &str) -> String {
    let characters = text.nfd();
    characters.filter(|&it| !is_combining_mark(it)).collect()
}

/// Takes off the `-1` or the UUID that Canvas adds to the name of a file that is handed in again.
pub fn without_canvas_suffix(stem: &str) -> Option<&str> {
    let is_uuid = |text: &str| {
        text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    match stem.split_at_checked(stem.len().saturating_sub(UUID_LENGTH)) {
        Some((before, uuid)) if is_uuid(uuid) => before.strip_suffix('-'),
        _ => {
            let (before, number) = stem.rsplit_once('-')?;
            is_number(number).then_some(before)
        }
    }
}

/// Takes off all that Canvas and browsers add to a second file of one name, such as ` (1)`.
pub fn without_copy_suffixes(stem: &str) -> &str {
    let without_brackets = || {
        let (before, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
        is_number(number).then_some(before)
    };
    let before = without_canvas_suffix(stem).or_else(without_brackets);
    before.map_or(stem, |before| without_copy_suffixes(before.trim_end()))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_of_copies_are_taken_off() {
        let uuid = "coinwar-0f8fad5b-d9cb-469f-a165-708677289500";
        for stem in ["coinwar", "coinwar-12", "coinwar (1)", "coinwar(2)-1", uuid] {
            assert_eq!(without_copy_suffixes(stem), "coinwar");
        }
        assert_eq!(without_copy_suffixes("coin-war"), "coin-war");
    }

    #[test]
    fn an_accent_counts_however_it_is_stored() {
        assert_eq!(squeeze("Stu\u{308}dent, 1"), "st\u{fc}dent1");
        assert_eq!(squeeze("ST\u{dc}DENT 1"), "st\u{fc}dent1");
        assert_ne!(squeeze("q\u{308}"), "q");
    }
}
