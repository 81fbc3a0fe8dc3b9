//! One thread against all cores, for each search that shares its work.

use super::markdown::{Table, milliseconds, speedup};
use crate::bench::Bench;
use crate::by_hand::KORF_2;
use crate::job::field;

pub fn threads(bench: &mut Bench) {
    let hanoi = "tests/cases/models/hanoi4.puz --set N=12";
    let fifteen = format!("puzzles/sliding.puz --set 'START={KORF_2:?}'");
    let pancakes = "[1, 3, 5, 7, 9, 2, 4, 6, 8, 10]";
    // The answers are 4^12, 10! and published figures.
    let searches = [
        ("explore", format!("explore {hanoi}"), field("states", 16_777_216)),
        (
            "explore-hashed",
            format!("explore puzzles/pancakes.puz --set 'START={pancakes}'"),
            field("states", 3_628_800),
        ),
        (
            "explore-wide",
            "explore puzzles/pocket_cube.puz --set 'TURNS=Face * (1..3)'".into(),
            field("states", 3_674_160),
        ),
        ("bfs", format!("solve {hanoi} --algo bfs"), field("length", 81)),
        ("idastar", format!("solve {fifteen} --algo idastar"), field("length", 55)),
        ("count", "solve puzzles/queens.puz --set N=14 --algo backtrack --count".into(), field("count", 365_596)),
        ("perft", "explore puzzles/reversi.puz --perft 10".into(), field("perft", 24_571_056)),
    ];

    let mut table = Table::new("One thread and all cores", ["Search", "One thread", "All cores", "Speed-up"]);
    for (name, arguments, answer) in searches {
        let jobs =
            ["--threads 1", ""].map(|threads| bench.puzzle(&format!("{arguments} {threads} --json"), answer.clone()));
        if let Some([one, all]) = bench.time(&format!("threads/{name}"), jobs) {
            table.row([name, &milliseconds(&one), &milliseconds(&all), &speedup(&all, &one)]);
        }
    }
}
