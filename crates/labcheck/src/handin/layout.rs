//! Telling whose files are whose, in a folder of folders or in a learning system's export.
//!
//! A name that a learning system has made says whose it is. Any other folder is a student's, unless
//! it is a section, which holds students in turn. A folder that only wraps a class is a section too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use arcade_core::{Error, Result, quote};
use clap::ValueEnum;

use super::exports::{self, Label};
use super::gradescope::{self, METADATA};
use super::names::{is_backup, squeeze};
use super::{Download, Handin, Id, Item, Owner};
use crate::labs::LabName;

/// A student may keep two versions of a lab. This many are more likely to be several students'.
const CROWD: usize = 3;
const UNLISTED: &str = "Gradescope does not say whose it is";
const EXPECTED: &str = "expected a folder for each student, or an export of Canvas, Moodle, \
    Blackboard, Brightspace or Gradescope";

/// All that a download holds.
#[derive(Default)]
pub struct Handins {
    pub handins: Vec<Handin>,
    /// The files that fit no student.
    pub strays: Vec<Item>,
}

/// The items in each folder at one level, by the folder's name.
type Folders = BTreeMap<String, Vec<Item>>;

/// The items that a learning system has labelled as one student's.
type Labelled<'a> = Vec<(&'a Label, Item)>;

impl Handins {
    /// Reads the folder or zip at `path`, without the folder `out`.
    pub fn read(download: &mut Download, path: &Path, out: &Path) -> Result<Self> {
        let mut all = Self::default();
        let items = download.list(path, Some(out))?;
        let bad = |problem| Error::bad_file(path, problem);
        all.add(items, "").map_err(bad)?;
        for handin in &mut all.handins {
            download.open_zips(&mut handin.items);
        }
        all.strays.retain(|item| !is_backup(&item.name));
        all.check().map_err(bad)?;
        Ok(all)
    }

    /// Adds the students among `items`, which are those of a `section` or of the whole download.
    fn add(&mut self, items: Vec<Item>, section: &str) -> Result<(), String> {
        let metadata = items.iter().find(|item| item.name == METADATA);
        let submitters = metadata.map(gradescope::owners).transpose();
        let submitters = submitters.map_err(|problem| format!("{METADATA}: {problem}"))?;
        let others = self.add_labelled(items);
        let (files, folders) = split(&others);
        self.strays
            .extend(files.into_iter().filter(|item| item.name != METADATA));
        let sections = match submitters {
            Some(_) => BTreeSet::new(),
            None => sections(&folders)?,
        };
        let is_wrapper = folders.len() == 1;
        for (name, items) in folders {
            if sections.contains(&name) {
                self.add(items, if is_wrapper { section } else { &name })?;
                continue;
            }
            let owners = match &submitters {
                Some(submitters) => submitters.get(&name).cloned().unwrap_or_default(),
                None => vec![Owner {
                    name: name.clone(),
                    ..Owner::default()
                }],
            };
            if owners.is_empty() {
                self.strays
                    .push(Item::new(name + "/", Err(UNLISTED.to_owned())));
                continue;
            }
            self.handins.extend(owners.into_iter().map(|owner| Handin {
                owner,
                place: format!("{section}/{name}"),
                is_late: false,
                items: items.clone(),
            }));
        }
        Ok(())
    }

    /// Adds the students whose names a learning system has made, and gives the other `items`.
    fn add_labelled(&mut self, items: Vec<Item>) -> Vec<Item> {
        let labels = exports::labels(&items);
        let mut students: BTreeMap<(&Id, &str), Labelled> = BTreeMap::new();
        let mut others = Vec::new();
        for item in items {
            let (top, inside) = item.split_top();
            let Some(label) = labels.get(top) else {
                others.push(item);
                continue;
            };
            let name = match inside {
                Some(inside) if label.file.is_empty() => inside.to_owned(),
                Some(inside) => format!("{}/{inside}", label.file),
                None => label.file.clone(),
            };
            // These ids are sure, and a student's name may have changed between two attempts.
            let key = match &label.owner.id {
                id @ (Id::Canvas(_) | Id::School(_) | Id::Brightspace(_)) => (id, ""),
                id => (id, &*label.owner.name),
            };
            let own = students.entry(key).or_default();
            own.push((label, Item { name, ..item }));
        }
        self.handins
            .extend(students.into_values().filter_map(handin_of));
        others
    }

    /// Refuses a download whose layout has not been understood.
    fn check(&self) -> Result<(), String> {
        let programs = self.strays.iter().filter(|item| item.may_be_program());
        let programs: Vec<&Item> = programs.collect();
        let is_crowded = |handin: &Handin| {
            let mut labs = LabName::value_variants().iter();
            labs.any(|&lab| handin.programs_like(lab).count() >= CROWD)
        };
        match (&self.handins[..], &programs[..]) {
            ([], _) => Err(format!(
                "{EXPECTED}; for one student, use \"labcheck folder\""
            )),
            ([only], _) if is_crowded(only) => Err(format!(
                "all the files would be those of one student, {}; {EXPECTED}",
                quote(&only.owner.name)
            )),
            (handins, [first, ..]) if programs.len() > handins.len().max(CROWD) => Err(format!(
                "{} files such as {} fit no student; {EXPECTED}",
                programs.len(),
                quote(&first.origin)
            )),
            _ => Ok(()),
        }
    }
}

