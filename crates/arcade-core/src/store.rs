//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Makes the file at `path` hold `contents`, by writing a temporary file and renaming it.
///
/// A symbolic link is followed, and the file keeps its permissions. What is read-only, or is not a
/// regular file, is refused.
pub fn store(path: &Path, contents: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let path = follow_links(path);
    // Opening the file here gives it the usual permissions, and keeps its name out of any error.
    let mut draft = tempfile::Builder::new()
        .prefix(".arcade-")
        .make_in(folder_of(&path), |name| fs::File::create_new(name))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// The file that `path` leads to, which need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_made_then_replaced_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        store(&path, b"old and long").unwrap();
        store(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let error = store(folder.path(), b"").unwrap_err();
        assert_eq!(error.to_string(), "not a regular file");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        symlink("file", &link).unwrap();
        store(&link, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        store(&link, b"new").unwrap();
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );

        fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(store(&link, b"newer").is_err());
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
