//! Starting the runs of what is being graded, with the hooks loaded.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use arcade_core::{Error, Result};

use super::hooks::Hooks;
use crate::sandbox::Program;
use crate::sandbox::process::{Child, Streams};
#[cfg(unix)]
use crate::sandbox::{Language, process::ForkServer};

pub struct Starter<'a> {
    /// The name of the program, for a message.
    pub name: String,
    command: Box<dyn Fn() -> Command + 'a>,
    #[cfg(unix)]
    server: Option<ForkServer>,
    pub hooks: Hooks<'a>,
}

impl<'a> Starter<'a> {
    /// Starts a command of the user's, in the current folder and with the user's rights.
    pub fn of_command(words: &'a [OsString]) -> Result<Self> {
        let nothing = || unprepared(io::ErrorKind::InvalidInput.into());
        let (name, arguments) = words.split_first().ok_or_else(nothing)?;
        Ok(Self {
            name: name.display().to_string(),
            command: Box::new(move || {
                let mut command = Command::new(name);
                command.args(arguments);
                command
            }),
            #[cfg(unix)]
            server: None,
            hooks: Hooks::new(None).map_err(unprepared)?,
        })
    }

    /// Starts a student's file, in its own workspace.
    pub fn of_program(program: &'a Program) -> Result<Self> {
        let hooks = Hooks::new(Some(&program.workspace)).map_err(unprepared)?;
        Ok(Self {
            name: program.main.display().to_string(),
            command: Box::new(|| program.command()),
            #[cfg(unix)]
            server: start_server(program, &hooks).map_err(unprepared)?,
            hooks,
        })
    }

    pub fn start(&mut self, streams: Streams) -> io::Result<Child> {
        #[cfg(unix)]
        match self.server.as_ref().map(|server| server.fork(&streams)) {
            Some(Ok(child)) => return Ok(child),
            // The server may have declined, or a run may have ended it. Each run then starts Python.
            _ => self.server = None,
        }
        let mut command = (self.command)();
        self.hooks.attach(&mut command);
        command.stdin(streams.stdin).stdout(streams.stdout);
        command.stderr(streams.stderr);
        Child::spawn(command)
    }
}

#[cfg(unix)]
fn start_server(program: &Program, hooks: &Hooks) -> io::Result<Option<ForkServer>> {
    if program.language != Language::Python {
        return Ok(None);
    }
    let mut python = program.interpreter();
    python
        .arg(hooks.path("fork_server.py"))
        .arg(program.script());
    hooks.attach(&mut python);
    ForkServer::start(python).map(Some)
}

fn unprepared(cause: io::Error) -> Error {
    Error::Usage(format!("cannot prepare the runs: {cause}"))
}
