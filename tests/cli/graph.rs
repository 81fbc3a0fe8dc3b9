//! `graph`, as DOT and as SVG.

use crate::harness::{AWKWARD, Folder, puzzle};

const HANOI: &str = "tests/cases/classics/hanoi.puz";

fn graph(format: &str, arguments: &[&str]) -> String {
    puzzle(&[&["graph", "--format", format], arguments].concat()).exits(0).stdout
}

/// A state's frame in a picture.
struct Frame {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    name: String,
}

fn frames(svg: &str) -> Vec<Frame> {
    let frame = |line: &str| {
        let (_, rect) = line.split_once("class=\"frame").unwrap();
        let number =
            |key| rect.split_once(&format!(" {key}=\"")).unwrap().1.split('"').next().unwrap().parse().unwrap();
        let name = line.split("</text>").next().unwrap().rsplit('>').next().unwrap().to_owned();
        Frame { x: number("x"), y: number("y"), width: number("width"), height: number("height"), name }
    };
    svg.lines().filter(|line| line.starts_with("<g class=\"state\"")).map(frame).collect()
}

#[test]
fn dot_has_every_state_and_move_with_the_solution_marked() {
    let dot = graph("dot", &[HANOI]);
    let count = |text: &str| dot.matches(text).count();
    assert_eq!([count("fillcolor"), count(" -> "), count("peripheries=2"), count("xlabel=\"start\"")], [27, 78, 2, 1]);
    let marked = dot.lines().filter(|line| line.contains(" -> ") && line.contains("penwidth"));
    let costs = marked.map(|line| line.split_once("cost ").unwrap().1[..1].parse::<u32>().unwrap());
    assert_eq!(costs.collect::<Vec<_>>(), [1, 2, 1, 3, 1, 2, 1]);
}

#[test]
fn hanoi_is_a_triangle_with_a_whole_tower_at_each_corner() {
    let frames = frames(&graph("svg", &[HANOI]));
    let furthest = |by: fn(&Frame) -> f64| frames.iter().max_by(|a, b| by(a).total_cmp(&by(b))).unwrap();
    let mut corners = [furthest(|at| -at.y), furthest(|at| -at.x), furthest(|at| at.x)].map(|at| at.name.as_str());
    corners[1..].sort_unstable();
    assert_eq!((frames.len(), corners), (27, ["AAA", "BBB", "CCC"]));
}

#[test]
fn no_two_states_overlap() {
    let models = [
        &["puzzles/water_jugs.puz"][..],
        &["puzzles/pancakes.puz", "--max-states", "60", "--set", "START=[3, 1, 4, 2, 5]"],
        &["puzzles/nim.puz", "--set", "START=[1, 2, 3]"],
        &["puzzles/queens.puz", "--set", "N=6"],
    ];
    for arguments in models {
        let frames = frames(&graph("svg", arguments));
        assert!(frames.len() > 10);
        for (index, a) in frames.iter().enumerate() {
            let overlaps =
                |b: &Frame| a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
            assert!(!frames[..index].iter().any(overlaps), "{arguments:?}");
        }
    }
}

#[test]
fn a_long_chain_is_bent_to_fit_a_slide() {
    let svg = graph("svg", &["tests/cases/models/missionaries.puz"]);
    let frames = frames(&svg);
    let extent = |of: fn(&Frame) -> f64| {
        frames.iter().map(of).fold(f64::MIN, f64::max) - frames.iter().map(of).fold(f64::MAX, f64::min)
    };
    assert!(extent(|at| at.x) < 2.5 * extent(|at| at.y) && !svg.contains("no room"));
}

#[test]
fn labels_leave_out_what_all_moves_share_and_hanoi_has_room_for_its_own() {
    let svg = graph("svg", &["tests/cases/models/romania.puz"]);
    assert!(!svg.contains("class=\"label"), "`drive(1, Sibiu)` says no more than the arrow to Sibiu");
    assert_eq!(graph("svg", &[HANOI]).matches("class=\"label").count(), 78);
}

#[test]
fn a_tree_is_drawn_in_layers_in_the_order_of_its_moves() {
    let frames = frames(&graph("svg", &["tests/cases/models/game_tree.puz"]));
    let leaves = &frames[4..];
    assert!(frames[0].y < frames[1].y && frames[1].y < leaves[0].y);
    assert!(leaves.windows(2).all(|pair| pair[0].x < pair[1].x && pair[0].y == pair[1].y));
}

#[test]
fn nim_is_coloured_by_the_nim_sum() {
    let dot = graph("dot", &["tests/cases/classics/nim.puz"]);
    let states: Vec<&str> = dot.lines().filter(|line| line.contains("fillcolor")).collect();
    assert_eq!(states.len(), 112);
    for line in states {
        let name = line.split('"').nth(1).unwrap();
        let nim_sum = name.chars().filter_map(|digit| digit.to_digit(10)).fold(0, |sum, heap| sum ^ heap);
        let winner = if name.contains('A') == (nim_sum != 0) { "A wins" } else { "B wins" };
        assert!(line.contains(winner), "{line}");
    }
}

#[test]
fn a_large_space_is_cut_visibly_and_keeps_its_solution() {
    let svg = graph("svg", &[HANOI, "--set", "N=4", "--max-states", "20"]);
    assert_eq!(frames(&svg).len(), 20);
    assert!(svg.contains(">only 20 of 81 states") && svg.contains("frame cut"));
    assert_eq!(svg.matches("class=\"head marked\"").count(), 15);
}

#[test]
fn one_state_loops_and_free_moves_are_drawn() {
    let lonely = Folder::with_model("state n: 0..1 = 0\noperator stay { n := n }\ngoal n = 1");
    assert_eq!(frames(&lonely.puzzle(&["graph", "model.puz", "--format", "svg"]).exits(0).stdout).len(), 1);
    let free = Folder::with_model(
        "state n: 0..3 = 0\noperator by(d in {-1, 1}) { require n + d in 0..3; cost 0; n += d }\ngoal n = 3",
    );
    let svg = free.puzzle(&["graph", "model.puz", "--format", "svg"]).exits(0).stdout;
    assert_eq!(svg.matches("class=\"head marked\"").count(), 3);
}

#[test]
fn awkward_text_stays_text() {
    let folder = Folder::with_model(AWKWARD);
    let svg = folder.puzzle(&["graph", "model.puz", "--format", "svg"]).exits(0).stdout;
    assert!(!svg.contains("<b>") && !svg.contains("</script>"));
    assert!(svg.contains(r"&lt;/script&gt;&lt;b&gt;&quot;a_b&quot; \n $x$ &amp;amp;"));
    insta::assert_snapshot!(folder.puzzle(&["graph", "model.puz"]).exits(0).stdout);
}

#[test]
fn the_format_follows_the_name_and_no_model_is_written_over() {
    let folder = Folder::new().copy(HANOI);
    let answer = folder.puzzle(&["graph", "hanoi.puz", "-o", "hanoi.SVG", "--json"]).exits(0).json();
    assert_eq!([&answer["states"], &answer["transitions"]], [27, 78]);
    assert!(folder.read("hanoi.SVG").starts_with("<svg"));
    let refusals = ["hanoi.png", "hanoi.puz", "missing/hanoi.dot"];
    insta::assert_snapshot!(
        refusals.map(|out| folder.puzzle(&["graph", "hanoi.puz", "-o", out]).exits(2).text()).concat()
    );
}
