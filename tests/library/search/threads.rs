//! Runs that are long enough to call for helpers give what one thread gives.

use super::by;
use super::problems::{Hanoi, Tiles};
use puzzle::search::{
    self, Algorithm, Control, Fault, Move, Options, Problem, SolutionKind, Stop, Successors, Verdict, Wanted, Wide,
};
use std::collections::HashSet;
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

/// Cheap moves that land anywhere, so that looking states up is most of the work and is shared too.
#[derive(Clone, Copy)]
struct Scatter {
    words: usize,
    bits: usize,
}

impl Scatter {
    const SIZE: u64 = 60_013;

    /// A few numbers have so many successors that a thread's job ends early.
    fn next(number: u64) -> impl Iterator<Item = u64> {
        (2..if number % 30_000 == 7 { 70_000 } else { 8 })
            .map(move |step| (number * (step % 9) + step % 7) % Self::SIZE)
    }

    fn state(self, number: u64) -> Vec<u64> {
        vec![number | (number * 40_503 % 65_536) << (self.bits - 16); self.words]
    }
}

impl Problem for Scatter {
    type Cost = u64;
    type Width = Wide;

    fn width(&self) -> Wide {
        Wide(self.words)
    }

    fn state_bits(&self) -> usize {
        64 * (self.words - 1) + self.bits
    }

    fn start(&self) -> Vec<u64> {
        self.state(1)
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        (0..).zip(Self::next(state[0] & 0xFFFF)).for_each(|(by, next)| out.push(Move(by), 1, &self.state(next)));
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(state[0] & 0xFFFF == 31_337)
    }
}

#[test]
fn looking_up() {
    let (mut seen, mut layer, mut layers) = (HashSet::from([1]), vec![1], Vec::new());
    while !layer.is_empty() {
        layers.push(layer.len() as u64);
        layer = layer.into_iter().flat_map(Scatter::next).filter(|&next| seen.insert(next)).collect();
    }
    for scatter in [Scatter { words: 1, bits: 38 }, Scatter { words: 1, bits: 64 }, Scatter { words: 5, bits: 64 }] {
        assert_eq!(same_on_any_threads(|control| search::explore(scatter, &[], control)).layers, layers);
        let outcome = same_on_any_threads(|control| search::solve(scatter, &by(Algorithm::Bfs), control));
        assert_eq!(outcome.verdict, Verdict::Solved);
    }
}
