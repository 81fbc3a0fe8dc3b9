//! `solve` on a file that has `players`.

use super::solve::Args;
use crate::analysis::Halt;
use crate::analysis::games::{Solver, solve_by_textbook};
use crate::cli::game_args::evaluation_named;
use crate::cli::plans::walk_after;
use crate::cli::{Exit, Session};
use crate::compile::Program;
use crate::game;
use crate::game::textbook::{self, Algorithm, Unobserved};
use crate::limits::Limit;
use crate::render::games::verdict::{Report, effort};
use crate::render::path::Detail;
use crate::render::text::listed;
use crate::render::{self, json::merged, style};
use serde_json::json;
use std::time::{Duration, Instant};

pub fn run(args: &Args, program: &Program, session: &Session) -> Result<Exit, Halt> {
    refuse_misfits(args)?;
    let algorithm = args.search.algo.as_deref().map(algorithm_named).transpose()?;
    let evaluation = evaluation_named(program.module(), args.game.evaluation.as_deref())?;
    let walk = walk_after(program, args.game.after.as_deref(), session)?;
    let (depth, every_move, control) = (args.game.depth, args.all, &session.control);

    let began = Instant::now();
    let mut solver = Solver::new(program, evaluation);
    let result = match algorithm {
        Some(algorithm) => {
            let request = textbook::Request { algorithm, depth, every_move };
            solve_by_textbook(&walk, request, evaluation, control, &mut Unobserved)
        }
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
        Err(halt) => return Ok(undecided(args, halt.into_limit()?, time, session)),
    };
    let report = Report { program, verdict: &verdict, turn: solver.turn(walk.state()), algorithm, evaluation, time };
    print(args, &report, session).map_err(|halt| halt.after(walk.labels()))?;
    Ok(Exit::Yes)
}

fn print(args: &Args, report: &Report, session: &Session) -> Result<(), Halt> {
    if session.json {
        session.print_json(&report.json()?);
    } else if args.moves {
        session.print_verbatim(render::path::moves(report.program, &report.verdict.line)?.as_bytes());
    } else {
        session.print(&report.text(if args.full { Detail::Full } else { Detail::Abridged })?);
    }
    Ok(())
}

fn undecided(args: &Args, limit: Limit, time: Duration, session: &Session) -> Exit {
    let (halt, positions) = (Halt::Limit(limit), session.control.progress.statistics().expanded);
    let mut text = render::halt::text(&halt);
    if args.search.algo.is_some() {
        text += "Without `--algo` the engine prunes more, and under `--time-limit` it offers its best move so far.\n";
    } else if args.game.depth.is_none() && session.time_limit.is_none() {
        text += "`--time-limit 5s` or `--depth 6` would give an estimate and a move.\n";
    }
    text += &(style::dim(effort(positions, time)) + "\n");
    let keys = json!({
        "exact": false,
        "value": null,
        "winner": null,
        "best_move": null,
        "moves": [],
        "positions": positions,
        "seconds": time.as_secs_f64(),
    });
    match args.moves && !session.json {
        true => session.warn(&text),
        false => session.answer(|| text, || merged(render::halt::json(&halt), keys)),
    }
    Exit::Undecided
}

fn algorithm_named(name: &str) -> Result<Algorithm, Halt> {
    Algorithm::ALL.into_iter().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
        let names = listed(&Algorithm::ALL.map(Algorithm::name), "or");
        let help = format!("a game is solved by {names}, or fastest without `--algo`");
        Halt::usage(format!("`{name}` is an algorithm for puzzles, and this file is a game"), help)
    })
}

fn refuse_misfits(args: &Args) -> Result<(), Halt> {
    let Some(option) = args.search.first_for_puzzles_only().or(args.count.then_some("--count")) else { return Ok(()) };
    let help = match option {
        "--depth-limit" => "`--depth N` looks N moves ahead",
        "--heuristic" => "`--evaluation NAME` says how unfinished positions are judged",
        "--count" => "`--all` values every first move, and `puzzle explore` counts positions",
        _ => "leave it out",
    };
    Err(Halt::usage(format!("`{option}` is for puzzles, and this file is a game"), help))
}
