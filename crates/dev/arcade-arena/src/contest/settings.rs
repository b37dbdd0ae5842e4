//! Checks of what engines will be told. An engine ignores what it does not understand, and would
//! play a whole match under the wrong conditions.

use arcade_core::quote;

/// The limits that make an engine answer by itself, and need no clock to be kept.
const LIMITS: [&str; 3] = ["movetime", "nodes", "depth"];

/// Checks the `text` that is to follow `go`, and gives it back.
pub fn limits(text: &str) -> Result<String, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_limit = |pair: &[&str]| match pair {
        [name, number] => LIMITS.contains(name) && number.parse::<u32>().is_ok_and(|n| n > 0),
        _ => false,
    };
    if !words.is_empty() && words.chunks(2).all(is_limit) {
        Ok(words.join(" "))
    } else {
        Err("expected movetime, nodes or depth, and then a number above 0".to_owned())
    }
}

/// Checks an option against the lines in which an engine `offered` its own.
pub fn check_option(offered: &[String], name: &str, value: &str) -> Result<(), String> {
    let heading = format!("option name {} type ", name.to_lowercase());
    let details = offered
        .iter()
        .find_map(|line| Some(line.to_lowercase().strip_prefix(&heading)?.to_owned()))
        .ok_or_else(|| format!("there is no option {name}"))?;
    let choices: Vec<&str> = details.split(" var ").skip(1).map(str::trim).collect();
    let expected = match number_after("min", &details).zip(number_after("max", &details)) {
        Some((min, max)) if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) => {
            format!("a number from {min} to {max}")
        }
        None if !choices.is_empty() && !choices.contains(&value.to_lowercase().as_str()) => {
            format!("one of {}", choices.join(", "))
        }
        _ => return Ok(()),
    };
    Err(format!(
        "{name} cannot be {}: expected {expected}",
        quote(value)
    ))
}

fn number_after(word: &str, text: &str) -> Option<i64> {
    let mut words = text.split_whitespace().skip_while(|&other| other != word);
    words.nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_that_the_engine_would_ignore_is_refused() {
        let offered = [
            "option name Level type spin default 0 min 0 max 8",
            "option name Skill Level type spin default 20 min -20 max 20",
            "option name UCI_Variant type combo default chess var chess var simplified",
            "option name VariantPath type string default <empty>",
        ]
        .map(String::from);
        let accepts = |(name, value)| check_option(&offered, name, value).is_ok();
        let good = [
            ("level", "8"),
            ("Skill Level", "-3"),
            ("UCI_Variant", "Simplified"),
            ("VariantPath", "a.ini"),
        ];
        let bad = [
            ("Level", "9"),
            ("Level", "high"),
            ("Skill", "1"),
            ("UCI_Variant", "simplifed"),
        ];
        assert_eq!(good.map(accepts), [true; 4]);
        assert_eq!(bad.map(accepts), [false; 4]);
    }

    #[test]
    fn a_search_must_have_a_limit() {
        assert_eq!(limits(" depth 3  nodes 500").unwrap(), "depth 3 nodes 500");
        for text in ["", "node 500", "infinite", "nodes", "nodes 0", "nodes 5 x"] {
            assert!(limits(text).is_err(), "{text}");
        }
    }
}
