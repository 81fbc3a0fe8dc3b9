//! The number of positions that a proof takes is the signature of the engine's pruning and ordering.

use super::board::ConnectFour;
use puzzle::game::{self, Assessment, Request, Worth};
use puzzle::search::Control;

/// What alpha-beta with a hash map and the centre columns first takes on five columns by four rows.
const HAND_TUNED_POSITIONS: u64 = 337_068;

/// A change to the search may move the counts. Judge it on larger boards too before accepting new ones.
#[test]
fn connect_four_is_proved_drawn_in_few_positions() {
    let counts = [(4, 4), (4, 5), (5, 4)].map(|(columns, rows)| {
        let mut board = ConnectFour { columns, rows };
        let verdict = game::solve(&mut board, &[0], Request::default(), &Control::default()).unwrap();
        assert_eq!(verdict.assessment, Assessment::exact(Worth::ZERO));
        verdict.positions
    });
    assert!(counts[2] < HAND_TUNED_POSITIONS / 4, "{counts:?}");
    assert_eq!(counts, [4001, 25_778, 52_849]);
}
