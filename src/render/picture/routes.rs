//! The line of a link: straight if it can be, and else bent round the states in its way.

use super::geometry::{Occupancy, Point, Rect};

/// How far the middle of a line may be moved aside, in sizes of a state, in the order of preference.
const BENDS: [f64; 9] = [0.0, 0.5, -0.5, 0.9, -0.9, 1.4, -1.4, 2.1, -2.1];
const CLEARANCE: f64 = 5.0;
const LOOP_REACH: f64 = 42.0;
const MAX_SAMPLES: usize = 60;

/// A cubic Bézier curve from the edge of one state to the edge of another.
#[derive(Debug, Clone, Copy)]
pub struct Route([Point; 4]);

impl Route {
    pub fn between(from: Rect, to: Rect, states: &Occupancy) -> Route {
        let aside = (to.centre - from.centre).unit().right();
        let girth = (aside.x * from.size.x).abs() + (aside.y * from.size.y).abs() + 2.0 * CLEARANCE;
        let bent = |bend: f64| {
            let control = |share| from.centre.towards(to.centre, share) + aside * (bend * girth);
            Route([from.centre, control(0.25), control(0.75), to.centre]).trimmed(from, to)
        };
        let collisions = |route: Route| {
            let is_other = |state: Rect| state.centre != from.centre && state.centre != to.centre;
            let collides = |&at: &Point| states.overlapping(Rect::square(at, 2.0 * CLEARANCE)).any(is_other);
            route.samples().filter(collides).count()
        };
        let mut best = (usize::MAX, bent(0.0));
        for route in BENDS.into_iter().map(bent) {
            match collisions(route) {
                0 => return route,
                // A bend that clears little only adds to the tangle.
                count if count.saturating_mul(2) < best.0 => best = (count, route),
                _ => {}
            }
        }
        best.1
    }

    /// Out of the top right corner of a state and back in.
    pub fn round(state: Rect) -> Route {
        let corner = state.centre + Point::new(state.size.x, -state.size.y) * 0.5;
        let (out, back) = (corner + Point::new(-10.0, 0.0), corner + Point::new(0.0, 10.0));
        Route([out, out + Point::new(4.0, -LOOP_REACH), back + Point::new(LOOP_REACH, -4.0), back])
    }

    /// `share` runs from 0 to 1.
    pub fn at(self, share: f64) -> Point {
        self.until(share).0[3]
    }

    pub fn heading(self, share: f64) -> Point {
        (self.at(share + 0.01) - self.at(share - 0.01)).unit()
    }

    pub fn reversed(self) -> Route {
        let [a, b, c, d] = self.0;
        Route([d, c, b, a])
    }

    /// Ending about `distance` earlier.
    pub fn shortened(self, distance: f64) -> Route {
        self.short_of(Rect::square(self.0[3], 2.0 * distance))
    }

    /// Points about ten units apart, or further on a long line.
    pub fn samples(self) -> impl Iterator<Item = Point> {
        let length: f64 = self.0.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum();
        let count = ((length / 10.0) as usize).clamp(2, MAX_SAMPLES);
        (0..=count).map(move |step| self.at(step as f64 / count as f64))
    }

    /// As the `d` of a `<path>`.
    pub fn outline(self) -> String {
        let [a, b, c, d] = self.0;
        let is_straight = (b - a).dot((d - a).unit().right()).abs() < 0.1;
        if is_straight { format!("M{a}L{d}") } else { format!("M{a}C{b} {c} {d}") }
    }

    fn trimmed(self, from: Rect, to: Rect) -> Route {
        self.short_of(to.grown(2.0)).reversed().short_of(from.grown(2.0)).reversed()
    }

    /// Up to where it enters the box that it ends in.
    fn short_of(self, end: Rect) -> Route {
        let (mut outside, mut inside) = (0.0, 1.0);
        for _ in 0..14 {
            let middle = (outside + inside) / 2.0;
            *if end.contains(self.at(middle)) { &mut inside } else { &mut outside } = middle;
        }
        self.until(inside)
    }

    /// De Casteljau's construction.
    fn until(self, share: f64) -> Route {
        let [a, b, c, d] = self.0;
        let [ab, bc, cd] = [a.towards(b, share), b.towards(c, share), c.towards(d, share)];
        let [abc, bcd] = [ab.towards(bc, share), bc.towards(cd, share)];
        Route([a, ab, abc, abc.towards(bcd, share)])
    }
}
