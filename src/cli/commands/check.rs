use crate::analysis::{Halt, Prepared, prepare};
use crate::cli::{Exit, Session, files};
use crate::render::text::counted;
use crate::render::{self, diagnostic, style};
use serde_json::{Value as Json, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle check hanoi.puz\n  puzzle check *.puz --json")]
pub struct Args {
    /// The .puz files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let options = session.options()?;
    let mut exit = Exit::Yes;
    let mut results = Vec::new();
    for path in &files::models_in(&args.files)? {
        let name = path.display().to_string();
        let result = session.document(path).and_then(|document| prepare(&document, &options, &session.control.limits));
        match &result {
            Ok(_) => {}
            Err(Halt::Limit(limit)) if exit == Exit::Yes => return Err(Halt::Limit(*limit)),
            Err(halt) => exit = exit.max(halt.into()),
        }
        match session.json {
            true => results.push(render::json::merged(json!({"file": name}), file_json(&result))),
            false => print_file(session, &name, &result),
        }
    }
    session.answer(String::new, || summary(results, exit));
    Ok(exit)
}

fn print_file(session: &Session, name: &str, result: &Result<Prepared, Halt>) {
    let Prepared { program, warnings } = match result {
        Ok(prepared) => prepared,
        Err(halt) => return session.warn(&(render::halt::text(halt) + "\n")),
    };
    session.report_warnings(program.sources(), warnings);
    let mut verdict = style::good("ok");
    if !warnings.is_empty() {
        verdict += &format!(" with {}", counted(warnings.len(), "warning"));
    }
    let (operators, bits) = (program.module().operators.len(), program.model().state_bits());
    session.print(&format!(
        "{name}: {verdict} ({}, {} a state)\n",
        counted(operators, "operator"),
        counted(bits, "bit")
    ));
}

fn file_json(result: &Result<Prepared, Halt>) -> Json {
    match result {
        Ok(Prepared { program, warnings }) => json!({
            "status": "ok",
            "warnings": diagnostic::json(program.sources(), warnings),
            "state_bits": program.model().state_bits(),
        }),
        Err(halt) => render::halt::json(halt),
    }
}

/// Several files are summed up in the keys that one file has, and each has its own object under `files`.
fn summary(mut files: Vec<Json>, exit: Exit) -> Json {
    if files.len() == 1 {
        return files.remove(0);
    }
    let all = |key: &str| files.iter().filter_map(|file| file[key].as_array()).flatten().cloned().collect::<Json>();
    json!({
        "status": if exit == Exit::Yes { "ok" } else { "error" },
        "errors": all("errors"),
        "warnings": all("warnings"),
        "state_bits": files.iter().filter_map(|file| file["state_bits"].as_u64()).max(),
        "files": files,
    })
}
