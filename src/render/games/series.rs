//! The games of a `match`, and its score.

use super::ending_json;
use crate::analysis::games::{Ending, Record};
use crate::analysis::player_name;
use crate::check::tree::Module;
use crate::game::Player;
use crate::render::json::merged;
use crate::render::style;
use crate::render::table::Table;
use crate::render::text::{clipped, counted, indented, number, pad_left, pad_right, real, width};
use serde_json::{Value as Json, json};

pub struct Scoreboard<'a> {
    pub module: &'a Module,
    /// As they were given.
    pub agents: [&'a str; 2],
    pub records: Vec<Record>,
}

impl Scoreboard<'_> {
    /// A line for the latest of `total` games.
    pub fn latest(&self, total: usize) -> String {
        let Some(record) = self.records.last() else { return String::new() };
        let names = self.names();
        let room = names.iter().map(|name| width(name)).max().unwrap_or(0);
        let seat = |player: Player| {
            let name = pad_right(&names[record.first ^ player.index()], room);
            let name = if record.winning_player() == Some(player) { style::bold(name) } else { name };
            format!("{} {name}", style::dim(format!("{}:", player_name(self.module, player))))
        };
        format!(
            "  {}  {}  {}  {} after {}\n",
            pad_left(&format!("{}.", self.records.len()), total.to_string().len() + 1),
            seat(Player::First),
            seat(Player::Second),
            super::ending(self.module, record.ending).replace("the game is ", "").replace(" has won", " won"),
            counted(record.moves.len(), "move"),
        )
    }

    pub fn text(&self) -> String {
        let (names, wins, draws) = (self.names(), self.wins(), self.draws());
        let mut table = Table::new(["agent", "won", "drawn", "lost", "points"]);
        for agent in 0..2 {
            let points = real(wins[agent] as f64 + draws as f64 / 2.0);
            let counts = [wins[agent], draws, wins[1 - agent]].map(number);
            table.rows.push([names[agent].clone()].into_iter().chain(counts).chain([points]).collect());
        }
        let leader = usize::from(wins[1] > wins[0]);
        let result = match wins[0] == wins[1] {
            true => format!("The series is level at {} each", counted(wins[0], "win")),
            false => format!("{} leads {} to {}", style::good(&names[leader]), wins[leader], wins[1 - leader]),
        };
        format!("\n{}\n{result}, after {}.\n", indented(table.lines(), 2), counted(self.records.len(), "game"))
    }

    pub fn json(&self) -> Json {
        let game = |record: &Record| {
            let ending = match record.ending {
                Ending::Outcome(_) => "rules",
                Ending::Repetition => "repetition",
                Ending::TooLong => "length",
            };
            let details = json!({"first": record.first, "won_by": record.winner(), "ended_by": ending});
            let moves = json!({"opening": record.opening, "moves": record.moves});
            merged(merged(details, ending_json(self.module, Some(record.ending))), moves)
        };
        let games: Json = self.records.iter().map(game).collect();
        json!({"agents": self.agents, "wins": self.wins(), "draws": self.draws(), "games": games})
    }

    fn wins(&self) -> [usize; 2] {
        [0, 1].map(|agent| self.records.iter().filter(|record| record.winner() == Some(agent)).count())
    }

    fn draws(&self) -> usize {
        self.records.iter().filter(|record| record.winner().is_none()).count()
    }

    /// Told apart even if an agent plays itself.
    fn names(&self) -> [String; 2] {
        let is_mirrored = self.agents[0] == self.agents[1];
        [0, 1].map(|agent| {
            clipped(self.agents[agent], 60) + &if is_mirrored { format!(" ({})", agent + 1) } else { String::new() }
        })
    }
}
