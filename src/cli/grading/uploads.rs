//! Reads what was handed in. Nothing is unpacked to the disk, no link is followed, and nothing here fails: a file that
//! cannot be read carries its reason.

use crate::cli::files;
use crate::exercise::{Content, Upload, is_model};
use crate::source;
use crate::syntax::MAX_FILE_BYTES;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use walkdir::WalkDir;
use zip::ZipArchive;

/// Of a zip that a student made, and again of the models in it.
const MAX_STUDENT_ZIP_BYTES: u64 = 32 << 20;
/// Of the models in a zip that was named on the command line.
const MAX_CLASS_ZIP_BYTES: u64 = 1 << 30;

/// A file that is named outright is taken for a model, whatever it is called, unless it is a zip.
pub fn read_upload(path: &Path) -> Upload {
    if path.is_dir() {
        return folder(path);
    }
    or_reason(File::open(path).and_then(|file| match is_zip(&path.to_string_lossy()) {
        true => zip(BufReader::new(file), Origin::Instructor),
        false => model(file),
    }))
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Instructor,
    /// A zip inside it is not opened.
    Student,
}

fn folder(root: &Path) -> Upload {
    let mut tree = Upload::empty_folder();
    let is_wanted = |entry: &walkdir::DirEntry| !Upload::is_clutter(&entry.file_name().to_string_lossy());
    for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.depth() == 0 => return or_reason(Err(error.into())),
            Err(error) => {
                let inside = error.path().unwrap_or(root).join("…");
                tree.insert(&names(inside.strip_prefix(root).unwrap_or(&inside)), || or_reason(Err(error.into())));
                continue;
            }
        };
        let (path, kind) = (entry.path(), entry.file_type());
        tree.insert(&names(path.strip_prefix(root).unwrap_or(path)), || match kind {
            _ if kind.is_dir() => Upload::empty_folder(),
            _ if kind.is_file() => member(&path.to_string_lossy(), Origin::Instructor, || File::open(path)),
            _ => link(),
        });
    }
    tree
}

fn zip(reader: impl Read + Seek, origin: Origin) -> io::Result<Upload> {
    let mut archive = ZipArchive::new(reader).map_err(|_| io::Error::other("it is not a whole zip"))?;
    let mut tree = Upload::empty_folder();
    let mut left = if origin == Origin::Student { MAX_STUDENT_ZIP_BYTES } else { MAX_CLASS_ZIP_BYTES };
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        // Some tools on Windows write backslashes. A `..` is only dropped, since nothing is written.
        let name = entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).replace('\\', "/");
        let (size, is_link) = (entry.size(), entry.is_symlink());
        tree.insert(&names(Path::new(&name)), || match name.ends_with('/') {
            true => Upload::empty_folder(),
            false if is_link => link(),
            false => member(&name, origin, || {
                let spent = if is_zip(&name) { 0 } else { size.min(MAX_FILE_BYTES as u64) };
                left = left.checked_sub(spent).ok_or_else(|| io::Error::other("its zip holds too much text"))?;
                Ok(archive.by_index(index)?.take(size.saturating_add(1)))
            }),
        });
    }
    Ok(tree)
}

/// A file in a folder or a zip. It is opened only if it is a model or a zip.
fn member<R: Read>(name: &str, origin: Origin, open: impl FnOnce() -> io::Result<R>) -> Upload {
    or_reason(match name {
        _ if is_model(name) => open().and_then(model),
        _ if is_zip(name) && origin == Origin::Instructor => {
            open().and_then(|file| bounded(file, MAX_STUDENT_ZIP_BYTES)).and_then(student_zip)
        }
        _ => Ok(Upload::File(Content::Other)),
    })
}

fn student_zip(bytes: Vec<u8>) -> io::Result<Upload> {
    zip(Cursor::new(bytes), Origin::Student)
}

fn model(file: impl Read) -> io::Result<Upload> {
    let text = source::decode(&bounded(file, MAX_FILE_BYTES as u64)?).map_err(io::Error::other)?;
    Ok(Upload::File(Content::Model(text)))
}

fn bounded(file: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        true => Err(io::Error::other(format!("it is larger than {} MB", most >> 20))),
        false => Ok(bytes),
    }
}

fn link() -> Upload {
    Upload::File(Content::Unreadable("it is a link or a device, not a file of its own".to_owned()))
}

fn or_reason(upload: io::Result<Upload>) -> Upload {
    upload.unwrap_or_else(|error| Upload::File(Content::Unreadable(files::cause(&error))))
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn names(path: &Path) -> Vec<String> {
    let normal = path.components().filter(|part| matches!(part, std::path::Component::Normal(_)));
    normal.map(|part| part.as_os_str().to_string_lossy().into_owned()).collect()
}
