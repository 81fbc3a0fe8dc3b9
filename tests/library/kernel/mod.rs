//! Holds native code to the interpreter, and both to the language's meaning in a known state, on random models.

mod descents;
mod generator;

use generator::{RandomModel, random_model};
use puzzle::compile::{Activity, Program};
use puzzle::game::Game;
use puzzle::kernel::{Execution, Guidance, Kernel, has_real_costs};
use puzzle::search::{Cost, Fault, Move, Problem, Real, Successors, Wide};

const STATES_FOR_EACH_MODEL: usize = 40;
/// Trying every instance in a known state is slow, so only every so many states get that.
const MEANING_STRIDE: usize = 20;

#[test]
fn native_code_equals_the_evaluator() {
    let (seeds, mut moves, mut faults) = (seeds(), 0, 0);
    for (seed, model, program) in random_programs() {
        let seen = compare(&program, Some(&model), &format!("seed {seed}:\n{}", model.text));
        (moves, faults) = (moves + seen.moves, faults + seen.faults);
    }
    assert!(moves > 100 * seeds && faults > seeds, "the models are too tame: {moves} moves, {faults} faults");
}

#[test]
fn native_code_descends_as_the_walk_does() {
    let expanded = random_programs().map(|(seed, model, program)| {
        let context = format!("seed {seed}:\n{}", model.text);
        (0..3).map(|round| descents::compare(&program, guidance(&program), 3 * seed + round, &context)).sum::<u64>()
    });
    assert!(expanded.sum::<u64>() > 100 * seeds(), "the walks end too soon");
}

#[test]
fn code_with_a_large_frame_runs_on_a_small_stack() {
    // Each product is needed twice, so all are kept on the stack.
    let text = "state x: 0..9999 = 3
        def term(k) = x * (k + 1000) mod 1009
        def total(sign) = sum(max(term(100 * i + j), sign * x) for i in 1..100, j in 1..100)
        operator step { x := (total(1) + 2 * total(-1)) mod 10000 }";
    let program = puzzle::load::program(text).unwrap();
    let mut kernel =
        Kernel::<Wide, u64>::general(program.model(), Guidance::default()).with_execution(Execution::Native);
    let successor = |kernel: &mut Kernel<Wide, u64>| {
        let mut out = Successors::new(1);
        kernel.expand(&[3], &mut out).map(|()| out.state(0)[0])
    };
    let total = |sign: i64| (101..=10_100).map(|k| (3 * (k + 1000) % 1009).max(3 * sign)).sum::<i64>();
    let expected = Ok((total(1) + 2 * total(-1)) as u64 % 10_000);
    assert_eq!(successor(&mut kernel), expected);
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(move || successor(&mut kernel));
    assert_eq!(thread.unwrap().join().unwrap(), expected);
}

#[test]
fn native_code_equals_the_interpreter_on_the_benchmark_models() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/models");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "puz")).collect();
    files.sort();
    for (seed, file) in (0..).zip(files) {
        let program = puzzle::load::program(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let context = file.display().to_string();
        assert!(compare(&program, None, &context).moves > 0);
        descents::compare(&program, guidance(&program), seed, &context);
    }
}

#[test]
fn native_code_equals_the_interpreter_on_loops_that_the_compiler_makes() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/semantics");
    for name in [
        "long_for_statements.puz",
        "long_distinct.puz",
        "many_picked_cells.puz",
        "tally.puz",
        "long_binder_with_a_steady_part.puz",
    ] {
        let program = puzzle::load::program(&std::fs::read_to_string(folder.join(name)).unwrap()).unwrap();
        assert!(compare(&program, None, name).moves > 0);
    }
}

#[test]
fn native_code_equals_the_interpreter_on_shapes_that_random_models_seldom_have() {
    for text in include_str!("rare.txt").split("---") {
        let program = puzzle::load::program(text).unwrap_or_else(|rejection| panic!("{:?}{text}", rejection.errors));
        assert!(compare(&program, None, text).moves > 0);
        (0..6).for_each(|seed| _ = descents::compare(&program, guidance(&program), seed, text));
    }
}

/// A longer run: `KERNEL_SEEDS=1000 cargo test --release native_code`
fn seeds() -> u64 {
    std::env::var("KERNEL_SEEDS").map_or(24, |count| count.parse().unwrap())
}

fn random_programs() -> impl Iterator<Item = (u64, RandomModel, Program)> {
    (0..seeds()).map(|seed| {
        let model = random_model(seed);
        let program = puzzle::load::program(&model.text)
            .unwrap_or_else(|rejection| panic!("seed {seed}: {:?}\n{}", rejection.errors, model.text));
        (seed, model, program)
    })
}

fn guidance(program: &Program) -> Guidance {
    let module = program.module();
    let has_evaluation = module.game.as_ref().is_some_and(|game| !game.evaluations.is_empty());
    Guidance { heuristic: (!module.heuristics.is_empty()).then_some(0), evaluation: has_evaluation.then_some(0) }
}

