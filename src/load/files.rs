//! How included files are read, so that the core does no I/O of its own.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

/// A supplier of the files that a model includes: the disk, an editor's buffers, one submission's folder.
pub trait Files {
    /// The decoded text of the file at `path`, which is the folder of the including file joined with what its `include`
    /// says. It may hold `..` or be absolute. An error's text is shown to the author.
    fn read(&self, path: &Path) -> io::Result<String>;
}

/// Refuses every `include`.
#[derive(Debug, Clone, Copy)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<String> {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "no other file may be read here"))
    }
}

/// Texts in memory, under paths that hold no `.` or `..`.
impl Files for HashMap<PathBuf, String> {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.get(&normalized(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// `path` with `.` and `..` worked out, without asking the file system.
pub fn normalized(path: &Path) -> PathBuf {
    use std::path::Component::{CurDir, Normal, ParentDir};
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            CurDir => {}
            ParentDir if matches!(result.components().next_back(), Some(Normal(_))) => drop(result.pop()),
            _ => result.push(component),
        }
    }
    result
}
