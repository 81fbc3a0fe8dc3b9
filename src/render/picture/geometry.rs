//! Points and boxes, with `y` growing downwards.
//!
//! Pictures use only arithmetic and square roots, which give the same result on every machine.

use rustc_hash::FxHashMap;
use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1. What has no direction is given one.
    pub fn unit(self) -> Point {
        if self.length() > 1e-9 { self * (1.0 / self.length()) } else { Point::new(1.0, 0.0) }
    }

    /// A quarter turn to the right.
    pub fn right(self) -> Point {
        Point::new(-self.y, self.x)
    }

    pub fn towards(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    pub fn transposed(self) -> Point {
        Point::new(self.y, self.x)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// As in an SVG path.
impl Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.1} {:.1}", self.x, self.y)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub centre: Point,
    pub size: Point,
}

impl Rect {
    pub fn square(centre: Point, side: f64) -> Rect {
        Rect { centre, size: Point::new(side, side) }
    }

    pub fn top_left(self) -> Point {
        self.centre - self.size * 0.5
    }

    pub fn bottom_right(self) -> Point {
        self.centre + self.size * 0.5
    }

    pub fn grown(self, margin: f64) -> Rect {
        Rect { size: self.size + Point::new(2.0, 2.0) * margin, ..self }
    }

    /// The length of its shadow on a line in this direction.
    pub fn extent_along(self, direction: Point) -> f64 {
        (direction.x * self.size.x).abs() + (direction.y * self.size.y).abs()
    }

    pub fn overlaps(self, other: Rect) -> bool {
        let (apart, reach) = (self.centre - other.centre, (self.size + other.size) * 0.5);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    pub fn contains(self, point: Point) -> bool {
        self.overlaps(Rect::square(point, 0.0))
    }

    /// The least box around both.
    pub fn union(self, other: Rect) -> Rect {
        let [low, other_low, high, other_high] =
            [self.top_left(), other.top_left(), self.bottom_right(), other.bottom_right()];
        let low = Point::new(low.x.min(other_low.x), low.y.min(other_low.y));
        let high = Point::new(high.x.max(other_high.x), high.y.max(other_high.y));
        Rect { centre: low.towards(high, 0.5), size: high - low }
    }
}

/// Boxes that can be looked up by place.
#[derive(Default)]
pub struct Occupancy {
    tiles: FxHashMap<[i32; 2], Vec<Rect>>,
}

impl Occupancy {
    const TILE: f64 = 80.0;

    pub fn add(&mut self, rect: Rect) {
        Self::tiles(rect).for_each(|tile| self.tiles.entry(tile).or_default().push(rect));
    }

    /// A box may come more than once.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = Rect> {
        let near = Self::tiles(rect).filter_map(|tile| self.tiles.get(&tile)).flatten();
        near.copied().filter(move |other| other.overlaps(rect))
    }

    fn tiles(rect: Rect) -> impl Iterator<Item = [i32; 2]> + use<> {
        let tile = |at: Point| [at.x, at.y].map(|coordinate| (coordinate / Self::TILE).floor() as i32);
        let ([left, top], [right, bottom]) = (tile(rect.top_left()), tile(rect.bottom_right()));
        (left..=right).flat_map(move |column| (top..=bottom).map(move |row| [column, row]))
    }
}
