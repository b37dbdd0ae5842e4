//! Showing text that came from outside, without letting it send control codes to the terminal.

/// How much of a wrong answer a reply repeats.
const QUOTED_CHARACTERS: usize = 60;

/// Gives `text` with its control characters spelled out: an escape becomes `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Gives `text` for use in a message: [`visible`], in double quotes, and cut if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("\"{}...\"", visible(&text[..cut])),
        None => format!("\"{}\"", visible(text)),
    }
}

/// Joins `items` as a sentence does, with `conjunction` before the last: `a, b or c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Counts Unicode's line separators and its overrides of direction as control characters too.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(visible("é\x1b[2J\t\u{202e}♘"), r"é\u{1b}[2J\t\u{202e}♘");
    }

    #[test]
    fn a_list_has_its_conjunction_before_the_last_item() {
        let lists = [1, 2, 3].map(|count| list(1..=count, "or"));
        assert_eq!(lists, ["1", "1 or 2", "1, 2 or 3"]);
    }

    #[test]
    fn a_long_quote_is_cut_between_characters() {
        let fits = "é".repeat(QUOTED_CHARACTERS);
        assert_eq!(quote(&fits), format!("\"{fits}\""));
        assert_eq!(quote(&format!("{fits}é")), format!("\"{fits}...\""));
    }
}
