//! The searches expand exactly the nodes that the textbook algorithms do, written out here for the 8-puzzle. A change in
//! these counts is a change in behaviour, whatever it does for speed.

use crate::harness::{in_repository, puzzle};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

type Board = [u8; 9];

const START: Board = [8, 7, 6, 5, 4, 3, 2, 1, 0];

#[derive(Debug, Default, PartialEq)]
struct Counts {
    expanded: u64,
    generated: u64,
}

#[test]
fn astar_expands_what_the_textbook_does() {
    let (mut counts, mut costs) = (Counts::default(), HashMap::from([(START, 0)]));
    let mut open = BinaryHeap::from([Reverse((manhattan(START), manhattan(START), 0, START))]);
    while let Some(Reverse((f, h @ 1.., _, board))) = open.pop() {
        if f - h > costs[&board] {
            continue;
        }
        counts.expanded += 1;
        for next in slides(board) {
            counts.generated += 1;
            let (g, h) = (f - h + 1, manhattan(next));
            if costs.get(&next).is_none_or(|&known| g < known) {
                costs.insert(next, g);
                open.push(Reverse((g + h, h, counts.generated, next)));
            }
        }
    }
    assert_eq!(counts_of("astar"), counts);
}

#[test]
fn idastar_expands_what_the_textbook_does() {
    fn finds_goal(path: &mut Vec<Board>, bound: usize, counts: &mut Counts) -> bool {
        let board = path[path.len() - 1];
        if manhattan(board) == 0 {
            return true;
        }
        let successors = slides(board);
        (counts.expanded, counts.generated) = (counts.expanded + 1, counts.generated + successors.len() as u64);
        successors.into_iter().any(|next| {
            path.len() + manhattan(next) <= bound && !path.contains(&next) && {
                path.push(next);
                let is_found = finds_goal(path, bound, counts);
                path.pop();
                is_found
            }
        })
    }
    // A slide changes `f` by 0 or 2.
    let (mut counts, mut bound) = (Counts::default(), manhattan(START));
    while !finds_goal(&mut vec![START], bound, &mut counts) {
        bound += 2;
    }
    assert_eq!(counts_of("idastar"), counts);
}

/// There are 1, 8, 42, 140, 344, 568, 550, 312 and 92 ways to place 0 to 8 queens, which is 2,057 nodes.
#[test]
fn backtracking_visits_the_whole_tree_of_eight_queens() {
    let counts = run("tests/cases/models/queens.puz", &["--algo", "backtrack", "--count"]);
    assert_eq!(counts, Counts { expanded: 2057 - 92, generated: 2056 });
}

fn counts_of(algorithm: &str) -> Counts {
    run("tests/cases/classics/sliding.puz", &["--algo", algorithm, "--set", "START=[[8,7,6],[5,4,3],[2,1,0]]"])
}

fn run(file: &str, options: &[&str]) -> Counts {
    let file = in_repository(file);
    let answer = puzzle(&[&["solve", file.to_str().unwrap(), "--json"], options].concat()).exits(0).json();
    Counts { expanded: answer["expanded"].as_u64().unwrap(), generated: answer["generated"].as_u64().unwrap() }
}

/// The blank goes up, left, right and down.
fn slides(board: Board) -> Vec<Board> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let moves = [(blank >= 3, -3), (blank % 3 > 0, -1), (blank % 3 < 2, 1), (blank < 6, 3)];
    let slide = |(_, step): (bool, isize)| {
        let mut next = board;
        next.swap(blank, blank.wrapping_add_signed(step));
        next
    };
    moves.into_iter().filter(|&(is_inside, _)| is_inside).map(slide).collect()
}

fn manhattan(board: Board) -> usize {
    let tiles = board.into_iter().map(usize::from).enumerate().filter(|&(_, tile)| tile != 0);
    tiles.map(|(place, tile)| (place / 3).abs_diff(tile / 3) + (place % 3).abs_diff(tile % 3)).sum()
}
