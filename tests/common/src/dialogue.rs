//! Talking to a running program over two pipes that stay open.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use crate::program::{Program, TIMEOUT};

/// A program that is running, and waits for its next answer.
pub struct Dialogue {
    child: Child,
    output: Receiver<u8>,
}

impl Program {
    /// Starts the program with `flags`, on two pipes that stay open.
    pub fn start(self, flags: &str) -> Dialogue {
        let mut process = self.process(flags);
        process.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = process.spawn().unwrap();
        let stdout = std::io::BufReader::new(child.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            stdout
                .bytes()
                .flatten()
                .try_for_each(|byte| sender.send(byte))
        });
        Dialogue { child, output }
    }
}

impl Dialogue {
    /// Sends exactly these `bytes`, and leaves the pipe open.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(bytes.as_ref()).unwrap();
    }

    /// Waits for the program to print `text`, and gives what it printed up to the end of that.
    pub fn expect(&mut self, text: &str) -> String {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let Some(byte) = self.next_byte() else {
                panic!("no {text:?} in {:?}", String::from_utf8_lossy(&seen));
            };
            seen.push(byte);
        }
        String::from_utf8(seen).unwrap()
    }

    /// Closes the input, and gives the rest of the output. The program must succeed.
    pub fn finish(mut self) -> String {
        drop(self.child.stdin.take());
        let rest = std::iter::from_fn(|| self.next_byte()).collect();
        assert!(self.child.wait().unwrap().success());
        String::from_utf8(rest).unwrap()
    }

    fn next_byte(&mut self) -> Option<u8> {
        let received = self.output.recv_timeout(TIMEOUT);
        assert_ne!(
            received,
            Err(RecvTimeoutError::Timeout),
            "the program hangs"
        );
        received.ok()
    }
}

impl Drop for Dialogue {
    /// Leaves no program running after a test that fails.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
