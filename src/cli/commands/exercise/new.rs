use crate::analysis::Halt;
use crate::cli::commands::examples::PUZZLES;
use crate::cli::{Exit, Session, files};
use clap::builder::PossibleValuesParser;
use include_dir::{Dir, DirEntry, File};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Write a working exercise to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle exercise new jugs\n  puzzle exercise new week-5 --from nim")]
pub struct Args {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The bundled exercise to start from
    #[arg(long, value_name = "NAME", default_value = "water_jugs", value_parser = PossibleValuesParser::new(names()))]
    from: String,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let folder = &args.folder;
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        let message = format!("`{}` already exists, and is left as it is", folder.display());
        return Err(Halt::usage(message, "name a folder that is new or empty"));
    }
    let template = bundled().find(|dir| dir.path().ends_with(&args.from)).expect("clap allows only their names");
    let mut written = Vec::new();
    for file in files_in(template) {
        let path = folder.join(file.path().strip_prefix(template.path()).expect("it lies within"));
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
            .map_err(|error| files::unwritable(&path, &error))?;
        files::write_file(&path, file.contents())?;
        written.push(path.display().to_string());
    }
    let shown = folder.display();
    let text = format!(
        "Wrote an exercise to {shown}:

  exercise.toml   the level, the cases and their points
  statement.md    the task, for students
  starter.puz     the file that they start from
  reference.puz   your own solution, which they never see
  answers         right and wrong answers, to try grading with

Edit them, and then run `puzzle exercise check {shown}`.\n"
    );
    session.answer(|| text, || json!({"status": "ok", "files": written}));
    Ok(Exit::Yes)
}

fn bundled() -> impl Iterator<Item = &'static Dir<'static>> {
    PUZZLES.get_dir("exercises").into_iter().flat_map(Dir::dirs)
}

fn names() -> Vec<&'static str> {
    bundled().filter_map(|dir| dir.path().file_name()?.to_str()).collect()
}

fn files_in(dir: &'static Dir) -> Vec<&'static File<'static>> {
    let below = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files_in(inner),
        DirEntry::File(file) => vec![file],
    };
    dir.entries().iter().flat_map(below).collect()
}
