//! Keeping a student's program to its own folder, with Linux's Landlock.
//!
//! A confined command starts as `labcheck confine`, which gives up its rights and then becomes the
//! program. labcheck itself keeps all of its own.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use arcade_core::Error;
use clap::Args;

/// What every program may read.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /usr /etc /nix/store /proc /sys \
    /dev/random /dev/urandom /dev/zero";
/// The variables that a program inherits. Any other may hold a password or a token.
const VARIABLES: &str = "PATH HOME USER LANG LC_ALL LC_CTYPE TERM TZ LD_LIBRARY_PATH PYTHONHOME \
    PYTHONPATH PYTHONUSERBASE NODE_PATH";

/// The flags of `labcheck confine`.
#[derive(Args)]
pub struct Confinement {
    /// The one folder that may be changed
    #[arg(long)]
    write: PathBuf,
    /// Another file or folder that may be read
    #[arg(long)]
    read: Vec<PathBuf>,
    /// The bytes of memory for each process
    #[arg(long)]
    memory: u64,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    words: Vec<OsString>,
}

/// A command that runs `program`. On Linux it is confined as the other arguments say.
pub fn command(program: &OsStr, write: &Path, read: &[PathBuf], memory: u64) -> Command {
    if !cfg!(target_os = "linux") {
        return Command::new(program);
    }
    let mut command = Command::new("/proc/self/exe");
    let inherited = VARIABLES.split(' ');
    let inherited = inherited.filter_map(|name| Some((name, env::var_os(name)?)));
    command.env_clear().envs(inherited);
    command.args(["confine", "--memory", &memory.to_string()]);
    command.arg("--write").arg(write);
    for path in read {
        command.arg("--read").arg(path);
    }
    command.arg("--").arg(program);
    command
}

/// The system's folders and a tool's `folders`, less the `secrets` that lie in them.
pub fn readable(folders: &[PathBuf], secrets: &[PathBuf]) -> Vec<PathBuf> {
    let wanted = SYSTEM.split(' ').map(Path::new);
    let wanted = wanted.chain(folders.iter().map(PathBuf::as_path));
    let mut wanted: Vec<PathBuf> = wanted.flat_map(Path::canonicalize).collect();
    wanted.sort();
    wanted.dedup();
    let parts = |path: &PathBuf| without_secrets(path, secrets);
    wanted.iter().flat_map(parts).collect()
}

/// Landlock can only allow, so a folder that holds a secret is allowed piece by piece.
fn without_secrets(path: &Path, secrets: &[PathBuf]) -> Vec<PathBuf> {
    if secrets.iter().any(|secret| secret == path) || path.is_symlink() {
        Vec::new()
    } else if secrets.iter().any(|secret| secret.starts_with(path)) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let parts = |entry: fs::DirEntry| without_secrets(&entry.path(), secrets);
        entries.flat_map(parts).collect()
    } else {
        vec![path.to_owned()]
    }
}

#[cfg(target_os = "linux")]
mod imp {
    use std::os::unix::process::CommandExt;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
    };
    use rustix::process::{self, Resource, Rlimit, Signal};

    use super::{Command, Confinement, Error};

    /// The newest Landlock that is known here. An older kernel enforces the part that it has.
    const NEWEST: ABI = ABI::V10;
    /// The largest file that a program may write.
    const MAX_FILE_BYTES: u64 = 64 << 20;

    impl Confinement {
        /// Gives up this process's rights, and becomes the program. It returns only if that fails.
        pub fn enter(self) -> Error {
            if let Err(cause) = self.restrict_access() {
                return Error::Usage(format!("cannot confine the program: {cause}"));
            }
            let limits = [
                (Resource::Data, self.memory),
                (Resource::Fsize, MAX_FILE_BYTES),
                (Resource::Core, 0),
            ];
            for (resource, most) in limits {
                let (current, maximum) = (Some(most), Some(most));
                // This fails only if the limit is lower already.
                let _ = process::setrlimit(resource, Rlimit { current, maximum });
            }
            // If labcheck is killed, nobody else would end an endless loop.
            let _ = process::set_parent_process_death_signal(Some(Signal::TERM));
            let cause = Command::new(&self.words[0]).args(&self.words[1..]).exec();
            Error::bad_file(self.words[0].as_ref(), cause)
        }

        fn restrict_access(&self) -> Result<(), RulesetError> {
            let (all, reading) = (AccessFs::from_all(NEWEST), AccessFs::from_read(NEWEST));
            // With a device of its own making, root could read the disk.
            let writing = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
            let discarding = AccessFs::from_file(NEWEST);
            Ruleset::default()
                .handle_access(all)?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(&self.read, reading))?
                .add_rules(path_beneath_rules([&self.write], writing))?
                .add_rules(path_beneath_rules(["/dev/null"], discarding))?
                .restrict_self()
                .map(drop)
        }
    }

    /// What this system cannot keep a program from doing, if that is anything important.
    pub fn gap_in_confinement() -> Option<&'static str> {
        let has = |version: ABI| {
            let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
            let ruleset = ruleset.handle_access(AccessFs::from_all(version));
            ruleset.and_then(Ruleset::create).is_ok()
        };
        if !has(ABI::V1) {
            Some("This system has no Landlock, so submissions can read and write all that you can.")
        } else if !has(ABI::V3) {
            Some("This Linux is older than 6.2, so submissions can empty files that you can write.")
        } else {
            None
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod imp {
    use super::{Confinement, Error};

    impl Confinement {
        pub fn enter(self) -> Error {
            Error::Usage("only Linux can confine a program".to_owned())
        }
    }

    pub fn gap_in_confinement() -> Option<&'static str> {
        Some("Only Linux can confine submissions, so here they run with all of your rights.")
    }
}

pub use imp::gap_in_confinement;

/// Says on stderr what this system cannot keep a program from doing.
pub fn warn_if_unconfined() {
    if let Some(warning) = gap_in_confinement() {
        arcade_core::report(format_args!("labcheck: {warning}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_inside_a_tools_folder_is_left_out_and_its_neighbours_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["bin", "course/class", "course/lib"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        let mut parts = without_secrets(&root, &[root.join("course/class")]);
        parts.sort();
        assert_eq!(parts, [root.join("bin"), root.join("course/lib")]);
    }
}
