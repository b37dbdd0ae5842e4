//! Tests of `arcade-screen`. Each runs `sample_program`, in this same binary, on a terminal.

#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::io::{self, IsTerminal};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use arcade_screen::{Event, Mouse, Screen};
use arcade_testkit::{Program, Terminal};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Size;

const FLAGS: &str = "sample_program --exact --ignored --nocapture";

fn sample() -> Program {
    Program(
        env::current_exe()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
            .leak(),
    )
}

fn started() -> Terminal {
    let mut terminal = sample().on_terminal(FLAGS);
    terminal.expect("Saw");
    terminal
}

/// Shows each event. Some keys make it wait, wake or panic.
#[test]
#[ignore = "the other tests run it on a terminal"]
fn sample_program() {
    if !io::stdin().is_terminal() {
        return;
    }
    let mut screen = Screen::enter(Mouse::Captured).unwrap();
    let mut seen = "nothing".to_owned();
    loop {
        screen.draw(Size::new(60, 10), |frame| {
            frame.render_widget(format!("Saw {seen}"), frame.area());
        });
        let mut event = screen.next_event(None);
        let waker = screen.waker();
        match event {
            Some(Event::Quit) => break,
            Some(Event::Key(key)) => match key.code {
                KeyCode::Char('q') => break,
                KeyCode::Char('p') => panic!("on purpose"),
                KeyCode::Char('P') => drop(thread::spawn(|| panic!("on purpose"))),
                KeyCode::Char('w') => drop(thread::spawn(move || waker.wake())),
                KeyCode::Char('t') => event = screen.next_event(Some(Duration::from_millis(1))),
                _ => {}
            },
            _ => {}
        }
        seen = format!("{event:?}");
    }
    drop(screen);
    // The test harness would panic on printing its summary to a terminal that has gone.
    std::process::exit(0);
}

#[test]
fn each_way_out_gives_the_terminal_back() {
    sample().check_ways_out(FLAGS, "Saw", "q", |_| {});
}

#[test]
fn a_panic_on_any_thread_leaves_its_message_on_the_shells_screen() {
    for key in ["p", "P"] {
        let mut terminal = started();
        terminal.send(key);
        terminal.finish();
        terminal.assert_given_back();
        let output = terminal.output();
        let (_, after_leaving) = output.split_once("\x1b[?1049l").unwrap();
        assert!(after_leaving.contains("on purpose"));
    }
}

#[test]
fn keys_clicks_wakes_and_timeouts_arrive() {
    let mut terminal = started();
    let click = "\x1b[<0;5;3M";
    for (keys, event) in [
        ("x", "Char('x')"),
        (click, "column: 4, row: 2"),
        ("w", "Woken"),
        ("t", "Saw None"),
    ] {
        terminal.send(keys);
        terminal.expect(event);
    }
}

#[test]
fn a_small_window_says_so_until_it_grows() {
    let mut terminal = started();
    terminal.send("x");
    terminal.expect("Char('x')");
    terminal.resize(50, 12);
    terminal.expect("It is 50x12, and the game needs 60x10.");
    terminal.resize(60, 10);
    terminal.expect("Resized");
}

#[test]
fn ctrl_z_does_not_stop_a_program_that_no_shell_could_continue() {
    let mut terminal = started();
    terminal.send("\x1a");
    terminal.expect("Resumed");
}

#[test]
fn a_terminal_that_vanishes_without_a_signal_ends_the_program() {
    // The shell gets the SIGHUP, and keeps it to itself.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap : HUP; "$@"; touch ended"#, "sh", sample().0]);
    shell.args(FLAGS.split(' '));
    let mut terminal = Terminal::start(shell);
    terminal.expect("Saw");
    terminal.vanish();
    terminal.finish();
    assert!(terminal.home().join("ended").exists());
}
