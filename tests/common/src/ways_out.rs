//! Each way out of the full screen, checked on a real binary.

use std::process::Command;

use crate::program::Program;
use crate::terminal::{Signal, Terminal};

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";

impl Program {
    /// Checks that each way out gives the terminal back.
    ///
    /// With `flags`, the program must show the text `ready` on a full screen, and end on the keys
    /// `quit`. After each end, `check` may look at the terminal, and at the files in its home.
    pub fn check_ways_out(self, flags: &str, ready: &str, quit: &str, check: impl Fn(&Terminal)) {
        let start = || {
            let mut terminal = self.on_terminal(flags);
            expect_full_screen(&mut terminal, ready);
            terminal
        };
        let ends_well = |mut terminal: Terminal| {
            assert!(terminal.finish().success(), "{}", terminal.text());
            terminal.assert_given_back();
            check(&terminal);
        };
        for keys in [quit, CTRL_C] {
            let mut terminal = start();
            terminal.send(keys);
            ends_well(terminal);
        }
        for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
            let terminal = start();
            terminal.signal(signal);
            ends_well(terminal);
        }

        let mut terminal = self.stopped_and_continued(flags, ready);
        terminal.send(CTRL_C);
        ends_well(terminal);

        let mut terminal = start();
        terminal.vanish();
        let status = terminal.finish();
        assert!(matches!(status.code(), Some(0 | 1)), "{status}");
        check(&terminal);
    }

    /// Runs the program under a shell with job control, through Ctrl-Z and `fg`.
    fn stopped_and_continued(self, flags: &str, ready: &str) -> Terminal {
        let script = r#"set -m; "$@"; echo "in the shell"; read line; fg"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "sh", self.0]);
        shell.args(flags.split_whitespace());
        let mut terminal = Terminal::start(shell);
        expect_full_screen(&mut terminal, ready);
        terminal.send(CTRL_Z);
        terminal.expect("in the shell");
        terminal.assert_given_back();
        terminal.send("\n");
        expect_full_screen(&mut terminal, ready);
        terminal
    }
}

fn expect_full_screen(terminal: &mut Terminal, ready: &str) {
    terminal.wait_until(ready, |terminal| {
        terminal.screen().alternate_screen() && terminal.text().contains(ready)
    });
}
