//! Where the states of a graph go. It knows their sizes and the lines between them, and nothing else.

mod layers;
mod spacing;
mod stress;

use super::geometry::Point;

/// A connected graph whose first node is the start.
pub struct Sketch<'a> {
    pub sizes: &'a [Point],
    /// From one node to another, once for each pair.
    pub arrows: Vec<[usize; 2]>,
    /// Whether some arrow can be followed backwards too.
    pub has_two_way_lines: bool,
    /// Most labels are no wider than this.
    pub label_width: f64,
}

pub struct Arrangement {
    /// Of the nodes, which do not overlap.
    pub centres: Vec<Point>,
    /// For each arrow, the points that it passes from one node's edge to the other's. Empty if they are left open.
    pub courses: Vec<Vec<Point>>,
}

/// A graph without cycles is drawn in layers; any other so that distances on the page follow distances in moves, which
/// brings out its shape.
pub fn arrange(sketch: &Sketch) -> Arrangement {
    match layers::ranks(sketch) {
        Some(ranks) => layers::arrange(sketch, &ranks),
        None => Arrangement { centres: spacing::spread(sketch, stress::arrange(sketch)), courses: Vec::new() },
    }
}

impl Sketch<'_> {
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.sizes.len()];
        for &[from, to] in &self.arrows {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        neighbours
    }

    /// The least size that holds any node.
    fn largest(&self) -> Point {
        self.sizes.iter().fold(Point::default(), |most, size| Point::new(most.x.max(size.x), most.y.max(size.y)))
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
