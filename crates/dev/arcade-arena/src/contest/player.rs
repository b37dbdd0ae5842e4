//! A UCI engine, running as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use arcade_core::{Error, Result, quote};

use super::settings::check_option;

/// An engine that is silent for this long has hung.
const TIMEOUT: Duration = Duration::from_secs(120);

/// How to start an engine and set it up.
#[derive(Clone)]
pub struct EngineSpec {
    program: String,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
}

/// An engine that is ready to play.
pub struct Player {
    name: String,
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(';');
        let mut words = parts
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned);
        let option = |part: &str| match part.split_once('=') {
            Some((name, value)) => Ok((name.trim().to_owned(), value.trim().to_owned())),
            None => Err(format!("{} is not an option, such as Hash=8", quote(part))),
        };
        Ok(Self {
            program: words.next().ok_or("the command is empty")?,
            arguments: words.collect(),
            options: parts.map(option).collect::<Result<_, _>>()?,
        })
    }
}

impl Player {
    /// Starts the engine, and sets its options. One that it would ignore is an error.
    pub fn start(spec: &EngineSpec) -> Result<Self> {
        let name = spec.program.clone();
        let mut command = Command::new(&name);
        command
            .args(&spec.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command
            .spawn()
            .map_err(|cause| Error::Usage(format!("cannot start {name}: {cause}")))?;
        let (input, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let (sender, output) = mpsc::channel();
        let lines = BufReader::new(stdout).lines().map_while(Result::ok);
        thread::spawn(move || {
            lines
                .filter(|line| !line.starts_with("info"))
                .try_for_each(|line| sender.send(line))
        });

        let mut player = Self {
            name,
            child,
            input,
            output,
        };
        let mut offered = player.ask("uci", "uciok")?;
        for (name, value) in &spec.options {
            // An earlier option may have added this choice. Ask only then, because a second `uci`
            // puts Fairy-Stockfish back to standard chess.
            if check_option(&offered, name, value).is_err() {
                offered = player.ask("uci", "uciok")?;
            }
            check_option(&offered, name, value)
                .map_err(|problem| Error::Usage(format!("{}: {problem}", player.name)))?;
            player.ask(
                &format!("setoption name {name} value {value}\nisready"),
                "readyok",
            )?;
        }
        Ok(player)
    }

    pub fn new_game(&mut self) -> Result {
        self.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    /// The move that the engine names, given the rest of the `position` and `go` commands.
    pub fn best_move(&mut self, position: &str, go: &str) -> Result<String> {
        let reply = self
            .ask(&format!("position {position}\ngo {go}"), "bestmove")?
            .pop()
            .unwrap_or_default();
        Ok(reply
            .split_whitespace()
            .nth(1)
            .unwrap_or_default()
            .to_owned())
    }

    /// Sends `commands`, and gives the lines that come back, up to one that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>> {
        let failure = || Error::Failed(format!("{} did not answer {commands:?}", self.name));
        self.input
            .write_all(format!("{commands}\n").as_bytes())
            .map_err(|_| failure())?;
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(last)) {
            lines.push(self.output.recv_timeout(TIMEOUT).map_err(|_| failure())?);
        }
        Ok(lines)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // Both fail only if the engine has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
