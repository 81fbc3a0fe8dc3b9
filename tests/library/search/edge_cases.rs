//! Where search libraries have gone wrong.

use super::network::{Network, vertex};
use super::problems::Numbers;
use super::{by, cost_of, solve};
use puzzle::search::{
    self, Algorithm, Amount, Event, Flaw, Guarantee, Observer, Options, Question, Real, Stop, Ties, Verdict, Wanted,
};
use std::ops::ControlFlow;

const OPTIMAL: [Algorithm; 4] = [Algorithm::BranchAndBound, Algorithm::Ucs, Algorithm::AStar, Algorithm::IdaStar];

#[test]
fn huge_costs_are_exact() {
    let huge = 1 << 62;
    let network = Network::new(3, &[(0, 2, 2 * huge + 1), (0, 1, huge), (1, 2, huge)], &[2]);
    for algorithm in OPTIMAL {
        assert_eq!(solve(&network, &by(algorithm)).solution.unwrap().cost(), Amount::Whole(2 * huge));
    }
}

#[test]
fn an_overflow_counts_only_if_the_answer_depends_on_it() {
    let chain = [(0, 1, 1 << 63), (1, 2, 1 << 63)];
    for algorithm in Algorithm::ALL {
        assert_eq!(solve(&Network::new(3, &chain, &[2]), &by(algorithm)).verdict, Verdict::Stopped(Stop::CostOverflow));
    }
    let with_short_cut = Network::new(3, &[chain[0], chain[1], (0, 2, u64::MAX - 1)], &[2]);
    for algorithm in OPTIMAL {
        assert_eq!(solve(&with_short_cut, &by(algorithm)).solution.unwrap().length(), 1);
    }
}

#[test]
fn real_costs_add_up_within_their_limit() {
    let network = Network::new(3, &[(0, 2, Real(0.31)), (0, 1, Real(0.1)), (1, 2, Real(0.2))], &[2]);
    for algorithm in Algorithm::ALL {
        let outcome = solve(&network, &Options { cost_limit: Some(Amount::Real(0.3)), ..by(algorithm) });
        assert_eq!(cost_of(&outcome), Some(0.1 + 0.2));
    }
}

#[test]
fn an_inconsistent_heuristic_is_survived_and_named() {
    let edges = [(0, 1, 1), (0, 2, 3), (1, 2, 1), (2, 3, 3)];
    let network = Network { estimates: vec![0, 4, 0, 0], ..Network::new(4, &edges, &[3]) };
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let outcome = solve(&network, &by(algorithm));
        assert_eq!(cost_of(&outcome), Some(5.0));
        assert!(matches!(outcome.flaw, Some(Flaw::Inconsistent { from, to, .. }) if from == [1] && to == [2]));
    }
}

#[test]
fn a_heuristic_that_is_not_zero_at_the_goal_is_named() {
    let network = Network { estimates: vec![2, 1], ..Network::new(2, &[(0, 1, 1)], &[1]) };
    for algorithm in [Algorithm::Greedy, Algorithm::AStar, Algorithm::IdaStar] {
        let flaw = Flaw::NonZeroAtGoal { state: vec![1], estimate: Amount::Whole(1) };
        assert_eq!(solve(&network, &by(algorithm)).flaw, Some(flaw));
    }
}

#[test]
fn the_default_betters_what_an_overestimate_led_to() {
    let network = Network { estimates: vec![0, 9, 0], ..Network::new(3, &[(0, 2, 5), (0, 1, 1), (1, 2, 1)], &[2]) };
    let outcome = solve(&network, &Options { heuristic: true, ..Options::default() });
    assert_eq!((cost_of(&outcome), outcome.guarantee), (Some(2.0), Guarantee::Cheapest));
    assert_eq!(outcome.flaw, Some(Flaw::Misleading { misled: Amount::Whole(5) }));
}

#[test]
fn a_fault_that_the_search_never_needs_does_not_fire() {
    let faults = vec![(1, Question::Moves), (2, Question::Goal), (2, Question::Estimate)];
    let network = Network { faults, ..Network::new(3, &[(0, 1, 1), (0, 2, 1)], &[1]) };
    for algorithm in [Algorithm::Backtrack, Algorithm::Bfs, Algorithm::Ucs, Algorithm::Iddfs] {
        assert_eq!(solve(&network, &by(algorithm)).verdict, Verdict::Solved);
    }
}

#[test]
fn ties_keep_their_order_among_thousands_of_priorities() {
    let leaves: Vec<_> = (1..6000).map(|leaf| (0, leaf, (leaf * 7919 % 2000) as u64)).collect();
    let mut network = Network::new(1, &[], &[]);
    network.edges[0] = leaves.iter().map(|leaf| (leaf.1, leaf.2)).collect();
    network.edges.resize(6000, Vec::new());
    network.goals.resize(6000, true);
    for ties in [Ties::Fifo, Ties::Lifo] {
        let mut expected = leaves.clone();
        expected.sort_by_key(|&(_, leaf, cost)| (cost, if ties == Ties::Fifo { leaf } else { !leaf }));
        let mut taken = Taken(Vec::new());
        let options = Options { ties, wanted: Wanted::Count, ..by(Algorithm::Ucs) };
        let each = &mut |_: &_| ControlFlow::Continue(());
        search::solve_observed(network.clone(), &options, &Default::default(), each, &mut taken);
        assert!(taken.0[1..].iter().eq(expected.iter().map(|leaf| &leaf.1)));
    }
}

struct Taken(Vec<usize>);

impl Observer for Taken {
    fn observe(&mut self, event: Event<'_>) {
        if let Event::Taken(node) = event {
            self.0.push(vertex(node.state));
        }
    }
}

#[test]
fn a_very_long_path_needs_no_deep_stack() {
    let numbers = Numbers { goal: Some(60_000), on_expand: |_| {} };
    for algorithm in Algorithm::ALL.into_iter().filter(|&algorithm| algorithm != Algorithm::Iddfs) {
        assert_eq!(solve(&numbers, &by(algorithm)).solution.unwrap().length(), 60_000);
    }
}
