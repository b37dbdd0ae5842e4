//! Tests that run under `nohup` or in the background would pass their ignored signals on.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};

use arcade_core::is_signal_ignored;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::flag::register_conditional_default;

/// Gives every program that starts from now on the default action for each signal that tests send.
///
/// A signal that is caught is not passed on. So this process catches them all, and then ignores or
/// obeys each one as it did before.
pub fn pass_on_default_signals() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP] {
            let is_obeyed = AtomicBool::new(!is_signal_ignored(signal));
            register_conditional_default(signal, Arc::new(is_obeyed)).unwrap();
        }
    });
}
