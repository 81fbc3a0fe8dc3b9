//! Search over any two-player [`Game`]. Nothing here knows the language.

mod rules;

pub use rules::{Game, Payoff, Player};
