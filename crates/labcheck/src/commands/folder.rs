//! `labcheck folder`: grading several labs of one student, as an autograder does.

use std::path::PathBuf;
use std::process::ExitCode;

use arcade_core::{Console, Result};
use clap::Args;

use crate::labs::{Assignment, Course};
use crate::commands::{GradingFlags, LabFlags};
use crate::handin::{Choice, Download, Item, Student};
use crate::sandbox::{Language, Toolbox, warn_if_unconfined};
use crate::report::{self, Card, Format, Outcome};
use crate::runner::Conditions;
use crate::commands::print;

/// The flags of `labcheck folder`.
#[derive(Args)]
pub struct FolderFlags {
    /// The student's folder or zip
    path: PathBuf,
    #[command(flatten)]
    labs: LabFlags,
    /// The form of the report
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    grading: GradingFlags,
}

pub fn run(flags: &FolderFlags, console: &mut Console) -> Result<ExitCode> {
    let cards = match Conditions::apply(flags.grading.limits, |conditions| grade(flags, conditions))
    {
        Ok(cards) => cards,
        Err(error) => {
            if let Format::Json = flags.format {
                print(
                    console,
                    &format!("{:#}", report::ungraded_results(&[], &error)),
                )?;
            }
            return Err(error);
        }
    };
    let text = match flags.format {
        Format::Json => format!("{:#}", report::results(&cards)),
        Format::Text => {
            let text = |card: &Card| format!("{}\n{}", card.lines().join("\n"), card.score());
            cards.iter().map(text).collect::<Vec<_>>().join("\n\n")
        }
    };
    print(console, &text)?;
    let outcome = cards.iter().map(Card::outcome).max();
    Ok(outcome.unwrap_or(Outcome::NothingFailed).exit_code())
}

fn grade(flags: &FolderFlags, conditions: &Conditions) -> Result<Vec<Card>> {
    let course = Course::read(flags.grading.rubric.as_deref())?;
    let mut download = Download::new(&conditions.interruption)?;
    let mut items = download.list(&flags.path, None)?;
    download.open_zips(&mut items);
    let student = Student {
        items,
        ..Student::default()
    };
    let labs = flags
        .labs
        .or_those_of(std::slice::from_ref(&student), &flags.path)?;
    warn_if_unconfined();
    let toolbox = Toolbox::new(&[&flags.path]);
    let card = |lab| card(course.assignment(lab), &student, &toolbox, conditions);
    labs.into_iter().map(card).collect()
}

fn card(
    assignment: &Assignment,
    student: &Student,
    toolbox: &Toolbox,
    conditions: &Conditions,
) -> Result<Card> {
    let choice = student.choice(assignment.name);
    let items = choice.candidates().iter().copied().chain(&student.items);
    let language = items
        .filter_map(Item::language)
        .next()
        .or(Some(Language::Python));
    let Choice::One(main) = choice else {
        return Ok(match choice.doubt(|item| &item.name) {
            Some(doubt) => assignment.open_card(language, &doubt),
            None => assignment.missing_card(language),
        });
    };
    match student.files(main) {
        Ok(files) => Ok(Card::new(
            &assignment.mark(&files, toolbox, conditions)?,
            &assignment.points,
        )),
        Err(cause) => Ok(assignment.open_card(
            language,
            &format!("{} cannot be graded: {cause}.", main.name),
        )),
    }
}
