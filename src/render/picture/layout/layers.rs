//! Sugiyama's scheme: nodes go in layers so that every arrow points onwards, and an arrow that skips a layer gets a
//! lane in it. Each layer is ordered by the mean place of its members' neighbours, and the members then draw as near to
//! those as their order allows.

use super::{Arrangement, Point, Sketch, mean};

const ORDERING_SWEEPS: usize = 13;
const PLACING_SWEEPS: usize = 40;
const NODE_GAP: f64 = 14.0;
const LANE_WIDTH: f64 = 12.0;
/// Arrows that would need more lanes than this get none, and pass behind the nodes.
const MAX_LANES: usize = 30_000;
/// A graph with a layer of more nodes than this runs from left to right, where labels need less room.
const MAX_NODES_IN_A_ROW: usize = 40;

/// Each node's longest distance from the start, unless there is a cycle.
pub fn ranks(sketch: &Sketch) -> Option<Vec<usize>> {
    let count = sketch.sizes.len();
    let (mut waiting, mut successors) = (vec![0usize; count], vec![Vec::new(); count]);
    for &[from, to] in &sketch.arrows {
        waiting[to] += 1;
        successors[from].push(to);
    }
    let mut ready: Vec<usize> = (0..count).filter(|&node| waiting[node] == 0).collect();
    let mut ranks = vec![0; count];
    while let Some(node) = ready.pop() {
        for &next in &successors[node] {
            ranks[next] = ranks[next].max(ranks[node] + 1);
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then_some(next));
        }
    }
    (!sketch.has_two_way_lines && waiting.iter().all(|&arrows| arrows == 0)).then_some(ranks)
}

/// It works as if the layers ran from top to bottom, and turns the result if they do not.
pub fn arrange(sketch: &Sketch, ranks: &[usize]) -> Arrangement {
    let mut plan = Plan::new(ranks);
    let is_sideways = plan.layers.iter().any(|layer| layer.len() > MAX_NODES_IN_A_ROW);
    let turned = |point: Point| if is_sideways { point.transposed() } else { point };
    let (largest, label) = (turned(sketch.largest()), turned(Point::new(sketch.label_width, 12.0)));
    plan.members.iter_mut().for_each(|node| node.width = largest.x.max(label.x) + NODE_GAP);
    let chains = plan.connect(&sketch.arrows);
    plan.order(if sketch.arrows.len() < ranks.len() { 1 } else { ORDERING_SWEEPS });
    plan.place();

    let depths = plan.depths(largest.y, label.y + 50.0);
    let centre = |member: usize| Point::new(plan.members[member].place, depths[plan.members[member].rank]);
    // An arrow meets a node on the side that faces the other layer, a little towards where it goes.
    let port = |node: usize, other: usize| {
        let (size, way) = (turned(sketch.sizes[node]), centre(other) - centre(node));
        let lean = way.x / (way.x.abs() + way.y.abs()) * size.x / 2.0;
        centre(node) + Point::new(lean, (size.y / 2.0 + 2.0).copysign(way.y))
    };
    let course = |chain: &Vec<usize>| {
        let last = chain.len() - 1;
        let lane = |&lane: &usize| [-0.5, 0.5].map(|side| centre(lane) + Point::new(0.0, side * largest.y));
        let lanes = chain[1..last].iter().flat_map(lane);
        let points = [port(chain[0], chain[1])].into_iter().chain(lanes).chain([port(chain[last], chain[last - 1])]);
        points.map(turned).collect()
    };
    Arrangement {
        centres: (0..ranks.len()).map(centre).map(turned).collect(),
        courses: chains.iter().map(course).collect(),
    }
}

struct Plan {
    /// The nodes, and then the lanes.
    members: Vec<Member>,
    layers: Vec<Vec<usize>>,
}

#[derive(Default)]
struct Member {
    rank: usize,
    width: f64,
    /// Along its layer.
    place: f64,
    above: Vec<usize>,
    below: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pull {
    FromAbove,
    FromBelow,
}

impl Plan {
    fn new(ranks: &[usize]) -> Plan {
        let layers = vec![Vec::new(); ranks.iter().max().map_or(0, |deepest| deepest + 1)];
        let mut plan = Plan { members: Vec::new(), layers };
        for &rank in ranks {
            plan.add(rank);
        }
        plan
    }

    fn add(&mut self, rank: usize) -> usize {
        self.layers[rank].push(self.members.len());
        self.members.push(Member { rank, width: LANE_WIDTH, ..Member::default() });
        self.members.len() - 1
    }

