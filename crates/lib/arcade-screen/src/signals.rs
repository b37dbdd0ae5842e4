//! Signals and job control, on Unix.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use arcade_core::{Interruption, is_signal_ignored};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use crate::events::{Message, Waker};

/// The signals that the process catches from now until it ends.
pub(crate) struct Signals {
    interruption: Interruption,
    continued: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn watch(waker: &Waker) -> io::Result<Self> {
        let interruption = Interruption::watch()?;
        let quit_waker = waker.clone();
        interruption.on_signal(move |_| quit_waker.quit())?;
        let continued = Arc::default();
        signal_hook::flag::register(SIGCONT, Arc::clone(&continued))?;
        forward_signals(waker.clone())?;
        watch_for_hang_up(waker.clone());
        Ok(Self {
            interruption,
            continued,
        })
    }

    /// Whether an ending signal has come, even if its message is still on the way.
    pub(crate) fn told_to_end(&self) -> bool {
        self.interruption.has_come()
    }

    /// Whether the process has been continued since this was last asked.
    pub(crate) fn take_continued(&self) -> bool {
        self.continued.swap(false, Ordering::SeqCst)
    }

    /// Stops the whole job, with any script that started the program, until it is continued.
    pub(crate) fn stop(&self) {
        self.continued.store(false, Ordering::SeqCst);
        if kill_current_process_group(Signal::STOP).is_ok() {
            // The signal may land on another thread, and take a moment to stop this one.
            while !self.take_continued() {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

/// Whether a shell started this job, and so can continue it. Otherwise it would stop for ever.
pub(crate) fn can_stop() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

fn forward_signals(waker: Waker) -> io::Result<()> {
    // crossterm misses a resize that comes before its first read, or together with a key.
    let mut signals = signal_hook::iterator::Signals::new([SIGCONT, SIGWINCH])?;
    if !is_signal_ignored(SIGTSTP) {
        signals.add_signal(SIGTSTP)?;
    }
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => waker.send(Message::Suspend),
                SIGCONT => waker.send(Message::Continued),
                _ => waker.send(Message::Repaint),
            }
        }
    });
    Ok(())
}

/// Not every process gets SIGHUP when its terminal closes, and crossterm then reads for ever.
fn watch_for_hang_up(waker: Waker) {
    thread::spawn(move || -> Result<(), Errno> {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        retry_on_intr(|| poll(&mut watched, None))?;
        if watched[0].revents().contains(PollFlags::HUP) {
            waker.quit();
        }
        Ok(())
    });
}
