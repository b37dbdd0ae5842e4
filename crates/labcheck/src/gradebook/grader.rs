//! Grading many files side by side, and keeping each card for the next run.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs, io, thread};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::digest::digest;
use crate::labs::Assignment;
use crate::sandbox::{Files, Toolbox};
use crate::report::Card;
use crate::runner::{Conditions, Limits};

/// Where stderr is no terminal, progress is a line this often.
const PROGRESS_PAUSE: Duration = Duration::from_secs(10);

/// A card, or why this machine could not make one.
type Graded = Result<Card, String>;

pub struct Grader<'a> {
    /// The folder of the cards, each in a file that is named for all that it depends on.
    store: &'a Path,
    is_store_trusted: bool,
    toolbox: Toolbox,
    /// The conditions of each of the gradings that are under way together.
    conditions: Conditions,
    workers: usize,
    /// A group's members have the same files, and must get the same marks.
    cards: Mutex<BTreeMap<String, Arc<OnceLock<Graded>>>>,
    newly_graded: AtomicUsize,
}

impl<'a> Grader<'a> {
    pub fn new(store: &'a Path, regrades: bool, toolbox: Toolbox, machine: &Conditions) -> Self {
        let jobs = machine.limits.jobs;
        let workers = machine
            .cores
            .min(jobs.map_or(usize::MAX, |jobs| jobs as usize));
        let jobs = jobs.map(|jobs| jobs / workers as u32);
        Self {
            store,
            is_store_trusted: !regrades,
            toolbox,
            conditions: Conditions {
                limits: Limits {
                    jobs,
                    ..machine.limits
                },
                // A second run keeps the core busy while the first is being read.
                cores: 2,
                shows_progress: false,
                interruption: machine.interruption.clone(),
            },
            workers,
            cards: Mutex::default(),
            newly_graded: AtomicUsize::new(0),
        }
    }

    /// Does `work` on each of the `jobs`, one on each core. A signal leaves the rest undone.
    pub fn each<Job: Sync, Done: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(&Job) -> Done + Sync,
    ) -> Option<Vec<Done>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
        let progress = progress_bar(jobs.len());
        let lines_printed = AtomicU64::new(0);
        let is_interrupted = || self.conditions.interruption.has_come();
        let worker = || loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(place).filter(|_| !is_interrupted()) else {
                break;
            };
            let done = work(job);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.insert(place, done);
            progress.inc(1);
            let due = progress.elapsed().as_secs() / PROGRESS_PAUSE.as_secs();
            if lines_printed.swap(due, Ordering::Relaxed) < due && !io::stderr().is_terminal() {
                arcade_core::report(format_args!("Graded {} of {}.", results.len(), jobs.len()));
            }
        };
        thread::scope(|scope| (0..self.workers).for_each(|_| drop(scope.spawn(worker))));
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        (!is_interrupted()).then(|| results.into_values().collect())
    }

    /// The card of `files`: the one that is stored, or else a new one.
    pub fn card(&self, assignment: &Assignment, files: &Files) -> Graded {
        let name = self.fingerprint(assignment, files);
        let path = self.store.join(&name).with_extension("json");
        let mut cards = self.cards.lock().unwrap_or_else(PoisonError::into_inner);
        let card = Arc::clone(cards.entry(name).or_default());
        drop(cards);
        let stored = || {
            serde_json::from_slice(&fs::read(&path).ok().filter(|_| self.is_store_trusted)?).ok()
        };
        card.get_or_init(|| stored().map_or_else(|| self.grade(assignment, files, &path), Ok))
            .clone()
    }

    /// How many cards were made in this run.
    pub fn newly_graded(&self) -> usize {
        self.newly_graded.load(Ordering::Relaxed)
    }

    fn grade(&self, assignment: &Assignment, files: &Files, path: &Path) -> Graded {
        let report = assignment.mark(files, &self.toolbox, &self.conditions);
        let card = Card::new(
            &report.map_err(|error| error.to_string())?,
            &assignment.points,
        );
        // A signal may have cut a part of the grading short.
        if !self.conditions.interruption.has_come() {
            let stored = serde_json::to_vec(&card).map_err(io::Error::from);
            let stored = stored.and_then(|json| arcade_core::store(path, &json));
            stored.map_err(|cause| format!("cannot keep the card: {cause}"))?;
            self.newly_graded.fetch_add(1, Ordering::Relaxed);
        }
        Ok(card)
    }

    fn fingerprint(&self, assignment: &Assignment, files: &Files) -> String {
        let Assignment { name, settings, .. } = assignment;
        let Limits {
            runs,
            timeout,
            budget,
            ..
        } = self.conditions.limits;
        // Another build of labcheck may judge differently, and its size and date tell it from this one.
        let build = env::current_exe()
            .and_then(fs::metadata)
            .map(|file| (file.len(), file.modified().ok()))
            .ok();
        let version = env!("CARGO_PKG_VERSION");
        let setting =
            format!("{version} {build:?} {runs} {timeout:?} {budget:?} {name} {settings}");
        let copies = [&files.main].into_iter().chain(&files.companions);
        let parts = copies.flat_map(|copy| [copy.name.as_os_str().as_encoded_bytes(), &copy.bytes]);
        digest(parts.chain([setting.as_bytes()]))
    }
}

fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("Grading [{bar:30}] {pos} of {len}, about {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length as u64).with_style(style.progress_chars("# "));
    bar.enable_steady_tick(Duration::from_millis(500));
    bar.with_finish(ProgressFinish::AndClear)
}
