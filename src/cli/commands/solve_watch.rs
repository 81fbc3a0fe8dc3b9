//! `--trace` and `--html`, which show the search of a puzzle or of a game.

use crate::analysis::trace::{Quota, Tree, trace_game, trace_search};
use crate::analysis::{Halt, Request, Walk};
use crate::cli::game_args::positive;
use crate::cli::{Session, files};
use crate::compile::Program;
use crate::game::textbook;
use crate::render::page::{self, Line, Page, Replay};
use crate::render::trace::json::Steps;
use crate::render::{self, json::List};
use crate::search::Path;
use serde_json::Value as Json;
use std::path::PathBuf;

const STEPS_AS_TEXT: usize = 1000;
const STEPS_AS_JSON: usize = 50_000;
/// A trace also ends once it has this many nodes for each step that it may have.
const NODES_FOR_A_STEP: usize = 20;
const LEAST_NODES: usize = 10_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for watching the search")]
pub struct WatchArgs {
    /// Print each step, with its open and closed lists, its path, or its α and β
    #[arg(long, conflicts_with = "moves")]
    pub trace: bool,
    /// End the trace after N steps; the search goes on [default: 1000, with --json 50000]
    #[arg(long, value_name = "N", requires = "trace", value_parser = positive, allow_negative_numbers = true)]
    trace_limit: Option<usize>,
    /// Write a page that steps through the solution and the search
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

/// What is recorded before the search for the answer, to go with that answer.
pub struct Watched<'a> {
    args: &'a WatchArgs,
    program: &'a Program,
    session: &'a Session,
    /// The trace, under `--json`.
    steps: Option<Steps>,
    replay: Option<Replay>,
}

impl WatchArgs {
    pub fn puzzle<'a>(
        &'a self,
        program: &'a Program,
        request: &Request,
        session: &'a Session,
    ) -> Result<Watched<'a>, Halt> {
        let record = |quota| trace_search(program, request, quota, &session.control);
        let forms = Forms { text: render::trace::search, json: render::trace::json::search, replay: Replay::of_search };
        self.watch(program, session, record, forms)
    }

    pub fn game<'a>(
        &'a self,
        walk: &Walk<'a>,
        request: textbook::Request,
        evaluation: Option<usize>,
        session: &'a Session,
    ) -> Result<Watched<'a>, Halt> {
        let record = |quota| trace_game(walk, request, evaluation, quota, &session.control);
        let forms = Forms { text: render::trace::game, json: render::trace::json::game, replay: Replay::of_game };
        self.watch(walk.program(), session, record, forms)
    }

    /// A trace as text is printed at once, so that it stands ahead of a fault too.
    fn watch<'a, T>(
        &'a self,
        program: &'a Program,
        session: &'a Session,
        record: impl Fn(Quota) -> Result<T, Halt>,
        forms: Forms<T>,
    ) -> Result<Watched<'a>, Halt> {
        let mut watched = Watched { args: self, program, session, steps: None, replay: None };
        if let Some(path) = &self.html {
            files::destination(Some(path))?
                .ok_or_else(|| Halt::usage("`--html` needs a file", "name one, such as search.html"))?;
            watched.replay = Some((forms.replay)(&record(page::QUOTA)?));
        }
        if self.trace {
            let steps = self.trace_limit.unwrap_or(if session.json { STEPS_AS_JSON } else { STEPS_AS_TEXT });
            let trace = record(Quota { steps, nodes: steps.saturating_mul(NODES_FOR_A_STEP).max(LEAST_NODES) })?;
            match session.json {
                true => watched.steps = Some((forms.json)(&trace)),
                false => session.print(&(render::title(program.module()) + &(forms.text)(&trace))),
            }
        }
        Ok(watched)
    }
}

/// The ways to show one kind of trace.
struct Forms<T> {
    text: fn(&T) -> String,
    json: fn(&T) -> Steps,
    replay: fn(&T) -> Replay,
}

impl Watched<'_> {
    /// The model's title, unless it was printed above the trace.
    pub fn title(&self) -> String {
        if self.args.trace { String::new() } else { render::title(self.program.module()) }
    }

    /// Answers with the keys of `answer`, the trace if one is wanted, and any `solutions`.
    pub fn answer_json(&self, mut answer: Json, solutions: Option<&List>) {
        let mut lists = Vec::from_iter(solutions.map(|list| ("solutions", list)));
        if let Some(steps) = &self.steps {
            answer["trace_complete"] = steps.is_complete.into();
            lists.push(("trace", &steps.list));
        }
        self.session.conclude();
        render::json::write_with_lists(&answer, &lists, |piece| self.session.print_verbatim(piece));
    }

    /// Writes the page, if one is wanted.
    pub fn write_page(&self, result: &str, reason: Option<&str>, path: Option<&Path>) -> Result<(), Halt> {
        let Some((file, replay)) = self.args.html.as_ref().zip(self.replay.as_ref()) else { return Ok(()) };
        self.session.conclude();
        let module = self.program.module();
        let heading = if module.game.is_some() { "Best play" } else { "Solution" };
        let line = |path: &Path| {
            let tree = Tree::of_path(self.program, path, page::MAX_LINE_STATES)?;
            Ok::<_, Halt>(Line { heading, tree, length: path.length() })
        };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let title = module.title.as_deref().unwrap_or(&stem);
        let page = Page { title, result, reason, line: path.map(line).transpose()?, replay };
        files::write_file(file, page.html().as_bytes())?;
        if !self.session.json {
            self.session.warn(&format!("Wrote {}\n", file.display()));
        }
        Ok(())
    }
}
