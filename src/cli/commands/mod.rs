//! One file for each command. The doc comment on its `Args` is its help.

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

/// In the order of `--help`.
#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),

    Solve(solve::Args),

    Explore(explore::Args),

    Verify(verify::Args),

    Eval(eval::Args),

    Test(test::Args),

    Audit(audit::Args),

    Compare(compare::Args),

    Batch(batch::Args),

    Play(play::Args),

    Match(series::Args),

    Graph(graph::Args),

    Doc(doc::Args),

    Examples(examples::Args),

    Diff(diff::Args),

    Exercise(exercise::Args),

    Grade(grade::Args),

    #[command(hide = true)]
    GradeWorker,

    Fmt(fmt::Args),

    Lsp(lsp::Args),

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

            Command::Exercise(args) => exercise::run(args, session),

            Command::Grade(args) => grade::run(args, session),

            Command::GradeWorker => grade_worker::run(session),

            Command::Fmt(args) => fmt::run(args, session),

            Command::Lsp(args) => lsp::run(args, session),

            Command::Completions(args) => completions::run(args, session),
        }
    }
}
