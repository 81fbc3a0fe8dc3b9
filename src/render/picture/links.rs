//! The moves between two states, which share one line in a picture.

use super::Lettering;
use crate::analysis::{Arrow, Diagram};
use crate::render::drawing::{Block, Drawing};
use crate::render::text::{amount, clipped};
use rustc_hash::FxHashMap;

const MOVES_NAMED: usize = 2;
const MAX_LABEL_COLUMNS: usize = 28;

pub struct Links<'a> {
    pub each: Vec<Link<'a>>,
    /// How all moves begin, such as `drive(`, which their labels therefore leave out.
    pub opening: Option<&'a str>,
}

pub struct Link<'a> {
    pub from: usize,
    pub to: usize,
    pub forth: Way<'a>,
    pub back: Way<'a>,
    /// To be written once, since all its moves cost the same.
    pub cost: Option<String>,
}

/// The moves in one direction.
#[derive(Default)]
pub struct Way<'a> {
    pub moves: Vec<&'a Arrow>,
    pub label: String,
}

impl<'a> Links<'a> {
    pub fn of(diagram: &'a Diagram, faces: &[Drawing], lettering: Lettering) -> Links<'a> {
        let (mut each, mut places) = (Vec::<Link>::new(), FxHashMap::default());
        for arrow @ &Arrow { from, to, .. } in &diagram.moves {
            let place = *places.entry([from.min(to), from.max(to)]).or_insert_with(|| {
                each.push(Link { from, to, forth: Way::default(), back: Way::default(), cost: None });
                each.len() - 1
            });
            let link = &mut each[place];
            if link.from == from { &mut link.forth } else { &mut link.back }.moves.push(arrow);
        }
        let opening = common_opening(&diagram.moves);
        // On a map, `drive(Sibiu)` says no more than the arrow to Sibiu does.
        let names_its_end = |arrow: &Arrow| matches!(&faces[arrow.to].blocks[..], [Block::Text(lines)] if lines[..] == [shortened(arrow, opening)]);
        let lettering = Lettering { moves: lettering.moves && !diagram.moves.iter().all(names_its_end), ..lettering };
        let has_costs = lettering.costs && diagram.has_costs();
        for link in &mut each {
            let cost = link.forth.moves[0].cost;
            let is_one_cost = link.forth.moves.iter().chain(&link.back.moves).all(|arrow| arrow.cost == cost);
            link.cost = (has_costs && is_one_cost).then(|| amount(cost));
            let lettering = Lettering { costs: has_costs && !is_one_cost, ..lettering };
            link.forth.name(lettering, opening);
            link.back.name(lettering, opening);
            if link.forth.label == link.back.label {
                if link.back.is_marked() { &mut link.forth } else { &mut link.back }.label.clear();
            }
        }
        Links { each, opening: opening.filter(|_| lettering.moves) }
    }
}

impl Link<'_> {
    /// How many labels and costs it has.
    pub fn words(&self) -> usize {
        let labels = [&self.forth, &self.back].into_iter().filter(|way| !way.label.is_empty());
        labels.count() + usize::from(self.cost.is_some())
    }

    pub fn is_marked(&self) -> bool {
        self.forth.is_marked() || self.back.is_marked()
    }
}

impl Way<'_> {
    pub fn is_marked(&self) -> bool {
        self.moves.iter().any(|arrow| arrow.is_marked)
    }

    fn name(&mut self, lettering: Lettering, opening: Option<&str>) {
        if !lettering.moves && !lettering.costs {
            return;
        }
        self.moves.sort_by_key(|arrow| !arrow.is_marked);
        let name = |arrow: &&Arrow| {
            let name = lettering.moves.then(|| clipped(shortened(arrow, opening), MAX_LABEL_COLUMNS));
            let cost = lettering.costs.then(|| format!("cost {}", amount(arrow.cost)));
            name.into_iter().chain(cost).collect::<Vec<_>>().join(": ")
        };
        let rest = (self.moves.len() > MOVES_NAMED).then(|| format!("+{}", self.moves.len() - MOVES_NAMED));
        self.label = self.moves.iter().take(MOVES_NAMED).map(name).chain(rest).collect::<Vec<_>>().join(" | ");
    }
}

fn shortened<'a>(arrow: &'a Arrow, opening: Option<&str>) -> &'a str {
    opening.and_then(|opening| arguments_after(opening, &arrow.label)).unwrap_or(&arrow.label)
}

fn arguments_after<'a>(opening: &str, label: &'a str) -> Option<&'a str> {
    label.strip_prefix(opening)?.strip_suffix(')')
}

/// The operator that all moves have, with the plain arguments that they all begin with.
fn common_opening(moves: &[Arrow]) -> Option<&str> {
    let first = &moves.first()?.label;
    let is_plain =
        |word: &str| !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let through = |from: usize, end: &str| {
        let (word, _) = first[from..].split_once(end)?;
        let opening = &first[..from + word.len() + end.len()];
        let is_common = || moves.iter().all(|arrow| arguments_after(opening, &arrow.label).is_some());
        (is_plain(word) && is_common()).then_some(opening)
    };
    std::iter::successors(through(0, "("), |opening| through(opening.len(), ", ")).last()
}
