//! Finds room for the words on a graph's lines. No word covers a state or another word.

use super::geometry::{Occupancy, Point, Rect};
use super::links::{Link, Way};
use super::markup::{breadth, rect, text_at};
use super::routes::Route;

pub const FONT_SIZE: f64 = 12.0;

/// A graph with more lines than this has words only on its marked line.
const MAX_LETTERED_LINKS: usize = 1500;
/// Places along a line, in the order of preference. Where two names share one, each stands near its arrow's head.
const MIDWAY: [f64; 9] = [0.5, 0.6, 0.4, 0.7, 0.3, 0.78, 0.22, 0.86, 0.14];
const NEAR_THE_HEAD: [f64; 6] = [0.72, 0.8, 0.66, 0.87, 0.6, 0.54];
/// A word on a line stays this far from its ends.
const ARROWHEAD: f64 = 15.0;

#[derive(Default)]
pub struct Annotations {
    pub markup: String,
    pub boxes: Vec<Rect>,
    /// How many words found no room.
    pub left_out: usize,
    taken: Occupancy,
    lines: Occupancy,
}

impl Annotations {
    pub fn new(links: &[Link], routes: &[Route], states: &[Rect]) -> Annotations {
        let mut all = Annotations::default();
        states.iter().for_each(|state| all.taken.add(state.grown(1.0)));
        let mut routed: Vec<(&Link, &Route)> = links.iter().zip(routes).collect();
        if links.len() > MAX_LETTERED_LINKS {
            all.left_out = routed.extract_if(.., |(link, _)| !link.is_marked()).map(|(link, _)| link.words()).sum();
        }
        routed.sort_by_key(|(link, _)| !link.is_marked());
        routed.iter().flat_map(|(_, route)| route.samples()).for_each(|at| all.lines.add(dot(at)));
        for (link, route) in &routed {
            link.cost.iter().for_each(|cost| all.add_cost(cost, route));
        }
        for (link, route) in routed {
            let shares =
                if link.forth.label.is_empty() || link.back.label.is_empty() { &MIDWAY[..] } else { &NEAR_THE_HEAD };
            let extents =
                [&link.forth, &link.back].map(|way| label_box(way, Point::default()).extent_along(route.heading(0.5)));
            let has_room = link.words() == 1 || route.length() > extents[0] + extents[1] + 4.0 * ARROWHEAD;
            let may_cover_line = link.cost.is_none() && has_room;
            all.add_label(&link.forth, route, shares, may_cover_line);
            all.add_label(&link.back, &route.reversed(), shares, may_cover_line);
        }
        all
    }

    fn add_cost(&mut self, cost: &str, route: &Route) {
        let places = MIDWAY.map(|share| pill(route.at(share), cost));
        match places.into_iter().find(|&place| self.is_free(place)) {
            Some(place) => self.put(place, pill_markup(place, "cost", cost)),
            None => self.left_out += 1,
        }
    }

    /// On its line, which leaves no doubt whose it is, or else beside it: wherever it meets the fewest other lines.
    fn add_label(&mut self, way: &Way, route: &Route, shares: &[f64], may_cover_line: bool) {
        if way.label.is_empty() {
            return;
        }
        let on_line = |&share: &f64| {
            let place = label_box(way, route.at(share));
            let hides_head = [0.0, 1.0].into_iter().any(|end| place.grown(ARROWHEAD).contains(route.at(end)));
            (may_cover_line && !hides_head).then_some(place)
        };
        let beside = |share: f64, side: f64| {
            let (place, aside) = (label_box(way, route.at(share)), route.heading(share).right() * side);
            Rect { centre: place.centre + aside * (place.extent_along(aside) / 2.0 + 3.0), ..place }
        };
        let besides = shares.iter().flat_map(|&share| [1.0, -1.0].map(|side| beside(share, side)));
        let own: Vec<Point> = route.samples().collect();
        let is_foreign = |other: &Rect| own.iter().all(|&at| (at - other.centre).length() > 0.01);
        let places = shares.iter().filter_map(on_line).chain(besides).filter(|&place| self.is_free(place));
        let Some(place) = places.min_by_key(|&place| self.lines.overlapping(place).filter(is_foreign).count()) else {
            return self.left_out += 1;
        };
        let class = if way.is_marked() { "label marked" } else { "label" };
        let text = text_at(place.centre.x, place.centre.y + 4.0, class, &way.label);
        self.put(place, rect(place, 4.0, r#"class="backing""#) + &text);
    }

    fn is_free(&self, place: Rect) -> bool {
        self.taken.overlapping(place).next().is_none()
    }

    fn put(&mut self, place: Rect, markup: String) {
        self.taken.add(place.grown(1.0));
        self.boxes.push(place);
        self.markup += &(markup + "\n");
    }
}

fn label_box(way: &Way, centre: Point) -> Rect {
    Rect { centre, size: Point::new(breadth(&way.label, FONT_SIZE) + 2.0, FONT_SIZE + 1.0) }
}

fn dot(at: Point) -> Rect {
    Rect::square(at, 4.0)
}

/// The box of a number in a small rounded frame.
pub fn pill(centre: Point, text: &str) -> Rect {
    Rect { centre, size: Point::new((breadth(text, 11.0) + 6.0).max(14.0), 14.0) }
}

pub fn pill_markup(place: Rect, class: &str, text: &str) -> String {
    rect(place, 7.0, r#"class="pill""#) + &text_at(place.centre.x, place.centre.y + 4.0, class, text)
}
