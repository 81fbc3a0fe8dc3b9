//! Scales a layout of points until its boxes and labels have room.

use super::{Point, Sketch};

/// Between two boxes that no line joins.
const GAP: f64 = 12.0;
const PARTING_ROUNDS: usize = 40;
const GROWTH: f64 = 1.12;
/// A graph with no more nodes than this, and hardly more lines than nodes, can afford room for every label.
const SIMPLE_NODES: usize = 30;

/// `places` are in units of one move.
pub fn spread(sketch: &Sketch, places: Vec<Point>) -> Vec<Point> {
    // The line between two boxes holds two arrowheads, and the labels beside it. The few most cramped lines do without.
    let line = 52.0 + sketch.label_width * 1.2;
    let needed = |&[from, to]: &[usize; 2]| {
        let (apart, reach) = (places[to] - places[from], (sketch.sizes[from] + sketch.sizes[to]) * 0.5);
        let covered = (reach.x / apart.unit().x.abs()).min(reach.y / apart.unit().y.abs());
        (covered + line) / apart.length().max(0.5)
    };
    let mut scales: Vec<f64> = sketch.arrows.iter().map(needed).collect();
    scales.sort_by(f64::total_cmp);
    // Where many lines cross, their labels need room between them too.
    let crowding = (sketch.arrows.len() as f64 / places.len() as f64 / 1.5).clamp(1.0, 2.0);
    let is_simple = places.len() <= SIMPLE_NODES && sketch.arrows.len() * 4 <= places.len() * 5;
    let scale = scales[if is_simple { scales.len() - 1 } else { scales.len() * 4 / 5 }] * crowding;
    let mut places: Vec<Point> = places.into_iter().map(|place| place * scale).collect();
    while !(0..PARTING_ROUNDS).any(|_| part(sketch, &mut places)) {
        places.iter_mut().for_each(|place| *place = *place * GROWTH);
    }
    places
}

/// Pushes apart the boxes that are too near, and returns whether none were.
fn part(sketch: &Sketch, places: &mut [Point]) -> bool {
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by(|&one, &other| places[one].x.total_cmp(&places[other].x));
    let (mut is_clear, widest) = (true, sketch.largest().x + GAP);
    for (position, &one) in order.iter().enumerate() {
        for &other in &order[position + 1..] {
            let apart = places[other] - places[one];
            if apart.x > widest {
                break;
            }
            let reach = (sketch.sizes[one] + sketch.sizes[other]) * 0.5 + Point::new(GAP, GAP);
            let overlap = reach - Point::new(apart.x.abs(), apart.y.abs());
            if overlap.x > 0.0 && overlap.y > 0.0 {
                let push = match overlap.x < overlap.y {
                    true => Point::new((overlap.x / 2.0 + 2.0).copysign(apart.x), 0.0),
                    false => Point::new(0.0, (overlap.y / 2.0 + 2.0).copysign(apart.y)),
                };
                (places[one], places[other], is_clear) = (places[one] - push, places[other] + push, false);
            }
        }
    }
    is_clear
}
