//! Every command on a small and a large input, with the default number of threads.

use super::markdown::{Table, milliseconds};
use crate::bench::Bench;
use crate::job::Answer::{self, Mentions, Repeats};
use crate::job::field;

pub fn commands(bench: &mut Bench) {
    let mut table = Table::new("Commands", ["Command", "Size", "Input", "Time"]);
    for Command { name, small, large } in [searching(), understanding(), teaching(), editing()].into_iter().flatten() {
        for (size, Case { input, arguments, answer }) in
            [("small", small)].into_iter().chain(large.map(|case| ("large", case)))
        {
            let job = bench.puzzle(arguments, answer);
            if let Some([run]) = bench.time(&format!("commands/{name}/{size}"), [job]) {
                table.row([&format!("`{name}`"), size, input, &milliseconds(&run)]);
            }
        }
    }
}

struct Command {
    name: &'static str,
    small: Case,
    /// None if no input makes the command work harder.
    large: Option<Case>,
}

struct Case {
    input: &'static str,
    arguments: &'static str,
    answer: Answer,
}

impl Command {
    fn small(name: &'static str, input: &'static str, arguments: &'static str, answer: Answer) -> Self {
        Self { name, small: Case { input, arguments, answer }, large: None }
    }

    fn large(self, input: &'static str, arguments: &'static str, answer: Answer) -> Self {
        Self { large: Some(Case { input, arguments, answer }), ..self }
    }
}

fn searching() -> Vec<Command> {
    vec![
        Command::small("solve", "Hanoi, 3 discs", "solve puzzles/hanoi.puz --json", field("length", 7)).large(
            "Hanoi, 13 discs",
            "solve puzzles/hanoi.puz --set N=13 --json",
            field("length", 8191),
        ),
        Command::small("solve GAME", "tic-tac-toe", "solve puzzles/tic_tac_toe.puz --json", field("value", 0)).large(
            "Connect Four, 6 × 4",
            "solve puzzles/connect_four.puz --set ROWS=4 --set COLS=6 --json",
            field("value", -1),
        ),
        Command::small("explore", "Hanoi, 3 discs", "explore puzzles/hanoi.puz --json", field("states", 27)).large(
            "Hanoi, 14 discs",
            "explore puzzles/hanoi.puz --set N=14 --json",
            field("states", 4_782_969),
        ),
        Command::small(
            "explore --perft",
            "Connect Four, 4 moves",
            "explore puzzles/connect_four.puz --perft 4 --json",
            field("perft", 2401),
        )
        .large(
            "Connect Four, 9 moves",
            "explore puzzles/connect_four.puz --perft 9 --json",
            field("perft", 39_394_572),
        ),
        Command::small("verify", "7 moves", "verify puzzles/hanoi.puz 3-discs.txt --json", field("length", 7)).large(
            "131,071 moves",
            "verify puzzles/hanoi.puz 17-discs.txt --set N=17 --json",
            field("length", 131_071),
        ),
        Command::small("eval", "a heuristic", "eval puzzles/hanoi.puz misplaced --json", field("value", 3)).large(
            "a sum of a million terms",
            "eval puzzles/hanoi.puz 'sum(i for i in 1..1_000_000)' --json",
            field("value", 500_000_500_000_i64),
        ),
        Command::small("test", "Hanoi", "test puzzles/hanoi.puz --json", field("failed", 0)).large(
            "the gallery",
            "test puzzles --json",
            field("failed", 0),
        ),
        Command::small(
            "play",
            "Nim, against itself",
            "play puzzles/nim.puz --first computer --second computer --depth 9 --json",
            field("value", 1),
        )
        .large(
            "Reversi, against itself at depth 6",
            "play puzzles/reversi.puz --first computer --second computer --depth 6 --json",
            field("over", true),
        ),
        Command::small(
            "match",
            "2 games of tic-tac-toe",
            "match puzzles/tic_tac_toe.puz none:9 none:9 --games 2 --opening 0 --json",
            field("draws", 2),
        )
        .large(
            "20 games of Reversi at depth 4",
            "match puzzles/reversi.puz mobility:4 corners:4 --games 20 --json",
            Mentions("\"wins\""),
        ),
    ]
}

