use crate::analysis::Halt;
use crate::cli::grading::{ExerciseFolder, Extent, Workers, is_zip, read_handout, read_upload};
use crate::cli::{Exit, Session, files};
use crate::exercise::package::KEY_FILE;
use crate::exercise::{Case, Gradebook, Key, MANIFEST_FILE, Roster, is_model};
use crate::render::grades::{self, feedback};
use crate::render::text::{clipped, counted};
use crate::search::Control;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  puzzle grade jugs-handout.zip mine.puz                       At home, with feedback
  puzzle grade jugs moodle-download.zip                        A whole class
  puzzle grade jugs submissions/ --format csv -o grades.csv

Here --time-limit and --memory-limit replace those of each case.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercise's folder, or its handout
    #[arg(value_name = "DIR")]
    exercise: PathBuf,
    /// Files, folders of them, or a zip from Moodle or Canvas
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// What to write [default: by the ending of --output, else table]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take each folder or zip as one student's, and none as a class
    #[arg(long)]
    single: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A ranking, or the feedback if there is one submission
    Table,
    /// For a grade book
    Csv,
    /// A page with each student's feedback and the commonest mistakes
    Html,
    /// The results.json of one submission
    Gradescope,
    /// The same as --json
    Json,
}

impl Args {
    pub fn asks_for_json(&self) -> bool {
        self.format == Some(Format::Json)
    }

    /// The report's file. A slip must not destroy a download, a submission or the exercise.
    fn destination(&self) -> Result<Option<&Path>, Halt> {
        let Some(path) = files::destination(self.output.as_deref())? else { return Ok(None) };
        let mut named = self.submissions.iter().chain([&self.exercise]).filter_map(|input| input.canonicalize().ok());
        let is_named = path.canonicalize().is_ok_and(|path| named.any(|input| input == path));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_named || is_model(&name) || is_zip(&name) || [MANIFEST_FILE, KEY_FILE].contains(&&*name) {
            let message = format!("`{}` is named like what `grade` reads, so it is not written over", path.display());
            return Err(Halt::usage(message, "give the report a name of its own, such as `grades.csv`"));
        }
        Ok(Some(path))
    }
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("grade")?;
    let output = args.destination()?;
    let format = args.format.unwrap_or_else(|| Format::for_file(output));
    if format == Format::Gradescope && args.submissions.len() > 1 {
        return Err(Halt::usage(
            "`--format gradescope` is for one submission",
            "name one file, or the folder of its files",
        ));
    }
    // Both limits are meant for each submission, not for the process that holds the whole class.
    let mut control = session.control_for_one_run();
    (control.limits.deadline, control.limits.memory, session.watch().memory) = (None, None, None);
    let key = key(&args.exercise, session, &control)?;
    let named = args.submissions.iter().map(|path| (path.display().to_string(), read_upload(path))).collect();
    let Roster { submissions, skipped } = Roster::new(named, args.single || format == Format::Gradescope, &key);
    for path in skipped {
        session.warn(&format!("  note: `{}` is not a submission, and was skipped\n", clipped(&path, 200)));
    }
    // The report says so too, but whoever mistyped a path may not open it.
    for author in submissions.iter().filter(|it| output.is_some() && it.work.is_none()).map(|it| &it.author) {
        let note = format!("{}: {}", author.name, author.note.as_deref().unwrap_or_default());
        session.warn(&format!("  note: nothing to grade for {}\n", clipped(&note, 300)));
    }
    let works: Vec<_> = submissions.iter().filter_map(|submission| submission.work.as_ref()).collect();
    let mut marks = Workers::new(&key, Extent::EveryCase, &control).mark(&works, session)?.into_iter();
    let marked = submissions.into_iter().map(|submission| {
        let own = submission.work.and_then(|_| marks.next());
        let own = own.unwrap_or_else(|| vec![feedback::nothing_to_run(&submission.author); key.cases.len()]);
        (submission.author, own)
    });
    report(&Gradebook::new(&key, marked), format, output, session)
}

fn key(path: &Path, session: &Session, control: &Control) -> Result<Key, Halt> {
    let apply_limits = |case: &mut Case| {
        case.milliseconds =
            session.time_limit.map_or(case.milliseconds, |time| time.as_millis().try_into().unwrap_or(u64::MAX));
        case.bytes = session.control.limits.memory.unwrap_or(case.bytes);
    };
    if path.extension().is_some_and(|ending| ending == "puz") {
        let help = "the exercise's folder or its handout comes first; `puzzle diff` compares two files";
        return Err(Halt::usage(format!("`{}` is not an exercise", path.display()), help));
    }
    let mut key = match read_handout(path)? {
        Some(key) => key,
        None => {
            let mut folder = ExerciseFolder::open(path)?;
            // A short limit is meant for the submissions, but a long one for the reference too.
            for case in &mut folder.manifest.cases {
                let own = case.milliseconds;
                apply_limits(case);
                case.milliseconds = case.milliseconds.max(own);
            }
            folder.key(control)?
        }
    };
    key.cases.iter_mut().for_each(|keyed| apply_limits(&mut keyed.case));
    Ok(key)
}

fn report(book: &Gradebook, format: Format, output: Option<&Path>, session: &Session) -> Result<Exit, Halt> {
    session.conclude();
    let rendered = || match format {
        Format::Table => feedback::plain(&grades::text(book)).into_bytes(),
        Format::Csv => grades::csv(book),
        Format::Json => format!("{}\n", grades::json(book)).into_bytes(),
        Format::Html => grades::html(book).into_bytes(),
        Format::Gradescope => format!("{:#}\n", grades::gradescope(book)).into_bytes(),
    };
    if let Some(path) = output {
        files::write_file(path, &rendered())?;
    }
    match (output, format) {
        _ if session.json => session.answer_json(&grades::json(book)),
        (Some(path), _) => session.answer_text(&format!(
            "Graded {}, and wrote {}.\n",
            counted(book.grades.len(), "submission"),
            path.display()
        )),
        (None, Format::Table) => session.answer_text(&grades::text(book)),
        (None, _) => session.print_verbatim(&rendered()),
    }
    Ok(Exit::Yes)
}

impl Format {
    fn for_file(path: Option<&Path>) -> Format {
        match path.and_then(|path| path.extension()?.to_str()).map(str::to_lowercase).as_deref() {
            Some("csv") => Format::Csv,
            Some("html" | "htm") => Format::Html,
            Some("json") => Format::Json,
            _ => Format::Table,
        }
    }
}
