//! Every algorithm agrees with the definition of minimax on random games.

use super::chart::{Chart, Cycles};
use puzzle::game::textbook::{self, Algorithm, Halt, Unobserved};
use puzzle::game::{self, Aim, Request, Verdict, Worth};
use puzzle::limits::Limits;
use puzzle::search::{Control, Problem};
use std::time::{Duration, Instant};

/// No table, one so small that entries push one another out, and an ample one.
const TABLE_BYTES: [usize; 3] = [0, 400, 1 << 20];

#[test]
fn textbook_algorithms_find_the_minimax_value() {
    for seed in 0..150 {
        let depth = (seed % 3 > 0).then_some(seed as usize % 7);
        let mut chart = Chart::random(seed, 24, if seed % 3 == 1 { Cycles::Allowed } else { Cycles::Never });
        let (worths, after_move) = (chart.worths(depth), chart.worths(depth.map(|depth| depth.saturating_sub(1))));
        let [minimax, negamax, alphabeta, negamax_alphabeta] = Algorithm::ALL.map(|algorithm| {
            let verdict = by_textbook(&mut chart, algorithm, depth).unwrap();
            assert!(is_same_result(verdict.assessment.worth, worths[0]), "seed {seed}, {algorithm:?}");
            if verdict.best_move().is_some() {
                let achieved = after_move[Chart::number_of(verdict.line.state(1))];
                assert!(is_same_result(achieved, worths[0]), "seed {seed}, {algorithm:?}");
            }
            verdict.positions
        });
        let whole_tree = chart.tree_size(0, depth.unwrap_or(usize::MAX));
        assert_eq!((minimax, negamax), (whole_tree, whole_tree), "seed {seed}");
        assert!(alphabeta == negamax_alphabeta && alphabeta <= whole_tree, "seed {seed}");
    }
}

#[test]
fn textbook_algorithms_name_a_true_cycle_or_are_right() {
    let mut cycles = 0;
    for (seed, algorithm) in (0..200).zip(Algorithm::ALL.into_iter().cycle()) {
        let mut chart = Chart::random(seed, 16, Cycles::Allowed);
        match by_textbook(&mut chart, algorithm, None) {
            Ok(verdict) => assert!(is_same_result(verdict.assessment.worth, chart.worths(None)[0]), "seed {seed}"),
            Err(Halt::Cycle { path, since }) => {
                assert!(since < path.length() && path.state(since) == path.last(), "seed {seed}");
                cycles += 1;
            }
            Err(halt) => panic!("seed {seed}: {halt:?}"),
        }
    }
    assert!(cycles > 50);
}

#[test]
fn the_engine_solves_games_without_cycles() {
    for seed in 0..300 {
        for (table_bytes, size) in TABLE_BYTES.into_iter().zip([30, 40, 70]) {
            assert_engine(seed, size, Cycles::Never, Request { table_bytes, ..Request::default() }, None);
        }
    }
}

#[test]
fn the_engine_finds_the_fixed_point_of_games_with_cycles() {
    for seed in 0..400 {
        for table_bytes in TABLE_BYTES {
            assert_engine(seed, 30, Cycles::Allowed, Request { table_bytes, ..Request::default() }, None);
        }
    }
}

#[test]
fn the_engine_matches_minimax_at_every_depth() {
    for seed in 0..400 {
        let cycles = if seed % 2 == 0 { Cycles::Allowed } else { Cycles::Never };
        for table_bytes in TABLE_BYTES {
            let request = Request { depth: Some(seed as usize % 11), table_bytes, ..Request::default() };
            assert_engine(seed, 40, cycles, request, None);
        }
    }
}

#[test]
fn a_distant_deadline_changes_no_result() {
    let deadline = Some(Instant::now() + Duration::from_secs(3600));
    for (seed, aim) in (0..240).zip([Aim::ProofAlone, Aim::Proof, Aim::GoodMove].into_iter().cycle()) {
        let cycles = if seed % 4 < 2 { Cycles::Allowed } else { Cycles::Never };
        assert_engine(seed, 80, cycles, Request { aim, ..Request::default() }, deadline);
    }
}

fn by_textbook(chart: &mut Chart, algorithm: Algorithm, depth: Option<usize>) -> Result<Verdict, Halt> {
    let (start, request) = (chart.start(), textbook::Request { algorithm, depth, every_move: false });
    textbook::solve(chart, &start, request, &Control::default(), &mut Unobserved)
}

/// However soon a win comes.
fn is_same_result(one: Worth, other: Worth) -> bool {
    one.value() == other.value() && one.is_decisive() == other.is_decisive()
}

/// Holds the worth, its distance, the claim to be exact, every first move and the whole line to the definition.
fn assert_engine(seed: u64, size: usize, cycles: Cycles, request: Request, deadline: Option<Instant>) {
    let mut chart = Chart::random(seed, size, cycles);
    let request = Request { every_move: seed.is_multiple_of(5), ..request };
    let (start, control) = (chart.start(), Control::from(Limits { deadline, ..Limits::default() }));
    let verdict = game::solve(&mut chart, &start, request, &control).unwrap();
    let (context, worth) = (format!("seed {seed}, {request:?}"), verdict.assessment.worth);

    let truth = chart.worths(None);
    let worth_after = |moves: usize, at: usize| match request.depth {
        Some(depth) => chart.worths(Some(depth - moves))[at].delayed(moves),
        None => truth[at].delayed(moves),
    };
    for (moves, state) in verdict.line.states().enumerate() {
        let at = Chart::number_of(state);
        assert_eq!(worth_after(moves, at), worth, "{context}, after {moves} moves");
        assert!(!verdict.assessment.is_exact || truth[at].delayed(moves) == worth, "{context}, after {moves} moves");
    }
    assert!(verdict.assessment.is_exact || request.depth.is_some() && !worth.is_decisive(), "{context}");

    let is_over = chart.positions[Chart::number_of(verdict.line.last())].moves.is_empty();
    let is_drawn_out = verdict.is_endless && worth == Worth::ZERO;
    assert!(is_over || is_drawn_out || Some(verdict.line.length()) == verdict.depth, "{context}");

    if request.every_move && request.depth != Some(0) {
        let expected: Vec<Worth> = chart.positions[0].moves.iter().map(|&to| worth_after(1, to)).collect();
        let found: Vec<Worth> = verdict.first_moves.iter().map(|first| first.assessment.worth).collect();
        assert_eq!(found, expected, "{context}");
    }
}
