//! A state graph as DOT, or laid out and drawn as SVG.

mod annotations;
pub(super) mod card;
mod dot;
mod geometry;
mod layout;
mod legend;
mod links;
mod markup;
pub(super) mod palette;
mod routes;
mod svg;

pub use dot::dot;
pub use svg::svg;

use super::drawing::{Block, Drawing};
use super::names::{Names, Scheme};
use super::text::{counted, number};
use crate::analysis::{Diagram, Reachable, Snapshot, Vertex};
use crate::game::Worth;

/// What is written on the states and the arrows.
#[derive(Debug, Clone, Copy)]
pub struct Lettering {
    /// Short names in place of drawings, if the states have any.
    pub names: bool,
    pub moves: bool,
    /// Costs are never written if every move costs 1.
    pub costs: bool,
}

/// `27 states, 78 moves`, or how much of the space is drawn.
pub fn extent(diagram: &Diagram) -> String {
    let (drawn, moves) = (diagram.states.len(), counted(diagram.moves.len(), "move"));
    match diagram.reachable {
        _ if diagram.is_complete() => format!("{}, {moves}", counted(drawn, "state")),
        Reachable::Exactly(all) => format!("only {} of {} states, {moves}", number(drawn), number(all)),
        Reachable::MoreThan(some) => format!("only {} of more than {} states, {moves}", number(drawn), number(some)),
    }
}

/// How states look in a graph or a tree.
pub(super) struct Faces {
    pub each: Vec<Drawing>,
    /// The variables whose values the faces are, if they do not say so themselves.
    variables: Option<String>,
}

impl Faces {
    /// As `show` draws them. Without one, short names serve unless they stand for boards.
    pub fn new<'a>(states: impl Iterator<Item = &'a Snapshot> + Clone, names: &Names, prefers_names: bool) -> Faces {
        let is_shown = states.clone().any(|state| !state.shows.is_empty());
        let has_boards = names.each.iter().any(|name| name.contains('/'));
        if names.scheme == Scheme::Numbered || (!prefers_names && (is_shown || has_boards)) {
            return Faces { each: states.map(Drawing::of).collect(), variables: None };
        }
        let each = names.each.iter().map(|name| Drawing { blocks: vec![Block::Text(vec![name.clone()])] }).collect();
        let variables = if let Scheme::Variables(variables) = &names.scheme { Some(variables.clone()) } else { None };
        Faces { each, variables }
    }

    fn of(diagram: &Diagram, lettering: Lettering) -> Faces {
        let states = diagram.states.iter().map(|state| &state.snapshot);
        Faces::new(states.clone(), &Names::of(states), lettering.names)
    }
}

/// What a state's colour says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Tone {
    Plain,
    Goal,
    FirstWins,
    Drawn,
    SecondWins,
}

impl Tone {
    fn of(state: &Vertex) -> Tone {
        match state.worth {
            Some(worth) if worth > Worth::ZERO => Tone::FirstWins,
            Some(worth) if worth < Worth::ZERO => Tone::SecondWins,
            Some(_) => Tone::Drawn,
            None if state.is_goal => Tone::Goal,
            None => Tone::Plain,
        }
    }

    /// Blue and orange are told apart by the colour-blind too.
    fn fill(self) -> &'static str {
        match self {
            Tone::Plain => "#ffffff",
            Tone::Goal => "#c9f0d5",
            Tone::FirstWins => "#b9d7fb",
            Tone::Drawn => "#e3e6ea",
            Tone::SecondWins => "#fdd0a2",
        }
    }

    fn meaning(self, diagram: &Diagram) -> Option<String> {
        Some(match (self, &diagram.players) {
            (Tone::Goal, _) => "goal".to_owned(),
            (Tone::FirstWins, Some([first, _])) => format!("{first} wins"),
            (Tone::SecondWins, Some([_, second])) => format!("{second} wins"),
            (Tone::Drawn, _) => "draw".to_owned(),
            (Tone::Plain, Some(_)) => "result unknown".to_owned(),
            _ => return None,
        })
    }
}

/// The colour of the solution.
const ACCENT: &str = "#d1242f";

/// In a game that is played for points, what a position is worth.
fn score(diagram: &Diagram) -> impl Fn(&Vertex) -> Option<Worth> {
    let mut worths = diagram.states.iter().filter_map(|state| state.worth);
    let is_scored = worths.any(|worth| !worth.is_decisive() && worth != Worth::ZERO);
    move |state| state.worth.filter(|_| is_scored)
}
