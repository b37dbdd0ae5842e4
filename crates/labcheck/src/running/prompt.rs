//! What a waiting program asks for, going by the last words that it printed.

use crate::reading::{Token, has, is_at, is_before, tokens};

/// A question with one of these words asks for a number.
const NUMBER_WORDS: &str = "many much number size big large amount mb megabytes";
const QUIT_WORDS: &str = "quit exit stop";

/// A kind of prompt.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// "Press Enter."
    Pause,
    /// "Again? (y/n)", with the two replies spelt as the prompt spells them.
    YesOrNo { yes: String, no: String },
    /// "What is your name?"
    Name,
    /// Any other question, with the reply that it offers for quitting, as in "0 to quit".
    Question { quit: Option<String> },
    /// The words ask nothing. The program may be asleep, or its prompt may be held in a buffer.
    Unseen,
}

impl Prompt {
    /// Reads the prompt at the end of `text`. `is_number_due` until the lab's answer is typed.
    pub fn at_end_of(text: &str, is_number_due: bool) -> Self {
        // A bare "> " belongs to the words above it.
        let last_letter = text.rfind(char::is_alphabetic).unwrap_or(0);
        let start = text[..last_letter].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].trim();
        let words = tokens(line);
        let is_question = line.contains('?') || line.ends_with([':', '>', '=']);
        if is_number_due && has(&words, NUMBER_WORDS) && (is_question || has(&words, "enter type"))
        {
            Self::Question { quit: None }
        } else if let Some(prompt) = yes_or_no(line, &words) {
            prompt
        } else if is_pause(&words) {
            Self::Pause
        } else if is_question && has(&words, "name") {
            Self::Name
        } else if is_question {
            let quit = quit_reply(&words);
            Self::Question { quit }
        } else {
            Self::Unseen
        }
    }

    /// Whether `line` may hold a prompt that would swallow a number which was typed ahead.
    pub fn may_swallow_answer(line: &str) -> bool {
        let words = tokens(line);
        is_pause(&words) || yes_or_no(line, &words).is_some() || has(&words, "name")
    }
}

fn is_pause(words: &[Token]) -> bool {
    let names_key = |index: usize| {
        words[index].is("enter return")
            && (is_before(words, index, "[ ( <") || is_at(words, index + 1, "to for"))
    };
    has(words, "press hit push tap") && has(words, "enter return key")
        || (0..words.len()).any(names_key)
}

fn yes_or_no(line: &str, words: &[Token]) -> Option<Prompt> {
    let spelt = |choices: &str| {
        let word = words.iter().find(|word| word.is(choices))?;
        Some(line.chars().take(word.end).skip(word.start).collect())
    };
    let is_offer = line.contains('?') && has(words, "again another ready continue");
    let (yes, no) = match (spelt("y yes"), spelt("n no")) {
        (Some(yes), Some(no)) => (yes, no),
        (yes, _) if is_offer && !is_pause(words) => (yes.unwrap_or("y".to_owned()), "n".to_owned()),
        _ => return None,
    };
    Some(Prompt::YesOrNo { yes, no })
}

fn quit_reply(words: &[Token]) -> Option<String> {
    let words: Vec<&Token> = words.iter().filter(|word| !word.is_mark()).collect();
    let offer = words
        .windows(3)
        .find(|three| three[1].is("to") && three[2].is(QUIT_WORDS))?;
    let number = offer[0].whole().map(|number| number.to_string());
    Some(number.unwrap_or_else(|| offer[0].text.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_are_told_apart() {
        let yes_or_no = |yes: &str, no: &str| Prompt::YesOrNo {
            yes: yes.to_owned(),
            no: no.to_owned(),
        };
        let question = |quit: Option<&str>| Prompt::Question {
            quit: quit.map(String::from),
        };
        let prompts = [
            ("Done\nHit ENTER to pull, or q to quit: ", Prompt::Pause),
            ("[Enter] ", Prompt::Pause),
            ("Again (Y/N) ", yes_or_no("Y", "N")),
            ("One more, yes or no?\n> ", yes_or_no("yes", "no")),
            ("Download another? ", yes_or_no("y", "n")),
            ("Your name: ", Prompt::Name),
            ("Enter a size (-1 to quit): ", question(Some("-1"))),
            ("Your bet? ", question(None)),
            ("Spinning...", Prompt::Unseen),
            ("", Prompt::Unseen),
        ];
        for (text, prompt) in prompts {
            assert_eq!(Prompt::at_end_of(text, false), prompt, "{text}");
        }
        let number = Prompt::at_end_of("Type the size and press Enter", true);
        assert_eq!(number, question(None));
    }
}
