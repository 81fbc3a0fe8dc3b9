//! Every position of a gallery game, against the counts of separate programs.

use puzzle::analysis::state_graph;
use puzzle::game::{Player, Retrograde};
use puzzle::kernel::{Guidance, Kernel};
use puzzle::search::{Control, StateId, Wide};

#[test]
fn the_twist_is_a_draw_with_its_known_numbers_of_won_and_lost_positions() {
    let program = puzzle::load::program(include_str!("../../../puzzles/connect_four_twist.puz")).unwrap();
    let control = Control::default();
    let graph = state_graph::<u64>(&program, &control).unwrap();
    let mut game = Kernel::<Wide, u64>::general(program.model(), Guidance::default());
    let analysis = Retrograde::analyse(&mut game, &graph, &control).unwrap();
    let won_by = |winner| graph.ids().filter(|&id| analysis.assessment(id).winner() == winner).count();
    assert_eq!([Some(Player::First), None, Some(Player::Second)].map(won_by), [45_980, 80_875, 40_121]);
    assert_eq!(analysis.assessment(StateId::START).winner(), None);
}
