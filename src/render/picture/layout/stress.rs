//! Stress majorisation (Gansner, Koren and North): each two nodes try to lie as far apart as they are in moves, and
//! near pairs count most.

use super::{Point, Sketch, mean};
use fastrand::Rng;
use std::collections::VecDeque;

/// Pairs of nodes that one try may weigh in all, which bounds the time for a large graph.
const WORK: usize = 60_000_000;
const MAX_ROUNDS: usize = 300;
/// A graph of at most this many nodes is also tried from random places, since it may fold in several ways.
const SMALL: usize = 40;
const RANDOM_TRIES: usize = 8;
const POWER_ITERATIONS: usize = 30;
/// A graph that is longer than this many moves, and this many times as long as it is high, would be too small on a slide.
const LONG: f64 = 8.0;
const THIN: f64 = 3.5;

/// In units of one move.
pub fn arrange(sketch: &Sketch) -> Vec<Point> {
    let distances = distances(&sketch.neighbours());
    let places = upright(least_stressed(&distances));
    let extent =
        |of: fn(&Point) -> f64| places.iter().map(of).fold(0.0, f64::max) - places.iter().map(of).fold(0.0, f64::min);
    let (length, height) = (extent(|place| place.x), extent(|place| place.y));
    if length > LONG && length > THIN * height { upright(least_stressed(&bent(distances))) } else { places }
}

/// Shortens each distance to about the chord of an arc, which curls a long graph into a horseshoe.
fn bent(mut distances: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let longest = distances.iter().flatten().copied().fold(0.0, f64::max);
    for distance in distances.iter_mut().flatten() {
        let share = *distance / longest;
        *distance *= 1.0 - 0.6 * share * share;
    }
    distances
}

fn least_stressed(distances: &[Vec<f64>]) -> Vec<Point> {
    let (mut random, count) = (Rng::with_seed(1), distances.len());
    let mut best = relaxed(projection(distances, &mut random), distances);
    for _ in 0..if count <= SMALL { RANDOM_TRIES } else { 0 } {
        let places = relaxed((0..count).map(|_| Point::new(random.f64(), random.f64())).collect(), distances);
        if stress(&places, distances) < 0.99 * stress(&best, distances) {
            best = places;
        }
    }
    best
}

fn distances(neighbours: &[Vec<usize>]) -> Vec<Vec<f64>> {
    let from = |source: usize| {
        let mut distances = vec![f64::INFINITY; neighbours.len()];
        let mut queue = VecDeque::from([source]);
        distances[source] = 0.0;
        while let Some(node) = queue.pop_front() {
            for &next in &neighbours[node] {
                if distances[next].is_infinite() {
                    distances[next] = distances[node] + 1.0;
                    queue.push_back(next);
                }
            }
        }
        distances
    };
    (0..neighbours.len()).map(from).collect()
}

/// Classical scaling: the two directions in which the distances vary most, found by power iteration.
fn projection(distances: &[Vec<f64>], random: &mut Rng) -> Vec<Point> {
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let count = distances.len();
    let mut axes = vec![vec![1.0 / (count as f64).sqrt(); count]];
    let mut spreads = [0.0; 2];
    for spread in &mut spreads {
        let mut axis: Vec<f64> = (0..count).map(|_| random.f64()).collect();
        for round in 0..POWER_ITERATIONS {
            if round > 0 {
                let product = |row: &Vec<f64>| row.iter().zip(&axis).map(|(d, part)| -0.5 * d * d * part).sum();
                axis = distances.iter().map(product).collect();
            }
            for known in &axes {
                let share = dot(&axis, known);
                axis.iter_mut().zip(known).for_each(|(part, known)| *part -= share * known);
            }
            let length = dot(&axis, &axis).sqrt().max(1e-12);
            axis.iter_mut().for_each(|part| *part /= length);
            *spread = length.sqrt();
        }
        axes.push(axis);
    }
    // Nodes with the same neighbours would otherwise never part.
    let mut jitter = || Point::new(random.f64(), random.f64()) * 0.1;
    (0..count).map(|node| Point::new(axes[1][node] * spreads[0], axes[2][node] * spreads[1]) + jitter()).collect()
}

/// Moves each node in turn to where the others would have it, until none moves.
fn relaxed(mut places: Vec<Point>, distances: &[Vec<f64>]) -> Vec<Point> {
    for _ in 0..(WORK / places.len().pow(2)).min(MAX_ROUNDS) {
        let mut furthest_move: f64 = 0.0;
        for (node, distances) in distances.iter().enumerate() {
            let (here, mut sum, mut weights) = (places[node], Point::default(), 0.0);
            for (&there, &distance) in places.iter().zip(distances).filter(|(_, distance)| **distance > 0.0) {
                let weight = weight(distance);
                sum = sum + (there + (here - there).unit() * distance) * weight;
                weights += weight;
            }
            places[node] = sum * (1.0 / weights);
            furthest_move = furthest_move.max((places[node] - here).length());
        }
        if furthest_move < 1e-4 {
            break;
        }
    }
    places
}

fn weight(distance: f64) -> f64 {
    1.0 / (distance * distance)
}

fn stress(places: &[Point], distances: &[Vec<f64>]) -> f64 {
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let strain = |(one, other): (usize, usize)| {
        let excess = (places[one] - places[other]).length() - distances[one][other];
        weight(distances[one][other]) * excess * excess
    };
    pairs.map(strain).sum()
}

/// A long graph lies across the page with the start on the left, and a round one has the start at the top.
fn upright(places: Vec<Point>) -> Vec<Point> {
    let average = |of: &dyn Fn(Point) -> f64| mean(places.iter().map(|&place| of(place))).unwrap_or(0.0);
    let centre = Point::new(average(&|place| place.x), average(&|place| place.y));
    let covariance =
        |one: Point, other: Point| average(&|place| (place - centre).dot(one) * (place - centre).dot(other));
    let mut long = Point::new(0.8, 0.6);
    for _ in 0..POWER_ITERATIONS {
        long = Point::new(covariance(long, Point::new(1.0, 0.0)), covariance(long, Point::new(0.0, 1.0))).unit();
    }
    let from_start = centre - places[0];
    let across = match covariance(long, long) > 1.5 * covariance(long.right(), long.right()) {
        true => long * from_start.dot(long).signum(),
        false => from_start.unit().right() * -1.0,
    };
    places.iter().map(|&place| Point::new((place - centre).dot(across), (place - centre).dot(across.right()))).collect()
}
