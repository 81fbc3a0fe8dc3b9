use super::solve_watch::{WatchArgs, Watched};
use crate::analysis::{self, Explanation, Finding, Halt, Status};
use crate::cli::arguments::CommonOptionsLast;
use crate::cli::game_args::GameArgs;
use crate::cli::search_args::SearchArgs;
use crate::cli::{Exit, Session};
use crate::compile::Program;
use crate::render::json::List;
use crate::render::path::Detail;
use crate::render::{self, finding, unsolvable};
use crate::search::{Path, SolutionKind, Wanted};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  puzzle solve funfair.puz --algo astar
  puzzle solve hanoi.puz --set N=5 --moves > plan.txt
  puzzle solve hanoi.puz --algo backtrack --all --depth-limit 8
  puzzle solve romania.puz --algo astar --trace
  puzzle solve hanoi.puz --html hanoi.html
  puzzle solve nim.puz --all
  puzzle solve reversi.puz --after game.txt --time-limit 2s";

#[derive(clap::Args)]
#[command(common_options_last(), after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    pub file: PathBuf,
    #[command(flatten)]
    pub search: SearchArgs,
    /// List every solution or, in a game, every first move with its value
    #[arg(long)]
    pub all: bool,
    /// Count the solutions without listing them
    #[arg(long, conflicts_with_all = ["moves", "full"])]
    pub count: bool,
    /// Print only the moves, one a line, as `verify` reads them
    #[arg(long, conflicts_with = "full")]
    pub moves: bool,
    /// Draw every state of the solution, however long it is
    #[arg(long)]
    pub full: bool,
    /// If there is no solution, do not look for the reason
    #[arg(long)]
    pub no_reason: bool,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = session.program(&args.file)?;
    match program.module().game {
        Some(_) => super::solve_game::run(&args, &program, session),
        None => solve_puzzle(&args, &program, session),
    }
}

fn solve_puzzle(args: &Args, program: &Program, session: &Session) -> Result<Exit, Halt> {
    args.game.refuse()?;
    let mut request = args.search.request(program.module())?;
    session.report_warnings(program.sources(), &args.search.misfits());
    request.options.wanted = match (args.count, args.all) {
        (true, _) => Wanted::Count,
        (false, true) => Wanted::All,
        (false, false) => Wanted::First,
    };
    let watched = args.watch.puzzle(program, &request, session)?;
    let mut printer = Printer {
        args,
        program,
        session,
        watched,
        kind: request.options.solution,
        listed: 0,
        solutions: List::default(),
    };
    let finding = analysis::solve_each(program, &request, &session.control, &mut |path| printer.list(path))?;
    if matches!(finding.status, Status::Limit(_) | Status::Unsolvable) {
        session.conclude();
    }
    let result = format!("{}\n{}", finding::verdict(program, &finding), finding::effort(program, &finding));
    let reason = printer.reason(&finding)?;
    let why = reason.as_ref().map(|reason| unsolvable::text(program, reason)).transpose()?;
    printer.watched.write_page(&result, why.as_deref(), finding.solution.as_ref())?;
    if session.json {
        printer.print_json(&finding, reason.as_ref())?;
    } else {
        printer.print_text(&finding, why.as_deref())?;
    }
    Ok(match finding.status {
        Status::Solved => Exit::Yes,
        Status::Unsolvable => Exit::No,
        Status::Cut(_) | Status::Limit(_) => Exit::Undecided,
    })
}

struct Printer<'a> {
    args: &'a Args,
    program: &'a Program,
    session: &'a Session,
    watched: Watched<'a>,
    kind: SolutionKind,
    listed: u64,
    /// Those listed, under `--json`.
    solutions: List,
}

impl Printer<'_> {
    fn list(&mut self, path: &Path) -> Result<(), Halt> {
        self.listed += 1;
        let is_first = self.listed == 1;
        if self.session.json {
            self.solutions.push(&finding::solution_json(self.program, path)?);
        } else if self.args.moves {
            let separator = if is_first { "" } else { "\n" };
            self.session.print_verbatim((separator.to_owned() + &render::path::moves(self.program, path)?).as_bytes());
        } else {
            let title = if is_first { self.watched.title() } else { String::new() };
            let text = finding::listed_solution(self.program, path, self.listed, self.kind, self.detail())?;
            self.session.print(&(title + &text));
        }
        Ok(())
    }

    fn print_json(&self, finding: &Finding, reason: Option<&Explanation>) -> Result<(), Halt> {
        let mut json = finding::json(self.program, finding)?;
        if let Some(reason) = reason {
            json["reason"] = unsolvable::json(self.program, reason)?;
        }
        self.watched.answer_json(json, (finding.wanted == Wanted::All).then_some(&self.solutions));
        Ok(())
    }

    fn print_text(&self, finding: &Finding, reason: Option<&str>) -> Result<(), Halt> {
        let Printer { program, session, .. } = *self;
        session.report_warnings(program.sources(), finding::flaw(program, finding).as_slice());
        let solution = finding.solution.as_ref().filter(|_| finding.wanted == Wanted::First);
        let mut verdict = finding::verdict(program, finding);
        if let Some(reason) = reason {
            verdict = verdict + "\n" + reason;
        }
        if self.args.moves {
            let moves = solution.map(|path| render::path::moves(program, path)).transpose()?;
            session.conclude();
            session.print_verbatim(moves.unwrap_or_default().as_bytes());
            if finding.status != Status::Solved {
                session.warn(&(verdict + "\n"));
            }
            return Ok(());
        }
        let mut text = if self.listed == 0 { self.watched.title() } else { String::new() };
        if let Some(path) = solution {
            text += &finding::solution(program, path, self.kind, self.detail())?;
        } else if self.listed > 0 && self.kind == SolutionKind::Path && !self.args.full {
            text.push('\n');
        }
        session.answer_text(&format!("{text}{verdict}\n{}\n", finding::effort(program, finding)));
        Ok(())
    }

    /// The proof stands even if a limit leaves no time to explain it.
    fn reason(&self, finding: &Finding) -> Result<Option<Explanation>, Halt> {
        if finding.status != Status::Unsolvable || self.args.no_reason {
            return Ok(None);
        }
        analysis::explain_unsolvable(self.program, finding, &self.session.control).map(Some).or_else(|halt| {
            self.session.warn(&format!("No reason is given: {}.\n", render::halt::limit_reached(halt.into_limit()?)));
            Ok(None)
        })
    }

    fn detail(&self) -> Detail {
        if self.args.full { Detail::Full } else { Detail::Abridged }
    }
}
