use crate::analysis::Halt;
use crate::cli::grading::{ExerciseFolder, Extent, Workers};
use crate::cli::{Exit, Session};
use crate::exercise::{Mutation, mutants};
use crate::render::review;
use std::path::PathBuf;

/// Test that the reference earns full marks, the starter does not, and the cases catch small mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzle exercise check jugs")]
pub struct Args {
    /// The exercise's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let folder = ExerciseFolder::open(&args.folder)?;
    let (key, sources) = (folder.key(&session.control)?, folder.reference.sources());
    let mut found = folder.review(&key, session)?;
    if found.reference_passes() {
        let mutants = mutants(sources);
        let works: Vec<_> = mutants.iter().map(|mutant| mutant.applied_to(sources)).collect();
        let workers = Workers::new(&key, Extent::UntilFailure, &session.control);
        let marks = workers.mark(&works.iter().collect::<Vec<_>>(), session)?;
        found.mutation = Some(Mutation::new(mutants.into_iter().zip(marks)));
    }
    session.answer(|| review::text(&found, sources), || review::json(&found, sources));
    Ok(if found.is_sound() { Exit::Yes } else { Exit::No })
}
