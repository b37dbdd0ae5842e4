//! Collecting one stream of a running program, in bounded memory.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::transcript::{MOST_BYTES, MOST_LINES};

/// How much of the end of stderr is kept.
const TAIL_BYTES: usize = 4096;

/// Which part of a stream is kept.
#[derive(Clone, Copy)]
pub enum Keep {
    Start,
    Tail,
}

/// A stream that a thread of its own is reading.
pub struct Capture {
    captured: Arc<Mutex<Captured>>,
    /// The thread's result is the stream, which so stays open after a flood. Closing it would give
    /// the program an error that is not of its own making.
    _reader: JoinHandle<Box<dyn Read + Send>>,
}

/// What has come so far.
pub struct Captured {
    pub bytes: Vec<u8>,
    /// The bytes that came, kept or not.
    pub total: usize,
    lines: usize,
    pub first_at: Option<Instant>,
    /// When the last bytes came, or else when the capture began.
    pub last_at: Instant,
    /// The longest silence that has ended.
    pub longest_pause: Duration,
    pub is_closed: bool,
}

impl Capture {
    /// Reads `source` until it closes or passes the limit on output.
    pub fn start(mut source: impl Read + Send + 'static, keep: Keep) -> io::Result<Self> {
        let captured = Arc::new(Mutex::new(Captured {
            bytes: Vec::new(),
            total: 0,
            lines: 0,
            first_at: None,
            last_at: Instant::now(),
            longest_pause: Duration::ZERO,
            is_closed: false,
        }));
        let shared = Arc::clone(&captured);
        let reader = thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while !lock(&shared).is_flooded() {
                match source.read(&mut buffer) {
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                    // A pseudo-terminal reports its closing as an error.
                    Ok(0) | Err(_) => break,
                    Ok(length) => lock(&shared).add(&buffer[..length], keep),
                }
            }
            lock(&shared).is_closed = true;
            Box::new(source) as Box<dyn Read + Send>
        })?;
        Ok(Self {
            captured,
            _reader: reader,
        })
    }

    pub fn so_far(&self) -> MutexGuard<'_, Captured> {
        lock(&self.captured)
    }
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Captured {
    pub fn is_flooded(&self) -> bool {
        self.total > MOST_BYTES || self.lines > MOST_LINES
    }

    fn add(&mut self, bytes: &[u8], keep: Keep) {
        let now = Instant::now();
        self.longest_pause = self.longest_pause.max(now - self.last_at);
        self.first_at.get_or_insert(now);
        self.last_at = now;
        self.total += bytes.len();
        self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.bytes.extend_from_slice(bytes);
        if let Keep::Tail = keep {
            self.bytes
                .drain(..self.bytes.len().saturating_sub(TAIL_BYTES));
        }
    }
}
