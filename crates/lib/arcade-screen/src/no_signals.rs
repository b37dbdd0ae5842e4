//! What stands in for signals and job control on a system without them. Ctrl-C is still a key.

use std::io;

use crate::events::Waker;

pub(crate) struct Signals;

impl Signals {
    pub(crate) fn watch(_: &Waker) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn told_to_end(&self) -> bool {
        false
    }

    pub(crate) fn take_continued(&self) -> bool {
        false
    }

    pub(crate) fn stop(&self) {}
}

pub(crate) fn can_stop() -> bool {
    false
}
