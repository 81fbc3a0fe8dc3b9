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
    /// The operator that all moves have, and that their labels therefore leave out.
    pub operator: Option<&'a str>,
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
        let operator = common_operator(&diagram.moves);
        // On a map, `drive(Sibiu)` says no more than the arrow to Sibiu does.
        let names_its_end = |arrow: &Arrow| matches!(&faces[arrow.to].blocks[..], [Block::Text(lines)] if lines[..] == [shortened(arrow, operator)]);
        let lettering = Lettering { moves: lettering.moves && !diagram.moves.iter().all(names_its_end), ..lettering };
        let has_costs = lettering.costs && diagram.has_costs();
        for link in &mut each {
            let cost = link.forth.moves[0].cost;
            let is_one_cost = link.forth.moves.iter().chain(&link.back.moves).all(|arrow| arrow.cost == cost);
            link.cost = (has_costs && is_one_cost).then(|| amount(cost));
            let lettering = Lettering { costs: has_costs && !is_one_cost, ..lettering };
            link.forth.name(lettering, operator);
            link.back.name(lettering, operator);
            if link.forth.label == link.back.label {
                if link.back.is_marked() { &mut link.forth } else { &mut link.back }.label.clear();
            }
        }
        Links { each, operator: operator.filter(|_| lettering.moves) }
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

    fn name(&mut self, lettering: Lettering, operator: Option<&str>) {
        if !lettering.moves && !lettering.costs {
            return;
        }
        self.moves.sort_by_key(|arrow| !arrow.is_marked);
        let name = |arrow: &&Arrow| {
            let name = lettering.moves.then(|| clipped(shortened(arrow, operator), MAX_LABEL_COLUMNS));
            let cost = lettering.costs.then(|| format!("cost {}", amount(arrow.cost)));
            name.into_iter().chain(cost).collect::<Vec<_>>().join(": ")
        };
        let rest = (self.moves.len() > MOVES_NAMED).then(|| format!("+{}", self.moves.len() - MOVES_NAMED));
        self.label = self.moves.iter().take(MOVES_NAMED).map(name).chain(rest).collect::<Vec<_>>().join(" | ");
    }
}

fn shortened<'a>(arrow: &'a Arrow, operator: Option<&str>) -> &'a str {
    operator.and(call(&arrow.label)).map_or(&arrow.label, |call| call.arguments)
}

struct Call<'a> {
    operator: &'a str,
    arguments: &'a str,
}

fn call(label: &str) -> Option<Call<'_>> {
    let (operator, arguments) = label.strip_suffix(')')?.split_once('(')?;
    let is_name = !operator.is_empty() && operator.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_name.then_some(Call { operator, arguments })
}

fn common_operator(moves: &[Arrow]) -> Option<&str> {
    let first = call(&moves.first()?.label)?.operator;
    moves.iter().all(|arrow| call(&arrow.label).is_some_and(|call| call.operator == first)).then_some(first)
}
