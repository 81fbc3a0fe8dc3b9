//! `solve` on a file that has `players`.

use super::solve::Args;
use super::solve_watch::Watched;
use crate::analysis::Halt;
use crate::analysis::games::{Solver, solve_by_textbook};
use crate::cli::game_args::{algorithm_named, evaluation_named, refuse_for_game};
use crate::cli::plans::walk_after;
use crate::cli::{Exit, Session};
use crate::compile::Program;
use crate::game;
use crate::game::textbook::{self, Algorithm, Unobserved};
use crate::limits::Limit;
use crate::render::games::verdict::{Report, effort, undecided_json};
use crate::render::path::Detail;
use crate::render::{self, style};
use std::time::{Duration, Instant};

pub fn run(args: &Args, program: &Program, session: &Session) -> Result<Exit, Halt> {
    refuse_for_game(&args.search, args.count)?;
    let algorithm = args.search.algo.as_deref().map(algorithm_named).transpose()?;
    // The engine's own search has no tree to show.
    let shown = algorithm.unwrap_or(Algorithm::AlphaBeta);
    let algorithm = algorithm.or(args.watch.trace.then_some(shown));
    let evaluation = evaluation_named(program.module(), args.game.evaluation.as_deref())?;
    let walk = walk_after(program, args.game.after.as_deref(), session)?;
    let (depth, every_move, control) = (args.game.depth, args.all, &session.control);
    let request = textbook::Request { algorithm: shown, depth, every_move };
    let watched = args.watch.game(&walk, request, evaluation, session)?;

    let began = Instant::now();
    let mut solver = Solver::new(program, evaluation);
    let result = match algorithm {
        Some(_) => solve_by_textbook(&walk, request, evaluation, control, &mut Unobserved),
        None => {
            let usual = game::Request { depth, every_move, ..game::Request::default() };
            solver.solve(
                &walk,
                if args.game.no_table { game::Request { table_bytes: 0, ..usual } } else { usual },
                control,
            )
        }
    };
    let time = began.elapsed();
    session.conclude();
    let verdict = match result {
        Ok(verdict) => verdict,
        Err(halt) => return undecided(args, halt.into_limit()?, time, &watched, session),
    };
    let report = Report { program, verdict: &verdict, turn: solver.turn(walk.state()), algorithm, evaluation, time };
    let later = |halt: Halt| halt.after(walk.labels());
    watched.write_page(&report.summary().map_err(later)?, None, Some(&verdict.line)).map_err(later)?;
    print(args, &report, &watched, session).map_err(later)?;
    Ok(Exit::Yes)
}

fn print(args: &Args, report: &Report, watched: &Watched, session: &Session) -> Result<(), Halt> {
    if session.json {
        watched.answer_json(report.json()?, None);
    } else if args.moves {
        session.print_verbatim(render::path::moves(report.program, &report.verdict.line)?.as_bytes());
    } else {
        session.print(&(watched.title() + &report.text(if args.full { Detail::Full } else { Detail::Abridged })?));
    }
    Ok(())
}

fn undecided(args: &Args, limit: Limit, time: Duration, watched: &Watched, session: &Session) -> Result<Exit, Halt> {
    let (halt, positions) = (Halt::Limit(limit), session.control.progress.statistics().expanded);
    let mut text = render::halt::text(&halt);
    if args.search.algo.is_some() {
        text += "Without `--algo` the engine prunes more, and under `--time-limit` it offers its best move so far.\n";
    } else if args.game.depth.is_none() && session.time_limit.is_none() {
        text += "`--time-limit 5s` or `--depth 6` would give an estimate and a move.\n";
    }
    text += &(style::dim(effort(positions, time)) + "\n");
    watched.write_page(&text, None, None)?;
    match (session.json, args.moves) {
        (true, _) => watched.answer_json(undecided_json(limit, positions, time), None),
        (false, true) => session.warn(&text),
        (false, false) => session.print(&text),
    }
    Ok(Exit::Undecided)
}
