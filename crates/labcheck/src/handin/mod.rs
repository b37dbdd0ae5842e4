//! What students have handed in: whose files are whose, and which of them answers a lab.

mod choice;
mod download;
mod layout;
mod names;

use std::path::{Path, PathBuf};

pub use choice::{Choice, labs_in};
pub use download::Download;
pub use layout::Class;
pub use names::squeeze;

/// One student's submission.
#[derive(Clone, Default)]
pub struct Student {
    pub name: String,
    pub id: Id,
    pub email: String,
    pub is_late: bool,
    pub items: Vec<Item>,
}

/// The number by which a learning system knows a student.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id {
    #[default]
    None,
    /// Canvas's own, which its gradebook has too.
    Canvas(String),
    /// Moodle's number of a participant in one assignment, which no gradebook has.
    Participant(String),
    /// The school's own, which Gradescope passes on.
    School(String),
}

/// A file that was handed in. Its paths have a `/` between their parts.
#[derive(Clone)]
pub struct Item {
    /// Its path in the download, by which staff can find it.
    pub origin: String,
    /// Its path in the folder that is being looked at, and in the end in the student's own.
    pub name: String,
    /// Where it is on this machine, or why it cannot be read.
    pub content: Result<PathBuf, String>,
}

impl Id {
    pub fn text(&self) -> &str {
        match self {
            Self::None => "",
            Self::Canvas(id) | Self::Participant(id) | Self::School(id) => id,
        }
    }
}

impl Item {
    /// An empty folder is listed too, with a `/` at its end, because it may be a student's.
    fn is_folder(&self) -> bool {
        self.name.is_empty() || self.name.ends_with('/')
    }

    /// The folder that it is in, with its `/`, and its name there.
    fn split_name(&self) -> (&str, &str) {
        let start = self.name.rfind('/').map_or(0, |slash| slash + 1);
        self.name.split_at(start)
    }

    pub fn language(&self) -> Option<crate::sandbox::Language> {
        crate::sandbox::Language::of(Path::new(&self.name))
    }
}