fn compare(program: &Program, model: Option<&RandomModel>, context: &str) -> Seen {
    let guidance = guidance(program);
    match has_real_costs(program.model(), guidance) {
        true => wander::<Real>(model, program, guidance, context),
        false => wander::<u64>(model, program, guidance, context),
    }
}

#[derive(Default)]
struct Seen {
    moves: u64,
    faults: u64,
}

type Answer<T> = Result<T, Fault>;
type Moves<C> = Vec<(Move, C, Vec<u64>)>;

/// All that a kernel says of one state.
#[derive(Debug, PartialEq)]
struct Answers<C> {
    moves: Answer<Moves<C>>,
    visit: Answer<(bool, Moves<C>)>,
    is_goal: Answer<bool>,
    estimate: Answer<C>,
    estimates: Option<Answer<(Moves<C>, Vec<C>)>>,
    game: Option<[Answer<Option<f64>>; 3]>,
}

fn wander<C: Cost>(model: Option<&RandomModel>, program: &Program, guidance: Guidance, context: &str) -> Seen {
    let kernel = |execution| Kernel::<Wide, C>::general(program.model(), guidance).with_execution(execution);
    let (mut native, mut interpreted) = (kernel(Execution::Native), kernel(Execution::Interpreted));
    let (mut known, mut rng, mut seen) = (vec![native.start()], fastrand::Rng::with_seed(1), Seen::default());
    let is_game = program.module().game.is_some();
    for step in 0..STATES_FOR_EACH_MODEL {
        let state = known[rng.usize(known.len().saturating_sub(12)..known.len())].clone();
        let expected = ask(&mut interpreted, &state, is_game);
        assert_eq!(ask(&mut native, &state, is_game), expected, "in {:?}, {context}", program.variables(&state));
        if let Some(model) = model.filter(|_| step % MEANING_STRIDE == MEANING_STRIDE - 1) {
            check_meaning(model, program, &state, &expected, context);
        }
        let mut moves = expected.moves.inspect_err(|_| seen.faults += 1).unwrap_or_default();
        seen.moves += moves.len() as u64;
        rng.shuffle(&mut moves);
        known.extend(moves.into_iter().take(4).map(|(_, _, successor)| successor));
    }
    seen
}

fn ask<C: Cost>(kernel: &mut Kernel<Wide, C>, state: &[u64], is_game: bool) -> Answers<C> {
    // What is in the buffer already must stay.
    let buffer = || {
        let mut buffer = Successors::new(state.len());
        buffer.push(Move(7), C::ONE, state);
        buffer
    };
    let added = |out: &Successors<C>| -> Moves<C> {
        assert_eq!((out.moves()[0], out.state(0)), (Move(7), state));
        (1..out.len()).map(|index| (out.moves()[index], out.costs()[index], out.state(index).to_vec())).collect()
    };
    let (mut expanded, mut visited, mut estimated) = (buffer(), buffer(), buffer());
    let estimate = kernel.estimate(state);
    Answers {
        moves: kernel.expand(state, &mut expanded).map(|()| added(&expanded)),
        visit: kernel.visit(state, &mut visited).map(|is_goal| (is_goal, added(&visited))),
        is_goal: kernel.is_goal(state),
        estimate,
        estimates: estimate.ok().map(|estimate| {
            let (mut at_once, result) = (buffer(), kernel.expand_estimated(state, estimate, &mut estimated));
            if kernel.visit_estimated(state, estimate, &mut at_once) == Ok(false) {
                assert_eq!((added(&at_once), at_once.estimates()), (added(&estimated), estimated.estimates()));
            }
            result.map(|()| (added(&estimated), estimated.estimates()[1..].to_vec()))
        }),
        game: is_game.then(|| [kernel.outcome(state), kernel.obvious_outcome(state), kernel.evaluate(state).map(Some)]),
    }
}

/// In a known state the compiler folds everything to constants, and uses none of the graph.
fn check_meaning<C>(model: &RandomModel, program: &Program, state: &[u64], answers: &Answers<C>, context: &str) {
    let context = format!("in {:?}, {context}", program.variables(state));
    let faults = |activity| program.fault_in(state, activity).is_some();
    if model.text.contains(", m in") {
        return;
    }
    assert_eq!(answers.visit.is_err(), faults(Activity::Visiting), "{context}");
    if !model.is_game {
        assert_eq!(answers.estimate.is_err(), faults(Activity::Heuristic(0)), "{context}");
    }
    let Ok((is_goal, moves)) = &answers.visit else { return };
    if let Some(goal) = &program.module().goal {
        assert_eq!(*is_goal, program.why_not(goal, state).unwrap().is_none(), "{context}");
    } else if *is_goal {
        return;
    }
    let instances = model.operators.iter().flat_map(|(name, [firsts, seconds])| {
        (1..=*firsts).flat_map(move |first| (1..=*seconds).map(move |second| format!("{name}({first}, {second})")))
    });
    let applicable = instances.filter(|label| program.attempts(state, label).unwrap()[0].obstacle.is_none());
    let labels: Vec<String> = moves.iter().map(|(by, ..)| program.label(state, *by).unwrap()).collect();
    assert_eq!(labels, applicable.collect::<Vec<_>>(), "{context}");
}
