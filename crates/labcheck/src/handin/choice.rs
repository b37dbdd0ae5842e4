//! Finding the file that answers a lab among a student's files. Nothing is guessed.

use std::io;
use std::path::{Path, PathBuf};

use arcade_core::decode;
use clap::ValueEnum;

use super::names::{squeeze, without_copy_mark};
use super::{Item, Student};
use crate::labs::{LabName, is_library, uses_graphics};
use crate::sandbox::Files;
use crate::text_file;

/// Files that may hold a program, in a form that cannot be run.
const CONTAINERS: &str =
    ".zip .7z .rar .tar .gz .tgz .jar .ipynb .doc .docx .rtf .odt .pages .pdf text.html link.html";
/// A name that is this many letters away from a lab's may be misspelt.
const MAX_TYPOS: usize = 2;

/// What a student has handed in for a lab.
pub enum Choice<'a> {
    Missing,
    One(&'a Item),
    /// Files that are named as the lab asks, and that differ.
    Several(Vec<&'a Item>),
    /// No file is named as the lab asks, but one of these may be meant.
    Perhaps(Vec<&'a Item>),
}

impl<'a> Choice<'a> {
    pub fn candidates(&self) -> &[&'a Item] {
        match self {
            Self::Missing => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Several(items) | Self::Perhaps(items) => items,
        }
    }

    /// What a human must settle, with each candidate under the name that `name_of` gives.
    pub fn doubt(&self, name_of: fn(&Item) -> &str) -> Option<String> {
        let describe = |item: &&Item| match &item.content {
            Ok(_) => name_of(item).to_owned(),
            Err(reason) => format!("{} ({reason})", name_of(item)),
        };
        let names = arcade_core::list(self.candidates().iter().map(describe), "or");
        match self {
            Self::Missing | Self::One(_) => None,
            Self::Several(_) => Some(format!(
                "Several files are named as the lab asks. It may be {names}."
            )),
            Self::Perhaps(_) => Some(format!(
                "No source file is named as the lab asks. It may be {names}."
            )),
        }
    }
}

impl Student {
    /// Looks for the file of `lab`.
    pub fn choice(&self, lab: LabName) -> Choice<'_> {
        let mut named: Vec<&Item> = self.items.iter().filter(|item| item.answers(lab)).collect();
        named.sort_by_key(|item| item.name.len());
        let content =
            |item: &Item| Files::read(item.name.clone().into(), item.content.as_ref().ok()?).ok();
        let is_copy = |other: &&Item| match (content(named[0]), content(other)) {
            (Some(one), Some(other)) => one.main.bytes == other.main.bytes,
            _ => false,
        };
        match &named[..] {
            [first, others @ ..] if others.iter().all(is_copy) => Choice::One(first),
            [_, ..] => Choice::Several(named),
            [] => self.near_misses(lab),
        }
    }

    fn near_misses(&self, lab: LabName) -> Choice<'_> {
        let own = self.items.iter().filter(|item| !is_library(&item.name));
        let (known, unknown): (Vec<&Item>, Vec<&Item>) = own.partition(|item| item.lab().is_some());
        // A repository or a handin folder holds other work too, so a file far away counts only by its words.
        let is_near = |item: &Item| {
            known.is_empty()
                || known
                    .iter()
                    .any(|other| other.split_name().0 == item.split_name().0)
        };
        let may_hold_any_lab = |item: &Item| {
            let name = item.name.to_lowercase();
            let is_program =
                item.language().is_some() || CONTAINERS.split(' ').any(|end| name.ends_with(end));
            let resembles_other = LabName::value_variants()
                .iter()
                .any(|&lab| item.resembles(lab));
            let may_be_code =
                item.language().is_some() || name.ends_with(".txt") || !name.contains('.');
            let is_likely = is_program && is_near(item) || may_be_code && item.speaks_of(lab);
            item.content.is_err() || is_likely && !resembles_other
        };
        let those = |fits: &dyn Fn(&Item) -> bool| {
            let items: Vec<&Item> = unknown.iter().copied().filter(|item| fits(item)).collect();
            (!items.is_empty()).then_some(Choice::Perhaps(items))
        };
        those(&|item| item.resembles(lab))
            .or_else(|| those(&may_hold_any_lab))
            .unwrap_or(Choice::Missing)
    }

    /// Reads `main`, and the files in and below its folder, but for other labs that it does not use.
    pub fn files(&self, main: &Item) -> io::Result<Files> {
        let (folder, name) = main.split_name();
        let path = main
            .content
            .as_ref()
            .map_err(|reason| io::Error::other(&**reason))?;
        let mut files = Files::read(name.into(), path)?;
        let source = decode(&files.main.bytes).into_owned();
        let companion = |item: &Item| {
            let name = PathBuf::from(item.name.strip_prefix(folder)?);
            let is_unused = item.lab().is_some() && !source.contains(item.stem());
            Some((name, item.content.clone().ok()?)).filter(|_| !is_unused)
        };
        files.add_companions(self.items.iter().filter_map(companion).collect());
        Ok(files)
    }
}

impl Item {
    fn stem(&self) -> &str {
        let stem = Path::new(self.split_name().1).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The lab that this is a source file for, by its name.
    pub(super) fn lab(&self) -> Option<LabName> {
        LabName::value_variants()
            .iter()
            .copied()
            .find(|&lab| self.answers(lab))
    }

    fn answers(&self, lab: LabName) -> bool {
        let stems = [self.stem(), without_copy_mark(self.stem())].map(squeeze);
        let is_named = stems.iter().any(|stem| lab.file_names().contains(&&**stem));
        // The handout calls Tetris so, but any course has a sixth homework.
        let may_be_tetris = lab == LabName::Tetris && stems.iter().any(|stem| stem == "hw6");
        self.language().is_some() && (is_named || may_be_tetris && uses_graphics(&self.text()))
    }

    /// What the file says. It is empty if the file cannot be read.
    fn text(&self) -> String {
        let texts = self.content.iter().flat_map(|path| text_file::read(path));
        texts.collect()
    }

    /// Whether it has a word of `lab`, and a bracket as any program has.
    fn speaks_of(&self, lab: LabName) -> bool {
        let text = self.text();
        text.contains('(') && text.to_lowercase().contains(lab.telltale())
    }

    /// Whether this is like `coinwars.py`, `coinwar.py.txt` or `coinwar/main.py`.
    fn resembles(&self, lab: LabName) -> bool {
        let stem = squeeze(self.stem());
        let folder = self.split_name().0;
        lab.file_names().iter().any(|name| {
            stem.contains(name)
                || name.len() > 3 * MAX_TYPOS
                    && strsim::damerau_levenshtein(&stem, name) <= MAX_TYPOS
                || self.language().is_some() && folder.split('/').any(|part| squeeze(part) == *name)
        })
    }
}

/// The labs that any of the `students` has a file for.
pub fn labs_in(students: &[Student]) -> Vec<LabName> {
    let items = || students.iter().flat_map(|student| &student.items);
    let labs = LabName::value_variants().iter().copied();
    labs.filter(|&lab| items().any(|item| item.answers(lab)))
        .collect()
}
