use crate::analysis::Halt;
use crate::cli::{Exit, Session, files};
use crate::render::notation;
use serde_json::json;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  puzzle doc hanoi.puz
  puzzle doc hanoi.puz --set N=4 -o hanoi.tex && pdflatex hanoi.tex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The format [default: latex if OUT ends in .tex, else markdown]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "md")]
    Markdown,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let output = files::destination(args.output.as_deref())?;
    let format = args.format.map_or_else(|| format_of(output), Ok)?;
    let document = session.document(&args.file)?;
    let program = session.compile(&document, &session.options()?)?;
    let stem = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let paper = notation::paper(document.declarations(), &program, &stem)?;
    let text = match format {
        Format::Latex => notation::latex(&paper),
        Format::Markdown => notation::markdown(&paper),
    };
    session.deliver(&text, output, "", json!({}))?;
    Ok(Exit::Yes)
}

fn format_of(output: Option<&Path>) -> Result<Format, Halt> {
    match output.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "tex" | "latex" => Ok(Format::Latex),
        "pdf" => {
            Err(Halt::usage("`doc` writes LaTeX or Markdown, not PDF", "write a .tex file, and run `pdflatex` on it"))
        }
        _ => Ok(Format::Markdown),
    }
}
