//! What a file calls the two players.

use crate::check::tree::Module;
use crate::game::Player;
use std::sync::Arc;

/// `module` is a game.
pub fn player_name(module: &Module, player: Player) -> &Arc<str> {
    let game = module.game.as_ref().expect("only a game has players");
    &module.enums[game.players.index()].values[usize::from(player == Player::Second)].text
}
