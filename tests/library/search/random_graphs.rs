//! Holds every search to brute force on random graphs.

use super::network::{Network, vertex};
use super::oracle::{self, Route};
use super::{cost_of, solve, solve_all};
use fastrand::Rng;
use puzzle::search::{
    self, Algorithm, Amount, Control, Event, Guarantee, Move, Observer, Options, Question, SolutionKind, StateGraph,
    Stop, Ties, Verdict, Wanted,
};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const SEEDS: u64 = 400;

/// Calls `check` with every algorithm, and with none, on each graph. The heuristic is admissible but seldom consistent.
fn for_each_case(mut check: impl FnMut(&Network, &Options, &mut Rng)) {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let mut network = Network::random(random);
        let estimate = |vertex| random.u64(..=oracle::remaining_cost(&network, vertex).unwrap_or(20));
        network.estimates = (0..network.edges.len()).map(estimate).collect();
        for algorithm in Algorithm::ALL.map(Some).into_iter().chain([None]) {
            let options = Options {
                algorithm,
                heuristic: random.u8(..4) > 0,
                depth_limit: (random.u8(..3) == 0).then(|| random.u64(..5)),
                cost_limit: (random.u8(..3) == 0).then(|| Amount::Whole(random.u64(..15))),
                ties: if random.bool() { Ties::Fifo } else { Ties::Lifo },
                ..Options::default()
            };
            println!("seed {seed}: {options:?}");
            check(&network, &options, random);
        }
    }
}

fn solutions_within(network: &Network, options: &Options) -> Vec<Route> {
    oracle::solutions(network, 0).into_iter().filter(|route| route.is_within(options)).collect()
}

fn least(routes: &[Route], measure: impl Fn(&Route) -> u64) -> Option<f64> {
    routes.iter().map(measure).min().map(|least| least as f64)
}

#[test]
fn one_solution_is_as_good_as_promised() {
    for_each_case(|network, options, _| {
        let (all, within) = (oracle::solutions(network, 0), solutions_within(network, options));
        let outcome = solve(network, options);
        let is_bounded = options.depth_limit.is_some() || options.cost_limit.is_some();
        let Some(path) = &outcome.solution else {
            assert!(within.is_empty(), "{outcome:?}");
            match outcome.verdict {
                Verdict::Unsolvable => assert!(all.is_empty()),
                verdict => assert!(is_bounded && matches!(verdict, Verdict::Cut(_))),
            }
            return;
        };
        network.replay(path);
        assert_eq!(outcome.verdict, Verdict::Solved);
        assert!(within.iter().any(|route| route.moves == path.moves()));

        let (length, cost) = (|route: &Route| route.moves.len() as u64, |route: &Route| route.cost);
        match options.algorithm {
            Some(Algorithm::Backtrack | Algorithm::Dls) => assert_eq!(path.moves(), within[0].moves),
            Some(Algorithm::Dfs | Algorithm::Greedy) => assert_eq!(outcome.guarantee, Guarantee::None),
            Some(Algorithm::Bfs | Algorithm::Iddfs) => assert_eq!(Some(path.length() as f64), least(&within, length)),
            _ => {
                assert_eq!(cost_of(&outcome), least(&within, cost));
                assert!(is_bounded || outcome.guarantee != Guarantee::None);
            }
        }
        match outcome.guarantee {
            Guarantee::Shortest => assert_eq!(Some(path.length() as f64), least(&all, length)),
            Guarantee::Cheapest | Guarantee::CheapestIfAdmissible => assert_eq!(cost_of(&outcome), least(&all, cost)),
            Guarantee::None => {}
        }
    });
}

#[test]
fn a_bad_heuristic_hides_no_solution_and_does_not_mislead_the_default() {
    for_each_case(|network, options, random| {
        let network =
            &Network { estimates: network.edges.iter().map(|_| random.u64(..30)).collect(), ..network.clone() };
        let (outcome, within) = (solve(network, options), solutions_within(network, options));
        assert_eq!(outcome.solution.is_some(), !within.is_empty());
        if options.algorithm.is_none() {
            assert_eq!(cost_of(&outcome), least(&within, |route| route.cost));
            assert_ne!(outcome.guarantee, Guarantee::CheapestIfAdmissible);
        }
        if outcome.guarantee == Guarantee::Cheapest {
            assert_eq!(cost_of(&outcome), oracle::remaining_cost(network, 0).map(|cost| cost as f64));
        }
    });
}

#[test]
fn all_solutions_are_listed_and_counted_once() {
    for_each_case(|network, options, random| {
        let solution = if random.bool() { SolutionKind::Path } else { SolutionKind::State };
        let options = &Options { solution, ..options.clone() };
        let ((outcome, paths), within) = (solve_all(network, options), solutions_within(network, options));
        paths.iter().for_each(|path| network.replay(path));
        let routes: BTreeSet<&[Move]> = within.iter().map(|route| &route.moves[..]).collect();
        let listed: BTreeSet<&[Move]> = paths.iter().map(|path| path.moves()).collect();
        let ends: BTreeSet<usize> = within.iter().map(Route::end).collect();
        let lists_paths = outcome.algorithm.keeps_path_only() && solution == SolutionKind::Path;

        assert!(listed.is_subset(&routes));
        assert_eq!(paths.iter().map(|path| vertex(path.last())).collect::<BTreeSet<_>>(), ends);
        assert_eq!([paths.len(), listed.len()], [if lists_paths { routes.len() } else { ends.len() }; 2]);
        assert_eq!(outcome.verdict == Verdict::Solved, !paths.is_empty());
        let counted = solve(network, &Options { wanted: Wanted::Count, ..options.clone() });
        assert_eq!([outcome.count, counted.count], [paths.len() as u64; 2]);
    });
}

