//! What was handed in, as a tree in memory. A zip is a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Folders inside each other.
const MAX_DEPTH: usize = 32;
const CLUTTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

#[derive(Debug)]
pub enum Upload {
    File(Content),
    Folder(BTreeMap<String, Upload>),
}

#[derive(Debug)]
pub enum Content {
    Model(String),
    /// A model or a zip, and the reason.
    Unreadable(String),
    /// It is neither, and was not read.
    Other,
}

/// Notepad adds `.txt` to a name unasked.
pub fn is_model(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".puz") || name.ends_with(".puz.txt")
}

/// The name without the endings of a file.
pub fn stem(name: &str) -> &str {
    let shorter = Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name);
    if shorter != name && is_model(shorter) { stem(shorter) } else { shorter }
}

impl Upload {
    pub fn empty_folder() -> Upload {
        Upload::Folder(BTreeMap::new())
    }

    /// Whether operating systems and editors leave things of this name lying about.
    pub fn is_clutter(name: &str) -> bool {
        // In Moodle, a student with one name has `.` for the other.
        let is_students = name.contains(super::exports::MOODLE_MARK) && !name.starts_with("._");
        !is_students && (name.starts_with(['.', '~']) || name.ends_with('~') || CLUTTER.contains(&name))
    }

    /// Puts something below this folder, unless it is clutter or lies too deep. What is there already stays.
    pub fn insert(&mut self, path: &[String], upload: impl FnOnce() -> Upload) {
        let (Upload::Folder(entries), [name, rest @ ..]) = (self, path) else { return };
        if Upload::is_clutter(name) || path.len() > MAX_DEPTH {
            return;
        }
        match rest {
            [] => drop(entries.entry(name.clone()).or_insert_with(upload)),
            _ => entries.entry(name.clone()).or_insert_with(Upload::empty_folder).insert(rest, upload),
        }
    }

    pub(super) fn has_model(&self) -> bool {
        match self {
            Upload::File(content) => !matches!(content, Content::Other),
            Upload::Folder(entries) => entries.values().any(Upload::has_model),
        }
    }

    /// Visits each file; `path` is that of the whole.
    pub(super) fn each_file(&self, path: PathBuf, visit: &mut dyn FnMut(PathBuf, &Content)) {
        match self {
            Upload::File(content) => visit(path, content),
            Upload::Folder(entries) => {
                entries.iter().for_each(|(name, upload)| upload.each_file(path.join(name), visit))
            }
        }
    }
}
