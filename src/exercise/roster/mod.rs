//! Sorts what was handed in into submissions: loose files, a folder for each student, or a download from Moodle or Canvas.

mod bundle;
mod exports;
mod upload;

pub use upload::{Content, Upload, is_model};

use super::{Key, Work};
use bundle::Bundle;
use exports::Exported;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Loose files with these endings are lists and notes. Any other may be a student's work in the wrong format.
const NOTE_ENDINGS: [&str; 10] = ["txt", "md", "csv", "tsv", "html", "json", "toml", "log", "xlsx", "ods"];

#[derive(Debug, Default)]
pub struct Roster {
    /// Their names differ.
    pub submissions: Vec<Submission>,
    /// Loose files that belong to nobody.
    pub skipped: Vec<String>,
}

#[derive(Debug)]
pub struct Submission {
    pub author: Author,
    /// There is none if there is nothing to run; the author's note says why.
    pub work: Option<Work>,
}

#[derive(Debug, Clone, Default)]
pub struct Author {
    pub name: String,
    /// The number that Moodle or Canvas gives.
    pub id: Option<String>,
    pub is_late: bool,
    /// Which of several files was graded, or why none was.
    pub note: Option<String>,
}

impl Roster {
    /// `named` are the paths on the command line, with what is there. With `are_single`, no folder is taken for a class.
    pub fn new(named: Vec<(String, Upload)>, are_single: bool, key: &Key) -> Roster {
        let mut sorter = Sorter::default();
        let is_among_others = named.len() > 1;
        // A class's own folder or zip may have a name such as `ai_2027_1_jugs`, which looks as if from Canvas.
        let is_exported = |(path, upload): &(String, Upload)| {
            let is_one = is_among_others || matches!(upload, Upload::File(_));
            Exported::parse(file_name(path)).is_some_and(|export| is_one || export.attachment.is_none())
        };
        let (exported, plain): (Vec<_>, Vec<_>) = named.into_iter().partition(is_exported);
        sorter.class(exported.into_iter().map(|(path, upload)| (file_name(&path).to_owned(), upload)).collect(), "");
        for (path, upload) in plain {
            if are_single {
                sorter.single(&path, upload)
            } else {
                sorter.single_or_class(&path, upload, is_among_others)
            }
        }
        let mut bundles: Vec<_> = sorter.bundles.into_iter().chain(sorter.exported.into_values()).collect();
        make_names_differ(&mut bundles);
        Roster { submissions: bundles.into_iter().map(|it| it.into_submission(key)).collect(), skipped: sorter.skipped }
    }
}

#[derive(Default)]
struct Sorter {
    bundles: Vec<Bundle>,
    /// By the student's number and name.
    exported: BTreeMap<(String, String), Bundle>,
    skipped: Vec<String>,
}

impl Sorter {
    fn single(&mut self, path: &str, upload: Upload) {
        self.bundles.push(Bundle::at(path, upload));
    }

    fn single_or_class(&mut self, path: &str, upload: Upload, is_among_others: bool) {
        let is_class = !is_one_students(&upload, is_among_others);
        match upload {
            Upload::Folder(mut entries) if entries.len() == 1 && entries.iter().all(is_wrapper) => {
                let (name, inner) = entries.pop_first().expect("there is one");
                match is_among_others && is_one_students(&inner, true) {
                    true => self.single(path, inner),
                    false => self.single_or_class(&format!("{path}/{name}"), inner, false),
                }
            }
            Upload::Folder(entries) if is_class => self.class(entries.into_iter().collect(), path),
            upload => self.single(path, upload),
        }
    }

    fn class(&mut self, entries: Vec<(String, Upload)>, folder: &str) {
        let exports = Exported::parse_all(entries.iter().map(|(name, _)| name.as_str()));
        let is_export = exports.iter().any(Option::is_some);
        let with_models = entries.iter().filter(|(_, upload)| upload.has_model());
        let students: BTreeSet<_> = with_models.map(|(name, _)| upload::stem(name).to_owned()).collect();
        for ((name, upload), export) in entries.into_iter().zip(exports) {
            let path = Path::new(folder).join(&name).display().to_string();
            let is_spare = is_export || is_note(&name) || students.contains(upload::stem(&name));
            match (export, upload) {
                (Some(export), upload) => {
                    let bundle = self.exported.entry((export.id.clone(), export.name.clone())).or_default();
                    bundle.add_export(export, upload);
                }
                (None, Upload::Folder(inner)) if has_exports(&inner) => self.class(inner.into_iter().collect(), &path),
                (None, Upload::File(Content::Other)) if is_spare => self.skipped.push(path),
                (None, upload) => self.single(&path, upload),
            }
        }
    }
}

/// Whether a folder holds one model. If it alone was named, there must be nothing else that could be a student's.
fn is_one_students(upload: &Upload, is_among_others: bool) -> bool {
    let Upload::Folder(entries) = upload else { return true };
    let is_accounted_for = |(name, upload): (&String, &Upload)| upload.has_model() || is_note(name);
    !has_exports(entries)
        && (entries.is_empty() || is_among_others || entries.iter().all(is_accounted_for))
        && bundle::is_one_model(upload)
}

fn is_wrapper((name, upload): (&String, &Upload)) -> bool {
    matches!(upload, Upload::Folder(_)) && Exported::parse(name).is_none()
}

fn has_exports(entries: &BTreeMap<String, Upload>) -> bool {
    Exported::parse_all(entries.keys().map(String::as_str)).iter().any(Option::is_some)
}

fn is_note(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|ending| NOTE_ENDINGS.iter().any(|note| ending.eq_ignore_ascii_case(note)))
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// Those who share a name are told apart by their numbers or paths.
fn make_names_differ(bundles: &mut [Bundle]) {
    bundles.sort_by(|a, b| a.author.name.cmp(&b.author.name));
    for namesakes in bundles.chunk_by_mut(|a, b| a.author.name == b.author.name).filter(|all| all.len() > 1) {
        for Bundle { author, path, .. } in namesakes {
            author.name = author.id.as_ref().map_or(path.clone(), |id| format!("{} ({id})", author.name));
        }
    }
}
