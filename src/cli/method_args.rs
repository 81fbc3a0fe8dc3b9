//! The options that say how to search a file that may be a puzzle or a game.

use super::game_args::{algorithm_named, evaluation_named, moves, refuse_for_game, refuse_lookahead};
use super::search_args::SearchArgs;
use crate::analysis::{GameMethod, Halt, Method};
use crate::check::tree::Module;
use crate::search::Wanted;

#[derive(clap::Args, Debug, Clone)]
pub struct MethodArgs {
    #[command(flatten)]
    pub search: SearchArgs,
    /// Count the solutions instead of finding one
    #[arg(long)]
    pub count: bool,
    /// In a game, look N moves ahead [default: to the end]
    #[arg(long, value_name = "N", value_parser = moves, allow_negative_numbers = true)]
    pub depth: Option<usize>,
    /// In a game, the evaluation, or `none` [default: the file's first]
    #[arg(long, value_name = "NAME")]
    pub evaluation: Option<String>,
}

impl MethodArgs {
    pub fn method(&self, module: &Module) -> Result<Method, Halt> {
        if module.game.is_some() {
            refuse_for_game(&self.search, self.count)?;
            return Ok(Method::Game(GameMethod {
                algorithm: self.search.algo.as_deref().map(algorithm_named).transpose()?,
                depth: self.depth,
                evaluation: evaluation_named(module, self.evaluation.as_deref())?,
            }));
        }
        refuse_lookahead(self.depth.is_some(), self.evaluation.is_some())?;
        let mut request = self.search.request(module)?;
        request.options.wanted = if self.count { Wanted::Count } else { Wanted::First };
        Ok(Method::Puzzle(request))
    }
}
