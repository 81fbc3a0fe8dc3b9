//! The game searches, on games that are written by hand.

mod board;
mod chart;
mod effort;
mod random_games;
