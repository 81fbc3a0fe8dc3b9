//! Sugiyama's scheme: nodes go in layers so that every arrow points onwards, each layer is ordered by the mean place of
//! its nodes' neighbours, and the nodes then draw as near to those as their order allows.

use super::{Point, Sketch, mean};

const ORDERING_SWEEPS: usize = 12;
const PLACING_SWEEPS: usize = 40;
const NODE_GAP: f64 = 14.0;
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

pub fn arrange(sketch: &Sketch, ranks: &[usize]) -> Vec<Point> {
    let mut layers = vec![Vec::new(); ranks.iter().max().map_or(0, |deepest| deepest + 1)];
    ranks.iter().enumerate().for_each(|(node, &rank)| layers[rank].push(node));
    let is_sideways = layers.iter().any(|layer| layer.len() > MAX_NODES_IN_A_ROW);
    let (largest, label) = (sketch.largest(), sketch.label_width);
    let (pitch, least_step) = match is_sideways {
        true => (largest.y + NODE_GAP / 2.0, largest.x + label + 70.0),
        false => (largest.x.max(label + 10.0) + NODE_GAP, largest.y + 56.0),
    };
    let mut plan = Plan { ranks, neighbours: sketch.neighbours(), layers, places: vec![0.0; ranks.len()] };
    plan.order(sketch.arrows.len() < ranks.len());
    plan.place();
    // Lines that run far across need a deeper step, or they would merge into a band.
    let mut steps = vec![least_step; plan.layers.len()];
    for &[from, to] in &sketch.arrows {
        let slant = (plan.places[from] - plan.places[to]).abs() * pitch / (ranks[to] - ranks[from]) as f64;
        steps[ranks[from]] = steps[ranks[from]].max((slant * 0.3).min(5.0 * least_step));
    }
    let depths: Vec<f64> =
        steps.iter().scan(0.0, |depth, step| Some(std::mem::replace(depth, *depth + step))).collect();
    let centres = plan.places.iter().zip(ranks).map(|(place, &rank)| Point::new(place * pitch, depths[rank]));
    centres.map(|centre| if is_sideways { centre.transposed() } else { centre }).collect()
}

struct Plan<'a> {
    ranks: &'a [usize],
    neighbours: Vec<Vec<usize>>,
    layers: Vec<Vec<usize>>,
    /// Along the layer, in which nodes are at least 1 apart.
    places: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pull {
    FromAbove,
    FromBelow,
}

impl Plan<'_> {
    /// A tree keeps the order of its moves, in which no lines cross.
    fn order(&mut self, is_tree: bool) {
        for sweep in 0..if is_tree { 1 } else { ORDERING_SWEEPS | 1 } {
            let pull = if sweep % 2 == 0 { Pull::FromAbove } else { Pull::FromBelow };
            for rank in self.sweep(pull) {
                let mut layer = std::mem::take(&mut self.layers[rank]);
                let mut wishes: Vec<(f64, usize)> = layer.drain(..).map(|node| (self.wish(node, pull), node)).collect();
                wishes.sort_by(|one, other| one.0.total_cmp(&other.0));
                self.layers[rank] = wishes.into_iter().map(|(_, node)| node).collect();
                let middle = (self.layers[rank].len() - 1) as f64 / 2.0;
                self.layers[rank].iter().zip(0..).for_each(|(&node, at)| self.places[node] = f64::from(at) - middle);
            }
        }
    }

    /// It ends with the pull from below, which centres parents over their children.
    fn place(&mut self) {
        for pull in [Pull::FromAbove, Pull::FromBelow].into_iter().cycle().take(PLACING_SWEEPS) {
            for rank in self.sweep(pull) {
                let wishes: Vec<f64> = self.layers[rank].iter().map(|&node| self.wish(node, pull)).collect();
                self.layers[rank].iter().zip(spaced(&wishes)).for_each(|(&node, place)| self.places[node] = place);
            }
        }
    }

    fn sweep(&self, pull: Pull) -> Vec<usize> {
        let ranks = 0..self.layers.len();
        if pull == Pull::FromAbove { ranks.collect() } else { ranks.rev().collect() }
    }

    fn wish(&self, node: usize, pull: Pull) -> f64 {
        let pulls = |other: &&usize| (self.ranks[**other] < self.ranks[node]) == (pull == Pull::FromAbove);
        mean(self.neighbours[node].iter().filter(pulls).map(|&other| self.places[other])).unwrap_or(self.places[node])
    }
}

/// The places nearest to `wishes` that ascend by at least 1: neighbours that would collide move as one block.
fn spaced(wishes: &[f64]) -> Vec<f64> {
    struct Run {
        /// Of the places that its nodes wish the layer's first node to have.
        sum: f64,
        count: usize,
    }
    let origin = |run: &Run| run.sum / run.count as f64;
    let mut runs: Vec<Run> = Vec::new();
    for (index, wish) in wishes.iter().enumerate() {
        let mut run = Run { sum: wish - index as f64, count: 1 };
        while let Some(earlier) = runs.pop_if(|earlier| origin(earlier) > origin(&run)) {
            run = Run { sum: earlier.sum + run.sum, count: earlier.count + run.count };
        }
        runs.push(run);
    }
    let origins = runs.iter().flat_map(|run| std::iter::repeat_n(origin(run), run.count));
    origins.enumerate().map(|(index, origin)| origin + index as f64).collect()
}
