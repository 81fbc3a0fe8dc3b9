//! Plain models against hand-written Rust, from text to answer on one thread.

use std::path::Path;

use clap::ValueEnum;

use super::markdown::{Table, milliseconds, speedup};
use crate::bench::Bench;
use crate::by_hand::{KORF_2, KORF_9, Workload};
use crate::job::{Job, field};

pub fn race(bench: &mut Bench, by_hand: &Path) {
    let mut table = Table::new("Against hand-written Rust", ["Workload", "`puzzle`", "Hand-written", "Speed-up"]);
    for &workload in Workload::value_variants() {
        let name = workload.to_possible_value().expect("no workload is skipped");
        let name = name.get_name();
        let (arguments, right) = in_puzzle(workload);
        let answer = field(workload.key(), right);
        let jobs = [
            bench.puzzle(&format!("{arguments} --threads 1 --json"), answer.clone()),
            Job::new(by_hand, &format!("--by-hand {name}"), answer),
        ];
        if let Some([ours, theirs]) = bench.time(&format!("race/{name}"), jobs) {
            table.row([name, &milliseconds(&ours), &milliseconds(&theirs), &speedup(&ours, &theirs)]);
        }
    }
}

/// The arguments that make `puzzle` do a workload, and the right answer.
fn in_puzzle(workload: Workload) -> (String, i64) {
    let (classics, models) = ("tests/cases/classics", "tests/cases/models");
    match workload {
        Workload::Hanoi4 => (format!("explore {models}/hanoi4.puz --set N=11"), 4_194_304),
        Workload::Rush => (format!("explore {classics}/rush_hour.puz"), 308_818),
        Workload::RushSolve => (format!("solve {classics}/rush_hour.puz --algo bfs"), 15),
        Workload::Eight => (format!("explore {classics}/sliding.puz"), 181_440),
        Workload::FifteenAstar => (format!("solve {classics}/sliding.puz --set 'START={KORF_9:?}' --algo astar"), 46),
        Workload::FifteenIda => (format!("solve {classics}/sliding.puz --set 'START={KORF_2:?}' --algo idastar"), 55),
        Workload::Queens => (format!("solve {models}/queens.puz --set N=12 --algo backtrack --count"), 14_200),
        Workload::ConnectFour => (format!("solve {models}/connect_four.puz --set ROWS=5 --set COLS=5"), 0),
        Workload::ReversiPerft => (format!("explore {classics}/reversi.puz --perft 9"), 3_005_288),
    }
}