    /// For each arrow, the members that it passes, with its ends.
    fn connect(&mut self, arrows: &[[usize; 2]]) -> Vec<Vec<usize>> {
        let skipped: Vec<_> =
            arrows.iter().map(|&[from, to]| self.members[from].rank + 1..self.members[to].rank).collect();
        let has_lanes = skipped.iter().map(ExactSizeIterator::len).sum::<usize>() <= MAX_LANES;
        let chain = |(&[from, to], skipped): (&[usize; 2], std::ops::Range<usize>)| {
            let lanes = skipped.take_while(|_| has_lanes).map(|rank| self.add(rank));
            let chain: Vec<usize> = [from].into_iter().chain(lanes).chain([to]).collect();
            for pair in chain.windows(2) {
                self.members[pair[0]].below.push(pair[1]);
                self.members[pair[1]].above.push(pair[0]);
            }
            chain
        };
        arrows.iter().zip(skipped).map(chain).collect()
    }

    /// A tree needs one sweep, and so keeps the order of its moves.
    fn order(&mut self, sweeps: usize) {
        for (pull, rank) in self.sweeps(sweeps) {
            let mut layer = std::mem::take(&mut self.layers[rank]);
            layer.sort_by(|&one, &other| self.wish(one, pull).total_cmp(&self.wish(other, pull)));
            self.layers[rank] = layer;
            self.settle(rank, &vec![0.0; self.layers[rank].len()]);
        }
    }

    /// It ends with the pull from below, which centres parents over their children.
    fn place(&mut self) {
        for (pull, rank) in self.sweeps(PLACING_SWEEPS) {
            let wishes: Vec<f64> = self.layers[rank].iter().map(|&member| self.wish(member, pull)).collect();
            self.settle(rank, &wishes);
        }
    }

    /// Down the layers and up again, by turns.
    fn sweeps(&self, count: usize) -> impl Iterator<Item = (Pull, usize)> + use<> {
        let ranks = 0..self.layers.len();
        let there_and_back =
            ranks.clone().map(|rank| (Pull::FromAbove, rank)).chain(ranks.rev().map(|rank| (Pull::FromBelow, rank)));
        there_and_back.cycle().take(count * self.layers.len())
    }

    fn wish(&self, member: usize, pull: Pull) -> f64 {
        let Member { place, above, below, .. } = &self.members[member];
        let neighbours = if pull == Pull::FromAbove { above } else { below };
        mean(neighbours.iter().map(|&other| self.members[other].place)).unwrap_or(*place)
    }

    /// Puts a layer's members as near to `wishes` as they can be: those that would collide move as one run.
    fn settle(&mut self, rank: usize, wishes: &[f64]) {
        struct Run {
            /// Of the places where its members wish the packed layer to begin.
            sum: f64,
            count: usize,
        }
        let origin = |run: &Run| run.sum / run.count as f64;
        let (mut runs, mut packed) = (Vec::<Run>::new(), 0.0);
        for (&member, wish) in self.layers[rank].iter().zip(wishes) {
            let member = &mut self.members[member];
            (member.place, packed) = (packed + member.width / 2.0, packed + member.width);
            let mut run = Run { sum: wish - member.place, count: 1 };
            while let Some(earlier) = runs.pop_if(|earlier| origin(earlier) > origin(&run)) {
                run = Run { sum: earlier.sum + run.sum, count: earlier.count + run.count };
            }
            runs.push(run);
        }
        let origins = runs.iter().flat_map(|run| std::iter::repeat_n(origin(run), run.count));
        self.layers[rank].iter().zip(origins).for_each(|(&member, origin)| self.members[member].place += origin);
    }

    /// The middle of each layer. Lines that run far across get a deeper gap, or they would merge into a band.
    fn depths(&self, thickness: f64, least_gap: f64) -> Vec<f64> {
        let slant = |&member: &usize| {
            let Member { place, below, .. } = &self.members[member];
            below.iter().map(move |&other| (place - self.members[other].place).abs())
        };
        let gap = |layer: &Vec<usize>| {
            (0.3 * layer.iter().flat_map(slant).fold(0.0, f64::max)).clamp(least_gap, 6.0 * least_gap)
        };
        self.layers
            .iter()
            .scan(0.0, |depth, layer| Some(std::mem::replace(depth, *depth + thickness + gap(layer))))
            .collect()
    }
}
