//! Writes packages, and reads a handout back: as its zip, unpacked, or as the one file that matters.

use crate::analysis::Halt;
use crate::cli::files;
use crate::exercise::Key;
use crate::exercise::package::{KEY_FILE, Member};
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// There is none if `path` does not look like a handout.
pub fn read_handout(path: &Path) -> Result<Option<Key>, Halt> {
    let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) && !path.is_dir();
    let text = match path.join(KEY_FILE) {
        _ if ends_in("zip") => zipped_key(path).map_err(|error| {
            files::unreadable(path, &error).help("the exercise or its handout comes first, and then the submissions")
        })?,
        _ if ends_in("json") => files::read_text(path)?,
        unpacked if unpacked.is_file() && !path.join(crate::exercise::MANIFEST_FILE).exists() => {
            files::read_text(&unpacked)?
        }
        _ => return Ok(None),
    };
    Key::from_json(&path.display().to_string(), &text).map(Some)
}

/// The same members give the same bytes.
pub fn write_zip(path: &Path, members: &[Member]) -> Result<(), Halt> {
    let zipped = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for member in members {
            let options =
                SimpleFileOptions::default().unix_permissions(if member.is_executable { 0o755 } else { 0o644 });
            zip.start_file(&member.path, options)?;
            zip.write_all(&member.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    files::write_file(path, &zipped().map_err(|error: io::Error| files::unwritable(path, &error))?)
}

fn zipped_key(path: &Path) -> io::Result<String> {
    let mut zip = ZipArchive::new(io::BufReader::new(File::open(path)?))?;
    let position = zip.file_names().position(|name| name.is_ok_and(|name| Path::new(&*name).ends_with(KEY_FILE)));
    let position =
        position.ok_or_else(|| io::Error::other(format!("it holds no `{KEY_FILE}`, so it is not a handout")))?;
    files::decoded(zip.by_index(position)?).map(|saved| saved.text)
}
