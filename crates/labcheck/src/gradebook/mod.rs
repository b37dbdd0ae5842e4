//! `labcheck class`: from a download of submissions to marks, feedback and a page.

mod digest;
mod feedback;
mod grader;
mod history;
mod marks;
mod page;
mod register;
mod results;
mod review;
mod roster;
mod subjects;
mod summary;
mod table;
mod upload;
mod work;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use arcade_core::{Console, Error, Result, list};
use clap::Args;

use crate::labs::Course;
use crate::commands::{GradingFlags, LabFlags};
use crate::handin::{Class, Download};
use crate::labs::LabName;
use crate::sandbox::{Language, Toolbox, warn_if_unconfined};
use crate::report::counted;
use crate::runner::Conditions;
use crate::commands::print;
use grader::Grader;
use marks::{Record, Standing};
use results::{PAGE, REVIEW, Results, prepare_folder};
use review::Review;
use roster::Roster;
use work::Work;

/// The flags of `labcheck class`.
#[derive(Args)]
pub struct ClassFlags {
    /// A folder with a folder for each student, or an export of Canvas, Moodle or Gradescope
    path: PathBuf,
    /// Write the marks, the feedback and the page in this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    labs: LabFlags,
    /// Write upload.csv for this gradebook export of Canvas or Moodle
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The assignment's name in the gradebook [default: labcheck]
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    /// Scale upload.csv to this many points [default: the assignment's in Canvas, or the rubric's]
    #[arg(long, value_name = "POINTS", requires = "roster", value_parser = points)]
    out_of: Option<f64>,
    /// Grade unchanged files again too
    #[arg(long)]
    regrade: bool,
    /// Show the page in the browser afterwards
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    grading: GradingFlags,
}

pub fn run(flags: &ClassFlags, console: &mut Console) -> Result<ExitCode> {
    Conditions::apply(flags.grading.limits, |conditions| {
        grade_class(flags, conditions, console)
    })
}

fn grade_class(
    flags: &ClassFlags,
    conditions: &Conditions,
    console: &mut Console,
) -> Result<ExitCode> {
    let course = Course::read(flags.grading.rubric.as_deref())?;
    let roster = flags.roster.as_deref().map(Roster::read).transpose()?;
    let review = Review::read(&flags.out.join(REVIEW))?;
    let mut download = Download::new(&conditions.interruption)?;
    let out = flags.out.canonicalize().unwrap_or_default();
    let Class { students, strays } = Class::read(&mut download, &flags.path, &out)?;
    if students.is_empty() {
        let expected = "expected a folder for each student, or an export of Canvas, Moodle or Gradescope; \
            for one student, use \"labcheck folder\"";
        return Err(Error::bad_file(&flags.path, expected));
    }
    let labs = flags.labs.or_those_of(&students, &flags.path)?;
    let store = prepare_folder(flags)?;
    warn_if_unconfined();

    let mut secrets = vec![&*flags.path, &flags.out];
    secrets.extend(flags.roster.as_deref());
    let grader = Grader::new(&store, flags.regrade, Toolbox::new(&secrets), conditions);
    let mut records = register::records(students, roster.as_ref());
    mark_all(&mut records, &labs, &course, &review, &grader)?;

    let (students, new) = (records.len() as u64, grader.newly_graded() as u64);
    let mut lines = vec![format!(
        "Graded {} for {}. {} new or changed.",
        list(&labs, "and"),
        counted(students, "student"),
        if new == 1 {
            "1 file was".to_owned()
        } else {
            format!("{new} files were")
        },
    )];
    let results = Results {
        course: &course,
        labs: &labs,
        roster: roster.as_ref(),
        records: &mut records,
        strays,
    };
    lines.extend(results.write(flags)?);
    print(console, &lines.join("\n"))?;
    if flags.open && open::that_detached(flags.out.join(PAGE)).is_err() {
        arcade_core::report("labcheck: no browser could be started.");
    }
    let mut marks = records.iter().flat_map(|record| &record.marks);
    if marks.any(|mark| mark.standing() == Standing::NotGraded) {
        return Err(Error::Usage(
            "some files could not be graded on this machine".to_owned(),
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn mark_all(
    records: &mut [Record],
    labs: &[LabName],
    course: &Course,
    review: &Review,
    grader: &Grader,
) -> Result {
    let usual: Vec<Language> = labs
        .iter()
        .map(|&lab| usual_language(records, lab))
        .collect();
    let jobs_of = |record| {
        labs.iter()
            .zip(&usual)
            .map(move |(&lab, &usual)| (record, lab, usual))
    };
    let jobs: Vec<(&Record, LabName, Language)> = records.iter().flat_map(jobs_of).collect();
    let marks = grader.each(&jobs, |&(record, lab, usual)| {
        let work = Work::new(&record.student, course.assignment(lab));
        let chosen = review.chosen_file(record, &lab.to_string(), &work.version);
        work.mark(chosen, usual, grader)
    });
    let Some(marks) = marks else {
        arcade_core::report(
            "labcheck: stopped. What is graded is kept, and the same command goes on from there.",
        );
        return Err(Error::Usage("interrupted".to_owned()));
    };
    let mut marks = marks.into_iter();
    for record in records {
        record.marks.extend(marks.by_ref().take(labs.len()));
    }
    Ok(())
}

/// The language in which most of the class has written `lab`.
fn usual_language(records: &[Record], lab: LabName) -> Language {
    let mut counts: BTreeMap<Language, usize> = BTreeMap::new();
    for record in records {
        let choice = record.student.choice(lab);
        if let Some(language) = choice.candidates().iter().find_map(|item| item.language()) {
            *counts.entry(language).or_default() += 1;
        }
    }
    let usual = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    usual.map_or(Language::Python, |(language, _)| language)
}

fn points(text: &str) -> Result<f64, &'static str> {
    table::number(text)
        .filter(|points| *points > 0.0)
        .ok_or("expected a number above 0")
}
