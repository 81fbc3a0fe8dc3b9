//! The other side of the race: what a good programmer would write in Rust without tuning it.
//! States are small values, and the searches over them are the `pathfinding` crate's wherever it has one.

mod connect_four;
mod hanoi;
mod queens;
mod reversi;
mod rush_hour;
mod sliding;

use std::hint::black_box;

use rush_hour::RushHour;

/// Instances of the 15-puzzle from Korf (1985).
pub const KORF_2: [[u8; 4]; 4] = [[13, 5, 4, 10], [9, 12, 8, 14], [2, 3, 7, 1], [0, 15, 11, 6]];
pub const KORF_9: [[u8; 4]; 4] = [[3, 14, 9, 11], [5, 4, 8, 2], [13, 12, 6, 7], [10, 1, 15, 0]];

const EIGHT: [[u8; 3]; 3] = [[3, 1, 4], [8, 7, 2], [5, 0, 6]];
const TRAFFIC: &str = "BBHooKFoHoJKFAAoJLoGCCoLoGoIDDEEoIoo";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Workload {
    Hanoi4,
    Rush,
    RushSolve,
    Eight,
    FifteenAstar,
    FifteenIda,
    Queens,
    #[value(name = "connect4-5x5")]
    ConnectFour,
    ReversiPerft,
}

impl Workload {
    pub fn solve(self) -> i64 {
        match self {
            Self::Hanoi4 => hanoi::states(black_box(11)) as i64,
            Self::Rush => RushHour::new(TRAFFIC).states() as i64,
            Self::RushSolve => RushHour::new(TRAFFIC).fewest_slides() as i64,
            Self::Eight => sliding::states(EIGHT) as i64,
            Self::FifteenAstar => sliding::by_astar(KORF_9).into(),
            Self::FifteenIda => sliding::by_idastar(KORF_2).into(),
            Self::Queens => queens::solutions(black_box(12)) as i64,
            Self::ConnectFour => connect_four::value().into(),
            Self::ReversiPerft => reversi::perft(black_box(9)) as i64,
        }
    }

    /// The JSON key of the answer, on both sides.
    pub fn key(self) -> &'static str {
        match self {
            Self::Hanoi4 | Self::Rush | Self::Eight => "states",
            Self::RushSolve | Self::FifteenAstar | Self::FifteenIda => "length",
            Self::Queens => "count",
            Self::ConnectFour => "value",
            Self::ReversiPerft => "perft",
        }
    }
}
