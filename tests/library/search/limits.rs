//! An endless search ends at each limit.

use super::by;
use super::problems::Numbers;
use puzzle::limits::{Limit, Limits};
use puzzle::search::{self, Algorithm, Control, StateGraph, Statistics, Stop, Verdict};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

const ENDLESS: Numbers = Numbers { goal: None, on_expand: |_| {} };

/// Asserts that every kind of search stops at `limit`, and returns the statistics that each left.
fn stops(problem: &Numbers, limits: impl Fn() -> Limits, limit: Limit) -> Vec<Statistics> {
    let run = |search: &dyn Fn(&Control) -> Option<Stop>| {
        let control = Control::from(limits());
        assert_eq!(search(&control), Some(Stop::Limit(limit)));
        control.progress.statistics()
    };
    let solving = Algorithm::ALL.map(|algorithm| {
        run(&|control| match search::solve(problem.clone(), &by(algorithm), control).verdict {
            Verdict::Stopped(stop) => Some(stop),
            _ => None,
        })
    });
    let others = [
        run(&|control| search::explore(problem.clone(), &[], control).stop),
        run(&|control| search::perft(problem.clone(), 99, control).err()),
        run(&|control| StateGraph::build(problem.clone(), control).err()),
    ];
    [&solving[..], &others].concat()
}

#[test]
fn the_limit_on_nodes_is_exact() {
    for nodes in [0, 1, 1000] {
        let statistics = stops(&ENDLESS, || Limits { nodes: Some(nodes), ..Limits::default() }, Limit::Nodes);
        assert!(statistics.iter().all(|each| each.expanded == nodes && each.generated == 2 * nodes), "{statistics:?}");
    }
}

#[test]
fn time_and_memory_run_out() {
    let soon = || Some(Instant::now() + Duration::from_millis(10));
    stops(&ENDLESS, || Limits { deadline: soon(), ..Limits::default() }, Limit::Time);
    stops(&ENDLESS, || Limits { memory: Some(1), ..Limits::default() }, Limit::Memory);
}

#[test]
fn an_interrupt_is_heard_at_once() {
    static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    fn interrupt_at_ten(number: u64) {
        assert!(!INTERRUPT.fetch_or(number == 10, Ordering::Relaxed), "a state was expanded after the interrupt");
    }
    let problem = Numbers { goal: None, on_expand: interrupt_at_ten };
    for algorithm in Algorithm::ALL {
        INTERRUPT.store(false, Ordering::Relaxed);
        let limits = Limits { interrupt: INTERRUPT.clone(), ..Limits::default() };
        let control = Control { threads: Some(std::num::NonZeroUsize::MIN), ..Control::from(limits) };
        let outcome = search::solve(problem.clone(), &by(algorithm), &control);
        assert_eq!(outcome.verdict, Verdict::Stopped(Stop::Limit(Limit::Interrupt)));
    }
}
