//! Figures from textbooks, and from separate programs.

use super::network::{Network, vertex};
use super::problems::{Hanoi, Tiles};
use super::{by, cost_of, solve, solve_all};
use puzzle::search::{self, Algorithm, Control, Event, Fate, Guarantee, Observer, Options, Verdict};
use std::ops::ControlFlow;

#[test]
fn backtracking_lists_the_solutions_of_hanoi() {
    let hanoi = Hanoi { discs: 3, pegs: 3 };
    let (_, paths) = solve_all(&hanoi, &Options { depth_limit: Some(10), ..by(Algorithm::Backtrack) });
    let of_length = |length| paths.iter().filter(|path| path.length() == length).count();
    assert_eq!((paths.len(), [7, 8, 9, 10].map(of_length), paths[0].length()), (54, [2, 8, 16, 28], 10));
    let (_, paths) = solve_all(&hanoi, &by(Algorithm::Backtrack));
    assert_eq!((paths.len(), paths[0].length()), (2592, 14));
}

#[test]
fn the_eight_puzzle_is_solved_in_the_fewest_moves() {
    for (start, length) in [("142508367", 8), ("051238647", 16), ("314872506", 19)] {
        for algorithm in [Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar] {
            assert_eq!(cost_of(&solve(&Tiles::new(start), &by(algorithm))), Some(f64::from(length)));
        }
    }
}

#[test]
fn iterative_deepening_ends_on_a_small_space_with_too_many_paths() {
    for algorithm in [Algorithm::Iddfs, Algorithm::IdaStar] {
        assert_eq!(solve(&Tiles::new("021345"), &by(algorithm)).verdict, Verdict::Unsolvable);
    }
}

const CITIES: [(&str, u64); 10] = [
    ("Arad", 366),
    ("Bucharest", 0),
    ("Craiova", 160),
    ("Fagaras", 176),
    ("Oradea", 380),
    ("Pitesti", 100),
    ("Rimnicu", 193),
    ("Sibiu", 253),
    ("Timisoara", 329),
    ("Zerind", 374),
];

/// The part of the map in Russell and Norvig's chapter 3 that their figures show.
fn romania() -> Network {
    #[rustfmt::skip]
    let roads = [
        (0, 7, 140), (0, 8, 118), (0, 9, 75), (9, 4, 71), (4, 7, 151), (7, 3, 99),
        (7, 6, 80), (6, 2, 146), (6, 5, 97), (2, 5, 138), (3, 1, 211), (5, 1, 101),
    ];
    let both_ways: Vec<_> = roads.iter().flat_map(|&(one, other, km)| [(one, other, km), (other, one, km)]).collect();
    Network { estimates: CITIES.map(|city| city.1).into(), ..Network::new(CITIES.len(), &both_ways, &[1]) }
}

#[derive(Default)]
struct Log {
    taken: Vec<String>,
    improved: Vec<String>,
    last_open: Vec<String>,
}

impl Observer for Log {
    fn observe(&mut self, event: Event<'_>) {
        let line = |node: &search::Node<'_>| format!("{} {}", CITIES[vertex(node.state)].0, node.f.unwrap());
        match event {
            Event::Taken(node) => self.taken.push(line(&node)),
            Event::Generated(node, Fate::Improved) => self.improved.push(line(&node)),
            Event::OpenList(nodes) => self.last_open = nodes.iter().map(line).collect(),
            _ => {}
        }
    }

    fn wants_open_list(&self) -> bool {
        true
    }
}

#[test]
fn astar_crosses_romania_as_in_the_textbook() {
    let (mut log, each) = (Log::default(), &mut |_: &_| ControlFlow::Continue(()));
    let outcome = search::solve_observed(romania(), &by(Algorithm::AStar), &Control::default(), each, &mut log);
    assert_eq!(log.taken.join(", "), "Arad 366, Sibiu 393, Rimnicu 413, Fagaras 415, Pitesti 417, Bucharest 418");
    assert_eq!(log.improved, ["Bucharest 418"]);
    assert_eq!(log.last_open.join(", "), "Bucharest 418, Timisoara 447, Zerind 449, Craiova 526, Oradea 671");
    assert_eq!((outcome.statistics.expanded, outcome.guarantee), (5, Guarantee::CheapestIfAdmissible));
}

#[test]
fn greed_takes_the_longer_road_through_fagaras() {
    for options in [by(Algorithm::Greedy), Options { weight: 2.0, ..by(Algorithm::AStar) }] {
        let outcome = solve(&romania(), &options);
        assert_eq!((cost_of(&outcome), outcome.guarantee), (Some(450.0), Guarantee::None));
    }
}
