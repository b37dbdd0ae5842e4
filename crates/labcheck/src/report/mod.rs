//! The result of a grading, and its two forms.

mod evidence;
mod json;
mod text;

use std::process::ExitCode;

use arcade_core::{Console, Error, Result};
use clap::ValueEnum;

pub use evidence::Evidence;

use crate::rubric::{Lab, Requirement};
use crate::statistics::ENOUGH_DRAWS;
use crate::transcript::Transcript;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Gradescope's results.json
    Json,
}

pub struct Report {
    pub lab: Lab,
    pub runs: usize,
    pub draws: u64,
    pub verdicts: Vec<(Requirement, Verdict)>,
    /// Output that could not be read as this lab's at all.
    pub unread: Option<Evidence>,
    pub notes: Vec<String>,
}

/// What became of a requirement.
pub enum Verdict {
    Pass,
    Fail(Evidence),
    /// It never came up, through no fault of the program.
    NotSeen,
    /// It cannot be judged because this one failed. A crash or an endless loop is shown even so.
    Hidden(Requirement, Option<Evidence>),
    Human(Evidence),
}

/// What became of the submission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    NothingFailed,
    Failed(usize),
    NeedsHuman,
}

impl Outcome {
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(match self {
            Self::NothingFailed => 0,
            Self::Failed(_) => 1,
            Self::NeedsHuman => 3,
        })
    }
}

impl Verdict {
    fn label(&self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail(_) => "FAIL",
            Self::NotSeen | Self::Hidden(..) => "not seen",
            Self::Human(_) => "needs a human",
        }
    }

    fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::Fail(evidence) | Self::Human(evidence) => Some(evidence),
            Self::Hidden(_, evidence) => evidence.as_ref(),
            Self::Pass | Self::NotSeen => None,
        }
    }
}

impl Report {
    pub fn outcome(&self) -> Outcome {
        let count = |is_kind: fn(&Verdict) -> bool| {
            self.verdicts
                .iter()
                .filter(|(_, verdict)| is_kind(verdict))
                .count()
        };
        if self.unread.is_some() || count(|verdict| matches!(verdict, Verdict::Human(_))) > 0 {
            return Outcome::NeedsHuman;
        }
        match count(|verdict| matches!(verdict, Verdict::Fail(_))) {
            0 => Outcome::NothingFailed,
            failures => Outcome::Failed(failures),
        }
    }

    pub fn write(&self, format: Format, console: &mut Console) -> Result {
        match format {
            Format::Text => text::write(self, console),
            Format::Json => json::write(self, console),
        }
    }

    /// The transcripts that the report shows lines of.
    pub fn cited(&self) -> impl Iterator<Item = &Transcript> {
        let evidence = self
            .verdicts
            .iter()
            .filter_map(|(_, verdict)| verdict.evidence());
        evidence
            .chain(&self.unread)
            .filter_map(|evidence| evidence.transcript.as_deref())
    }

    fn heading(&self) -> String {
        let counted =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!(
            "{}: {}, {}",
            self.lab,
            counted(self.runs as u64, "run"),
            counted(self.draws, "draw")
        )
    }

    /// The lines that explain `verdict`.
    fn details(&self, requirement: Requirement, verdict: &Verdict) -> Vec<String> {
        let reason = match verdict {
            Verdict::Hidden(cause, _) => Some(format!("First fix \"{}\".", cause.title())),
            Verdict::NotSeen if requirement == self.lab.fairness() && self.draws > 0 => {
                Some(format!("It takes {ENOUGH_DRAWS} draws to tell."))
            }
            _ => None,
        };
        reason
            .into_iter()
            .chain(verdict.evidence().into_iter().flat_map(Evidence::lines))
            .collect()
    }

    fn conclusion(&self) -> String {
        match self.outcome() {
            Outcome::NothingFailed => "Nothing failed.".to_owned(),
            Outcome::Failed(1) => "1 requirement failed.".to_owned(),
            Outcome::Failed(count) => format!("{count} requirements failed."),
            Outcome::NeedsHuman => {
                "This needs a human: not all of the output could be read, and it may well be right."
                    .to_owned()
            }
        }
    }
}

/// Reports a submission that `error` kept from being graded. The error itself goes to stderr.
pub fn write_ungraded(lab: Lab, error: &Error, format: Format, console: &mut Console) -> Result {
    match format {
        Format::Text => Ok(()),
        Format::Json => json::write_ungraded(lab, error, console),
    }
}
