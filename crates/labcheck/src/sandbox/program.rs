//! Making a student's file ready to run: a copy in a workspace of its own, compiled if need be.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use arcade_core::{Error, Interruption, Result};

use super::tools::{Tool, Toolbox};
use super::{Files, Language, Memory, Workspace};
use crate::report::Evidence;

/// A student's program. Its files are removed with it.
pub struct Program {
    pub workspace: Workspace,
    pub language: Language,
    /// The name of the source file, in the workspace's folder.
    pub main: PathBuf,
    /// Why the program cannot be run, if it does not compile.
    pub obstacle: Option<Evidence>,
    pub(super) tool: Tool,
    pub(super) executable: PathBuf,
    pub(super) arguments: Vec<OsString>,
}

impl Program {
    /// Copies `files` into a new workspace, and compiles them. An error is never the student's.
    pub fn prepare(files: &Files, toolbox: &Toolbox, interruption: &Interruption) -> Result<Self> {
        let tool = toolbox.tool(files.language, interruption)?;
        Self::set_up(files, tool, &toolbox.secrets, interruption)
            .map_err(|cause| Error::Usage(format!("cannot prepare the program: {cause}")))
    }

    fn set_up(
        files: &Files,
        tool: Tool,
        secrets: &[PathBuf],
        interruption: &Interruption,
    ) -> io::Result<Self> {
        let mut program = Self {
            workspace: Workspace::new(&tool, secrets)?,
            language: files.language,
            main: files.main.name.clone(),
            obstacle: None,
            executable: tool.path.clone(),
            arguments: Vec::new(),
            tool,
        };
        files.write_in(&program.workspace.folder())?;
        match program.language {
            Language::Python | Language::JavaScript => {
                program.arguments.push(program.script().into())
            }
            _ => program.obstacle = program.compile(files, interruption)?,
        }
        Ok(program)
    }

    /// The source file as an argument, which no tool can take for a flag.
    pub fn script(&self) -> PathBuf {
        let is_odd = self.main.to_string_lossy().starts_with(['-', '@']);
        Path::new(if is_odd { "." } else { "" }).join(&self.main)
    }

    /// The confined command for one run.
    pub fn command(&self) -> Command {
        let mut command = self.workspace.command(&self.executable, Memory::Program);
        command.args(&self.arguments);
        command
    }

    /// The confined interpreter of a program in Python, with no arguments yet.
    pub fn interpreter(&self) -> Command {
        self.workspace.command(&self.tool.path, Memory::Program)
    }
}
