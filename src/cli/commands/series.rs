//! `match`, which is a keyword in Rust.

use crate::analysis::Halt;
use crate::analysis::games::{Agent, Referee, Series, Strength, Terms};
use crate::cli::arguments::count;
use crate::cli::game_args::{evaluation_named, moves, positive};
use crate::cli::{Exit, Session};
use crate::compile::Program;
use crate::limits::duration;
use crate::render::games::series::Scoreboard;
use crate::render::{self, json::merged};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
An agent is `random`, or [FILE.puz:]EVALUATION[:DEPTH|:TIME], in which any part may be left out:
  mobility:4       the evaluation `mobility`, looking 4 moves ahead
  mobility:100ms   the same, thinking for 100 ms a move
  mine.puz:3       the evaluation of mine.puz, a file for the same game
  none:6           no evaluation: only wins and losses count

Examples:
  puzzle match reversi.puz mobility:100ms random
  puzzle match reversi.puz student-01.puz student-02.puz --depth 4 --games 50";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file whose rules decide
    #[arg(value_name = "GAME")]
    file: PathBuf,
    /// It is the first player in the odd games
    #[arg(value_name = "AGENT", value_parser = entrant)]
    one: Entrant,
    /// It is the first player in the even games
    #[arg(value_name = "AGENT", value_parser = entrant)]
    other: Entrant,
    /// How many games; each opening is played twice
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = positive)]
    games: usize,
    /// Decides the openings and the moves of `random`
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count)]
    seed: u64,
    /// Start each pair of games with N random moves [default: 2, or more to keep them varied]
    #[arg(long, value_name = "N", value_parser = moves)]
    opening: Option<usize>,
    /// The depth of an agent that names no strength
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = positive)]
    depth: usize,
    /// Give such an agent this long for each move instead
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "depth")]
    time: Option<Duration>,
    /// Call a game a draw after N moves
    #[arg(long, value_name = "N", default_value_t = Referee::DEFAULT_MAX_MOVES, value_parser = positive)]
    max_moves: usize,
}

/// An agent as the call describes it.
#[derive(Debug, Clone, Default)]
struct Entrant {
    text: String,
    file: Option<PathBuf>,
    evaluation: Option<String>,
    strength: Option<Strength>,
}

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = load_game(&args.file, session)?;
    let own = |entrant: &Entrant| entrant.file.as_deref().map(|file| load_game(file, session)).transpose();
    let (one, other) = (own(&args.one)?, own(&args.other)?);
    let strength = args.time.map_or(Strength::Depth(args.depth), Strength::Time);
    let agents = [
        args.one.agent(one.as_ref().unwrap_or(&program), strength)?,
        args.other.agent(other.as_ref().unwrap_or(&program), strength)?,
    ];
    let terms = Terms { seed: args.seed, opening: args.opening, max_moves: args.max_moves };
    let mut series = Series::new(&program, agents, terms);

    let module = program.module();
    let mut board = Scoreboard { module, agents: [&args.one.text, &args.other.text], records: Vec::new() };
    let mut stopped = None;
    while board.records.len() < args.games && stopped.is_none() {
        session.set_activity(format!("game {} of {}", board.records.len() + 1, args.games));
        match series.play_next(&session.control) {
            Ok(record) => board.records.push(record),
            Err(halt) => stopped = Some(Halt::Limit(halt.into_limit()?)),
        }
        if !session.json && stopped.is_none() {
            let title = if board.records.len() == 1 { render::title(module) } else { String::new() };
            session.print(&(title + &board.latest(args.games)));
        }
    }
    session.answer(
        || board.text() + &stopped.as_ref().map(render::halt::text).unwrap_or_default(),
        || merged(stopped.as_ref().map_or(json!({"status": "ok"}), render::halt::json), board.json()),
    );
    Ok(stopped.as_ref().map_or(Exit::Yes, Exit::from))
}

fn load_game(path: &Path, session: &Session) -> Result<Program, Halt> {
    let program = session.program(path)?;
    let message = format!("`{}` is not a game: it has no `players`", path.display());
    match program.module().game {
        Some(_) => Ok(program),
        None => Err(Halt::usage(message, "`puzzle compare` sets a puzzle's heuristics against each other")),
    }
}

impl Entrant {
    fn agent<'a>(&self, program: &'a Program, usual: Strength) -> Result<Agent<'a>, Halt> {
        if self.text == "random" {
            return Ok(Agent::Random);
        }
        let named = evaluation_named(program.module(), self.evaluation.as_deref())?;
        let evaluation = if self.evaluation.is_none() { own_evaluation(program).or(named) } else { named };
        Ok(Agent::searching(self.text.clone(), program, evaluation, self.strength.unwrap_or(usual)))
    }
}

/// A file that includes the game also gets the game's evaluations, but it is its own that it enters.
fn own_evaluation(program: &Program) -> Option<usize> {
    let evaluations = &program.module().game.as_ref()?.evaluations;
    let file = evaluations.last()?.name.span.file;
    evaluations.iter().position(|evaluation| evaluation.name.span.file == file)
}

fn entrant(text: &str) -> Result<Entrant, String> {
    let mut entrant = Entrant { text: text.to_owned(), ..Entrant::default() };
    // A path may hold colons of its own.
    let end_of_file = text.to_ascii_lowercase().rfind(".puz").map_or(0, |at| at + ".puz".len());
    let (file, rest) = text.split_at(end_of_file);
    entrant.file = (!file.is_empty()).then(|| file.into());
    for part in rest.split([':', ',', '@']).map(str::trim).filter(|part| !part.is_empty()) {
        let is_repeated = match part.split_once('=') {
            Some(("depth", depth)) => entrant.strength.replace(Strength::Depth(positive(depth)?)).is_some(),
            Some(("time", time)) => entrant.strength.replace(Strength::Time(duration(time)?)).is_some(),
            None if part.starts_with(|c: char| c.is_ascii_digit()) => {
                entrant.strength.replace(strength(part)?).is_some()
            }
            None => entrant.evaluation.replace(part.to_owned()).is_some(),
            Some(_) => true,
        };
        if is_repeated {
            return Err("expected `random`, or an evaluation and a strength, as in mobility:4 or mine.puz:100ms".into());
        }
    }
    Ok(entrant)
}

/// A bare whole number is a depth.
fn strength(text: &str) -> Result<Strength, String> {
    if count(text).is_ok() { positive(text).map(Strength::Depth) } else { duration(text).map(Strength::Time) }
}
