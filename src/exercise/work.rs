//! The files of one submission, which are all that it can include.

use crate::analysis::Halt;
use crate::load::{Document, Files, normalized};
use crate::source::{Diagnostic, Sources};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// It is held in memory, so no `include` ever reaches the file system.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Work {
    /// The file that is graded.
    pub main: PathBuf,
    /// Each file's text, or the reason why it cannot be read.
    pub files: BTreeMap<PathBuf, Result<String, String>>,
}

impl Work {
    /// The files that a model was read from, its own first.
    pub fn of(sources: &Sources) -> Work {
        let files = sources.files().map(|(_, file)| (normalized(Path::new(&file.name)), Ok(file.text.clone())));
        let files: Vec<_> = files.collect();
        Work {
            main: files.first().map(|(path, _)| path.clone()).unwrap_or_default(),
            files: files.into_iter().collect(),
        }
    }

    pub fn document(&self) -> Result<Document, Halt> {
        let unreadable = |cause| Diagnostic::unplaced(format!("cannot read `{}`: {cause}", self.main.display()));
        Ok(Document::parse(&self.main, &self.read(&self.main).map_err(unreadable)?, self)?)
    }

    /// The file that an `include` of `path` means.
    pub(super) fn find(&self, path: &Path) -> Option<&PathBuf> {
        let path = normalized(path);
        let found = self.files.get_key_value(&path).or_else(|| self.files.get_key_value(&without_copy_number(&path)));
        found.map(|(path, _)| path)
    }
}

impl Files for Work {
    fn read(&self, path: &Path) -> io::Result<String> {
        let outside = "it was not handed in with this file; hand in one folder or zip that holds both";
        let found = self.find(path).ok_or_else(|| io::Error::other(outside))?;
        self.files[found].clone().map_err(io::Error::other)
    }
}

/// Canvas calls the second upload of `jugs.puz` `jugs-1.puz`.
pub(super) fn without_copy_number(path: &Path) -> PathBuf {
    let parts = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
    match (parts, path.extension()) {
        (Some((stem, copy)), Some(ending)) if copy.parse::<u8>().is_ok() => {
            path.with_file_name(stem).with_added_extension(ending)
        }
        _ => path.to_owned(),
    }
}