/// How many nodes are on the path, if the search keeps one.
#[derive(Default)]
struct Depth(i64);

impl Observer for Depth {
    fn observe(&mut self, event: Event<'_>) {
        match event {
            Event::Taken(_) => self.0 += 1,
            Event::Backtracked(_) => self.0 -= 1,
            _ => {}
        }
    }
}

fn with_a_fault(network: &Network, random: &mut Rng) -> Network {
    let question = random.choice([Question::Moves, Question::Goal, Question::Estimate]).unwrap();
    Network { faults: vec![(random.usize(..network.edges.len()), question)], ..network.clone() }
}

#[test]
fn watching_changes_nothing() {
    for_each_case(|network, options, random| {
        let network = if random.bool() { with_a_fault(network, random) } else { network.clone() };
        let options = &Options { wanted: random.choice([Wanted::First, Wanted::Count]).unwrap(), ..options.clone() };
        let (mut depth, each) = (Depth::default(), &mut |_: &_| ControlFlow::Continue(()));
        let observed = search::solve_observed(network.clone(), options, &Control::default(), each, &mut depth);
        assert_eq!(observed, solve(&network, options));
        assert!(observed.verdict != Verdict::Unsolvable || !observed.algorithm.keeps_path_only() || depth.0 == 0);
    });
}

#[test]
fn a_fault_comes_with_the_way_to_it() {
    let mut faults = 0;
    for_each_case(|network, options, random| {
        let faulty = with_a_fault(network, random);
        let outcome = solve(&faulty, options);
        if let Verdict::Stopped(Stop::Fault(site)) = outcome.verdict {
            faulty.replay(&site.path);
            assert_eq!(faulty.faults, [(vertex(site.path.last()), site.question)]);
            faults += 1;
        } else {
            assert_eq!(outcome.solution, solve(network, options).solution);
        }
    });
    assert!(faults > SEEDS);
}

#[test]
fn the_whole_space_is_counted_and_written_out() {
    for seed in 0..SEEDS {
        let (network, control) = (Network::random(&mut Rng::with_seed(seed)), &Control::default());
        let distances = oracle::distances(&network);
        let reachable = || (0..distances.len()).filter(|&vertex| distances[vertex].is_some());
        let at = |depth| distances.iter().filter(|&&distance| distance == Some(depth)).count() as u64;
        let widest = reachable().map(|vertex| network.edges[vertex].len()).max().unwrap();

        let groups: Vec<_> = (0..seed as u32 % 30).map(|place| Move(place)..Move(place + 1)).collect();
        let seen = search::explore(network.clone(), &groups, control);
        assert_eq!(seen.layers, (0..).map(at).take_while(|&states| states > 0).collect::<Vec<_>>());
        assert_eq!(seen.states, reachable().count() as u64);
        assert_eq!(seen.transitions, reachable().map(|vertex| network.edges[vertex].len() as u64).sum::<u64>());
        assert_eq!(seen.goals, reachable().filter(|&vertex| network.goals[vertex]).count() as u64);
        assert_eq!(seen.unused, (widest..groups.len()).collect::<Vec<_>>());
        assert_eq!(search::perft(network.clone(), seed % 5, control), Ok(oracle::sequences(&network, 0, seed % 5)));

        let graph = StateGraph::build(network.clone(), control).unwrap();
        let (remaining, reversed) = (graph.remaining_costs(control).unwrap(), graph.reversed(control).unwrap());
        assert_eq!([graph.state_count(), graph.edge_count()], [seen.states as usize, seen.transitions as usize]);
        for id in graph.ids() {
            let own = vertex(graph.state(id));
            let edges: Vec<_> = graph.edges(id).map(|edge| (vertex(graph.state(edge.to)), edge.cost)).collect();
            assert_eq!((edges, graph.is_goal(id)), (network.edges[own].clone(), network.goals[own]));
            assert_eq!([Some(graph.depth(id)), Some(graph.path_to(id).length())], [distances[own]; 2]);
            assert_eq!(remaining[id.index()], oracle::remaining_cost(&network, own));
            let into = graph.ids().flat_map(|from| graph.edges(from)).filter(|edge| edge.to == id);
            assert!(reversed.edges_into(id).eq(into));
            network.replay(&graph.path_to(id));
        }

        let cut = StateGraph::build_up_to(network, 3, control).unwrap();
        assert_eq!((cut.state_count(), cut.is_complete()), (graph.state_count().min(3), graph.state_count() <= 3));
        assert!(cut.ids().all(|id| cut.is_cut(id) == graph.edges(id).any(|edge| edge.to.index() >= 3)));
    }
}
