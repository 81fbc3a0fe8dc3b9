//! The graph as a finished picture.

use super::annotations::{Annotations, FONT_SIZE, pill, pill_markup};
use super::card::{self, Card};
use super::geometry::{Occupancy, Point, Rect};
use super::layout::{self, Arrangement, Sketch};
use super::legend::{Entry, Legend, Sample};
use super::links::{Link, Links, Way};
use super::markup::{breadth, escaped, rect};
use super::palette::Palette;
use super::routes::Route;
use super::{Faces, Lettering, Tone, extent, score};
use crate::analysis::{Diagram, Vertex};
use crate::render::text::{clipped, counted};

const STYLE: &str = include_str!("graph.css");
const MARGIN: f64 = 24.0;
const PADDING: Point = Point::new(14.0, 12.0);
/// Between a goal's two frames.
const RING: f64 = 3.0;
const USUAL_CARD_HEIGHT: f64 = 52.0;
const LEAST_CARD_SCALE: f64 = 0.7;
const MOVES_IN_A_TOOLTIP: usize = 12;

pub fn svg(diagram: &Diagram, lettering: Lettering) -> String {
    let faces = Faces::of(diagram, lettering);
    let cards = cards(&faces);
    let links = Links::of(diagram, &faces.each, lettering);
    let (boxes, routes) = lay_out(diagram, &cards, &links.each);
    let (states, scores) = states(diagram, &cards, &boxes);
    let annotations = Annotations::new(&links.each, &routes, &[&boxes[..], &scores].concat());

    let mut lines: Vec<(&Link, &Route)> = links.each.iter().zip(&routes).collect();
    lines.sort_by_key(|(link, _)| link.is_marked());
    let lines: String = lines.into_iter().map(|(link, route)| line(link, route)).collect();
    let bends = routes.iter().flat_map(|route| route.samples()).map(|at| Rect::square(at, 4.0));
    let bounds =
        boxes.iter().chain(&scores).chain(&annotations.boxes).copied().chain(bends).fold(boxes[0], Rect::union);
    let remarks = remarks(diagram, faces.variables, &links, !scores.is_empty(), annotations.left_out);
    let legend = Legend::new(diagram, remarks, bounds.size.x);
    document(diagram, &legend, bounds, &[lines, states, annotations.markup].concat())
}

/// How a state is framed.
#[derive(Clone, Copy)]
pub struct Frame {
    pub(super) tone: Tone,
    pub is_start: bool,
    pub is_goal: bool,
    pub is_cut: bool,
}

impl Frame {
    pub const PLAIN: Frame = Frame { tone: Tone::Plain, is_start: false, is_goal: false, is_cut: false };
}

