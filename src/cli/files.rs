//! Reading and writing files, with errors that name the file and the cause.

use super::commands::examples;
use crate::analysis::Halt;
use crate::load::{Files, Setting};
use crate::source::{self, Diagnostic};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// No plan, table or value is read beyond this, so that a device or an endless pipe is refused.
const MAX_INPUT_BYTES: u64 = 256 << 20;

/// Reads includes from the file system.
#[derive(Debug, Clone, Copy)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        opened(path).map(|saved| saved.text)
    }
}

/// The text of a file, however it was saved.
pub fn read_text(path: &Path) -> Result<String, Halt> {
    Disk.read(path).map_err(|error| unreadable(path, &error).into())
}

/// As [`read_text`], where `-` is standard input.
pub fn read_input(path: &Path) -> Result<String, Halt> {
    read_saved(path).map(|saved| saved.text)
}

/// Standard input up to the next line feed, since a script may wait for an answer there. It is empty only at the end.
pub(super) fn read_available_input() -> Result<String, Halt> {
    let read = || {
        let mut input = io::stdin().lock();
        // UTF-16 cannot be cut at the byte of a line feed.
        if Encoding::for_bom(input.fill_buf()?).is_some_and(|(encoding, _)| encoding != UTF_8) {
            return decoded(input);
        }
        let mut line = Vec::new();
        input.take(MAX_INPUT_BYTES + 1).read_until(b'\n', &mut line)?;
        decoded(&line[..])
    };
    read().map(|saved| saved.text).map_err(|error| unreadable(Path::new("-"), &error).into())
}

/// A text, and the bytes that it was saved as.
pub(super) struct Saved {
    pub text: String,
    pub bytes: Vec<u8>,
}

/// As [`read_input`], for a text that will be written back.
pub(super) fn read_saved(path: &Path) -> Result<Saved, Halt> {
    let saved = if path.as_os_str() == "-" { decoded(io::stdin().lock()) } else { opened(path) };
    saved.map_err(|error| unreadable(path, &error).into())
}

/// Writes or replaces a file in one step, so that a failure leaves the old one whole.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), Halt> {
    let replace = || {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = path.metadata().ok();
        let Some(existing) = existing.filter(|existing| existing.is_file()) else {
            return std::fs::write(path, contents);
        };
        if existing.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        draft.write_all(contents)?;
        draft.as_file().set_permissions(existing.permissions())?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(|error| unwritable(path, &error))
}

/// The file that a picture or a document goes to, where `-` is none. It is never a model, which a slip would destroy.
pub(super) fn destination(path: Option<&Path>) -> Result<Option<&Path>, Halt> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puz")) => {
            let message = format!("`{}` is named like a model, so it is not written over", path.display());
            Err(Halt::usage(message, "give the output a name of its own"))
        }
        path => Ok(path),
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Halt {
    let cause = if error.kind() == ErrorKind::NotFound { "its folder does not exist".to_owned() } else { cause(error) };
    Diagnostic::unplaced(format!("cannot write `{}`: {cause}", path.display())).into()
}

/// As [`read_text`], with a hint if the file is missing.
pub(super) fn read_model(path: &Path) -> Result<String, Halt> {
    Disk.read(path).map_err(|error| {
        let help = match error.kind() {
            ErrorKind::NotFound => hint_for_missing(path),
            ErrorKind::IsADirectory => Some(format!("name a file in it, as in `{}`", path.join("NAME.puz").display())),
            _ => None,
        };
        Diagnostic { help, ..unreadable(path, &error) }.into()
    })
}

/// The files among `paths`, and the `.puz` files in and below the folders among them, hidden ones aside.
pub(super) fn models_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Halt> {
    let mut models = Vec::new();
    for path in paths {
        if !path.is_dir() {
            models.push(path.clone());
            continue;
        }
        let before = models.len();
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let found = entry.map_err(|error| unreadable(path, &error.into()))?.into_path();
            if found.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puz")) && !found.is_dir() {
                models.push(found);
            }
        }
        if models.len() == before {
            return Err(Diagnostic::unplaced(format!("there is no .puz file in `{}`", path.display())).into());
        }
    }
    Ok(models)
}

/// The setting with its `@file` read, unless there is none. Empty lines at either end of the file are no part of it.
pub(super) fn resolve_setting(setting: &Setting) -> Result<Setting, Halt> {
    let Some(path) = setting.text.strip_prefix('@').map(Path::new) else { return Ok(setting.clone()) };
    let text = Disk.read(path).map_err(|error| {
        unreadable(path, &error).help(format!("in `--set {}=@…`, what follows the `@` names a file", setting.name))
    })?;
    Ok(Setting { name: setting.name.clone(), text: text.trim_matches('\n').to_owned() })
}

fn hint_for_missing(path: &Path) -> Option<String> {
    let near = [path.with_added_extension("puz"), path.with_added_extension("txt"), path.with_extension("puz")];
    if let Some(near) = near.iter().find(|near| near.is_file()) {
        return Some(format!("did you mean `{}`?", near.display()));
    }
    let name = examples::bundled_name(path.file_stem()?.to_str()?)?;
    Some(format!("`{name}` is a bundled example: `puzzle examples {name}` writes it to {name}.puz"))
}

fn opened(path: &Path) -> io::Result<Saved> {
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    decoded(File::open(path)?)
}

pub(super) fn decoded(reader: impl Read) -> io::Result<Saved> {
    let mut bytes = Vec::new();
    if reader.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT_BYTES {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MB", MAX_INPUT_BYTES >> 20)));
    }
    let text = source::decode(&bytes).map_err(|error| io::Error::new(ErrorKind::InvalidData, error))?;
    Ok(Saved { text, bytes })
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::unplaced(format!("cannot read `{}`: {}", path.display(), cause(error)))
}

pub(super) fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => error.to_string(),
    }
}
