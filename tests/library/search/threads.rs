//! Runs that are long enough to call for helpers give what one thread gives.

use super::by;
use super::problems::{Hanoi, Tiles};
use puzzle::search::{
    self, Algorithm, Control, Fault, Move, Options, Problem, SolutionKind, Stop, Successors, Verdict, Wanted, Wide,
};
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

/// Cheap moves that land anywhere below `size`, so that looking states up is most of the work and is shared too.
#[derive(Clone, Copy)]
struct Scatter {
    size: u64,
    words: usize,
    bits: usize,
}

impl Scatter {
    const NUMBER_BITS: usize = 20;

    /// One number has so many successors that a thread's job ends early.
    fn next(self, state: u64) -> impl Iterator<Item = u64> {
        let number = state % (1 << Self::NUMBER_BITS);
        (2..if number == 30_007 { 70_000 } else { 6 }).map(move |step| (number * (step % 9) + step % 7) % self.size)
    }

    fn state(self, number: u64) -> Vec<u64> {
        vec![number | (number * number % 65_521) << (self.bits - 16); self.words]
    }

    fn layers(self) -> Vec<u64> {
        let (mut is_seen, mut layer, mut layers) = (vec![false; self.size as usize], vec![1], Vec::new());
        is_seen[1] = true;
        while !layer.is_empty() {
            layers.push(layer.len() as u64);
            let successors = layer.into_iter().flat_map(|number| self.next(number));
            layer = successors.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)).collect();
        }
        layers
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
        (0..).zip(self.next(state[0])).for_each(|(by, next)| out.push(Move(by), 1, &self.state(next)));
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(state[0] % (1 << Self::NUMBER_BITS) == 31_337)
    }
}

#[test]
fn looking_up() {
    // The first outgrows its table of remainders, and the others need an index.
    for (size, words, bits) in [(340_007, 1, 40), (60_013, 1, 64), (60_013, 5, 64)] {
        let scatter = Scatter { size, words, bits };
        assert_eq!(same_on_any_threads(|control| search::explore(scatter, &[], control)).layers, scatter.layers());
        let outcome = same_on_any_threads(|control| search::solve(scatter, &by(Algorithm::Bfs), control));
        assert_eq!(outcome.verdict, Verdict::Solved);
    }
}
