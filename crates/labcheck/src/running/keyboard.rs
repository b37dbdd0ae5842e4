//! Typing into one run: the lab's answer, and a harmless reply to any other prompt.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;

use super::prompt::Prompt;
use super::system;
use crate::transcript::Typed;

/// The reply to a question in a lab that has none. No lab's rules have this number.
const STRAY_NUMBER: u64 = 7;
/// The names that are given in turn. They are those of the coin war's players.
const NAMES: [&str; 2] = ["A", "B"];
/// A program that asks again after this many refusals or unknown questions will never stop asking.
const MAX_UNWELCOME_PROMPTS: usize = 3;

/// How long a program must be silent before its last words count as a prompt.
const CLEAR_PROMPT_SILENCE: Duration = Duration::from_millis(50);
const QUESTION_SILENCE: Duration = Duration::from_millis(300);
const UNSEEN_PROMPT_SILENCE: Duration = Duration::from_millis(1500);
const FAMILIAR_PROMPT_SILENCE: Duration = Duration::from_millis(10);

/// What earlier runs have shown about how a program reads.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Habits {
    /// It asks something else before the number, so the answer cannot be typed ahead.
    pub asks_other_things_first: bool,
    /// It reads all of its input before it goes on, so the input must end after the answer.
    pub reads_to_the_end: bool,
    /// It asks for a yes before each step, so a no would end it too early.
    pub needs_yes: bool,
}

/// The input of a run. It stays open, as a keyboard does.
pub struct Keyboard {
    pipe: Option<PipeWriter>,
    /// The program's end of the pipe, kept to see what it has read.
    far_end: PipeReader,
    pub habits: Habits,
    answer: Option<u64>,
    is_number_due: bool,
    /// The prompt that the last reply was for, until that reply is read.
    pending: Option<Prompt>,
    has_replied: bool,
    names_given: usize,
    unwelcome_prompts: usize,
    typed: Typed,
}

impl Keyboard {
    /// Makes the input of a run whose answer is `answer`, and gives it with the program's stdin.
    pub fn new(answer: Option<u64>, habits: Habits) -> io::Result<(Self, PipeReader)> {
        let (stdin, mut pipe) = io::pipe()?;
        let types_ahead = habits.reads_to_the_end || !habits.asks_other_things_first;
        if let Some(answer) = answer.filter(|_| types_ahead) {
            writeln!(pipe, "{answer}")?;
        }
        let keyboard = Self {
            pipe: (!habits.reads_to_the_end).then_some(pipe),
            far_end: stdin.try_clone()?,
            habits,
            answer,
            is_number_due: answer.is_some() && !types_ahead,
            pending: None,
            has_replied: false,
            names_given: 0,
            unwelcome_prompts: 0,
            typed: Typed::default(),
        };
        Ok((keyboard, stdin))
    }

    /// Whether the input is open, and the program has read all that was typed.
    pub fn is_ready(&self) -> bool {
        self.pipe.is_some() && !system::has_unread(&self.far_end)
    }

    /// The prompt at the end of `text`, if it is time to reply after this much `silence`.
    ///
    /// A program that is known to read after words that ask nothing `has_unseen_prompts`.
    pub fn prompt(
        &self,
        text: &str,
        silence: Duration,
        has_unseen_prompts: bool,
    ) -> Option<Prompt> {
        let prompt = Prompt::at_end_of(text, self.is_number_due);
        let is_line_open = !text.ends_with('\n');
        let needed = match prompt {
            Prompt::Unseen if !has_unseen_prompts => UNSEEN_PROMPT_SILENCE,
            Prompt::Unseen if self.is_number_due => QUESTION_SILENCE,
            Prompt::Unseen => FAMILIAR_PROMPT_SILENCE,
            Prompt::Question { .. } if !self.is_number_due || !is_line_open => QUESTION_SILENCE,
            _ if is_line_open || self.typed.has_paused => Duration::ZERO,
            _ => CLEAR_PROMPT_SILENCE,
        };
        (silence >= needed).then_some(prompt)
    }

    /// Types a reply to `prompt`, which stands on the line with the index `line`.
    ///
    /// Gives `None`, and types nothing, if the program has asked too often.
    pub fn reply(&mut self, prompt: Prompt, line: usize) -> Option<()> {
        if self.unwelcome_prompts >= MAX_UNWELCOME_PROMPTS && prompt != Prompt::Pause {
            return None;
        }
        let says_yes = self.is_number_due || self.habits.needs_yes;
        let number = self.answer.unwrap_or(STRAY_NUMBER).to_string();
        let (reply, pending) = match &prompt {
            Prompt::Question { .. } | Prompt::Unseen if self.is_number_due => {
                self.is_number_due = false;
                (&*number, prompt == Prompt::Unseen)
            }
            Prompt::Pause => ("", true),
            Prompt::YesOrNo { yes, no } => (&**if says_yes { yes } else { no }, !says_yes),
            Prompt::Name => {
                self.names_given += 1;
                (NAMES[(self.names_given - 1) % NAMES.len()], false)
            }
            Prompt::Question { quit } => (quit.as_ref().unwrap_or(&number).as_str(), true),
            // A program that only waits for Enter takes a letter as well.
            Prompt::Unseen => (if says_yes { "y" } else { "n" }, true),
        };
        writeln!(self.pipe.as_ref()?, "{reply}").ok()?;
        self.has_replied = true;
        self.typed.last_prompt_line = line;
        self.pending = pending.then_some(prompt);
        Some(())
    }

    /// The prompt of the last reply, if the program has read that reply since the last call.
    pub fn take_read_prompt(&mut self) -> Option<Prompt> {
        let prompt = self
            .pending
            .take_if(|_| !system::has_unread(&self.far_end))?;
        let typed = &mut self.typed;
        match prompt {
            Prompt::Pause => typed.has_paused = true,
            Prompt::Question { quit: None } => {
                typed.other_question.get_or_insert(typed.last_prompt_line);
                self.unwelcome_prompts += 1;
            }
            Prompt::Unseen => typed.has_declined |= !self.habits.needs_yes,
            _ => {
                typed.has_declined = true;
                self.unwelcome_prompts += 1;
            }
        }
        Some(prompt)
    }

    /// Ends the input.
    pub fn close(&mut self) {
        self.pipe = None;
    }

    /// What was typed and read.
    pub fn record(&mut self) -> Typed {
        self.take_read_prompt();
        let is_unread = !self.has_replied && system::has_unread(&self.far_end);
        Typed {
            answer: self.answer,
            is_answer_unread: self.is_number_due || is_unread,
            ..self.typed
        }
    }
}
