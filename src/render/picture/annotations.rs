//! Finds room for the words on a graph's lines. No word covers a state or another word.

use super::geometry::{Occupancy, Point, Rect};
use super::links::{Link, Way};
use super::markup::{breadth, text_at};
use super::routes::Route;

pub const FONT_SIZE: f64 = 12.0;

/// A graph with more lines than this has words only on its marked line.
const MAX_LETTERED_LINKS: usize = 1500;
/// Places along a line, in the order of preference. Where moves go both ways, each name stands near its arrow's head.
const MIDWAY: [f64; 9] = [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.88, 0.12];
const NEAR_THE_HEAD: [f64; 6] = [0.72, 0.8, 0.64, 0.88, 0.56, 0.5];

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
        let mut routed: Vec<(&Link, Route)> = links.iter().zip(routes.iter().copied()).collect();
        if links.len() > MAX_LETTERED_LINKS {
            all.left_out = routed.extract_if(.., |(link, _)| !link.is_marked() && has_words(link)).count();
        }
        routed.retain(|(link, _)| has_words(link));
        routed.sort_by_key(|(link, _)| !link.is_marked());
        routed.iter().flat_map(|(_, route)| route.samples()).for_each(|at| all.lines.add(Rect::square(at, 3.0)));
        for (link, route) in &routed {
            link.cost.iter().for_each(|cost| all.add_cost(cost, *route));
        }
        for (link, route) in routed {
            let shares = if link.back.moves.is_empty() { &MIDWAY[..] } else { &NEAR_THE_HEAD };
            all.add_label(&link.forth, route, shares);
            all.add_label(&link.back, route.reversed(), shares);
        }
        all
    }

    fn add_cost(&mut self, cost: &str, route: Route) {
        let places = MIDWAY.map(|share| pill(route.at(share), cost));
        match places.into_iter().find(|&place| self.is_free(place)) {
            Some(place) => self.put(place, pill_markup(place, "cost", cost)),
            None => self.left_out += 1,
        }
    }

    /// Beside the line, where it crosses the fewest others.
    fn add_label(&mut self, way: &Way, route: Route, shares: &[f64]) {
        if way.label.is_empty() {
            return;
        }
        let size = Point::new(breadth(&way.label, FONT_SIZE) + 2.0, FONT_SIZE);
        let beside = |share: f64, side: f64| {
            let aside = route.heading(share).right() * side.signum();
            let reach = ((aside.x * size.x).abs() + (aside.y * size.y).abs()) / 2.0;
            Rect { centre: route.at(share) + aside * (reach + side.abs()), size }
        };
        let places = [[4.0, -4.0], [10.0, -10.0]]
            .into_iter()
            .flat_map(|sides| shares.iter().flat_map(move |&share| sides.map(|side| beside(share, side))));
        match places.filter(|&place| self.is_free(place)).min_by_key(|&place| self.lines.overlapping(place).count()) {
            Some(place) => {
                let class = if way.is_marked() { "label marked" } else { "label" };
                self.put(place, text_at(place.centre.x, place.centre.y + 4.0, class, &way.label));
            }
            None => self.left_out += 1,
        }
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

fn has_words(link: &Link) -> bool {
    link.cost.is_some() || !link.forth.label.is_empty()
}

/// The box of a number in a small rounded frame.
pub fn pill(centre: Point, text: &str) -> Rect {
    Rect { centre, size: Point::new((breadth(text, 11.0) + 6.0).max(14.0), 14.0) }
}

pub fn pill_markup(place: Rect, class: &str, text: &str) -> String {
    let (Point { x, y }, Point { x: width, y: height }) = (place.top_left(), place.size);
    format!(r#"<rect class="pill" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height}" rx="7"/>"#)
        + &text_at(place.centre.x, place.centre.y + 4.0, class, text)
}
