//! Puts the declarations of each included file in the place of its `include`.

use super::{Files, normalized};
use crate::check::{Inclusion, Script};
use crate::source::{Diagnostic, FileId, Sources, Span};
use crate::syntax::ast::{self, DeclarationKind as D};
use crate::syntax::{Tally, parse_part};
use rustc_hash::FxHashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Files inside each other.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// `include`s in one model, those of included files too.
pub const MAX_INCLUDES: usize = 1000;
/// Bytes in all the files that one model includes.
pub const MAX_INCLUDED_BYTES: usize = 16 << 20;

pub(super) struct Spliced {
    pub file: FileId,
    pub sources: Sources,
    pub script: Script,
    /// Of syntax and of reading.
    pub errors: Vec<Diagnostic>,
}

pub(super) fn splice(path: &Path, text: &str, files: &dyn Files) -> Spliced {
    let mut sources = Sources::default();
    let file = sources.add(path.display().to_string(), text);
    let result = Spliced { file, sources, script: Script::default(), errors: Vec::new() };
    let mut splicer = Splicer {
        files,
        result,
        open: Vec::new(),
        done: FxHashMap::default(),
        count: 0,
        bytes: 0,
        tally: Tally::default(),
    };
    splicer.file(path, file);
    splicer.result
}

struct Splicer<'f> {
    files: &'f dyn Files,
    result: Spliced,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    /// Where each file that declares names was included.
    done: FxHashMap<PathBuf, Span>,
    count: usize,
    bytes: usize,
    tally: Tally,
}

impl Splicer<'_> {
    fn file(&mut self, path: &Path, file: FileId) {
        let parsed = parse_part(&self.result.sources, file, &mut self.tally);
        self.result.script.has_gaps |= parsed.is_cut_short;
        self.result.errors.extend(parsed.errors);
        let is_included = !self.open.is_empty();
        self.open.push(normalized(path));
        for declaration in parsed.file.declarations {
            match declaration.kind {
                D::Title(_) | D::Expect { .. } if is_included => {}
                D::Include { path: written, settings } => self.include(path, written, settings),
                _ => {
                    // Of declarations with this keyword, only a broken one gets here.
                    self.result.script.has_gaps |= self.result.sources.text(declaration.keyword) == "include";
                    self.result.script.declarations.push(declaration);
                }
            }
        }
        self.open.pop();
    }

    fn include(&mut self, from: &Path, written: ast::Text, settings: Vec<ast::Definition>) {
        let path = from.parent().unwrap_or(Path::new("")).join(&*written.value);
        self.count += 1;
        let text = match self.read(&path, &written) {
            Ok(text) => text,
            Err(error) => {
                self.result.script.has_gaps = true;
                return self.result.errors.extend(error.map(|error| *error));
            }
        };
        let start = self.result.script.declarations.len();
        let file = self.result.sources.add(path.display().to_string(), text);
        self.file(&path, file);
        let script = &mut self.result.script;
        let is_repeatable =
            |declaration: &ast::Declaration| matches!(declaration.kind, D::Assert(_) | D::Constraint(_) | D::Show(_));
        if !script.declarations[start..].iter().all(is_repeatable) {
            self.done.insert(normalized(&path), written.span);
        }
        script.inclusions.push(Inclusion {
            path: written,
            file,
            settings,
            declarations: start..script.declarations.len(),
        });
    }

    /// There is no error to report when a limit has been passed before.
    fn read(&mut self, path: &Path, written: &ast::Text) -> Result<String, Option<Box<Diagnostic>>> {
        let (name, identity) = (&written.value, normalized(path));
        let error = |message: String, help: &str| Diagnostic::error(written.span, message).help(help);
        let too_much = "put the declarations in fewer and smaller files";
        let refusal = if self.count > MAX_INCLUDES + 1 || self.bytes > MAX_INCLUDED_BYTES {
            return Err(None);
        } else if self.count > MAX_INCLUDES {
            error(format!("this is `include` number {}, and the limit is {MAX_INCLUDES}", self.count), too_much)
        } else if self.open.contains(&identity) {
            let cycle = self.open.iter().skip_while(|&open| *open != identity).chain([&identity]);
            let cycle: Vec<_> = cycle.map(|file| file.display().to_string()).collect();
            let help = "move what the files share into another one, which includes neither";
            error(format!("`{name}` would include itself: {}", cycle.join(" includes ")), help)
        } else if self.open.len() > MAX_INCLUDE_DEPTH {
            error(
                format!("includes are nested {} deep here, and the limit is {MAX_INCLUDE_DEPTH}", self.open.len()),
                too_much,
            )
        } else if let Some(&first) = self.done.get(&identity) {
            let help = "its declarations are in force from the first `include` on; remove the second";
            error(format!("`{name}` is included twice"), help).label(first, "first included here")
        } else {
            match self.files.read(path) {
                Ok(text) => {
                    self.bytes += text.len();
                    if self.bytes <= MAX_INCLUDED_BYTES {
                        return Ok(text);
                    }
                    error(
                        format!("the included files have {} bytes, and the limit is {MAX_INCLUDED_BYTES}", self.bytes),
                        too_much,
                    )
                }
                Err(cause) if cause.kind() == ErrorKind::NotFound => error(
                    format!("there is no file `{}`", path.display()),
                    "an included file is found relative to the file that includes it",
                ),
                Err(cause) => error(
                    format!("`{name}` cannot be included: {cause}"),
                    "name a `.puz` file that may be read, or copy its declarations here",
                ),
            }
        };
        Err(Some(Box::new(refusal)))
    }
}
