//! Rooms with one-way doors, as `.puz` text and as the plain graphs that they are.

use proptest::prelude::*;
use puzzle::exercise::{Kind, Level};
use std::collections::{BTreeMap, BTreeSet};

const ROOMS: usize = 6;
const DOORS: usize = 3;

/// Play starts in room 0.
#[derive(Debug, Clone)]
pub struct Maze {
    doors: [[Option<Door>; DOORS]; ROOMS],
    goals: [bool; ROOMS],
}

#[derive(Debug, Clone, Copy)]
struct Door {
    to: usize,
    cost: u64,
}

/// Another way to write a maze: its rooms numbered afresh and kept as two digits, with a bit of bookkeeping.
#[derive(Debug, Clone)]
pub struct Style {
    pub codes: Vec<usize>,
    pub is_reversed: bool,
    pub keeps_labels: bool,
}

pub fn mazes() -> impl Strategy<Value = Maze> {
    let door = proptest::option::weighted(0.65, (0..ROOMS, 1..3u64).prop_map(|(to, cost)| Door { to, cost }));
    let doors = proptest::array::uniform(proptest::array::uniform(door));
    (doors, proptest::array::uniform(proptest::bool::weighted(0.3))).prop_map(|(doors, goals)| Maze { doors, goals })
}

pub fn styles() -> impl Strategy<Value = Style> {
    let codes = Just(Vec::from_iter(0..ROOMS)).prop_shuffle();
    (codes, any::<bool>()).prop_map(|(codes, is_reversed)| Style { codes, is_reversed, keeps_labels: true })
}

impl Maze {
    /// With one door of the donor's, or one goal turned over.
    pub fn with_part_of(&self, donor: &Maze, at: usize) -> Maze {
        let (mut changed, room) = (self.clone(), at % ROOMS);
        match at / ROOMS {
            door @ ..DOORS => changed.doors[room][door] = donor.doors[room][door],
            _ => changed.goals[room] ^= true,
        }
        changed
    }

    /// With tables, and one operator.
    pub fn written_plainly(&self) -> String {
        let table = |part: fn(Door) -> i64| self.doors.map(|doors| doors.map(|door| door.map_or(-1, part)));
        let (targets, costs) = (table(|door| door.to as i64), table(|door| door.cost as i64));
        format!(
            "const TO = {targets:?} const COST = {costs:?} const GOAL = {:?}
             state room: 0..5 = 0
             def seen = room
             operator go(d in 1..3) {{ require TO[room + 1, d] >= 0 cost COST[room + 1, d] room := TO[room + 1, d] }}
             goal GOAL[room + 1]",
            self.goals
        )
    }

    /// With an operator for each door.
    pub fn written(&self, style: &Style) -> String {
        let digits = |room: usize| (style.codes[room] / 3, style.codes[room] % 3);
        let mut operators = Vec::new();
        for (room, number, Door { to, cost }) in
            (0..ROOMS).flat_map(|room| self.exits(room).map(move |(n, door)| (room, n, door)))
        {
            let label = if style.keeps_labels { format!("label \"go({})\"", number + 1) } else { String::new() };
            let ((high, low), here) = (digits(to), digits(room));
            operators.push(format!(
                "operator door_{room}_{number} {{ require (high, low) = {here:?} {label} cost {cost}
                 high := {high} low := {low} odd := odd != {} }}\n",
                to != room
            ));
        }
        if style.is_reversed {
            operators.reverse();
        }
        let ((high, low), codes) = (digits(0), &style.codes);
        let goals: String =
            (0..ROOMS).filter(|&room| self.goals[room]).map(|room| format!(" or seen = {room}")).collect();
        format!(
            "const CODE = {codes:?} state odd: bool = false state low: 0..2 = {low} state high: 0..1 = {high}
             def seen = first(r for r in 0..5 where CODE[r + 1] = 3 * high + low)\n{}goal false{goals}",
            operators.concat()
        )
    }

    /// The number of moves to it, and its kind.
    pub fn nearest_difference(&self, other: &Maze, level: Level) -> Option<(usize, Kind)> {
        let mut pairs = BTreeSet::from([(0, 0)]);
        for depth in 0..ROOMS * ROOMS {
            let (mut kinds, mut next) = (Vec::new(), BTreeSet::new());
            for (mine, theirs) in pairs {
                let (expected, actual) = (self.options(mine, level), other.options(theirs, level));
                kinds.extend(actual.keys().any(|name| !expected.contains_key(name)).then_some(Kind::ExtraMove));
                kinds.extend((self.goals[mine] != other.goals[theirs]).then_some(Kind::Goal));
                for (name, door) in expected {
                    match actual.get(&name) {
                        None => kinds.push(Kind::MissingMove),
                        Some(own) if own.cost != door.cost => kinds.push(Kind::Cost),
                        Some(own) => drop(next.insert((door.to, own.to))),
                    }
                }
            }
            if let Some(kind) = kinds.into_iter().min() {
                return Some((depth, kind));
            }
            pairs = next;
        }
        None
    }

    pub fn answers(&self) -> BTreeSet<usize> {
        pathfinding::prelude::bfs_reach(0, |&room| self.exits(room).map(|(_, door)| door.to))
            .filter(|&room| self.goals[room])
            .collect()
    }

    pub fn least_cost(&self) -> Option<u64> {
        let successors = |&room: &usize| self.exits(room).map(|(_, door)| (door.to, door.cost));
        pathfinding::prelude::dijkstra(&0, successors, |&room| self.goals[room]).map(|(_, cost)| cost)
    }

    fn exits(&self, room: usize) -> impl Iterator<Item = (usize, Door)> + use<> {
        self.doors[room].into_iter().enumerate().filter_map(|(number, door)| Some((number, door?)))
    }

    /// The doors by their numbers or, for steps, the cheapest door to each other room.
    fn options(&self, room: usize, level: Level) -> BTreeMap<usize, Door> {
        if level == Level::Moves {
            return self.exits(room).collect();
        }
        let mut doors: Vec<_> = self.exits(room).map(|(_, door)| door).filter(|door| door.to != room).collect();
        doors.sort_by_key(|door| std::cmp::Reverse(door.cost));
        doors.into_iter().map(|door| (door.to, door)).collect()
    }
}
