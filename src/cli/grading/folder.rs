//! An exercise as its instructor keeps it.

use super::{Extent, Workers};
use crate::analysis::Halt;
use crate::cli::{Disk, Session, files};
use crate::exercise::{Concern, FileName, Key, MANIFEST_FILE, Manifest, Review, Work};
use crate::load::{Document, Files, Setting};
use crate::search::Control;
use crate::source::Diagnostic;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct ExerciseFolder {
    pub path: PathBuf,
    pub manifest: Manifest,
    pub reference: Document,
    pub statement: Option<String>,
    pub starter: Option<String>,
}

impl ExerciseFolder {
    /// `path` is the folder, or its `exercise.toml`.
    pub fn open(path: &Path) -> Result<ExerciseFolder, Halt> {
        let file = if path.is_file() { path.to_owned() } else { path.join(MANIFEST_FILE) };
        let text = Disk.read(&file).map_err(|error| {
            let help = "an exercise is a folder with an `exercise.toml`; `puzzle exercise new DIR` starts one";
            Diagnostic {
                help: (error.kind() == ErrorKind::NotFound).then(|| help.into()),
                ..files::unreadable(&file, &error)
            }
        })?;
        let path = file.parent().unwrap_or(path).to_owned();
        let read_value = |name: &str| {
            let setting = Setting { name: String::new(), text: format!("@{}", path.join(name).display()) };
            files::resolve_setting(&setting).map(|it| it.text).map_err(|halt| crate::render::halt::one_line(&halt))
        };
        let manifest = Manifest::parse(&file.display().to_string(), &text, &read_value)?;
        let read = |name: &FileName, is_needed: bool| {
            let file = path.join(&name.path);
            match Disk.read(&file) {
                Err(error) if error.kind() == ErrorKind::NotFound && name.span.is_none() && !is_needed => Ok(None),
                Err(error) => {
                    let error =
                        files::unreadable(&file, &error).help("a path starts from the folder of `exercise.toml`");
                    Err(Halt::mistakes(&manifest.sources, vec![Diagnostic { span: name.span, ..error }]))
                }
                Ok(text) => Ok(Some(text)),
            }
        };
        let reference = read(&manifest.reference, true)?.unwrap_or_default();
        let reference = Document::parse(&path.join(&manifest.reference.path), &reference, &Disk)?;
        let (statement, starter) = (read(&manifest.statement, false)?, read(&manifest.starter, false)?);
        Ok(ExerciseFolder { path, manifest, reference, statement, starter })
    }

    pub fn key(&self, control: &Control) -> Result<Key, Halt> {
        Key::new(&self.manifest, &self.reference, self.starter.as_deref(), control)
    }

    /// The starter with the files that it includes, whether or not it can be parsed.
    pub fn starter_work(&self) -> Option<Work> {
        let parsed = Document::parse(&self.path.join(&self.manifest.starter.path), self.starter.as_ref()?, &Disk);
        Some(Work::of(parsed.as_ref().map_or_else(|rejection| &rejection.sources, Document::sources)))
    }

    /// Grades the reference and the starter as any submission is.
    pub fn review<'a>(&self, key: &'a Key, session: &Session) -> Result<Review<'a>, Halt> {
        let (reference, starter) = (Work::of(self.reference.sources()), self.starter_work());
        let works: Vec<_> = [&reference].into_iter().chain(&starter).collect();
        let mut marks = Workers::new(key, Extent::EveryCase, &session.control).mark(&works, session)?.into_iter();
        let parsed = starter.as_ref().and_then(|work| work.document().ok());
        let mut concerns = Concern::about(key, &self.reference, parsed.as_ref(), &session.control)?;
        concerns.extend(Concern::about_handout(key, self.statement.as_deref(), starter.as_ref()));
        Ok(Review { key, reference: marks.next().unwrap_or_default(), starter: marks.next(), mutation: None, concerns })
    }
}
