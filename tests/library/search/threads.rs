//! Runs that are long enough to call for helpers give what one thread gives.

use super::by;
use super::problems::{Hanoi, Tiles};
use puzzle::search::{self, Algorithm, Control, Options, SolutionKind, Stop, Verdict, Wanted};
use std::fmt::Debug;
use std::num::NonZeroUsize;

fn same_on_any_threads<T: PartialEq + Debug>(run: impl Fn(&Control) -> T) -> T {
    let [alone, together] =
        [1, 3].map(|threads| run(&Control { threads: NonZeroUsize::new(threads), ..Control::default() }));
    assert_eq!(alone, together);
    alone
}

#[test]
fn exploring() {
    let seen = same_on_any_threads(|control| search::explore(Tiles::new("012345678"), &[], control));
    assert_eq!((seen.states, seen.transitions, seen.depth()), (181_440, 483_840, 31));
    let seen = same_on_any_threads(|control| search::explore(Hanoi { discs: 8, pegs: 4 }, &[], control));
    assert_eq!((seen.states, seen.goals), (65_536, 3));
}

#[test]
fn solving() {
    for (algorithm, start, length) in
        [(Algorithm::Bfs, "216530478", 23), (Algorithm::IdaStar, "876543210", 28), (Algorithm::Iddfs, "314872506", 19)]
    {
        let outcome = same_on_any_threads(|control| search::solve(Tiles::new(start), &by(algorithm), control));
        assert_eq!(outcome.solution.unwrap().length(), length);
    }
}

#[test]
fn counting() {
    let count = |solution| {
        let options = Options { wanted: Wanted::Count, solution, ..by(Algorithm::Backtrack) };
        same_on_any_threads(|control| search::solve(Hanoi { discs: 3, pegs: 3 }, &options, control)).count
    };
    assert_eq!([SolutionKind::Path, SolutionKind::State].map(count), [2592, 2]);
    // From a corner of the board the number of ways grows eightfold with every two moves.
    let sequences = same_on_any_threads(|control| search::perft(Tiles::new("012345678"), 12, control));
    assert_eq!(sequences, Ok(6 * 8_u64.pow(5)));
}

#[test]
fn faulting() {
    let tiles = Tiles { start: "876543210", poisoned: Some(0x8765) };
    for algorithm in [Algorithm::Bfs, Algorithm::IdaStar] {
        let outcome = same_on_any_threads(|control| search::solve(tiles.clone(), &by(algorithm), control));
        assert!(matches!(outcome.verdict, Verdict::Stopped(Stop::Fault(site)) if site.path.last()[0] >> 20 == 0x8765));
    }
}
