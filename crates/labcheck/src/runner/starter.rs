//! Starting the runs of what is being graded, with the hooks loaded.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use super::hooks::Hooks;
use crate::sandbox::process::{Child, ForkServer, Streams};
use crate::sandbox::{Language, Program};

/// What is run.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A command of the user's, in the current folder and with the user's rights.
    Command(&'a [OsString]),
    /// A student's file, in its own workspace.
    Program(&'a Program),
}

/// Starts one run after another.
pub struct Starter<'a> {
    subject: Subject<'a>,
    server: Option<ForkServer>,
    pub hooks: Hooks<'a>,
}

impl Subject<'_> {
    /// The name of the program, for a message.
    pub fn name(self) -> String {
        let name = match self {
            Self::Command(words) => words.first().map(OsString::as_os_str),
            Self::Program(program) => Some(program.main.as_os_str()),
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    fn command(self) -> io::Result<Command> {
        match self {
            Self::Command(words) => {
                let (name, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
                let mut command = Command::new(name);
                command.args(arguments);
                Ok(command)
            }
            Self::Program(program) => Ok(program.command()),
        }
    }
}

impl<'a> Starter<'a> {
    pub fn new(subject: Subject<'a>) -> io::Result<Self> {
        let program = match subject {
            Subject::Command(_) => None,
            Subject::Program(program) => Some(program),
        };
        let hooks = Hooks::new(program.map(|program| &program.workspace))?;
        let server = match program.filter(|program| program.language == Language::Python) {
            Some(program) => {
                let mut python = program.interpreter();
                python.arg(hooks.fork_server()).arg(program.script());
                hooks.attach(&mut python);
                ForkServer::start(python)?
            }
            None => None,
        };
        Ok(Self {
            subject,
            server,
            hooks,
        })
    }

    pub fn start(&mut self, streams: Streams) -> io::Result<Child> {
        if let Some(Ok(child)) = self.server.as_ref().map(|server| server.fork(&streams)) {
            return Ok(child);
        }
        // The server may have declined, or a run may have ended it. Each run then starts Python.
        self.server = None;
        let mut command = self.subject.command()?;
        self.hooks.attach(&mut command);
        streams.attach(&mut command);
        Child::spawn(command)
    }
}
