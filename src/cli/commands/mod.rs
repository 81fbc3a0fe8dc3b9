//! One file for each command. The doc comment on its variant of [`Command`] is its help.

mod audit;

mod batch;

mod check;

mod compare;

mod completions;

mod doc;

mod diff;

mod eval;

mod exercise;

mod fmt;

mod graph;

mod grade;

mod grade_worker;

pub(super) mod examples;

mod explore;

mod lsp;

mod play;

mod series;

mod solve;

mod solve_game;

mod solve_watch;

mod test;

mod verify;

use super::{Exit, Session};
use crate::analysis::Halt;

// In the order of `--help`. Only the command that is called has its options built, which saves start-up time.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Report every error and warning in models
    Check(check::Args),

    /// Search for a solution of a puzzle, or for the best move in a game
    Solve(solve::Args),

    /// Visit every reachable state, and count states, moves and goals
    Explore(explore::Args),

    /// Replay a plan, and say whether it is a solution
    Verify(verify::Args),

    /// Evaluate an expression in the start state, or after a plan
    Eval(eval::Args),

    /// Run the `expect`s of files and folders
    Test(test::Args),

    /// Prove each heuristic admissible and consistent, and find dead ends and needless `require`s
    Audit(audit::Args),

    /// Run algorithms and heuristics side by side, and tabulate their answers and their effort
    Compare(compare::Args),

    /// Solve one instance for each row of a table, on all cores
    Batch(batch::Args),

    /// Play a game or a puzzle in the terminal
    Play(play::Args),

    /// Play a series of games between two agents, with seats swapped
    Match(series::Args),

    /// Draw the state graph as SVG, or write it for Graphviz
    Graph(graph::Args),

    /// Typeset a file in the mathematical notation of lecture notes
    Doc(doc::Args),

    /// List the bundled puzzles and games, or write one to NAME.puz
    Examples(examples::Args),

    /// Prove that two files describe the same problem, or show the shortest difference
    Diff(diff::Args),

    /// Start an exercise, test it, or pack it for students and Gradescope
    #[command(subcommand)]
    Exercise(exercise::Action),

    /// Grade submissions to an exercise
    Grade(grade::Args),

    #[command(hide = true)]
    GradeWorker,

    /// Lay models out in the standard way
    ///
    /// Comments, blank lines, the rows of lists and maps, and the spelling of operators are kept, as are a file's encoding
    /// and line endings. A file with a syntax error is left as it is.
    Fmt(fmt::Args),

    /// Serve an editor: errors as you type, hover, go to definition, rename, completion
    Lsp(lsp::Args),

    /// Print a script that teaches a shell to complete `puzzle` commands
    Completions(completions::Args),
}

impl Command {
    /// Whether it has an option of its own that stands for `--json`.
    pub fn implies_json(&self) -> bool {
        match self {
            Command::Compare(args) => args.format.is_json(),
            Command::Batch(args) => args.format.is_json(),
            Command::Grade(args) => args.asks_for_json(),
            _ => false,
        }
    }

    pub fn run(self, session: &Session) -> Result<Exit, Halt> {
        match self {
            Command::Check(args) => check::run(args, session),

            Command::Solve(args) => solve::run(args, session),

            Command::Explore(args) => explore::run(args, session),

            Command::Verify(args) => verify::run(args, session),

            Command::Eval(args) => eval::run(args, session),

            Command::Test(args) => test::run(args, session),

            Command::Audit(args) => audit::run(args, session),

            Command::Compare(args) => compare::run(args, session),

            Command::Batch(args) => batch::run(args, session),

            Command::Play(args) => play::run(args, session),

            Command::Match(args) => series::run(args, session),

            Command::Graph(args) => graph::run(args, session),

            Command::Doc(args) => doc::run(args, session),

            Command::Examples(args) => examples::run(args, session),

            Command::Diff(args) => diff::run(args, session),

            Command::Exercise(action) => exercise::run(action, session),

            Command::Grade(args) => grade::run(args, session),

            Command::GradeWorker => grade_worker::run(session),

            Command::Fmt(args) => fmt::run(args, session),

            Command::Lsp(args) => lsp::run(args, session),

            Command::Completions(args) => completions::run(args, session),
        }
    }
}
