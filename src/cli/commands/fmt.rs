use crate::analysis::Halt;
use crate::cli::files::{Saved, models_in, read_saved};
use crate::cli::{Exit, Session, write_file};
use crate::render::{self, text::counted};
use crate::source::{Sources, encode_like};
use crate::syntax;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle fmt hanoi.puz\n  puzzle fmt --check puzzles\n  puzzle fmt - < hanoi.puz")]
pub struct Args {
    /// The .puz files, or folders of them; `-` formats standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Change nothing, and exit with 1 if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    session.refuse_settings("fmt")?;
    let is_filter = !args.check && args.files.iter().any(|path| path.as_os_str() == "-");
    if is_filter {
        return filter(&args, session);
    }
    let paths = models_in(&args.files)?;
    let (mut changed, mut halts) = (Vec::new(), Vec::new());
    for path in &paths {
        match reformat(path, args.check) {
            Ok(true) => changed.push(path.display().to_string()),
            Ok(false) => {}
            Err(halt) => halts.push(halt),
        }
    }
    let (exit, status) = match () {
        _ if !halts.is_empty() => (Exit::Mistake, "error"),
        _ if args.check && !changed.is_empty() => (Exit::No, "unformatted"),
        _ => (Exit::Yes, "ok"),
    };
    if !session.json {
        halts.iter().for_each(|halt| session.warn(&(render::halt::text(halt) + "\n")));
    }
    session.answer(
        || summary(&changed, paths.len() - changed.len() - halts.len(), args.check),
        || {
            let errors = halts.iter().filter_map(|halt| render::halt::json(halt)["errors"].as_array().cloned());
            json!({"status": status, "changed": changed, "errors": errors.flatten().collect::<Vec<_>>()})
        },
    );
    Ok(exit)
}

fn filter(args: &Args, session: &Session) -> Result<Exit, Halt> {
    let [path] = &args.files[..] else {
        return Err(Halt::usage("`-` cannot be formatted together with files", "run `puzzle fmt` once for each"));
    };
    let saved = read_saved(path)?;
    let text = formatted(path, &saved)?;
    match session.json {
        true => session.answer_json(&json!({"status": "ok", "text": text})),
        false => session.print_verbatim(&encode_like(&saved.bytes, &text)),
    }
    Ok(Exit::Yes)
}

/// Whether formatting changes the file.
fn reformat(path: &Path, only_check: bool) -> Result<bool, Halt> {
    let saved = read_saved(path)?;
    let bytes = encode_like(&saved.bytes, &formatted(path, &saved)?);
    let changes = bytes != saved.bytes;
    if changes && !only_check {
        write_file(path, &bytes)?;
    }
    Ok(changes)
}

fn formatted(path: &Path, saved: &Saved) -> Result<String, Halt> {
    let mut sources = Sources::default();
    let file = sources.add(path.display().to_string(), saved.text.as_str());
    syntax::format(&sources, file).map_err(|errors| Halt::mistakes(&sources, errors))
}

fn summary(changed: &[String], unchanged: usize, only_check: bool) -> String {
    let verdict = if only_check { "not formatted" } else { "formatted" };
    let mut text: String = changed.iter().map(|name| format!("{name}: {verdict}\n")).collect();
    if unchanged > 0 {
        text += &format!("{} already formatted\n", counted(unchanged, "file"));
    }
    text
}
