//! One student's work on one lab, on its way to a mark.

use std::collections::BTreeMap;

use arcade_core::quote;

use super::digest::digest;
use super::grader::Grader;
use super::marks::{Mark, State};
use crate::labs::Assignment;
use crate::handin::{Choice, Item, Student};
use crate::sandbox::{Files, Language};

/// Where it is not clear which file is meant, the page shows the code of this many.
const SHOWN_CANDIDATES: usize = 4;

pub struct Work<'a> {
    student: &'a Student,
    assignment: &'a Assignment,
    choice: Choice<'a>,
    /// This changes when the student hands in something else.
    pub version: String,
}

impl<'a> Work<'a> {
    pub fn new(student: &'a Student, assignment: &'a Assignment) -> Self {
        let choice = student.choice(assignment.name);
        let of_item = |item: &&Item| {
            student
                .files(item)
                .map_or(item.origin.clone(), |files| version(&files))
        };
        let version = digest(choice.candidates().iter().map(of_item));
        Self {
            student,
            assignment,
            choice,
            version,
        }
    }

    /// Grades the file that staff have `chosen`, or else the one that is named for the lab.
    ///
    /// Where there is no file, the lab is worth what it would be in the `usual` language.
    pub fn mark(self, chosen: &str, usual: Language, grader: &Grader) -> Mark {
        let candidates = self.choice.candidates();
        let language = candidates.iter().find_map(|item| item.language());
        let mut mark = Mark {
            state: State::Graded,
            card: self.assignment.missing_card(language.or(Some(usual))),
            file: None,
            sources: Vec::new(),
            version: self.version.clone(),
            graded_version: String::new(),
            rulings: BTreeMap::new(),
            is_held: false,
        };
        match self.files(chosen) {
            Ok((main, files)) => {
                (mark.file, mark.graded_version) = (Some(main.clone()), version(&files));
                mark.sources
                    .push((main.origin.clone(), files.source_lines()));
                match grader.card(self.assignment, &files) {
                    Ok(card) => mark.card = card,
                    Err(reason) => mark.state = State::NotGraded(format!("{reason}.")),
                }
            }
            Err(state) => {
                let source = |item: &&Item| {
                    Some((
                        item.origin.clone(),
                        self.student.files(item).ok()?.source_lines(),
                    ))
                };
                mark.sources
                    .extend(candidates.iter().filter_map(source).take(SHOWN_CANDIDATES));
                mark.state = state;
            }
        }
        mark
    }

    /// The files to grade, or why there are none.
    fn files(&self, chosen: &str) -> Result<(&'a Item, Files), State> {
        let doubt = self.choice.doubt(|item| &item.origin);
        let main = match self.choice {
            _ if !chosen.is_empty() => pick(&self.student.items, chosen).ok_or_else(|| {
                let problem = format!(
                    "{} does not name one of the student's files.",
                    quote(chosen)
                );
                State::Unclear(doubt.map_or(problem.clone(), |doubt| format!("{problem} {doubt}")))
            })?,
            Choice::One(main) => main,
            _ => return Err(doubt.map_or(State::Missing, State::Unclear)),
        };
        let origin = &main.origin;
        // Notepad adds this to a name.
        let name = main
            .name
            .strip_suffix(".txt")
            .unwrap_or(&main.name)
            .to_owned();
        let source = Item {
            name,
            ..main.clone()
        };
        if source.content.is_ok() && source.language().is_none() {
            let extensions = Language::extensions();
            return Err(State::Unclear(format!(
                "{origin} does not end in {extensions}, so it cannot be run."
            )));
        }
        let files = self.student.files(&source);
        let files = files
            .map_err(|cause| State::Unclear(format!("{origin} cannot be graded: {cause}.")))?;
        Ok((main, files))
    }
}

/// A digest of all the code in `files`.
fn version(files: &Files) -> String {
    let modules = files
        .companions
        .iter()
        .filter(|file| Language::of(&file.name).is_some());
    digest(
        [&files.main]
            .into_iter()
            .chain(modules)
            .map(|file| &file.bytes),
    )
}

/// The one item whose path is `chosen`, or else the one whose path ends so.
fn pick<'a>(items: &'a [Item], chosen: &str) -> Option<&'a Item> {
    let chosen = chosen.replace('\\', "/");
    let only = |fits: &dyn Fn(&Item) -> bool| {
        let mut fitting = items.iter().filter(|item| fits(item));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let ends_so = |item: &Item| item.origin.ends_with(&chosen) || item.name.ends_with(&chosen);
    only(&|item| item.origin == chosen || item.name == chosen).or_else(|| only(&ends_so))
}
