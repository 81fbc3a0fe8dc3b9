use crate::analysis::Halt;
use crate::check;
use crate::cli::{Disk, Exit, Session, files};
use crate::load::{Document, Expectations, Files, Options, normalized};
use crate::render::table::Table;
use crate::render::{style, text};
use include_dir::{Dir, include_dir};
use serde_json::json;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Its files are the examples. Its subfolders are not.
pub(in crate::cli) static PUZZLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle examples\n  puzzle examples funfair")]
pub struct Args {
    /// The example to write into the current folder, with any file that it includes; no file is replaced
    name: Option<String>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("examples")?;
    match args.name {
        Some(name) => write(&name, session)?,
        None => list(session)?,
    }
    Ok(Exit::Yes)
}

/// The example that `name` stands for, whatever its letter case and its dashes.
pub(in crate::cli) fn bundled_name(name: &str) -> Option<&'static str> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
    names().into_iter().find(|bundled| letters(bundled) == letters(name))
}

fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = PUZZLES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".puz")).collect();
    names.sort_unstable();
    names
}

fn list(session: &Session) -> Result<(), Halt> {
    let mut table = Table::new(["Name", "Kind", "Title"]);
    for name in names() {
        let options = Options { expectations: Expectations::Ignored, ..Options::default() };
        let module = Bundle::default().parse(name)?.check(&options)?.module;
        let kind = if module.game.is_some() { "game" } else { "puzzle" };
        table.rows.push(vec![name.to_owned(), kind.to_owned(), module.title.clone().unwrap_or_default()]);
    }
    let entries = table.rows.iter().map(|row| json!({"name": row[0], "kind": row[1], "title": row[2]}));
    session.answer(
        || text::indented(table.lines(), 0) + &style::dim("\n`puzzle examples NAME` writes one to NAME.puz.") + "\n",
        || json!({"status": "ok", "examples": entries.collect::<Vec<_>>()}),
    );
    Ok(())
}

fn write(wanted: &str, session: &Session) -> Result<(), Halt> {
    let name = bundled_name(wanted.strip_suffix(".puz").unwrap_or(wanted)).ok_or_else(|| unknown(wanted))?;
    let bundle = Bundle::default();
    bundle.parse(name)?;
    let mut needed = bundle.read.into_inner();
    // A file that it includes may be here already, from another example.
    let is_here = |file: &Bundled| Disk.read(&file.path).is_ok_and(|text| text == file.text);
    needed.retain(|file| file.path == Path::new(&format!("{name}.puz")) || !is_here(file));
    if let Some(taken) = needed.iter().find(|file| file.path.symlink_metadata().is_ok()) {
        let message = format!("`{}` already exists, and is left as it is", taken.path.display());
        return Err(Halt::usage(message, "move or delete it, or run the command in another folder"));
    }
    for file in &needed {
        create(file).map_err(|error| files::unwritable(&file.path, &error))?;
    }
    let written: Vec<_> = needed.iter().map(|file| file.path.display().to_string()).collect();
    session.answer(
        || format!("Wrote {}. Try `puzzle solve {name}.puz`.\n", text::listed(&written, "and")),
        || json!({"status": "ok", "files": written}),
    );
    Ok(())
}

fn create(file: &Bundled) -> io::Result<()> {
    std::fs::create_dir_all(file.path.parent().unwrap_or(Path::new("")))?;
    File::create_new(&file.path)?.write_all(file.text.as_bytes())
}

fn unknown(wanted: &str) -> Halt {
    let begun = || names().into_iter().find(|name| !wanted.is_empty() && name.starts_with(&wanted.to_lowercase()));
    let guess = check::nearest(wanted, names()).or_else(begun).map(|name| format!("did you mean `{name}`? "));
    Halt::usage(
        format!("there is no example named `{wanted}`"),
        guess.unwrap_or_default() + "`puzzle examples` lists them all",
    )
}

/// Serves the bundled files, and notes which were asked for.
#[derive(Default)]
struct Bundle {
    read: RefCell<Vec<Bundled>>,
}

#[derive(PartialEq)]
struct Bundled {
    path: PathBuf,
    text: &'static str,
}

impl Bundle {
    fn parse(&self, name: &str) -> Result<Document, Halt> {
        let path = PathBuf::from(format!("{name}.puz"));
        let text = self.read(&path).map_err(|_| unknown(name))?;
        Ok(Document::parse(&path, &text, self)?)
    }
}

impl Files for Bundle {
    fn read(&self, path: &Path) -> io::Result<String> {
        let path = normalized(path);
        let text = PUZZLES.get_file(&path).and_then(|file| file.contents_utf8()).ok_or(io::ErrorKind::NotFound)?;
        let file = Bundled { path, text };
        if !self.read.borrow().contains(&file) {
            self.read.borrow_mut().push(file);
        }
        Ok(text.to_owned())
    }
}
