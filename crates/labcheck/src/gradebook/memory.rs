//! What earlier runs saw of each student, so that no mark changes unnoticed with a new download.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::digest::Version;
use super::mark::{Mark, Source, WHOLE_LAB};
use super::student::Student;
use crate::handin::{Id, Owner};
use crate::labs::LabName;
use crate::sandbox::Language;

/// One student, as the last run left them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Past {
    pub owner: Owner,
    pub aliases: Vec<String>,
    /// Where the work was in the download.
    pub place: String,
    /// The aliases under which a mark may have been typed for this student's work: those of
    /// partners in a group, now or earlier, and the student's own former ones.
    pub other_aliases: BTreeSet<String>,
    /// By the lab's name.
    pub labs: BTreeMap<String, PastLab>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PastLab {
    /// Each version that has been handed in, with the last run's at the end.
    pub versions: Vec<Version>,
    /// The mark that the lab had when it was last in the download.
    pub earlier: Option<EarlierMark>,
    /// The points that staff had given, by the key of a requirement or by [`WHOLE_LAB`].
    pub typed: BTreeMap<String, f64>,
    has_clash: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct EarlierMark {
    /// There are none unless the mark was final.
    pub points: Option<f64>,
    pub language: Option<Language>,
}

/// Gives the `students` their `pasts`, and adds those whose work is no longer in the download.
pub fn recall(students: &mut Vec<Student>, pasts: Vec<Past>, labs: &[LabName]) {
    let places: BTreeMap<String, usize> = (students.iter().enumerate())
        .flat_map(|(place, it)| it.aliases.iter().map(move |alias| (alias.clone(), place)))
        .collect();
    let mut moved = Vec::new();
    for past in pasts {
        let found = past.aliases.iter().filter_map(|alias| places.get(alias));
        let mut found: BTreeSet<usize> = found.copied().collect();
        // Work that is still there has not been lost by someone who was taken for its owner.
        let is_still_there = students
            .iter()
            .any(|it| it.has_handed_in() && it.handin.place == past.place);
        found.retain(|&it| !is_still_there || students[it].has_handed_in());
        found.iter().for_each(|&it| students[it].past.merge(&past));
        let has_stayed = |&place: &usize| students[place].handin.owner.id == past.owner.id;
        if past.has_work() && !found.iter().any(has_stayed) {
            moved.push((past, found.is_empty() && !is_still_there));
        }
    }
    // Staff may have put the work in a folder of another name, or in one for each partner.
    let is_new_folder = |student: &Student| {
        student.has_handed_in() && student.handin.owner.id == Id::None && !student.past.has_work()
    };
    let versions = |Student { handin, .. }: &Student| {
        let version = |&lab| Version::of(handin, &handin.work(lab));
        labs.iter().map(version).collect()
    };
    let new_folders: Vec<(usize, Vec<Version>)> = (students.iter().enumerate())
        .filter(|(_, student)| !moved.is_empty() && is_new_folder(student))
        .map(|(place, student)| (place, versions(student)))
        .collect();
    for (past, is_gone) in moved {
        let heirs = new_folders.iter().filter(|(_, now)| past.had(labs, now));
        let heirs: Vec<usize> = heirs.map(|&(place, _)| place).collect();
        heirs.iter().for_each(|&it| students[it].past.merge(&past));
        if is_gone && heirs.is_empty() {
            let mut student = Student::absent(past.owner.clone());
            (student.aliases, student.past) = (past.aliases.clone(), past);
            students.push(student);
        }
    }
    for Student { aliases, past, .. } in students {
        let former = past.aliases.iter().filter(|alias| !aliases.contains(alias));
        past.other_aliases.extend(former.cloned());
    }
}

/// Holds back each mark of the `students` that the past casts a doubt on, and gives what the next
/// run should know.
pub fn compare(students: &mut [Student]) -> Vec<Past> {
    let next_past = |student: &Student| {
        let partners = students.iter().filter(|it| it.is_partner_of(student));
        let mut past = student.past.clone();
        past.owner = Owner {
            name: student.name.clone(),
            ..student.handin.owner.clone()
        };
        past.aliases.clone_from(&student.aliases);
        past.place.clone_from(&student.handin.place);
        past.other_aliases
            .extend(partners.flat_map(|it| it.aliases.clone()));
        past
    };
    let mut pasts: Vec<Past> = students.iter().map(next_past).collect();
    for (student, past) in students.iter_mut().zip(&mut pasts) {
        for mark in &mut student.marks {
            let lab = past.labs.entry(mark.report.lab.clone()).or_default();
            lab.check_for_clash(mark);
            lab.check_for_loss(mark);
            lab.versions.retain(|version| *version != mark.version);
            lab.versions.push(mark.version.clone());
        }
    }
    pasts
}

impl Past {
    pub fn has_typed_marks(&self) -> bool {
        self.labs.values().any(|lab| !lab.typed.is_empty())
    }

    pub fn has_work(&self) -> bool {
        self.labs.values().any(|lab| lab.earlier.is_some())
    }

    /// Whether the work for the `labs` once had these `versions`.
    fn had(&self, labs: &[LabName], versions: &[Version]) -> bool {
        labs.iter().zip(versions).all(|(lab, now)| {
            let lab = self.labs.get(&lab.to_string());
            lab.is_some_and(|lab| lab.has_had(&now.whole))
        })
    }

    /// A student has several pasts if the roster's entry and a submission were apart until now.
    fn merge(&mut self, other: &Self) {
        if !self.has_work() {
            self.owner.clone_from(&other.owner);
        }
        self.aliases.extend_from_slice(&other.aliases);
        self.other_aliases.extend(other.other_aliases.clone());
        for (name, lab) in &other.labs {
            let own = self.labs.entry(name.clone()).or_default();
            if own.earlier.is_none() {
                own.clone_from(lab);
            }
        }
    }
}

impl PastLab {
    /// Whether any version that was handed in has this `digest`.
    pub fn has_had(&self, digest: &str) -> bool {
        self.versions.iter().any(|version| version.is(digest))
    }

    /// A mark for the whole lab settles those for its requirements only if it was typed later.
    fn check_for_clash(&mut self, mark: &mut Mark) {
        let typed = mark.typed.iter();
        let typed = typed.filter_map(|(key, typed)| Some((key.clone(), typed.points?)));
        let typed: BTreeMap<String, f64> = typed.collect();
        let is_new = |key: &str| typed.get(key) != self.typed.get(key);
        let mut requirements = typed.keys().filter(|key| *key != WHOLE_LAB).peekable();
        let goes_on = self.has_clash && !is_new(WHOLE_LAB) && requirements.peek().is_some();
        let (whole, parts) = (mark.points(), mark.sum_of_requirements());
        self.has_clash = whole != parts && (goes_on || requirements.any(|key| is_new(key)));
        self.typed = typed;
        if self.has_clash {
            mark.hold = Some(format!(
                "The whole lab has the mark {whole}, but the marks for its requirements make \
                 {parts}. Empty one kind of mark, or change this one."
            ));
        }
    }

    /// A download may have only the files of the latest attempt, so a lab can vanish from it.
    fn check_for_loss(&mut self, mark: &mut Mark) {
        let is_typed = mark.typed_points(WHOLE_LAB).is_some();
        match (&mut mark.source, &self.earlier) {
            (Source::Missing, Some(earlier)) if !is_typed => {
                let gone = "This lab was in an earlier download, and is not in this one.";
                mark.hold = Some(match earlier.points {
                    Some(points) => {
                        format!(
                            "{gone} It had the mark {points}. Type that mark to keep it, or another."
                        )
                    }
                    None => format!("{gone} It had no final mark. Type one."),
                });
            }
            (Source::Missing, _) => {}
            (Source::Unclear(reason), Some(earlier)) if !is_typed => {
                if let Some(points) = earlier.points {
                    *reason += &format!(" The lab had the mark {points} earlier.");
                }
            }
            _ => {
                self.earlier = Some(EarlierMark {
                    points: mark.status().is_final().then_some(mark.points()),
                    language: Some(mark.language),
                });
            }
        }
    }
}