/// A goal's second frame lies outside `place`.
pub fn frame(place: Rect, look: Frame) -> String {
    let (start, cut) = (if look.is_start { " start" } else { "" }, if look.is_cut { " cut" } else { "" });
    let ring = if look.is_goal { rect(place.grown(RING), 8.0, r#"class="ring""#) } else { String::new() };
    ring + &rect(place, 5.0, &format!(r#"class="frame{start}{cut}" fill="{}""#, look.tone.fill()))
}

/// Tall ones are made smaller, so that the words between them can still be read when the whole is in view.
fn cards(faces: &Faces) -> Vec<Card> {
    let palette = Palette::of(&faces.each);
    let cards: Vec<Card> = faces.each.iter().map(|face| palette.card(face, None)).collect();
    let tallest = cards.iter().map(|card| card.size.y).fold(0.0, f64::max);
    let factor = (USUAL_CARD_HEIGHT / tallest).max(LEAST_CARD_SCALE);
    cards.into_iter().map(|card| if factor < 1.0 { card.scaled(factor) } else { card }).collect()
}

/// The box of each state, and the route of each link.
fn lay_out(diagram: &Diagram, cards: &[Card], links: &[Link]) -> (Vec<Rect>, Vec<Route>) {
    let size = |(card, state): (&Card, &Vertex)| {
        card.size + PADDING + Point::new(RING, RING) * if state.is_goal { 2.0 } else { 0.0 }
    };
    let sizes: Vec<Point> = cards.iter().zip(&diagram.states).map(size).collect();
    let mut widths: Vec<f64> = links.iter().map(words_width).collect();
    widths.sort_by(f64::total_cmp);
    let sketch = Sketch {
        sizes: &sizes,
        arrows: links.iter().filter(|link| link.from != link.to).map(|link| [link.from, link.to]).collect(),
        has_two_way_lines: links.iter().any(|link| !link.back.moves.is_empty()),
        label_width: widths.get(widths.len() * 3 / 4).copied().unwrap_or(0.0),
    };
    let Arrangement { centres, courses } = layout::arrange(&sketch);
    let boxes: Vec<Rect> = centres.into_iter().zip(sizes).map(|(centre, size)| Rect { centre, size }).collect();
    let (mut states, mut courses) = (Occupancy::default(), courses.iter());
    boxes.iter().for_each(|&state| states.add(state));
    let route = |&Link { from, to, .. }: &Link| match from == to {
        true => Route::round(boxes[from]),
        false => courses
            .next()
            .map_or_else(|| Route::between(boxes[from], boxes[to], &states), |course| Route::along(course)),
    };
    let routes = links.iter().map(route).collect();
    (boxes, routes)
}

/// A label, and the cost that it must keep clear of.
fn words_width(link: &Link) -> f64 {
    let cost = link.cost.as_ref().map_or(0.0, |cost| pill(Point::default(), cost).size.x);
    breadth(&link.forth.label, FONT_SIZE) + cost
}

/// The markup, and the boxes of the scores on the states' corners.
fn states(diagram: &Diagram, cards: &[Card], boxes: &[Rect]) -> (String, Vec<Rect>) {
    let (mut markup, mut scores, score) = (String::new(), Vec::new(), score(diagram));
    for (index, state) in diagram.states.iter().enumerate() {
        let (card, centre) = (&cards[index], boxes[index].centre);
        let look = Frame { tone: Tone::of(state), is_start: index == 0, is_goal: state.is_goal, is_cut: state.is_cut };
        markup += &format!(r#"<g class="state">{}"#, frame(Rect { centre, size: card.size + PADDING }, look));
        markup += &format!(r#"<g transform="translate({})">{}</g>"#, centre - card.size * 0.5, card.markup);
        if let Some(worth) = score(state).map(|worth| worth.to_string()) {
            let place = pill(boxes[index].bottom_right() - Point::new(4.0, 0.0), &worth);
            markup += &pill_markup(place, "score", &worth);
            scores.push(place);
        }
        markup += "</g>\n";
    }
    (markup, scores)
}

fn line(link: &Link, route: &Route) -> String {
    let class = |is_marked| if is_marked { " marked" } else { "" };
    let head = |way: &Way, route: &Route| {
        let (tip, heading, length) = (route.at(1.0), route.heading(1.0), if way.is_marked() { 13.0 } else { 8.0 });
        let (base, aside) = (tip - heading * length, heading.right() * (length * 0.42));
        let outline = format!("M{tip}L{}L{}z", base + aside, base - aside);
        (!way.moves.is_empty()).then(|| format!(r#"<path class="head{}" d="{outline}"/>"#, class(way.is_marked())))
    };
    // The line stops within a head, so that its blunt end does not show at the tip.
    let within_head = |way: &Way, route: &Route| route.shortened(if way.moves.is_empty() { 0.0 } else { 6.0 });
    let shaft = within_head(&link.back, &within_head(&link.forth, route).reversed()).outline();
    let moves = link.forth.moves.iter().chain(&link.back.moves).take(MOVES_IN_A_TOOLTIP);
    let names: Vec<String> = moves.map(|arrow| escaped(&clipped(&arrow.label, 200))).collect();
    let heads: String = head(&link.forth, route).into_iter().chain(head(&link.back, &route.reversed())).collect();
    let marked = class(link.is_marked());
    format!("<g><title>{}</title><path class=\"link{marked}\" d=\"{shaft}\"/>{heads}</g>\n", names.join(" | "))
}

fn remarks(
    diagram: &Diagram,
    variables: Option<String>,
    links: &Links,
    has_scores: bool,
    left_out: usize,
) -> Vec<Entry> {
    let costs = links.each.iter().any(|link| link.cost.is_some()).then(|| "cost".to_owned());
    let scores = diagram.players.as_ref().filter(|_| has_scores).map(|[first, _]| format!("value for {first}"));
    let words = [
        variables.map(|variables| format!("states: values of {}", clipped(&variables, 80))),
        links.opening.map(|opening| format!("moves: {}…)", clipped(opening, 40))),
        (left_out > 0).then(|| format!("no room for {}", counted(left_out, "label"))),
    ];
    let numbers = costs.into_iter().chain(scores).map(|meaning| Entry { sample: Sample::Number, meaning });
    numbers.chain(words.into_iter().flatten().map(|meaning| Entry { sample: Sample::Nothing, meaning })).collect()
}

fn document(diagram: &Diagram, legend: &Legend, bounds: Rect, graph: &str) -> String {
    // The legend grows with a large graph, so that it can be read when the whole is in view.
    let scale = (bounds.size.x / legend.size.x).min(bounds.size.x.max(bounds.size.y) / 1000.0).max(1.0);
    let (inner_width, top) = (bounds.size.x.max(legend.size.x), MARGIN + (legend.size.y + 14.0) * scale);
    let (width, height) = ((inner_width + 2.0 * MARGIN).ceil(), (top + bounds.size.y + MARGIN).ceil());
    let shift = Point::new(MARGIN + (inner_width - bounds.size.x) / 2.0, top) - bounds.top_left();
    let title = escaped(&clipped(diagram.title.as_deref().unwrap_or("State graph"), 200));
    let (description, cards, legend) = (extent(diagram), card::STYLE, &legend.markup);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<desc>{description}</desc>
<style>
{STYLE}{cards}</style>
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN}) scale({scale:.2})">
{legend}</g>
<g transform="translate({shift})">
{graph}</g>
</svg>
"##
    )
}
