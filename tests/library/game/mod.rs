//! The game searches, on games written by hand and on those of the gallery.

mod board;
mod chart;
mod effort;
mod figures;
mod random_games;
