//! The computer thinks on a thread of its own, so that the screen stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use arcade_screen::Waker;

use crate::session::{Task, Thought};

/// A quicker answer would land before the player has seen their own move.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(350);

/// Works on one task at a time, and wakes the screen when it is done.
pub struct Thinker {
    waker: Waker,
    work: Option<Work>,
}

/// A task in hand. Dropping it stops its thread, whose thought then goes nowhere.
struct Work {
    task: Task,
    stop: Arc<AtomicBool>,
    thought: Receiver<Thought>,
}

impl Thinker {
    pub fn new(waker: Waker) -> Self {
        Self { waker, work: None }
    }

    /// Goes on with the `wanted` task, or drops the one in hand for it.
    pub fn follow(&mut self, wanted: Option<Task>) {
        self.work = match (self.work.take(), wanted) {
            (Some(work), Some(task)) if work.task.is_same_as(&task) => Some(work),
            (_, task) => task.map(|task| Work::start(task, self.waker.clone())),
        };
    }

    /// What came of the task in hand, if it is done.
    pub fn take_thought(&mut self) -> Option<Thought> {
        let thought = self.work.as_ref()?.thought.try_recv().ok()?;
        self.work = None;
        Some(thought)
    }
}

impl Work {
    fn start(task: Task, waker: Waker) -> Self {
        let (sender, thought) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (its_task, its_stop) = (task.clone(), Arc::clone(&stop));
        thread::spawn(move || {
            let start = Instant::now();
            let thought = its_task.think(&its_stop);
            thread::sleep(SHORTEST_THOUGHT.saturating_sub(start.elapsed()));
            if sender.send(thought).is_ok() {
                waker.wake();
            }
        });
        Self {
            task,
            stop,
            thought,
        }
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
