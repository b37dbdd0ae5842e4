//! The folder of results: making it, and writing all its files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use arcade_core::{Error, Result, quote, visible};

use super::history::Run;
use super::marks::Record;
use super::review::Review;
use super::roster::Roster;
use super::summary::{self, Notice};
use super::upload::Upload;
use super::{ClassFlags, feedback, page};
use crate::labs::Course;
use crate::labs::LabName;
use crate::report::counted;

const GRADES: &str = "grades.csv";
pub const REVIEW: &str = "review.csv";
const UPLOAD: &str = "upload.csv";
pub const PAGE: &str = "index.html";
const FEEDBACK: &str = "feedback";
/// The folder of what later runs use again.
const STORE: &str = ".labcheck";
const DEFAULT_COLUMN: &str = "labcheck";

/// A class that has been graded.
pub struct Results<'a> {
    pub course: &'a Course,
    pub labs: &'a [LabName],
    pub roster: Option<&'a Roster>,
    pub records: &'a mut [Record],
    pub strays: Vec<String>,
}

/// Makes the folder for the results, and gives the one for the cards.
pub fn prepare_folder(ClassFlags { path, out, .. }: &ClassFlags) -> Result<PathBuf> {
    let store = out.join(STORE);
    let mut written = [GRADES, UPLOAD, PAGE, FEEDBACK].into_iter();
    let problem = match written.find(|name| out.join(name).exists() && !store.exists()) {
        Some(name) => format!("it has a {name} that is not labcheck's"),
        None if out.canonicalize().ok() == path.canonicalize().ok() => {
            "it holds the submissions".to_owned()
        }
        None => return attempt(&store, |store| fs::create_dir_all(store)).map(|()| store),
    };
    Err(Error::bad_file(
        out,
        format!("{problem}; choose another folder"),
    ))
}

impl Results<'_> {
    /// Counts what staff have typed, and writes all the files. Gives the lines to print.
    pub fn write(self, flags: &ClassFlags) -> Result<Vec<String>> {
        let Self {
            course,
            labs,
            roster,
            records,
            strays,
        } = self;
        let path = |name: &str| flags.out.join(name);
        let shown = |name: &str| visible(&path(name).display().to_string());
        // Staff may have typed more while the class was being graded.
        let (review, uncounted) = Review::read(&path(REVIEW))?.apply(records)?;
        let column = flags.column.as_deref().unwrap_or(DEFAULT_COLUMN);
        let upload = roster.map(|roster| Upload::new(roster, records, column, flags.out_of));
        let run = Run::new(course, labs, records);
        let mut lists = summary::lists(records, roster.is_some());
        lists.extend([
            ("Files that fit no student", strays),
            ("Typed rows of review.csv that are not counted", uncounted),
            ("Changes since the last run", run.changes(&path(STORE))),
        ]);
        lists.extend(upload.iter().map(|upload| {
            (
                "Marks that upload.csv would replace",
                upload.changes.clone(),
            )
        }));
        let notices: Vec<Notice> = lists.into_iter().filter_map(Notice::new).collect();

        review.write(&path(REVIEW))?;
        summary::grades(labs, records).write(&path(GRADES))?;
        attempt(&path(FEEDBACK), |folder| feedback::write(folder, records))?;
        attempt(&path(PAGE), |path| {
            let page = page::render(&title(&flags.path), records, &notices);
            arcade_core::store(path, page.map_err(io::Error::other)?.as_bytes())
        })?;
        attempt(&path(STORE), |store| run.note(store))?;

        let mut lines: Vec<String> = notices.iter().flat_map(Notice::lines).collect();
        let open = records
            .iter()
            .filter(|record| !record.standing().is_final());
        if let open @ 1.. = open.count() {
            let (students, review) = (counted(open as u64, "student"), shown(REVIEW));
            lines.push(format!(
                "The marks of {students} are not final. Fill in {review}, and run this again."
            ));
        }
        let name = shown(UPLOAD);
        if let Some(Upload {
            table,
            out_of,
            is_new,
            ..
        }) = upload
        {
            table.write(&path(UPLOAD))?;
            let (new, column) = (if is_new { "new " } else { "" }, quote(column));
            lines.push(format!(
                "{name} has the final marks, out of {out_of}, in the {new}column {column}."
            ));
        } else if path(UPLOAD).exists() {
            lines.push(format!(
                "{name} is from an earlier run. Give --roster to write it again."
            ));
        }
        lines.push(format!("Open {} to see the class.", shown(PAGE)));
        Ok(lines)
    }
}

/// Does `action` on `path`, which any error names.
fn attempt(path: &Path, action: impl FnOnce(&Path) -> io::Result<()>) -> Result {
    action(path).map_err(|cause| Error::bad_file(path, cause))
}

fn title(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_default();
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