/// Puts one student's labelled items together, and notes which are from earlier attempts.
fn handin_of(labelled: Labelled) -> Option<Handin> {
    let times: BTreeSet<&Vec<u32>> = labelled.iter().map(|(label, _)| &label.time).collect();
    // If one time cannot be read, no attempt is known to be the latest.
    let is_ordered = times.iter().all(|time| !time.is_empty());
    let (latest, _) = labelled.iter().max_by_key(|(label, _)| &label.time)?;
    let owner = latest.owner.clone();
    let mut handin = Handin {
        place: format!("{} {}", owner.name, owner.id.text()),
        owner,
        ..Handin::default()
    };
    for (label, item) in &labelled {
        let is_later = |time: &&&Vec<u32>| is_ordered && ***time > label.time;
        handin.is_late |= label.is_late;
        handin.items.push(Item {
            later_attempts: times.iter().filter(is_later).count(),
            ..item.clone()
        });
    }
    if let Id::Canvas(_) | Id::CanvasQuiz(_) = handin.owner.id {
        exports::restore_canvas_names(&mut handin.items);
    }
    Some(handin)
}

/// The files at the top of `items`, and the folders.
fn split(items: &[Item]) -> (Vec<Item>, Folders) {
    let (mut files, mut folders) = (Vec::new(), Folders::new());
    for item in items {
        let (top, Some(inside)) = item.split_top() else {
            files.push(item.clone());
            continue;
        };
        let inner = folders.entry(top.to_owned()).or_default();
        // A folder's own entry matters only if it says that the folder cannot be read.
        if !inside.is_empty() || item.content.is_err() {
            let name = inside.to_owned();
            inner.push(Item {
                name,
                ..item.clone()
            });
        }
    }
    (files, folders)
}

/// What speaks for a folder being a section.
#[derive(Default)]
struct Signs {
    /// It is named as a section, or it holds an export of several students.
    is_sure: bool,
    /// The most subfolders that have the same lab.
    crowd: usize,
    /// The subfolders that have any lab.
    members: Vec<String>,
}

impl Signs {
    /// Gives none for a folder with no lab in it, which says nothing about the layout.
    fn of(name: &str, items: &[Item], is_alone: bool) -> Option<Self> {
        let (files, folders) = split(items);
        let labels = exports::labels(items);
        let ids: BTreeSet<&Id> = labels.values().map(|label| &label.owner.id).collect();
        let has_own_lab = files.iter().any(|item| item.lab().is_some());
        let is_export = files.iter().any(|item| item.name == METADATA)
            || !has_own_lab && ids.len() > usize::from(!is_alone);
        let has_students = !folders.is_empty() || !ids.is_empty();
        let is_sure = is_export || is_section_name(name) && has_students;
        if is_sure || has_own_lab && !is_alone {
            return Some(Self {
                is_sure,
                ..Self::default()
            });
        }
        if let Some((name, items)) = folders.first_key_value().filter(|_| folders.len() == 1) {
            // Inside one of many students' folders, a "section 2" is a part of the textbook.
            return Self::of(if is_alone { name } else { "" }, items, is_alone);
        }
        let answers: BTreeSet<(LabName, &String)> = (folders.iter())
            .flat_map(|(name, items)| items.iter().filter_map(move |it| Some((it.lab()?, name))))
            .collect();
        let crowd_of = |lab| answers.iter().filter(|answer| answer.0 == lab).count();
        let members: BTreeSet<String> = answers.iter().map(|answer| answer.1.clone()).collect();
        Some(Self {
            is_sure: false,
            crowd: answers.iter().map(|answer| crowd_of(answer.0)).max()?,
            members: members.into_iter().collect(),
        })
    }
}

/// Whether `name` is like `section-a` or `Section 101`.
fn is_section_name(name: &str) -> bool {
    let name = squeeze(name);
    (name.strip_prefix("section")).is_some_and(|rest| rest.len() <= 4)
}

/// The names of those `folders` that are sections, or why that cannot be told.
fn sections(folders: &Folders) -> Result<BTreeSet<String>, String> {
    let is_alone = folders.len() == 1;
    let signs = (folders.iter())
        .filter_map(|(name, items)| Some((name, Signs::of(name, items, is_alone)?)));
    let (sure, others): (Vec<_>, Vec<_>) = signs.partition(|(_, signs)| signs.is_sure);
    let crowded: Vec<_> = others.iter().filter(|(_, it)| it.crowd > 1).collect();
    let members: Vec<&String> = crowded.iter().flat_map(|(_, it)| &it.members).collect();
    // Folders for labs all hold the same names, and so do students who all keep "old" and "new".
    let has_repeats = 4 * BTreeSet::from_iter(&members).len() < 3 * members.len();
    let is_lab = |name: &str| LabName::from_str(&squeeze(name), true).is_ok();
    let is_by_lab = !is_alone && crowded.iter().any(|(name, _)| is_lab(name));
    let mut sections: BTreeSet<String> = sure.iter().map(|(name, _)| name.to_string()).collect();
    let are_all_crowded = crowded.len() == others.len();
    if are_all_crowded && !has_repeats && !is_by_lab {
        sections.extend(crowded.iter().map(|(name, _)| name.to_string()));
        return Ok(sections);
    }
    let are_many = 3 * crowded.len() >= others.len();
    let is_doubtful = |signs: &Signs| are_all_crowded || are_many && signs.crowd >= CROWD;
    match crowded.iter().find(|(_, signs)| is_doubtful(signs)) {
        Some((name, _)) => Err(format!(
            "{} has the same lab in several folders, so it may be a student or a section; name a \
             section as in \"section-a\", and give each student one folder for all the labs",
            quote(name)
        )),
        None => Ok(sections),
    }
}
