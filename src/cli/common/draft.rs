//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// The most symbolic links followed, as in the kernel.
const MOST_LINKS: usize = 40;

/// A temporary file beside the one that it will become. Dropping it deletes it.
pub(super) struct Draft {
    pub(super) file: File,
    pub(super) path: TempPath,
    pub(super) target: PathBuf,
}

impl Draft {
    /// A draft with the permissions of the old `target` and, as far as is allowed, its owner.
    pub(super) fn beside(target: PathBuf) -> io::Result<Self> {
        // A rename would ignore that the old file is write-protected.
        let old = match File::options().write(true).open(&target) {
            Ok(old) => Some(old.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let folder = target.parent().unwrap_or(Path::new(""));
        // Opened here, it gets the usual permissions and not those of a private temporary file.
        let draft = tempfile::Builder::new()
            .prefix(".dlxs-")
            .make_in(folder, |path| File::create_new(path));
        let (file, path) = draft?.into_parts();
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Anyone may set a group of their own, but only root may give a file away.
                fchown(&file, None, Some(old.gid())).ok();
                fchown(&file, Some(old.uid()), None).ok();
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, path, target })
    }

    pub(super) fn publish(self, replaces_input: bool) -> io::Result<()> {
        // Results can be made again after a power cut, but not without their input.
        if replaces_input {
            self.file.sync_all()?;
        }
        Ok(self.path.persist(self.target)?)
    }
}

/// The path that a write to `path` would reach, whether or not a file is there.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path = path.parent().unwrap_or(&path).join(link),
            _ => break,
        }
    }
    path
}

/// Whether the path stands for a file that is open already.
pub(super) fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}