fn understanding() -> Vec<Command> {
    let consistent = field("heuristics/0/consistent", true);
    let solved = |times| Repeats("\"status\":\"solved\"", times);
    vec![
        Command::small("solve --trace", "Romania", "solve puzzles/romania.puz --algo astar --trace", Mentions("418"))
            .large(
                "8-puzzle, 10,000 steps",
                "solve puzzles/sliding.puz --algo bfs --trace --trace-limit 10000",
                Mentions("19 moves"),
            ),
        Command::small(
            "solve --html",
            "Hanoi, 3 discs",
            "solve puzzles/hanoi.puz --html out/page.html --json",
            field("length", 7),
        )
        .large(
            "Hanoi, 10 discs",
            "solve puzzles/hanoi.puz --set N=10 --html out/page.html --json",
            field("length", 1023),
        ),
        Command::small("audit", "Romania", "audit puzzles/romania.puz --json", consistent.clone()).large(
            "Hanoi, 13 discs",
            "audit puzzles/hanoi.puz --set N=13 --json",
            consistent,
        ),
        Command::small("compare", "Romania", "compare puzzles/romania.puz --json", Mentions("\"cost\":418")).large(
            "8-puzzle",
            "compare puzzles/sliding.puz --json",
            Mentions("\"length\":19"),
        ),
        Command::small("batch", "3 pairs of jugs", "batch puzzles/water_jugs.puz 3-jugs.tsv --json", solved(3)).large(
            "1,000 pairs of jugs",
            "batch puzzles/water_jugs.puz 1000-jugs.tsv --json",
            solved(1000),
        ),
        Command::small("graph", "27 states as SVG", "graph puzzles/hanoi.puz --format svg", Mentions("</svg>")).large(
            "729 states as SVG",
            "graph puzzles/hanoi.puz --set N=6 --max-states 729 --format svg",
            Mentions("</svg>"),
        ),
        Command::small("doc", "Hanoi", "doc puzzles/hanoi.puz --format latex", Mentions("\\end{document}")).large(
            "14,000 lines",
            "doc long.puz --format latex",
            Mentions("\\end{document}"),
        ),
    ]
}

fn teaching() -> Vec<Command> {
    let equivalent = field("status", "equivalent");
    let accepted = |times| Repeats(",accepted,", times);
    vec![
        Command::small(
            "diff",
            "Hanoi, 3 discs",
            "diff puzzles/exercises/hanoi/reference.puz class/student-001.puz --json",
            equivalent.clone(),
        )
        .large(
            "Hanoi, 11 discs",
            "diff puzzles/exercises/hanoi/reference.puz class/student-001.puz --set N=11 --json",
            equivalent,
        ),
        Command::small(
            "grade",
            "1 submission",
            "grade puzzles/exercises/hanoi class/student-001.puz --format csv",
            accepted(1),
        )
        .large("200 submissions", "grade puzzles/exercises/hanoi class --format csv", accepted(200)),
        Command::small("exercise new", "water jugs", "exercise new out/jugs", Mentions("jugs")),
        Command::small(
            "exercise check",
            "Hanoi",
            "exercise check puzzles/exercises/hanoi --json",
            field("status", "passed"),
        )
        .large("funfair", "exercise check puzzles/exercises/funfair --json", field("status", "passed")),
        Command::small(
            "exercise pack",
            "Hanoi's handout",
            "exercise pack puzzles/exercises/hanoi --handout-only -o out",
            Mentions("handout.zip"),
        ),
    ]
}

fn editing() -> Vec<Command> {
    let ok = field("status", "ok");
    vec![
        Command::small("check", "Hanoi", "check puzzles/hanoi.puz --json", ok.clone()).large(
            "14,000 lines",
            "check long.puz --json",
            ok,
        ),
        Command::small("fmt", "Hanoi", "fmt puzzles/hanoi.puz --check", Mentions("formatted")).large(
            "14,000 lines",
            "fmt long.puz --check",
            Mentions("formatted"),
        ),
        Command::small("lsp", "open Hanoi and list its names", "lsp < short.lsp", Mentions("\"misplaced\"")).large(
            "open 14,000 lines and list their names",
            "lsp < long.lsp",
            Mentions("\"press2000\""),
        ),
        Command::small("examples", "the list", "examples", Mentions("hanoi")),
        Command::small("completions", "for bash", "completions bash", Mentions("explore")),
    ]
}
