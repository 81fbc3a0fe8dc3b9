//! One student's files, and which of them is the one to grade.

use super::exports::Exported;
use super::{Author, Content, Submission, Upload, file_name, upload};
use crate::exercise::work::without_copy_number;
use crate::exercise::{Key, Work};
use crate::syntax::{TokenKind, tokens};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MAIN_FILE: &str = "main.puz";
const MAX_FILES_NAMED: usize = 4;
/// No submission's own limits hold here, so a huge file must not hold up the class.
const MAX_TOKENS_READ: usize = 100_000;

#[derive(Default)]
pub struct Bundle {
    pub author: Author,
    /// Where it was found.
    pub path: String,
    work: Work,
    /// For the files from Canvas.
    attachments: BTreeMap<PathBuf, u64>,
    /// The files that are no models.
    others: Vec<PathBuf>,
}

impl Bundle {
    /// It is named after the file or folder.
    pub fn at(path: &str, upload: Upload) -> Bundle {
        let (file, is_file) = (file_name(path), matches!(upload, Upload::File(_)));
        let name = if is_file || file.to_lowercase().ends_with(".zip") { upload::stem(file) } else { file };
        let author = Author { name: name.to_owned(), ..Author::default() };
        let mut bundle = Bundle { author, path: path.to_owned(), ..Bundle::default() };
        bundle.add(if is_file { file.into() } else { PathBuf::new() }, &upload, None);
        bundle
    }

    pub fn add_export(&mut self, export: Exported, upload: Upload) {
        let is_late = self.author.is_late || export.is_late;
        self.author = Author { name: export.name, id: Some(export.id), is_late, note: None };
        let original = PathBuf::from(export.original);
        let path = if export.attachment.is_some() { without_copy_number(&original) } else { original };
        self.add(path, &upload, export.attachment);
    }

    pub fn into_submission(mut self, key: &Key) -> Submission {
        let mut candidates = self.roots();
        candidates.sort_by_cached_key(|path| {
            let text = self.work.files[path].as_deref();
            let flaws = [
                text.is_ok_and(|text| key.is_starter(text)),
                !text.is_ok_and(could_stand_alone),
                !path.ends_with(MAIN_FILE),
            ];
            (flaws, Reverse(self.attachments.get(path).copied()), path.components().count(), path.as_os_str().len())
        });
        let Some((main, rest)) = candidates.split_first() else {
            let only = if self.others.is_empty() { String::new() } else { format!(", only {}", listed(&self.others)) };
            return self.without_work(format!("there is no .puz file{only}"));
        };
        if let Err(reason) = &self.work.files[main] {
            let note = format!("cannot read `{}`: {reason}", main.display());
            return self.without_work(note);
        }
        self.author.note =
            (!rest.is_empty()).then(|| format!("`{}` was graded, and not {}", main.display(), listed(rest)));
        Submission { author: self.author, work: Some(Work { main: main.clone(), ..self.work }) }
    }

    fn without_work(self, note: String) -> Submission {
        Submission { author: Author { note: Some(note), ..self.author }, work: None }
    }

    /// A later attachment takes the place of an earlier one of its name.
    fn add(&mut self, path: PathBuf, upload: &Upload, attachment: Option<u64>) {
        upload.each_file(path, &mut |path, content| {
            let text = match content {
                Content::Other => return self.others.push(path),
                _ if self.attachments.get(&path).copied() > attachment => return,
                Content::Model(text) => Ok(text.clone()),
                Content::Unreadable(reason) => Err(reason.clone()),
            };
            self.attachments.extend(attachment.map(|number| (path.clone(), number)));
            self.work.files.insert(path, text);
        });
    }

    /// The files that no other includes; all of them if they include each other in a circle.
    fn roots(&self) -> Vec<PathBuf> {
        let mut included = BTreeSet::new();
        for (path, text) in &self.work.files {
            let folder = path.parent().unwrap_or(Path::new(""));
            let names = text.iter().flat_map(|text| includes(text));
            included.extend(names.filter_map(|name| self.work.find(&folder.join(name))));
        }
        let is_root = |path: &&PathBuf| included.len() == self.work.files.len() || !included.contains(path);
        self.work.files.keys().filter(is_root).cloned().collect()
    }
}

/// Whether a folder holds no model, or one at its top with its parts. A file that includes a whole model may be
/// reaching for a classmate's, so it counts only under the name `main.puz`.
pub fn is_one_model(folder: &Upload) -> bool {
    let mut bundle = Bundle::default();
    bundle.add(PathBuf::new(), folder, None);
    let is_whole = |text: &str| has_word(text, &["operator"]) && has_word(text, &["goal", "players"]);
    match &bundle.roots()[..] {
        [] => true,
        [root] if root == Path::new(MAIN_FILE) => true,
        [root] if root.components().count() == 1 => {
            bundle.work.files.iter().all(|(path, text)| path == root || !text.as_deref().is_ok_and(is_whole))
        }
        _ => false,
    }
}

/// Only words are looked at: parsing is left to the submission's own process.
fn includes(text: &str) -> Vec<&str> {
    if !text.contains("include") {
        return Vec::new();
    }
    let mut follows_keyword = false;
    let names = tokens(text, 0).take(MAX_TOKENS_READ).filter(|token| {
        std::mem::replace(&mut follows_keyword, token.text == "include") && token.kind == TokenKind::String
    });
    names.map(|token| token.text.trim_matches(['"', '\''])).collect()
}

fn could_stand_alone(text: &str) -> bool {
    has_word(text, &["goal", "players", "include"])
}

fn has_word(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
        && tokens(text, 0).take(MAX_TOKENS_READ).any(|token| words.contains(&token.text))
}

fn listed(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().take(MAX_FILES_NAMED).map(|path| format!("`{}`", path.display())).collect();
    names.join(", ") + if paths.len() > MAX_FILES_NAMED { ", …" } else { "" }
}
