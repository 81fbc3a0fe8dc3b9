//! The line of a link, from the edge of one state to the edge of another.

use super::geometry::{Occupancy, Point, Rect};

/// How far the middle of a line may be moved aside, in sizes of a state, in the order of preference.
const BENDS: [f64; 9] = [0.0, 0.5, -0.5, 0.9, -0.9, 1.4, -1.4, 2.1, -2.1];
const CLEARANCE: f64 = 5.0;
const LOOP_REACH: f64 = 46.0;
const CORNER_RADIUS: f64 = 22.0;
const LEGS_OF_A_CURVE: u32 = 20;
const LEGS_OF_A_CORNER: u32 = 4;
const MAX_SAMPLES: usize = 80;

/// Straight legs through two points or more.
#[derive(Debug, Clone)]
pub struct Route(Vec<Point>);

impl Route {
    /// Straight if it can be, and else bent round the states in its way.
    pub fn between(from: Rect, to: Rect, states: &Occupancy) -> Route {
        let aside = (to.centre - from.centre).unit().right();
        let girth = from.extent_along(aside) + 2.0 * CLEARANCE;
        let bent = |bend: f64| {
            let control = from.centre.towards(to.centre, 0.5) + aside * (1.5 * bend * girth);
            let legs = if bend == 0.0 { 1 } else { LEGS_OF_A_CURVE };
            let line = Route(curve(&[from.centre, control, to.centre], legs).collect());
            line.short_of(to.grown(2.0)).reversed().short_of(from.grown(2.0)).reversed()
        };
        let is_other = |state: Rect| state.centre != from.centre && state.centre != to.centre;
        let collides = |&at: &Point| states.overlapping(Rect::square(at, 2.0 * CLEARANCE)).any(is_other);
        let mut best = (usize::MAX, bent(0.0));
        for route in BENDS.into_iter().map(bent) {
            match route.samples().filter(collides).count() {
                0 => return route,
                // A bend that clears little only adds to the tangle.
                count if count.saturating_mul(2) < best.0 => best = (count, route),
                _ => {}
            }
        }
        best.1
    }

    /// Through these points, with its corners rounded.
    pub fn along(points: &[Point]) -> Route {
        let mut rounded = vec![points[0]];
        for corner in points.windows(3) {
            let near = |end: Point| corner[1].towards(end, (CORNER_RADIUS / (end - corner[1]).length()).min(0.5));
            rounded.extend(curve(&[near(corner[0]), corner[1], near(corner[2])], LEGS_OF_A_CORNER));
        }
        rounded.extend(points.last());
        Route(rounded)
    }

    /// Out of the top right corner of a state and back in.
    pub fn round(state: Rect) -> Route {
        let corner = state.centre + Point::new(state.size.x, -state.size.y) * 0.5;
        let (out, back) = (corner + Point::new(-10.0, 0.0), corner + Point::new(0.0, 10.0));
        let controls = [out, out + Point::new(4.0, -LOOP_REACH), back + Point::new(LOOP_REACH, -4.0), back];
        Route(curve(&controls, LEGS_OF_A_CURVE).collect())
    }

    pub fn length(&self) -> f64 {
        self.0.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum()
    }

    /// `share` of its length runs from 0 to 1.
    pub fn at(&self, share: f64) -> Point {
        self.locate(share * self.length()).1
    }

    pub fn heading(&self, share: f64) -> Point {
        let distance = share * self.length();
        (self.locate(distance + 6.0).1 - self.locate(distance - 6.0).1).unit()
    }

    pub fn reversed(&self) -> Route {
        Route(self.0.iter().rev().copied().collect())
    }

    pub fn shortened(&self, by: f64) -> Route {
        let (leg, end) = self.locate(self.length() - by);
        Route([&self.0[..=leg], &[end]].concat())
    }

    /// Points about eight units apart, or further on a long line.
    pub fn samples(&self) -> impl Iterator<Item = Point> {
        let length = self.length();
        let count = ((length / 8.0) as usize).clamp(2, MAX_SAMPLES);
        (0..=count).map(move |step| self.locate(length * step as f64 / count as f64).1)
    }

    /// As the `d` of a `<path>`.
    pub fn outline(&self) -> String {
        format!("M{}", self.0.iter().map(Point::to_string).collect::<Vec<_>>().join("L"))
    }

    /// The point at `distance` from the beginning, and the leg that it is on.
    fn locate(&self, mut distance: f64) -> (usize, Point) {
        for (index, leg) in self.0.windows(2).enumerate() {
            let length = (leg[1] - leg[0]).length();
            if distance < length {
                return (index, leg[0].towards(leg[1], (distance / length).max(0.0)));
            }
            distance -= length;
        }
        (self.0.len() - 2, self.0[self.0.len() - 1])
    }

    /// Up to where it enters the box that it ends in.
    fn short_of(&self, end: Rect) -> Route {
        let (mut outside, mut inside) = (0.0, 1.0);
        for _ in 0..14 {
            let middle = (outside + inside) / 2.0;
            *if end.contains(self.at(middle)) { &mut inside } else { &mut outside } = middle;
        }
        self.shortened((1.0 - inside) * self.length())
    }
}

/// Points of a Bézier curve, by de Casteljau's construction.
fn curve(controls: &[Point], legs: u32) -> impl Iterator<Item = Point> {
    (0..=legs).map(move |step| {
        let mut points = controls.to_vec();
        while points.len() > 1 {
            points = points.windows(2).map(|leg| leg[0].towards(leg[1], f64::from(step) / f64::from(legs))).collect();
        }
        points[0]
    })
}
