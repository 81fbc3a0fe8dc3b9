//! `play`: a game or a puzzle, move by move.

mod adviser;
mod console;
mod dialogue;
mod order;
mod saving;
mod sitting;

use crate::analysis::Halt;
use crate::analysis::games::Strength;
use crate::cli::game_args::{evaluation_named, positive, refuse_for_puzzle};
use crate::cli::plans::walk_after;
use crate::cli::{Exit, Session};
use crate::limits::duration;
use adviser::Adviser;
use console::Console;
use sitting::Sitting;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Type a move by its label, by its bare arguments or by its number; `help` lists the other commands.

Examples:
  puzzle play connect_four.puz
  puzzle play reversi.puz --first computer --depth 3 --hints
  puzzle play nim.puz --first human --second human --save game.txt
  puzzle play nim.puz --after game.txt
  puzzle play hanoi.puz";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .puz file
    file: PathBuf,
    /// Who plays the side that starts [default: human, unless --second is]
    #[arg(long, value_name = "WHO")]
    first: Option<Seat>,
    /// Who plays the other side [default: whoever --first is not]
    #[arg(long, value_name = "WHO")]
    second: Option<Seat>,
    /// Let the computer look N moves ahead
    #[arg(long, value_name = "N", value_parser = positive)]
    depth: Option<usize>,
    /// Let the computer think this long for each move or hint, as --time-limit does here [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "depth")]
    time: Option<Duration>,
    /// The computer's evaluation, or `none` [default: the file's first]
    #[arg(long, value_name = "NAME")]
    evaluation: Option<String>,
    /// Show a hint before each of your moves
    #[arg(long)]
    hints: bool,
    /// Let hints look N moves ahead
    #[arg(long, value_name = "N", value_parser = positive)]
    hint_depth: Option<usize>,
    /// Resume after these moves, one a line
    #[arg(long, value_name = "PLAN")]
    after: Option<PathBuf>,
    /// Keep the moves in this file, as a plan for --after or `verify`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Seat {
    Human,
    Computer,
}

const USUAL_TIME: Duration = Duration::from_secs(1);
/// A puzzle's hint needs a whole solution, which cannot be cut short.
const USUAL_PUZZLE_TIME: Duration = Duration::from_secs(10);

pub fn run(args: Args, session: &Session) -> Result<Exit, Halt> {
    let program = session.program(&args.file)?;
    let is_game = program.module().game.is_some();
    if !is_game {
        args.refuse_those_for_games()?;
    }
    let evaluation = evaluation_named(program.module(), args.evaluation.as_deref())?;
    // From here on the time limit is for each move.
    session.control_for_one_run();
    let walk = walk_after(&program, args.after.as_deref(), session)?;
    args.save.iter().try_for_each(|path| saving::claim(path, &walk))?;
    let time = args.time.or(session.time_limit).unwrap_or(if is_game { USUAL_TIME } else { USUAL_PUZZLE_TIME });
    let strength = |depth: Option<usize>| depth.map_or(Strength::Time(time), Strength::Depth);
    let sitting = Sitting {
        walk,
        session,
        console: Console::new(session),
        adviser: Adviser::new(&program, evaluation, session),
        seats: if is_game { args.seats() } else { [Seat::Human; 2] },
        strength: strength(args.depth),
        hint_strength: strength(args.hint_depth),
        shows_hints: args.hints,
        saves_to: args.save,
    };
    sitting.play()
}

impl Args {
    fn seats(&self) -> [Seat; 2] {
        let opposite = |seat| if seat == Seat::Human { Seat::Computer } else { Seat::Human };
        let first = self.first.or(self.second.map(opposite)).unwrap_or(Seat::Human);
        [first, self.second.unwrap_or(opposite(first))]
    }

    fn refuse_those_for_games(&self) -> Result<(), Halt> {
        let given = [
            ("--first", self.first.is_some()),
            ("--second", self.second.is_some()),
            ("--depth", self.depth.is_some()),
            ("--hint-depth", self.hint_depth.is_some()),
            ("--evaluation", self.evaluation.is_some()),
        ];
        let help = "leave it out: in a puzzle you make every move, and a hint comes from the solver";
        given.into_iter().try_for_each(|(option, is_given)| refuse_for_puzzle(option, is_given, help))
    }
}
