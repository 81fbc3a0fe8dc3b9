use crate::analysis::Halt;
use crate::cli::grading::{ExerciseFolder, write_zip};
use crate::cli::{Exit, Session, files};
use crate::exercise::package;
use crate::load::normalized;
use crate::render::review;
use serde_json::json;
use std::path::{Component, Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  puzzle exercise pack jugs --handout-only
  puzzle exercise pack jugs --binary target/x86_64-unknown-linux-gnu/release/puzzle -o week-3";

const HOW_TO_BUILD: &str = "\
on x86-64 Linux, build one from the source of `puzzle` with
  RUSTFLAGS=\"-C target-feature=+crt-static\" cargo build --release --target x86_64-unknown-linux-gnu
and add `--binary target/x86_64-unknown-linux-gnu/release/puzzle`; without Gradescope, add `--handout-only`";

/// Write the students' handout and the Gradescope autograder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercise's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder for NAME-handout.zip and NAME-autograder.zip [default: the current one]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// A static x86-64 Linux build of `puzzle`, for the autograder [default: this program, if it is one]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Write no autograder
    #[arg(long, conflicts_with = "binary")]
    handout_only: bool,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let folder = ExerciseFolder::open(&args.folder)?;
    let (given, key) = (given_files(&folder)?, folder.key(&session.control)?);
    let (found, sources) = (folder.review(&key, session)?, folder.reference.sources());
    if !found.is_sound() {
        session.answer(|| review::text(&found, sources) + "Nothing was packed.\n", || review::json(&found, sources));
        return Ok(Exit::No);
    }
    let (name, output) = (folder_name(&folder.path), args.output.unwrap_or_default());
    std::fs::create_dir_all(&output).map_err(|error| files::unwritable(&output, &error))?;
    let handout = output.join(format!("{name}-handout.zip"));
    write_zip(&handout, &package::handout(&name, &key, given))?;
    let autograder = (!args.handout_only).then(|| output.join(format!("{name}-autograder.zip")));
    let mut text = format!("Wrote {}, for the students.\n", handout.display());
    if let Some(path) = &autograder {
        write_zip(path, &package::autograder(&key, static_program(args.binary.as_deref(), &handout)?))?;
        text += &format!("Wrote {}, for Gradescope alone: it holds the hidden cases.\n", path.display());
    }
    let shown = |path: &PathBuf| path.display().to_string();
    session.answer(
        || text,
        || json!({"status": "ok", "handout": shown(&handout), "autograder": autograder.as_ref().map(shown)}),
    );
    Ok(Exit::Yes)
}

/// The statement, and the starter with what it includes, by their paths from the exercise's folder.
fn given_files(folder: &ExerciseFolder) -> Result<Vec<(String, String)>, Halt> {
    let starter =
        folder.starter_work().unwrap_or_default().files.into_iter().filter_map(|(path, text)| Some((path, text.ok()?)));
    let statement =
        folder.statement.clone().map(|text| (normalized(&folder.path.join(&folder.manifest.statement.path)), text));
    let reference = folder.reference.sources().files().next().map_or("", |(_, file)| file.text.trim());
    let given = statement.into_iter().chain(starter).map(|(path, text)| {
        let inside = path.strip_prefix(normalized(&folder.path)).ok();
        let inside = inside.filter(|inside| inside.components().all(|part| matches!(part, Component::Normal(_))));
        let refusal =
            |problem, help| Err(Halt::usage(format!("the handout would hold `{}`, {problem}", path.display()), help));
        match inside {
            _ if text.contains(reference) => {
                refusal("which has the reference's text", "give students a file without it")
            }
            None => refusal("which lies outside the exercise", "copy it into the exercise's folder"),
            Some(inside) => Ok((inside.display().to_string().replace('\\', "/"), text)),
        }
    });
    given.collect()
}

fn static_program(binary: Option<&Path>, handout: &Path) -> Result<Vec<u8>, Halt> {
    let path = binary.map_or_else(|| std::env::current_exe().unwrap_or_default(), Path::to_owned);
    let program = if path.is_file() { std::fs::read(&path) } else { Err(std::io::ErrorKind::NotFound.into()) };
    let program = program.map_err(|error| files::unreadable(&path, &error).help(HOW_TO_BUILD))?;
    if package::is_static_linux_program(&program) {
        return Ok(program);
    }
    let which = binary.map_or("this `puzzle`".to_owned(), |path| format!("`{}`", path.display()));
    let message =
        format!("wrote {}, but no autograder: {which} is not a static build for x86-64 Linux", handout.display());
    Err(Halt::usage(message, HOW_TO_BUILD))
}

fn folder_name(path: &Path) -> String {
    let whole = Path::new(".").join(path).canonicalize().unwrap_or_default();
    whole.file_name().map_or("exercise".into(), |name| name.to_string_lossy().into_owned())
}
